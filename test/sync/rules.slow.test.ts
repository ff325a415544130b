import { test } from "vitest";
import { checkHistory } from "./rules.ts";

const SEEDS = Array.from({ length: 40 }, (_, index) => 100 + index);

test.each(SEEDS)("every rule of a sync holds through a long random history (seed %i)", async (seed) => {
  await checkHistory(seed, 50, new Set());
});
