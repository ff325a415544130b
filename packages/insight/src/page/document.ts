import { html, type Markup } from "./markup.ts";
import { STYLE } from "./style.ts";

/** A page may use its own styles, and nothing else. */
export const PAGE_POLICY = "default-src 'none'; style-src 'unsafe-inline'";

/** One page that needs no other file, no network and no script. */
export function pageOf(title: string, body: Markup): string {
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${PAGE_POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<style>${STYLE}</style>
</head>
<body><main>
<h1>${title}</h1>
${body}
</main></body>
</html>
`.text;
}

/** A heading, a sentence on how to read what follows, and that content. */
export function section(heading: string, introduction: Markup | string, content: Markup | string): Markup {
  return html`<section><h2>${heading}</h2><p class="lead">${introduction}</p>${content}</section>`;
}

export function list(sentences: readonly string[]): Markup {
  return html`<ul class="sheet">${sentences.map((each) => html`<li>${each}</li>`)}</ul>`;
}

/** A coloured dot and its meaning. `series` is a class that sets the colour, such as a band. */
export function key(series: string, label: string = series): Markup {
  return html`<span class="key ${series}"><b class="dot"></b>${label}</span>`;
}

export interface PageColumn<Row> {
  title: Markup | string;
  cell(row: Row): Markup | string;
  /** Words are set to the left, and figures to the right. */
  words?: boolean;
}

export function table<Row>(
  rows: readonly Row[],
  columns: readonly PageColumn<NoInfer<Row>>[],
  classOf: (row: NoInfer<Row>) => string = () => "",
): Markup {
  const align = ({ words }: PageColumn<Row>): Markup | string => (words ? html` class="name"` : "");
  const head = columns.map((column) => html`<th${align(column)}>${column.title}</th>`);
  const body = rows.map(
    (row) =>
      html`<tr class="${classOf(row)}">${columns.map((column) => html`<td${align(column)}>${column.cell(row)}</td>`)}</tr>`,
  );
  return html`<div class="sheet"><table><thead><tr>${head}</tr></thead><tbody>${body}</tbody></table></div>`;
}
