import { Scheduler } from "bayline";
import { expect, test } from "vitest";
import { syncFile } from "../../packages/intake/src/index.ts";
import { readSources, recordSync, storeOf } from "../../packages/store/src/index.ts";
import { DAY, HOUR, MINUTE, openQueue, order, rawClient, SECOND } from "../support/index.ts";
import { openServer } from "../support/server.ts";

const FLEET = { source: "fleet" };
const messagesOf = async (queue) => (await queue.attention()).map(({ message }) => message);
const dismissAll = async ({ queue, producer }) => producer.dismiss((await queue.attention()).map(({ id }) => id));

async function syncEvery({ producer, advance }, ms, times, options = FLEET) {
  for (let count = 0; count < times; count++) {
    if (count > 0) await advance(ms);
    await producer.sync([order("RO-1", "minor")], options);
  }
}

test("syncs by hand start no watch on a source, and neither end nor hasten the watch on a feed", async () => {
  const shop = await openQueue();
  const { queue, advance } = shop;
  const byHand = { ...FLEET, byHand: true };
  await syncEvery(shop, DAY, 3, byHand);
  await syncEvery(shop, MINUTE, 3);
  await syncEvery(shop, HOUR, 3, byHand);
  await advance(HOUR);
  expect(await messagesOf(queue)).toEqual([]);
  await syncEvery(shop, DAY, 2);
  await advance(3 * DAY);
  expect(await messagesOf(queue)).toEqual([expect.stringContaining("last came 3d ago")]);
  await syncEvery(shop, MINUTE, 2, byHand);
  await advance(DAY);
  expect(await messagesOf(queue)).toEqual([]);
  await advance(2 * DAY);
  expect(await messagesOf(queue)).toEqual([expect.stringMatching(/last came 3d ago.* was 1d/)]);
});

test("what a sync left stays seen until that row's objection changes", async () => {
  const shop = await openQueue();
  const { queue, producer } = shop;
  await producer.enqueue(order("1042", "major", { vehicle: "T7" }));
  await producer.sync([order("1042", "minor", { vehicle: "T9" })], FLEET);
  expect(await queue.attention()).toMatchObject([{ kind: "sync-review", orderId: "1042", dismissible: true }]);
  expect(await dismissAll(shop)).toEqual({ dismissed: 1 });
  await producer.sync([order("1042", "minor", { vehicle: "T9", summary: "reworded" })], FLEET);
  expect([await messagesOf(queue), (await queue.review()).length]).toEqual([[], 1]);
  await producer.sync([order("1042", "minor", { vehicle: "T11" })], FLEET);
  expect(await messagesOf(queue)).toEqual([expect.stringContaining("T11")]);
  await expect(producer.dismiss(["unknown"])).rejects.toMatchObject({ code: "NOT_FOUND" });
});

test("a rejected row is heard of until it comes right, even if the next syncs send only other rows", async () => {
  const shop = await openQueue();
  const { queue, producer } = shop;
  const bad = (id) => ({ orderId: id, severityBand: "critical" });
  await producer.sync([bad("A")], { ...FLEET, dryRun: true });
  expect(await rawClient().exists(storeOf(queue).key("sources"))).toBe(0);
  await producer.sync([bad("A")], FLEET);
  await producer.sync([order("B", "minor")], FLEET);
  expect(await messagesOf(queue)).toEqual([
    expect.stringMatching(/^Source fleet had 1 row rejected. Row A: Vehicle is required/),
  ]);
  await dismissAll(shop);
  await producer.sync([bad("A")], FLEET);
  expect(await messagesOf(queue)).toEqual([]);
  await producer.sync([bad("A"), bad("C")], FLEET);
  expect(await messagesOf(queue)).toEqual([expect.stringContaining("2 rows rejected. Row C")]);
  await producer.sync([order("A", "minor"), order("C", "minor")], FLEET);
  expect(await messagesOf(queue)).toEqual([]);
});

test("a further rejected row is news, at most hourly, in a feed that always has a bad one", async () => {
  const { queue, producer, advance } = await openQueue();
  const items = [];
  for (const [ms, ids] of [
    [0, "A"],
    [2 * HOUR, "A"],
    [0, "AB"],
    [MINUTE, "ABC"],
    [HOUR, "ABC"],
    [HOUR, "AB"],
  ] as const) {
    await advance(ms);
    await producer.sync(
      [...ids].map((orderId) => ({ orderId, severityBand: "critical" })),
      FLEET,
    );
    items.push(...(await queue.attention()));
  }
  const news = items.filter(({ id }, place) => id !== items[place - 1]?.id);
  expect(news.map(({ message }) => /Row \w/.exec(message)[0])).toEqual(["Row A", "Row B", "Row C"]);
});

