import { Scheduler } from "bayline";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Calendar, shiftsSchema } from "../../packages/core/src/index.ts";
import { resetClock, storeOf } from "../../packages/store/src/index.ts";
import { DAY, HOUR, idsOf, MINUTE, order, rawClient } from "../support/index.ts";
import { onTruck, openShop } from "./shop.ts";

const days = { shift: { hours: "06:00-14:30", days: "mon-fri", timezone: "UTC" } };
const evenings = { shift: { hours: "14:00-22:00", days: "mon-fri", timezone: "UTC" } };
/** The first of January is a Thursday. */
const at = (day, time) => `2026-01-${String(day).padStart(2, "0")}T${time}:00.000Z`;

test("duty in Redis is what core's calendar says, in any zone, around changes of the clocks, for a century", async () => {
  const timezone = fc.constantFrom("America/Chicago", "Europe/London", "Australia/Lord_Howe", "Asia/Kathmandu", "UTC");
  const pattern = fc.record({
    hours: fc.constantFrom("06:00-14:30", "22:00-06:00", "01:30-02:30", "02:15-02:45", "00:00-24:00", "02:00-01:00"),
    days: fc.constantFrom("mon-fri", "sun", "sat,sun", "fri-mon", "tue-sun"),
  });
  const shift = fc
    .tuple(fc.array(pattern, { minLength: 1, maxLength: 3 }), timezone)
    .map(([patterns, timezone]) => patterns.map((pattern) => ({ ...pattern, timezone })));
  const season = fc.record({ year: fc.integer({ min: 2026, max: 2126 }), month: fc.constantFrom(2, 9) });
  const property = fc.asyncProperty(fc.array(shift, { minLength: 8, maxLength: 8 }), season, async (shifts, from) => {
    const { queue, roster } = await openShop(
      Object.fromEntries(shifts.map((shift, index) => [index, { shifts: shift }])),
    );
    const calendars = shifts.map((shift) => new Calendar(shiftsSchema.parse(shift)));
    const start = Date.UTC(from.year, from.month, 1);
    for (let now = start; now < start + 40 * DAY; now += 41 * HOUR + 15 * MINUTE) {
      await queue.setClock(now);
      const expected = calendars.map((calendar) => {
        const { opens, closes } = calendar.spellFrom(now);
        return opens <= now
          ? { onDuty: true, onUntil: closes === Infinity ? null : new Date(closes).toISOString() }
          : { onDuty: false, offUntil: new Date(opens).toISOString() };
      });
      expect(await roster.list()).toMatchObject(expected);
    }
  });
  await fc.assert(property, { seed: 13, numRuns: 12 });
});

test("roster off skips the present shift or else the next, and roster on outside a shift is 4 hours of overtime", async () => {
  const { roster, goTo, mechanic } = await openShop({ a: days });
  expect(await mechanic("a")).toMatchObject({ ...days, onDuty: false, offUntil: at(1, "06:00") });
  expect((await roster.off("a")).mechanic.offUntil).toBe(at(2, "06:00"));
  await goTo(at(2, "09:00"));
  expect((await roster.off("a")).mechanic.offUntil).toBe(at(5, "06:00"));
  expect((await roster.on("a")).mechanic.onUntil).toBe(at(2, "14:30"));
  await goTo(at(3, "08:00"));
  expect((await roster.on("a")).mechanic.onUntil).toBe(at(3, "12:00"));
  await goTo(at(3, "12:00"));
  expect((await mechanic("a")).onDuty).toBe(false);
  await roster.on("a");
  expect((await roster.off("a")).mechanic.offUntil).toBe(at(5, "06:00"));
  await goTo(at(5, "04:00"));
  expect((await roster.on("a")).mechanic.onUntil).toBe(at(5, "14:30"));
});

test("both take a time, with a shift or without, and a correction does not end time off", async () => {
  const { roster, goTo } = await openShop({ a: days, b: {}, c: {} });
  await roster.off("a", { until: at(7, "10:00") });
  await roster.add({ name: "a", site: "reno", skills: ["air"], ...days });
  await roster.off("b", { until: at(2, "00:00") });
  await roster.on("c", { until: at(2, "00:00") });
  await goTo(at(6, "09:00"));
  expect(await roster.list()).toMatchObject([{ offUntil: at(7, "10:00") }, { onDuty: true }, { onDuty: false }]);
  await roster.on("a", { until: at(6, "12:00") });
  await goTo(at(6, "12:00"));
  expect((await roster.list())[0]).toMatchObject({ onDuty: false, offUntil: at(7, "06:00") });
  await expect(roster.off("a", { until: at(1, "00:00") })).rejects.toThrow("until has already passed");
});

