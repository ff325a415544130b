import { z } from "zod";
import { boundedList } from "./text.ts";
import { zoneSchema } from "./zones.ts";

const DAY_NAMES = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];
const MINUTES_A_DAY = 1440;

const TIME = String.raw`(\d\d?)(?::([0-5]\d))? ?(?:([ap])m?)?`;
const HOURS = new RegExp(`^${TIME} ?[-–] ?${TIME}$`);

function minuteOf(hour: string, minute: string = "0", half: string | undefined): number {
  return (half ? (Number(hour) % 12) + (half === "p" ? 12 : 0) : Number(hour)) * 60 + Number(minute);
}

/** Whether hours with no am or pm can only be on a 24-hour clock. "8-5" and "2-10" are how people write afternoons too. */
function isOn24HourClock(from: string, to: string): boolean {
  return (from.length > 1 && to.length > 1) || from === "0" || Math.max(Number(from), Number(to)) > 12;
}

/** The minutes after midnight in "7-15:30" or "7am-3:30pm", unless the text is unclear. */
function readHours(text: string): [from: number, to: number] | undefined {
  const [, from, fromMinute, fromHalf, to = "", toMinute, toHalf] = HOURS.exec(text) ?? [];
  if (from === undefined) return undefined;
  const isClear =
    fromHalf || toHalf ? fromHalf && toHalf && Math.max(Number(from), Number(to)) <= 12 : isOn24HourClock(from, to);
  const minutes: [number, number] = [minuteOf(from, fromMinute, fromHalf), minuteOf(to, toMinute, toHalf)];
  return isClear && Math.max(...minutes) <= MINUTES_A_DAY ? minutes : undefined;
}

function clockTime(minute: number): string {
  return [Math.floor(minute / 60), minute % 60].map((part) => String(part).padStart(2, "0")).join(":");
}

/** The days in "mon-fri", "sat,sun" or "fri-mon", with Monday as 0, unless the text is unclear. */
function readDays(text: string): Set<number> | undefined {
  const days = new Set<number>();
  for (const range of text.split(/[,;]/)) {
    const ends = range.split(/[-–]/).map((end) => end.trim());
    const [first = -1, last = first] = ends.map((end) =>
      end.length < 2 ? -1 : DAY_NAMES.findIndex((day) => day.startsWith(end)),
    );
    if (first < 0 || last < 0 || ends.length > 2) return undefined;
    for (let step = 0; step <= (last - first + 7) % 7; step++) days.add((first + step) % 7);
  }
  return days;
}

function spelling(read: (text: string) => unknown, form: string): z.ZodString {
  return z
    .string(`must be text: ${form}`)
    .max(100, { error: `is too long: ${form}`, abort: true })
    .trim()
    .toLowerCase()
    .refine(read, { error: ({ input }) => `${JSON.stringify(input)} can't be read: ${form}` });
}

export const shiftSchema = z.strictObject({
  hours: spelling(readHours, "write it on a 24-hour clock, as 08:00-17:00")
    .overwrite((text) => readHours(text)?.map(clockTime).join("-") ?? text)
    .default("00:00-24:00")
    .describe("Such as 06:00-14:30. 22:00-06:00 ends the next morning. Default: around the clock."),
  days: spelling(readDays, "write it as mon-fri, or mon,wed,sat")
    .default("mon-sun")
    .describe("The days on which it starts, such as mon-fri or mon,wed,sat. Default: all."),
  timezone: zoneSchema.describe("Whose clocks it follows, such as America/Chicago."),
});
export type ShiftInput = z.input<typeof shiftSchema>;
export type Shift = z.output<typeof shiftSchema>;

/** Two for each day of the week. */
const MOST_SHIFTS = 14;

export const shiftsSchema = boundedList(z.array(shiftSchema, "must be a list"), MOST_SHIFTS).refine(
  (shifts) => new Set(shifts.map(({ timezone }) => timezone)).size <= 1,
  "must all be in one time zone",
);

/** A shift as numbers. */
export interface WeeklyHours {
  /** Minutes after midnight on the wall clock. `to` is on the next day when it is over 1,440. */
  from: number;
  to: number;
  /** Whether it starts on each day of the week, from Monday on. */
  startsOn: boolean[];
  /** Every hour of every day. */
  endless: boolean;
}

export function weeklyHoursOf(shift: Shift): WeeklyHours {
  const [from, end] = readHours(shift.hours) as [number, number];
  const days = readDays(shift.days) as Set<number>;
  const length = (end - from + MINUTES_A_DAY) % MINUTES_A_DAY || MINUTES_A_DAY;
  return {
    from,
    to: from + length,
    startsOn: DAY_NAMES.map((_, day) => days.has(day)),
    endless: days.size === 7 && length === MINUTES_A_DAY,
  };
}

/** Such as "18:00-07:00 tue and 14:00-20:00 thu (America/Chicago)". Null for none. */
export function describeShifts(shifts: readonly Shift[]): string | null {
  const patterns = shifts.map(({ hours, days }) => `${hours} ${days}`);
  return shifts[0] ? `${patterns.join(" and ")} (${shifts[0].timezone})` : null;
}
