import { BANDS } from "@bayline/core";
import {
  ABOUT_BRACKETS,
  type BandFigures,
  changedSites,
  costOfOneFewer,
  type Simulation,
  type SiteStaffing,
  whyNoneIsEnough,
} from "@bayline/simulate";
import { print, printHeading, say } from "../terminal/output.ts";
import { type Column, printTable } from "../terminal/table.ts";

function hours(value: number | null): string {
  return (value?.toLocaleString("en-US", { minimumFractionDigits: 1, maximumFractionDigits: 1 }) ?? "-").padStart(8);
}

const FIGURE_COLUMNS: Column<BandFigures>[] = [
  { title: "ORDERS", value: ({ orders }) => orders },
  { title: "P50 WAIT", value: ({ p50WaitHours }) => hours(p50WaitHours) },
  { title: "P95 WAIT", value: ({ p95WaitHours }) => hours(p95WaitHours) },
  { title: "MAX WAIT", value: ({ maxWaitHours }) => hours(maxWaitHours) },
  { title: "SLA BREACHES", value: ({ slaBreaches }) => slaBreaches },
];

function printChangedSites(runs: Simulation["runs"]): void {
  const rows = changedSites(runs);
  if (rows.length === 0) return;
  print("");
  printTable<(typeof rows)[number]>(rows, [
    { title: "SITE", value: ({ site, run }) => (run.kind === "chosen" ? site : ""), shrinksTo: 12 },
    { title: "RUN", value: ({ run }) => run.name, shrinksTo: 12 },
    { title: "MECHANICS", value: ({ mechanics }) => mechanics },
    ...FIGURE_COLUMNS,
  ]);
}

function printStaffing({ percent, sites }: NonNullable<Simulation["staffing"]>): void {
  printHeading(`The fewest mechanics with whom ${percent}% of every band is on time`);
  const shares = BANDS.map(
    (band): Column<SiteStaffing> => ({
      title: band.toUpperCase(),
      value: ({ enough: { onTimePercent } }) => (onTimePercent[band] === null ? "-" : `${onTimePercent[band]}%`),
      optional: true,
    }),
  );
  printTable(sites, [
    { title: "SITE", value: ({ site }) => site, shrinksTo: 16 },
    { title: "MECHANICS", value: ({ mechanics, enough }) => mechanics ?? `(${enough.mechanics})` },
    ...shares,
    { title: "WITH ONE FEWER", value: (site) => costOfOneFewer(site, percent), shrinksTo: 40 },
  ]);
  const reasons = whyNoneIsEnough(sites);
  if (reasons.length > 0) say(ABOUT_BRACKETS);
  for (const sentence of reasons) say(sentence, "- ");
}

export function printSimulation({ runs, staffing, assumptions }: Simulation): void {
  const rows = BANDS.flatMap((band) => runs.map((run) => ({ band, run, ...run.bands[band] })));
  printTable<(typeof rows)[number]>(rows, [
    { title: "BAND", value: ({ band, run }) => (run.kind === "chosen" ? band : "") },
    { title: "RUN", value: ({ run }) => run.name, shrinksTo: 12 },
    ...FIGURE_COLUMNS,
  ]);
  print("Waits are in hours.", "");
  printTable(runs, [
    { title: "RUN", value: ({ name }) => name, shrinksTo: 12 },
    { title: "MECHANICS", value: ({ mechanics }) => mechanics },
    { title: "VISITS", value: ({ visits }) => visits },
  ]);
  printChangedSites(runs);
  if (staffing) printStaffing(staffing);
  printHeading("Assumptions");
  for (const sentence of assumptions) say(sentence, "- ");
}
