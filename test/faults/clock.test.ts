import { Dispatcher, Scheduler } from "bayline";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import {
  canStepClock,
  DAY,
  HOUR,
  MINUTE,
  makeSteppedClock,
  openQueue,
  order,
  SECOND,
  START,
  scratchDir,
  startRedis,
  waitFor,
} from "../support/index.ts";
import { allIdsOf, expectKeysToAgree, openFleet, openProxied } from "./kit.ts";

beforeEach(({ skip }) => skip(!canStepClock() && process.env.CI !== "true", "it needs Linux and gcc"));
afterEach(() => vi.restoreAllMocks());

const YEAR = 365 * DAY;
const trueNow = Date.now;

/** A queue on a Redis whose clock can be stepped, alone or with this process's. */
async function openStepped() {
  const clock = await makeSteppedClock(scratchDir());
  const server = await startRedis({ clock });
  const fleet = await openFleet(server.url);
  return {
    ...fleet,
    scheduler: new Scheduler(fleet.queue),
    stepServer: clock.setOffset,
    stepBoth(ms) {
      clock.setOffset(ms);
      vi.spyOn(Date, "now").mockImplementation(() => trueNow() + ms);
    },
    async closeOne(id) {
      await fleet.producer.enqueue(order(id, "minor"));
      await fleet.producer.cancel(id, { reason: "sold" });
    },
  };
}

test("retention deletes nothing while the server's clock is three years ahead, nor once it is corrected", async () => {
  const { producer, scheduler, stepServer, closeOne } = await openStepped();
  await closeOne("RO-1");
  for (const offset of [3 * YEAR, 0]) {
    stepServer(offset);
    await scheduler.sweep();
    expect(await scheduler.prune()).toEqual({ pruned: 0 });
  }
  expect(await producer.enqueue(order("RO-1", "minor"))).toMatchObject({ outcome: "duplicate", state: "cancelled" });
});

test("when every clock leaps, retention gains two days a run", async () => {
  const { queue, scheduler, stepBoth, closeOne } = await openStepped();
  await queue.setPolicy({ retentionMs: 5 * DAY });
  await closeOne("RO-1");
  stepBoth(2 * YEAR);
  const runs = [await scheduler.prune(), await scheduler.prune(), await scheduler.prune()];
  expect(runs.map(({ pruned }) => pruned)).toEqual([0, 0, 1]);
});

test("a shortened retention takes effect at once, however long ago retention last ran", async () => {
  const { queue, scheduler, stepBoth, closeOne } = await openStepped();
  await closeOne("old");
  stepBoth(100 * DAY);
  await closeOne("new");
  await queue.setPolicy({ retentionMs: 30 * DAY });
  await scheduler.prune();
  expect(await allIdsOf(queue)).toEqual(["new"]);
});

test("one run by a clock that is far behind does not hold back the next", async () => {
  const { queue, scheduler, closeOne } = await openStepped();
  await queue.setPolicy({ retentionMs: 1 });
  await closeOne("RO-1");
  vi.spyOn(Date, "now").mockReturnValue(DAY);
  expect(await scheduler.prune()).toEqual({ pruned: 0 });
  vi.restoreAllMocks();
  await waitFor(async () => (await scheduler.prune()).pruned === 1, "the order to be pruned", 5000);
});

test("a write whose reply is lost happens once, though the server's clock leaps before it is sent again", async () => {
  const clock = await makeSteppedClock(scratchDir());
  const { producer, direct, proxy } = await openProxied({}, { clock });
  await producer.enqueue(order("RO-1", "minor"));
  const dropped = proxy.dropNextReply(/\r\neval(sha)?\r\n/);
  const noting = producer.note("RO-1", "once");
  await dropped;
  proxy.hold("requests");
  clock.setOffset(DAY);
  await new Scheduler(direct.queue).prune();
  proxy.heal();
  await noting;
  expect((await direct.queue.history("RO-1")).filter(({ type }) => type === "noted")).toHaveLength(1);
});

test("a dead holder's lease ends on time after the server's clock steps back, with no scheduler", async () => {
  const { producer, dispatcher, queue, stepServer } = await openStepped();
  await producer.enqueue(order("RO-1", "major"));
  await new Dispatcher(queue, { leaseMs: SECOND }).claim();
  stepServer(-HOUR);
  expect((await dispatcher.claim({ waitMs: MINUTE }))?.order.orderId).toBe("RO-1");
});

test("a lease keeps its length through a step back, whether it began before or after", async () => {
  const { queue, producer, dispatcher, advance } = await openQueue();
  const stateOf = async (id) => (await queue.get(id)).state;
  await producer.enqueueMany([order("before", "critical"), order("after", "minor")]);
  await dispatcher.claim();
  await advance(10 * SECOND);
  await advance(-HOUR);
  const { order: after } = await dispatcher.claim();
  expect(Date.parse(after.leaseExpiresAt)).toBe(START - HOUR + 40 * SECOND);
  await advance(20 * SECOND - 1);
  expect([await stateOf("before"), await dispatcher.claim()]).toEqual(["claimed", null]);
  await advance(1);
  expect([await stateOf("before"), await stateOf("after")]).toEqual(["waiting", "claimed"]);
  await dispatcher.complete(await dispatcher.claim());
  await advance(10 * SECOND);
  expect((await dispatcher.claim()).order.orderId).toBe("after");
  await expectKeysToAgree(queue);
});

test.each([
  ["major", [2, 10, 50, 250]],
  ["critical", [2, 4, 8, 16, 30, 30]],
] as const)("a failing %s's pauses keep their lengths while the clock keeps stepping back", async (band, pauses) => {
  const { queue, producer, dispatcher, advance } = await openQueue();
  await producer.enqueue(order("RO-1", band));
  for (const seconds of pauses) {
    await advance(-HOUR);
    await dispatcher.fail(await dispatcher.claim(), "no lift free");
    await advance(SECOND);
    await advance(-HOUR);
    await advance((seconds - 1) * SECOND - 1);
    expect([(await queue.get("RO-1")).state, await dispatcher.claim()]).toEqual(["deferred", null]);
    await expectKeysToAgree(queue);
    await advance(1);
    expect(await queue.stats()).toMatchObject({ waiting: 1, deferred: 0 });
  }
});

test("a hold ends at its time of day, however the clock gets there", async () => {
  const { queue, producer, dispatcher, advance } = await openQueue();
  await producer.enqueue(order("RO-1", "major"));
  await producer.defer("RO-1", { reason: "parts", until: START + HOUR });
  await advance(-DAY);
  await advance(DAY + HOUR - 1);
  expect(await dispatcher.claim()).toBeNull();
  await advance(1);
  expect((await dispatcher.claim()).order.orderId).toBe("RO-1");
  await expectKeysToAgree(queue);
});

test("a machine that starts in 1970 again and again still gives true leases", async () => {
  const { queue, producer, dispatcher } = await openQueue();
  await producer.enqueue(order("RO-1", "critical"));
  for (let boot = 0; boot < 8; boot++) {
    await queue.setClock(0);
    await queue.setClock(START);
    expect(Date.parse((await dispatcher.claim()).order.leaseExpiresAt)).toBe(START + 30 * SECOND);
  }
  await expectKeysToAgree(queue);
});
