import { connect, Producer } from "bayline";
import { expect, test } from "vitest";
import {
  DAY,
  HOUR,
  idsOf,
  MINUTE,
  openQueue,
  order,
  rawClient,
  START,
  sharedRedisUrl,
  uniqueQueueName,
} from "../support/index.ts";

const iso = (ms) => new Date(ms).toISOString();
const nested = (depth) => (depth === 0 ? 1 : [nested(depth - 1)]);
const names = (count) => Array.from({ length: count }, (_, index) => `name-${index}`);

test("a band follows from the score, and out of service lifts both", async () => {
  const { queue, producer } = await openQueue();
  const scores = [0, 34, 35, 69, 70, 100];
  await producer.enqueueMany(
    scores.map((severityScore) => ({ orderId: `${severityScore}`, vehicle: "1", severityScore })),
  );
  const bands = await Promise.all(scores.map(async (score) => (await queue.get(`${score}`)).severityBand));
  expect(bands).toEqual(["minor", "minor", "major", "major", "critical", "critical"]);
  await producer.enqueue(order("oos", "minor", { severityScore: 10, outOfService: true }));
  expect(await queue.get("oos")).toMatchObject({
    severityBand: "critical",
    severityScore: 70,
    slaDeadline: iso(START + 4 * HOUR),
  });
});

test.each([
  ["outofService", { outofService: true }],
  ["severityScore", { severityBand: undefined }],
  ["severityScore", { severityScore: 12.5 }],
  ["severityBand", { severityScore: 70 }],
  ["outOfService", { outOfService: "yes" }],
  ["orderId", { orderId: "x".repeat(129) }],
  ["vehicle", { vehicle: 601 }],
  ["vehicle", { vehicle: "  " }],
  ["sites", { sites: "reno" }],
  ["sites.0", { sites: ["re\x1fno"] }],
  ["summary", { summary: "half \ud83d" }],
  ["reportedAt", { reportedAt: 1_767_225_600 }],
  ["reportedAt", { reportedAt: new Date(0) }],
  ["reportedAt", { reportedAt: new Date(Number.NaN) }],
  ["reportedAt", { reportedAt: "2026-01-01T08:00:00" }],
  ["reportedAt", { reportedAt: "2026-02-30T08:00:00Z" }],
  ["reportedAt", { reportedAt: Date.now() + HOUR }],
  ["slaDeadline", { slaDeadline: "2201-01-01T00:00:00Z" }],
  ["data.at", { data: { at: new Date() } }],
  ["data.0", { data: [Number.NaN] }],
  ["data", { data: 1n }],
])("a bad %s is refused by name, and nothing is stored (case %#)", async (field, fields) => {
  const { queue, producer } = await openQueue({ clock: undefined });
  await expect(producer.enqueue(order("RO-1", "minor", fields))).rejects.toMatchObject({ code: "VALIDATION", field });
  expect(await queue.events()).toEqual([]);
});

test("each limit is met exactly, and refused one past", async () => {
  const { producer } = await openQueue();
  const cycle = {};
  cycle.self = cycle;
  for (const fields of [
    { sites: names(65) },
    { skills: names(17) },
    { data: nested(65) },
    { data: cycle },
    { summary: "é".repeat(33_000) },
  ]) {
    await expect(producer.enqueue(order("over", "minor", fields))).rejects.toMatchObject({ code: "LIMIT" });
  }
  const fields = { sites: names(64), skills: names(16), data: nested(64), summary: "x".repeat(64_000) };
  expect((await producer.enqueue(order("😀".repeat(128), "minor", { ...fields, vehicle: "1" }))).outcome).toBe(
    "created",
  );
});

test("text and data come back unchanged, through a raise and an update too", async () => {
  const { queue, producer, dispatcher } = await openQueue();
  const data = JSON.parse(
    '{"big":9007199254740991,"tiny":0.30000000000000004,"list":[],"map":{},"__proto__":1,"summary":",\\"sites\\":"}',
  );
  const given = {
    orderId: 'a:b\n\x1f\0{c}"',
    vehicle: "00601",
    summary: '","data":1,\n\\',
    estimatedMinutes: 100 / 3,
    data,
  };
  await producer.enqueue({ ...given, severityScore: 10 });
  await producer.enqueue({ ...given, severityScore: 50 });
  await producer.update(given.orderId, { sites: ['"J" ONLY/\\'] });
  const claim = await dispatcher.claim();
  expect(claim.order).toMatchObject({ ...given, severityScore: 50, sites: ['"J" ONLY/\\'] });
  expect(JSON.stringify(claim.order.data)).toBe(JSON.stringify(data));
  await dispatcher.complete(claim);
  expect((await queue.history(given.orderId)).map(({ type }) => type)).toEqual([
    "enqueued",
    "raised",
    "updated",
    "claimed",
    "completed",
  ]);
});

test("a time may be a Date, milliseconds or ISO 8601, up to 5 minutes ahead, and comes out in UTC", async () => {
  const { queue, producer } = await openQueue();
  const times = [new Date(START), START, "2025-12-31T16:00:00-08:00", "2026-01-01T01:00+01:00", START + 5 * MINUTE];
  await producer.enqueueMany(times.map((reportedAt, index) => order(`${index}`, "minor", { reportedAt })));
  expect((await queue.list()).map(({ reportedAt }) => reportedAt)).toEqual([
    ...Array(4).fill(iso(START)),
    iso(START + 5 * MINUTE),
  ]);
});

