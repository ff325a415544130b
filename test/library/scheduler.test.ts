import { Roster, Scheduler } from "bayline";
import { expect, test } from "vitest";
import { KEY_NAMES } from "../../packages/store/src/keys.ts";
import { checkAgreement } from "../support/agreement.ts";
import { DAY, drain, HOUR, idsOf, openQueue, order, rawClient, START, waitFor } from "../support/index.ts";

const typesOf = async (queue, id) => (await queue.history(id)).map(({ type }) => type);

async function keysOf(queue) {
  const redis = rawClient();
  const found = await Promise.all(KEY_NAMES.map((name) => redis.exists(`bayline:{${queue.name}}:${name}`)));
  return KEY_NAMES.filter((_, index) => found[index]).sort();
}

test("each rise and breach is announced once, at exactly its age, however many schedulers sweep", async () => {
  const { queue, producer, advance } = await openQueue();
  const sweep = () => Promise.all([new Scheduler(queue).sweep(), new Scheduler(queue).sweep()]);
  await queue.setPolicy({ minorSlaMs: 46 * DAY });
  await producer.enqueue(order("RO-1", "minor"));
  const seen = [];
  for (const step of [5 * DAY - 1, 1, 25 * DAY, 16 * DAY, 100 * DAY]) {
    await advance(step);
    await sweep();
    seen.push((await typesOf(queue, "RO-1")).length);
  }
  expect(seen).toEqual([1, 2, 3, 4, 4]);
  expect((await queue.history("RO-1")).slice(1)).toMatchObject([
    { type: "promoted", lane: "major" },
    { type: "promoted", lane: "escalated" },
    { type: "sla-breached" },
  ]);
  expect(idsOf(await queue.list({ only: "breached" }))).toEqual(["RO-1"]);
  expect(await new Scheduler(queue).sweep()).toEqual({ swept: 0 });
});

test("closing an overdue order writes the breach that no scheduler did", async () => {
  const { queue, producer, dispatcher, advance } = await openQueue();
  await producer.enqueue(order("RO-1", "critical"));
  const claim = await dispatcher.claim();
  await dispatcher.assign(claim, { mechanic: "m-1" });
  await advance(5 * HOUR);
  await dispatcher.complete(claim);
  expect((await typesOf(queue, "RO-1")).slice(-2)).toEqual(["sla-breached", "completed"]);
});

test("re-scoring and cancelling leave no extra member or key behind", async () => {
  const { queue, producer, advance } = await openQueue();
  await producer.enqueue(order("RO-1", "minor", { sites: ["reno", "elko"], skills: ["air"] }));
  const fresh = await keysOf(queue);
  for (const step of [5 * DAY, 9 * DAY]) {
    await advance(step);
    await new Scheduler(queue).sweep();
    expect(await rawClient().zcard(`bayline:{${queue.name}}:queue`)).toBe(1);
    expect(await keysOf(queue)).toEqual(fresh);
  }
  await producer.cancel("RO-1", { reason: "sold" });
  expect(await keysOf(queue)).toEqual(["closed", "events", "meta", "orders", "records", "requests", "vehicles"]);
  expect(await rawClient().zcard(`bayline:{${queue.name}}:vehicles`)).toBe(1);
});

test("a new policy governs the next claim, and a sweep re-scores every order for it, in both directions", async () => {
  const { queue, producer, dispatcher, advance } = await openQueue();
  const minors = Array.from({ length: 700 }, (_, index) => order(`RO-${index}`, "minor"));
  await producer.enqueueMany(minors);
  await advance(2 * DAY);
  await producer.enqueue(order("major", "major"));
  const inMinorLane = () => rawClient().zcount(`bayline:{${queue.name}}:queue`, 3e13, "+inf");
  await queue.setPolicy({ minorRisesAfterMs: DAY }, { reason: "winter" });
  expect((await dispatcher.claim()).order.orderId).toBe("RO-0");
  await new Scheduler(queue).sweep();
  expect(await inMinorLane()).toBe(0);
  await queue.setPolicy({ minorRisesAfterMs: 3 * DAY });
  await new Scheduler(queue).sweep();
  expect(await inMinorLane()).toBe(699);
  await advance(DAY);
  await new Scheduler(queue).sweep();
  expect(await inMinorLane()).toBe(0);
  expect(await queue.policyHistory()).toMatchObject([{ reason: "winter" }, { type: "policy-changed" }]);
  await expect(queue.setPolicy({ minorRisesAfterMs: 31 * DAY })).rejects.toMatchObject({ code: "VALIDATION" });
});

test("retention deletes a closed order whole after 2 years, and never an open order's events", async () => {
  const { queue, producer, advance } = await openQueue();
  const defect = { vehicle: "7", defectKey: "leak" };
  await producer.enqueueMany([order("open", "minor"), order("done", "minor", defect), order("again", "minor", defect)]);
  await new Roster(queue).add({ name: "m-1", site: "reno" });
  await producer.complete("done");
  await advance(731 * DAY - 1);
  expect(await new Scheduler(queue).prune()).toEqual({ pruned: 0 });
  await advance(1);
  new Scheduler(queue).start();
  await waitFor(async () => (await queue.get("done")) === null, "retention to run as a job");
  expect(await queue.get("again")).toBeNull();
  expect(new Set((await queue.events()).map(({ orderId }) => orderId))).toEqual(new Set(["open"]));
  expect((await typesOf(queue, "open"))[0]).toBe("enqueued");
  expect(await keysOf(queue)).not.toContain("defects");
  expect(await checkAgreement(queue)).toEqual([]);
});

test("resetting a clock that jumped forward and back frees the orders stamped meanwhile", async () => {
  const { queue, producer, dispatcher, advance } = await openQueue();
  await producer.enqueue(order("before", "minor"));
  await advance(365 * DAY);
  await producer.enqueue(order("during", "major"));
  await advance(-365 * DAY);
  await queue.resetClock();
  await new Scheduler(queue).sweep();
  expect(await queue.get("during")).toMatchObject({ reportedAt: new Date(START).toISOString() });
  expect(await queue.stats()).toMatchObject({ breached: 0 });
  expect(await checkAgreement(queue)).toEqual([]);
  expect(await drain(dispatcher)).toEqual(["during", "before"]);
});

test("late orders are listed, longest overdue first, whether or not a sweep has seen them", async () => {
  const { queue, producer, advance } = await openQueue();
  const due = (id, days) => order(id, "minor", { slaDeadline: START + days * DAY });
  await producer.enqueueMany([due("b", 1), due("d", 1), due("f", 6), due("only risen", 20), due("a", 6)]);
  await advance(DAY);
  await new Scheduler(queue).sweep();
  await producer.enqueueMany([due("c", 1), due("e", 1), due("first", 0)]);
  await advance(5 * DAY);
  const late = ["first", "b", "c", "d", "e", "a", "f"];
  for (const _ of ["partly swept", "swept"]) {
    expect(idsOf(await queue.list({ only: "breached", limit: 0 }))).toEqual(late);
    const paged = [];
    for (let after: string | null | undefined; after !== null; ) {
      const page = await queue.page({ only: "breached", limit: 1, after });
      paged.push(...idsOf(page.orders));
      after = page.next;
    }
    expect(paged).toEqual(late);
    await new Scheduler(queue).sweep();
  }
});
