import { DEFAULT_POLICY, laneOf } from "bayline";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Calendar, calendars, Pace } from "../../packages/core/src/index.ts";
import { scheduleOf } from "../../packages/simulate/src/arrivals.ts";
import { runOf } from "../../packages/simulate/src/figures.ts";
import { optionsSchema } from "../../packages/simulate/src/options.ts";
import { Replay } from "../../packages/simulate/src/replay.ts";
import { scenariosOf } from "../../packages/simulate/src/scenarios.ts";
import { DAY, HOUR, order, START } from "../support/index.ts";

/** START is midnight on a Thursday. */
const at = (hours, more = {}) => ({ reportedAt: START + hours * HOUR, ...more });

/** Replays one scenario, and gives each order's start and end in hours. */
async function replay(orders, options, scenario = 0) {
  const settings = optionsSchema.parse(options);
  const bench = { shift: settings.shift, calendarOf: calendars(), pace: new Pace() };
  const given = orders.map((order) => ({ order }));
  const { arrivals } = await scheduleOf(given, settings.jobMinutes, bench.pace);
  const chosen = scenariosOf(settings, arrivals)[scenario];
  const outcome = await new Replay(chosen, arrivals, bench).run();
  const hours = outcome.jobs.map((job) => [
    job.orderId,
    [job.startedAt, job.finishedAt].map((time) => (time - START) / HOUR),
  ]);
  return { ...outcome, run: runOf(chosen, outcome), times: Object.fromEntries(hours) };
}

test("a critical goes next but interrupts nobody, even when it arrives just as a job ends", async () => {
  const orders = [
    order("a", "minor", at(0)),
    order("b", "major", at(1)),
    order("c", "critical", at(2, { estimatedMinutes: 30 })),
  ];
  expect((await replay(orders, { mechanics: 1 })).times).toEqual({ a: [0, 2], c: [2, 2.5], b: [2.5, 4.5] });
});

test("work stops at closing and over the weekend, and the next job is chosen at opening", async () => {
  const shift = { hours: "08:00-16:00", days: "mon-fri", timezone: "UTC" };
  const orders = [
    order("long", "minor", at(0, { estimatedMinutes: 600 })),
    order("fills-friday", "minor", at(1, { estimatedMinutes: 360 })),
    order("early", "minor", at(2)),
    order("sunday", "critical", at(80)),
  ];
  expect((await replay(orders, { mechanics: 1, shift })).times).toEqual({
    long: [8, 34],
    "fills-friday": [34, 40],
    sunday: [104, 106],
    early: [106, 108],
  });
});

test("a job that a shift's end leaves goes on from there, with a colleague on the next shift or after the weekend", async () => {
  const shift = (hours) => ({ hours, days: "mon-fri", timezone: "UTC" });
  const roster = [
    { name: "days", site: "reno", shift: shift("06:00-14:00") },
    { name: "evenings", site: "reno", shift: shift("16:00-20:00") },
  ];
  const orders = [
    order("thursday", "minor", at(12, { estimatedMinutes: 300 })),
    order("friday", "major", at(42, { estimatedMinutes: 180 })),
    order("sunday", "critical", at(80)),
  ];
  const { times, visits } = await replay(orders, { roster });
  expect(times).toEqual({ thursday: [12, 19], friday: [42, 105], sunday: [102, 104] });
  expect(visits).toBe(4);
});

test("a truck is finished in one visit, and goes to its next shop half an hour after leaving", async () => {
  const truck = (site, hour) => at(hour, { vehicle: "7", sites: [site] });
  const orders = [
    order("first", "minor", truck("reno", 0)),
    order("passed", "minor", at(0.5, { sites: ["reno"] })),
    order("second", "minor", truck("reno", 1)),
    order("elko", "major", truck("elko", 1)),
  ];
  const { times, visits } = await replay(orders, { mechanics: 1 });
  expect([times, visits]).toEqual([{ first: [0, 2], second: [2, 4], passed: [4, 6], elko: [4.5, 6.5] }, 3]);
  expect((await replay(orders, { mechanics: 1, policy: { finishVisits: false } })).visits).toBe(4);
});

test("a night shift follows its zone's clock through a change to summer time", () => {
  const calendar = new Calendar([{ hours: "22:00-06:00", days: "sat", timezone: "America/New_York" }]);
  const opens = calendar.nextOpen(Date.parse("2026-03-05T00:00Z"));
  expect(opens).toBe(Date.parse("2026-03-07T22:00-05:00"));
  const { closes } = calendar.spellFrom(opens);
  expect([closes, closes - opens]).toEqual([Date.parse("2026-03-08T06:00-04:00"), 7 * HOUR]);
  expect(calendar.nextOpen(closes)).toBe(Date.parse("2026-03-14T22:00-04:00"));
});

test("a reserved mechanic keeps a band moving while criticals fill the rest", async () => {
  const orders = [...["c1", "c2", "c3"].map((id) => order(id, "critical", at(0))), order("m", "minor", at(0))];
  const { times } = await replay(orders, { mechanics: 2, reserve: [{ bands: ["minor"], mechanics: 1 }] });
  expect(times).toEqual({ c1: [0, 2], c2: [2, 4], c3: [4, 6], m: [0, 2] });
});

