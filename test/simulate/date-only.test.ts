import { expect, test } from "vitest";
import { simulate } from "../../packages/simulate/src/index.ts";
import { HOUR, order } from "../support/index.ts";

const DAYS = { hours: "07:00-15:30", days: "mon-fri", timezone: "America/Chicago" };
const MONDAY = Date.parse("2026-03-02T00:00-06:00");

/** A critical that is reported so many hours into Monday. */
async function replayCritical(hours, options = { mechanics: 1, shift: DAYS }) {
  const arrival = { order: order("a", "critical", { reportedAt: MONDAY + hours * HOUR, sites: ["reno"] }) };
  const { runs, assumptions } = await simulate([arrival], options);
  const { maxWaitHours: wait, slaBreaches: late } = runs[0].bands.critical;
  return { wait, late, isTold: assumptions.some((sentence) => /date alone.* 1 order /.test(sentence)) };
}

test("a critical with a date alone is not late for the hours before its shop opened, and the result says so", async () => {
  expect(await replayCritical(0)).toEqual({ wait: 0, late: 0, isTold: true });
});

test("one that came at night, or on a day when the shop is shut, still waits", async () => {
  expect(await replayCritical(1)).toEqual({ wait: 6, late: 1, isTold: false });
  expect(await replayCritical(-24)).toEqual({ wait: 31, late: 1, isTold: true });
});

test("a roster's day begins with the first mechanic who could take the order, in their own zone", async () => {
  const early = [{ ...DAYS, hours: "02:00-10:00" }];
  const roster = [
    { name: "days", site: "reno", shifts: [DAYS] },
    { name: "routine", site: "reno", bands: ["minor"], shifts: early },
    { name: "elsewhere", site: "elko", shifts: early },
  ];
  expect(await replayCritical(0, { roster })).toEqual({ wait: 0, late: 0, isTold: true });
});
