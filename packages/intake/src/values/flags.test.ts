import { expect, test } from "vitest";
import { findYesNo } from "./flags.ts";

const read = (cell) => findYesNo(cell, new Map());

test.each(["t", "t.", "y", "x", "1", "1.0", "-1", "true", "on", "oos"])("%s says yes in either case", (word) => {
  expect([read(word), read(word.toUpperCase())]).toEqual([true, true]);
});

test.each(["F", "0", "-", "/ /", "0000-00-00", "0000-00-00T00:00:00Z", "1900-01-01"])("%s says no", (cell) => {
  expect(read(cell)).toBe(false);
});

test("a letter that a timestamp may have is no date's stand-in by itself", () => {
  expect(read("Z")).toBeUndefined();
});
