import { ValidationError } from "@bayline/core";
import { candidates } from "./columns.ts";
import { readDelimited } from "./delimited.ts";
import { readJson } from "./json-table.ts";
import type { Field, Mapping } from "./mapping.ts";
import { columnKey, isKnownName } from "./names.ts";
import { decode, readBytes, type Source } from "./source.ts";
import type { Table } from "./table.ts";
import { readXlsx } from "./xlsx.ts";

const ZIP = "504b0304";
/** An .xls file, or an .xlsx with a password. */
const COMPOUND_FILE = "d0cf11e0";

/** Drops the Ctrl-Z that ends a DOS file, and the fence round text pasted from Markdown. Lines keep their numbers. */
function withoutWrapping(text: string): string {
  if (text.endsWith("\x1a")) return text.slice(0, -1);
  return text.startsWith("```") ? text.replace(/^```\w*$/gm, "") : text;
}

/** Opens a file by what it holds, since a stream has no name and names often lie. `needed` picks the sheet. */
export async function openTable(source: Source, mapping: Mapping, needed: Field[]): Promise<Table> {
  const mapped = [...Object.values(mapping.columns ?? {}).flat(), ...Object.keys(mapping.only ?? {})];
  const keys = new Set(mapped.map((name: string | null | undefined): string => columnKey(name ?? "")));
  const isKnown = (name: string): boolean => keys.has(columnKey(name)) || isKnownName(name);
  const fits = (columns: string[]): boolean =>
    needed.every((field: Field): boolean => candidates(field, columns, mapping).length > 0);

  const bytes = await readBytes(source);
  const magic = bytes.toString("hex", 0, 4);
  if (magic === ZIP) return readXlsx(bytes, mapping.sheet, isKnown, fits);
  if (magic === COMPOUND_FILE) {
    throw new ValidationError("the file is an old .xls workbook, or has a password: save it as plain .xlsx or CSV");
  }
  const { text: whole, encoding } = decode(bytes, mapping.encoding);
  const text = withoutWrapping(whole);
  const head = text.slice(0, 4096).trimStart();
  if (/^(?:%PDF|<[!?a-z])/i.test(head)) {
    throw new ValidationError("the file is not CSV, TSV, xlsx, JSON or JSON Lines: save it as one of those");
  }
  const isJson = /^(?:\{|\[\s*(?:[[{\]/"]|null\b|\d+\s*[,\]]|$)|\/\*|(?:(?:\/\/|#).*[\r\n]+)+[[{])/.test(head);
  return isJson ? readJson(text, encoding, isKnown) : readDelimited(text, encoding, isKnown);
}
