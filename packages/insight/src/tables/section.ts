import { key, section } from "../page/document.ts";
import { html, type Markup } from "../page/markup.ts";
import { type Column, columnsIn, isFigure, type Table, textOf } from "./table.ts";

const ABOUT_BEFORE = "Under each figure is that of the period before.";

function alignmentOf({ kind }: Column<unknown>): Markup | string {
  return isFigure(kind) ? "" : html` class="name"`;
}

function headingOf(column: Column<unknown>): Markup {
  const { title, band, tone } = column;
  const content = band ? key(band, title) : tone === "quiet" ? html`<small>${title}</small>` : title;
  return html`<th${alignmentOf(column)}>${content}</th>`;
}

function contentOf({ kind, value, before, tone }: Column<unknown>, row: unknown): Markup | string {
  const text = textOf(kind, value(row));
  if (kind === "band") return text && key(text);
  if (before) return html`${text}<br><small>${textOf(kind, before(row))}</small>`;
  if (tone === "quiet") return html`<small>${text}</small>`;
  return tone === "strong" ? html`<b>${text}</b>` : text;
}

/** A table as a section of a page, with whatever should follow it there. */
export function tableSection(table: Table, after: Markup | string = ""): Markup | string {
  const { title, note, whenEmpty, rows, isChosen } = table;
  if (rows.length === 0) return whenEmpty === undefined ? "" : section(title, whenEmpty, "");
  const columns = columnsIn("page", table);
  const body = rows.map((row) => {
    const cells = columns.map((column) => html`<td${alignmentOf(column)}>${contentOf(column, row)}</td>`);
    return html`<tr class="${isChosen?.(row) ? "chosen" : ""}">${cells}</tr>`;
  });
  return section(
    title,
    [note, columns.some(({ before }) => before) && ABOUT_BEFORE].filter(Boolean).join(" "),
    html`<div class="sheet"><table><thead><tr>${columns.map(headingOf)}</tr></thead><tbody>${body}</tbody></table></div>${after}`,
  );
}
