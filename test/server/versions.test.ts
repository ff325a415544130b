import { Assigner, Roster, Scheduler } from "bayline";
import { expect, test } from "vitest";
import { DAY, order, START } from "../support/index.ts";
import { openServer } from "../support/server.ts";

const seen = (...orders) => ({ headers: { "if-match": orders.map(({ version }) => `"${version}"`).join(", ") } });

test("each kind of change refuses a write by someone who saw the order before it, and allows one by someone who saw it after", async () => {
  const { api, producer, queue, dispatcher } = await openServer();
  await producer.enqueue(order("a", "minor", { defectKey: "brakes", summary: "Frein à main", data: { n: [1.5, {}] } }));
  const assigner = new Assigner(queue);
  for (const change of [
    () => producer.update("a", { summary: 'Hose "A/B"' }),
    () => producer.update("a", { slaDeadline: START + DAY }),
    () => producer.retune([{ orderId: "a", severityBand: "major" }], { reason: "worse" }),
    () => producer.enqueue(order("again", "minor", { vehicle: "truck-a", defectKey: "brakes" })),
    () => producer.defer("a", { reason: "pièces" }),
    () => producer.defer("a", { reason: "warranty" }),
    () => producer.defer("a", { reason: "warranty", until: START + DAY }),
    () => producer.resume("a"),
    () => dispatcher.claim(),
    () => assigner.override("a", { mechanic: "m-1", reason: "x" }),
    () => assigner.override("a", { mechanic: "Zoë", reason: "x" }),
    () => producer.start("a", { mechanic: "Zoë" }),
    () => producer.complete("a", { mechanic: "Zoë" }),
  ]) {
    const before = await queue.get("a");
    await change();
    const refusal = await api("POST /v1/orders/a/note", { note: "x" }, seen(before));
    expect([`${change}`, refusal.status, refusal.body.code]).toEqual([`${change}`, 412, "CHANGED"]);
    expect((await api("POST /v1/orders/a/note", { note: "x" }, seen(await queue.get("a")))).status).toBe(200);
  }
});

test("notes, aging and a renewed lease are no change", async () => {
  const { api, producer, queue, dispatcher, advance } = await openServer();
  await producer.enqueueMany([order("claimed", "critical"), order("a", "minor")]);
  const claim = await dispatcher.claim();
  await advance(1000);
  expect((await dispatcher.renew(claim)).version).toBe(claim.order.version);
  const { body, headers } = await api("GET /v1/orders/a");
  await producer.note("a", "Called the driver");
  await advance(400 * DAY);
  await new Scheduler(queue).sweep();
  expect((await queue.get("a")).lane).not.toBe(body.lane);
  const init = { headers: { "if-match": headers.get("etag") } };
  expect((await api("POST /v1/orders/a/cancel", { reason: "sold" }, init)).body.state).toBe("cancelled");
});

test.each(['W/"V"', '"V-gzip"', 'W/"V-br"'])("a version still counts when a proxy has made it %s", async (form) => {
  const { api, producer, queue } = await openServer();
  await producer.enqueue(order("a", "minor"));
  const init = { headers: { "if-match": form.replace("V", (await queue.get("a")).version) } };
  expect((await api("PATCH /v1/orders/a", { summary: "Brakes" }, init)).status).toBe(200);
  expect((await api("PATCH /v1/orders/a", { summary: "Lamps" }, init)).status).toBe(412);
});

test("a job that was given out and started meanwhile is not taken from its mechanic by any write", async () => {
  const { api, producer, queue } = await openServer();
  await producer.enqueueMany([order("a", "critical"), order("b", "minor")]);
  for (const name of ["m-1", "m-2"]) await new Roster(queue).add({ name, site: "reno" });
  const [a, b] = await queue.list();
  await new Assigner(queue).next({ mechanic: "m-1" });
  await producer.start("a", { mechanic: "m-1" });
  const before = await queue.events();
  const changes = ["b", "a"].map((orderId) => ({ orderId, severityBand: "major" }));
  for (const [request, body] of [
    ["POST /v1/orders/a/assign", { mechanic: "m-2", reason: "x" }],
    ["POST /v1/orders/a/swap", {}],
    ["POST /v1/orders/a/cancel", { reason: "x" }],
    ["POST /v1/orders/a/defer", { reason: "x", force: true }],
    ["PATCH /v1/orders/a", { skills: ["brakes"] }],
    ["POST /v1/retunes", { changes, reason: "x" }],
  ]) {
    const { status, detail } = (await api(request, body, seen(a, b))).body;
    expect([request, status, detail]).toEqual([request, 412, expect.stringContaining("is now assigned, with m-1")]);
  }
  expect(await queue.events()).toEqual(before);
  const retune = await api("POST /v1/retunes", { changes, reason: "x" }, seen(await queue.get("a"), b));
  expect(retune.body.retuned).toEqual(["b", "a"]);
});

test("a swap takes back no job that was given out or started since the caller looked", async () => {
  const { api, producer, queue } = await openServer();
  await new Roster(queue).add({ name: "m-1", site: "reno" });
  await producer.enqueueMany([order("a", "minor"), order("b", "minor"), order("call", "critical")]);
  const give = async (id) => (await new Assigner(queue).override(id, { mechanic: "m-1", reason: "x" })).order;
  const [call, a, b] = [await queue.get("call"), await give("a"), await give("b")];
  const swap = (...jobs) => api("POST /v1/orders/call/swap", { interrupt: "a" }, seen(call, ...jobs));
  const started = await producer.start("b", { mechanic: "m-1" });
  const before = await queue.events();
  for (const jobs of [[a], [a, b]]) {
    expect((await swap(...jobs)).body).toMatchObject({ status: 412, detail: expect.stringContaining("order b") });
  }
  expect(await queue.events()).toEqual(before);
  expect((await swap(a, started)).body.alsoInterrupted).toMatchObject([{ orderId: "b", state: "waiting" }]);
});

test("of writes at once by people who saw the same order, one is made", async () => {
  const { api, producer, queue } = await openServer();
  await producer.enqueue(order("a", "minor"));
  const init = seen(await queue.get("a"));
  const answers = await Promise.all(
    ["m-1", "m-2", "m-3"].map((mechanic) => api("POST /v1/orders/a/assign", { mechanic, reason: "x" }, init)),
  );
  expect(answers.map(({ status }) => status).sort()).toEqual([200, 412, 412]);
});

test("a precondition that can't be checked is refused, rather than ignored", async () => {
  const { api, producer, queue } = await openServer();
  await producer.enqueue(order("a", "minor"));
  for (const [request, init] of [
    ["POST /v1/claims", seen(await queue.get("a"))],
    ["POST /v1/orders/a/reopen", { headers: { "if-match": "" } }],
  ]) {
    expect((await api(request, {}, init)).body).toMatchObject({ status: 400, field: "If-Match" });
  }
});
