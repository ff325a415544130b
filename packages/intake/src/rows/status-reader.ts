import { EARLIEST_TIME, isClosedStatus, isOpen, type RowStatus, STATES, type State } from "@bayline/core";
import type { Mapping } from "../columns/mapping.ts";
import { rankOf } from "../columns/names.ts";
import type { Question } from "../columns/questions.ts";
import type { Sheet } from "../columns/sheet.ts";
import { FAR_FUTURE } from "../columns/time-columns.ts";
import { type Cell, type Row, textOf } from "../formats/table.ts";
import { isNoDate, readWritten } from "../values/dates.ts";
import { yesOrNo } from "../values/flags.ts";
import { knownStatus } from "../values/statuses.ts";
import { badValue, byValue, isNothing, valueKey } from "../values/values.ts";
import { NewValues } from "./new-values.ts";
import type { UnreadableCells } from "./unreadable.ts";

const CURE = `say what it means in the mapping's "statuses"`;

/** The state of a row of one of Bayline's own exports. */
export function stateOf(sheet: Sheet, row: Row): State | undefined {
  const key = valueKey(sheet.stored(row, "state"));
  return STATES.find((state) => state === key);
}

/** Whether a cell holds a real date. */
function isDated(cell: Cell): boolean {
  const written = isNothing(cell) || isNoDate(textOf(cell)) ? undefined : readWritten(textOf(cell));
  if (!written) return false;
  const day = typeof written.day === "number" ? written.day : (Object.values(written.day)[0] as number);
  const time = day + (written.clock ?? 0);
  return time >= EARLIEST_TIME && time < FAR_FUTURE;
}

/** Whether a cell for a closing date says something else, such as "Dec 3rd" or "TBD". */
function isUnreadable(text: string): boolean {
  return (
    !isNothing(text) && /[\p{L}1-9]/u.test(text) && yesOrNo(text) !== false && !isNoDate(text) && !readWritten(text)
  );
}

/** Reads where each row stands at its source, and gathers the status words that it has to ask about. */
export class StatusReader {
  /** The status column, where the mapping's `only` names it. */
  readonly filtered: number | undefined;
  readonly words: NewValues;
  readonly #sheet: Sheet;
  readonly #isSync: boolean;
  readonly #isAnswered: boolean;
  /** Such as "Date Cancelled" beside "Date Completed". */
  readonly #otherClosings: number[];
  /** Every column in which something else may stand for a closing date. */
  readonly #closings: number[];
  readonly #stated: Map<string, RowStatus>;
  /** A file has few status words and many rows. */
  readonly #meanings = new Map<string, RowStatus | undefined>();
  /** The ways in which the file leaves a status blank. */
  readonly #blanks = new Set<string>();

  constructor(sheet: Sheet, mapping: Mapping, isSync: boolean) {
    this.#isSync = isSync;
    this.#isAnswered = mapping.statuses !== undefined;
    this.words = new NewValues("statuses", mapping);
    this.#sheet = sheet;
    this.#stated = byValue(mapping.statuses);
    const { unused, names } = sheet.columns;
    const isFoundByName = sheet.gives("closedAt") && mapping.columns?.closedAt === undefined;
    this.#otherClosings = isFoundByName
      ? unused.filter((index) => rankOf("closedAt", names[index] as string) >= 0)
      : [];
    this.#closings = [...sheet.columns.fields.closedAt.slice(0, 1), ...this.#otherClosings];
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

  /** The word that says where a row stands: its status, or else what is written in place of its closing date. */
  #wordIn(row: Row): { column: string; text: string } | undefined {
    const sheet = this.#sheet;
    if (sheet.columns.exported) return undefined;
    const text = textOf(sheet.cell(row, "status"));
    if (!isNothing(text)) return { column: sheet.nameOf("status"), text };
    return this.closingOf(row) ? undefined : this.#unreadableIn(row);
  }

  /** Whether only the mapping's `*` gives the row its status. */
  isByWildcard(row: Row): boolean {
    const text = this.#stated.has("*") ? this.#wordIn(row)?.text : undefined;
    return text !== undefined && !this.#stated.has(valueKey(text)) && !knownStatus(text);
  }

  /** Lists the row's status if nobody has explained it. */
  check(row: Row, unreadable: UnreadableCells): void {
    const word = this.#wordIn(row);
    if (!word || this.#meaningOf(word.text) || this.#isChosen(word.column)) return;
    unreadable.add("status", word.text, badValue("status", word.text, "is new to Bayline", "statuses"));
  }

  /** The mapping's `only` says which statuses an import takes. It does not say what a sync needs: what became of the others. */
  #isChosen(column: string): boolean {
    return !this.#isSync && this.filtered !== undefined && column === this.#sheet.nameOf("status");
  }

  /** What stands in place of a closing date. It is read as a status word. */
  #unreadableIn(row: Row): { column: string; text: string } | undefined {
    const { names } = this.#sheet.columns;
    for (const index of this.#closings) {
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
    if (this.#closings.length === 0) return undefined;
    const sheet = this.#sheet;
    const cell = sheet.cell(row, "closedAt");
    if (isDated(cell)) return { column: sheet.nameOf("closedAt"), cell };
    const other = this.#otherClosings.find((index) => isDated(sheet.at(row, index)));
    return other === undefined
      ? undefined
      : { column: sheet.columns.names[other] as string, cell: sheet.at(row, other) };
  }

  add(row: Row): void {
    const sheet = this.#sheet;
    const word = this.#wordIn(row);
    if (word && !this.#isChosen(word.column) && (this.#asksKnown() || !this.#isKnown(word.text))) {
      this.words.add(word.text, word.column);
      return;
    }
    this.words.addKnown();
    const isBlank = !word && sheet.columns.fields.status.length > 0 && !this.closingOf(row);
    if (isBlank && !this.#isChosen(sheet.nameOf("status"))) this.#blanks.add(textOf(sheet.cell(row, "status")));
  }

  #isKnown(text: string): boolean {
    return this.#stated.has("*") ? knownStatus(text) !== undefined : this.#meaningOf(text) !== undefined;
  }

  /** A mapping that was written for an import chose its rows with `only`, so a first sync shows what it makes of each word. */
  #asksKnown(): boolean {
    return this.#isSync && this.filtered !== undefined && !this.#isAnswered;
  }

  /** A feed's new word is not asked about, since nobody is there to answer. It stops only its own rows. */
  questions(): Question[] {
    const { words } = this;
    const isFeed = this.#isAnswered || (this.#isSync && !words.areMost);
    if (isFeed && !words.asksAll) return [];
    // Among Bayline's own words, a blank is plainly open.
    const hasOwnWords = this.#isAnswered || words.values.length > 0;
    for (const blank of words.asksAll && hasOwnWords ? this.#blanks : [])
      words.add(blank, this.#sheet.nameOf("status"));
    const suggest = (text: string): RowStatus | undefined => (isNothing(text) ? "open" : knownStatus(text));
    if (this.#asksKnown())
      return words.ask("has statuses whose meaning a sync needs, as it reads every row", CURE, suggest);
    const field = this.#sheet.gives("status") ? "status" : "closedAt";
    const problem =
      field === "status"
        ? "has statuses that Bayline does not know"
        : "may say that an order is closed, in words that are no date";
    return words.ask(problem, `${CURE}, or set columns.${field} to null if the column says nothing of that`, suggest);
  }
}
