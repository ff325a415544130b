import { type Band, type OrderInput, STATES, type State, ValidationError } from "@bayline/core";
import { isObject } from "./json-table.ts";
import { parseJson } from "./json-values.ts";
import type { Mapping } from "./mapping.ts";
import { holdsHours } from "./names.ts";
import type { Sheet } from "./sheet.ts";
import type { Conventions } from "./survey.ts";
import { type Cell, isFilled, type Row, textOf } from "./table.ts";
import { Times } from "./times.ts";
import {
  badValue,
  byValue,
  isNothing,
  jsonList,
  LIST_MARKS,
  readBand,
  readCode,
  readNumber,
  readYesNo,
  saysOos,
  split,
  tagsSayOos,
  valueKey,
} from "./values.ts";

export interface OrderRow {
  line: number;
  /** From an export, this is in its reported band. */
  order: OrderInput;
  /** From an export: the band that it had been retuned to. */
  retuneTo?: Band;
  /** From an export: the hold that it was on. `until` is null for a hold with no end date. */
  hold?: { reason: string; until: string | null };
}

export function stateOf(sheet: Sheet, row: Row): State | undefined {
  const key = valueKey(sheet.stored(row, "state"));
  return STATES.find((state: State): boolean => state === key);
}

/** An id, vehicle or defect key. JSON's text and an export's are taken as they are. */
export function codeOf(sheet: Sheet, row: Row, field: "orderId" | "vehicle" | "defectKey"): string | undefined {
  const cell = sheet.cell(row, field);
  const isExact = typeof cell === "string" && (sheet.isJson || sheet.columns.exported !== undefined);
  if (isExact) return cell === "" || (field !== "orderId" && !isFilled(cell)) ? undefined : cell;
  if (!isFilled(cell) || /^(?:null|\\N)$/i.test(textOf(cell))) return undefined;
  // Many defects would merge into one under a key of "n/a".
  if (field === "defectKey" && isNothing(cell)) return undefined;
  // A data frame writes unit 7 as 7.0 once its column has a blank.
  if (field === "vehicle" && /^\d+\.0$/.test(textOf(cell))) return textOf(cell).slice(0, -2);
  // A spreadsheet keeps 15 digits of a number, and zeroes the rest.
  return readCode(field, typeof cell === "number" && !sheet.isJson && cell >= 1e15 ? cell.toExponential() : cell);
}

/** Turns one file's rows into orders. Each method throws a `ValidationError` at a bad cell. */
export class OrderReader {
  readonly times: Times;
  readonly #sheet: Sheet;
  readonly #conventions: Conventions;
  readonly #bands: Map<string, Band>;
  readonly #yesNo: Map<string, boolean>;
  readonly #listSeparator: string | undefined;
  readonly #estimateInHours: boolean;
  readonly #looksForStrayTag: boolean;

  constructor(sheet: Sheet, mapping: Mapping, conventions: Conventions) {
    this.times = new Times(mapping, conventions.dateOrder);
    this.#sheet = sheet;
    this.#conventions = conventions;
    this.#bands = byValue(mapping.bands);
    this.#yesNo = byValue(mapping.yesNo);
    this.#listSeparator = mapping.listSeparator;
    this.#looksForStrayTag = mapping.columns?.complianceTags === undefined;
    const { names, fields } = sheet.columns;
    this.#estimateInHours = holdsHours(names[fields.estimatedMinutes[0] ?? -1] ?? "");
  }

  read(row: Row): OrderRow {
    const sheet = this.#sheet;
    const summary = sheet.cell(row, "summary");
    const fields: Record<string, unknown> = {
      orderId: codeOf(sheet, row, "orderId"),
      vehicle: codeOf(sheet, row, "vehicle"),
      ...this.#severity(row),
      reportedAt: this.times.read("reportedAt", sheet.cell(row, "reportedAt")),
      slaDeadline: this.times.read("slaDeadline", sheet.cell(row, "slaDeadline")),
      notBefore: this.times.read("notBefore", sheet.cell(row, "notBefore")),
      sites: this.#list(row, "sites"),
      skills: this.#list(row, "skills"),
      defectKey: codeOf(sheet, row, "defectKey"),
      summary: (typeof summary === "string" ? summary : textOf(summary)) || undefined,
      estimatedMinutes: this.#estimate(sheet.cell(row, "estimatedMinutes")),
      data: this.#data(row),
    };
    const order: Record<string, unknown> = {};
    for (const field in fields) if (fields[field] !== undefined) order[field] = fields[field];
    const result = { line: row.line, order: order as OrderInput };
    return sheet.columns.exported ? this.#restore(row, result) : result;
  }

