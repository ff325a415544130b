import { Scheduler } from "bayline";
import { expect, test } from "vitest";
import { HOUR, idsOf, MINUTE, order } from "../support/index.ts";
import { apiAt, serveQueue } from "../support/server.ts";
import { openShop } from "./shop.ts";

const NIGHTS = { hours: "00:00-08:00", days: "thu", timezone: "UTC" };

/** Ana has the job "a", and a phone. Her shift ends 8 hours from now. */
async function openFloor() {
  const shop = await openShop({ ana: { shift: NIGHTS }, bo: {} });
  const { api, url, token } = await serveQueue(shop.queue);
  async function phoneOf(name) {
    const { code } = (await api(`POST /v1/mechanics/${name}/link`)).body;
    return apiAt(url, (await apiAt(url)("POST /v1/session", { code })).body.session);
  }
  const phone = await phoneOf("ana");
  await shop.producer.enqueue(order("a", "minor", { sites: ["reno"], defectKey: "leak" }));
  await shop.assigner.next({ mechanic: "ana" });
  const news = async () => (await phone("GET /v1/mechanics/ana/news")).body;
  const told = async () => (await news()).changes.map(({ event, lost }) => `${event.type}${lost ? " lost" : ""}`);
  return { ...shop, phone, phoneOf, token, news, told };
}

const reason = "why";
const again = (band) => order("b", band, { vehicle: "truck-a", defectKey: "leak", sites: ["reno"] });

test.each([
  ["a cancellation", ({ producer }) => producer.cancel("a", { reason }), ["cancelled lost"]],
  [
    "a colleague's taking over",
    ({ assigner }) => assigner.override("a", { mechanic: "bo", reason }),
    ["assigned lost"],
  ],
  ["a foreman's hold", ({ producer }) => producer.defer("a", { force: true, reason }), ["deferred lost"]],
  ["a completion by another", ({ producer }) => producer.complete("a", { mechanic: "ana" }), ["completed lost"]],
  ["the shift's end", ({ advance }) => advance(8 * HOUR), ["released lost"]],
  ["a move to another site", ({ producer }) => producer.update("a", { sites: ["elko"] }), ["released lost", "updated"]],
  ["a worse report", ({ producer }) => producer.enqueue(again("critical")), ["merged"]],
  ["a note", ({ producer }) => producer.note("a", "stop"), ["noted"]],
  ["no report that changes nothing", ({ producer }) => producer.enqueue(again("minor")), []],
  ["no change to the office's data", ({ producer }) => producer.update("a", { data: 1 }), []],
  ["nothing that they did themselves", ({ phone }) => phone("POST /v1/orders/a/release", {}), []],
])("a mechanic is told of %s", async (_, act, expected) => {
  const floor = await openFloor();
  await act(floor);
  expect(await floor.told()).toEqual(expected);
});

test("a mechanic is told nothing of a job once it has left them, and sees only their own news", async () => {
  const { producer, phone, token, news, told } = await openFloor();
  await producer.update("a", { sites: ["elko"] });
  await producer.note("a", "Elko's own business");
  const [newest, earlier] = (await news()).changes;
  await phone("POST /v1/mechanics/ana/news/seen", { upTo: earlier.event.id });
  expect(await told()).toEqual(["released lost"]);
  expect((await phone("POST /v1/mechanics/ana/news/seen", { upTo: "99999999999999-0" })).status).toBe(404);
  await phone("POST /v1/mechanics/ana/news/seen", { upTo: newest.event.id });
  expect(await told()).toEqual([]);
  expect((await phone("GET /v1/mechanics/bo/news")).status).toBe(403);
  expect((await phone("POST /v1/mechanics/bo/news/seen", { upTo: newest.event.id })).status).toBe(403);
  expect((await (await token("wall", "viewer", ["elko"])).api("GET /v1/mechanics/ana/news")).status).toBe(403);
});

test("a held job stays in sight through any number of later jobs, and its mechanic is told when the hold ends", async () => {
  const { producer, assigner, phone, news, told } = await openFloor();
  await phone("POST /v1/orders/a/defer", { reason: "parts" });
  for (let job = 0; job < 45; job++) {
    await producer.enqueue(order(`o${job}`, "minor"));
    await assigner.next({ mechanic: "ana" });
    await producer.complete(`o${job}`, { mechanic: "ana", by: "ana" });
  }
  expect(idsOf((await news()).held)).toEqual(["a"]);
  await producer.resume("a");
  expect([(await news()).held, await told()]).toEqual([[], ["resumed"]]);
});

test("a mechanic can complete a job for an hour after their shift's end took it, and nobody else can in their name", async () => {
  const { queue, advance, phone, phoneOf, news } = await openFloor();
  await advance(9 * HOUR - 1);
  expect((await news()).completable).toMatchObject([{ order: { orderId: "a" }, until: "2026-01-01T09:00:00.000Z" }]);
  const colleague = await phoneOf("bo");
  for (const body of [{}, { mechanic: "ana" }]) {
    expect((await colleague("POST /v1/orders/a/complete", body)).status).toBe(403);
  }
  expect((await phone("POST /v1/orders/a/defer", { reason })).status).toBe(403);
  expect((await phone("POST /v1/orders/a/complete", {})).body.order).toMatchObject({ mechanic: "ana" });
  const last = (await queue.history("a")).at(-1);
  expect([last.type, last.mechanic, last.override]).toEqual(["completed", "ana", undefined]);
});

test("an order's aging does not stop a late completion", async () => {
  const { producer, queue, advance, goTo, news } = await openFloor();
  await producer.update("a", { slaDeadline: "2026-01-01T08:30:00Z" });
  await advance(8 * HOUR);
  await news();
  await goTo("2026-01-01T08:40:00Z");
  await new Scheduler(queue).sweep();
  expect((await queue.history("a")).slice(-2).map(({ type }) => type)).toEqual(["released", "sla-breached"]);
  expect((await producer.complete("a", { mechanic: "ANA" })).order.mechanic).toBe("ana");
});

test.each([
  ["the hour has passed, though no sweep saw it begin", ({ advance }) => advance(50 * MINUTE)],
  ["a colleague has it", ({ assigner }) => assigner.next({ mechanic: "bo" })],
  ["a worse report has come", ({ producer }) => producer.enqueue(again("critical"))],
  ["it has been retuned", ({ producer }) => producer.retune([{ orderId: "a", severityBand: "major" }], { reason })],
  ["someone has left a note", ({ producer }) => producer.note("a", "check it again")],
])("a late completion is refused once %s", async (_, happen) => {
  const floor = await openFloor();
  await floor.advance(8 * HOUR + 10 * MINUTE);
  await happen(floor);
  await expect(floor.producer.complete("a", { mechanic: "ana" })).rejects.toMatchObject({ code: "INVALID_STATE" });
  expect((await floor.news()).completable).toEqual([]);
});

test("a job that a person took back by ending a mechanic's duty can't be completed late", async () => {
  const { roster, producer } = await openFloor();
  await roster.off("ana");
  await expect(producer.complete("a", { mechanic: "ana" })).rejects.toMatchObject({ code: "INVALID_STATE" });
});
