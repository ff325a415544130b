import {
  type Band,
  type Earned,
  isClosedStatus,
  isObject,
  type OrderInput,
  type RowStatus,
  STATES,
  type State,
} from "@bayline/core";
import type { Mapping } from "../columns/mapping.ts";
import { type Field, holdsHours } from "../columns/names.ts";
import type { Sheet } from "../columns/sheet.ts";
import { parseJson } from "../formats/json-values.ts";
import { type Cell, Formatted, isFilled, type Row, textOf } from "../formats/table.ts";
import { codeOf, hasMarks, readCode } from "../values/codes.ts";
import { isNoDate, readWritten } from "../values/dates.ts";
import { findYesNo, yesOrNo } from "../values/flags.ts";
import { withoutMarks } from "../values/number-marks.ts";
import { readMinutes } from "../values/numbers.ts";
import { Times } from "../values/times.ts";
import {
  badValue,
  byValue,
  hasLostLetter,
  isNothing,
  jsonList,
  LIST_MARKS,
  readBand,
  split,
  valueKey,
  wholeText,
} from "../values/values.ts";
import { SeverityReader } from "./severity.ts";
import { type StatusReader, stateOf } from "./status-reader.ts";
import type { Conventions } from "./survey.ts";
import { type Unreadable, UnreadableCells } from "./unreadable.ts";

const NO_WORDS = new Map<string, boolean>();

export interface OrderRow {
  line: number;
  /** From an export, this is in its reported band. */
  order: OrderInput;
  status: RowStatus;
  /** From an export: the band that it had been retuned to. */
  retuneTo?: Band;
  /** From an export: what ranked it besides its fields. */
  earned?: Earned;
  /** The hold that it is on. Only an export gives it an end date. */
  hold?: { reason: string; until: string | null };
  /** The cells that are left out of the order, and its text that has lost a letter. Only a critical gets in with any. */
  unreadable?: Unreadable[];
  /** What has its meaning only from a mapping's `*`, which must not close or lower a critical. */
  byWildcard?: ("status" | "severity")[];
}

/** When a closed row was closed, and by whom, as far as it says. */
export interface Closing {
  closedAt: Date | undefined;
  closedBy: string | undefined;
  /** The date has no time of day, so `closedAt` is the start of that day. */
  dateOnly?: true;
}

const ANY_SITE = /^(?:any|all)(?: (?:site|shop|location)s?)?$/i;

/** Turns one file's rows into orders. It throws a `ValidationError` at an id or a vehicle that it can't read. */
export class OrderReader {
  readonly times: Times;
  readonly #sheet: Sheet;
  readonly #conventions: Conventions;
  readonly #statuses: StatusReader;
  readonly #severity: SeverityReader;
  readonly #listSeparator: string | undefined;
  readonly #estimateInHours: boolean;
  readonly #yesNo: Map<string, boolean>;

  constructor(sheet: Sheet, mapping: Mapping, conventions: Conventions, statuses: StatusReader) {
    this.times = new Times(mapping, conventions.dateOrder);
    this.#sheet = sheet;
    this.#conventions = conventions;
    this.#statuses = statuses;
    this.#severity = new SeverityReader(sheet, mapping, conventions.scoresInBand);
    this.#listSeparator = mapping.listSeparator;
    this.#yesNo = byValue(mapping.yesNo);
    this.#estimateInHours = holdsHours(sheet.nameOf("estimatedMinutes"));
  }