test("retention forgets a feed that is long dead, and keeps one that is only silent", async () => {
  const shop = await openQueue();
  const { queue, advance } = shop;
  const { retentionMs } = (await queue.info()).policy;
  await syncEvery(shop, HOUR, 4, { source: "dead" });
  await advance(Math.max(retentionMs, 90 * DAY) - DAY);
  await syncEvery(shop, HOUR, 4);
  await advance(DAY);
  await new Scheduler(queue).prune();
  expect((await readSources(storeOf(queue))).map(({ name }) => name)).toEqual(["fleet"]);
});

test("one-off names do not push out a feed that has gone silent", async () => {
  const shop = await openQueue();
  const store = storeOf(shop.queue);
  await syncEvery(shop, HOUR, 4);
  await shop.advance(DAY);
  const account = { troubles: [], unlisted: 0, speaksFor: () => true };
  for (let run = 0; run < 201; run++) await recordSync(store, { name: `run-${run}`, sites: [] }, account);
  expect((await readSources(store)).length).toBe(200);
  expect(await messagesOf(shop.queue)).toEqual([expect.stringMatching(/^Source fleet last came/)]);
});

test("a refusal to close missing rows, and a new critical that a wildcard would close, are listed", async () => {
  const { queue, producer } = await openQueue();
  await producer.sync([order("A", "minor"), order("B", "minor")], FLEET);
  await producer.sync([order("A", "minor")], { ...FLEET, closeMissing: true });
  const file = Buffer.from("orderId,vehicle,severityBand,status\nC,T7,critical,Triage\n");
  await syncFile(queue, [file], { source: "dvir", mapping: { statuses: { "*": "completed" } } });
  const left = (await queue.attention()).filter(({ kind }) => kind === "sync-review");
  expect(left.map(({ message }) => message)).toEqual([
    expect.stringMatching(/^Source fleet closed none of its missing rows: 1 of/),
    expect.stringMatching(/T7.* left for a person by dvir. It is critical, and only the catch-all/),
  ]);
});

test("a source is silent after twice its longest gap, and a dismissal lasts until it syncs again", async () => {
  const shop = await openQueue();
  const { queue, advance } = shop;
  await syncEvery(shop, DAY, 4);
  await advance(2 * DAY - 1);
  expect(await messagesOf(queue)).toEqual([]);
  await advance(1);
  expect(await messagesOf(queue)).toEqual(["Source fleet last came 2d ago, and its longest gap before that was 1d."]);
  await dismissAll(shop);
  await advance(5 * DAY);
  expect(await messagesOf(queue)).toEqual([]);
  // That week's gap is forgotten 30 days later.
  await syncEvery(shop, DAY, 33);
  await advance(2 * DAY);
  expect(await queue.attention()).toMatchObject([{ kind: "source-silent", orderId: null }]);
});

test("a feed that syncs every few seconds keeps a record of one size", async () => {
  const shop = await openQueue();
  const size = async () => (await rawClient().hvals(storeOf(shop.queue).key("sources"))).join().length;
  await syncEvery(shop, 5 * SECOND, 3);
  const before = await size();
  await syncEvery(shop, 5 * SECOND, 40);
  expect([before > 0, await size()]).toEqual([true, before]);
});

test.for([{ from: "fleet" }, { orderIds: ["RO-1"] }])(
  "a one-off, or a source handed over by %o, is never silent",
  async (orders) => {
    const shop = await openQueue();
    await syncEvery(shop, HOUR, 4);
    await shop.producer.setSource("fleetio", orders);
    for (let tries = 0; tries < 4; tries++) {
      await shop.advance(MINUTE);
      await shop.producer.sync([order("RO-2", "minor")], { source: "once" });
    }
    await shop.advance(9 * DAY);
    expect(await messagesOf(shop.queue)).toEqual([]);
  },
);

test("a token for one site sees and dismisses only its own items", async () => {
  const { api, token, producer } = await openServer();
  const [reno, elko] = [await token("reno", "shop", ["reno"]), await token("elko", "shop", ["elko"])];
  await producer.enqueue(order("1042", "major", { sites: ["reno"] }));
  await reno.api("POST /v1/sync", { ...FLEET, rows: [order("1042", "minor", { vehicle: "T9" }), { orderId: "bad" }] });
  await elko.api("POST /v1/sync", { ...FLEET, rows: [] });
  const { items } = (await reno.api("GET /v1/attention")).body;
  const ids = items.map(({ id }) => id);
  expect([items.length, (await api("GET /v1/attention?kind=sync-review")).body.items]).toEqual([2, items]);
  expect((await elko.api("GET /v1/attention")).body.items).toEqual([]);
  expect((await elko.api("POST /v1/attention/dismiss", { ids })).status).toBe(404);
  expect((await reno.api("POST /v1/attention/dismiss", { ids })).body).toEqual({ dismissed: 2 });
  expect((await api("GET /v1/attention")).body.items).toEqual([]);
});
