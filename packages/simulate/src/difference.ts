// What one mechanic more or fewer would have changed, for someone who knows the shops and not the queue.
import { BANDS, capital, counted, isAmong } from "@bayline/core";
import { number, type Table, tableOf, wait } from "@bayline/insight/browser";
import type { Run, SiteFigures, WhatIf } from "./schema.ts";

/** The second is the alternative, which changes one site. */
type Runs = WhatIf["runs"];

function lateIn({ bands }: Run): number {
  return BANDS.reduce((sum, band) => sum + bands[band].slaBreaches, 0);
}

function changeOf([today, other = today]: Runs): { today: Run; other: Run; how: string } {
  const how = other.mechanics > today.mechanics ? "one more mechanic" : "one mechanic fewer";
  return { today, other, how };
}

export function differenceInWords(runs: Runs, days: number): string {
  const { today, other, how } = changeOf(runs);
  const orders = BANDS.reduce((sum, band) => sum + today.bands[band].orders, 0);
  const [before, after] = [lateIn(today), lateIn(other)];
  const gap = `${number(Math.abs(after - before))} ${after < before ? "fewer" : "more"} than`;
  return (
    `With ${how} at ${other.resized[0]}, ${number(after)} of the ${counted(orders, "order")} of the last ${counted(days, "day")} would have been late. ` +
    `That is ${after === before ? "the same as" : gap} with today's mechanics.`
  );
}

export function differenceTable(runs: Runs): Table {
  const { today, other, how } = changeOf(runs);
  const [site = ""] = other.resized;
  const at = ({ sites }: Run): SiteFigures | undefined => sites.find((one) => isAmong(one.site, [site]));
  const rows: [what: string, figure: (run: Run) => string][] = [
    [`Mechanics at ${site}`, (run) => number(at(run)?.mechanics ?? 0)],
    [`Orders done at ${site}`, (run) => number(at(run)?.orders ?? 0)],
    ["Of those, late", (run) => number(at(run)?.slaBreaches ?? 0)],
    ["Half were begun within", (run) => wait(at(run)?.p50WaitHours ?? null)],
    ["19 in 20 were begun within", (run) => wait(at(run)?.p95WaitHours ?? null)],
    ...BANDS.map((band): (typeof rows)[number] => [
      `${capital(band)} orders late${today.sites.length > 1 ? ", all shops" : ""}`,
      ({ bands }) => `${number(bands[band].slaBreaches)} of ${number(bands[band].orders)}`,
    ]),
  ];
  if (today.hardDeadlines.orders > 0) rows.push(["Hard deadlines missed", (run) => number(run.hardDeadlines.missed)]);
  return tableOf(rows, {
    title: "What would have changed",
    note: "Both columns are worked out as if parts and trucks were always at hand, so real waits were likely longer. Waits are in hours (h) or days (d).",
    columns: [
      { title: "Figure", kind: "text", value: ([what]) => what },
      { title: "With today's mechanics", kind: "phrase", value: ([, figure]) => figure(today) },
      { title: `With ${how}`, kind: "phrase", value: ([, figure]) => figure(other) },
    ],
  });
}

export function needInWords({ percent, sites }: NonNullable<WhatIf["staffing"]>, today: Run): string {
  const needed = sites.reduce((sum, { enough }) => sum + enough.mechanics, 0);
  const goal = `finish ${percent}% of critical, major and minor orders on time`;
  const need = `you need ${counted(needed, "mechanic")}. You have ${number(today.mechanics)}.`;
  const short = sites.filter(({ mechanics }) => mechanics === null).length;
  if (short === 0) return `To ${goal}, ${need}`;
  return `At ${counted(short, "shop")}, no number of mechanics would ${goal}, for the reasons below. For the work that can be on time, ${need}`;
}
