import { ValidationError } from "@bayline/core";
import { candidates } from "../columns/columns.ts";
import { isFixed, type Mapping } from "../columns/mapping.ts";
import { columnKey, type Field, isKnownName } from "../columns/names.ts";
import { MappingNeededError } from "../columns/questions.ts";
import { USUAL_ENCODINGS, wordsToCheck } from "./code-pages.ts";
import { readDelimited } from "./delimited.ts";
import { readJson } from "./json-table.ts";
import { decode, readBytes, type Source } from "./source.ts";
import type { Table } from "./table.ts";
import { readXlsx } from "./xlsx.ts";

const ZIP = "504b0304";
const GZIP = "1f8b";
/** An .xls file, or an .xlsx with a password. */
const COMPOUND_FILE = "d0cf11e0";
const PDF = "25504446";
/** PNG, JPEG, GIF, TIFF, WebP, and a phone's HEIC or AVIF, by their first bytes. */
const PICTURE = /^(?:\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|RIFF.{4}WEBP|.{4}ftyp(?:hei|mif|avi))/s;
const NOT_A_TABLE = "the file is not CSV, TSV, xlsx, JSON or JSON Lines: save it as one of those";

function askForEncoding(mapping: Mapping): MappingNeededError {
  const message = "the file has control characters, as a scanner writes, so its encoding can't be told";
  const cure = `set the mapping's "encoding", such as "utf-8" or "windows-1252"`;
  const choices = USUAL_ENCODINGS;
  return new MappingNeededError([{ kind: "setting", setting: "encoding", message, cure, choices }], mapping);
}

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
  if (PICTURE.test(bytes.toString("latin1", 0, 12))) {
    throw new ValidationError(
      "the file is a picture, whose rows can't be read: use the spreadsheet itself, as .xlsx or CSV",
    );
  }
  if (magic === PDF) throw new ValidationError(NOT_A_TABLE);
  const decoded = decode(bytes, mapping.encoding);
  if (!decoded) throw bytes.includes(0) ? new ValidationError(NOT_A_TABLE) : askForEncoding(mapping);
  const { text, encoding } = decoded;
  const head = text.slice(0, 4096).trimStart();
  if (/^(?:<[!?a-z]|.{0,64}\0)/i.test(head)) throw new ValidationError(NOT_A_TABLE);
  const isJson = /^(?:\{|\[\s*(?:[[{\]/"]|null\b|\d+\s*[,\]]|$)|\/\*|(?:(?:\/\/|#).*[\r\n]+)+[[{])/.test(head);
  const table = isJson ? readJson(text, encoding, isKnown) : readDelimited(text, encoding, isKnown);
  return { ...table, wordsToCheck: wordsToCheck(text, encoding) };
}
