import { DAY, machineZone, parse, ValidationError } from "@bayline/core";
import { openArchive, type Queue } from "@bayline/store";
import { Ledger } from "./ledger.ts";
import { noticesFor } from "./notices.ts";
import { LISTED, OldestOpen } from "./oldest.ts";
import { readFlagTimes } from "./outages.ts";
import { periodsOf } from "./period.ts";
import { findRepeats } from "./repeats.ts";
import { type FleetReport, type ReportOptions, reportOptionsSchema } from "./schema.ts";
import { SiteNames } from "./site-names.ts";
import { timelineOf } from "./timeline.ts";
import { type Visit, Visits } from "./visits.ts";

/**
 * An order that closed just before the periods still matters. Its truck's visit lasts a little longer than the job, and if
 * its source closed it, a mechanic may have been given it before the nightly sync said so.
 */
const LOOK_BACK_MS = DAY;

/**
 * Downtime, waits and backlog for some whole days, beside as many days before. It writes nothing, and reads a few
 * hundred orders at a time, so it holds up no other caller.
 */
export async function report(queue: Queue, options: ReportOptions = {}): Promise<FleetReport> {
  const { from, to, site, sites, timezone = machineZone() } = parse(reportOptionsSchema, options, "the options");
  if (site && sites) throw new ValidationError("give site or sites, not both", { field: "sites" });
  const onlySites = site === undefined ? sites : [site];
  const archive = await openArchive(queue);
  const now = Date.parse(archive.info.now);
  const periods = periodsOf({ from, to, timezone }, now);

  const names = new SiteNames(onlySites);
  const ledgers = [new Ledger(periods.current, names), new Ledger(periods.previous, names)] as const;
  const oldest = new OldestOpen(periods.current, names);
  const visits = new Visits();
  names.see(archive.roster.map((mechanic) => mechanic.site));
  function addVisits(found: readonly Visit[]): void {
    for (const visit of found) for (const ledger of ledgers) ledger.addVisit(visit);
  }

  const { start } = periods.previous;
  const window = { closedSince: start - LOOK_BACK_MS, reportedBefore: periods.current.before };
  for await (const histories of archive.scan(window)) {
    const reported = histories.map(({ order }) => order).filter(({ reportedAt }) => Date.parse(reportedAt) >= start);
    const repeats = await findRepeats(archive, reported);
    const flagTimes = await readFlagTimes(queue, histories);
    for (const history of histories) {
      const timeline = timelineOf(history, flagTimes);
      for (const ledger of ledgers) ledger.addOrder(timeline, repeats.has(timeline.orderId));
      names.see(history.order.sites);
      oldest.add(timeline);
      addVisits(visits.add(timeline));
    }
  }
  addVisits(visits.rest());

  const [current, previous] = ledgers;
  const result = current.result();
  return {
    queue: queue.name,
    timezone,
    onlySites: onlySites ? names.list() : null,
    notices: noticesFor(periods, names.unknown(), archive.info.deletedUpTo, result.total.dateOnlyClosings, timezone),
    ...result,
    mostDowntime: current.downtime().slice(0, LISTED),
    oldestOpen: await oldest.list(archive),
    previous: previous.result(),
  };
}
