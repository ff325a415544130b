import { Dispatcher, Scheduler } from "bayline";
import { expect, test } from "vitest";
import { pruneQueue, storeOf } from "../../packages/store/src/index.ts";
import { checkAgreement } from "../support/agreement.ts";
import { DAY, idsOf, openQueue, order, rawClient, START } from "../support/index.ts";

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

test("a retune whose reason would fill Redis is refused, and says how long it may be", async () => {
  const { queue, producer } = await openQueue();
  await producer.enqueue(order("o0", "minor"));
  const changes = times(5000, (index) => ({ orderId: `o${index}`, severityBand: "major" }));
  await expect(producer.retune(changes, { reason: "r".repeat(4000) })).rejects.toMatchObject({
    code: "LIMIT",
    field: "reason",
    message: expect.stringContaining("3355 bytes"),
  });
  expect((await queue.get("o0")).severityBand).toBe("minor");
  expect((await producer.retune(changes, { reason: "r".repeat(3355) })).retuned).toEqual(["o0"]);
});

test("an order with a long history is pruned in steps, and a run that is cut short leaves the keys in agreement", async () => {
  const { queue, producer, advance } = await openQueue();
  const store = storeOf(queue);
  const report = (id) => order(id, "minor", { vehicle: "truck", defectKey: "lamp" });
  await producer.enqueueMany([report("long"), ...times(3000, (index) => report(`r${index}`)), order("short", "minor")]);
  for (const id of ["long", "short"]) await producer.cancel(id, { reason: "sold" });
  await advance(732 * DAY);

  // The signal is asked before each step, and says to stop after this many.
  const stoppingAfter = (steps) => Object.defineProperty({}, "aborted", { get: () => steps-- <= 0 });
  for (const steps of [1, 1, 4]) {
    expect(await pruneQueue(store, stoppingAfter(steps))).toBe(0);
    expect(await checkAgreement(queue)).toEqual([]);
  }
  expect((await queue.history("long")).length).toBeLessThan(3000);
  expect(await new Scheduler(queue).prune()).toEqual({ pruned: 2 });
  const redis = rawClient();
  expect(await redis.exists(["records", "orders", "reports", "defects", "closed"].map((key) => store.key(key)))).toBe(
    0,
  );
  expect(await queue.events()).toEqual([]);
});

const SKILLS = times(11, (index) => `skill-${index}`);
const skillSet = (bits) => SKILLS.filter((_, bit) => (bits >> bit) % 2 === 1);

/** A queue with as many skill groups as it may have. The later an order's number, the older it is. */
async function openWide() {
  const opened = await openQueue();
  const wide = (index) =>
    order(`o${index}`, "minor", { skills: skillSet(index + 1), sites: ["reno"], reportedAt: START - index });
  const results = await opened.producer.enqueueMany(times(1001, wide));
  return { ...opened, results };
}

test("past 1,000 combinations of band and skills a new one is refused, and no other order or raise is", async () => {
  const { producer, results } = await openWide();
  const refusal = { code: "LIMIT", field: "skills" };
  expect(results.slice(999)).toMatchObject([{ outcome: "created" }, { outcome: "rejected", error: refusal }]);
  await expect(producer.update("o1", { skills: ["welding"] })).rejects.toMatchObject(refusal);
  const taken = await producer.enqueueMany([
    order("known", "minor", { skills: skillSet(7), sites: ["elko"] }),
    order("unskilled", "critical"),
    order("o0", "critical", { skills: ["welding"] }),
  ]);
  expect(taken.map(({ outcome }) => outcome)).toEqual(["created", "created", "raised"]);
  await producer.cancel("o500", { reason: "sold" });
  await producer.cancel("o501", { reason: "sold" });
  expect(await producer.enqueue(order("new", "minor", { skills: ["paint"] }))).toMatchObject({ outcome: "created" });
});

test("with that many, lists, stats and simultaneous claims are still exact", async () => {
  const { queue } = await openWide();
  const best = times(1000, (index) => `o${999 - index}`);
  expect(idsOf(await queue.list({ limit: 0 }))).toEqual(best);
  expect((await queue.stats({ bySite: true })).sites).toMatchObject([
    { site: "reno", bands: { minor: { oldestWaitMs: 999 } } },
  ]);
  const claims = await Promise.all(
    times(4, (index) => new Dispatcher(queue, { name: `w${index}`, skills: SKILLS }).claim()),
  );
  expect(claims.map(({ order }) => order.orderId).sort()).toEqual(best.slice(0, 4).sort());
});

test("stats count every order, though they are for too many different sites to read at once", async () => {
  const { queue, producer } = await openQueue();
  await producer.enqueueMany(
    times(12_000, (index) =>
      order(`o${index}`, "minor", { sites: [`a${index % 120}`, `b${Math.floor(index / 120)}`] }),
    ),
  );
  expect(await queue.stats()).toMatchObject({ waiting: 12_000 });
});
