import { compareOrders, queueKey, Scheduler } from "bayline";
import { expect, test } from "vitest";
import { checkAgreement } from "../support/agreement.ts";
import { DAY, drain, HOUR, idsOf, openQueue, order, rawClient, START } from "../support/index.ts";

const hard = (time) => ({ slaDeadline: time, hardDeadline: true });

test("from a week before its date, and after it, a hard deadline goes first of routine work, with no scheduler", async () => {
  const { queue, producer, dispatcher, advance } = await openQueue();
  await producer.enqueueMany([
    order("old", "major", { reportedAt: START - 900 * DAY }),
    order("later", "major", hard(START + 9 * DAY)),
    order("sooner", "minor", hard(START + 8 * DAY)),
    order("soft", "minor", { slaDeadline: START + HOUR }),
    order("missed", "minor", hard(START - DAY)),
    order("critical", "critical", hard(START + 90 * DAY)),
    order("next critical", "critical", hard(START + HOUR)),
  ]);
  await advance(DAY - 1);
  expect(await queue.explain("sooner")).toMatchObject({ ahead: 6, nextRise: { lane: "escalated" } });
  await advance(1);
  expect(await queue.explain("sooner")).toMatchObject({
    ahead: 3,
    order: { lane: "escalated", front: "hard-deadline", severityBand: "minor" },
    laneReason: expect.stringContaining("its hard deadline is 7d away"),
  });
  await advance(DAY);
  const expected = ["next critical", "critical", "missed", "sooner", "later", "old", "soft"];
  const listed = await queue.list();
  expect(idsOf(listed)).toEqual(expected);
  expect(idsOf(listed.toReversed().sort(compareOrders))).toEqual(expected);
  expect(await drain(dispatcher)).toEqual(expected);
  expect(await queue.get("sooner")).toMatchObject({ state: "completed", lane: "escalated", front: "hard-deadline" });
});

test("a sweep moves a near hard deadline in the queue key, and writes its rise", async () => {
  const { queue, producer, advance } = await openQueue();
  await producer.enqueueMany([order("major", "major"), order("inspection", "minor", hard(START + 9 * DAY))]);
  await advance(2 * DAY);
  await new Scheduler(queue).sweep();
  const { member, score } = queueKey(await queue.get("inspection"));
  expect(await rawClient().zrange(`bayline:{${queue.name}}:queue`, 0, "0", "WITHSCORES")).toEqual([member, `${score}`]);
  expect((await queue.history("inspection")).at(-1)).toMatchObject({ type: "promoted", lane: "escalated" });
  expect((await queue.stats()).bands.minor.oldestWaitMs).toBe(2 * DAY);
});

test("a new lead time holds from the very next claim, whether longer or shorter", async () => {
  const { queue, producer, dispatcher } = await openQueue();
  await producer.enqueueMany([order("major", "major"), order("inspection", "minor", hard(START + 10 * DAY))]);
  for (const [days, first] of [
    [10, "inspection"],
    [9, "major"],
  ]) {
    await queue.setPolicy({ hardDeadlineLeadMs: days * DAY });
    const claim = await dispatcher.claim();
    expect(claim.order.orderId).toBe(first);
    await dispatcher.release(claim);
  }
});

test("when more deadlines come near at once than one script can move, the earliest still goes first", async () => {
  const { queue, producer, dispatcher, advance } = await openQueue();
  const ids = Array.from({ length: 700 }, (_, index) => `PM-${index}`);
  await producer.enqueueMany(ids.map((id, index) => order(id, "minor", hard(START + 9 * DAY - index))));
  await producer.enqueue(order("major", "major"));
  await advance(2 * DAY);
  expect((await queue.stats()).lanes).toEqual({ critical: 0, escalated: 701, major: 0, minor: 0 });
  expect(idsOf(await queue.list({ limit: 0 }))).toEqual([...ids.toReversed(), "major"]);
  expect((await dispatcher.claim()).order.orderId).toBe("PM-699");
  expect(await checkAgreement(queue)).toEqual([]);
});

