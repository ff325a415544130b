import { expect, onTestFinished, test, vi } from "vitest";
import { Webhooks } from "../../packages/server/src/index.ts";
import { storeOf } from "../../packages/store/src/index.ts";
import { type Receiver, startReceiver } from "../server/kit.ts";
import { HOUR, openQueue, order, startRedis, waitFor } from "../support/index.ts";
import { openServer, serveQueue } from "../support/server.ts";
import { addDocumentedUser, openFleet, recordingLogger } from "./kit.ts";
import { startPair } from "./pair.ts";

const idsAt = ({ received }: Receiver) => received.map(({ event }) => event.orderId);
const accept = (response) => response.writeHead(204).end();

test("a delivery whose job was lost in a failover is still made", async () => {
  const { primary, replica, link } = await startPair();
  const { queue, producer } = await openFleet(primary.url, { timeoutMs: 120_000 });
  const receiver = await startReceiver();
  receiver.answer = (response) => response.writeHead(500).end();
  await new Webhooks(queue).add({ name: "pager", url: receiver.url });
  await producer.enqueue(order("brakes", "critical"));
  link.hold("replies");
  await serveQueue(queue, { delivery: { firstRetryMs: HOUR } });
  await waitFor(() => receiver.received.length === 1, "a first attempt, which only the old primary knows of");

  await primary.kill();
  link.refuse();
  receiver.answer = accept;
  await replica.client().replicaof("NO", "ONE");
  await replica.client().config("SET", "port", primary.port);
  await startRedis({ config: { masterauth: primary.password, replicaof: `127.0.0.1 ${primary.port}` } });
  await waitFor(() => receiver.received.length === 2, "the delivery", 60_000);
  expect(idsAt(receiver)).toEqual(["brakes", "brakes"]);
});

test("a full Redis still delivers", async () => {
  const redis = await startRedis();
  const { queue, producer } = await openFleet(await addDocumentedUser([redis], redis.url));
  await producer.enqueue(order("brakes", "critical"));
  await redis.client().config("SET", "maxmemory", "1");
  const { api } = await serveQueue(queue, { delivery: { firstRetryMs: 10 } });
  const receiver = await startReceiver();
  receiver.answer = (response) => response.writeHead(receiver.received.length === 1 ? 500 : 204).end();
  await api("POST /v1/webhooks", { name: "pager", url: receiver.url });
  await producer.note("brakes", "Towed in");
  await waitFor(() => receiver.received.length === 2, "a delivery and its retry");
  await waitFor(async () => (await api("GET /v1/webhooks")).body.webhooks[0].pending === 0, "nothing to be pending");
});

test("events that no instance has taken count as pending, and an instance that can't take them warns", async () => {
  const redis = await startRedis();
  const { logger, lines } = recordingLogger();
  const { queue, producer } = await openFleet(await addDocumentedUser([redis], redis.url), { logger });
  const webhooks = new Webhooks(queue);
  await webhooks.add({ name: "pager", url: (await startReceiver()).url, bands: ["critical"] });
  await producer.enqueueMany(
    Array.from({ length: 600 }, (_, index) => order(`o${index}`, index % 2 ? "critical" : "minor")),
  );
  expect(await webhooks.list()).toMatchObject([{ pending: 300 }]);

  await redis.client().acl("SETUSER", "fleet-app", "clearselectors");
  await serveQueue(queue);
  const warning = await waitFor(() => lines.find((line) => line.includes("held up")), "a warning");
  expect(JSON.parse(warning)).toMatchObject({ level: 40, webhook: "pager" });
});

const asctime = (date) => date.toUTCString().replace(/(\w+), (\d+) (\w+) (\d+) (\S+) GMT/, "$1 $3 $2 $5 $4");

test.each([
  ["in seconds", () => "3600", HOUR],
  ["as a date", () => new Date(Date.now() + 2 * HOUR).toUTCString(), 2 * HOUR],
  ["as a date that names no zone", () => asctime(new Date(Date.now() + 2 * HOUR)), 2 * HOUR],
  ["up to a day", () => "9".repeat(400), 24 * HOUR],
])("a retry waits for as long as Retry-After asks, %s", async (_, header, ms) => {
  vi.stubEnv("TZ", "America/Chicago");
  onTestFinished(() => void vi.unstubAllEnvs());
  const redis = await startRedis();
  const { queue, producer } = await openQueue({ redis: redis.url });
  const { api } = await serveQueue(queue, { delivery: { firstRetryMs: 1 } });
  const receiver = await startReceiver();
  receiver.answer = (response) => response.writeHead(429, { "retry-after": header() }).end();
  await api("POST /v1/webhooks", { name: "pager", url: receiver.url });
  await producer.enqueue(order("a", "minor"));
  await waitFor(async () => (await api("GET /v1/webhooks")).body.webhooks[0].retrying === 1, "a failure");
  const { id } = await storeOf(queue).command(async (client) =>
    JSON.parse(await client.hget(storeOf(queue).key("webhooks"), "pager")),
  );
  const job = `bayline:{${queue.name}}:bull:webhook-${id}:${receiver.received[0].event.id}`;
  expect(Number(await redis.client().hget(job, "delay")) / ms).toBeCloseTo(1, 1);
  expect(idsAt(receiver)).toEqual(["a"]);
});

test("410 stops a webhook, which keeps its events until a retry starts it again", async () => {
  const { api, producer } = await openServer({}, { delivery: { firstRetryMs: 1 } });
  const [gone, other] = [await startReceiver(), await startReceiver()];
  gone.answer = (response) => response.writeHead(410).end();
  await api("POST /v1/webhooks", { name: "gone", url: gone.url });
  await api("POST /v1/webhooks", { name: "other", url: other.url });
  const stateOf = async () => (await api("GET /v1/webhooks")).body.webhooks.find(({ name }) => name === "gone");
  await producer.enqueue(order("a", "minor"));
  await waitFor(async () => (await stateOf()).stopped, "the webhook to stop");
  for (const id of ["b", "c"]) {
    await producer.enqueue(order(id, "minor"));
    await waitFor(() => idsAt(other).includes(id), "the other webhook's delivery");
  }
  expect(idsAt(gone)).toEqual(["a"]);

  gone.answer = accept;
  await api("POST /v1/webhooks/gone/retry");
  await waitFor(() => gone.received.length === 4, "the kept events");
  expect([idsAt(gone).sort(), (await stateOf()).stopped]).toEqual([["a", "a", "b", "c"], false]);
});
