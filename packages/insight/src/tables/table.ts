// A table, declared once and drawn by the terminal, the page, the workbook and the board. The board bundles this file.
import { type Band, formatDuration, MINUTE } from "@bayline/core";

export type Medium = "terminal" | "page" | "workbook" | "board";

/** What a column of each kind holds. */
interface Values {
  text: string;
  /** An id or a name, which the board links to. */
  order: string;
  orders: readonly string[];
  vehicle: string;
  site: string;
  band: Band;
  flag: boolean;
  /** Such as "2026-03-01". */
  day: string;
  number: number;
  percent: number;
  /** A figure in words, such as "12% more". */
  phrase: string;
  /** These three are all in hours: a sum, such as of downtime; how long something waited; how old it is. */
  hours: number;
  wait: number;
  age: number;
}

export type Kind = keyof Values;

interface ColumnOf<Row, Of extends Kind> {
  title: string;
  kind: Of;
  value(row: Row): Values[Of] | null;
  /** The same figure for the period before, which the page sets under it. */
  before?(row: Row): Values[Of] | null;
  /** The band that the whole column is about. */
  band?: Band;
  tone?: "quiet" | "strong";
  /** The media that show it. Default: all. */
  only?: readonly Medium[];
  /** Its whole heading, unit included, where a medium needs another. */
  titleIn?: Partial<Record<Medium, string>>;
  /** A narrow terminal may cut it down to this width. */
  shrinksTo?: number;
  /** A terminal that is still too narrow leaves it out. */
  optional?: boolean;
}

export type Column<Row> = { [Of in Kind]: ColumnOf<Row, Of> }[Kind];

export interface Table<Row = unknown> {
  title: string;
  /** How to read it. */
  note?: string;
  /** What the page says when there are no rows. Without this, it leaves the table out, as the other media do. */
  whenEmpty?: string;
  rows: readonly Row[];
  columns: readonly Column<Row>[];
  /** Whether this is a row that the others are compared with. */
  isChosen?(row: Row): boolean;
}

/** Gives the columns their type from the rows. */
export function tableOf<Row>(rows: readonly Row[], table: Omit<Table<NoInfer<Row>>, "rows">): Table<Row> {
  return { ...table, rows };
}

export function number(value: number): string {
  return value.toLocaleString("en-US", { maximumFractionDigits: 1 });
}

/** Hours, or days from three days on. */
export function wait(hours: number | null): string {
  if (hours === null) return "–";
  return hours < 72 ? `${number(hours)} h` : `${number(hours < 2400 ? hours / 24 : Math.round(hours / 24))} d`;
}

const FIGURE_TEXTS = {
  number,
  percent: (value: number): string => `${value}%`,
  phrase: String,
  hours: (value: number): string => `${number(value)} h`,
  wait,
  age: (hours: number): string => formatDuration(Math.round(hours * 60) * MINUTE),
};

const TEXTS: { [Of in Kind]: (value: Values[Of]) => string } = {
  text: String,
  order: String,
  orders: (ids) => ids.join(", "),
  vehicle: String,
  site: String,
  band: String,
  flag: (value) => (value ? "yes" : "no"),
  day: String,
  ...FIGURE_TEXTS,
};

/** Figures are set to the right, and words to the left. */
export function isFigure(kind: Kind): boolean {
  return kind in FIGURE_TEXTS;
}

/** A value as people read it, with its unit. */
export function textOf<Of extends Kind>(kind: Of, value: Values[Of] | null): string {
  if (value === null) return isFigure(kind) ? "–" : "";
  return TEXTS[kind](value);
}

/** The heading for values that are shown as bare numbers. */
export function titleWithUnit({ title, kind }: { title: string; kind: Kind }): string {
  return kind === "hours" || kind === "wait" || kind === "age" ? `${title}, hours` : title;
}

/** The columns that a medium shows, each under its heading there. */
export function columnsIn<Row>(
  medium: Medium,
  { columns }: Table<Row>,
  titleOf: (column: Column<Row>) => string = ({ title }) => title,
): Column<Row>[] {
  return columns
    .filter(({ only }) => only?.includes(medium) ?? true)
    .map((column) => ({ ...column, title: column.titleIn?.[medium] ?? titleOf(column) }));
}
