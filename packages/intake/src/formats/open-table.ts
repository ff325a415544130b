import { ValidationError } from "@bayline/core";
import { candidates } from "../columns/columns.ts";
import { isFixed, type Mapping } from "../columns/mapping.ts";
import { columnKey, type Field, isKnownName } from "../columns/names.ts";
import { readDelimited } from "./delimited.ts";
import { readJson } from "./json-table.ts";
import { decode, encodingNotices, readBytes, type Source } from "./source.ts";
import type { Table } from "./table.ts";
import { readXlsx } from "./xlsx.ts";

const ZIP = "504b0304";
const GZIP = "1f8b";
/** An .xls file, or an .xlsx with a password. */
const COMPOUND_FILE = "d0cf11e0";

/** JSON Lines has no header, so a file of it with no orders is empty. An empty .csv is a failed download. */
function mayBeEmpty(source: Source): boolean {
  return typeof source !== "string" || /\.(?:jsonl|ndjson)$/i.test(source);
}

/** Opens a file by what it holds, since a stream has no name and names often lie. `needed` picks the sheet. */
export async function openTable(source: Source, mapping: Mapping, needed: Field[]): Promise<Table> {
  const mapped = [...Object.values(mapping.columns ?? {}).flat(), ...Object.keys(mapping.only ?? {})];
  const keys = new Set(mapped.map((name) => columnKey(name ?? "")));
  const isKnown = (name: string): boolean => keys.has(columnKey(name)) || isKnownName(name);
  const fits = (columns: string[]): boolean =>
    needed.every((field) => isFixed(mapping, field) || candidates(field, columns, mapping).length > 0);

  const bytes = await readBytes(source);
  if (bytes.length === 0 && mayBeEmpty(source)) return { form: { format: "jsonl" }, columns: [], rows: () => [] };
  const magic = bytes.toString("hex", 0, 4);
  if (magic === ZIP) return readXlsx(bytes, mapping, isKnown, fits);
  if (magic.startsWith(GZIP)) throw new ValidationError("the file is compressed with gzip: unpack it first");
  if (magic === COMPOUND_FILE) {
    throw new ValidationError("the file is an old .xls workbook, or has a password: save it as plain .xlsx or CSV");
  }
  const { text, encoding } = decode(bytes, mapping.encoding);
  const head = text.slice(0, 4096).trimStart();
  if (/^(?:%PDF|<[!?a-z]|.{0,64}\0)/i.test(head)) {
    throw new ValidationError("the file is not CSV, TSV, xlsx, JSON or JSON Lines: save it as one of those");
  }
  const isJson = /^(?:\{|\[\s*(?:[[{\]/"]|null\b|\d+\s*[,\]]|$)|\/\*|(?:(?:\/\/|#).*[\r\n]+)+[[{])/.test(head);
  const table = isJson ? readJson(text, encoding, isKnown) : readDelimited(text, encoding, isKnown);
  if (mapping.encoding !== undefined) return table;
  return { ...table, notices: [...encodingNotices(text, encoding), ...(table.notices ?? [])] };
}
