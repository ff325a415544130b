import { buffer } from "node:stream/consumers";
import { promisify } from "node:util";
import { LIMITS, LimitError } from "@bayline/core";
import { zipSync } from "fflate";
import { format } from "numfmt";
import yauzl from "yauzl";
import { tooLarge } from "./source.ts";

/** The reader makes every cell of a sheet's rectangle, filled or not. */
export const MAX_CELLS = 50_000_000;

/** A range of merged cells, ends included. Rows count from 1, as lines do, and columns from 0. */
export interface Merge {
  top: number;
  bottom: number;
  left: number;
  right: number;
}

/** Unpacks the XML. yauzl stops at a part that outgrows its stated size, so the stated sizes bound the work. */
async function unpack(bytes: Buffer): Promise<Map<string, Buffer>> {
  const zip = await promisify<Buffer, yauzl.Options, yauzl.ZipFile>(yauzl.fromBuffer)(bytes, {});
  const entries: yauzl.Entry[] = [];
  await new Promise((resolve, reject): void => {
    zip.on("error", reject).on("end", resolve);
    zip.on("entry", (entry: yauzl.Entry): void => {
      if (/\.(?:xml|rels)$/i.test(entry.fileName)) entries.push(entry);
    });
  });
  const size = entries.reduce((sum: number, entry: yauzl.Entry): number => sum + entry.uncompressedSize, 0);
  if (size > LIMITS.importBytes) throw tooLarge("the workbook unpacks to");
  const open = promisify<yauzl.Entry, NodeJS.ReadableStream>(zip.openReadStream.bind(zip));
  const parts = new Map<string, Buffer>();
  for (const entry of entries) parts.set(entry.fileName, await buffer(await open(entry)));
  return parts;
}

function attribute(tag: string, name: string): string | undefined {
  return new RegExp(`\\s${name}=(["'])(.*?)\\1`).exec(tag)?.[2];
}

/** By style number, the formats that show a number as a code, such as `00000` or `"T-"000`. */
function codeFormats(styles: string): (string | undefined)[] {
  const codes = new Map<string | undefined, string>();
  for (const [tag] of styles.matchAll(/<(?:\w+:)?numFmt\s[^<>]*>/g)) {
    const code = (attribute(tag, "formatCode") ?? "").replaceAll("&quot;", '"');
    const digits = code.replace(/"[^"]*"|\\.|;@$|[ -]/g, "");
    if (/^#*00+$/.test(digits)) codes.set(attribute(tag, "numFmtId"), code);
  }
  const cellStyles = styles.split(/<\/?(?:\w+:)?cellXfs/)[1] ?? "";
  const tags = cellStyles.match(/<(?:\w+:)?xf\b[^<>]*>/g) ?? [];
  return tags.map((tag: string): string | undefined => codes.get(attribute(tag, "numFmtId")));
}

function columnNumber(letters: string): number {
  return [...letters].reduce((sum: number, letter: string): number => sum * 26 + letter.charCodeAt(0) - 64, 0);
}

function mergesIn(sheet: string): Merge[] {
  const tags = sheet.matchAll(/<(?:\w+:)?mergeCell\s+ref=["']\$?([A-Z]+)\$?(\d+):\$?([A-Z]+)\$?(\d+)/g);
  return Array.from(
    tags,
    ([, left = "", top, right = "", bottom]): Merge => ({
      top: Number(top),
      bottom: Number(bottom),
      left: columnNumber(left) - 1,
      right: columnNumber(right) - 1,
    }),
  );
}

/** The name of each sheet's part, in the order of the tabs. */
function sheetParts(parts: Map<string, Buffer>): string[] {
  const links =
    parts
      .get("xl/_rels/workbook.xml.rels")
      ?.toString()
      .match(/<(?:\w+:)?Relationship\s[^<>]*>/g) ?? [];
  const targets = new Map(links.map((tag: string) => [attribute(tag, "Id"), attribute(tag, "Target")]));
  const tabs =
    parts
      .get("xl/workbook.xml")
      ?.toString()
      .match(/<(?:\w+:)?sheet\s[^<]*/g) ?? [];
  return tabs.map((tag: string): string => {
    const target = targets.get(attribute(tag, "\\w+:id")) ?? "";
    return target.startsWith("/") ? target.slice(1) : `xl/${target}`;
  });
}

function checkExtent(sheet: string): void {
  let rows = 0;
  let last = "";
  for (const [, column = "", row] of sheet.matchAll(/ r=["']([A-Z]*)(\d+)["'][^<>]*(?<!\/)>/g)) {
    rows = Math.max(rows, Number(row));
    if (column.length > last.length || (column.length === last.length && column > last)) last = column;
  }
  if (rows * Math.max(columnNumber(last), 16) > MAX_CELLS) {
    throw new LimitError(`a sheet reaches column ${last} and row ${rows}: delete the stray cells, or save it as CSV`);
  }
}

const CELL_WITH_VALUE =
  /<((?:\w+:)?c)(\s[^<>]*(?<!\/))>((?:<(?:\w+:)?f\b[^<>]*(?:\/>|>[^<]*<[^<>]*>))?\s*<(?:\w+:)?v>)([^<]*)/g;

/** A formula that a program wrote and no spreadsheet has worked out. One that gave empty text has `t="str"`. */
const UNCALCULATED = /<c( r="\w+"(?: s="\d+")?)(?: t="n")?><f\b[^<>]*(?:\/>|>[^<]*<\/f>)(?:<v ?\/>|<v><\/v>)?<\/c>/g;

/** Marks as text the cells that the reader would lose: codes (00601 as 601), and failed formulas (as empty). */
function keepAsShown(sheet: string, formats: (string | undefined)[]): string {
  const marked = sheet
    .replace(/(<(?:\w+:)?c\s[^<>]*?\bt=["'])[ed](?=["'])/g, "$1str")
    .replace(UNCALCULATED, '<c$1 t="str"><v>#N/A</v></c>');
  if (!formats.some(Boolean)) return marked;
  return marked.replace(
    CELL_WITH_VALUE,
    (cell, tag: string, attributes: string, lead: string, value: string): string => {
      const code = formats[Number(attribute(attributes, "s") ?? 0)];
      if (!code || (attribute(attributes, "t") ?? "n") !== "n" || !/^\d{1,15}(?:\.0)?$/.test(value)) return cell;
      return `<${tag}${attributes.replace(/\st=["']n["']/, "")} t="str">${lead}${format(code, Number(value))}`;
    },
  );
}

/**
 * The workbook, checked for size and packed again for read-excel-file, and each tab's merged cells.
 * That reader has no limits, no number formats and no merges.
 */
export async function prepareWorkbook(bytes: Buffer): Promise<{ packed: Buffer; merges: Merge[][] }> {
  const parts = await unpack(bytes);
  const formats = codeFormats(parts.get("xl/styles.xml")?.toString() ?? "");
  const merges = new Map<string, Merge[]>();
  for (const [name, part] of parts) {
    if (!part.includes("sheetData")) continue;
    const sheet = part.toString();
    checkExtent(sheet);
    merges.set(name, mergesIn(sheet));
    parts.set(name, Buffer.from(keepAsShown(sheet, formats)));
  }
  const packed = zipSync(Object.fromEntries(parts), { level: 0 });
  return {
    packed: Buffer.from(packed.buffer, packed.byteOffset, packed.length),
    merges: sheetParts(parts).map((name: string): Merge[] => merges.get(name) ?? []),
  };
}
