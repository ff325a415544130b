import { type Band, isObject, type OrderInput, type RowStatus, STATES } from "@bayline/core";
import type { Mapping } from "../columns/mapping.ts";
import { holdsHours } from "../columns/names.ts";
import type { Sheet } from "../columns/sheet.ts";
import { parseJson } from "../formats/json-values.ts";
import { type Cell, Formatted, isFilled, type Row, textOf } from "../formats/table.ts";
import { codeOf, readCode } from "../values/codes.ts";
import { readMinutes } from "../values/numbers.ts";
import { Times } from "../values/times.ts";
import { badValue, isNothing, jsonList, LIST_MARKS, readBand, split } from "../values/values.ts";
import { SeverityReader } from "./severity.ts";
import { stateOf } from "./status-reader.ts";
import type { Conventions } from "./survey.ts";

export interface OrderRow {
  line: number;
  /** From an export, this is in its reported band. */
  order: OrderInput;
  status: RowStatus;
  /** From an export: the band that it had been retuned to. */
  retuneTo?: Band;
  /** The hold that it is on. Only an export gives it an end date. */
  hold?: { reason: string; until: string | null };
}

const ANY_SITE = /^(?:any|all)(?: (?:site|shop|location)s?)?$/i;

/** Turns one file's rows into orders. Each method throws a `ValidationError` at a bad cell. */
export class OrderReader {
  readonly times: Times;
  readonly #sheet: Sheet;
  readonly #conventions: Conventions;
  readonly #severity: SeverityReader;
  readonly #listSeparator: string | undefined;
  readonly #estimateInHours: boolean;

  constructor(sheet: Sheet, mapping: Mapping, conventions: Conventions) {
    this.times = new Times(mapping, conventions.dateOrder);
    this.#sheet = sheet;
    this.#conventions = conventions;
    this.#severity = new SeverityReader(sheet, mapping, conventions.scoresInBand);
    this.#listSeparator = mapping.listSeparator;
    this.#estimateInHours = holdsHours(sheet.nameOf("estimatedMinutes"));
  }

  read(row: Row, status: RowStatus): OrderRow {
    const sheet = this.#sheet;
    const sites = this.#list(row, "sites");
    const summary = sheet.cell(row, "summary");
    const { severityScore, severityBand, outOfService } = this.#severity.read(row);
    const fields: Record<string, unknown> = {
      orderId: codeOf(sheet, row, "orderId"),
      vehicle: codeOf(sheet, row, "vehicle"),
      severityScore,
      severityBand,
      outOfService,
      reportedAt: this.times.read("reportedAt", sheet.cell(row, "reportedAt"), sites),
      slaDeadline: this.times.read("slaDeadline", sheet.cell(row, "slaDeadline"), sites),
      notBefore: this.times.read("notBefore", sheet.cell(row, "notBefore"), sites),
      sites,
      skills: this.#list(row, "skills"),
      defectKey: codeOf(sheet, row, "defectKey"),
      summary: (typeof summary === "string" ? summary : textOf(summary)) || undefined,
      estimatedMinutes: this.#estimate(sheet.cell(row, "estimatedMinutes")),
      data: this.#data(row),
    } satisfies Record<keyof OrderInput, unknown>;
    const order: Record<string, unknown> = {};
    for (const field in fields) if (fields[field] !== undefined) order[field] = fields[field];
    const result: OrderRow = { line: row.line, order: order as OrderInput, status };
    if (status === "on-hold")
      result.hold = {
        reason: `its status is ${textOf(sheet.cell(row, "status")).slice(0, 60) || "blank"}`,
        until: null,
      };
    return sheet.columns.exported ? this.#restore(row, result) : result;
  }

  /** When a closed row was closed, and by whom, as far as it says. */
  readClosing(row: Row, time: Cell): { closedAt: string | undefined; closedBy: string | undefined } {
    const person = this.#sheet.cell(row, "closedBy");
    return {
      closedAt: this.times.read("closedAt", time, this.#list(row, "sites")),
      closedBy: isNothing(person) ? undefined : textOf(person).replace(/\s+/g, " "),
    };
  }

  #estimate(cell: Cell): number | undefined {
    return isNothing(cell) ? undefined : readMinutes(cell, this.#estimateInHours, this.#conventions.decimal);
  }

  #list(row: Row, field: "sites" | "skills"): unknown[] | undefined {
    const cell = this.#sheet.cell(row, field);
    if (isNothing(cell)) return undefined;
    if (this.#sheet.isJson && isObject(cell)) throw badValue(field, cell, "must be a name or a list of names");
    const listed = jsonList(cell)?.map((name) => (typeof name === "number" ? String(name) : name));
    if (listed) return listed.length > 0 ? listed : undefined;
    const isExact = this.#sheet.isJson || this.#sheet.columns.exported !== undefined;
    const text = isExact && typeof cell === "string" ? textOf(cell) : readCode(this.#sheet, row, field);
    if (field === "sites" && !isExact && ANY_SITE.test(text)) return undefined;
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

  #restore(row: Row, result: OrderRow): OrderRow {
    const sheet = this.#sheet;
    const state = stateOf(sheet, row);
    if (!state) throw badValue("state", sheet.stored(row, "state"), `is not one of ${STATES.join(", ")}`);
    const current = result.order.severityBand;
    const reported = sheet.stored(row, "reportedBand");
    if (isFilled(reported)) result.order.severityBand = readBand(reported, this.#severity.bands);
    if (current && current !== result.order.severityBand) result.retuneTo = current;
    if (result.status === "on-hold") {
      const until = this.times.read("deferredUntil", sheet.stored(row, "deferredUntil")) ?? null;
      result.hold = { reason: textOf(sheet.stored(row, "reason")) || "on hold when exported", until };
    }
    return result;
  }
}
