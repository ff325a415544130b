import { Assigner, connect, Roster, Worker } from "bayline";
import pino from "pino";
import { expect, test } from "vitest";
import { storeOf, waitForWork } from "../../packages/store/src/index.ts";
import { idsOf, openQueue, order, sharedRedisUrl, startRedis, waitFor } from "../support/index.ts";

test("whatever a handler throws is a failure with a readable cause, and the worker goes on", async () => {
  const { queue, producer } = await openQueue();
  const thrown = {
    bare: Object.create(null),
    plain: { message: "busy", token: "secret" },
    odd: Object.assign(new Error(), { message: { status: 504 } }),
    text: "no lift",
  };
  await producer.enqueueMany(Object.keys(thrown).map((id) => order(id, "major")));
  new Worker(queue, ({ orderId }) => Promise.reject(thrown[orderId]));
  await waitFor(async () => (await queue.stats()).deferred === 4, "every order to fail");
  expect((await queue.list({ state: "deferred" })).map(({ reason }) => reason)).toEqual([
    "an object with no message was thrown",
    "busy",
    "an object with no message was thrown",
    "no lift",
  ]);
});

test("a handler that edits its order still settles the order that it was given", async () => {
  const { queue, producer } = await openQueue();
  await producer.enqueue(order("RO-1", "major"));
  new Worker(queue, (given) => {
    given.orderId = `shop/${given.orderId}`;
    return { action: "complete" };
  });
  await waitFor(async () => (await queue.stats()).closed === 1, "the completion");
});

test.each([
  ["throws", () => JSON.parse("{")],
  ["rejects", async () => JSON.parse("{")],
])("an assigner's listener that %s is logged, and still hears of every assignment", async (_, fail) => {
  const logged = [];
  const { queue, producer } = await openQueue({ logger: pino({}, { write: (line) => logged.push(JSON.parse(line)) }) });
  for (const name of ["m-1", "m-2"]) await new Roster(queue).add({ name, site: "reno" });
  await producer.enqueueMany([order("A", "major"), order("B", "major")]);
  new Assigner(queue).start(fail);
  await waitFor(() => logged.length === 2, "both errors");
  expect(idsOf(logged)).toEqual(["A", "B"]);
});

test("a pass hands out everything, even after the assigner's loop was closed", async () => {
  const { queue, producer } = await openQueue();
  await new Roster(queue).add({ name: "m-1", site: "reno", capacity: 40 });
  await producer.enqueueMany(Array.from({ length: 40 }, (_, index) => order(`RO-${index}`, "minor")));
  const assigner = new Assigner(queue);
  await assigner.close();
  expect(await assigner.pass()).toHaveLength(40);
});

test("a refused swap names its own cause", async () => {
  const { queue, producer } = await openQueue();
  const assigner = new Assigner(queue);
  await new Roster(queue).add({ name: "m-1", site: "reno" });
  await producer.enqueueMany([order("job", "major"), order("minor", "minor")]);
  await producer.enqueue(order("held", "critical"));
  await producer.defer("held", { reason: "parts" });
  await expect(assigner.swap("held")).rejects.toThrow("held is a deferred critical");
  await expect(assigner.swap("minor")).rejects.toThrow("minor is a waiting minor");
  await assigner.pass();
  await producer.resume("held");
  await expect(assigner.swap("held", { mechanic: "m-9" })).rejects.toMatchObject({
    code: "NOT_FOUND",
    field: "mechanic",
  });
  await expect(assigner.swap("held", { interrupt: "minor" })).rejects.toThrow("minor is not a job of");
  expect((await assigner.swap("held")).interrupted.orderId).toBe("job");
});

test("a note and a hand-over record who and why", async () => {
  const { queue, producer, dispatcher } = await openQueue();
  await producer.enqueue(order("RO-1", "major"));
  await producer.note("RO-1", "hose ordered", { by: "parts" });
  await dispatcher.assign(await dispatcher.claim(), { mechanic: "m-1", reason: "knows the truck" });
  expect(await queue.history("RO-1")).toMatchObject([
    { type: "enqueued" },
    { type: "noted", by: "parts", note: "hose ordered" },
    { type: "claimed" },
    { type: "assigned", reason: "knows the truck" },
  ]);
});

test("a malformed option is refused by name, rather than ignored or met later", async () => {
  const { queue, producer } = await openQueue();
  const calls = {
    logger: () => connect({ redis: sharedRedisUrl(), logger: true as never }),
    sites: () => new Roster(queue).interruptions({ sites: "reno" as never }),
    since: () => queue.follow({ since: "0", signal: AbortSignal.abort() } as never).next(),
    origin: () => producer.sync([], { origin: "feed" } as never),
  };
  for (const [field, call] of Object.entries(calls)) {
    await expect(call(), field).rejects.toMatchObject({ code: "VALIDATION", field });
  }
});

test("a claimer whose empty reply came late does not sit out the read that others are in", async () => {
  const server = await startRedis();
  const admin = server.client();
  const { queue, producer } = await openQueue({ redis: server.url, clock: undefined });
  await producer.enqueue(order("RO-1", "critical"));
  const idle = { after: (await queue.info()).lastEventId, waitMs: 60_000, manual: false };
  void waitForWork(storeOf(queue), idle, () => false);
  await waitFor(async () => (await admin.info("clients")).includes("blocked_clients:1"), "the read to block");
  await admin.config("RESETSTAT");
  await waitForWork(storeOf(queue), { ...idle, after: "0-0" }, () => true);
  expect(await admin.info("commandstats")).not.toContain("cmdstat_xread");
});

test("a time's offset may be written in each of ISO 8601's ways, but the day must exist", async () => {
  const { queue, producer } = await openQueue();
  for (const reportedAt of ["2025-03-01T08:00-05:00", "2025-03-01T08:00:00.000-0500", "2025-03-01T08:00:00-05"]) {
    await producer.enqueue(order(reportedAt, "minor", { reportedAt }));
    expect((await queue.get(reportedAt)).reportedAt).toBe("2025-03-01T13:00:00.000Z");
  }
  for (const reportedAt of ["2025-02-30T08:00:00-0500", "2025-03-01T08:00:00", "2025-03-01", "2025-03-01T08:00-2500"]) {
    await expect(producer.enqueue(order("bad", "minor", { reportedAt }))).rejects.toThrow("reportedAt must be a Date");
  }
});

test("a list far past its limit is refused unread", async () => {
  const { producer } = await openQueue();
  const names = new Array(1e8);
  await expect(producer.enqueue(order("A", "minor", { sites: names }))).rejects.toMatchObject({ code: "LIMIT" });
  await expect(producer.update("A", { skills: names })).rejects.toMatchObject({ code: "LIMIT", field: "skills" });
});
