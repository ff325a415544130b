import { asMeant, unguard } from "../formats/formula.ts";
import { type Cell, Formatted, isFilled, type Row, type Table, textOf } from "../formats/table.ts";
import { isNothing, valueKey } from "../values/values.ts";
import { type Columns, columnNamed, findColumns } from "./columns.ts";
import { fixedValue, type Mapping } from "./mapping.ts";
import { type Field, rankOf } from "./names.ts";
import { isTimeField } from "./time-columns.ts";

const DAYS_TO_1904 = 1462;
/** "Total", "North Total" or "Total for North", but not "Total loss". */
export const SUMS_LABEL = /^(?:grand |sub[- ]?)totals?\b|^totals?(?::| for )|(?:^|\s)(?:sub-?)?totals?:?$/i;

/** A table seen through a mapping: its cells by field, and the rows that `only` lets in. */
export class Sheet {
  readonly table: Table;
  readonly columns: Columns;
  readonly isJson: boolean;
  /** For each column of `only`, the values let in. */
  readonly filters: Map<number, Set<string>>;
  /** For each column of `hardDeadlines`, the values that make a row's deadline hard. */
  readonly hardValues: Map<number, Set<string>>;
  readonly numberMarks: Mapping["numberMarks"];
  readonly #mapping: Mapping;
  readonly #isDelimited: boolean;
  /** JSON objects need not agree: one may say `vehicle`, and the next `vehicle_vin`. */
  readonly #otherKeys = new Map<Field, number[]>();

  constructor(table: Table, mapping: Mapping, wanted: Field[], needed: Field[][]) {
    this.table = table;
    this.#mapping = mapping;
    this.numberMarks = mapping.numberMarks;
    this.columns = findColumns(table, mapping, wanted, needed);
    this.isJson = table.form.format.startsWith("json");
    this.#isDelimited = table.form.separator !== undefined;
    for (const field of this.isJson ? wanted : []) {
      if (mapping.columns?.[field] !== undefined || this.columns.fields[field].length === 0) continue;
      const others = this.columns.rest.filter((index) => rankOf(field, table.columns[index] ?? "") >= 0);
      this.#otherKeys.set(field, others);
    }
    this.filters = this.#valuesListed("only");
    this.hardValues = this.#valuesListed("hardDeadlines");
  }

  #valuesListed(setting: "only" | "hardDeadlines"): Map<number, Set<string>> {
    const { columns } = this.table;
    return new Map(
      Object.entries((columns.length > 0 && this.#mapping[setting]) || {}).map(([name, values]) => [
        columnNamed(name, columns, setting),
        new Set([values].flat().map(valueKey)),
      ]),
    );
  }

  /** Whether the row is of a kind whose deadline the mapping calls hard. */
  isOfHardKind(row: Row): boolean {
    for (const [index, values] of this.hardValues) if (values.has(valueKey(this.at(row, index)))) return true;
    return false;
  }

  at(row: Row, index: number | undefined): Cell {
    const cell = index === undefined ? undefined : row.cells[index];
    if (typeof cell !== "string" || this.isJson) return cell;
    // An export's text is exact, outer spaces and all.
    if (this.columns.exported) return this.#isDelimited ? unguard(cell) : cell;
    return asMeant(cell);
  }

  /** A field's cell; several columns are joined with a space. */
  cell(row: Row, field: Field): Cell {
    const indexes = this.columns.fields[field];
    if (indexes.length === 0) return fixedValue(this.#mapping, field);
    if (indexes.length > 1) {
      // A date stands without its time of day, so an "N/A" there is left out.
      const counts = (cell: Cell): boolean => (isTimeField(field) ? !isNothing(cell) : isFilled(cell));
      return this.cells(row, field).filter(counts).map(textOf).join(" ");
    }
    const cell = this.#fieldAt(row, field, indexes[0]);
    if (cell !== undefined) return cell;
    return this.at(
      row,
      this.#otherKeys.get(field)?.find((index) => index in row.cells),
    );
  }

  cells(row: Row, field: Field): Cell[] {
    const cells = this.columns.fields[field].map((index) => this.#fieldAt(row, field, index));
    const fixed = fixedValue(this.#mapping, field);
    return fixed === undefined ? cells : [...cells, fixed];
  }

  /** A day number that no format shows as a date still counts from its workbook's first day. */
  #fieldAt(row: Row, field: Field, index: number | undefined): Cell {
    const cell = this.at(row, index);
    if (!this.table.countsFrom1904 || !isTimeField(field)) return cell;
    const number = cell instanceof Formatted ? cell.amount : cell;
    return typeof number === "number" && number >= 1e4 && number < 1e5 ? number + DAYS_TO_1904 : cell;
  }

  /** Whether the file, or the mapping's `fixed`, says anything of a field. */
  gives(field: Field): boolean {
    if (field === "hardDeadline" && this.hardValues.size > 0) return true;
    return this.columns.fields[field].length > 0 || fixedValue(this.#mapping, field) !== undefined;
  }

  /** The name of a field's first column. */
  nameOf(field: Field): string {
    return this.columns.names[this.columns.fields[field][0] ?? -1] ?? "";
  }

  /** Whether a field's text is known to have been typed as text: in a workbook, or as `="…"`. */
  isMarkedText(row: Row, field: Field): boolean {
    return !this.#isDelimited || this.isVerbatim(row, field);
  }

  /** Whether a field's text is to be taken letter for letter: JSON's, an export's, a mapping's own, or `="…"`. */
  isVerbatim(row: Row, field: Field): boolean {
    const indexes = this.columns.fields[field];
    if (this.isJson || this.columns.exported || indexes.length !== 1) return true;
    return textOf(row.cells[indexes[0] as number]).startsWith('="');
  }

  /** A cell that only an export has. */
  stored(row: Row, field: string): Cell {
    return this.at(row, this.columns.exported?.get(field));
  }

  /** A report's line of sums, which could pass for an order with the id "Total". */
  isTotals(row: Row): boolean {
    if (this.isJson || this.columns.exported) return false;
    const id = textOf(this.cell(row, "orderId"));
    const first = textOf(row.cells.find(isFilled));
    if (id === "") return SUMS_LABEL.test(first);
    // A count may stand in the id's column. A bare "Total" before it could as well be a site or a customer.
    return /(?:^|\s)(?:sub-?)?totals?(?:[\s:]|$)/i.test(id) || /^(?:grand |sub[- ]?)totals?\b/i.test(first);
  }

  /** Whether `only` lets a row in, the column `ignored` aside. A broken row is let in, to be reported. */
  passes(row: Row, ignored?: number): boolean {
    if (row.problem) return true;
    for (const [index, values] of this.filters) {
      if (index !== ignored && !values.has(valueKey(this.at(row, index)))) return false;
    }
    return true;
  }
}
