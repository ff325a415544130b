import { BaylineError, type Pace, parseOrder, type Report } from "@bayline/core";
import type { Arrival } from "./options.ts";

/** A valid report, with the time at which it reaches the queue and the length of its job. */
export interface Timed extends Report {
  reportedAt: number;
  estimatedMinutes: number;
}

export interface Planned {
  report: Timed;
  line: number | undefined;
}

/** An arrival that is left out, and why. */
export interface Refused {
  line: number | undefined;
  error: BaylineError;
}

export interface Schedule {
  /** By report time, then as given. */
  arrivals: Planned[];
  refused: Refused[];
  undated: number;
  unestimated: number;
}

/** A Monday. The real time would give another result on every run. */
const UNDATED_START = Date.UTC(2001, 0, 1);

/** Puts arrivals in time order. One with no report time comes with the last that has one, as it would in an import. */
export async function scheduleOf(given: readonly Arrival[], jobMinutes: number, pace: Pace): Promise<Schedule> {
  const schedule: Schedule = { arrivals: [], refused: [], undated: 0, unestimated: 0 };
  const valid: { report: Report; line: number | undefined }[] = [];
  let last: number | undefined;
  for (const { order, line } of given) {
    if (pace.isDue) await pace.pause();
    try {
      // The summary and data decide nothing, and may be large.
      const { summary: _summary, data: _data, ...report } = parseOrder(order, "manual");
      if (typeof report.reportedAt === "number") last = Math.max(last ?? 0, report.reportedAt);
      else schedule.undated++;
      if (typeof report.estimatedMinutes !== "number") schedule.unestimated++;
      valid.push({ report, line });
    } catch (error) {
      if (!(error instanceof BaylineError)) throw error;
      schedule.refused.push({ line, error });
    }
  }
  for (const { report, line } of valid) {
    if (pace.isDue) await pace.pause();
    const reportedAt = report.reportedAt ?? last ?? UNDATED_START;
    schedule.arrivals.push({
      line,
      report: { ...report, reportedAt, estimatedMinutes: report.estimatedMinutes ?? jobMinutes },
    });
  }
  schedule.arrivals.sort((one, other) => one.report.reportedAt - other.report.reportedAt);
  return schedule;
}
