import { z } from "zod";

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** Earlier times are refused on the server's clock, so that epoch seconds or a zero date can't jump the queue. */
export const EARLIEST_TIME = Date.UTC(2000, 0, 1);
/** How far ahead of the queue's clock a report time may be. */
export const MOST_AHEAD_MS = 5 * MINUTE;
export const LATEST_TIME = Date.UTC(2201, 0, 1) - 1;

/** A `Date`, epoch milliseconds, or ISO 8601 with an offset. */
export type TimeInput = Date | number | string;

const TIME_FORMS = 'must be a Date, epoch milliseconds, or ISO 8601 with an offset, such as "2026-03-01T08:00:00Z"';
const SHORT_OFFSET = /^([\d-]{10}T[\d:.]+[+-]\d\d)(\d\d)?$/;

/** Reads a time as epoch milliseconds, from `earliest` to the end of 2200. */
export function timeSchema(earliest: number): z.ZodType<number, TimeInput> {
  const firstYear = new Date(earliest).getUTCFullYear();
  const withSeconds = z.iso.datetime({ offset: true, error: TIME_FORMS });
  const withMinutes = z.iso.datetime({ offset: true, precision: -1, error: TIME_FORMS });
  // Python's %z and Java's Z write an offset as -0500, and PostgreSQL as -05.
  const withShortOffset = z
    .string()
    .regex(SHORT_OFFSET, { error: TIME_FORMS, abort: true })
    .transform((text) => text.replace(SHORT_OFFSET, (_, time: string, minutes: string = "00") => `${time}:${minutes}`))
    .pipe(z.union([withSeconds, withMinutes], { error: TIME_FORMS }));
  return z
    .union([z.number(), z.date(), withSeconds, withMinutes, withShortOffset], { error: TIME_FORMS })
    .transform((time) => new Date(time).getTime())
    .refine((ms) => ms >= earliest && ms <= LATEST_TIME, {
      error: `must be in the years ${firstYear}-2200; a number is read as epoch milliseconds, not seconds`,
    });
}

export function toIso(ms: number): string {
  return new Date(ms).toISOString();
}

const UNITS: readonly [string, number][] = [
  ["d", DAY],
  ["h", HOUR],
  ["m", MINUTE],
  ["s", SECOND],
];

/** A length of time in its two largest units, such as "5d 3h". */
export function formatDuration(ms: number): string {
  let rest = Math.abs(ms);
  const first = UNITS.findIndex(([, size]) => rest >= size);
  if (first < 0) return "0s";
  const parts: string[] = [];
  for (const [unit, size] of UNITS.slice(first, first + 2)) {
    if (rest >= size) parts.push(`${Math.floor(rest / size)}${unit}`);
    rest %= size;
  }
  return parts.join(" ");
}
