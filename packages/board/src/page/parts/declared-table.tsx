import { type Column, columnsIn, type Table as Declared, textOf } from "@bayline/insight/browser";
import type { ComponentChildren, VNode } from "preact";
import { capital } from "../words.ts";
import { Button, ShowButton } from "./button.tsx";
import { Table } from "./table.tsx";

interface Props {
  table: Declared;
  /** For a screen reader, where several tables have one title. */
  label?: string;
  /** Makes each site's name a button. */
  onSite?(site: string): void;
}

function contentOf({ kind, value }: Column<unknown>, row: unknown, onSite: Props["onSite"]): ComponentChildren {
  const text = textOf(kind, value(row));
  if (kind === "order" || kind === "vehicle")
    return text && <ShowButton panel={{ kind, name: text }}>{text}</ShowButton>;
  if (kind === "orders") {
    return (value(row) as readonly string[]).map((name) => (
      <ShowButton key={name} panel={{ kind: "order", name }}>
        {name}
      </ShowButton>
    ));
  }
  if (kind === "site" && onSite) return <Button onClick={() => onSite(text)}>{text}</Button>;
  return kind === "band" ? capital(text) : text;
}

/** A table that the terminal and the report's page show too, under its title. With no rows, nothing is drawn. */
export function DeclaredTable({ table, label = table.title, onSite }: Props): VNode | null {
  const { title, note, rows } = table;
  if (rows.length === 0) return null;
  const columns = columnsIn("board", table).map((column) => [
    capital(column.title),
    (row: unknown) => contentOf(column, row, onSite),
  ]);
  return (
    <>
      <h3>{title}</h3>
      {note && <p class="quiet">{note}</p>}
      <Table label={label} rows={rows} columns={Object.fromEntries(columns)} />
    </>
  );
}