  read(row: Row, status: RowStatus): OrderRow {
    const sheet = this.#sheet;
    const unreadable = new UnreadableCells();
    function optional<Value>(field: Field, read: (cell: Cell) => Value): Value | undefined {
      const cell = sheet.cell(row, field);
      return cell === undefined ? undefined : unreadable.attempt(field, cell, read);
    }
    const sites = optional("sites", () => this.#list(row, "sites"));
    // A database's stand-in for no date leaves the default. It can't for the report time, or an old order would pass for new.
    const isNoTime = (cell: Cell): boolean => !sheet.columns.exported && isNoDate(textOf(cell));
    const time = (field: Field): Date | undefined =>
      optional(field, (cell) => (isNoTime(cell) ? undefined : this.times.read(field, cell, sites)));
    const summary = sheet.cell(row, "summary");
    const { severityScore, severityBand, outOfService, byWildcard } = this.#severity.read(row, unreadable);
    const reportedAt = optional("reportedAt", (cell) => this.times.read("reportedAt", cell, sites));
    const slaDeadline = time("slaDeadline");
    const isHard = optional("hardDeadline", (cell) => this.#isHard(cell, slaDeadline)) ?? sheet.isOfHardKind(row);
    const fields: Record<string, unknown> = {
      orderId: this.#name(row, "orderId", status, unreadable),
      vehicle: this.#name(row, "vehicle", status, unreadable),
      severityScore,
      severityBand,
      outOfService,
      reportedAt,
      slaDeadline,
      hardDeadline: (isHard && slaDeadline !== undefined) || undefined,
      notBefore: time("notBefore"),
      sites,
      skills: optional("skills", () => this.#list(row, "skills")),
      defectKey: optional("defectKey", () => codeOf(sheet, row, "defectKey")),
      summary: (typeof summary === "string" ? summary : textOf(summary)) || undefined,
      estimatedMinutes: optional("estimatedMinutes", (cell) => this.#estimate(cell)),
      data: this.#data(row),
    } satisfies Record<keyof OrderInput, unknown>;
    this.#statuses.check(row, unreadable);
    if (row.cells.some(hasLostLetter)) this.#checkLetters(row, unreadable);
    const order: Record<string, unknown> = {};
    for (const field in fields) if (fields[field] !== undefined) order[field] = fields[field];
    const result: OrderRow = { line: row.line, order: order as OrderInput, status };
    if (unreadable.list.length > 0) result.unreadable = unreadable.list;
    if (this.#statuses.isByWildcard(row)) result.byWildcard = ["status"];
    if (byWildcard) result.byWildcard = [...(result.byWildcard ?? []), "severity"];
    if (status === "on-hold")
      result.hold = {
        reason: `its status is ${textOf(sheet.cell(row, "status")).slice(0, 60) || "blank"}`,
        until: null,
      };
    return sheet.columns.exported ? this.#restore(row, result) : result;
  }

  readClosing(row: Row, time: Cell): Closing {
    const person = this.#sheet.cell(row, "closedBy");
    const written = readWritten(textOf(time));
    // A database writes a date alone as its midnight.
    const dateOnly = written !== undefined && !written.clock && written.offset === undefined;
    // A finished job must not stay open for a slip in its site or its mechanic's name. `read` lists those.
    const slips = new UnreadableCells();
    const sites = slips.attempt("sites", "", () => this.#list(row, "sites"));
    const name = isNothing(person) ? undefined : slips.attempt("closedBy", person, () => wholeText("closedBy", person));
    return {
      closedAt: this.times.read("closedAt", time, sites),
      closedBy: name?.replace(/\s+/g, " "),
      ...(dateOnly && { dateOnly }),
    };
  }

  /** Unclear marks must not keep a critical out, so they stay as written. A row that is surely closed is refused for them. */
  #name(row: Row, field: "orderId" | "vehicle", status: RowStatus, unreadable: UnreadableCells): string | undefined {
    const sheet = this.#sheet;
    return codeOf(sheet, row, field, (error) => {
      if (isClosedStatus(status) && !this.#statuses.isByWildcard(row)) throw error;
      unreadable.add(field, sheet.cell(row, field), error);
    });
  }

  /** Free text with a lost letter stays in the order, since a mechanic can still read the rest. */
  #checkLetters(row: Row, unreadable: UnreadableCells): void {
    const sheet = this.#sheet;
    const { names, rest, fields } = sheet.columns;
    for (const [field, indexes] of [
      ["summary", fields.summary],
      ["data", fields.data],
      ["data", rest],
    ] as const) {
      for (const index of indexes)
        unreadable.attempt(field, row.cells[index], (cell) => wholeText(names[index] as string, cell));
    }
  }

  /** Undefined for a blank. The mapping's `yesNo` may turn yes and no round for another column, so it only adds words. */
  #isHard(cell: Cell, deadline: Date | undefined): boolean | undefined {
    // An export whose deadlines the mapping leaves out has none to be hard.
    if (isNothing(cell) || (this.#sheet.columns.exported && deadline === undefined)) return undefined;
    const isHard = findYesNo(cell, NO_WORDS) ?? this.#yesNo.get(valueKey(cell));
    if (isHard === undefined) throw badValue("hardDeadline", cell, "is neither yes nor no", "hardDeadlines");
    if (isHard && deadline === undefined) throw badValue("hardDeadline", cell, "needs a date in the deadline's column");
    return isHard;
  }

  #estimate(cell: Cell): number | undefined {
    return isNothing(cell) ? undefined : readMinutes(cell, this.#estimateInHours, this.#conventions.decimal);
  }

  #list(row: Row, field: "sites" | "skills"): unknown[] | undefined {
    const cell = this.#sheet.cell(row, field);
    if (isNothing(cell)) return undefined;
    wholeText(field, cell);
    if (this.#sheet.isJson && isObject(cell)) throw badValue(field, cell, "must be a name or a list of names");
    const listed = jsonList(cell)?.map((name) => (typeof name === "number" ? String(name) : name));
    if (listed) return listed.length > 0 ? listed : undefined;
    const isExact = this.#sheet.isJson || this.#sheet.columns.exported !== undefined;
    const text = isExact && typeof cell === "string" ? textOf(cell) : readCode(this.#sheet, row, field);
    if (field === "sites" && !isExact && ANY_SITE.test(text)) return undefined;
    const names = this.#namesIn(text, field);
    if (!hasMarks(this.#sheet, row, field)) return names;
    return names.map((name) => withoutMarks(field, name, this.#sheet.numberMarks));
  }

  #namesIn(text: string, field: "sites" | "skills"): string[] {
    if (this.#listSeparator !== undefined) return split(text, this.#listSeparator);
    return split(text, LIST_MARKS).flatMap((part) =>
      field === "skills" || this.#conventions.siteLists.has(part) ? split(part, /[,\n]/) : [part],
    );
  }

  /** The `data` column's own JSON, with the other columns beside it. */
  #data(row: Row): unknown {
    const sheet = this.#sheet;
    const { names, rest, fields } = sheet.columns;
    const own = this.#ownData(sheet.cell(row, "data"));
    const others: [string, Cell][] = [];
    for (const index of rest) {
      const cell = sheet.at(row, index);
      if (isFilled(cell)) others.push([names[index] as string, cell instanceof Formatted ? cell.plain : cell]);
    }
    if (others.length === 0) return own;
    if (own === undefined) return Object.fromEntries(others);
    const canMerge = isObject(own) && !others.some(([name]) => Object.hasOwn(own, name));
    return {
      ...(canMerge ? own : { [names[fields.data[0] as number] as string]: own }),
      ...Object.fromEntries(others),
    };
  }

  #ownData(cell: Cell): unknown {
    if (cell instanceof Formatted) return cell.plain;
    if (this.#sheet.isJson || typeof cell !== "string") return cell ?? undefined;
    if (!isFilled(cell)) return undefined;
    try {
      if (this.#sheet.columns.exported) return JSON.parse(cell);
      return /^[[{]/.test(cell) ? parseJson(cell).value : cell;
    } catch {
      // Then it is someone's note, in a column that happens to be called "data".
      return cell;
    }
  }

  /** Only an amended order can have an age that its fields don't give. For any other, someone may have edited those. */
  #earned(row: Row, state: State): Earned {
    const stored = (field: string): Cell => this.#sheet.stored(row, field);
    const agesFrom = yesOrNo(stored("amended")) ? this.times.read("agesFrom", stored("agesFrom")) : undefined;
    const criticalAt = this.times.read("criticalAt", stored("criticalAt"));
    const isBegun = yesOrNo(stored("partDone")) || (state === "assigned" && isFilled(stored("startedAt")));
    const worked = isBegun && isFilled(stored("workedMinutes")) ? Number(textOf(stored("workedMinutes"))) : 0;
    if (!(Number.isSafeInteger(worked) && worked >= 0))
      throw badValue("workedMinutes", stored("workedMinutes"), "is not a whole number of minutes");
    return {
      agesFrom: agesFrom?.getTime(),
      criticalAt: criticalAt?.getTime(),
      workedMinutes: isBegun ? worked : undefined,
    };
  }

  #restore(row: Row, result: OrderRow): OrderRow {
    const sheet = this.#sheet;
    const state = stateOf(sheet, row);
    if (!state) throw badValue("state", sheet.stored(row, "state"), `is not one of ${STATES.join(", ")}`);
    const current = result.order.severityBand;
    const reported = sheet.stored(row, "reportedBand");
    if (isFilled(reported)) result.order.severityBand = readBand(reported, this.#severity.bands);
    if (current && current !== result.order.severityBand) result.retuneTo = current;
    const earned = this.#earned(row, state);
    if (Object.values(earned).some((value) => value !== undefined)) result.earned = earned;
    if (result.status === "on-hold") {
      const until = this.times.read("deferredUntil", sheet.stored(row, "deferredUntil"))?.toISOString() ?? null;
      result.hold = { reason: textOf(sheet.stored(row, "reason")) || "on hold when exported", until };
    }
    return result;
  }
}
