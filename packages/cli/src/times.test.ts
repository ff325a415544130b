import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { formatTime, readTime } from "./times.ts";

// 22:00 on 2 March in Chicago, and already 3 March in UTC.
const NOW = Date.parse("2026-03-03T04:00:00Z");

beforeEach(() => {
  vi.stubEnv("TZ", "America/Chicago");
  vi.spyOn(process.stderr, "write").mockReturnValue(true);
});
afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

test.each([
  ["90m", "03-03T05:30"],
  ["1d12h", "03-04T16:00"],
  ["2 Weeks", "03-17T04:00"],
  ["in 1.5h", "03-03T05:30"],
  ["2d ago", "03-01T04:00"],
  ["-2d", "03-01T04:00"],
  ["now", "03-03T04:00"],
  ["tomorrow", "03-03T06:00"],
  ["tomorrow 9am", "03-03T15:00"],
  ["23:15", "03-03T05:15"],
  ["2026-07-01", "07-01T05:00"],
  ["1 Jul 2026", "07-01T05:00"],
  ["25/4/2026 14:30", "04-25T19:30"],
  ["2026-07-01T14:30:00-08:00", "07-01T22:30"],
])("%s is read on the machine's calendar", async (typed, utc) => {
  expect(await readTime("until", typed, NOW)).toBe(Date.parse(`2026-${utc}Z`));
});

test.each(["", "3", "46000", "3 months", "3/4/2026", "2026-02-30", "2026-03-08 02:30", "2026-11-01 01:30"])(
  "%j is refused rather than guessed",
  async (typed) => {
    await expect(readTime("until", typed, NOW)).rejects.toMatchObject({ code: "VALIDATION", field: "until" });
  },
);

test("a time is shown with its zone", () => {
  expect(formatTime(NOW)).toBe("2026-03-02 22:00 CST");
});
