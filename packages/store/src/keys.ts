interface KeyFacts {
  type: "hash" | "zset" | "stream";
  /** When it comes back from a backup. A key that never does is left out of the file. */
  restored: "always" | "with-sign-ins" | "never";
}

/**
 * Every key of a queue. The first six are the ones that dashboards may rely on. One that a later format drops must stay
 * here, since a queue is backed up and restored in the format that it has.
 */
export const KEYS = {
  queue: { type: "zset", restored: "always" },
  status: { type: "hash", restored: "always" },
  orders: { type: "hash", restored: "always" },
  counts: { type: "hash", restored: "always" },
  events: { type: "stream", restored: "always" },
  meta: { type: "hash", restored: "always" },
  records: { type: "hash", restored: "always" },
  routes: { type: "zset", restored: "always" },
  timers: { type: "zset", restored: "always" },
  leases: { type: "zset", restored: "always" },
  due: { type: "zset", restored: "always" },
  breaches: { type: "zset", restored: "always" },
  closed: { type: "zset", restored: "always" },
  tallies: { type: "hash", restored: "always" },
  vehicles: { type: "zset", restored: "always" },
  whereabouts: { type: "hash", restored: "always" },
  visitTimers: { type: "zset", restored: "always" },
  defects: { type: "hash", restored: "always" },
  reports: { type: "hash", restored: "always" },
  lastRows: { type: "hash", restored: "always" },
  leftOver: { type: "hash", restored: "always" },
  sources: { type: "hash", restored: "always" },
  faults: { type: "hash", restored: "never" },
  roster: { type: "hash", restored: "always" },
  jobs: { type: "zset", restored: "always" },
  workloads: { type: "hash", restored: "always" },
  pastJobs: { type: "hash", restored: "always" },
  notices: { type: "zset", restored: "always" },
  requests: { type: "hash", restored: "never" },
  journal: { type: "stream", restored: "never" },
  tokens: { type: "hash", restored: "with-sign-ins" },
  sessions: { type: "hash", restored: "with-sign-ins" },
  sessionOwners: { type: "zset", restored: "with-sign-ins" },
  webhooks: { type: "hash", restored: "always" },
  webhookCursors: { type: "hash", restored: "always" },
  // These two count on BullMQ's jobs, which no backup has.
  webhookTaken: { type: "hash", restored: "never" },
  alerted: { type: "hash", restored: "never" },
  counters: { type: "hash", restored: "always" },
  trends: { type: "hash", restored: "always" },
  mappings: { type: "hash", restored: "always" },
} as const satisfies Record<string, KeyFacts>;
export type KeyName = keyof typeof KEYS;
export const KEY_NAMES = Object.keys(KEYS) as KeyName[];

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
