import { BANDS, type Band, nameKey, ValidationError } from "@bayline/core";
import { parseJson } from "./json-values.ts";
import { columnKey, isNear, mentionsOos } from "./names.ts";
import { type Cell, isFilled, textOf } from "./table.ts";

/** An error about one cell. The value is cut short and escaped, since it goes to a terminal. */
export function badValue(field: string, cell: Cell, problem: string): ValidationError {
  const text = textOf(cell);
  const shown = JSON.stringify(text.length > 60 ? `${text.slice(0, 60)}…` : text);
  return new ValidationError(`${field} ${shown} ${problem}`, { field });
}

/** What a cell's value is matched by, in `bands`, `yesNo` and `only`. */
export function valueKey(cell: Cell): string {
  return nameKey(textOf(cell).normalize("NFKC")).replace(/\s+/g, " ");
}

export function byValue<Value>(record: Record<string, Value> | undefined): Map<string, Value> {
  return new Map(Object.entries(record ?? {}).map(([key, value]): [string, Value] => [valueKey(key), value]));
}

/** Empty, or what databases and people write for empty. */
export function isNothing(cell: Cell): boolean {
  return /^(?:|null|none|nan|nat|n\/a|\\n|[-–—]+)$/i.test(textOf(cell));
}

const YES = new Set("yes y true t 1 1.0 1,0 -1 x on checked ✓ ✔ ☑ ✅ oos ja si sí oui wahr vrai verdadero".split(" "));
const NO = new Set("no n false f 0 0.0 0,0 unchecked ☐ nein non falsch faux falso".split(" "));

/** Undefined for a blank, or any other word. */
export function yesOrNo(cell: Cell): boolean | undefined {
  const word = valueKey(cell);
  return YES.has(word) || (NO.has(word) ? false : undefined);
}

export function saysOos(cell: Cell): boolean {
  return isFilled(cell) && /^(?:(?:dot)?oos(?:criteria)?|outofservice)$/.test(columnKey(textOf(cell)));
}

export function readYesNo(cell: Cell, words: Map<string, boolean>): boolean {
  const key = valueKey(cell);
  const stated = words.get(key);
  if (stated !== undefined) return stated;
  // A phone adds a selector to a tick, and a full stop to a word.
  const word = key.replace(/(?:[.!]|\ufe0f)$/, "");
  if (NO.has(word) || word === "in service" || isNothing(cell)) return false;
  if (YES.has(word) || saysOos(cell)) return true;
  throw badValue("outOfService", cell, `is neither yes nor no: correct it, or list it in the mapping's "yesNo"`);
}

/** Whether compliance tags hold DOT_OOS_CRITERIA. A tag that comes close is refused, not passed over. */
export function tagsSayOos(cell: Cell, words: Map<string, boolean>): boolean {
  const tags = textOf(cell).split(/[,;|/\n]/);
  const holds = (tag: string): boolean => saysOos(tag) || /(?<![\w-]|\bno[nt]? )DOT_OOS_CRITERIA(?![\w-])/i.test(tag);
  if (tags.some((tag: string): boolean => words.get(valueKey(tag)) ?? holds(tag))) return true;
  const close = tags.find(
    (tag: string): boolean =>
      !words.has(valueKey(tag)) && (mentionsOos(tag) || isNear(columnKey(tag), "dotooscriteria")),
  );
  if (close === undefined) return false;
  throw badValue(
    "compliance tag",
    close,
    `is close to DOT_OOS_CRITERIA: correct it, or list it in the mapping's "yesNo"`,
  );
}

export function findBand(cell: Cell, bands: Map<string, Band>): Band | undefined {
  const key = valueKey(cell);
  return bands.get(key) ?? bands.get("*") ?? BANDS.find((band: Band): boolean => band === key);
}

export function readBand(cell: Cell, bands: Map<string, Band>): Band {
  const band = findBand(cell, bands);
  if (band) return band;
  throw badValue(
    "severityBand",
    cell,
    `is not minor, major or critical: correct it, or list it in the mapping's "bands"`,
  );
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
  return parts.map((part: string): string => part.trim()).filter(Boolean);
}

/** Not a line break, which may only wrap a long name. */
export const LIST_MARKS = /[;|]/;
