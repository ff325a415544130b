import { once } from "node:events";
import { expect, test } from "vitest";
import { clientFor, startProxy, startRedis, waitFor } from "./index.ts";

async function setUp() {
  const server = await startRedis();
  const proxy = await startProxy(server.port);
  const through = (options) => clientFor(proxy.route(server.url), { retryStrategy: null, ...options });
  const client = through();
  await client.ping();
  return { proxy, client, through, direct: server.client() };
}

test("a dropped reply's command took effect, and only the matching one is dropped", async () => {
  const { proxy, client, direct } = await setUp();
  const dropped = proxy.dropNextReply(/incr/i);
  expect(await client.ping()).toBe("PONG");
  await expect(client.incr("count")).rejects.toThrow("Connection is closed");
  await dropped;
  expect(await direct.get("count")).toBe("1");
});

test("held replies arrive in order on healing", async () => {
  const { proxy, client, direct } = await setUp();
  proxy.hold("replies");
  const replies = Promise.all([client.incr("count"), client.incr("count")]);
  await waitFor(async () => (await direct.get("count")) === "2", "both commands to run");
  expect(await Promise.race([replies, direct.ping()])).toBe("PONG");
  proxy.heal();
  expect(await replies).toEqual([1, 2]);
});

test("a silent link delivers nothing, old connection or new, and new ones work once it heals", async () => {
  const { proxy, client, through, direct } = await setUp();
  proxy.silence();
  client.incr("count").catch(() => {});
  await expect(through({ commandTimeout: 100 }).incr("count")).rejects.toThrow();
  await waitFor(() => proxy.connections === 2, "the new connection to be accepted");
  proxy.heal();
  expect(await through().ping()).toBe("PONG");
  expect(client.status).toBe("ready");
  expect(await direct.get("count")).toBeNull();
});

test("a refusing proxy cuts old connections and new ones", async () => {
  const { proxy, client, through } = await setUp();
  const ended = once(client, "end");
  proxy.refuse();
  await ended;
  await expect(through().ping()).rejects.toThrow();
  expect(proxy.connections).toBe(0);
});
