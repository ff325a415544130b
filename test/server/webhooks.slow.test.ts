import { createHmac } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:https";
import { expect, test } from "vitest";
import { deliver } from "../../packages/server/src/webhooks/deliver.ts";
import { objectionTo } from "../../packages/server/src/webhooks/destination.ts";
import { addDocumentedUser } from "../faults/kit.ts";
import { makeCertificate } from "../support/certificates.ts";
import { afterUse, openQueue, order, scratchDir, startRedis, waitFor } from "../support/index.ts";
import { openServer, serveQueue } from "../support/server.ts";
import { type Receiver, samplesIn, startReceiver } from "./kit.ts";

const idsAt = ({ received }: Receiver) => received.map(({ event }) => event.orderId).sort();

test("a webhook gets the chosen events that follow it, signed with the time", async () => {
  const { api, producer, queue } = await openServer();
  const receiver = await startReceiver();
  await producer.enqueue(order("earlier", "critical"));
  const filters = { types: ["enqueued"], bands: ["critical"], sites: ["reno"] };
  const { secret } = (await api("POST /v1/webhooks", { name: "pager", url: `${receiver.url}/in?k=1`, ...filters }))
    .body;
  await producer.note("earlier", "another type");
  await producer.enqueueMany([
    order("band", "minor"),
    order("site", "critical", { sites: ["elko"] }),
    order("é", "critical"),
  ]);
  const { path, headers, body, event } = await waitFor(() => receiver.received[0], "a delivery");
  expect([path, event]).toEqual(["/in?k=1", { ...(await queue.history("é"))[0], queue: queue.name }]);
  const signed = `${headers["webhook-id"]}.${headers["webhook-timestamp"]}.${body}`;
  const signature = createHmac("sha256", Buffer.from(secret.replace("whsec_", ""), "base64"))
    .update(signed)
    .digest("base64");
  expect(headers["webhook-signature"]).toBe(`v1,${signature}`);
  expect(Math.abs(Date.now() / 1000 - Number(headers["webhook-timestamp"]))).toBeLessThan(60);
  await waitFor(
    async () => (await api("GET /v1/webhooks")).body.webhooks[0].pending === 0,
    "the end of the deliveries",
  );
  expect(idsAt(receiver)).toEqual(["é"]);
  expect((await api("GET /v1/webhooks")).text).not.toContain(secret);
});

test("with its order, an event carries every report, and nothing of an order that has left the webhook's sites", async () => {
  const { api, producer, queue, server } = await openServer();
  const receiver = await startReceiver();
  const asked = { name: "back", url: receiver.url, types: ["completed", "noted"], sites: ["reno"], withOrder: true };
  expect((await api("POST /v1/webhooks", asked)).body.withOrder).toBe(true);
  await server.close();
  const leak = { vehicle: "601", defectKey: "leak", sites: ["reno"] };
  await producer.enqueueMany([order("a", "minor", leak), order("b", "minor", { ...leak, data: { dvir: 40 } })]);
  await producer.complete("a");
  await producer.enqueue(order("moved", "minor", { sites: ["reno"] }));
  await producer.note("moved", "still ours");
  await producer.update("moved", { sites: ["elko"], summary: "Elko's own" });
  await serveQueue(queue);
  await waitFor(() => receiver.received.length === 2, "both deliveries");
  const bodyOf = (id) => receiver.received.find(({ event }) => event.orderId === id).event;
  expect(bodyOf("a")).toEqual({
    ...(await queue.history("a")).at(-1),
    queue: queue.name,
    order: await queue.get("a"),
    reports: await queue.reports("a"),
    moreReports: false,
  });
  expect(bodyOf("a")).toMatchObject({ reports: [{ orderId: "a" }, { orderId: "b", data: { dvir: 40 } }] });
  expect(bodyOf("moved")).toMatchObject({ note: "still ours", order: null, reports: [] });
});

test("reports that would make a body too large are left out, and the body says so", async () => {
  const { api, producer } = await openServer();
  const receiver = await startReceiver();
  await api("POST /v1/webhooks", { name: "back", url: receiver.url, types: ["completed"], withOrder: true });
  const large = { vehicle: "601", defectKey: "leak", data: "x".repeat(60_000) };
  await producer.enqueueMany(Array.from({ length: 30 }, (_, index) => order(`r${index}`, "minor", large)));
  await producer.complete("r0");
  const { body, event } = await waitFor(() => receiver.received[0], "a delivery");
  expect(body.length).toBeLessThan(2 ** 20);
  expect(event).toMatchObject({ order: { reports: 30 }, reports: { length: 8 }, moreReports: true });
});

test("what happens while no server runs, or Redis restarts, is delivered, and two instances send each event once", async () => {
  const redis = await startRedis();
  const { api, producer, queue, server } = await openServer({ redis: redis.url });
  const receiver = await startReceiver();
  await api("POST /v1/webhooks", { name: "all", url: receiver.url });
  await server.close();
  const ids = Array.from({ length: 300 }, (_, index) => `o${index}`);
  await producer.enqueueMany(ids.map((id) => order(id, "minor")));
  const second = await openQueue({ redis: redis.url, queue: queue.name });
  const [one] = await Promise.all([serveQueue(queue), serveQueue(second.queue)]);
  await waitFor(
    async () => receiver.received.length >= 300 && (await one.api("GET /v1/webhooks")).body.webhooks[0].pending === 0,
    "all",
  );
  await redis.restart();
  await producer.enqueue(order("restarted", "minor"));
  await waitFor(() => idsAt(receiver).includes("restarted"), "a delivery after the restart");
  expect(idsAt(receiver)).toEqual([...ids, "restarted"].sort());
});

