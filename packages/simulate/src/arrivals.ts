import { BaylineError, nameKey, type Pace, parseOrder, type Report } from "@bayline/core";
import type { Arrival } from "./options.ts";

/** What counts of a valid report, with the time at which it reaches the queue and the length of its job. */
export interface Timed
  extends Pick<
    Report,
    "orderId" | "vehicle" | "severityBand" | "outOfService" | "notBefore" | "slaDeadline" | "hardDeadline"
  > {
  reportedAt: number;
  estimatedMinutes: number;
  sites: readonly string[];
  skills: readonly string[];
  /** Worked out once for all replays. `defect` has the vehicle's key in it. */
  vehicleKey: string;
  siteKeys: readonly string[];
  defect: string | undefined;
  /** The same for reports with the same band, sites and skills. */
  kind: string;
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

function timed(report: Report, reportedAt: number, jobMinutes: number): Timed {
  const vehicleKey = nameKey(report.vehicle);
  return {
    orderId: report.orderId,
    vehicle: report.vehicle,
    severityBand: report.severityBand,
    outOfService: report.outOfService,
    notBefore: report.notBefore ?? null,
    slaDeadline: report.slaDeadline ?? null,
    hardDeadline: report.hardDeadline ?? false,
    reportedAt,
    estimatedMinutes: report.estimatedMinutes ?? jobMinutes,
    sites: report.sites ?? [],
    skills: report.skills ?? [],
    vehicleKey,
    kind: JSON.stringify([report.severityBand, report.sites, report.skills]),
    siteKeys: report.sites?.map(nameKey) ?? [],
    defect: report.defectKey ? `${vehicleKey}\n${nameKey(report.defectKey)}` : undefined,
  };
}

/** Puts arrivals in time order. One with no report time comes with the last that has one, as it would in an import. */
export async function scheduleOf(given: readonly Arrival[], jobMinutes: number, pace: Pace): Promise<Schedule> {
  const schedule: Schedule = { arrivals: [], refused: [], undated: 0, unestimated: 0 };
  const valid: { report: Report; line: number | undefined }[] = [];
  let last: number | undefined;
  for (const { order, line } of given) {
    if (pace.isDue) await pace.pause();
    try {
      const report = parseOrder(order, "manual");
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
    schedule.arrivals.push({ line, report: timed(report, report.reportedAt ?? last ?? UNDATED_START, jobMinutes) });
  }
  schedule.arrivals.sort((one, other) => one.report.reportedAt - other.report.reportedAt);
  return schedule;
}
