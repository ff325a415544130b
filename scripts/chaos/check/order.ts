import type { Band, Policy, State } from "bayline";
import type { Sent } from "../workload.ts";
import type { StreamEvent } from "./evidence.ts";

export interface Job {
  mechanic: string;
  site: string | undefined;
  givenAt: number;
  started: boolean;
  /** When the end of its mechanic's duty takes it back, or Infinity. */
  goesBackAt: number;
}

/** An order as the stream leaves it. Its times and skills are worked out from the reports that were sent. */
export interface Replayed extends Sent {
  state: State;
  band: Band;
  lane: string;
  /** Its place among the stream's `enqueued` events. */
  sequence: number;
  agesFrom: number;
  partDone: boolean;
  /** Its latest event. */
  last: StreamEvent;
  deferredFor?: string | undefined;
  /** When its deferral ends. From then it is claimable, whether or not an event has said so. */
  deferredUntil?: number | undefined;
  /** The event that gave it to the claimer who now holds it. */
  claim?: StreamEvent | undefined;
  job?: Job | undefined;
  /** The job that the end of duty last took back. */
  takenBack?: Job | undefined;
}

const BANDS_WORST_FIRST: Band[] = ["critical", "major", "minor"];
const TWENTY_YEARS = 20 * 365 * 86_400_000;

export function isClosed(state: State): boolean {
  return state === "completed" || state === "cancelled";
}

export function isFor(sites: string[] | undefined, site: string): boolean {
  return !sites?.length || sites.includes(site);
}

export function isWorse(band: Band, than: Band): boolean {
  return BANDS_WORST_FIRST.indexOf(band) < BANDS_WORST_FIRST.indexOf(than);
}

export function dueAt({ reportedAt, notBefore = 0 }: Sent): number {
  return Math.max(reportedAt, notBefore);
}

/** When its hard deadline comes near, or Infinity. */
export function nearAt({ hardDeadline, slaDeadline }: Replayed, policy: Policy): number {
  return hardDeadline ? slaDeadline - policy.hardDeadlineLeadMs : Infinity;
}

/** At the front of the escalated lane, what stands in for a time: 0 for a near hard deadline, and 1 for part-done work. */
export function frontOf(order: Replayed, time: number, policy: Policy): number | undefined {
  if (order.band === "critical") return undefined;
  if (nearAt(order, policy) <= time) return 0;
  return order.partDone ? 1 : undefined;
}

export function rankedAt(order: Replayed, time: number, policy: Policy): number {
  const { band, agesFrom } = order;
  const { majorEscalatesAfterMs: major, minorEscalatesAfterMs: minor } = policy;
  let times = 0;
  while (band === "major" && time - agesFrom >= (2 * times || 1) * major) times = 2 * times || 1;
  return frontOf(order, time, policy) ?? agesFrom - Math.min(TWENTY_YEARS, Math.max(0, times * (minor - major)));
}

export function laneOf(order: Replayed, time: number, policy: Policy): number {
  const [band, age] = [order.band, time - order.agesFrom];
  if (band === "critical") return 0;
  if (frontOf(order, time, policy) !== undefined) return 1;
  if (age >= (band === "major" ? policy.majorEscalatesAfterMs : policy.minorEscalatesAfterMs)) return 1;
  return band === "major" || age >= policy.minorRisesAfterMs ? 2 : 3;
}

function earlierDate(one: number | undefined, other: number | undefined): number | undefined {
  return one && other && Math.min(one, other);
}

/** Takes away an order's date, or with `notBefore` leaves it no later than that. */
function bringForward(order: Replayed, time: number, notBefore = 0): void {
  order.notBefore = notBefore > time ? earlierDate(order.notBefore, notBefore) : undefined;
  if (order.agesFrom > time) order.agesFrom = order.notBefore ?? time;
}

function takeIn(order: Replayed, report: Sent, raises: boolean): void {
  const isInHand = order.state === "claimed" || order.state === "assigned";
  if (raises || (order.band !== "critical" && !isInHand)) {
    order.skills = [...new Set([...(order.skills ?? []), ...(report.skills ?? [])])].sort();
  }
  order.reportedAt = Math.min(order.reportedAt, report.reportedAt);
  order.agesFrom = Math.min(order.agesFrom, dueAt(report));
  const [wasHard, isHard] = [order.hardDeadline ?? false, report.hardDeadline ?? false];
  if (wasHard === isHard ? report.slaDeadline < order.slaDeadline : isHard) {
    [order.slaDeadline, order.hardDeadline] = [report.slaDeadline, isHard];
  }
}

/** Gives an order the times and skills that an event should leave it with. `report` is the one that merged or raised, if any. */
export function revise(order: Replayed, event: StreamEvent, report: Sent | undefined): void {
  const { type, band, override } = event;
  const [time, raises] = [Number(event.at), isWorse(band, order.band)];
  if (report) takeIn(order, report, raises);
  if (raises && band === "critical") bringForward(order, time, report?.notBefore);
  if (type === "merged") order.notBefore = earlierDate(order.notBefore, report?.notBefore);
  const isCalledEarly = type === "resumed" && order.deferredFor === "not-due";
  if (isCalledEarly || (type === "assigned" && override)) bringForward(order, time);
}
