import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { rawClient, startCluster, startRedis, startSentinel, uniqueQueueName } from "./index.ts";

test("the shared Redis is durable", async () => {
  const client = rawClient();
  const key = uniqueQueueName();
  await client.set(key, "1");
  expect(await client.getdel(key)).toBe("1");
  expect(await client.config("GET", "appendfsync")).toEqual(["appendfsync", "always"]);
});

test("a private server keeps its port and data through a kill, and leaves nothing once stopped", async () => {
  const server = await startRedis({ tls: true, config: { maxmemory: "64mb" } });
  await server.client().set("kept", "yes");
  const { pid } = server;
  await server.restart();
  expect(server.pid).not.toBe(pid);
  expect(server.url).toMatch(/^rediss:/);
  expect(await rawClient(server.url).get("kept")).toBe("yes");
  await server.stop();
  expect(existsSync(server.dir)).toBe(false);
  expect(() => process.kill(server.pid, 0)).toThrow("ESRCH");
});

test("a Cluster spreads keys over three primaries", async () => {
  const cluster = await startCluster();
  const client = cluster.client();
  for (const key of ["a", "b", "c"]) await client.set(key, key);
  const owners = await Promise.all(["a", "b", "c"].map(cluster.primaryOf));
  expect(new Set(owners).size).toBe(3);
  expect(await owners[0].client().get("a")).toBe("a");
});

test("Sentinels promote the replica of a killed primary, over TLS, and take the old one back", async () => {
  const group = await startSentinel({ tls: true });
  const client = rawClient(group.url);
  await client.set("kept", "yes");
  expect(await client.wait(1, 0)).toBe(1);
  await group.servers[0].kill();
  expect(await group.primary()).toBe(group.servers[1]);
  expect(await rawClient(group.url).get("kept")).toBe("yes");
  await group.servers[0].restart();
  await group.settled();
  expect((await group.servers[0].client().role())[0]).toBe("slave");
});
