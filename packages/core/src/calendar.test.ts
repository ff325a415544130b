import { expect, test } from "vitest";
import { Calendar } from "./calendar.ts";
import { parse } from "./parse.ts";
import { shiftSchema } from "./shift.ts";
import { HOUR, toIso } from "./time.ts";

const read = (shift) => parse(shiftSchema, { timezone: "America/Chicago", ...shift }, "a shift");

function spellFrom(shift, time) {
  const { opens, closes } = new Calendar([shift].flat().map(read)).spellFrom(Date.parse(time));
  return [opens, closes].map((ms) => toIso(ms).slice(5, 16));
}

test.each([
  ["7am-3:30pm", "07:00-15:30"],
  ["12 PM - 12 AM", "12:00-00:00"],
  ["02:00-10:00", "02:00-10:00"],
  ["0-8", "00:00-08:00"],
  ["22-6", "22:00-06:00"],
  ["7–15:30", "07:00-15:30"],
])("the hours %s are the shift %s", (hours, expected) => {
  expect(read({ hours }).hours).toBe(expected);
});

test.each([
  "2-10",
  "2:00-10:00",
  "6-11",
  "10-6",
  "08:00-4:30",
  "12-8",
  "3-11pm",
  "15pm-11pm",
  "08:00-25:00",
  "08:60-17:00",
])("the hours %s are not guessed at", (hours) => {
  expect(() => read({ hours })).toThrow(/24-hour clock/);
});

test("a shift with unclear days, or with no known zone, is refused", () => {
  expect(() => read({ days: "m-f" })).toThrow("write it as mon-fri");
  expect(() => read({ timezone: "Chicago" })).toThrow("timezone must be a time zone");
  expect(() => read({ timezone: undefined })).toThrow("timezone must be a time zone");
});

test("a night shift belongs to the day that it starts on, and is an hour shorter or longer when the clocks change", () => {
  const night = { hours: "22:00-06:00", days: "sat" };
  expect(spellFrom(night, "2026-03-08T08:00Z")).toEqual(["03-08T04:00", "03-08T11:00"]);
  expect(spellFrom(night, "2026-03-08T11:00Z")).toEqual(["03-15T03:00", "03-15T11:00"]);
  expect(spellFrom(night, "2026-10-31T00:00Z")).toEqual(["11-01T03:00", "11-01T12:00"]);
});

test("whole days in a row are one spell", () => {
  expect(spellFrom({ days: "fri-mon", timezone: "UTC" }, "2026-01-01T00:00Z")).toEqual(["01-02T00:00", "01-06T00:00"]);
});

test("two hours of work across a weekend are two hours on duty", () => {
  const calendar = new Calendar([read({ hours: "06:00-14:30", days: "mon-fri", timezone: "UTC" })]);
  const [friday, monday] = ["2026-01-02T13:30Z", "2026-01-05T07:00Z"].map(Date.parse);
  expect(calendar.dutyBetween(friday, monday)).toBe(2 * HOUR);
});

test("shifts that meet or overlap are one spell, and those that fill the week never end", () => {
  const inUtc = (...patterns) => patterns.map(([hours, days]) => ({ hours, days, timezone: "UTC" }));
  const joined = inUtc(["14:00-22:00", "thu"], ["06:00-14:00", "thu"], ["07:00-08:00", "thu"], ["21:00-02:00", "thu"]);
  expect(spellFrom(joined, "2026-01-01T00:00Z")).toEqual(["01-01T06:00", "01-02T02:00"]);
  expect(new Calendar(inUtc(["06:00-18:00"], ["18:00-06:00"]).map(read)).spellFrom(0).closes).toBe(Infinity);
});
