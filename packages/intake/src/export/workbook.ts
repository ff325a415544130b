// Writes a workbook a row at a time. The libraries that write one keep every cell until the end, which for a long
// export takes gigabytes, and seconds in which the process can do nothing else.
import { setImmediate as letOthersRun } from "node:timers/promises";
import { DAY, LimitError } from "@bayline/core";
import { Zip, ZipDeflate } from "fflate";

/** A date stands for its day in UTC. A `wallTime` is what a clock showed, as the epoch milliseconds it would be in UTC. */
export type Cell = string | number | boolean | Date | { wallTime: number } | null;
type Rows = Iterable<Cell[]> | AsyncIterable<Cell[]>;

const SHEET = { rows: 1_048_575, cellCharacters: 32_767 };
/** In characters. */
const WIDTH = { least: 12, time: 17, most: 60 };
const ROWS_MEASURED = 200;
/** How much is packed before other requests get a turn. */
const CHARACTERS_A_TURN = 64 * 1024;
/** A workbook counts days from 1900. */
const DAYS_TO_1970 = 25_569;

const SCHEMAS = "http://schemas.openxmlformats.org";
const MAIN = `xmlns="${SCHEMAS}/spreadsheetml/2006/main"`;
const LINKS = `${SCHEMAS}/officeDocument/2006/relationships`;

/** Each style's place in `STYLES`. With the text format, editing a cell does not turn it into a formula or a number. */
const STYLE = { text: 1, day: 2, time: 3, heading: 4, headingOfNumbers: 5 };
const STYLES = `<styleSheet ${MAIN}>
<numFmts count="2"><numFmt numFmtId="164" formatCode="yyyy-mm-dd"/><numFmt numFmtId="165" formatCode="yyyy-mm-dd hh:mm"/></numFmts>
<fonts count="2"><font><sz val="11"/><name val="Calibri"/></font><font><b/><sz val="11"/><name val="Calibri"/></font></fonts>
<fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>
<borders count="1"><border/></borders>
<cellStyleXfs count="1"><xf/></cellStyleXfs>
<cellXfs count="6">
<xf numFmtId="0"/>
<xf numFmtId="49" applyNumberFormat="1"/>
<xf numFmtId="164" applyNumberFormat="1" applyAlignment="1"><alignment horizontal="left"/></xf>
<xf numFmtId="165" applyNumberFormat="1" applyAlignment="1"><alignment horizontal="left"/></xf>
<xf numFmtId="49" fontId="1" applyNumberFormat="1" applyFont="1"/>
<xf numFmtId="49" fontId="1" applyNumberFormat="1" applyFont="1" applyAlignment="1"><alignment horizontal="right"/></xf>
</cellXfs>
<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>
</styleSheet>`;

/** XML can't hold most control characters, and turns \r into \n. The format's own escape keeps them. */
const UNFIT = /(?![\t\n])[\p{Cc}\p{Noncharacter_Code_Point}\ufffd](?<![\u{10000}-\u{10ffff}])|_(?=x[\dA-Fa-f]{4})/gu;

