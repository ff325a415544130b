// Puts queues into a Redis as earlier releases stored them.
import { readFileSync } from "node:fs";
import type { Redis } from "ioredis";

export const QUEUE_NAME = "stored";
const DAY = 86_400_000;
/** The time on the samples' manual clock. */
export const SAMPLE_TIME: number = Date.UTC(2026, 0, 7);

export function sampleKey(name: string): string {
  return `bayline:{${QUEUE_NAME}}:${name}`;
}

/** Returns how the sample read when it was stored, and the token of the claim that it has in hand. */
export async function loadSample(redis: Redis, format: number | string) {
  const file = readFileSync(`test/format/format-${format}.jsonl`, "utf8");
  const [seen, ...commands] = file
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  await Promise.all(commands.map(([name, ...words]) => redis.call(name, words)));
  return seen;
}

/** Changes the policy as 0.1.0 and 0.2.0 did. */
export async function setOldPolicy(redis: Redis, change: object): Promise<void> {
  const [stored, previous] = await redis.hmget(sampleKey("meta"), "policy", "lastPolicyEvent");
  const policy = JSON.stringify({ ...JSON.parse(stored as string), ...change });
  const event = { type: "policy-changed", at: SAMPLE_TIME, by: "office", policy, previous: previous ?? "" };
  const id = await redis.xadd(sampleKey("events"), "*", ...Object.entries(event).flat());
  await redis.hset(sampleKey("meta"), { policy, lastPolicyEvent: id });
}

const FORMAT_1_BANDS = {
  major: { letter: "b", lane: 2, slaMs: 3 * DAY },
  minor: { letter: "c", lane: 3, slaMs: 30 * DAY },
};

/** What 0.1.0 wrote for a new order with one site. */
function format1Commands(sequence: number): (string | number)[][] {
  const band = sequence % 3 === 0 ? "minor" : "major";
  const { letter, lane, slaMs } = FORMAT_1_BANDS[band];
  const [id, vehicle, site] = [`RO-${sequence}`, `truck-${sequence % 5000}`, `site-${sequence % 20}`];
  const reportedAt = SAMPLE_TIME - (sequence % 2400) * 3_600_000;
  const [deadline, arrival] = [reportedAt + slaMs, String(sequence).padStart(15, "0")];
  const [member, eventId] = [`${deadline}:${arrival}:${id}`, `1798685490326-${sequence}`];
  const traits = [band, site, "", "", "", ""].join("\x1f");
  const record = [
    "waiting",
    eventId,
    "",
    "",
    "",
    "",
    traits,
    lane,
    reportedAt,
    deadline,
    "",
    "",
    vehicle,
    "",
    arrival,
    "",
    "",
  ];
  const event = {
    type: "enqueued",
    orderId: id,
    at: reportedAt,
    by: "feed",
    vehicle,
    site,
    band,
    lane: band,
    state: "waiting",
    previous: "",
  };
  const status = { vehicle, sites: [site], state: "waiting", band, outOfService: false, holder: null };
  const route = `\x1f${letter}\x1f${reportedAt}${member}`;
  return [
    ["XADD", "events", eventId, ...Object.entries(event).flat()],
    ["HSET", "records", id, record.join("\0")],
    ["HSET", "orders", id, JSON.stringify({ orderId: id, vehicle, sites: [site] })],
    ["HSET", "status", id, JSON.stringify(status)],
    ["ZADD", "queue", `${lane}${reportedAt}`, member],
    ["ZADD", "routes", 0, `w*${route}`, 0, `w=${site}${route}`],
    ["ZADD", "vehicles", 0, `${vehicle}\x1f${letter}${id}`],
    ["HINCRBY", "tallies", `waiting\x1f${traits}\x1f`, 1],
    ["HINCRBY", "counts", `waiting:${band}`, 1],
    ["HINCRBY", "counts", `waiting:${band}:${site}`, 1],
    ["HSET", "meta", "sequence", sequence],
  ];
}

/**
 * The format-1 sample, and `count` more waiting orders of up to 100 days old. No scheduler has looked at them, so a migration
 * has the most to do: it must announce their rises and breaches too.
 */
export async function loadBacklog(redis: Redis, count: number): Promise<void> {
  await loadSample(redis, 1);
  const first = Number(await redis.hget(sampleKey("meta"), "sequence")) + 1;
  for (let done = 0; done < count; done += 1000) {
    const sequences = Array.from({ length: Math.min(1000, count - done) }, (_, index) => first + done + index);
    const commands = sequences.flatMap(format1Commands);
    await Promise.all(
      commands.map(([name, key, ...words]) => redis.call(String(name), sampleKey(String(key)), ...words)),
    );
  }
}
