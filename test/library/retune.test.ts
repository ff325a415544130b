import { expect, test } from "vitest";
import { DAY, drain, HOUR, openQueue, order, START, startRedis } from "../support/index.ts";

const reason = "bulletin 12";

test("the very next claim sees all of a retune, and each order keeps its age and score", async () => {
  const { queue, producer, dispatcher, advance } = await openQueue();
  await producer.enqueueMany([
    order("up", "minor", { severityScore: 5 }),
    order("down", "critical", { severityScore: 90 }),
  ]);
  await advance(HOUR);
  await producer.enqueue(order("fresh", "critical"));
  const changes = [
    { orderId: "up", severityBand: "critical" },
    { orderId: "down", severityBand: "minor" },
  ];
  const [, claim] = await Promise.all([producer.retune(changes, { reason, by: "foreman" }), dispatcher.claim()]);
  expect(claim.order).toMatchObject({
    orderId: "up",
    severityScore: 5,
    reportedBand: "minor",
    slaDeadline: new Date(START + 5 * HOUR).toISOString(),
  });
  expect(await queue.get("down")).toMatchObject({
    severityScore: 90,
    slaDeadline: new Date(START + 30 * DAY).toISOString(),
  });
  expect((await queue.history("down")).at(-1)).toMatchObject({
    type: "retuned",
    from: "critical",
    band: "minor",
    reason,
    by: "foreman",
  });
  expect(await drain(dispatcher)).toEqual(["fresh", "down"]);
});

test("a retune skips and lists unknown and closed orders, and never lowers an out-of-service one", async () => {
  const { producer } = await openQueue();
  await producer.enqueueMany([
    order("open", "major"),
    order("closed", "major"),
    order("oos", "critical", { outOfService: true }),
  ]);
  await producer.cancel("closed", { reason });
  const changes = ["open", "closed", "oos", "unknown"].map((orderId) => ({ orderId, severityBand: "minor" }));
  expect(await producer.retune(changes, { reason })).toEqual({
    retuned: ["open"],
    skipped: [
      { orderId: "closed", reason: "closed" },
      { orderId: "oos", reason: "out-of-service" },
      { orderId: "unknown", reason: "unknown" },
    ],
  });
});

test("a retune past 50,000 order-site pairs, or with one bad change, changes nothing", async () => {
  // The largest retune blocks Redis for seconds, which other tests' calls must not have to sit out.
  const { queue, producer } = await openQueue({ redis: (await startRedis()).url, timeoutMs: 60_000 });
  const sites = Array.from({ length: 64 }, (_, index) => `site-${index}`);
  const orders = Array.from({ length: 782 }, (_, index) => order(`RO-${index}`, "minor", { sites }));
  await producer.enqueueMany(orders);
  const changes = orders.map(({ orderId }) => ({ orderId, severityBand: "critical" }));
  await expect(producer.retune(changes, { reason })).rejects.toMatchObject({ code: "LIMIT" });
  await expect(
    producer.retune([changes[0], { orderId: "RO-1", severityBand: "urgent" }], { reason }),
  ).rejects.toMatchObject({ field: "1.severityBand" });
  await expect(
    producer.retune([changes[0], { orderId: "RO-0", severityBand: "major" }], { reason }),
  ).rejects.toMatchObject({ code: "VALIDATION" });
  expect((await queue.stats()).bands.minor.waiting).toBe(782);
  expect((await producer.retune(changes.slice(1), { reason })).retuned).toHaveLength(781);
});

test("an order given two bands, by its own id and a merged report's, is refused", async () => {
  const { queue, producer } = await openQueue();
  await producer.enqueueMany(["RO-1", "RO-2"].map((id) => order(id, "major", { vehicle: "7", defectKey: "horn" })));
  const changes = [
    { orderId: "RO-1", severityBand: "critical" },
    { orderId: "RO-2", severityBand: "minor" },
  ] as const;
  await expect(producer.retune(changes, { reason: "bulletin" })).rejects.toMatchObject({ code: "VALIDATION" });
  expect(await queue.get("RO-1")).toMatchObject({ severityBand: "major" });
});