function escaped(text: string): string {
  return text
    .replace(UNFIT, (character) => `_x${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}_`)
    .replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

function lettersOf(column: number): string {
  return (column < 26 ? "" : lettersOf(Math.floor(column / 26) - 1)) + String.fromCharCode(65 + (column % 26));
}

function cellXml(cell: Cell, at: string, textStyle: number = STYLE.text): string {
  if (cell === null) return "";
  if (typeof cell === "number") return `<c r="${at}"><v>${cell}</v></c>`;
  if (typeof cell === "boolean") return `<c r="${at}" t="b"><v>${Number(cell)}</v></c>`;
  if (typeof cell === "object") {
    const [style, ms] = cell instanceof Date ? [STYLE.day, cell.getTime()] : [STYLE.time, cell.wallTime];
    return `<c r="${at}" s="${style}"><v>${DAYS_TO_1970 + ms / DAY}</v></c>`;
  }
  if (cell.length > SHEET.cellCharacters) {
    throw new LimitError(`a value is longer than the ${SHEET.cellCharacters} characters of an xlsx cell: export CSV`);
  }
  return `<c r="${at}" s="${textStyle}" t="inlineStr"><is><t xml:space="preserve">${escaped(cell)}</t></is></c>`;
}

function rowXml(cells: Cell[], line: number, textStyles?: number[]): string {
  if (line > SHEET.rows + 1) throw new LimitError(`an xlsx sheet holds ${SHEET.rows} rows: export CSV, or fewer`);
  const xml = cells.map((cell, column) => cellXml(cell, lettersOf(column) + line, textStyles?.[column]));
  return `<row r="${line}">${xml.join("")}</row>`;
}

function widthOf(cell: Cell | undefined): number {
  if (typeof cell === "string") return cell.length + 2;
  return cell && typeof cell === "object" && "wallTime" in cell ? WIDTH.time : 0;
}

function columnXml(cells: (Cell | undefined)[], column: number): string {
  // A column that is empty so far may hold times further down, and a time that doesn't fit is shown as ###.
  const least = cells.slice(1).every((cell) => cell === null) ? WIDTH.time : WIDTH.least;
  const width = Math.min(WIDTH.most, Math.max(least, ...cells.map(widthOf)));
  return `<col min="${column + 1}" max="${column + 1}" width="${width}" customWidth="1"/>`;
}

/** Numbers stand at the right of their cells, where they would seem to belong to the next column's heading. */
function headingStyleOf(cells: (Cell | undefined)[]): number {
  return cells.some((cell) => typeof cell === "number") ? STYLE.headingOfNumbers : STYLE.heading;
}

/** The start of a sheet, whose columns are as wide as its first rows need, and whose headings stay in sight. */
function openingXml(rows: Cell[][]): string {
  const columns = (rows[0] ?? []).map((_, column) => rows.map((row) => row[column]));
  const lines = rows.map((row, index) => rowXml(row, index + 1, index === 0 ? columns.map(headingStyleOf) : undefined));
  return `<worksheet ${MAIN}>
<sheetViews><sheetView workbookViewId="0"><pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>
<cols>${columns.map(columnXml).join("")}</cols><sheetData>${lines.join("")}`;
}

async function* sheetXml(rows: Rows): AsyncGenerator<string> {
  const first: Cell[][] = [];
  let line = 0;
  for await (const row of rows) {
    if (++line > ROWS_MEASURED) yield rowXml(row, line);
    else if (first.push(row) === ROWS_MEASURED) yield openingXml(first);
  }
  if (line < ROWS_MEASURED) yield openingXml(first);
  yield "</sheetData></worksheet>";
}

function linksXml(parts: { kind: string; path: string }[]): string {
  const links = parts.map(
    ({ kind, path }, index) => `<Relationship Id="rId${index + 1}" Type="${LINKS}/${kind}" Target="${path}"/>`,
  );
  return `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${links.join("")}</Relationships>`;
}

function sheetPath(index: number): string {
  return `worksheets/sheet${index + 1}.xml`;
}

/** Every part of a workbook but its sheets, by path. */
function frameOf(names: string[]): Record<string, string> {
  const linked = [
    ...names.map((_, index) => ({ kind: "worksheet", path: sheetPath(index) })),
    { kind: "styles", path: "styles.xml" },
  ];
  const types = [{ kind: "sheet.main", path: "workbook.xml" }, ...linked].map(
    ({ kind, path }) =>
      `<Override PartName="/xl/${path}" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.${kind}+xml"/>`,
  );
  const tabs = names.map(
    (name, index) => `<sheet name="${escaped(name)}" sheetId="${index + 1}" r:id="rId${index + 1}"/>`,
  );
  return {
    "[Content_Types].xml": `<Types xmlns="${SCHEMAS}/package/2006/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>${types.join("")}</Types>`,
    "_rels/.rels": linksXml([{ kind: "officeDocument", path: "xl/workbook.xml" }]),
    "xl/workbook.xml": `<workbook ${MAIN} xmlns:r="${LINKS}"><bookViews><workbookView/></bookViews><sheets>${tabs.join("")}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": linksXml(linked),
    "xl/styles.xml": STYLES,
  };
}

async function addPart(zip: Zip, path: string, pieces: Iterable<string> | AsyncIterable<string>): Promise<void> {
  const part = new ZipDeflate(path, { level: 3 });
  zip.add(part);
  let text = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
  for await (const piece of pieces) {
    text += piece;
    if (text.length < CHARACTERS_A_TURN) continue;
    part.push(Buffer.from(text));
    text = "";
    await letOthersRun();
  }
  part.push(Buffer.from(text), true);
}

/**
 * An xlsx file of sheets, by name. The first row of each is its headings. Text stays text, whatever it looks like.
 * Only the packed bytes are kept, and they are given whole, so that a refusal never leaves half a file.
 */
export async function workbookOf(sheets: Record<string, Rows>): Promise<Buffer> {
  const packed: Uint8Array[] = [];
  const zip = new Zip((error, bytes) => {
    if (error) throw error;
    packed.push(bytes);
  });
  for (const [path, xml] of Object.entries(frameOf(Object.keys(sheets)))) await addPart(zip, path, [xml]);
  for (const [index, rows] of Object.values(sheets).entries())
    await addPart(zip, `xl/${sheetPath(index)}`, sheetXml(rows));
  zip.end();
  return Buffer.concat(packed);
}
