// What the audit and the report share: one reading of an order's events.
import { Assigner, audit, Dispatcher, report, Scheduler } from "bayline";
import { expect, test } from "vitest";
import { syncFile } from "../../packages/intake/src/index.ts";
import { streamOf } from "../../packages/intake/test/files.ts";
import { DAY, drain, HOUR, openQueue, order, START } from "../support/index.ts";
import { rewriteAsOlder } from "./older.ts";

const JANUARY = { from: "2026-01-01", to: "2026-01-31", timezone: "UTC" };
const days = (spans, name) => spans.map((span) => `${span[name]} ${span.ms / DAY}`);
const causes = ({ ahead }) => ahead.map(({ orderId, cause }) => `${orderId} ${cause}`);

test.each([
  ["nothing has noticed the hold's end", false, false],
  ["a sweep has noticed the hold's end", true, false],
  ["0.2.0 wrote its events, and noticed nothing", false, true],
  ["0.2.0 wrote its events, and noticed", true, true],
])("work planned for day 10 and held on day 1 has not waited by day 9, when %s", async (_, isNoticed, isOlder) => {
  const { queue, producer, dispatcher, advance } = await openQueue();
  await producer.enqueue(order("x", "minor", { notBefore: START + 10 * DAY }));
  await advance(DAY);
  await producer.defer("x", { reason: "parts", until: START + 2 * DAY });
  await advance(4 * DAY);
  if (isNoticed) await new Scheduler(queue).sweep();
  await advance(4 * DAY);
  if (isOlder) await rewriteAsOlder(queue, "0.2.0");
  const early = await audit(queue, "x");
  expect(days(early.periods, "standing")).toEqual(["not-due 1", "hold 1", "not-due 7"]);
  expect(early.waitedMs).toBe(0);

  await advance(3 * DAY);
  await dispatcher.claim();
  const later = await audit(queue, "x");
  expect(days(later.periods, "standing")).toEqual(["not-due 1", "hold 1", "not-due 8", "waiting 2", "claimed 0"]);
  expect(later).toMatchObject({ waitedMs: 2 * DAY, beforeQueueMs: 0 });
  expect((await report(queue, JANUARY)).total).toMatchObject({ holdHours: 24, p95WaitHours: 48 });
});

/** Leaves an order part done, and waiting. */
async function begin({ queue, producer }, id) {
  await new Assigner(queue).override(id, { mechanic: "m-1", reason: "to begin it" });
  await producer.start(id, { mechanic: "m-1" });
  await producer.release(id, { mechanic: "m-1" });
}

test("the audit names a near hard deadline and part-done work, and blames no claimer for following them", async () => {
  const shop = await openQueue();
  const { queue, producer, dispatcher, advance } = shop;
  const hard = (id, day) => order(id, "minor", { slaDeadline: START + day * DAY, hardDeadline: true });
  await producer.enqueue(order("begun", "minor"));
  await begin(shop, "begun");
  await producer.enqueueMany([
    order("major", "major", { reportedAt: START - 9 * DAY }),
    order("planned", "major", { reportedAt: START - 20 * DAY, notBefore: START + DAY }),
    hard("later", 9),
    hard("sooner", 8),
  ]);
  await advance(3 * DAY);
  expect(await drain(dispatcher)).toEqual(["sooner", "later", "begun", "major", "planned"]);
  const front = ["sooner hard-deadline", "later hard-deadline", "begun part-done"];
  expect(causes(await audit(queue, "later"))).toEqual(front.slice(0, 1));
  expect(causes(await audit(queue, "begun"))).toEqual(front.slice(0, 2));
  expect(causes(await audit(queue, "planned"))).toEqual([...front, "major older"]);
  expect(days((await audit(queue, "later")).lanes, "lane")).toEqual(["minor 2", "escalated 1"]);
});

test("part-done work is judged by the order of its release, before an upgrade and after", async () => {
  const shop = await openQueue();
  const { queue, producer, advance } = shop;
  await producer.enqueueMany([order("x", "minor", { skills: ["weld"] }), order("a", "major"), order("b", "major")]);
  await begin(shop, "x");
  const unskilled = new Dispatcher(queue, { skills: [] });
  await unskilled.complete(await unskilled.claim());
  await advance(DAY);
  await rewriteAsOlder(queue, "0.2.0");
  await advance(DAY);
  await unskilled.claim();
  const answer = await audit(queue, "x");
  expect(causes(answer)).toEqual(["a better-lane", "b could-not-take"]);
  expect(days(answer.lanes, "lane")).toEqual(["minor 1", "escalated 1"]);
});

