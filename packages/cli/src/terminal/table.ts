import { print, say } from "./output.ts";
import { figure, harmless, pad, paint, type Style, screenWidth, shorten, widthOf } from "./text.ts";

export interface Column<Row> {
  title: string;
  /** Made harmless here. Numbers are set to the right, and a column with no values is left out. */
  value(row: Row, index: number): string | number | null | undefined;
  /** Set to the right, though its values are text. */
  isFigure?: boolean;
  style?(row: Row): Style | undefined;
  /** On a narrow screen it may be cut, down to this width. Default: it is never cut, as befits an id. */
  shrinksTo?: number;
  /** On a screen that is still too narrow, such columns go, the last first. */
  optional?: boolean;
}

interface Filled<Row> extends Column<Row> {
  cells: string[];
  width: number;
}

const GAP = "  ";
/** One very long value is left to stick out, rather than have every row padded to match it. */
const MOST_PADDING = 60;

function fill<Row>(column: Column<Row>, rows: readonly Row[]): Filled<Row> {
  const values = rows.map((row, index) => column.value(row, index) ?? "");
  const cells = values.map((value) => (typeof value === "number" ? figure(value) : harmless(value)));
  const width = cells.reduce((most, cell) => Math.max(most, widthOf(cell)), widthOf(column.title));
  return {
    ...column,
    cells,
    width,
    isFigure: column.isFigure ?? values.some((value) => typeof value === "number"),
  };
}

function leastWidth<Row>({ width, shrinksTo = width }: Filled<Row>): number {
  return Math.min(width, shrinksTo);
}

function fit<Row>(columns: Filled<Row>[], room: number): Filled<Row>[] {
  let spare = columns.reduce((left, column) => left - leastWidth(column) - GAP.length, room + GAP.length);
  const dropped = columns.findLastIndex(({ optional }) => optional === true);
  if (spare < 0 && dropped >= 0) return fit(columns.toSpliced(dropped, 1), room);
  const fitted = columns.map((column) => ({ ...column, width: leastWidth(column) }));
  while (spare-- > 0) {
    const cut = fitted.filter(({ width }, index) => width < (columns[index] as Filled<Row>).width);
    const [narrowest] = cut.sort((one, other) => one.width - other.width);
    if (narrowest === undefined) break;
    narrowest.width++;
  }
  return fitted;
}

/** The lines of a table that fits in `room` columns. */
export function tableLines<Row>(rows: readonly Row[], columns: Column<Row>[], room: number = screenWidth()): string[] {
  const filled = columns.map((column) => fill(column, rows)).filter(({ cells }) => cells.some(Boolean));
  const fitted = room === Infinity ? filled : fit(filled, room);
  function cell(column: Filled<Row>, whole: string, style: Style | undefined): string {
    const text = shorten(whole, column.width);
    const width = room === Infinity ? Math.min(column.width, MOST_PADDING) : column.width;
    return pad(text && paint(style, text), width, column.isFigure ? "start" : "end");
  }
  const heading = fitted.map((column) => cell(column, column.title, "bold"));
  const body = rows.map((row, index) =>
    fitted.map((column) => cell(column, column.cells[index] as string, column.style?.(row))),
  );
  return [heading, ...body].map((cells) => cells.join(GAP).trimEnd());
}

export function printTable<Row>(rows: readonly Row[], columns: Column<Row>[]): void {
  for (const line of tableLines(rows, columns)) print(line);
}

/** Labels and their values, one under another. A label with no value is left out. */
export function printFacts(facts: [label: string, value: string | null | undefined | false][]): void {
  const given = facts.filter((fact): fact is [string, string] => Boolean(fact[1]));
  const width = Math.max(...given.map(([label]) => widthOf(label)));
  for (const [label, value] of given) say(value, pad(paint("dim", label), width) + GAP);
}
