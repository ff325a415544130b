import type { Band } from "./bands.ts";
import { headStartOf } from "./head-start.ts";
import type { Policy } from "./policy.ts";

/** Best first. A lane's number is its index. */
export const LANES = ["critical", "escalated", "major", "minor"] as const;
export type Lane = (typeof LANES)[number];

/** One step of aging: at exactly `age`, an order enters `lane`. */
export interface Rise {
  age: number;
  lane: Lane;
}

/** The steps that an order of `band` takes as it ages, earliest first. */
export function risesOf(band: Band, policy: Policy): Rise[] {
  if (band === "critical") return [];
  if (band === "major") return [{ age: policy.majorEscalatesAfterMs, lane: "escalated" }];
  const escalation: Rise = { age: policy.minorEscalatesAfterMs, lane: "escalated" };
  if (policy.minorRisesAfterMs >= escalation.age) return [escalation];
  return [{ age: policy.minorRisesAfterMs, lane: "major" }, escalation];
}

/** The lane of an order of `band` that has waited `age` ms. Its twin is `laneAt` in the store's lanes.lua. */
export function laneOf(band: Band, age: number, policy: Policy): Lane {
  return risesOf(band, policy).findLast((rise) => age >= rise.age)?.lane ?? band;
}

/** Why a routine order can be at the front of the escalated lane, best first. Such an order's `rankedAt` is the index. */
export const FRONTS = ["hard-deadline", "part-done"] as const;
export type Front = (typeof FRONTS)[number];

/** When a new order begins to age: planned work when it comes due, unless it is reported later. */
export function agesFromOf({ reportedAt, notBefore }: { reportedAt: number; notBefore?: number | null }): number {
  return Math.max(reportedAt, notBefore ?? 0);
}

/** All that ranks an order, besides the time and the policy. Times are epoch milliseconds. */
export interface RankFacts {
  band: Band;
  agesFrom: number;
  /** Its deadline, if that is hard. */
  hardDeadline?: number | undefined;
  partDone?: boolean | undefined;
}

export function rankFactsOf(order: {
  severityBand: Band;
  agesFrom: string;
  slaDeadline: string;
  hardDeadline: boolean;
  partDone: boolean;
}): RankFacts {
  return {
    band: order.severityBand,
    agesFrom: Date.parse(order.agesFrom),
    hardDeadline: order.hardDeadline ? Date.parse(order.slaDeadline) : undefined,
    partDone: order.partDone,
  };
}

export interface Rank {
  lane: Lane;
  front: Front | null;
  rankedAt: number;
}

export function rankAtFront(front: Front): Rank {
  return { lane: "escalated", front, rankedAt: FRONTS.indexOf(front) };
}

/** An open order's rank at a time. Its twin is `rerank` in the store's lanes.lua. */
export function rankOf({ band, agesFrom, hardDeadline, partDone }: RankFacts, now: number, policy: Policy): Rank {
  if (band !== "critical") {
    if ((hardDeadline ?? Infinity) - policy.hardDeadlineLeadMs <= now) return rankAtFront("hard-deadline");
    if (partDone) return rankAtFront("part-done");
  }
  const age = now - agesFrom;
  return { lane: laneOf(band, age, policy), front: null, rankedAt: agesFrom - headStartOf(band, age, policy) };
}

/** When an open order next moves to a better lane, by its age or by its hard deadline. */
export function nextRiseOf(facts: RankFacts, now: number, policy: Policy): { lane: Lane; at: number } | undefined {
  const { band, agesFrom, hardDeadline = Infinity } = facts;
  const rise = risesOf(band, policy).find(({ age }) => agesFrom + age > now);
  if (!rise || rankOf(facts, now, policy).front) return undefined;
  const [risesAt, nearAt] = [agesFrom + rise.age, hardDeadline - policy.hardDeadlineLeadMs];
  return nearAt <= risesAt ? { lane: "escalated", at: nearAt } : { lane: rise.lane, at: risesAt };
}

/** What decides an order's place. */
export interface Ranked {
  lane: Lane;
  front?: Front | null;
  rankedAt: string;
  slaDeadline: string;
  sequence: number;
}

/** The one total order: lane, `rankedAt`, SLA deadline, arrival sequence. Negative when `a` goes first. */
export function compareOrders(a: Ranked, b: Ranked): number {
  return (
    LANES.indexOf(a.lane) - LANES.indexOf(b.lane) ||
    // `rankedAt` says the same, except on a manual clock so early that a head start reaches back past 1970.
    Number(Boolean(b.front)) - Number(Boolean(a.front)) ||
    Date.parse(a.rankedAt) - Date.parse(b.rankedAt) ||
    Date.parse(a.slaDeadline) - Date.parse(b.slaDeadline) ||
    a.sequence - b.sequence
  );
}

/** An order's score and member in the `queue` sorted set. A time before 1970 would leave its lane, so it counts as 0. */
export function queueKey(order: Ranked & { orderId: string }): { score: number; member: string } {
  const deadline = String(Date.parse(order.slaDeadline)).padStart(13, "0");
  return {
    score: LANES.indexOf(order.lane) * 1e13 + Math.max(0, Date.parse(order.rankedAt)),
    member: `${deadline}:${String(order.sequence).padStart(15, "0")}:${order.orderId}`,
  };
}
