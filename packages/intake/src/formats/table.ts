import { LimitError } from "@bayline/core";

export type Format = "csv" | "tsv" | "xlsx" | "json" | "jsonl";

/** Text from CSV; also a number, a boolean or a `Formatted` from xlsx; any value from JSON. */
export type Cell = unknown;

/** A workbook's date, or a number to which its format adds a meaning. */
export class Formatted {
  readonly text: string;
  /** The stored number, where it is an amount. */
  readonly amount: number | undefined;
  /** Why it can't be trusted as an id or a name. */
  readonly doubt: string | undefined;

  constructor(text: string, amount: number | undefined, doubt?: string) {
    this.text = text;
    this.amount = amount;
    this.doubt = doubt;
  }

  /** As it is kept in an order's `data`. */
  get plain(): string | number {
    return String(this.amount) === this.text ? Number(this.text) : this.text;
  }
}

export interface Row {
  /** The line on which it starts, or its row number in a sheet. */
  line: number;
  cells: Cell[];
  /** Why its cells can't be trusted. */
  problem?: string;
}

/** How the file was saved. */
export interface Form {
  format: Format;
  encoding?: string;
  separator?: string;
  sheet?: string;
}

/** A file of any format, as named columns. `rows` may be called again, and leaves out empty rows. */
export interface Table {
  form: Form;
  columns: string[];
  /** What the person importing should know of how it was read. */
  notices?: string[];
  /** Words that show whether a file that is not Unicode is read in the right code page. */
  wordsToCheck?: string[];
  /** The names of a workbook's sheets that have anything in them. */
  sheets?: string[];
  /** A workbook whose day numbers start in 1904, as old Macs had it. */
  countsFrom1904?: boolean;
  rows(): Iterable<Row>;
}

/** Whether a cell could be the name of a column that we want. */
export type IsKnown = (name: string) => boolean;

export const MAX_COLUMNS = 1000;

export function checkWidth(columns: number): void {
  if (columns > MAX_COLUMNS) throw new LimitError(`the file has more than ${MAX_COLUMNS} columns: remove unused ones`);
}

export function textOf(cell: Cell): string {
  if (typeof cell === "string") return cell.trim();
  if (cell === null || cell === undefined) return "";
  if (cell instanceof Formatted) return cell.text;
  return typeof cell === "object" ? JSON.stringify(cell) : String(cell);
}

export function isFilled(cell: Cell): boolean {
  return textOf(cell) !== "";
}
