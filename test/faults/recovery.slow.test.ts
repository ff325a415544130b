import { randomBytes } from "node:crypto";
import { type Claim, Dispatcher, Scheduler } from "bayline";
import { expect, onTestFinished, test, vi } from "vitest";
import { MINUTE, openQueue, order, startRedis, waitFor } from "../support/index.ts";
import {
  expectAllKept,
  HASTY,
  META,
  openFleet,
  openProxied,
  startCompleting,
  startEnqueuing,
  startServices,
} from "./kit.ts";

test("under load, flushed scripts and restarts cost no call an error, and each order is handled once", async () => {
  const server = await startRedis();
  const admin = server.client();
  const fleet = await openFleet(server.url);
  const handled = startCompleting(fleet.queue, { concurrency: 8 });
  const load = startEnqueuing(fleet);
  for (const fault of [() => admin.script("FLUSH"), server.restart, () => admin.script("FLUSH"), server.restart]) {
    await load.more(50);
    await fault();
  }
  await load.more(50);
  await load.stop();
  await waitFor(() => handled.length >= load.acknowledged.length, "the worker to catch up");
  expect(load.failures).toEqual([]);
  expect(handled.toSorted()).toEqual(load.acknowledged.toSorted());
});

test("the health check runs a script, so it fails where a ping would pass", async () => {
  const server = await startRedis();
  const admin = server.client();
  const { queue } = await openFleet(server.url);
  await admin.script("FLUSH");
  await queue.info();
  await admin.acl("SETUSER", "default", "-@scripting");
  expect(await admin.ping()).toBe("PONG");
  await expect(queue.info()).rejects.toMatchObject({ code: "CONNECTION" });
});

test("calls, and connect itself, wait for a Redis that is still loading its data", async () => {
  const slowly = { "key-load-delay": "50000", "loading-process-events-interval-bytes": "1024" };
  const server = await startRedis({ config: slowly });
  const admin = server.client({ enableReadyCheck: false, retryStrategy: () => 10, maxRetriesPerRequest: null });
  const { producer } = await openFleet(server.url);
  // Half a minute of loading, unless it is hurried.
  await admin.mset(Array.from({ length: 600 }, (_, key) => [`ballast-${key}`, randomBytes(2048)]).flat());
  await admin.bgrewriteaof();
  await waitFor(async () => (await admin.info("persistence")).includes("aof_rewrite_in_progress:0"), "the rewrite");
  await server.kill();
  const restarted = server.restart();
  await waitFor(async () => /^loading:1/m.test(await admin.info("persistence")), "loading to begin");
  async function hurryAfterRefusals() {
    const refusals = async () => Number(/errorstat_LOADING:count=(\d+)/.exec(await admin.info("errorstats"))?.[1]);
    await waitFor(async () => (await refusals()) >= 6, "the calls to be turned away");
    await admin.config("SET", "key-load-delay", "0");
  }
  const [{ queue }] = await Promise.all([
    openFleet(server.url),
    producer.enqueue(order("RO-1", "major")),
    hurryAfterRefusals(),
    restarted,
  ]);
  await expectAllKept(queue, ["RO-1"]);
});

test("a worker and a scheduler go back to work after an outage that outlasts their calls", async () => {
  const fleet = await openProxied(HASTY);
  const expectServices = await startServices(fleet);
  await expectServices(fleet.server);
  fleet.proxy.refuse();
  for (let call = 0; call < 2; call++) await expect(fleet.queue.info()).rejects.toMatchObject({ code: "CONNECTION" });
  fleet.proxy.heal();
  await expectServices(fleet.server);
});

test.each([-10, 10])("a client whose clock is %d minutes off changes no time, lease or place", async (minutes) => {
  const { queue, producer } = await openQueue({ clock: undefined });
  await producer.enqueue(order("before", "major"));
  const start = Date.parse((await queue.info()).now);
  await waitFor(async () => Date.parse((await queue.info()).now) > start, "the next millisecond");
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + minutes * MINUTE, shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());

  await producer.enqueue(order("skewed", "major", { reportedAt: start + 1 }));
  await producer.enqueue(order("not-due", "critical", { notBefore: start + 5 * MINUTE }));
  await producer.enqueue(order("after", "major"));
  const dispatcher = new Dispatcher(queue, { leaseMs: 5 * MINUTE });
  const claim = (await dispatcher.claim()) as Claim;
  await new Scheduler(queue).sweep();
  expect(await queue.get(claim.order.orderId)).toMatchObject({ orderId: "before", state: "claimed" });
  const handled = startCompleting(queue);
  await waitFor(() => handled.length === 2, "the worker to take what is due");
  expect(handled).toEqual(["skewed", "after"]);
  const end = Date.parse((await queue.info()).now);
  const { reportedAt = "" } = (await queue.get("after")) ?? {};
  expect([start, Date.parse(reportedAt), end].toSorted()).toEqual([start, Date.parse(reportedAt), end]);
});

test("a script that fails halfway, on a key that someone overwrote, is not reported as having written nothing", async () => {
  const server = await startRedis();
  const { producer } = await openFleet(server.url);
  await server.client().set(META.replace("meta", "queue"), "overwritten");
  await expect(producer.enqueue(order("RO-1", "major"))).rejects.toMatchObject({
    code: "OUTCOME_UNKNOWN",
    message: expect.stringContaining("WRONGTYPE"),
  });
});
