import { LimitError } from "@bayline/core";
import { columnKey } from "./names.ts";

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
  rows(): Iterable<Row>;
}

/** Whether a cell could be the name of a column that we want. */
export type IsKnown = (name: string) => boolean;

/** A header is looked for in this many rows from the top. */
export const HEAD_ROWS = 50;
const MAX_COLUMNS = 1000;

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

export interface Header {
  row: Row;
  /** How many of its names are known. */
  known: number;
  filled: number;
}

export function byLikeness(a: Header, b: Header): number {
  // One known word could as well be a title, or a value under a header that we don't know.
  return (b.known > 1 ? b.known : 0) - (a.known > 1 ? a.known : 0) || b.filled - a.filled;
}

/** The row most like a header, which passes over titles and notes above it. */
export function findHeader(rows: Iterable<Row>, isKnown: IsKnown): Header | undefined {
  const candidates: Header[] = [];
  for (const row of rows) {
    const names = row.cells.map(textOf).filter(Boolean);
    const known = new Set(names.slice(0, MAX_COLUMNS).filter(isKnown)).size;
    if (candidates.push({ row, known, filled: names.length }) === HEAD_ROWS) break;
  }
  return candidates.sort(byLikeness)[0];
}

/** Names every column, and no two alike: the second "Notes" is "Notes (2)". */
export function nameColumns(cells: Cell[]): string[] {
  checkWidth(cells.length);
  const taken = new Set<string>();
  return cells.map((cell: Cell, index: number): string => {
    const base = textOf(cell) || `column ${index + 1}`;
    let name = base;
    for (let count = 2; taken.has(name); count++) name = `${base} (${count})`;
    taken.add(name);
    return name;
  });
}

/** The rows under a header, less the copies of it that printed reports and joined files hold. */
export function* rowsUnder(header: Row, rows: Iterable<Row>): Generator<Row> {
  const names = header.cells.map(textOf);
  const keys = names.map(columnKey);
  const isName = (key: string, index: number, row: Row): boolean => columnKey(textOf(row.cells[index])) === key;
  for (const row of rows) {
    if (row.line <= header.line) continue;
    const isCopy =
      textOf(row.cells[0]).length === names[0]?.length &&
      keys.every((key: string, index: number): boolean => isName(key, index, row));
    if (!isCopy) yield row;
  }
}
