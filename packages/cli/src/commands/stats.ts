import { BANDS, formatDuration, OPEN_STATES } from "@bayline/core";
import { Roster } from "@bayline/floor";
import type { BandStats, Queue, SiteStats, Stats } from "@bayline/store";
import type { Command } from "commander";
import { addCommand, type SharedOptions } from "../command.ts";
import { withQueue } from "../connection.ts";
import { print, printJson } from "../terminal/output.ts";
import { type Column, printFacts, printTable } from "../terminal/table.ts";
import { figure } from "../terminal/text.ts";
import { addSiteOptions } from "../values.ts";
import { alertLines, readAlerts } from "../views/alerts.ts";

interface Options extends SharedOptions {
  sites?: string[];
  bySite?: boolean;
}

function waitOf({ oldestWaitMs }: BandStats): string {
  return oldestWaitMs === null ? "-" : formatDuration(oldestWaitMs);
}

function printBands(stats: Stats): void {
  const rows = BANDS.map((band) => ({ band, ...stats.bands[band] }));
  const waits = rows.flatMap(({ oldestWaitMs }) => (oldestWaitMs === null ? [] : [oldestWaitMs]));
  printTable(
    [...rows, { ...stats, band: "all", oldestWaitMs: waits.length > 0 ? Math.max(...waits) : null }],
    [
      { title: "BAND", value: (row) => row.band },
      ...OPEN_STATES.map((state): Column<BandStats> => ({ title: state.toUpperCase(), value: (row) => row[state] })),
      { title: "OLDEST WAIT", value: waitOf },
    ],
  );
}

function printSites(sites: SiteStats[]): void {
  const columns = BANDS.flatMap((band): Column<SiteStats>[] => [
    { title: band.toUpperCase(), value: ({ bands }) => bands[band].waiting },
    { title: "OLDEST", value: ({ bands }) => waitOf(bands[band]), optional: true },
  ]);
  printTable(sites, [{ title: "WAITING AT", value: ({ site }) => site ?? "(any site)", shrinksTo: 16 }, ...columns]);
  print("");
}

function printTotals(stats: Stats): void {
  const lanes = Object.entries(stats.lanes).map(([lane, waiting]) => `${figure(waiting)} ${lane}`);
  printFacts([
    ["Waiting by lane", lanes.join(", ")],
    ["Out of service", figure(stats.outOfService)],
    ["Past deadline", figure(stats.breached)],
    ["Vehicle away", stats.vehicleAway > 0 && figure(stats.vehicleAway)],
    ["Closed and kept", stats.closed !== null && figure(stats.closed)],
  ]);
}

async function showStats(queue: Queue, options: Options): Promise<void> {
  const { sites, bySite } = options;
  const stats = await queue.stats({ sites, bySite });
  const interruptions = await new Roster(queue).interruptions({ sites });
  if (options.json) return printJson({ ...stats, interruptions });
  printBands(stats);
  print("");
  if (stats.sites?.length) printSites(stats.sites);
  printTotals(stats);
  const alerts = await readAlerts(queue, stats, options, interruptions);
  if (alerts.length > 0) print("", ...alertLines(alerts, process.stdout));
}

export function registerStats(program: Command): void {
  const command = addCommand(program, "stats", {
    summary: "count open orders, and say what needs a person",
    examples: ["bayline stats", "bayline stats --by-site", "bayline stats --site reno --json"],
  });
  addSiteOptions(command, "count only what this site may take; repeatable")
    .option("--by-site", "also give each site's figures")
    .action((options: Options) => withQueue(options, (queue) => showStats(queue, options)));
}