test("a repeat changes nothing, even after a retune; a worse report raises, and keeps the age", async () => {
  const { queue, producer, advance } = await openQueue();
  await producer.enqueue(order("RO-1", "major"));
  await producer.retune([{ orderId: "RO-1", severityBand: "minor" }], { reason: "inspected" });
  await advance(DAY);
  const before = await queue.get("RO-1");
  expect(await producer.enqueue(order("RO-1", "major", { vehicle: " TRUCK-ro-1", summary: "other" }))).toEqual({
    orderId: "RO-1",
    outcome: "duplicate",
    state: "waiting",
  });
  expect(await queue.get("RO-1")).toEqual(before);
  expect((await producer.enqueue(order("RO-1", "critical"))).outcome).toBe("raised");
  expect(await queue.get("RO-1")).toMatchObject({
    severityBand: "critical",
    reportedAt: iso(START),
    slaDeadline: iso(START + DAY + 4 * HOUR),
  });
  expect((await producer.enqueue(order("RO-1", "minor", { outOfService: true }))).outcome).toBe("raised");
});

test("another vehicle, or a worse report of a closed order, is a conflict", async () => {
  const { producer } = await openQueue();
  await producer.enqueue(order("RO-1", "major"));
  await expect(producer.enqueue(order("RO-1", "major", { vehicle: "other" }))).rejects.toMatchObject({
    code: "CONFLICT",
  });
  await producer.complete("RO-1");
  expect(await producer.enqueue(order("RO-1", "major"))).toMatchObject({ outcome: "duplicate", state: "completed" });
  await expect(producer.enqueue(order("RO-1", "critical"))).rejects.toMatchObject({ code: "CONFLICT" });
});

test("daily reports of one defect make one order, and one after the repair points to it", async () => {
  const { queue, producer, advance } = await openQueue();
  const defect = { vehicle: "7", defectKey: "air-leak" };
  await producer.enqueue(order("mon", "minor", { ...defect, skills: ["Air"], notBefore: START + 9 * DAY }));
  await advance(DAY);
  const tuesday = order("tue", "major", { ...defect, skills: ["air", "Brakes"], notBefore: START + 3 * DAY });
  expect(await producer.enqueue(tuesday)).toEqual({ orderId: "mon", outcome: "merged", state: "deferred" });
  expect((await producer.enqueue(tuesday)).outcome).toBe("duplicate");
  expect(await queue.get("tue")).toMatchObject({
    orderId: "mon",
    reports: 2,
    severityBand: "major",
    skills: ["Air", "Brakes"],
    reportedAt: iso(START),
    notBefore: iso(START + 3 * DAY),
  });
  expect((await producer.enqueue(order("elsewhere", "minor", { ...defect, vehicle: "8" }))).outcome).toBe("created");
  await producer.complete("tue");
  expect((await producer.enqueue(order("fri", "minor", defect))).outcome).toBe("created");
  expect((await queue.get("fri")).previousOrderId).toBe("mon");
});

test("enqueueMany gives one result each, in order, and a bad order stops no other", async () => {
  const { queue, producer } = await openQueue();
  const good = Array.from({ length: 1200 }, (_, index) => order(`RO-${index}`, "minor"));
  const results = await producer.enqueueMany([
    null,
    ...good,
    { orderId: "bad" },
    good[0],
    { ...good[1], vehicle: "other" },
  ]);
  expect(results.map(({ outcome }) => outcome)).toEqual([
    "rejected",
    ...good.map(() => "created"),
    "rejected",
    "duplicate",
    "rejected",
  ]);
  expect(results.at(-3)).toMatchObject({ orderId: "bad", error: { code: "VALIDATION", field: "vehicle" } });
  expect(idsOf(await queue.list({ limit: 0 }))).toEqual(idsOf(good));
});

test("calls made in one tick take effect in the order made, and fail one by one", async () => {
  const { producer, dispatcher } = await openQueue();
  const [, conflict, cancelled, , claim] = await Promise.allSettled([
    producer.enqueue(order("a", "critical")),
    producer.enqueue(order("a", "critical", { vehicle: "other" })),
    producer.cancel("a", { reason: "mistake" }),
    producer.enqueue(order("b", "minor")),
    dispatcher.claim(),
  ]);
  expect([conflict.reason.code, cancelled.value.state, claim.value.order.orderId]).toEqual([
    "CONFLICT",
    "cancelled",
    "b",
  ]);
});

test("a queue never written to reads as empty, and stays unwritten", async () => {
  const { queue, dispatcher } = await openQueue({ clock: undefined });
  expect([await queue.list(), await queue.get("x"), await queue.history("x"), await dispatcher.claim()]).toEqual([
    [],
    null,
    [],
    null,
  ]);
  expect(await queue.stats()).toMatchObject({ waiting: 0, deferred: 0, claimed: 0, assigned: 0, parked: 0 });
  await expect(queue.setClock(0)).rejects.toMatchObject({ code: "INVALID_STATE" });
  expect(await rawClient().exists(`bayline:{${queue.name}}:meta`, `bayline:{${queue.name}}:requests`)).toBe(0);
});

test("a manual clock starts at 1970, is shared by every connection, and can't be added to a live queue", async () => {
  const options = { redis: sharedRedisUrl(), queue: uniqueQueueName() };
  const first = await connect({ ...options, clock: "manual" });
  const second = await connect(options);
  await new Producer(second).enqueue(order("RO-1", "minor", { reportedAt: 0 }));
  await first.setClock(5 * DAY);
  expect(await second.get("RO-1")).toMatchObject({ reportedAt: iso(0), lane: "major" });
  await Promise.all([first.close(), second.close()]);
  const { queue, producer } = await openQueue({ clock: undefined });
  await producer.enqueue(order("RO-1", "minor"));
  await expect(connect({ ...options, queue: queue.name, clock: "manual" })).rejects.toMatchObject({ code: "CONFLICT" });
});
