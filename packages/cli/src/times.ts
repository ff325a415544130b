import { DAY, HOUR, MINUTE, machineZone, SECOND, type Times } from "@bayline/core";
import { notice } from "./terminal/output.ts";
import { badValue } from "./values.ts";

const UNITS: [RegExp, number][] = [
  [/^(w|wks?|weeks?)$/, 7 * DAY],
  [/^(d|days?)$/, DAY],
  [/^(h|hrs?|hours?)$/, HOUR],
  [/^(m|mins?|minutes?)$/, MINUTE],
  [/^(s|secs?|seconds?)$/, SECOND],
  [/^ms$/, 1],
];
const AMOUNT = /(\d+(?:\.\d+)?) ?([a-z]+) ?/g;
const DAYS_AHEAD: Record<string, number> = { yesterday: -1, today: 0, tomorrow: 1 };

function durationOf(typed: string): number | undefined {
  const text = typed.trim().toLowerCase();
  let total = 0;
  for (const [, amount, unit = ""] of text.matchAll(AMOUNT)) {
    total += Number(amount) * (UNITS.find(([name]) => name.test(unit))?.[1] ?? Number.NaN);
  }
  return text === "" || text.replace(AMOUNT, "") !== "" || Number.isNaN(total) ? undefined : Math.round(total);
}

/** Milliseconds, from such as "90m", "1d12h" or "2 weeks". A bare number is refused, since it has no unit. */
export function readDuration(field: string, text: string): number {
  const ms = durationOf(text);
  if (ms === undefined) throw badValue(field, text, "is not a length of time: write it as 90m, 4h, 3d or 2w");
  return ms;
}

function localDate(ms: number, daysAhead: number = 0): string {
  const local = new Date(ms);
  const date = new Date(Date.UTC(local.getFullYear(), local.getMonth(), local.getDate() + daysAhead));
  return date.toISOString().slice(0, 10);
}

let zoneFormat: Intl.DateTimeFormat | undefined;

/** In this machine's zone, which it names: "2026-03-01 14:30 EST". */
export function formatTime(time: string | number): string {
  const date = new Date(time);
  zoneFormat ??= new Intl.DateTimeFormat("en-US", { timeZoneName: "short" });
  const zone = zoneFormat.formatToParts(date).find(({ type }) => type === "timeZoneName")?.value;
  return `${localDate(date.getTime())} ${date.toTimeString().slice(0, 5)} ${zone}`;
}

async function readCalendarTime(field: string, text: string, now: number): Promise<number> {
  const { readWritten, Zone } = await import("@bayline/intake");
  const dated = text
    .replace(/^(?=\d\d?(:\d\d ?([ap]m)?| ?[ap]m)$)/i, "today ")
    .replace(/^(yesterday|today|tomorrow)\b/i, (name) => localDate(now, DAYS_AHEAD[name.toLowerCase()]));
  // A short number is a day in a spreadsheet, but on a command line it is a duration that lacks its unit.
  const written = /^[\d.,]{1,7}$/.test(dated) ? undefined : readWritten(dated);
  if (!written) throw badValue(field, text, 'is not a time: write it as 3d, 2026-03-01 or "2026-03-01 14:30"');
  const { day: readings, clock, offset } = written;
  const days = new Set(typeof readings === "number" ? [readings] : [readings.MDY, readings.DMY]);
  const [day, otherDay] = [...days].filter((reading) => reading !== undefined);
  if (day === undefined || otherDay !== undefined) {
    throw badValue(field, text, "could be more than one day: write it as year-month-day, such as 2026-03-01");
  }
  if (clock !== undefined && offset !== undefined) return day + clock - offset;
  const zone = new Zone(machineZone());
  // Work that is due on a day is not late until that day ends.
  const wholeDay = ["slaDeadline", "hardDeadline"].includes(field) ? zone.endOfDay(day) : zone.startOfDay(day);
  const [time, repeat] = clock === undefined ? [wholeDay] : zone.instants(day + clock);
  if (time === undefined || repeat !== undefined) {
    throw badValue(field, text, `falls in a change of the clocks in ${zone.name}: add its offset, such as -05:00`);
  }
  notice(`Read ${JSON.stringify(text)} as ${formatTime(time)} (${zone.name}).`);
  return time;
}

/** Epoch milliseconds. A bare duration counts from `now` in the direction `bare`; "3d ago" and "in 3d" say their own. */
export async function readTime(
  field: string,
  typed: string | undefined,
  now: number,
  bare: "ago" | "ahead" = "ahead",
): Promise<number | undefined> {
  if (typed === undefined) return undefined;
  const text = typed.trim();
  if (text.toLowerCase() === "now") return now;
  const [, before, length = "", after] = /^(in |\+|-)?(.*?)( ago)?$/is.exec(text) ?? [];
  const ms = durationOf(length);
  if (ms === undefined) return readCalendarTime(field, text, now);
  return before === "-" || after || (!before && bare === "ago") ? now - ms : now + ms;
}

export const TIMES: Times = {
  moment: formatTime,
  day: (time) => formatTime(time).slice(0, "2026-01-01".length),
  since: (time) => `since ${formatTime(time)}`,
};
