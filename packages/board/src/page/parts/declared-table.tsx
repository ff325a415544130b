import { type Column, columnsIn, type Table as Declared, textOf } from "@bayline/insight/browser";
import type { ComponentChildren, VNode } from "preact";
import { capital } from "../words.ts";
import { ShowButton } from "./button.tsx";
import { Table } from "./table.tsx";

function contentOf({ kind, value }: Column<unknown>, row: unknown): ComponentChildren {
  const text = textOf(kind, value(row));
  if (kind === "order" || kind === "vehicle")
    return text && <ShowButton panel={{ kind, name: text }}>{text}</ShowButton>;
  return kind === "band" ? capital(text) : text;
}

/** A table that other media show too, under its title. With no rows, nothing is drawn. */
export function DeclaredTable({ table }: { table: Declared }): VNode | null {
  const { title, note, rows } = table;
  if (rows.length === 0) return null;
  const columns = columnsIn("board", table).map((column) => [
    capital(column.title),
    (row: unknown) => contentOf(column, row),
  ]);
  return (
    <>
      <h3>{title}</h3>
      {note && <p class="quiet">{note}</p>}
      <Table label={title} rows={rows} columns={Object.fromEntries(columns)} />
    </>
  );
}
