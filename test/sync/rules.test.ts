import { expect, test } from "vitest";
import { checkHistory, RULES } from "./rules.ts";

test("every rule of a sync holds through random histories of two sources, merges, a foreman and a mechanic", async () => {
  const met = new Set();
  for (const seed of [1, 2]) await checkHistory(seed, 40, met);
  // A rule that no step came near would prove nothing.
  expect([...met].sort()).toEqual(RULES.toSorted());
});