test("a hard deadline is missed once, when it comes, and is met only by completing the order in time", async () => {
  const { queue, producer, advance } = await openQueue();
  const ids = ["met", "late", "open", "cancelled", "soft"];
  await producer.enqueueMany(
    ids.map((id) => order(id, "minor", { slaDeadline: START + DAY + HOUR, hardDeadline: id !== "soft" })),
  );
  await producer.complete("met");
  await producer.cancel("cancelled", { reason: "sold" });
  await advance(2 * DAY);
  await producer.note("open", "still no bay");
  await producer.complete("late");
  const on = async (day) => {
    const { total } = await report(queue, { from: day, to: day, timezone: "UTC" });
    return [total.hardDeadlinesMet, total.hardDeadlinesMissed];
  };
  expect([await on("2026-01-01"), await on("2026-01-02"), await on("2026-01-03")]).toEqual([
    [1, 0],
    [0, 2],
    [0, 0],
  ]);
});

test("a vehicle is the cause only while it is away, or at another site", async () => {
  const { queue, producer, advance } = await openQueue();
  await producer.enqueue(order("x", "major", { sites: ["reno", "elko"], skills: ["weld"] }));
  await producer.enqueueMany(["away", "back", "at-elko"].map((id) => order(id, "minor", { sites: ["reno"] })));
  const reno = new Dispatcher(queue, { site: "reno", skills: [] });
  await producer.locate("truck-x", { awayUntil: START + HOUR });
  await reno.complete(await reno.claim());
  await advance(HOUR);
  await reno.complete(await reno.claim());
  await producer.locate("truck-x", { at: "elko" });
  await reno.claim();
  expect(causes(await audit(queue, "x"))).toEqual(["away vehicle-away", "back could-not-take", "at-elko vehicle-away"]);
});

test("a truck that was already away when its order arrived is the cause, however many others have moved since", async () => {
  const { queue, producer, dispatcher, advance } = await openQueue();
  await producer.locate("truck-x", { at: "reno" });
  await producer.locate("TRUCK-X", "away");
  await advance(HOUR);
  await Promise.all(Array.from({ length: 600 }, (_, index) => producer.locate(`other-${index}`, "away")));
  await producer.enqueueMany([order("x", "major"), order("passes", "minor")]);
  await dispatcher.claim();
  expect(causes(await audit(queue, "x"))).toEqual(["passes vehicle-away"]);
});

test("downtime follows a corrected closing and report time, and owns up to a closing with no time of day", async () => {
  const { queue, producer, advance } = await openQueue();
  const sync = (status, reportedAt, closedAt) => {
    const file = `orderId,vehicle,outOfService,status,reportedAt,closedAt\nx,T7,yes,${status},${reportedAt},${closedAt}\n`;
    return syncFile(queue, streamOf(file), { mapping: { timezone: "UTC" } });
  };
  const figures = async () => {
    const { total, notices } = await report(queue, { ...JANUARY, to: "2026-01-04" });
    return { ...total, notices };
  };
  await advance(12 * HOUR);
  await sync("open", "2026-01-01 06:00", "");
  await producer.update("x", { reportedAt: START + 4 * HOUR }, { reason: "the driver rang earlier" });
  await advance(4 * DAY);
  await sync("cancelled", "2026-01-01 06:00", "2026-01-03");
  expect(await figures()).toMatchObject({
    ...{ outOfServiceHours: 44, cancelled: 1, completed: 0, dateOnlyClosings: 1 },
    notices: [expect.stringContaining("rest on 1 closing date with no time of day")],
  });
  await producer.note("x", "it was repaired after all");
  await sync("completed", "2026-01-01 06:00", "2026-01-03 15:00");
  expect(await figures()).toMatchObject({
    ...{ outOfServiceHours: 59, cancelled: 0, completed: 1, dateOnlyClosings: 0 },
    notices: [],
  });
  expect((await audit(queue, "x")).periods).toMatchObject([
    { standing: "waiting", to: "2026-01-03T15:00:00.000Z" },
    { standing: "closed", ms: 0 },
  ]);
});

test("an earlier report that is merged adds to the wait, and to downtime only if it says out of service", async () => {
  const { queue, producer, dispatcher, advance } = await openQueue();
  await advance(10 * HOUR);
  const leak = (id, vehicle, outOfService, reportedAt) =>
    order(id, "critical", { vehicle, defectKey: "leak", outOfService, reportedAt });
  await producer.enqueueMany([leak("a", "T1", true), leak("a2", "T1", false, START)]);
  await producer.enqueueMany([leak("b", "T2", true), leak("b2", "T2", true, START)]);
  await advance(2 * HOUR);
  await drain(dispatcher);
  expect(await report(queue, JANUARY)).toMatchObject({
    total: { p50WaitHours: 12 },
    mostDowntime: [
      { vehicle: "T2", outOfServiceHours: 12 },
      { vehicle: "T1", outOfServiceHours: 2 },
    ],
  });
});

test("a source may correct a closing that its sync made under 0.2.0", async () => {
  const { queue, producer, advance } = await openQueue();
  await producer.sync([order("x", "minor")]);
  await advance(DAY);
  await producer.sync([{ orderId: "x", status: "completed" }]);
  await rewriteAsOlder(queue, "0.2.0");
  await producer.sync([{ orderId: "x", status: "completed", closedAt: START + HOUR }]);
  expect((await queue.get("x")).closedAt).toBe("2026-01-01T01:00:00.000Z");
});
