import { LANES, rankOf } from "../lanes.ts";
import type { Policy } from "../policy.ts";
import { MINUTE } from "../time.ts";
import type { FloorOrder, FloorVehicle, OrderTerms, Site } from "./records.ts";

/** The length of a job that has no estimate. */
export const DEFAULT_JOB_MINUTES = 120;

export interface OrderFacts {
  orderId: string;
  sequence: number;
  estimatedMinutes: number | null;
  workedMinutes?: number;
  partDone?: boolean;
}

export function newOrder(facts: OrderFacts, vehicle: FloorVehicle, terms: OrderTerms): FloorOrder {
  const { orderId, sequence, estimatedMinutes, workedMinutes = 0, partDone = false } = facts;
  const leftMs = Math.round(Math.max(0, (estimatedMinutes ?? DEFAULT_JOB_MINUTES) - workedMinutes) * MINUTE);
  return {
    orderId,
    sequence,
    vehicle,
    terms,
    estimatedMinutes,
    workedMinutes,
    partDone,
    leftMs,
    job: undefined,
    firstStartedAt: undefined,
    completedAt: undefined,
    access: undefined,
    filings: [],
    lane: terms.band,
    front: null,
    rank: 0,
    rankedAsOf: -1,
  };
}

export function isCritical(order: FloorOrder): boolean {
  return order.terms.band === "critical";
}

/** How much of a visit's allowance of minutes the order uses if it goes ahead of its turn. */
export function minutesOutOfTurn(order: FloorOrder): number {
  return order.estimatedMinutes === null
    ? DEFAULT_JOB_MINUTES
    : Math.max(0, order.estimatedMinutes - order.workedMinutes);
}

export function isFor(order: FloorOrder, site: Site): boolean {
  return order.terms.sites.length === 0 || order.terms.sites.includes(site);
}

/** Works its rank out afresh. */
export function rerank(order: FloorOrder, now: number, policy: Policy): void {
  const { band, agesFrom, deadline, hardDeadline } = order.terms;
  const facts = { band, agesFrom, hardDeadline: hardDeadline ? deadline : undefined, partDone: order.partDone };
  const { lane, front, rankedAt } = rankOf(facts, now, policy);
  order.lane = lane;
  order.front = front;
  order.rank = LANES.indexOf(lane) * 1e14 + (front ? 0 : 1e13) + rankedAt;
  order.rankedAsOf = now;
}

export function rankAt(order: FloorOrder, now: number, policy: Policy): FloorOrder {
  if (order.rankedAsOf !== now) rerank(order, now, policy);
  return order;
}

/** Compares two orders, whose ranks must be as of the same time. */
export function goesBefore(order: FloorOrder, other: FloorOrder): boolean {
  return order.rank === other.rank ? winsTie(order, other) : order.rank < other.rank;
}

export function winsTie(order: FloorOrder, other: FloorOrder): boolean {
  return (order.terms.deadline - other.terms.deadline || order.sequence - other.sequence) < 0;
}
