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
