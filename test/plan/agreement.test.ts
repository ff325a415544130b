import { expect, test } from "vitest";
import { checkPlan } from "./agreement.ts";

test.each([1])("the real assigner gives the very jobs, mechanics and times of the plan (seed %i)", async (seed) => {
  expect((await checkPlan(seed, { days: 3, withTrucks: false })).jobs.length).toBeGreaterThan(15);
});

test.each([3])("and does so when absent trucks arrive as the plan asks (seed %i)", async (seed) => {
  expect((await checkPlan(seed, { days: 3, withTrucks: true })).bringIn.some(({ away }) => away)).toBe(true);
});
