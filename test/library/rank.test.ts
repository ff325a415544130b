import { Assigner, audit, compareOrders, connect, Dispatcher, Producer, queueKey, Roster, Scheduler } from "bayline";
import { expect, test } from "vitest";
import { checkAgreement } from "../support/agreement.ts";
import {
  afterUse,
  DAY,
  drain,
  HOUR,
  idsOf,
  openQueue,
  order,
  rawClient,
  START,
  sharedRedisUrl,
  uniqueQueueName,
} from "../support/index.ts";

const YEAR = 365 * DAY;
const aged = (id, band, age, more = {}) => order(id, band, { reportedAt: START - age, ...more });
const headStartOf = ({ reportedAt, rankedAt }) => Date.parse(reportedAt) - Date.parse(rankedAt);

async function scoresOf(queue) {
  const stored = await rawClient().zrange(`bayline:{${queue.name}}:queue`, 0, "-1", "WITHSCORES");
  return stored.flat().flatMap((score, index) => (index % 2 === 1 ? [Number(score)] : []));
}

async function pagedIds(queue) {
  const ids = [];
  for (let after: string; after !== null; ) {
    const page = await queue.page({ limit: 1, after });
    ids.push(...idsOf(page.orders));
    after = page.next;
  }
  return ids;
}

test("a major passes a backlog of stale minors a step at a time, with no scheduler", async () => {
  const { queue, producer, advance } = await openQueue();
  await producer.enqueueMany([20, 45, 100, 200].map((days) => aged(`minor-${days}`, "minor", days * DAY)));
  await producer.enqueue(order("major", "major"));
  const ahead = [];
  for (const step of [DAY - 1, 1, DAY - 1, 1, 2 * DAY, 4 * DAY]) {
    await advance(step);
    ahead.push((await queue.explain("major")).ahead);
  }
  expect(ahead).toEqual([4, 3, 3, 2, 1, 0]);
});

test("a major of 1, 2 and 4 days is level with a minor of 30, 60 and 120, and the deadline then decides", async () => {
  const { queue, producer, dispatcher } = await openQueue();
  const due = (hours) => ({ slaDeadline: START + hours * HOUR });
  await producer.enqueueMany(
    [1, 2, 4].flatMap((times) => [
      aged(`minor-${times}-later`, "minor", times * 30 * DAY, due(3)),
      aged(`major-${times}`, "major", times * DAY, due(2)),
      aged(`minor-${times}-sooner`, "minor", times * 30 * DAY, due(1)),
    ]),
  );
  const expected = [4, 2, 1].flatMap((times) => [`minor-${times}-sooner`, `major-${times}`, `minor-${times}-later`]);
  expect(await pagedIds(queue)).toEqual(expected);
  expect(await drain(dispatcher)).toEqual(expected);
});

test("the roster's assignment goes by the same rank", async () => {
  const { queue, producer } = await openQueue();
  await producer.enqueueMany([aged("minor", "minor", 59 * DAY), aged("major", "major", 2 * DAY)]);
  await new Roster(queue).add({ name: "m-1", site: "reno" });
  expect(idsOf(await new Assigner(queue).pass())).toEqual(["major"]);
});

test("every minor is served behind majors that are each served within three days", async () => {
  const { producer, dispatcher, advance } = await openQueue();
  await producer.enqueueMany([order("minor", "minor"), aged("a", "major", 2 * DAY), aged("b", "major", DAY)]);
  let day = 0;
  for (; day < 100; day++) {
    const claim = await dispatcher.claim();
    await dispatcher.complete(claim);
    if (claim.order.orderId === "minor") break;
    await producer.enqueue(order(`major-${day}`, "major"));
    await advance(DAY);
  }
  expect(day).toBe(60);
});

test("a head start is never negative, nor more than 20 years", async () => {
  const { queue, producer } = await openQueue();
  await producer.enqueueMany([aged("young", "major", 255 * DAY), aged("old", "major", 25 * YEAR)]);
  expect((await queue.list()).map(headStartOf)).toEqual([20 * YEAR, 128 * 29 * DAY]);
  await queue.setPolicy({ majorEscalatesAfterMs: 40 * DAY });
  expect((await queue.list()).map(headStartOf)).toEqual([0, 0]);
});

test("the scheduler moves a score at exactly each step, without an event, and status keeps the report time", async () => {
  const { queue, producer, advance } = await openQueue();
  await producer.enqueue(order("RO-1", "major", { slaDeadline: START + 9 * YEAR }));
  const headStarts = [];
  for (const step of [DAY - 1, 1, DAY - 1, 1, 2 * DAY, 252 * DAY, YEAR]) {
    await advance(step);
    const { swept } = await new Scheduler(queue).sweep();
    headStarts.push([swept, (START - ((await scoresOf(queue))[0] % 1e13)) / DAY]);
    expect(await checkAgreement(queue)).toEqual([]);
  }
  expect(headStarts).toEqual([
    [0, 0],
    [1, 29],
    [0, 29],
    [1, 58],
    [1, 116],
    [1, 7300],
    [0, 7300],
  ]);
  expect((await queue.history("RO-1")).map(({ type }) => type)).toEqual(["enqueued", "promoted"]);
  expect(JSON.parse(await rawClient().hget(`bayline:{${queue.name}}:status`, "RO-1")).reportedAt).toBe(START);
});

test("doctor finds a major whose next step no sweep would come to", async () => {
  const { queue, producer } = await openQueue();
  await producer.enqueue(aged("RO-1", "major", 5 * DAY));
  await rawClient().del(`bayline:{${queue.name}}:timers`);
  expect(await checkAgreement(queue)).toEqual([expect.stringMatching(/^timers: .*RO-1/)]);
});

