import { expect, test } from "vitest";
import { checkPlan, checkReplay } from "./agreement.ts";

const seeds = (count) => Array.from({ length: count }, (_, index) => 100 + index);

test.each(seeds(16))("the real assigner follows a week's plan (seed %i)", async (seed) => {
  await checkPlan(seed, { days: 7, withTrucks: seed % 2 === 0, size: { orders: 120, trucks: seed % 4 < 2 ? 12 : 30 } });
});

test.each(seeds(4))("a plan that reads only the front of a long queue is as exact (seed %i)", async (seed) => {
  await checkPlan(seed, { days: 3, withTrucks: seed % 2 === 0, size: { orders: 3000, trucks: 1500 } });
});

test.each(seeds(6))("the real assigner follows a replay with arrivals (seed %i)", async (seed) => {
  expect((await checkReplay(seed, { orders: 100, trucks: 12 })).repeats).toBeGreaterThan(5);
});
