import { agesFromOf, type Band, isWorse, MINUTE, type Policy } from "@bayline/core";
import type { Timed } from "./arrivals.ts";

/** What became of one order. It keeps the true band and deadline, which a first-come queue is never told. */
export interface Job {
  orderId: string;
  vehicle: string;
  band: Band;
  outOfService: boolean;
  sites: readonly string[];
  /** When it could first be begun, from which its wait counts. */
  agesFrom: number;
  deadline: number;
  hardDeadline: boolean;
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
  const { orderId, severityBand: band, slaDeadline } = report;
  const agesFrom = agesFromOf(report);
  return {
    orderId,
    vehicle: report.vehicle,
    band,
    outOfService: report.outOfService,
    sites: report.sites ?? [],
    agesFrom,
    deadline: slaDeadline ?? agesFrom + policy[`${band}SlaMs`],
    hardDeadline: report.hardDeadline ?? false,
    ownDeadline: typeof slaDeadline === "number",
    workMs: Math.round(report.estimatedMinutes * MINUTE),
    doneMs: 0,
  };
}

/** Follows another report of an open order, as the store's merges.lua does. Reports come in the order of their times. */
export function reportAgain(job: Job, report: Timed, policy: Policy): void {
  const { band, outOfService, agesFrom, deadline, ownDeadline, hardDeadline } = jobOf(report, policy);
  const rises = isWorse(band, job.band);
  if (agesFrom < job.agesFrom && !job.ownDeadline) job.deadline = agesFrom + policy[`${job.band}SlaMs`];
  job.agesFrom = Math.min(job.agesFrom, agesFrom);
  if (rises || outOfService) Object.assign(job, { band, outOfService });
  const goesFirst = hardDeadline === job.hardDeadline ? deadline < job.deadline : hardDeadline;
  if (job.ownDeadline ? ownDeadline && goesFirst : ownDeadline || rises || goesFirst) {
    Object.assign(job, { deadline, ownDeadline, hardDeadline });
  }
}