test("a roster's sites, skills and capacity bind, and an order waits until it is due", async () => {
  const roster = [
    { name: "m-1", site: "Reno", skills: ["Brakes"], capacity: 2 },
    { name: "m-2", site: "elko" },
  ];
  const orders = [
    order("b1", "minor", at(0, { skills: ["brakes"] })),
    order("b2", "minor", at(0, { skills: ["brakes"] })),
    order("behind-both", "critical", at(1, { sites: ["RENO"] })),
    order("due", "major", at(0, { sites: ["elko"], notBefore: START + 9 * HOUR, estimatedMinutes: 0 })),
  ];
  expect((await replay(orders, { roster })).times).toEqual({
    b1: [0, 2],
    b2: [2, 4],
    "behind-both": [4, 6],
    due: [9, 9],
  });
});

test("first come, first served ignores bands and deadlines, yet counts by the true band", async () => {
  const orders = [
    order("a", "minor", at(0)),
    order("b", "minor", at(0, { defectKey: "leak" })),
    order("c", "critical", at(0)),
    order("b2", "major", at(1, { vehicle: "truck-b", defectKey: "leak" })),
  ];
  const { times, jobs, repeats } = await replay(orders, { mechanics: 1 }, 1);
  expect(times).toEqual({ a: [0, 2], b: [2, 4], c: [4, 6] });
  expect([repeats, ...jobs.map((job) => job.band)]).toEqual([1, "minor", "major", "critical"]);
});

test("a worse report that needs another skill moves the job, or refuses if nobody has both", async () => {
  const roster = [
    { name: "m-1", site: "reno", skills: ["a"] },
    { name: "m-2", site: "reno", skills: ["b"] },
  ];
  const report = (id, hour, skills) =>
    order(id, hour === 0 ? "minor" : "major", at(hour, { vehicle: "7", defectKey: "leak", skills }));
  const busy = order("z", "minor", at(0.5, { skills: ["b"] }));
  const { times } = await replay([report("x", 0, []), busy, report("y", 1, ["b"])], { roster });
  expect(times).toEqual({ x: [0, 3.5], z: [0.5, 2.5] });
  await expect(replay([report("x", 0, ["a"]), report("y", 1, ["b"])], { roster })).rejects.toThrow(
    /"x" .*needs a and b/,
  );
});

const band = fc.constantFrom("critical", "major", "minor");
const drawn = fc.record({
  band,
  hour: fc.nat(60),
  length: fc.integer({ min: 1, max: 12 }),
  site: fc.constantFrom("a", "b"),
});
const policy = {
  ...DEFAULT_POLICY,
  minorRisesAfterMs: 6 * HOUR,
  minorEscalatesAfterMs: DAY,
  majorEscalatesAfterMs: 12 * HOUR,
};

test("starts match an hour-by-hour model of the rules", async () => {
  function model(rows) {
    const starts = {};
    const freeAt = { a: 0, b: 0 };
    const sla = (row) => policy[`${row.band}SlaMs`];
    for (let hour = 0; Object.keys(starts).length < rows.length; hour++) {
      const lane = (row) =>
        ["critical", "escalated", "major", "minor"].indexOf(laneOf(row.band, (hour - row.hour) * HOUR, policy));
      // A major of 12, 24, 48… hours has as long a head start, since minors escalate at twice the age.
      const rank = (row) =>
        row.hour -
        (row.band === "major" && hour - row.hour >= 12 ? 12 * 2 ** Math.floor(Math.log2((hour - row.hour) / 12)) : 0);
      const ready = rows.filter((row) => row.hour <= hour && !(row.id in starts));
      for (const row of ready.sort((x, y) => lane(x) - lane(y) || rank(x) - rank(y) || sla(x) - sla(y))) {
        if (freeAt[row.site] > hour) continue;
        freeAt[row.site] = hour + row.length;
        starts[row.id] = [hour, hour + row.length];
      }
    }
    return starts;
  }
  const check = async (given) => {
    const rows = given.map((row, index) => ({ ...row, id: `o${index}` }));
    const orders = rows.map((row) =>
      order(row.id, row.band, at(row.hour, { sites: [row.site], estimatedMinutes: row.length * 60 })),
    );
    expect((await replay(orders, { mechanics: 1, policy })).times).toEqual(model(rows));
  };
  await fc.assert(fc.asyncProperty(fc.array(drawn, { minLength: 20, maxLength: 40 }), check), { seed: 7, numRuns: 8 });
});

test("a hard deadline that first come, first served misses is met, and both runs count it", async () => {
  const inspection = order("inspection", "minor", at(1, { slaDeadline: START + 5 * HOUR, hardDeadline: true }));
  const orders = [order("a", "major", at(0)), order("b", "major", at(0)), inspection];
  expect((await replay(orders, { mechanics: 1 })).run.hardDeadlines).toEqual({ orders: 1, missed: 0 });
  expect((await replay(orders, { mechanics: 1 }, 1)).run.hardDeadlines).toEqual({ orders: 1, missed: 1 });
});

test("work planned 40 days ahead and begun on its day has not waited, and is not late", async () => {
  const { run } = await replay([order("service", "minor", at(0, { notBefore: START + 40 * DAY }))], { mechanics: 1 });
  expect(run.bands.minor).toMatchObject({ orders: 1, maxWaitHours: 0, slaBreaches: 0 });
});
