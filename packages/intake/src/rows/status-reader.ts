import { EARLIEST_TIME, isClosedStatus, isOpen, ROW_STATUSES, type RowStatus, STATES, type State } from "@bayline/core";
import type { Mapping } from "../columns/mapping.ts";
import { rankOf } from "../columns/names.ts";
import { type Question, quoted } from "../columns/questions.ts";
import type { Sheet } from "../columns/sheet.ts";
import { FAR_FUTURE } from "../columns/time-columns.ts";
import { type Cell, type Row, textOf } from "../formats/table.ts";
import { readWritten } from "../values/dates.ts";
import { yesOrNo } from "../values/flags.ts";
import { knownStatus } from "../values/statuses.ts";
import { byValue, isNothing, valueKey } from "../values/values.ts";

const MOST_ASKED = 100;

/** The state of a row of one of Bayline's own exports. */
export function stateOf(sheet: Sheet, row: Row): State | undefined {
  const key = valueKey(sheet.stored(row, "state"));
  return STATES.find((state) => state === key);
}

/** Whether a cell holds a real date. For none, databases write 0, 0000-00-00, 1900-01-01 or 9999-12-31. */
function isDated(cell: Cell): boolean {
  const written = isNothing(cell) ? undefined : readWritten(textOf(cell));
  if (!written) return false;
  const day = typeof written.day === "number" ? written.day : (Object.values(written.day)[0] as number);
  const time = day + (written.clock ?? 0);
  return time >= EARLIEST_TIME && time < FAR_FUTURE;
}

/** Whether a cell for a closing date says something else, such as "Dec 3rd" or "TBD". */
function isUnreadable(text: string): boolean {
  return !isNothing(text) && /[\p{L}1-9]/u.test(text) && yesOrNo(text) !== false && !readWritten(text);
}

/** Reads where each row stands at its source, and gathers the status words that it has to ask about. */
export class StatusReader {
  /** The status column, where the mapping's `only` names it. */
  readonly filtered: number | undefined;
  readonly #sheet: Sheet;
  /** Such as "Date Cancelled" beside "Date Completed". */
  readonly #otherClosings: number[];
  readonly #stated: Map<string, RowStatus>;
  /** A file has few status words and many rows. */
  readonly #meanings = new Map<string, RowStatus | undefined>();
  readonly #seen = new Set<string>();
  /** The closing dates that can't be read and that nobody has explained, each with its column. */
  readonly #unreadable = new Map<string, string>();

  constructor(sheet: Sheet, mapping: Mapping) {
    this.#sheet = sheet;
    this.#stated = byValue(mapping.statuses);
    const { unused, names } = sheet.columns;
    const isFoundByName = sheet.gives("closedAt") && mapping.columns?.closedAt === undefined;
    this.#otherClosings = isFoundByName
      ? unused.filter((index) => rankOf("closedAt", names[index] as string) >= 0)
      : [];
    this.filtered = sheet.columns.fields.status.find((index) => sheet.filters.has(index));
  }

