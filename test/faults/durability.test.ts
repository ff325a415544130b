import { Scheduler } from "bayline";
import { expect, test } from "vitest";
import { drain, idsOf, order, startRedis, waitFor } from "../support/index.ts";
import {
  allIdsOf,
  documented,
  expectAllKept,
  expectKeysToAgree,
  failureOf,
  openFleet,
  signedIn,
  snapshotOf,
  startEnqueuing,
} from "./kit.ts";

test.each([
  ["appendonly", "no", "set appendonly yes"],
  ["appendfsync", "everysec", "set appendfsync always"],
  ["appendfsync", "no", "set appendfsync always"],
  ["no-appendfsync-on-rewrite", "yes", "set no-appendfsync-on-rewrite no"],
])("a server with %s %s is refused with the cure, unless durability is relaxed", async (name, value, cure) => {
  const { url } = await startRedis({ config: { [name]: value } });
  const error = await failureOf(openFleet(url));
  expect(error.code).toBe("DURABILITY");
  expect(error.message).toContain(`${cure}, or accept the risk with durability "relaxed"`);
  const { producer } = await openFleet(url, { durability: "relaxed" });
  expect(await producer.enqueue(order("RO-1", "minor"))).toMatchObject({ outcome: "created" });
});

test("a server that won't say how it stores data is refused, unless durability is relaxed", async () => {
  const server = await startRedis();
  const urls = [(await startRedis({ config: { "rename-command": 'CONFIG ""' } })).url];
  for (const hidden of ["info", "config"]) {
    await server.client().acl("SETUSER", `no-${hidden}`, "on", ">secret", "~*", "+@all", `-${hidden}`);
    urls.push(signedIn(server.url, `no-${hidden}:secret`));
  }
  for (const url of urls) {
    await expect(openFleet(url)).rejects.toMatchObject({
      code: "DURABILITY",
      message: expect.stringContaining("won't say"),
    });
    await (await openFleet(url, { durability: "relaxed" })).producer.enqueue(order("RO-1", "minor"));
  }
});

test("a server that evicts any key is refused even when relaxed, and one that evicts only expiring keys is not", async () => {
  const server = await startRedis();
  const admin = server.client();
  await admin.acl("SETUSER", "managed", "on", ">secret", "~*", "+@all", "-config");
  for (const policy of ["allkeys-lru", "allkeys-lfu", "allkeys-random"]) {
    await admin.config("SET", "maxmemory-policy", policy);
    for (const url of [server.url, signedIn(server.url, "managed:secret")]) {
      const error = await failureOf(openFleet(url, { durability: "relaxed" }));
      expect(error).toMatchObject({ code: "DURABILITY", message: expect.stringMatching(/noeviction$/) });
    }
  }
  await admin.config("SET", "maxmemory-policy", "volatile-lru");
  await openFleet(server.url);
});

test("the documented settings make a careless server fit", async () => {
  const careless = {
    appendonly: "no",
    appendfsync: "no",
    "no-appendfsync-on-rewrite": "yes",
    "maxmemory-policy": "allkeys-lru",
  };
  const server = await startRedis({ config: careless });
  await failureOf(openFleet(server.url));
  await server.client().call("CONFIG", "SET", ...(documented("conf")[0] as string).trim().split(/\s+/));
  await openFleet(server.url);
});

test("a server that comes back with weaker settings gets no more writes", async () => {
  const server = await startRedis();
  const admin = server.client();
  const { queue, producer } = await openFleet(server.url);
  await admin.config("SET", "appendfsync", "everysec");
  await admin.client("KILL", "TYPE", "normal");
  await failureOf(queue.info());
  await expect(producer.enqueue(order("RO-1", "minor"))).rejects.toMatchObject({ code: "DURABILITY" });
  expect(await admin.dbsize()).toBe(0);
});

test("a full Redis refuses an order whole, drains, and is freed by retention", async () => {
  const server = await startRedis();
  const admin = server.client();
  const { queue, producer, dispatcher } = await openFleet(server.url);
  await queue.setPolicy({ retentionMs: 1 });
  await producer.enqueueMany([order("lamp", "minor"), order("brakes", "critical")]);
  await admin.config("SET", "maxmemory", "1");
  const before = await snapshotOf(admin);
  await expect(producer.enqueue(order("late", "critical"))).rejects.toMatchObject({ code: "LIMIT" });
  expect(await producer.enqueueMany([order("late", "critical")])).toMatchObject([{ outcome: "rejected" }]);
  expect(await snapshotOf(admin)).toEqual(before);

  const restarted = await openFleet(server.url);
  expect(idsOf(await restarted.queue.list())).toEqual(["brakes", "lamp"]);
  new Scheduler(restarted.queue, { retentionEveryMs: 100 }).start();
  expect(await drain(dispatcher)).toEqual(["brakes", "lamp"]);
  await waitFor(async () => (await allIdsOf(queue)).length === 0, "retention to run on a full Redis");
  await expectKeysToAgree(queue);
});

test("a Redis that is killed while orders pour in, even during a rewrite, loses none that it acknowledged", async () => {
  const server = await startRedis();
  const fleet = await openFleet(server.url);
  const load = startEnqueuing(fleet);
  for (let kill = 0; kill < 4; kill++) {
    await load.more(100);
    if (kill % 2 === 1) await server.client().bgrewriteaof();
    await server.restart();
  }
  await load.more(100);
  await load.stop();
  expect(load.failures).toEqual([]);
  await expectAllKept(fleet.queue, load.acknowledged);
  expect(await fleet.queue.events({ limit: 10_000 })).toHaveLength(load.acknowledged.length);
});
