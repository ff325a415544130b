import { BANDS, type Band, type BaylineError, type CellSetting, invalid, nameKey, refusal } from "@bayline/core";
import { parseJson } from "../formats/json-values.ts";
import { type Cell, textOf } from "../formats/table.ts";

/** An error about one cell. The value is cut short and escaped, since it goes to a terminal. `setting` could explain it. */
export function badValue(field: string, cell: Cell, problem: string, setting?: CellSetting): BaylineError {
  const text = textOf(cell);
  const shown = JSON.stringify(text.length > 60 ? `${text.slice(0, 60)}…` : text);
  const facts = { field, problem: `${shown} ${problem}` };
  return setting ? refusal("unexplainedCell", { ...facts, setting }) : invalid(field, facts.problem);
}

/** Whether the wrong encoding has destroyed a letter of a cell. */
export function hasLostLetter(cell: Cell): boolean {
  return (typeof cell === "string" ? cell : textOf(cell)).includes("\ufffd");
}

/** A cell's text, unless it has lost a letter. */
export function wholeText(field: string, cell: Cell): string {
  if (!hasLostLetter(cell)) return textOf(cell);
  throw badValue(field, cell, "has lost a letter", "encoding");
}

/** What a cell's value is matched by, in `bands`, `yesNo` and `only`. */
export function valueKey(cell: Cell): string {
  return nameKey(textOf(cell).normalize("NFKC")).replace(/\s+/g, " ");
}

export function byValue<Value>(record: Record<string, Value> | undefined): Map<string, Value> {
  return new Map(Object.entries(record ?? {}).map(([key, value]) => [valueKey(key), value]));
}

/** Empty, or what databases and people write for empty. */
export function isNothing(cell: Cell): boolean {
  return /^(?:|null|none|nan|nat|n\/a|\\n|[-–—]+)$/i.test(textOf(cell));
}

export function readBand(cell: Cell, bands: Map<string, Band>): Band {
  const key = valueKey(cell);
  // A wildcard never lowers a critical.
  const band = bands.get(key) ?? (key === "critical" ? key : bands.get("*")) ?? BANDS.find((own) => own === key);
  if (band) return band;
  throw badValue("severityBand", cell, "is not minor, major or critical", "bands");
}

/** A list that is already one, or is written as JSON. */
export function jsonList(cell: Cell): unknown[] | undefined {
  if (Array.isArray(cell)) return cell;
  const text = textOf(cell);
  if (!/^\[\s*(?:["'].*)?\]$/s.test(text)) return undefined;
  // Python writes its lists with single quotes.
  return parseJson(text.includes('"') ? text : text.replaceAll("'", '"')).value as unknown[];
}

export function split(text: string, separator: string | RegExp): string[] {
  const parts = separator === "" ? [text] : text.split(separator);
  return parts.map((part) => part.trim()).filter(Boolean);
}

/** Not a line break, which may only wrap a long name. */
export const LIST_MARKS = /[;|]/;
