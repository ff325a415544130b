import { DAY, HOUR, MINUTE, SECOND } from "@bayline/core";

export type DateOrder = "MDY" | "DMY" | "YMD";

/** A time as it was written, before a date order and a zone are applied. */
export interface Written {
  /** Midnight of its date, as if in UTC; or, for a date such as 3/4/2026, that for each order in which it exists. */
  day: number | Partial<Record<DateOrder, number>>;
  /** Milliseconds into the day; absent for a date alone. */
  clock?: number | undefined;
  /** Milliseconds ahead of UTC; absent for a wall time. */
  offset?: number | undefined;
}

const MONTHS = "january february march april may june july august september october november december".split(" ");
/** The names that RFC 5322 fixes, in hours from UTC. Other abbreviations mean different zones in different lands. */
const ZONES: Record<string, number> = { est: -5, edt: -4, cst: -6, cdt: -5, mst: -7, mdt: -6, pst: -8, pdt: -7 };
const CLOCK =
  /(?:t|\bat |\b)(\d\d?)(?::(\d\d)(?::(\d\d)(?:[.,](\d+))?)?|(?= ?[ap]\.?m\b)) ?(?:([ap])\.?m\b\.?)? ?(z\b|utc|gmt|[ecmp][sd]t)? ?(?:([+-])(\d\d?):?([0-5]\d)?)?/;
/** The commonest spelling by far, which needs none of the tidying that the others do. */
const PLAIN = /^(\d{4})-(\d\d)-(\d\d)[T ]([01]\d|2[0-3]):([0-5]\d)(?::([0-5]\d)(?:\.(\d{3}))?)?(Z)?$/;
const COMPACT = /^(\d{4})(\d\d)(\d\d)[t _]?(\d\d)(\d\d)(\d\d)(?=$|[z+.-])/;
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*/;
/** A spreadsheet's day number for 1970-01-01, and those for the years 2000-2099. Six digits are someone's 100126. */
const SERIAL = { epoch: 25_569, first: 36_526, last: 73_051 };

function dayOf(year: string, month: number, day: number): number | undefined {
  if (year.length !== 2 && year.length !== 4) return undefined;
  // No order is older than 2000, so a two-digit year has only one century.
  const fullYear = year.length === 2 ? 2000 + Number(year) : Number(year);
  if (fullYear < 1000 || month < 1 || month > 12 || day < 1) return undefined;
  const ms = Date.UTC(fullYear, month - 1, day);
  return ms < Date.UTC(fullYear, month, 1) ? ms : undefined;
}

function readNamedMonth(parts: string[], at: number): number | undefined {
  const name = parts[at] as string;
  const month = name.length < 3 ? 0 : MONTHS.findIndex((full) => full.startsWith(name)) + 1;
  const [first = "", second = ""] = parts.toSpliced(at, 1);
  return first.length === 4 ? dayOf(first, month, Number(second)) : dayOf(second, month, Number(first));
}

function readDay(text: string): Written["day"] | undefined {
  if (/^\d{8}$/.test(text)) return dayOf(text.slice(0, 4), Number(text.slice(4, 6)), Number(text.slice(6)));
  const parts = text
    .replace(WEEKDAY, "")
    .replace(/(?<=\d)(?:st|nd|rd|th)\b(?: of)?/, "")
    .match(/\d+|[^\d ,./-]+/g);
  if (parts?.length !== 3) return undefined;
  const named = parts.findIndex((part) => Number.isNaN(Number(part)));
  if (named >= 0) return readNamedMonth(parts, named);
  const [a, b, c] = parts as [string, string, string];
  if (a.length === 4) return dayOf(a, Number(b), Number(c));
  const readings = Object.entries({
    MDY: dayOf(c, Number(a), Number(b)),
    DMY: dayOf(c, Number(b), Number(a)),
    YMD: dayOf(a, Number(b), Number(c)),
  }).filter(([, day]) => day !== undefined);
  return readings.length > 0 ? Object.fromEntries(readings) : undefined;
}

