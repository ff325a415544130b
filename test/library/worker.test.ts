import { once } from "node:events";
import { Roster, Worker } from "bayline";
import { expect, test } from "vitest";
import { DAY, HOUR, openQueue, order, START, waitFor } from "../support/index.ts";

const inState = (queue, id, state) =>
  waitFor(async () => (await queue.get(id)).state === state, `${id} to be ${state}`);

test("a handler's decision is carried out, and no decision is a failure", async () => {
  const { queue, producer } = await openQueue();
  await new Roster(queue).add({ name: "m-1", site: "elko" });
  const decisions = {
    complete: () => ({ action: "complete", note: "done" }),
    assign: () => ({ action: "assign", mechanic: "m-12" }),
    defer: () => ({ action: "defer", until: START + DAY, reason: "parts" }),
    nothing: () => undefined,
    misspelt: () => ({ action: "complete", resolutoin: "not-needed" }),
    refused: () => ({ action: "assign", mechanic: "m-1" }),
    throws: () => Promise.reject(new Error("broken")),
  };
  await producer.enqueueMany(Object.keys(decisions).map((id) => order(id, "major", { sites: ["reno"] })));
  new Worker(queue, ({ orderId }) => decisions[orderId](), { concurrency: 3 });
  await waitFor(async () => (await queue.stats()).deferred === 5, "every order to be settled");
  expect(await queue.get("complete")).toMatchObject({ state: "completed", note: "done" });
  expect(await queue.get("assign")).toMatchObject({ state: "assigned", mechanic: "m-12" });
  expect(
    (await queue.list({ state: "deferred" })).map(({ deferredFor, reason }) => `${deferredFor}: ${reason}`),
  ).toEqual([
    "hold: parts",
    expect.stringMatching(/^failure: the handler must return an action/),
    expect.stringMatching(/^failure: resolutoin is not a field/),
    expect.stringMatching(/^failure: m-1 works at elko/),
    "failure: broken",
  ]);
});

test("a worker holds no more than its slots, so a later critical is next", async () => {
  const { queue, producer } = await openQueue({ clock: undefined });
  await producer.enqueueMany(["1", "2", "3", "4"].map((id) => order(id, "minor")));
  const running = new Map();
  new Worker(queue, ({ orderId }) => new Promise((resolve) => running.set(orderId, resolve)), {
    concurrency: 2,
    shutdownMs: 0,
  });
  await waitFor(() => running.size === 2, "both slots to fill");
  await producer.enqueue(order("critical", "critical"));
  expect((await queue.stats()).claimed).toBe(2);
  running.get("1")({ action: "complete" });
  await waitFor(() => running.size === 3, "the free slot to fill");
  expect([...running.keys()]).toEqual(["1", "2", "critical"]);
});

test("a released order is claimable at once by others, and counts no failure", async () => {
  const { queue, producer, dispatcher } = await openQueue({ clock: undefined });
  await producer.enqueue(order("RO-1", "major"));
  let offers = 0;
  new Worker(queue, () => ({ action: "release", reason: `offer ${++offers}` }));
  await waitFor(() => offers > 0, "the worker to decline");
  expect((await dispatcher.claim({ waitMs: 30_000 })).order).toMatchObject({ orderId: "RO-1", failures: 0 });
});

test("an idle worker wakes for a new order, for a due one, and when a manual clock moves", async () => {
  for (const clock of [undefined, "manual"]) {
    const { queue, producer, advance } = await openQueue({ clock });
    new Worker(queue, () => ({ action: "complete" }), { site: "reno" });
    await producer.enqueue(order("new", "minor", { sites: ["RENO"] }));
    await inState(queue, "new", "completed");
    await producer.enqueue(order("due", "minor", { notBefore: clock ? START + HOUR : Date.now() + 200 }));
    if (clock) await advance(HOUR);
    await inState(queue, "due", "completed");
  }
});

test("a worker renews its lease, and aborts its handler's signal when the order is cancelled", async () => {
  const { queue, producer, advance } = await openQueue();
  await producer.enqueue(order("RO-1", "major"));
  const aborted = new Promise((resolve) => {
    new Worker(queue, (_, { signal }) => once(signal, "abort").then(() => resolve(signal.reason)), { leaseMs: 6000 });
  });
  await inState(queue, "RO-1", "claimed");
  await advance(1000);
  await waitFor(async () => Date.parse((await queue.get("RO-1")).leaseExpiresAt) === START + 7000, "a renewal");
  await producer.cancel("RO-1", { reason: "sold" });
  expect(await aborted).toMatchObject({ code: "STALE_TOKEN" });
  expect((await queue.history("RO-1")).map(({ type }) => type)).toEqual(["enqueued", "claimed", "cancelled"]);
});

test("an assignment that contradicts the roster fails at once, and does not wait for its lease to end", async () => {
  const { queue, producer } = await openQueue();
  await new Roster(queue).add({ name: "m-1", site: "elko" });
  await producer.enqueue(order("A", "critical"));
  new Worker(queue, () => ({ action: "assign", mechanic: "m-1", site: "reno" })).on("failed", () => {});
  await inState(queue, "A", "deferred");
  expect((await queue.get("A")).reason).toMatch(/^the roster has m-1 at elko/);
});