test("at a shift's end unstarted work and criticals go back, and started work stays overnight but not over a weekend", async () => {
  const { queue, producer, pass, goTo } = await openShop({ a: { ...days, capacity: 3 } });
  await producer.enqueueMany([order("critical", "critical"), order("started", "major"), order("unstarted", "minor")]);
  expect(await pass()).toEqual([]);
  await goTo(at(1, "06:00"));
  await pass();
  for (const id of ["critical", "started"]) await producer.start(id, { mechanic: "a" });
  // From here on nothing writes, so reads alone must follow the clock.
  await goTo(at(1, "14:30"));
  expect(await queue.list()).toMatchObject([
    { orderId: "critical", mechanic: null, startedAt: null, partDone: true },
    { orderId: "unstarted", partDone: false },
  ]);
  expect(await queue.stats()).toMatchObject({ waiting: 2, assigned: 1 });
  expect(await queue.get("started")).toMatchObject({ mechanicOffDuty: true, goesBackAt: at(2, "14:30") });
  await goTo(at(2, "06:00"));
  expect(await queue.get("started")).toMatchObject({ mechanic: "a", mechanicOffDuty: false });
  await goTo(at(5, "06:00"));
  expect(await queue.get("started")).toMatchObject({ state: "waiting", partDone: true, visitSite: null });
  expect(await pass()).toEqual(["critical to a", "started to a", "unstarted to a"]);
  expect((await queue.get("started")).partDone).toBe(true);
  expect((await producer.complete("started", { mechanic: "a" })).order.partDone).toBe(false);
});

test("a colleague takes over work left overnight only when there is nothing else to do", async () => {
  const { queue, producer, assigner, pass, goTo } = await openShop({
    a: days,
    b: evenings,
    far: { ...evenings, site: "elko" },
  });
  await goTo(at(1, "13:00"));
  await producer.enqueue(order("begun", "major"));
  await pass();
  await producer.start("begun", { mechanic: "a" });
  await producer.enqueue(order("other", "minor", { sites: ["reno"] }));
  await goTo(at(1, "15:00"));
  expect(await pass()).toEqual(["other to b"]);
  await producer.complete("other", { mechanic: "b" });
  expect((await assigner.next({ mechanic: "b" })).order).toMatchObject({ orderId: "begun", partDone: true });
  expect((await queue.history("begun")).at(-1)).toMatchObject({ type: "assigned", from: "a", mechanic: "b" });
});

test("time off duty is not work", async () => {
  const { producer, roster, pass, goTo } = await openShop({ a: days, b: {} });
  await goTo(at(1, "13:30"));
  await producer.enqueueMany([order("a", "major"), order("b", "minor")]);
  await pass();
  for (const id of ["a", "b"]) await producer.start(id, { mechanic: id });
  await goTo(at(1, "14:30"));
  await roster.off("b");
  await goTo(at(2, "06:00"));
  await roster.on("b");
  await goTo(at(2, "07:00"));
  for (const id of ["a", "b"]) await producer.complete(id, { mechanic: id });
  expect(await roster.list()).toMatchObject([{ minutesWorked: 60 }, { minutesWorked: 60 }]);
  await goTo(at(5, "06:00"));
  expect((await roster.list())[0].minutesWorked).toBe(0);
});

test("an expected start counts only hours on duty, while age and deadline go by the wall clock", async () => {
  const { queue, producer, pass, goTo } = await openShop({ a: days });
  await goTo(at(2, "13:30"));
  await producer.enqueueMany(["first", "second", "third"].map((id) => order(id, "major")));
  await pass();
  expect((await queue.explain("third")).expectedStart.at).toBe(at(5, "09:00"));
  await goTo(at(4, "12:00"));
  const { expectedStart, order: first } = await queue.explain("first");
  expect([expectedStart.at, first.lane, first.slaDeadline]).toEqual([at(5, "06:00"), "escalated", at(5, "13:30")]);
});

test("a critical that is not started within 30 minutes is flagged", async () => {
  const { queue, producer, pass, advance } = await openShop({ a: {} });
  await producer.enqueue(order("RO-1", "critical"));
  await pass();
  await advance(30 * MINUTE - 1);
  expect(await queue.list({ only: "start-overdue" })).toEqual([]);
  await advance(1);
  expect(idsOf(await queue.list({ only: "start-overdue" }))).toEqual(["RO-1"]);
  expect((await queue.stats()).startOverdue).toBe(1);
  expect((await producer.start("RO-1", { mechanic: "a" })).startOverdue).toBe(false);
});