function readNumber(value: number): Written | undefined {
  if (value >= 1e11 && value < 1e13) return { day: 0, clock: Math.round(value), offset: 0 };
  if (value < SERIAL.first || value >= SERIAL.last) return undefined;
  const clock = Math.round(((value % 1) * DAY) / SECOND) * SECOND;
  return { day: (Math.floor(value) - SERIAL.epoch) * DAY, clock: clock || undefined };
}

function readPlain([, year = "", month, date, hours, minutes, seconds = "0", ms = "0", utc]: string[]):
  | Written
  | undefined {
  const day = dayOf(year, Number(month), Number(date));
  const clock = Number(hours) * HOUR + Number(minutes) * MINUTE + Number(seconds) * SECOND + Number(ms);
  return day === undefined ? undefined : { day, clock, offset: utc ? 0 : undefined };
}

/** Reads any usual spelling of a date or time; undefined where it is none, or names a day that does not exist. */
export function readWritten(cell: string): Written | undefined {
  if (cell.length > 100) return undefined;
  const plain = PLAIN.exec(cell);
  if (plain) return readPlain(plain);
  if (/^(?:\d{5}(?:[.,]\d+)?|\d{13})$/.test(cell)) return readNumber(Number(cell.replace(",", ".")));
  const text = cell
    .toLowerCase()
    .replace(/^(\d+)[.,]0$/, "$1")
    .replace(/\s+/g, " ")
    .replace(/^(\d{12})$/, "$100")
    .replace(/^(\d+[/.-]\d+[/.-]\d+ \d\d)(\d\d)\b/, "$1:$2")
    .replace(/(:\d\d ?[ap])\b(?!\.?m)/, "$1m")
    .replace(COMPACT, "$1-$2-$3 $4:$5:$6")
    .replace(/(?<=[+-]\d\d:?\d\d) ?[([].*[)\]]$/, "");
  const match = CLOCK.exec(text);
  const day = readDay((match ? text.replace(match[0], " ") : text).trim());
  if (day === undefined) return undefined;
  if (!match) return { day };

  const [, hours, minutes = 0, seconds = 0, fraction = "", half, zone, sign, offsetHours, offsetMinutes = 0] = match;
  if (Number(hours) > (half ? 12 : 23) || Number(minutes) > 59 || Number(seconds) > 59) return undefined;
  if (Number(offsetHours) > 14) return undefined;
  const hour = half ? (Number(hours) % 12) + (half === "p" ? 12 : 0) : Number(hours);
  const ms = Number(fraction.padEnd(3, "0").slice(0, 3));
  const clock = hour * HOUR + Number(minutes) * MINUTE + Number(seconds) * SECOND + ms;
  // Outside ISO 8601, 8:00-10:00 is a span of hours.
  const isSpan = /^\d\d?:\d\d-\d\d?(?::\d\d)?$/.test(match[0]) && Number(offsetHours) > hour;
  if (isSpan && !/^\d{4}-\d\d-\d\d \d\d:/.test(text)) return undefined;
  if (!sign) return { day, clock, offset: zone ? (ZONES[zone] ?? 0) * HOUR : undefined };
  return {
    day,
    clock,
    offset: (sign === "-" ? -1 : 1) * (Number(offsetHours) * HOUR + Number(offsetMinutes) * MINUTE),
  };
}

const STAND_IN_YEARS = "(?:0001|1753|1899|1900|1904|2099|2999|4712|9999)";
const NO_DATE = new RegExp(
  [
    "^[0 /.:-][0 /.:TZ-]*$",
    String.raw`^${STAND_IN_YEARS}(?:[/.-]|\d{4}$)`,
    String.raw`^\w+[ /.-]\w+,?[ /.-]${STAND_IN_YEARS}\b`,
    "^(?:1970-01-01|0?1[/.]0?1[/.]1970)[0 .:TZ+]*$",
  ].join("|"),
);

/** Whether a cell is what a database writes for no date, such as 0, 0000-00-00, 1900-01-01 or 9999-12-31. */
export function isNoDate(text: string): boolean {
  return NO_DATE.test(text);
}

/** Whether a cell holds a real date. */
export function isDate(text: string): boolean {
  return !isNoDate(text) && readWritten(text) !== undefined;
}
