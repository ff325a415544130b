import type { Band, EventType, Policy, Queue, State } from "bayline";
import type { Redis } from "ioredis";
import { checkAgreement } from "../../../test/support/agreement.ts";
import type { Told } from "../told.ts";
import type { Hired, Profile, Sent } from "../workload.ts";

export const FINDING_KINDS = [
  "lost",
  "doubled",
  "two holders",
  "critical passed",
  "out of order",
  "two places",
  "visit too long",
  "wrong mechanic",
  "wrong facts",
  "refused but done",
  "keys disagree",
] as const;

export interface Finding {
  kind: (typeof FINDING_KINDS)[number];
  detail: string;
}

export type Report = (kind: Finding["kind"], detail: string) => void;

/** An entry of the `events` stream, as Redis has it. */
export interface StreamEvent {
  id: string;
  type: EventType;
  at: string;
  by: string;
  orderId?: string;
  state: State;
  band: Band;
  lane: string;
  until?: string;
  takenAt?: string;
  reportId?: string;
  reason?: string;
  note?: string;
  vehicle?: string;
  site?: string;
  change?: string;
  from?: string;
  holder?: string;
  mechanic?: string;
  override?: string;
  deferredFor?: string;
  agesFrom?: string;
  hardDeadline?: string;
  partDone?: string;
  after?: string;
}

/** What Redis holds: the six keys that dashboards may read, and the store's own check of all the others. */
export interface QueueRecord {
  events: StreamEvent[];
  /** Each member with its score, best first. */
  queue: [string, number][];
  status: Record<string, string>;
  orderIds: Set<string>;
  counts: Record<string, string>;
  /** For each order that a report was merged into, the ids of the reports that it has kept. */
  reportIds: Map<string, string[]>;
  policy: Policy;
  /** 0 if no scheduler has run. */
  sweptAt: number;
  /** The queue's time as it was read. */
  now: number;
  disagreements: string[];
}

/** A stretch of the queue's time. */
export interface Upset {
  from: number;
  to: number;
}

export interface Evidence extends QueueRecord {
  /** When the servers' clock was wrong, so that the times of events don't tell how long a lease or a pause lasted. */
  clockUpset: Upset[];
  /** Every report that may have been sent. */
  orders: Sent[];
  roster?: Hired[];
  /** Undefined for a name that is no claimer's. */
  profileOf(name: string): Profile | undefined;
  told: Told[];
}

function pairsOf(flat: string[]): [string, string][] {
  return Array.from(
    { length: flat.length / 2 },
    (_, index) => flat.slice(2 * index, 2 * index + 2) as [string, string],
  );
}

/** Reads the public keys as a dashboard would, not through the library. Nothing may write to the queue meanwhile. */
export async function readRecord(queue: Queue, redis: Redis): Promise<QueueRecord> {
  const prefix = `bayline:{${queue.name}}:`;
  const events: StreamEvent[] = [];
  for (let more = true; more; ) {
    const page = await redis.xrange(`${prefix}events`, `(${events.at(-1)?.id ?? 0}`, "+", "COUNT", 5000);
    for (const [id, fields] of page) events.push({ id, ...Object.fromEntries(pairsOf(fields)) } as StreamEvent);
    more = page.length > 0;
  }
  const reportIds = new Map<string, string[]>();
  for (const { orderId = "" } of events.filter(({ type }) => type === "merged")) {
    reportIds.set(
      orderId,
      (await queue.reports(orderId)).map((report) => report.orderId),
    );
  }
  // The shape of this reply depends on the protocol.
  const scored = (await redis.zrange(`${prefix}queue`, "0", "-1", "WITHSCORES")).flat();
  return {
    events,
    reportIds,
    queue: pairsOf(scored).map(([member, score]) => [member, Number(score)]),
    status: await redis.hgetall(`${prefix}status`),
    orderIds: new Set(await redis.hkeys(`${prefix}orders`)),
    counts: await redis.hgetall(`${prefix}counts`),
    policy: JSON.parse((await redis.hget(`${prefix}meta`, "policy")) ?? "null"),
    sweptAt: Number(await redis.hget(`${prefix}meta`, "sweptAt")),
    now: Date.parse((await queue.info()).now),
    disagreements: await checkAgreement(queue),
  };
}