test("a failing delivery is retried, listed and sent again on request; no redirect is followed; a hung receiver delays no other", async () => {
  const { api, producer } = await openServer({}, { delivery: { attempts: 3, firstRetryMs: 10, timeoutMs: 300_000 } });
  const [moved, elsewhere, hung] = [await startReceiver(), await startReceiver(), await startReceiver()];
  moved.answer = (response) => response.writeHead(307, { location: elsewhere.url }).end();
  hung.answer = () => {};
  await api("POST /v1/webhooks", { name: "hung", url: hung.url });
  await api("POST /v1/webhooks", { name: "moved", url: moved.url, bands: ["critical"] });
  await producer.enqueueMany([
    ...Array.from({ length: 20 }, (_, index) => order(`o${index}`, "minor")),
    order("a", "critical"),
  ]);
  const failures = async () => (await api("GET /v1/webhooks/moved/failures")).body.failures;
  await waitFor(async () => (await failures()).some(({ retrying }) => !retrying), "the last attempt");
  expect(await failures()).toMatchObject([
    { event: { orderId: "a" }, attempts: 3, error: "HTTP 307: redirects are not followed" },
  ]);
  expect([idsAt(moved), idsAt(elsewhere)]).toEqual([["a", "a", "a"], []]);
  expect(new Set(moved.received.map(({ headers }) => headers["webhook-id"])).size).toBe(1);
  const webhooks = async () => (await api("GET /v1/webhooks")).body.webhooks;
  await waitFor(async () => (await webhooks()).some(({ pending }) => pending >= 21), "the hung receiver's backlog");
  expect(samplesIn((await api("GET /metrics")).text)).toMatchObject({
    'bayline_webhook_deliveries{state="failed",webhook="moved"}': 1,
    'bayline_webhook_deliveries{state="pending",webhook="hung"}': 21,
  });

  moved.answer = elsewhere.answer;
  expect((await api("POST /v1/webhooks/moved/retry")).body).toEqual({ retried: 1 });
  await waitFor(() => moved.received.length === 4, "the retry");
  expect(await failures()).toEqual([]);
});

test("a receiver that does not answer in time has failed, and removing the webhook leaves nothing behind", async () => {
  const redis = await startRedis();
  // As the ACL user of docs/production.md, which must be enough for all of it.
  const url = await addDocumentedUser([redis], redis.url);
  const { api, producer } = await openServer(
    { redis: url, queue: "fleet" },
    { delivery: { attempts: 1, timeoutMs: 50 } },
  );
  const hung = await startReceiver();
  hung.answer = () => {};
  await api("POST /v1/webhooks", { name: "hung", url: hung.url });
  await producer.enqueue(order("a", "minor"));
  const failure = await waitFor(
    async () => (await api("GET /v1/webhooks/hung/failures")).body.failures[0],
    "a failure",
  );
  expect(failure.error).toBe("no answer in 0.05 s");
  expect((await api("DELETE /v1/webhooks/hung/failures")).body).toEqual({ discarded: 1 });
  await api("DELETE /v1/webhooks/hung");
  expect(await redis.client().keys("*webhook*")).toEqual([]);
});

test("a URL is refused unless it is plain http or https", async () => {
  const { api } = await openServer();
  const { url } = await startReceiver();
  for (const bad of ["nonsense", url.replace("http", "ftp"), url.replace("//", "//user:hunter2@")]) {
    const answer = await api("POST /v1/webhooks", { name: "bad", url: bad });
    expect(answer.body).toMatchObject({ status: 400, field: "url" });
    expect(answer.text).not.toContain("hunter2");
  }
  await api("POST /v1/webhooks", { name: "good", url });
  expect((await api("POST /v1/webhooks", { name: "GOOD", url })).status).toBe(409);
});

// This compares text with text, and opens no connection.
test.each([
  ["127.0.0.1", true, true],
  ["::1", true, true],
  ["10.1.2.3", true, true],
  ["203.0.113.5", false, true],
  ["2001:db8::5", false, true],
  ["169.254.1.2", false, false],
  ["::ffff:a9fe:102", false, false],
  ["fe80::1", false, false],
  ["0.0.0.0", false, false],
])("the address %s is allowed over http: %s, and over https: %s", (address, http, https) => {
  expect(["http:", "https:"].map((protocol) => objectionTo(address, protocol) === undefined)).toEqual([http, https]);
});

function deliveryTo(url: string) {
  const webhook = { id: "1", url, secret: "whsec_AA==" };
  return { webhook, id: "1-0", body: {}, timeoutMs: 30_000, signal: new AbortController().signal };
}

test("a host is judged by the addresses that it resolves to, before anything is sent", async () => {
  const receiver = await startReceiver();
  const delivery = deliveryTo(receiver.url.replace("127.0.0.1", "localhost"));
  await expect(deliver(delivery, (address) => `not ${address}`)).rejects.toThrow(/^not (127.0.0.1|::1)$/);
  expect(receiver.received).toEqual([]);
  await deliver(delivery, (address) => (address === "127.0.0.1" ? undefined : "not the receiver's"));
  expect(receiver.received).toHaveLength(1);
});

test("nothing is sent over https to a receiver whose certificate is not trusted", async () => {
  const { cert, key } = await makeCertificate(scratchDir());
  const server = createServer({ cert: readFileSync(cert), key: readFileSync(key) }, (_, response) => response.end());
  await once(server.listen(0, "127.0.0.1"), "listening");
  afterUse(() => server.close());
  await expect(deliver(deliveryTo(`https://127.0.0.1:${server.address().port}`))).rejects.toThrow(/self.signed/);
});
