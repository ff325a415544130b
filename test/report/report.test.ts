import { Assigner, connect, Roster, report, Scheduler } from "bayline";
import { expect, test } from "vitest";
import { loadSample, QUEUE_NAME } from "../format/samples.ts";
import { afterUse, DAY, HOUR, MINUTE, openQueue, order, START, startRedis } from "../support/index.ts";
import { rewriteAsOlder } from "./older.ts";
import { workWeek } from "./week.ts";

const UTC = { timezone: "UTC" };
const FIRST_WEEK = { from: "2026-01-01", to: "2026-01-07", ...UTC };

test("by default it covers the last seven whole days of the zone, and writes nothing", async () => {
  const shop = await openQueue();
  await workWeek(shop);
  const { lastEventId } = await shop.queue.info();
  expect(await report(shop.queue, UTC)).toMatchObject({
    ...FIRST_WEEK,
    notices: [],
    total: { opened: 4, completed: 2, completedOnTime: 1, outOfServiceHours: 9, holdHours: 157, visits: 3, repeats: 1 },
    previous: { from: "2025-12-25", to: "2025-12-31", total: { opened: 0, p50WaitHours: null } },
  });
  expect(await report(shop.queue, { timezone: "Pacific/Honolulu" })).toMatchObject({
    from: "2025-12-31",
    to: "2026-01-06",
  });
  expect((await shop.queue.info()).lastEventId).toBe(lastEventId);
});

test("a site that no order or mechanic has gets a notice, and a quiet site does not", async () => {
  const shop = await openQueue();
  await workWeek(shop);
  await new Roster(shop.queue).add({ name: "Idle", site: "Ely" });
  const { notices } = await report(shop.queue, { ...FIRST_WEEK, sites: ["rneo", "reno", "ely"] });
  expect(notices).toEqual([expect.stringMatching(/^No order .* "rneo", and no mechanic/)]);
});

test("a period that is over keeps its figures, whatever is done to its orders later", async () => {
  const shop = await openQueue();
  const { queue, producer, advance } = shop;
  await workWeek(shop);
  const monday = await report(queue, FIRST_WEEK);
  await producer.reopen("RO-4");
  await producer.update("RO-4", { outOfService: false }, { force: true, reason: "wrong truck" });
  await producer.update("RO-2", { sites: ["Reno"], slaDeadline: START + 99 * DAY });
  await producer.enqueue(order("RO-3", "critical", { vehicle: "00603", outOfService: true }));
  await advance(40 * DAY);
  for (const id of ["RO-2", "RO-3"]) await producer.complete(id);
  expect(await report(queue, FIRST_WEEK)).toEqual(monday);
});

test("the day on which the clocks go forward has 23 hours, and today runs to the present", async () => {
  const { queue, producer } = await openQueue();
  await producer.enqueue(order("out", "critical", { outOfService: true }));
  await queue.setClock("2026-03-09T06:30-04:00");
  const sunday = await report(queue, { from: "2026-03-08", timezone: "America/New_York" });
  expect([sunday.total.outOfServiceHours, sunday.previous.total.outOfServiceHours]).toEqual([23, 24]);
  await producer.enqueue(order("just now", "minor"));
  expect(await report(queue, { from: "today", to: "2026-03-15", timezone: "America/New_York" })).toMatchObject({
    notices: ["The period is not over: its figures run to 2026-03-09 06:30."],
    total: { opened: 1, outOfServiceHours: 6.5 },
    days: [{ day: "2026-03-09", openAtEnd: 2, lateAtEnd: 1 }],
    mostDowntime: [{ vehicle: "truck-out", outAtEnd: true }],
  });
});

test("it says when retention has cut into a period, even once retention has been lengthened", async () => {
  const shop = await openQueue();
  const { queue, advance } = shop;
  await workWeek(shop);
  await queue.setPolicy({ retentionMs: 5 * DAY });
  expect((await report(queue, FIRST_WEEK)).notices).toEqual([]);
  expect(await new Scheduler(queue).prune()).toEqual({ pruned: 1 });
  await queue.setPolicy({ retentionMs: 400 * DAY });
  await advance(14 * DAY);
  const noticesOf = async (from, to) => (await report(queue, { from, to, ...UTC })).notices;
  expect(await noticesOf("2026-01-01", "2026-01-07")).toEqual([
    expect.stringMatching(/^Retention has cut into this period .* 2026-01-01 11:00/),
  ]);
  expect(await noticesOf("2026-01-08", "2026-01-14")).toEqual([
    expect.stringMatching(/^Retention has cut into the period before/),
  ]);
  expect(await noticesOf("2026-01-15", "2026-01-21")).toEqual([]);
});