test("near 1970 a score stays in its lane, and claims, lists and places are still exact", async () => {
  const queue = await connect({ redis: sharedRedisUrl(), queue: uniqueQueueName(), clock: "manual" });
  afterUse(() => queue.close());
  const [producer, dispatcher] = [new Producer(queue), new Dispatcher(queue)];
  // The younger an order, the sooner it is due, so a tie at time 0 would turn them round.
  for (const [day, band] of [
    [0, "minor"],
    [1, "major"],
    [20, "major"],
    [30, "major"],
    [39, "major"],
  ]) {
    await queue.setClock(day * DAY);
    await producer.enqueue(order(`${band}-${day}`, band, { slaDeadline: (100 - day) * DAY }));
  }
  await queue.setClock(40 * DAY);
  await new Scheduler(queue).sweep();
  const expected = ["major-1", "major-20", "major-30", "minor-0", "major-39"];
  const listed = await queue.list();
  expect(listed[0].rankedAt).toBe(new Date((1 - 32 * 29) * DAY).toISOString());
  expect(idsOf(listed.toReversed().toSorted(compareOrders))).toEqual(expected);
  expect(await pagedIds(queue)).toEqual(expected);
  for (const [place, id] of expected.entries()) expect((await queue.explain(id)).ahead).toBe(place);
  expect(await scoresOf(queue)).toEqual([1e13, 1e13, 1e13, 1e13, 1e13 + 10 * DAY]);
  expect(listed.map((one) => queueKey(one).score)).toEqual(await scoresOf(queue));
  expect(await drain(dispatcher)).toEqual(expected);
});

test("a major that takes a step between two pages is listed once", async () => {
  const { queue, producer, advance } = await openQueue();
  await producer.enqueueMany([aged("a", "minor", 50 * DAY), aged("b", "minor", 40 * DAY), aged("major", "major", DAY)]);
  const first = await queue.page({ limit: 1 });
  await advance(DAY);
  expect(idsOf([...first.orders, ...(await queue.list({ after: first.next }))])).toEqual(["a", "b", "major"]);
});

test("a retune gives and takes a head start, and a closed order keeps the one that it closed with", async () => {
  const { queue, producer, advance } = await openQueue();
  await producer.enqueueMany([aged("up", "minor", 2 * DAY), aged("down", "major", 2 * DAY), order("done", "major")]);
  await producer.retune(
    [
      { orderId: "up", severityBand: "major" },
      { orderId: "down", severityBand: "minor" },
    ],
    { reason: "seen" },
  );
  expect(await scoresOf(queue)).toEqual([1e13 + START - 60 * DAY, 2e13 + START, 3e13 + START - 2 * DAY]);
  await advance(4 * DAY);
  await producer.complete("done");
  await advance(40 * DAY);
  await queue.setPolicy({ minorEscalatesAfterMs: 10 * DAY });
  await producer.note("done", "invoiced");
  expect(headStartOf(await queue.get("done"))).toBe(116 * DAY);
});

test("an explanation says in words where a rank comes from", async () => {
  const { queue, producer } = await openQueue();
  await producer.enqueueMany([
    order("new", "major"),
    aged("major", "major", 3 * DAY),
    aged("minor", "minor", 100 * DAY),
  ]);
  const reasons = await Promise.all(["new", "major", "minor"].map(async (id) => (await queue.explain(id)).rankReason));
  expect(reasons).toEqual([
    "In its lane, the earliest report goes first. Once it has waited 1d, it will rank with a minor that has waited 30d.",
    "A major's wait counts for more, so it ranks level with a minor that has waited 61d. Once it has waited 4d, it will rank with a minor that has waited 120d.",
    "It ranks by its report time. A major's wait counts for more, so majors that have waited over 4d go before it.",
  ]);
});

test("the audit gives a head start as the cause, and does not call an older minor that ranked lower 'older'", async () => {
  const { queue, producer, dispatcher } = await openQueue();
  await producer.enqueueMany([
    aged("minor", "minor", 40 * DAY),
    aged("major", "major", 2 * DAY),
    aged("welding", "major", 3 * DAY, { skills: ["welding"] }),
  ]);
  await drain(dispatcher);
  expect((await audit(queue, "minor")).ahead).toMatchObject([
    { orderId: "major", cause: "head-start", rankedAt: new Date(START - 60 * DAY).toISOString() },
  ]);
  expect((await audit(queue, "welding")).aheadByCause).toEqual({ "could-not-take": 2 });
});

test("a known order that is sent again with a new or earlier hard deadline takes that date, and keeps its corrections", async () => {
  const { queue, producer } = await openQueue();
  const send = async (days) =>
    (await producer.enqueue(order("annual", "major", { slaDeadline: START + days * DAY, hardDeadline: true }))).outcome;
  await producer.enqueueMany([order("annual", "major"), order("leak", "major", { reportedAt: START - 9 * DAY })]);
  await producer.retune([{ orderId: "annual", severityBand: "minor" }], { reason: "only paperwork" });
  expect([await send(20), await send(20), await send(25), await send(2)]).toEqual([
    "raised",
    "duplicate",
    "duplicate",
    "raised",
  ]);
  const slaDeadline = new Date(START + 2 * DAY).toISOString();
  expect((await queue.list())[0]).toMatchObject({
    orderId: "annual",
    severityBand: "minor",
    hardDeadline: true,
    slaDeadline,
  });
  expect((await queue.history("annual")).at(-1)).toMatchObject({ type: "updated", after: { slaDeadline } });
  await producer.update("annual", { hardDeadline: false });
  expect(await send(2)).toBe("duplicate");
  await producer.complete("annual");
  expect(await send(1)).toBe("duplicate");
});