  #severity(row: Row): Partial<OrderInput> {
    const sheet = this.#sheet;
    let score = sheet.cell(row, "severityScore");
    let band = sheet.cell(row, "severityBand");
    if (this.#conventions.scoresInBand && /^[\d-]/.test(textOf(band))) [score, band] = [band, undefined];
    const hasScore = !isNothing(score);
    const bandSaysOos = saysOos(band);
    const isStated = this.#bands.has(valueKey(band));
    const hasBand = isStated || (!bandSaysOos && (!isNothing(band) || (this.#bands.has("*") && !hasScore)));
    const flags = [
      bandSaysOos,
      ...sheet.cells(row, "outOfService").map((cell: Cell): boolean => readYesNo(cell, this.#yesNo)),
      ...sheet.cells(row, "complianceTags").map((cell: Cell): boolean => tagsSayOos(cell, this.#yesNo)),
    ];
    if (this.#looksForStrayTag && !flags.includes(true)) this.#refuseStrayTag(row);
    return {
      // No score has thousands, so either mark is a decimal one.
      severityScore: hasScore ? readNumber("severityScore", score, textOf(score).includes(",") ? "," : ".") : undefined,
      severityBand: hasBand ? readBand(band, this.#bands) : undefined,
      outOfService: flags.includes(true) || undefined,
    };
  }

  /** The tag in a column that we don't know, on a row that says nothing else of being out of service. */
  #refuseStrayTag(row: Row): void {
    const { names, rest, fields } = this.#sheet.columns;
    const holdsTag = (index: number): boolean =>
      !fields.complianceTags.includes(index) && /DOT_OOS_CRITERIA/i.test(textOf(row.cells[index]));
    const index = rest.find(holdsTag);
    if (index === undefined || this.#sheet.cells(row, "outOfService").some(isFilled)) return;
    const cure = "set the mapping's columns.complianceTags to it, or to null if it means nothing";
    throw new ValidationError(`${JSON.stringify(names[index])} holds DOT_OOS_CRITERIA: ${cure}`, {
      field: "outOfService",
    });
  }

  #estimate(cell: Cell): number | undefined {
    if (isNothing(cell)) return undefined;
    const value = readNumber("estimatedMinutes", cell, this.#conventions.decimal);
    return this.#estimateInHours ? Math.round(value * 6000) / 100 : value;
  }

  #list(row: Row, field: "sites" | "skills"): unknown[] | undefined {
    const cell = this.#sheet.cell(row, field);
    if (isNothing(cell)) return undefined;
    if (isObject(cell)) throw badValue(field, cell, "must be a name or a list of names");
    const listed = jsonList(cell)?.map((name: unknown): unknown => (typeof name === "number" ? String(name) : name));
    if (listed) return listed.length > 0 ? listed : undefined;
    const text = readCode(field, cell);
    if (this.#listSeparator !== undefined) return split(text, this.#listSeparator);
    return split(text, LIST_MARKS).flatMap((part: string): string[] =>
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
      if (isFilled(cell)) others.push([names[index] as string, cell]);
    }
    if (others.length === 0) return own;
    if (own === undefined) return Object.fromEntries(others);
    const canMerge = isObject(own) && !others.some(([name]): boolean => Object.hasOwn(own, name));
    return {
      ...(canMerge ? own : { [names[fields.data[0] as number] as string]: own }),
      ...Object.fromEntries(others),
    };
  }

  #ownData(cell: Cell): unknown {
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
    if (isFilled(reported)) result.order.severityBand = readBand(reported, this.#bands);
    if (current && current !== result.order.severityBand) result.retuneTo = current;
    if (state === "deferred" && valueKey(sheet.stored(row, "deferredFor")) === "hold") {
      const until = this.times.read("deferredUntil", sheet.stored(row, "deferredUntil")) ?? null;
      result.hold = { reason: textOf(sheet.stored(row, "reason")) || "on hold when exported", until };
    }
    return result;
  }
}
