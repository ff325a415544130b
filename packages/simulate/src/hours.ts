import { DAY, ValidationError } from "@bayline/core";
import { Temporal } from "temporal-polyfill";
import { z } from "zod";

export const WEEKDAYS = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"] as const;
export type Weekday = (typeof WEEKDAYS)[number];

const timeOfDay = z.string().regex(/^(?:(?:[01]\d|2[0-3]):[0-5]\d|24:00)$/, 'must be a time such as "07:30"');

export const hoursSchema = z.strictObject({
  from: timeOfDay.default("00:00"),
  to: timeOfDay.default("24:00").describe("At or before `from`, it is on the next day."),
  days: z
    .array(z.enum(WEEKDAYS))
    .min(1, "must have at least one day")
    .default([...WEEKDAYS])
    .describe("The days on which a shift starts. Default: all."),
  timezone: z.string().default("UTC"),
});
export type Hours = z.output<typeof hoursSchema>;

interface Shift {
  opens: number;
  closes: number;
}

function minutesOf(time: string): number {
  return Number(time.slice(0, 2)) * 60 + Number(time.slice(3));
}

const EPOCH = new Temporal.PlainDateTime(1970, 1, 1);

/** When the shops work. Shifts follow the wall clock, through changes of daylight saving. */
export class Calendar {
  readonly alwaysOpen: boolean;
  private readonly shifts = new Map<number, Shift | null>();

  constructor(private readonly hours: Hours) {
    try {
      EPOCH.toZonedDateTime(hours.timezone);
    } catch {
      const message = `timezone ${JSON.stringify(hours.timezone)} is unknown: use a name such as "America/Chicago"`;
      throw new ValidationError(message, { field: "timezone" });
    }
    this.alwaysOpen = new Set(hours.days).size === 7 && (minutesOf(hours.to) - minutesOf(hours.from)) % 1440 === 0;
  }

  /** The first working moment from `time` on. */
  nextOpen(time: number): number {
    return this.alwaysOpen ? time : Math.max(time, this.shiftFrom(time).opens);
  }

  /** When `workMs` of work that begins at `time` is done. */
  finish(time: number, workMs: number): number {
    if (this.alwaysOpen) return time + workMs;
    for (let from = time, left = workMs; ; ) {
      const { opens, closes } = this.shiftFrom(from);
      const start = Math.max(from, opens);
      if (start + left <= closes) return start + left;
      left -= closes - start;
      from = closes;
    }
  }

  /** The shift that is under way at `time`, or else the next. */
  private shiftFrom(time: number): Shift {
    // Last night's shift, in a zone far behind UTC, began two UTC days ago.
    for (let day = Math.floor(time / DAY) - 2; ; day++) {
      if (!this.shifts.has(day)) this.shifts.set(day, this.shiftOn(day));
      const shift = this.shifts.get(day);
      if (shift && shift.closes > Math.max(time, shift.opens)) return shift;
    }
  }

  private shiftOn(day: number): Shift | null {
    const { from, to, days, timezone } = this.hours;
    const midnight = EPOCH.add({ days: day });
    if (!days.includes(WEEKDAYS[midnight.dayOfWeek - 1] as Weekday)) return null;
    const at = (minutes: number): number => midnight.add({ minutes }).toZonedDateTime(timezone).epochMilliseconds;
    const length = (minutesOf(to) - minutesOf(from) + 1440) % 1440 || 1440;
    return { opens: at(minutesOf(from)), closes: at(minutesOf(from) + length) };
  }
}
