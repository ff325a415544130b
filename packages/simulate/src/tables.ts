// A what-if's tables, for every medium.
import { BANDS, nameKey } from "@bayline/core";
import { type Column, number, type Table, tableOf } from "@bayline/insight/browser";
import type { BandFigures, Run, SiteFigures, SiteStaffing, WhatIf } from "./schema.ts";
import { costOfOneFewer } from "./staffing/words.ts";

type Runs = WhatIf["runs"];

const FIGURE_COLUMNS: Column<BandFigures>[] = [
  { title: "Orders", kind: "number", value: ({ orders }) => orders },
  { title: "Median wait", kind: "wait", value: ({ p50WaitHours }) => p50WaitHours, titleIn: { terminal: "P50 wait" } },
  { title: "95% within", kind: "wait", value: ({ p95WaitHours }) => p95WaitHours, titleIn: { terminal: "P95 wait" } },
  { title: "Longest", kind: "wait", value: ({ maxWaitHours }) => maxWaitHours, titleIn: { terminal: "Max wait" } },
  { title: "SLA breaches", kind: "number", value: ({ slaBreaches }) => slaBreaches },
];
const RUN_COLUMN: Column<{ run: Run }> = { title: "Run", kind: "text", value: ({ run }) => run.name, shrinksTo: 12 };
const SITE_COLUMN: Column<{ site: string }> = { title: "Site", kind: "text", value: ({ site }) => site, shrinksTo: 16 };
const MECHANICS_COLUMN: Column<{ mechanics: number }> = {
  title: "Mechanics",
  kind: "number",
  value: ({ mechanics }) => mechanics,
};

function isChosen({ run }: { run: Run }): boolean {
  return run.kind === "chosen";
}

export function bandTable(runs: Runs): Table {
  const rows = BANDS.flatMap((band) => runs.map((run) => ({ band, run, ...run.bands[band] })));
  return tableOf(rows, {
    title: "Every figure",
    note: "Waits are in hours (h) or days (d).",
    isChosen,
    columns: [
      { title: "Band", kind: "band", value: (row) => (isChosen(row) ? row.band : null) },
      RUN_COLUMN,
      ...FIGURE_COLUMNS,
    ],
  });
}

export function visitTable(runs: Runs): Table {
  function difference({ visits }: Run): string | null {
    const percent = Math.round((100 * visits) / runs[0].visits) - 100 || 0;
    return percent === 0 ? null : `${number(Math.abs(percent))}% ${percent > 0 ? "more" : "fewer"}`;
  }
  const rows = runs.map((run) => ({ run, mechanics: run.mechanics }));
  return tableOf(rows, {
    title: "How often trucks were pulled in",
    note: "A visit may cover several orders on one truck.",
    isChosen,
    columns: [
      RUN_COLUMN,
      MECHANICS_COLUMN,
      { title: "Visits", kind: "number", value: ({ run }) => run.visits },
      { title: "Difference", kind: "phrase", value: ({ run }) => difference(run), only: ["page", "board"] },
    ],
  });
}

/** It has no rows where no order has a hard deadline. */
export function hardDeadlineTable(runs: Runs): Table {
  const rows = runs.flatMap((run) => (run.hardDeadlines.orders > 0 ? [{ run, ...run.hardDeadlines }] : []));
  return tableOf(rows, {
    title: "Deadlines that must be met",
    note: "A deadline is missed unless the work is done before it.",
    isChosen,
    columns: [
      RUN_COLUMN,
      { title: "Hard deadlines", kind: "number", value: ({ orders }) => orders },
      { title: "Missed", kind: "number", value: ({ missed }) => missed },
    ],
  });
}

/** The sites at which an alternative adds or removes a mechanic, each under the chosen run and under that one. */
function changedSites([chosen, ...others]: Runs): (SiteFigures & { run: Run })[] {
  return chosen.sites.flatMap((own) => {
    const changed = others.flatMap((run) => {
      const site = run.sites.find(({ site: name }) => nameKey(name) === nameKey(own.site));
      return site && run.resized.map(nameKey).includes(nameKey(own.site)) ? [{ ...site, run }] : [];
    });
    return changed.length > 0 ? [{ ...own, run: chosen }, ...changed] : [];
  });
}

export function changedSiteTable(runs: Runs): Table {
  return tableOf(changedSites(runs), {
    title: "Where a mechanic comes or goes",
    note: "All bands together.",
    isChosen,
    columns: [
      { title: "Site", kind: "text", value: (row) => (isChosen(row) ? row.site : null), shrinksTo: 12 },
      RUN_COLUMN,
      MECHANICS_COLUMN,
      ...FIGURE_COLUMNS,
    ],
  });
}

export function siteTable({ name, sites }: Run): Table {
  const rows = sites.toSorted((one, other) => (other.p95WaitHours ?? -1) - (one.p95WaitHours ?? -1));
  return tableOf(rows, {
    title: "By site",
    note: `Under the ${name}, all bands together, longest waits first.`,
    columns: [SITE_COLUMN, MECHANICS_COLUMN, ...FIGURE_COLUMNS],
  });
}

/** With `today`, it also says how many each site has. */
export function staffingTable({ percent, sites }: NonNullable<WhatIf["staffing"]>, today?: Run): Table {
  const has: Column<SiteStaffing> = {
    title: "Has",
    kind: "number",
    value: ({ site }) => today?.sites.find((one) => nameKey(one.site) === nameKey(site))?.mechanics ?? null,
  };
  const shares = BANDS.map(
    (band): Column<SiteStaffing> => ({
      title: band,
      titleIn: { board: `${band} on time` },
      band,
      kind: "percent",
      value: ({ enough }) => enough.onTimePercent[band],
      optional: true,
    }),
  );
  return tableOf(sites, {
    title: "How many mechanics each site needs",
    note: `The fewest with whom ${percent}% of every band's orders meet their deadline, and the share that then does.`,
    columns: [
      SITE_COLUMN,
      ...(today ? [has] : []),
      {
        title: "Mechanics",
        titleIn: { board: "Needs" },
        kind: "phrase",
        value: ({ mechanics, enough }) => (mechanics === null ? `(${enough.mechanics})` : number(mechanics)),
        tone: "strong",
      },
      ...shares,
      {
        title: "With one fewer",
        titleIn: { board: "With one fewer than it needs" },
        kind: "text",
        value: (site) => costOfOneFewer(site, percent),
        shrinksTo: 40,
      },
    ],
  });
}
