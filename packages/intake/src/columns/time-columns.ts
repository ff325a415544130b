// What only its values can tell of a column: that it holds dates, or times of day.

import { DAY } from "@bayline/core";
import { type Table, textOf } from "../formats/table.ts";
import { isNoDate, readWritten } from "../values/dates.ts";
import { columnKey, type Field, hintsAtDeadline, rankOf } from "./names.ts";
import type { Samples } from "./samples.ts";

export const TIME_FIELDS: readonly Field[] = ["reportedAt", "slaDeadline", "notBefore", "closedAt"];

/** Databases write a date beyond this, such as 9999-12-31, for none. */
export const FAR_FUTURE = Date.UTC(2099, 0, 1);

export function isTimeField(field: Field): boolean {
  return TIME_FIELDS.includes(field);
}

const TIME_OF_DAY =
  /^(?:\d\d?(?::\d\d){1,2}(?:\.\d+)?(?: ?[ap]\.?m?\.?)?|\d\d? ?[ap]\.?m\.?|[0-2]\d[0-5]\d) ?(?:z|utc|gmt|[ecmp][sd]?t|[+-][\d:]+)?$/i;
/** Dates that plainly are not when the defect was reported. */
const OTHER_DATE =
  /last|next|prev|clos|cancel|complet|finish|done|due|expir|updat|modif|purchas|acquir|inservice|warranty|promis|schedul/;

/** Times that plainly are lengths of time. */
const TIME_SPENT = /labou?r|spent|taken|est|duration|elapsed|down|delay|gap|travel|total|hours|hrs|min/;

function stem(name: string): string {
  return columnKey(name).replace(/date|time|(?:on|at)$/g, "");
}

export class TimeColumns {
  readonly #table: Table;
  readonly #names: string[];
  readonly #samples: Samples;

  constructor(table: Table, samples: Samples) {
    this.#table = table;
    this.#names = table.columns;
    this.#samples = samples;
  }

  holdsTimesOfDay(index: number): boolean {
    const sample = /time/i.test(this.#names[index] ?? "") ? this.#samples.anywhere(index) : this.#samples.early(index);
    return sample.filter((text) => TIME_OF_DAY.test(text)).length > sample.length / 2;
  }

  /** A column of AM and PM straight after one with a time in it. */
  #halfOfDayFor(time: number): number[] {
    const sample = this.#samples.early(time + 1);
    return sample.length > 0 && sample.every((text) => /^[ap]\.?m\.?$/i.test(text)) ? [time + 1] : [];
  }

  /** The columns that give a date column its time of day, as "Time Reported" does "Date Reported". */
  timeOfDayFor(field: Field, date: number): number[] {
    if (this.#hasClock(date)) return this.#halfOfDayFor(date);
    const twin = this.#names.findIndex((name, index) => {
      // Anywhere else, a bare "Time" may be time spent.
      if (columnKey(name) === "time") return index === date + 1 && this.holdsTimesOfDay(index);
      const isTwin = stem(name) === stem(this.#names[date] as string) || rankOf(field, name) >= 0;
      return isTwin && this.holdsTimesOfDay(index);
    });
    return twin < 0 ? [] : [twin, ...this.#halfOfDayFor(twin)];
  }

  #hasClock(date: number): boolean {
    return this.#samples.anywhere(date).some((text) => readWritten(text)?.clock !== undefined);
  }

  /** The ways to give a bare date a time of day from among `unused`, when no column's name or place settles it. */
  possibleTimesFor(date: number, unused: number[]): number[][] {
    if (this.#hasClock(date)) return [];
    const otherDates = unused.filter((index) => /date|day/i.test(this.#names[index] as string));
    const otherStems = new Set(otherDates.map((index) => stem(this.#names[index] as string)).filter(Boolean));
    const times = unused.filter((index) => {
      const name = this.#names[index] as string;
      const key = columnKey(name);
      if (TIME_SPENT.test(key.replace(/request/, "")) || OTHER_DATE.test(key) || otherStems.has(stem(name)))
        return false;
      // Four bare digits are as likely a route or a year.
      const isPlain = /time|hour|clock/.test(key) || this.#samples.early(index).some((text) => text.includes(":"));
      return isPlain && this.holdsTimesOfDay(index);
    });
    return times.map((time) => [date, time, ...this.#halfOfDayFor(time)]);
  }

  #areDates(index: number, sample: string[]): boolean {
    const saysDate = /date|time|day|when|dt$/.test(columnKey(this.#names[index] as string));
    // A mileage or a part number can pass for a date, so bare digits count only under a name that says so.
    const isDate = (text: string): boolean =>
      readWritten(text) !== undefined && (saysDate || !/^[\d.,]+$/.test(text) || /\..*\./.test(text));
    const dated = sample.filter((text) => !isNoDate(text));
    return dated.filter(isDate).length > dated.length / 2;
  }

  /** Even if its first rows are empty. */
  holdsDates(index: number): boolean {
    return this.#areDates(index, this.#samples.anywhere(index));
  }

  /** Whether any row has a day that has not begun in any zone, in whichever order it is read. */
  holdsDayToCome(index: number): boolean {
    const tomorrow = Date.now() + DAY;
    for (const { cells } of this.#table.rows()) {
      const days = readWritten(textOf(cells[index]))?.day ?? 0;
      const day = typeof days === "number" ? days : Math.min(...Object.values(days));
      if (day > tomorrow && day < FAR_FUTURE) return true;
    }
    return false;
  }

  mayBeReportTime(index: number): boolean {
    const name = this.#names[index] as string;
    return (
      !OTHER_DATE.test(columnKey(name)) && !hintsAtDeadline(name) && this.#areDates(index, this.#samples.early(index))
    );
  }
}
