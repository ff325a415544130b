// A report with a date alone is kept as midnight, when a day shift's shop is shut and nobody has reported anything.
import { type Calendar, DAY, isStartOfDay, MINUTE, matcherFor, type Shift } from "@bayline/core";
import type { Planned, Timed } from "./arrivals.ts";
import type { Settings } from "./options.ts";
import type { Bench } from "./replay.ts";
import { demandsOfReport, shiftsWorkedBy } from "./staff.ts";

/** Every zone's midnight falls on a quarter of an hour in UTC. */
const QUARTER_HOUR = 15 * MINUTE;

/** When the first of `crew` is on duty, on the day that begins at `time`. Undefined if it is not their midnight. */
function openingAfter(time: number, crew: Map<Calendar, string>): number | undefined {
  const zones = [...new Set(crew.values())];
  if (!zones.some((zone) => isStartOfDay(time, zone))) return undefined;
  const opening = Math.min(...Array.from(crew.keys(), (calendar) => calendar.nextOpen(time)));
  return opening < time + DAY ? opening : time;
}

/**
 * Has each report of midnight arrive when someone who could take it first comes on duty that day, and puts `arrivals`
 * in order again. Every run uses the chosen staff's hours for this, so that all get the same arrivals. It gives their count.
 */
export async function deferToOpening(arrivals: Planned[], { roster = [] }: Settings, bench: Bench): Promise<number> {
  const takersOf = matcherFor(roster);
  const openings = new Map<string, number | undefined>();

  /** Each calendar of those who could take it, with its zone. */
  function crewFor(report: Timed): Map<Calendar, string> {
    const rostered = takersOf(demandsOfReport(report)).map((taker) => shiftsWorkedBy(taker, bench.shift));
    const worked = rostered.length > 0 ? rostered : [[bench.shift]];
    return new Map(worked.map((shifts) => [bench.calendarOf(shifts), (shifts[0] as Shift).timezone]));
  }

  let count = 0;
  for (const { report } of arrivals) {
    if (report.reportedAt % QUARTER_HOUR !== 0) continue;
    if (bench.pace.isDue) await bench.pace.pause();
    const key = `${report.reportedAt} ${report.kind}`;
    if (!openings.has(key)) openings.set(key, openingAfter(report.reportedAt, crewFor(report)));
    const opening = openings.get(key);
    if (opening === undefined) continue;
    report.reportedAt = opening;
    count++;
  }
  arrivals.sort((one, other) => one.report.reportedAt - other.report.reportedAt);
  return count;
}
