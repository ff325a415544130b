/** Every key of a queue. docs/redis.md describes them; the first six are the ones that dashboards may rely on. */
export const KEY_NAMES = [
  "queue",
  "status",
  "orders",
  "counts",
  "events",
  "meta",
  "records",
  "routes",
  "timers",
  "leases",
  "due",
  "breaches",
  "closed",
  "tallies",
  "vehicles",
  "whereabouts",
  "visitTimers",
  "defects",
  "reports",
  "lastRows",
  "leftOver",
  "roster",
  "jobs",
  "workloads",
  "notices",
  "requests",
  "tokens",
  "sessions",
  "sessionOwners",
  "webhooks",
  "webhookCursors",
  "counters",
  "trends",
  "mappings",
] as const;
export type KeyName = (typeof KEY_NAMES)[number];

/** The stored format that this build reads and writes. */
export const FORMAT = 3;

/** The braces are a hash tag: they keep the whole queue in one Cluster slot. */
export function keyOf(queue: string, name: KeyName): string {
  return `bayline:{${queue}}:${name}`;
}

/** A key in the queue's slot that is never written. */
export function absentKeyOf(queue: string): string {
  return `bayline:{${queue}}:absent`;
}

/** The prefix of BullMQ's keys, inside the queue's own slot. */
export function bullPrefixOf(queue: string): string {
  return `bayline:{${queue}}:bull`;
}