test("a list read in pages gives an order once, though its deadline comes near between two of them", async () => {
  const { queue, producer, advance } = await openQueue();
  await producer.enqueueMany([
    order("a", "major"),
    order("b", "major"),
    order("c", "minor", hard(START + 7 * DAY + 1)),
  ]);
  const first = await queue.page({ limit: 1 });
  await advance(1);
  await new Scheduler(queue).sweep();
  const rest = await queue.page({ after: first.next });
  expect(idsOf([...first.orders, ...rest.orders])).toEqual(["a", "b", "c"]);
});

test("the flag needs a date of the order's own, and goes when that does", async () => {
  const { producer } = await openQueue();
  const refused = { code: "VALIDATION", field: "hardDeadline" };
  await expect(producer.enqueue(order("RO-1", "minor", { hardDeadline: true }))).rejects.toMatchObject(refused);
  await producer.enqueue(order("RO-1", "minor"));
  await expect(producer.update("RO-1", { hardDeadline: true })).rejects.toMatchObject(refused);
  await producer.update("RO-1", { slaDeadline: START + DAY });
  expect(await producer.update("RO-1", { hardDeadline: true })).toMatchObject({ lane: "escalated" });
  expect(await producer.update("RO-1", { slaDeadline: null })).toMatchObject({ lane: "minor", hardDeadline: false });
});

test("a merged order has the earliest of its hard dates, whatever its other reports say and in whatever order", async () => {
  const reports = [
    ["minor", hard(START + 20 * DAY)],
    ["minor", hard(START + 10 * DAY)],
    ["major", { slaDeadline: START + DAY }],
  ];
  for (const some of [reports, reports.toReversed()]) {
    const { queue, producer } = await openQueue();
    await producer.enqueueMany(
      some.map(([band, more], index) => order(`RO-${index}`, band, { vehicle: "T1", defectKey: "annual", ...more })),
    );
    expect(await queue.get("RO-0")).toMatchObject(hard(new Date(START + 10 * DAY).toISOString()));
  }
});

test("withdrawing a hard report gives the order the deadline that it would have had without it", async () => {
  const { queue, producer, dispatcher } = await openQueue();
  const report = (id, more = {}) => order(id, "minor", { vehicle: "T1", defectKey: "annual", ...more });
  async function withdraw(id) {
    await producer.cancel(id, { reason: "a mistake" });
    const { slaDeadline, hardDeadline } = await queue.get("first");
    return [(Date.parse(slaDeadline) - START) / DAY, hardDeadline];
  }
  await producer.enqueueMany([
    order("major", "major"),
    report("first"),
    report("soft", { slaDeadline: START + 25 * DAY }),
    ...[2, 3, 4].map((days) => report(`hard-${days}`, hard(START + days * DAY))),
  ]);
  expect(await withdraw("hard-3")).toEqual([2, true]);
  expect(await withdraw("hard-2")).toEqual([4, true]);
  expect(await withdraw("hard-4")).toEqual([25, false]);
  expect((await queue.history("first")).at(-1).previousDeadline).toBe(new Date(START + 4 * DAY).toISOString());
  expect((await dispatcher.claim()).order.orderId).toBe("major");

  await producer.update("first", hard(START + 40 * DAY));
  await producer.enqueue(report("wrong", hard(START + DAY)));
  expect(await withdraw("wrong")).toEqual([40, true]);
  expect(await checkAgreement(queue)).toEqual([]);
});

test("a merged row's hard deadline goes when its source cancels it, and comes back when the source reopens it", async () => {
  const { queue, producer } = await openQueue();
  const row = (id, more = {}) => order(id, "minor", { vehicle: "T1", defectKey: "annual", ...more });
  for (const status of ["open", "cancelled", "open"]) {
    await producer.sync([row("first"), row("second", { ...hard(START + DAY), status })]);
    const { slaDeadline, hardDeadline } = await queue.get("first");
    expect([Date.parse(slaDeadline) - START, hardDeadline]).toEqual(
      status === "open" ? [DAY, true] : [30 * DAY, false],
    );
  }
});
