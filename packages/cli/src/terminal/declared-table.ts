import { type Column, columnsIn, isFigure, type Table, textOf, titleWithUnit } from "@bayline/insight";
import { printTable } from "./table.ts";

const TENTHS = { minimumFractionDigits: 1, maximumFractionDigits: 1 };

/** Hours are bare numbers here, with the unit in the heading, so that a column's digits line up. */
function isBare({ kind }: Column<unknown>): boolean {
  return kind === "hours" || kind === "wait";
}

function cellOf(column: Column<unknown>, row: unknown): string {
  const value = column.value(row);
  if (value === null) return isFigure(column.kind) ? "-" : "";
  return isBare(column) ? (value as number).toLocaleString("en-US", TENTHS) : textOf(column.kind, value);
}

/** Prints a table that the board and the report's page show too. Its title is left to the caller. */
export function printDeclared(table: Table): void {
  const columns = columnsIn("terminal", table, (column) => (isBare(column) ? titleWithUnit(column) : column.title));
  printTable(
    table.rows,
    columns.map((column) => ({
      ...column,
      title: column.title.toUpperCase(),
      value: (row) => cellOf(column, row),
      isFigure: isFigure(column.kind),
    })),
  );
}
