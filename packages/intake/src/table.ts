import { LimitError } from "@bayline/core";

export type Format = "csv" | "tsv" | "xlsx" | "json" | "jsonl";

/** Text from CSV; also a number or boolean from xlsx; any value from JSON. */
export type Cell = unknown;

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
  return typeof cell === "object" ? JSON.stringify(cell) : String(cell);
}

export function isFilled(cell: Cell): boolean {
  return textOf(cell) !== "";
}
