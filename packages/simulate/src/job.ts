import { agesFromOf, type Band, isWorse, nameKey, type Policy } from "@bayline/core";
import type { Timed } from "./arrivals.ts";

/** What an order's reports have said of it. */
export interface Reported {
  band: Band;
  outOfService: boolean;
  sites: readonly string[];
  skills: readonly string[];
  /** From when its wait counts. */
  agesFrom: number;
  /** When it may first be begun. */
  dueAt: number;
  deadline: number;
  hardDeadline: boolean;
  ownDeadline: boolean;
}

/** What became of one order. It has the true band and deadline, which a first-come queue is never told. */
export interface FinishedJob extends Pick<Reported, "band" | "agesFrom" | "deadline" | "hardDeadline"> {
  orderId: string;
  workMs: number;
  /** Where it was done. A site is spelt one way throughout a replay. */
  site: string;
  /** When it was first begun. */
  startedAt: number;
  finishedAt: number;
}

export function isLate({ finishedAt, deadline }: FinishedJob): boolean {
  return finishedAt >= deadline;
}

/** By the key of the site that did them. */
export function jobsBySite(jobs: readonly FinishedJob[]): Map<string, FinishedJob[]> {
  const byName = new Map<string, FinishedJob[]>();
  for (const job of jobs) {
    if (!byName.has(job.site)) byName.set(job.site, []);
    byName.get(job.site)?.push(job);
  }
  return new Map(Array.from(byName, ([site, done]) => [nameKey(site), done]));
}

export function reportedIn(report: Timed, policy: Policy): Reported {
  const { severityBand: band, slaDeadline } = report;
  const agesFrom = agesFromOf(report);
  return {
    band,
    outOfService: report.outOfService,
    sites: report.sites,
    skills: report.skills,
    agesFrom,
    dueAt: agesFrom,
    deadline: slaDeadline ?? agesFrom + policy[`${band}SlaMs`],
    hardDeadline: report.hardDeadline ?? false,
    ownDeadline: typeof slaDeadline === "number",
  };
}

export function raises(report: Reported, order: Reported): boolean {
  return isWorse(report.band, order.band) || (report.outOfService && !order.outOfService);
}

function deadlineAfter(order: Reported, report: Reported): Reported {
  const isEarlier = report.deadline < order.deadline;
  if (!order.ownDeadline) return report.ownDeadline || isEarlier ? report : order;
  const goesFirst = report.hardDeadline === order.hardDeadline ? isEarlier : report.hardDeadline;
  return report.ownDeadline && goesFirst ? report : order;
}

/** An open order after a further report, which is no older than the first. Its twin in Lua is merges.lua. */
export function afterReport(
  order: Reported,
  report: Reported,
  { now, policy, isTaken, merges }: { now: number; policy: Policy; isTaken: boolean; merges: boolean },
): Reported {
  const { deadline, ownDeadline, hardDeadline } = deadlineAfter(order, report);
  if (!merges && !raises(report, order))
    return report.hardDeadline ? { ...order, deadline, ownDeadline, hardDeadline } : order;
  const after = { ...order, deadline, ownDeadline, hardDeadline, agesFrom: Math.min(order.agesFrom, report.agesFrom) };
  if (raises(report, order) || (order.band !== "critical" && !isTaken))
    after.skills = [...order.skills, ...report.skills];
  if (merges || report.band === "critical") after.dueAt = after.agesFrom;
  if (!raises(report, order)) return after;
  if (!ownDeadline && report.band !== order.band) {
    after.deadline = Math.max(now, after.agesFrom) + policy[`${report.band}SlaMs`];
  }
  const sites = order.sites.length > 0 ? [...order.sites, ...report.sites] : [];
  return { ...after, band: report.band, outOfService: report.outOfService, sites };
}
