/** Text that a spreadsheet would run. Apostrophes before it count too, so that `unguard` is exact. */
const FORMULA = /^'*(?:\s*[=+\-@＝＋－＠]|[\t\r\n])/;

export function guard(text: string): string {
  return FORMULA.test(text) ? `'${text}` : text;
}

export function unguard(text: string): string {
  return text.startsWith("'") && FORMULA.test(text) ? text.slice(1) : text;
}

/** `="00601"` and `'00601` are how people stop a spreadsheet from dropping zeros. */
function unwrap(text: string): string {
  if (text[0] !== "=" && text[0] !== "'") return text;
  return /^="([^"]*)"$/.exec(text)?.[1] ?? /^'(\d+)$/.exec(text)?.[1] ?? text;
}

const UNSEEN = /[\u00a0\u202f\u200b\ufeff]/;

/** A cell's text as it was meant. A pasted no-break or zero-width space would make another site of the same name. */
export function asMeant(text: string): string {
  const seen = UNSEEN.test(text) ? text.replace(/[\u00a0\u202f]/g, " ").replace(/[\u200b\ufeff]/g, "") : text;
  return unwrap(seen.trim());
}