test("orders beyond one page, and an order with a very long history, all count", async () => {
  const { queue, producer, advance } = await openQueue();
  const ids = Array.from({ length: 1300 }, (_, index) => `o${index}`);
  await producer.enqueueMany(ids.map((id) => order(id, "minor", { outOfService: id === "o7" })));
  await Promise.all(ids.map(() => producer.note("o7", "called again")));
  await advance(HOUR);
  await Promise.all(ids.slice(0, 600).map((id) => producer.complete(id)));
  await advance(9 * DAY);
  await producer.enqueueMany(ids.map((id) => order(`later-${id}`, "minor")));
  await Promise.all(ids.slice(600).flatMap((id) => [producer.complete(id), producer.complete(`later-${id}`)]));
  expect((await report(queue, FIRST_WEEK)).total).toMatchObject({
    opened: 1300,
    completed: 600,
    openAtEnd: 700,
    outOfServiceHours: 1,
  });
});

test("a site is one whatever its capitals, and any name can be a site", async () => {
  const { queue, producer } = await openQueue();
  await producer.enqueueMany(["reno", "Reno", "__proto__"].map((site) => order(site, "minor", { sites: [site] })));
  const opened = async (options) =>
    Object.entries((await report(queue, { to: "today", ...UTC, ...options })).sites).map(([name, site]) => [
      name,
      site.opened,
    ]);
  expect(await opened({})).toEqual([
    ["__proto__", 1],
    ["Reno", 2],
  ]);
  expect(await opened({ sites: ["RENO", "Ely"] })).toEqual([
    ["Ely", 0],
    ["Reno", 2],
  ]);
});

test("history that 0.1.0 wrote gives the same figures, though its events say less", async () => {
  const shop = await openQueue();
  const { queue, producer, advance } = shop;
  await workWeek(shop);
  await new Roster(queue).add({ name: "m-13", site: "Reno" });
  await producer.enqueueMany(
    ["RO-5", "RO-6", "RO-7"].map((id) => order(id, "major", { vehicle: "00605", defectKey: id })),
  );
  for (const [id, pause] of Object.entries({ "RO-5": 20 * MINUTE, "RO-6": HOUR })) {
    await new Assigner(queue).override(id, { mechanic: "m-13", reason: "needed for a route" });
    await advance(HOUR);
    await producer.complete(id, { mechanic: "m-13" });
    await advance(pause);
  }
  await producer.enqueue(order("RO-3", "critical", { vehicle: "00603" }));
  await advance(DAY);
  await producer.enqueue(order("RO-3", "critical", { vehicle: "00603", outOfService: true }));
  await producer.enqueue(order("RO-8", "critical", { vehicle: "00605", defectKey: "RO-7", outOfService: true }));
  await producer.retune([{ orderId: "RO-2", severityBand: "minor" }], { reason: "seen" });
  await advance(2 * DAY);
  const period = { from: "2026-01-01", to: "2026-01-10", ...UTC };
  const expected = await report(queue, period);
  expect(expected.sites.Reno).toMatchObject({ visits: 3, overrides: 2 });
  await rewriteAsOlder(queue, "0.1.0");
  expect(await report(queue, period)).toEqual(expected);
});

test("the queue that 0.1.0 stored is reported on whole", async () => {
  const server = await startRedis();
  await loadSample(server.client(), 1);
  const queue = await connect({ redis: server.url, queue: QUEUE_NAME });
  afterUse(() => queue.close());
  // One order was out of service and one on hold, each from 00:25 on the first of these six days.
  expect((await report(queue, { from: "2026-01-01", ...UTC })).total).toMatchObject({
    ...{ opened: 11, completed: 1, cancelled: 1, openAtEnd: 9, visits: 1 },
    ...{ outOfServiceHours: 143.58, holdHours: 143.58 },
  });
});

test.each([
  [{ from: "2026-02-30" }, /from must be a day such as "2026-03-01"/],
  [{ from: "2025-12-20", to: "2025-12-19" }, /ends on 2025-12-19, before it starts/],
  [{ from: "2026-01-02", to: "2026-01-09" }, /starts on 2026-01-02, and today is 2026-01-01 in UTC/],
  [{ from: "0026-01-01" }, /a report covers 1830/],
  [{ timezone: "Reno" }, /timezone must be a time zone/],
])("the options %j are refused with the cause", async (options, message) => {
  await expect(report((await openQueue()).queue, { ...UTC, ...options })).rejects.toThrow(message);
});
