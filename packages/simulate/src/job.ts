import { type Band, isWorse, MINUTE, type Policy } from "@bayline/core";
import type { Timed } from "./arrivals.ts";

/** What became of one order. It keeps the true band and deadline, which a first-come queue is never told. */
export interface Job {
  orderId: string;
  band: Band;
  sites: readonly string[];
  reportedAt: number;
  deadline: number;
  ownDeadline: boolean;
  workMs: number;
  mechanic?: string | undefined;
  /** Where it was done. */
  site?: string;
  startedAt?: number;
  finishedAt?: number;
}

export type FinishedJob = Job & { site: string; startedAt: number; finishedAt: number };

export function jobOf(report: Timed, policy: Policy): Job {
  const { orderId, severityBand: band, reportedAt, slaDeadline } = report;
  return {
    orderId,
    band,
    sites: report.sites ?? [],
    reportedAt,
    deadline: slaDeadline ?? reportedAt + policy[`${band}SlaMs`],
    ownDeadline: typeof slaDeadline === "number",
    workMs: Math.round(report.estimatedMinutes * MINUTE),
  };
}

/** Follows another report of an open order. Its twin is `raise` in the store's reports.lua. */
export function reportAgain(job: Job, report: Timed, policy: Policy): void {
  if (!isWorse(report.severityBand, job.band)) return;
  const { band, deadline, ownDeadline } = jobOf(report, policy);
  job.band = band;
  if (ownDeadline || !job.ownDeadline) Object.assign(job, { deadline, ownDeadline });
}