  #meaningOf(text: string): RowStatus | undefined {
    if (!this.#meanings.has(text)) {
      // A `*` for the rest must not make "Closed" open.
      this.#meanings.set(text, this.#stated.get(valueKey(text)) ?? knownStatus(text) ?? this.#stated.get("*"));
    }
    return this.#meanings.get(text);
  }

  /** A status beats a closing date, which a reopened order may still carry. A word that nobody explained is open. */
  read(row: Row): RowStatus {
    const sheet = this.#sheet;
    if (sheet.columns.exported) {
      const state = stateOf(sheet, row);
      if (state && !isOpen(state)) return state;
      return state === "deferred" && valueKey(sheet.stored(row, "deferredFor")) === "hold" ? "on-hold" : "open";
    }
    const text = textOf(sheet.cell(row, "status"));
    if (!isNothing(text)) return this.#meaningOf(text) ?? "open";
    const closing = this.closingOf(row);
    if (closing) return /cancel/i.test(closing.column) ? "cancelled" : "completed";
    const unreadable = this.#unreadableIn(row);
    return (unreadable ? this.#meaningOf(unreadable.text) : this.#stated.get(valueKey(text))) ?? "open";
  }

  /** Whether only the mapping's `*` gives the row its status. */
  isByWildcard(row: Row): boolean {
    if (!this.#stated.has("*") || this.#sheet.columns.exported) return false;
    const status = textOf(this.#sheet.cell(row, "status"));
    const text = !isNothing(status) ? status : this.closingOf(row) ? undefined : this.#unreadableIn(row)?.text;
    return text !== undefined && !this.#stated.has(valueKey(text)) && !knownStatus(text);
  }

  /** What stands in place of a closing date. It is read as a status word. */
  #unreadableIn(row: Row): { column: string; text: string } | undefined {
    const { names, fields } = this.#sheet.columns;
    for (const index of [...fields.closedAt.slice(0, 1), ...this.#otherClosings]) {
      const text = textOf(this.#sheet.at(row, index));
      if (isUnreadable(text)) return { column: names[index] as string, text };
    }
    return undefined;
  }

  /** Its status is closed, or is a word that nobody has explained. */
  mayBeClosed(row: Row): boolean {
    const status = this.#meaningOf(textOf(this.#sheet.cell(row, "status")));
    return status === undefined || isClosedStatus(status);
  }

  /** The row's closing date, if it has one, and the column that it is in. */
  closingOf(row: Row): { column: string; cell: Cell } | undefined {
    const sheet = this.#sheet;
    const cell = sheet.cell(row, "closedAt");
    if (isDated(cell)) return { column: sheet.nameOf("closedAt"), cell };
    const other = this.#otherClosings.find((index) => isDated(sheet.at(row, index)));
    return other === undefined
      ? undefined
      : { column: sheet.columns.names[other] as string, cell: sheet.at(row, other) };
  }

  add(row: Row): void {
    const text = textOf(this.#sheet.cell(row, "status"));
    const room = this.#meaningOf(text) ? MOST_ASKED : 2 * MOST_ASKED;
    if (!isNothing(text) && this.#seen.size < room) this.#seen.add(text);
    if (!isNothing(text) || this.#sheet.columns.exported || this.#unreadable.size >= MOST_ASKED) return;
    const unreadable = this.closingOf(row) ? undefined : this.#unreadableIn(row);
    if (unreadable && !this.#meaningOf(unreadable.text)) this.#unreadable.set(unreadable.text, unreadable.column);
  }

  questions(isSync: boolean): Question[] {
    return [...this.#askAboutStatuses(isSync), ...this.#askAboutClosings()];
  }

  #askAboutClosings(): Question[] {
    const [column] = this.#unreadable.values();
    if (column === undefined) return [];
    const values = [...this.#unreadable.keys()];
    const message = `the column "${column}" may say that an order is closed, but Bayline can't read ${quoted(values)} as a date`;
    const cure = `say what each means in the mapping's "statuses" ("*" stands for all), or set columns.closedAt to null if it closes nothing`;
    return [{ kind: "values", setting: "statuses", column, message, cure, values, choices: [...ROW_STATUSES] }];
  }

  /** `only` says which rows to import, but not what has become of the others, which is what a sync needs. */
  #askAboutStatuses(isSync: boolean): Question[] {
    const isFiltered = this.filtered !== undefined;
    const seen = [...this.#seen];
    const unknown = seen.filter((text) => !this.#meaningOf(text));
    const asksAll = isSync && isFiltered && this.#stated.size === 0 && seen.length > 0;
    if (!asksAll && (unknown.length === 0 || (isFiltered && !isSync))) return [];
    const column = this.#sheet.nameOf("status");
    const values = asksAll ? seen : unknown;
    const known = values.flatMap((text) => (this.#meaningOf(text) ? [[text, this.#meaningOf(text)]] : []));
    const message = asksAll
      ? `a sync reads every row, so it needs to know what each status in "${column}" means`
      : `the column "${column}" has statuses that Bayline does not know (${quoted(unknown)})`;
    const cure = `say what each means in the mapping's "statuses", or set columns.status to null if it is no order's status`;
    const suggested = Object.fromEntries(known);
    return [
      { kind: "values", setting: "statuses", column, message, cure, values, choices: [...ROW_STATUSES], suggested },
    ];
  }
}
