import { type Band, isWorse, MINUTE, type Policy } from "@bayline/core";
import type { Timed } from "./arrivals.ts";

/** What became of one order. It keeps the true band and deadline, which a first-come queue is never told. */
export interface Job {
  orderId: string;
  vehicle: string;
  band: Band;
  outOfService: boolean;
  sites: readonly string[];
  reportedAt: number;
  deadline: number;
  ownDeadline: boolean;
  workMs: number;
  /** How much of that earlier mechanics have done. */
  doneMs: number;
  mechanic?: string | undefined;
  /** Where it was done. */
  site?: string;
  /** When it was first begun. */
  startedAt?: number | undefined;
  finishedAt?: number;
}

export type FinishedJob = Job & { site: string; startedAt: number; finishedAt: number };

export function isLate({ finishedAt, deadline }: FinishedJob): boolean {
  return finishedAt >= deadline;
}

export function jobOf(report: Timed, policy: Policy): Job {
  const { orderId, severityBand: band, reportedAt, slaDeadline } = report;
  return {
    orderId,
    vehicle: report.vehicle,
    band,
    outOfService: report.outOfService,
    sites: report.sites ?? [],
    reportedAt,
    deadline: slaDeadline ?? reportedAt + policy[`${band}SlaMs`],
    ownDeadline: typeof slaDeadline === "number",
    workMs: Math.round(report.estimatedMinutes * MINUTE),
    doneMs: 0,
  };
}

/** Follows another report of an open order. Its twin is `raise` in the store's reports.lua. */
export function reportAgain(job: Job, report: Timed, policy: Policy): void {
  const rises = isWorse(report.severityBand, job.band);
  if (!rises && (job.outOfService || !report.outOfService)) return;
  const { band, outOfService, deadline, ownDeadline } = jobOf(report, policy);
  Object.assign(job, { band, outOfService });
  if (ownDeadline || (rises && !job.ownDeadline)) Object.assign(job, { deadline, ownDeadline });
}