test("an import corrects mechanics, who keep their jobs and their time off, and refuses a bad list whole", async () => {
  const { queue, producer, roster, pass, goTo } = await openShop({ a: {}, sick: {}, left: { site: "elko" } });
  await goTo(at(1, "08:00"));
  await roster.off("sick");
  await producer.enqueue(order("RO-1", "major", { sites: ["reno"] }));
  await pass();
  const table = [
    { name: "a", site: "reno", ...days },
    { name: "sick", site: "reno", skills: ["air"] },
    { name: "new", site: "reno", ...evenings },
  ];
  await expect(roster.import([...table, { name: "A", site: "ely" }])).rejects.toThrow("has A twice");
  expect(await roster.import(table)).toMatchObject({ added: ["new"], corrected: ["a", "sick"], notGiven: ["left"] });
  expect(await queue.get("RO-1")).toMatchObject({ mechanic: "a", goesBackAt: at(1, "14:30") });
  expect((await roster.list()).at(-1)).toMatchObject({ name: "sick", onDuty: false });
  const { lastEventId } = await queue.info();
  expect((await roster.import(table)).unchanged).toHaveLength(3);
  expect((await queue.info()).lastEventId).toBe(lastEventId);
});

test("shifts go on after the clock has been a year ahead, and a reset then frees the trucks and jobs of that time", async () => {
  const { queue, producer, pass, goTo } = await openShop({ a: days, b: days, e: { ...days, site: "elko" } });
  await goTo("2027-01-04T08:00Z");
  await producer.enqueueMany([order("held", "major", { sites: ["reno"] }), onTruck("done", "major", ["reno"])]);
  await pass();
  await producer.complete("done", { mechanic: "b" });
  await goTo(at(1, "05:00"));
  await producer.enqueueMany([order("critical", "critical", { sites: ["reno"] }), onTruck("elko", "major", ["elko"])]);
  expect(await pass()).toEqual([]);
  await goTo(at(1, "06:00"));
  expect(await pass()).toEqual(["critical to b"]);

  await resetClock(storeOf(queue));
  await new Scheduler(queue).sweep();
  expect(await queue.get("held")).toMatchObject({ mechanic: "a", goesBackAt: at(1, "14:30") });
  await goTo(at(1, "06:30"));
  expect(await pass()).toEqual(["elko to e"]);
});

test("a mechanic with several shifts works each, and keeps begun work over the breaks of a split shift", async () => {
  const shifts = ["06:00-10:00", "12:00-14:00", "16:00-20:00"].map((hours) => ({ ...days.shift, hours }));
  const { queue, producer, roster, pass, goTo, mechanic } = await openShop({ a: { shifts } });
  await goTo(at(5, "09:00"));
  await producer.enqueue(order("RO-1", "major"));
  await pass();
  expect((await producer.start("RO-1", { mechanic: "a" })).goesBackAt).toBe(at(9, "20:00"));
  await goTo(at(5, "11:00"));
  expect(await mechanic("a")).toMatchObject({ shifts, shift: shifts[0], offUntil: at(5, "12:00") });
  expect((await queue.get("RO-1")).mechanicOffDuty).toBe(true);
  const entry = { name: "a", site: "reno", shifts };
  expect((await roster.add({ ...entry, shift: shifts[0] })).mechanic.shifts).toEqual(shifts);
  await expect(roster.add({ ...entry, ...evenings })).rejects.toThrow("give only one of the two");
  const abroad = [shifts[0], { ...shifts[1], timezone: "Europe/Oslo" }];
  await expect(roster.add({ ...entry, shifts: abroad })).rejects.toThrow("one time zone");
});

test.each([
  ["no shift", "no shift", {}, {}],
  ["no shift", "a shift", {}, days],
  ["a shift", "no shift", days, {}],
  ["a shift", "another", days, evenings],
])("time off outlasts a correction from %s to %s", async (_, __, before, after) => {
  const { roster, goTo } = await openShop({ away: before, sick: before });
  await roster.off("away", { until: at(8, "14:00") });
  await goTo(at(1, "14:00"));
  await roster.off("sick");
  for (const name of ["away", "sick"]) await roster.add({ name, site: "reno", skills: ["air"], ...after });
  expect(await roster.list()).toMatchObject([{ onDuty: false, offUntil: at(8, "14:00") }, { onDuty: false }]);
  expect((await roster.on("sick")).mechanic.onDuty).toBe(true);
});

test.each([
  ["newer data stay", "2999a", "13:00"],
  [
    "release 0.2.0 stay, unless this process's data are later than it",
    null,
    process.versions.tz > "2026a" ? "14:00" : "13:00",
  ],
  ["older data are replaced", "2001a", "14:00"],
])("a zone's rules from %s", async (_, version, opens) => {
  const shift = { ...days.shift, timezone: "America/Los_Angeles" };
  const { queue, roster } = await openShop({ a: { shift } });
  const [redis, meta] = [rawClient(), storeOf(queue).key("meta")];
  // By these rules the zone keeps summer time all year.
  await redis.hset(meta, `zone:${shift.timezone}`, `${"0".repeat(13)}${-7 * HOUR}`);
  const field = `zoneVersion:${shift.timezone}`;
  await (version ? redis.hset(meta, field, version) : redis.hdel(meta, field));
  await roster.add({ name: "b", site: "reno", shift });
  expect(await roster.list()).toMatchObject([{ offUntil: at(1, opens) }, { offUntil: at(1, opens) }]);
});
