import { once } from "node:events";
import { get } from "node:http";
import { finished } from "node:stream/promises";
import { pino } from "pino";
import { expect, test } from "vitest";
import { openQueue, order, startRedis, waitFor } from "../support/index.ts";
import { ADMIN_TOKEN, apiAt, openServer, serveQueue } from "../support/server.ts";
import { openStream } from "./kit.ts";

test("a stream starts from now, and resumes by id on another instance with nothing missed or repeated", async () => {
  const { url, producer, queue, server } = await openServer();
  await producer.enqueue(order("before", "minor"));
  const first = await openStream(url, ADMIN_TOKEN);
  await producer.enqueue(order("a\n\ndata: b", "minor", { vehicle: "7" }));
  const { id } = await first.until(() => true);
  await server.close();
  await first.ended;
  await producer.enqueue(order("between", "minor"));

  const other = await serveQueue(queue);
  const resumed = await openStream(other.url, ADMIN_TOKEN, "?after=0", { "last-event-id": id });
  const fromPing = await openStream(other.url, ADMIN_TOKEN, `?after=${first.pings[0]}`);
  await producer.enqueue(order("last", "minor"));
  for (const stream of [resumed, fromPing]) await stream.until(({ orderId }) => orderId === "last");
  const all = (await queue.events()).slice(1);
  expect([...first.events, ...resumed.events]).toEqual(all);
  expect(fromPing.events).toEqual(all);
});

test("revoking a token ends its stream", async () => {
  const { url, api, token } = await openServer();
  const { token: secret } = await token("wall", "viewer");
  const stream = await openStream(url, secret);
  await api("DELETE /v1/tokens/wall");
  await stream.ended;
  expect([stream.status, (await openStream(url, secret)).status]).toEqual([200, 401]);
});

test("many streams share one read of Redis, and one that stops reading delays no other and misses nothing", async () => {
  const redis = await startRedis();
  const { url, producer } = await openServer({ redis: redis.url });
  const [slow] = await once(
    get(`${url}/v1/events`, { headers: { authorization: `Bearer ${ADMIN_TOKEN}` } }),
    "response",
  );
  const streams = await Promise.all(Array.from({ length: 20 }, () => openStream(url, ADMIN_TOKEN)));
  await producer.enqueue(order("first", "minor"));
  for (const stream of streams) await stream.until(() => true);
  expect(String(await redis.client().client("LIST")).match(/cmd=xread /g)).toHaveLength(1);

  for (const stream of streams.slice(1)) stream.close();
  // More than the instance keeps, and more than the sockets between can hold.
  const sites = Array.from({ length: 2 }, (_, index) => `${index}`.repeat(128));
  await Promise.all(Array.from({ length: 1500 }, () => producer.note("first", "x".repeat(4000))));
  await producer.enqueueMany(Array.from({ length: 4500 }, (_, index) => order(`o${index}`, "minor", { sites })));
  await waitFor(() => streams[0].events.length === 6001, "every event");
  let text = "";
  for await (const chunk of slow.setEncoding("utf8")) {
    text += chunk;
    if (text.slice(-chunk.length - 20).includes('"orderId":"o4499"')) break;
  }
  expect(text.match(/(?<=\n\nid: ).*/g)).toEqual(streams[0].events.map(({ id }) => id));
});

test("a reader that takes nothing is cut off, and resumes from the last whole event that it had", async () => {
  const logged = [];
  const logger = pino({ level: "info" }, { write: (line) => logged.push(JSON.parse(line)) });
  const { url, producer, queue } = await openServer({ logger }, { stallMs: 100 });
  await producer.enqueue(order("a", "minor"));
  // More than the sockets between can hold.
  await Promise.all(Array.from({ length: 1000 }, () => producer.note("a", "🚚".repeat(4000))));
  const [stalled] = await once(
    get(`${url}/v1/events?after=0`, { headers: { authorization: `Bearer ${ADMIN_TOKEN}` } }),
    "response",
  );
  await waitFor(() => logged.some(({ msg }) => msg.includes("cut off")), "the cut");
  const chunks = [];
  await expect(finished(stalled.on("data", (chunk) => chunks.push(chunk)))).rejects.toThrow("aborted");
  const had =
    Buffer.concat(chunks)
      .toString()
      .match(/(?<=\n\nid: ).*(?=\n.*\n\n)/g) ?? [];
  const all = (await queue.events({ limit: 2000 })).map(({ id }) => id);
  expect(had.length).toBeLessThan(all.length);

  const rest = await openStream((await serveQueue(queue)).url, ADMIN_TOKEN, `?after=${had.at(-1) ?? 0}`);
  await rest.until(({ id }) => id === all.at(-1));
  expect([...had, ...rest.events.map(({ id }) => id)]).toEqual(all);
});

test("while Redis is away every call is a 503 that has not waited for it, and the service recovers by itself", async () => {
  const redis = await startRedis();
  // Any call that waited for Redis to come back would outlast this test.
  const { url, api, token } = await openServer({ redis: redis.url, timeoutMs: 300_000 });
  const dock = await token("dock", "producer");
  const stream = await openStream(url, ADMIN_TOKEN);
  await redis.kill();
  for (const answer of [
    await apiAt(url)("GET /healthz"),
    await api("GET /metrics"),
    await dock.api("POST /v1/orders", order("lost", "minor")),
  ]) {
    expect([answer.status, answer.body.code, answer.headers.get("retry-after")]).toEqual([503, "CONNECTION", "1"]);
    expect(answer.text).not.toContain(String(redis.port));
  }
  await stream.ended;

  await redis.restart();
  const resumed = await openStream(url, ADMIN_TOKEN, `?after=${stream.pings[0]}`);
  expect((await dock.api("POST /v1/orders", order("kept", "minor"))).status).toBe(201);
  expect((await resumed.until(() => true)).orderId).toBe("kept");
});

test("a Redis that hangs gives a 503 too, and a full one tells a producer to try again", async () => {
  const redis = await startRedis();
  const { api } = await serveQueue((await openQueue({ redis: redis.url, timeoutMs: 300_000 })).queue);
  redis.pause();
  expect((await api("GET /healthz")).status).toBe(503);
  redis.resume();
  await redis.client().config("SET", "maxmemory", "1");
  expect((await api("POST /v1/orders", order("a", "minor"))).body).toMatchObject({ status: 503, code: "LIMIT" });
  expect((await api("POST /v1/orders", [order("a", "minor")])).body).toMatchObject({
    status: 503,
    results: [{ outcome: "rejected" }],
  });
  expect((await api("POST /v1/session", { token: ADMIN_TOKEN })).status).toBe(200);
});
