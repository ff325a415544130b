import { expect, test } from "vitest";
import { readHours } from "./what-if-flags.ts";

test.each([
  ["7am-3:30pm", "07:00", "15:30"],
  ["12 PM - 12 AM", "12:00", "00:00"],
  ["22-6", "22:00", "06:00"],
  ["7-15:30", "07:00", "15:30"],
])("the hours %s are a shift from %s to %s", (text, from, to) => {
  expect(readHours(text)).toEqual({ from, to });
});

test.each(["10-6", "08:00-4:30", "12-8", "3-11pm", "15pm-11pm"])("the hours %s are not guessed at", (text) => {
  expect(() => readHours(text)).toThrow(/24-hour clock/);
});
