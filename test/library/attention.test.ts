import { Assigner, Dispatcher, Roster } from "bayline";
import { expect, test } from "vitest";
import { readAttention, storeOf } from "../../packages/store/src/index.ts";
import { DAY, HOUR, MINUTE, openQueue, order, START } from "../support/index.ts";

const iso = (ms) => new Date(START + ms).toISOString();
const listOf = async (queue, options = {}) =>
  (await queue.attention(options)).map(({ kind, orderId }) => `${kind} ${orderId}`);

const ROUTES = {
  retune: ({ producer }) => producer.retune([{ orderId: "RO-1", severityBand: "critical" }], { reason: "worse" }),
  merge: ({ producer }) => producer.enqueue(order("RO-2", "critical", { vehicle: "T7", defectKey: "brakes" })),
  update: ({ producer }) => producer.update("RO-1", { outOfService: true }),
  sync: ({ producer }) => producer.sync([order("RO-1", "critical", { vehicle: "T7", defectKey: "brakes" })]),
  async reopen(shop) {
    await ROUTES.retune(shop);
    await shop.producer.cancel("RO-1", { reason: "a slip" });
    await shop.advance(DAY);
    await shop.producer.reopen("RO-1", { reason: "it is real" });
  },
};

test.for(Object.keys(ROUTES))("an old order that becomes critical by %s has 15 minutes from then", async (route) => {
  const shop = await openQueue();
  const { queue, producer, advance } = shop;
  await producer.enqueue(order("RO-1", "minor", { vehicle: "T7", defectKey: "brakes" }));
  await advance(3 * DAY);
  await ROUTES[route](shop);
  const { now } = await queue.info();
  await advance(15 * MINUTE - 1);
  expect(await queue.attention()).toEqual([]);
  await advance(1);
  expect(await queue.attention()).toMatchObject([
    { kind: "critical-unattended", orderId: "RO-1", since: now, message: expect.stringContaining("waited 15m") },
  ]);
});

test("an older, lesser report does not lengthen a critical's wait", async () => {
  const { queue, producer } = await openQueue();
  const defect = { vehicle: "T7", defectKey: "brakes" };
  await producer.enqueue(order("RO-1", "critical", defect));
  await producer.enqueue(order("RO-2", "minor", { ...defect, reportedAt: START - DAY }));
  expect(await queue.attention()).toEqual([]);
});

test("a critical is listed while nobody on duty could take it, or it is not started, held or left", async () => {
  const { queue, producer, advance } = await openQueue();
  const roster = new Roster(queue);
  await roster.add({ name: "Ana", site: "Reno" });
  await roster.add({ name: "Bo", site: "Elko" });
  await roster.off("Ana");
  await producer.enqueue(order("RO-1", "critical", { vehicle: "T7", sites: ["Reno"], summary: "No\nbrakes" }));
  expect(await queue.attention()).toMatchObject([
    {
      since: iso(0),
      message:
        "T7 at Reno: No brakes (RO-1) has waited under a minute as a critical, and nobody who could take it is on duty.",
    },
  ]);
  expect(await listOf(queue, { sites: ["elko"] })).toEqual([]);
  await roster.on("Ana");
  expect(await listOf(queue)).toEqual([]);
  await new Assigner(queue).pass();
  await advance(30 * MINUTE);
  expect((await queue.attention())[0].message).toContain("Ana was given it 30m ago, and has not started");
  await producer.start("RO-1", { mechanic: "Ana" });
  expect(await listOf(queue)).toEqual([]);
  await advance(HOUR);
  await producer.defer("RO-1", { mechanic: "Ana", reason: "parts" });
  expect(await queue.attention()).toMatchObject([{ kind: "critical-on-hold", since: iso(90 * MINUTE) }]);
  await producer.enqueue(order("RO-2", "major", { sites: ["Reno"] }));
  await new Assigner(queue).pass();
  await producer.start("RO-2", { mechanic: "Ana" });
  await roster.off("Ana");
  expect(await listOf(queue)).toEqual(["critical-on-hold RO-1", "mechanic-off-duty RO-2"]);
  expect(await listOf(queue, { sites: ["elko"] })).toEqual([]);
});

test("a critical stays unattended while a program that has failed with it tries again", async () => {
  const { queue, producer, advance } = await openQueue();
  const dispatcher = new Dispatcher(queue, { name: "router" });
  await producer.enqueue(order("RO-1", "critical", { reportedAt: START - HOUR }));
  const claim = await dispatcher.claim();
  expect(await listOf(queue)).toEqual([]);
  await dispatcher.fail(claim, new Error("timed out"));
  await advance(MINUTE);
  const [{ id }] = await queue.attention();
  await dispatcher.claim();
  expect(await queue.attention()).toMatchObject([{ id, message: expect.stringContaining("again after 1 failure") }]);
});

test("a hard deadline that the plan will miss is listed with why, until its order is closed", async () => {
  const { queue, producer, advance } = await openQueue();
  await new Roster(queue).add({ name: "Ana", site: "Reno" });
  const hard = { sites: ["Reno"], hardDeadline: true, slaDeadline: START + 2 * DAY };
  await producer.enqueueMany([order("in-time", "minor", hard), order("held", "minor", hard)]);
  await producer.defer("held", { reason: "parts" });
  expect(await queue.attention()).toMatchObject([
    { kind: "at-risk", orderId: "held", message: expect.stringMatching(/in 2d: it is on hold with no end date/) },
  ]);
  expect(await listOf(queue, { sites: ["elko"] })).toEqual([]);
  await producer.cancel("held", { reason: "sold" });
  expect(await listOf(queue)).toEqual([]);
  await advance(3 * DAY);
  expect(await queue.attention()).toMatchObject([{ kind: "at-risk", orderId: "in-time", since: iso(2 * DAY) }]);
});

test("thousands of items give a bounded list, worst first, with totals that say where counting stopped", async () => {
  const { queue, producer } = await openQueue();
  await new Roster(queue).add({ name: "Ana", site: "Reno" });
  await producer.enqueueMany(Array.from({ length: 1100 }, (_, n) => order(`c${n}`, "critical", { sites: ["Rneo"] })));
  const { items, kinds } = await readAttention(storeOf(queue), { limit: 2 });
  expect(items.map(({ kind, orderId }) => `${kind} ${orderId}`)).toEqual([
    "critical-unattended c0",
    "critical-unattended c1",
    "unserviceable c0",
    "unserviceable c1",
  ]);
  expect(kinds.filter(({ total }) => total > 0).map(({ heading }) => heading)).toEqual([
    "over 1,000 criticals unattended",
    "1,100 orders unserviceable by anyone on the roster",
  ]);
});
