import { columnsIn, type Table, textOf, titleWithUnit } from "./table.ts";

/** A date stands for its day in UTC. */
export type SheetCell = string | number | boolean | Date | null;

/** A table as the rows of a worksheet, under one of headings. Values stay as they are, so that they can be summed. */
export function sheetOf(table: Table): SheetCell[][] {
  const columns = columnsIn("workbook", table, titleWithUnit);
  const rows = table.rows.map((row) =>
    columns.map((column) => {
      const value = column.value(row);
      if (column.kind === "orders") return textOf(column.kind, column.value(row));
      return column.kind === "day" && value !== null ? new Date(value as string) : (value as SheetCell);
    }),
  );
  return [columns.map(({ title }) => title), ...rows];
}
