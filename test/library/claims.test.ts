import { Dispatcher } from "bayline";
import { expect, test } from "vitest";
import { DAY, drain, HOUR, idsOf, openQueue, order, SECOND, START } from "../support/index.ts";

test("a lease that runs out gives the order to the next claim, and its old token is refused", async () => {
  const { queue, producer, dispatcher, advance } = await openQueue();
  await producer.enqueue(order("RO-1", "major"));
  const first = await dispatcher.claim();
  await advance(29 * SECOND);
  await dispatcher.renew(first);
  await advance(29 * SECOND);
  expect(await dispatcher.claim()).toBeNull();
  await advance(SECOND);
  const second = await dispatcher.claim();
  expect(second.token).not.toBe(first.token);
  for (const verb of ["renew", "complete", "release"]) {
    await expect(dispatcher[verb](first)).rejects.toMatchObject({ code: "STALE_TOKEN" });
  }
  await dispatcher.complete(second, { note: "new hose", resolution: "repaired-elsewhere" });
  expect(await queue.get("RO-1")).toMatchObject({
    state: "completed",
    closedBy: "tester",
    note: "new hose",
    resolution: "repaired-elsewhere",
  });
  expect((await queue.history("RO-1")).map(({ type }) => type)).toEqual([
    "enqueued",
    "claimed",
    "lease-expired",
    "claimed",
    "completed",
  ]);
});

test("an empty token settles nothing", async () => {
  const { producer, dispatcher } = await openQueue();
  await producer.enqueue(order("RO-1", "major"));
  await expect(dispatcher.complete({ order: { orderId: "RO-1" }, token: "" })).rejects.toMatchObject({
    code: "VALIDATION",
  });
});

async function failUntil(count, { dispatcher, advance, queue }) {
  const pauses = [];
  while (pauses.length < count) {
    const { deferredUntil } = await dispatcher.fail(await dispatcher.claim(), new Error("no parts system"));
    pauses.push(deferredUntil && Date.parse(deferredUntil) - Date.parse((await queue.info()).now));
    expect(await dispatcher.claim()).toBeNull();
    await advance(pauses.at(-1) ?? 0);
  }
  return pauses;
}

test("a routine order pauses longer after each failure, is parked by the fifth, and resumes", async () => {
  const world = await openQueue();
  const { queue, producer, dispatcher } = world;
  await producer.enqueue(order("RO-1", "major"));
  expect(await failUntil(5, world)).toEqual([2000, 10_000, 50_000, 250_000, null]);
  expect(await queue.list({ state: "parked" })).toMatchObject([
    { orderId: "RO-1", reason: "no parts system", failures: 5 },
  ]);
  await producer.resume("RO-1");
  expect((await dispatcher.claim()).order.failures).toBe(0);
});

test("a critical is never parked: it pauses 30 seconds at most, and shows as stuck", async () => {
  const world = await openQueue();
  await world.producer.enqueue(order("RO-1", "critical"));
  expect(await failUntil(7, world)).toEqual([2000, 4000, 8000, 16_000, 30_000, 30_000, 30_000]);
  expect(await world.queue.get("RO-1")).toMatchObject({ state: "waiting", stuck: true });
  expect((await world.queue.stats()).stuck).toBe(1);
  expect(idsOf(await world.queue.list({ only: "stuck" }))).toEqual(["RO-1"]);
});

test("becoming critical ends a pause, parking, a hold or a notBefore", async () => {
  const world = await openQueue();
  const { producer, dispatcher } = world;
  await producer.enqueue(order("parked", "minor"));
  await failUntil(5, world);
  await producer.enqueue(order("paused", "minor"));
  await dispatcher.fail(await dispatcher.claim(), "trouble");
  await producer.enqueueMany([order("held", "minor"), order("planned", "minor", { notBefore: START + DAY })]);
  await producer.defer("held", { reason: "parts" });
  await producer.retune(
    ["parked", "paused", "held", "planned"].map((orderId) => ({ orderId, severityBand: "critical" })),
    { reason: "recall" },
  );
  expect(await drain(dispatcher)).toEqual(["parked", "paused", "held", "planned"]);
});

test("a deferred order keeps aging, and reads show it waiting once due, with no scheduler", async () => {
  const { queue, producer, dispatcher, advance } = await openQueue();
  await producer.enqueue(order("held", "minor"));
  await dispatcher.defer(await dispatcher.claim(), { until: START + 6 * DAY, reason: "parts" });
  await advance(6 * DAY - 1);
  await producer.enqueue(order("major", "major"));
  expect(idsOf(await queue.list())).toEqual(["major"]);
  await advance(1);
  expect(idsOf(await queue.list())).toEqual(["held", "major"]);
  expect(await queue.stats()).toMatchObject({ waiting: 2, deferred: 0, bands: { minor: { oldestWaitMs: 6 * DAY } } });
  expect(await drain(dispatcher)).toEqual(["held", "major"]);
});

test("when more fall due than one call can wake, claims and reads are still in order", async () => {
  const { queue, producer, dispatcher, advance } = await openQueue();
  const due = Array.from({ length: 1500 }, (_, index) =>
    order(`RO-${index}`, index < 1499 ? "minor" : "critical", { notBefore: START + HOUR - index }),
  );
  await producer.enqueueMany(due);
  await advance(HOUR);
  await producer.enqueue(order("young", "minor"));
  expect(await queue.stats()).toMatchObject({ waiting: 1501, deferred: 0 });
  expect(idsOf(await queue.list({ limit: 2 }))).toEqual(["RO-1499", "RO-1498"]);
  expect([(await dispatcher.claim()).order.orderId, (await dispatcher.claim()).order.orderId]).toEqual([
    "RO-1499",
    "RO-1498",
  ]);
});

test("a cancel, a retune, a hold and an override need a reason", async () => {
  const { producer, dispatcher } = await openQueue();
  await producer.enqueue(order("RO-1", "minor"));
  const claim = await dispatcher.claim();
  const calls = [
    producer.cancel("RO-1"),
    producer.retune([]),
    producer.defer("RO-1", {}),
    dispatcher.defer(claim),
    producer.complete("RO-1", { force: true }),
  ];
  for (const { reason } of await Promise.allSettled(calls))
    expect(reason).toMatchObject({ code: "VALIDATION", field: "reason" });
});

test("a claim waits when asked to, and an idempotency key repeats it", async () => {
  const { queue, producer } = await openQueue({ clock: undefined });
  const options = { waitMs: 30_000, idempotencyKey: "request-1" };
  const waiting = new Dispatcher(queue, { name: "bay" }).claim(options);
  await queue.stats();
  await producer.enqueueMany([order("first", "major"), order("second", "major")]);
  const claim = await waiting;
  expect(claim.order.orderId).toBe("first");
  expect(await new Dispatcher(queue, { name: "bay" }).claim(options)).toEqual(claim);
  expect((await queue.stats()).claimed).toBe(1);
});
