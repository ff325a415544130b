import { ValidationError } from "@bayline/core";
import Papa from "papaparse";
import { byLikeness, findHeader, type Header, headerNotices, nameColumns, rowsUnder } from "./header.ts";
import { type IsKnown, isFilled, type Row, type Table, textOf } from "./table.ts";

const SEPARATORS = [",", ";", "\t", "|"];
const SLICE = 64 * 1024;
const DOS_END = "\x1a";
const QUOTE_CURE = 'close it, and write a quote inside a cell twice ("")';

interface Parsed extends Row {
  cells: string[];
  /** A stray quote ran on into later lines, so where the rows end can't be known. */
  runaway: boolean;
}

/** Puts a cell that only begins with a quoted word, such as `"ABS" lamp is on`, in quotes of its own. */
function mendQuotes(text: string, separator: string): string {
  if (!text.includes('"')) return text;
  const mark = separator.replace(/\W/g, "\\$&");
  const quotedCell = new RegExp(
    String.raw`(?<=^|${mark})"[^"]*(?:""[^"]*)*"(?!")([^${mark.replace("\\ ", "")}\r\n]*)`,
    "gm",
  );
  return text.replace(quotedCell, (cell, rest: string) => {
    // An odd quote, or one that is closed on a later line, may have been left open.
    if (rest.trim() === "" || /[\r\n]/.test(cell) || cell.split('"').length % 2 === 0) return cell;
    return rest === DOS_END ? cell : `"${cell.replaceAll('"', '""')}"`;
  });
}

/** Parses a slice at a time, so that the rows of a large file are never all in memory. */
function* parseRows(text: string, delimiter: string): Generator<Parsed> {
  const newline = Papa.parse(text.slice(0, SLICE), { delimiter, preview: 1 }).meta.linebreak === "\r" ? "\r" : "\n";
  let line = 1;
  let start = 0;
  let size = SLICE;
  while (start < text.length) {
    // Papa would drop a byte-order mark without counting it.
    if (text[start] === "\ufeff") start++;
    const slice = text.slice(start, start + size);
    const results: Papa.ParseStepResult<string[]>[] = [];
    Papa.parse<string[]>(slice, {
      delimiter,
      newline,
      step: (result) => void results.push(result),
    });
    if (start + size < text.length) results.pop();
    let from = 0;
    for (const { data: cells, errors, meta } of results) {
      const raw = slice.slice(from, meta.cursor);
      // Splitting at \n alone reads a file that mixes line ends, and leaves the \r of a \r\n behind.
      if (raw.endsWith("\r\n")) cells.push((cells.pop() as string).replace(/\r$/, ""));
      if (cells.some(isFilled) && raw !== DOS_END) {
        const row: Parsed = { line, cells, runaway: errors.length > 0 && raw.trimEnd().includes(newline) };
        if (errors.length > 0) row.problem = `a quote is not closed: ${QUOTE_CURE}`;
        yield row;
      }
      for (let at = raw.indexOf(newline); at >= 0; at = raw.indexOf(newline, at + 1)) line++;
      from = meta.cursor;
    }
    start += from;
    size = from === 0 ? size * 4 : SLICE;
  }
}

/** The separator under which the top of the file holds the best header. Counting separators fails on a title. */
function findLayout(text: string, isKnown: IsKnown): (Header & { separator: string }) | undefined {
  const head = text.slice(0, SLICE);
  const stated = /^\s*"?sep=(.)"?[,;\t ]*[\r\n]/i.exec(head.slice(0, 200))?.[1];
  const headerWith = (separator: string): Header | undefined =>
    findHeader(parseRows(mendQuotes(head, separator), separator), isKnown);
  const layouts = (stated ? [stated] : SEPARATORS).flatMap((separator) => {
    const header = headerWith(separator);
    return header ? [{ ...header, separator }] : [];
  });
  const best = layouts.sort(byLikeness)[0];
  if (!best || !text.includes(`${best.separator} "`)) return best;
  // Papa sees a quote only straight after the separator, so in `a, "b, c"` the space must be part of it.
  const separator = `${best.separator} `;
  const spaced = headerWith(separator);
  return spaced && byLikeness(spaced, best) <= 0 ? { ...spaced, separator } : best;
}

export function readDelimited(written: string, encoding: string, isKnown: IsKnown): Table {
  const layout = findLayout(written, isKnown);
  if (!layout) throw new ValidationError("the file is empty: it needs a header row that names its columns");
  const { separator, row: header } = layout;
  if (header.cells.every((name) => /^'.*'$/.test(textOf(name)))) {
    throw new ValidationError(`the file's cells are in single quotes: save it with double quotes ("), or with none`);
  }
  const text = mendQuotes(written, separator);
  const width = header.cells.length;
  const body = (): Iterable<Parsed> => rowsUnder(layout, parseRows(text, separator)) as Iterable<Parsed>;

  // Some programs drop a row's trailing empty cells, and some add one. Where this file's writer does neither,
  // a row of another width has lost or gained a cell, and the rest are in the wrong columns.
  let keepsEmptyCells = false;
  let exactOverLonger = 0;
  for (const { line, cells, runaway } of parseRows(text, separator)) {
    if (runaway)
      throw new ValidationError(`a quote on line ${line} is not closed, and hides later rows: ${QUOTE_CURE}`);
    if (line <= header.line) continue;
    if (cells.length === width && !isFilled(cells.at(-1))) keepsEmptyCells = true;
    if (cells.length >= width) exactOverLonger += cells.length === width ? 1 : -1;
  }

  function* rows(): Generator<Row> {
    for (const row of body()) {
      const { length } = row.cells;
      if (length < width && keepsEmptyCells && header.cells.slice(length).some(isFilled)) {
        row.problem ??= `the row has ${length} cells and the header ${width}: add the missing ones`;
      } else if (length > width && (exactOverLonger > 0 || row.cells.slice(width).some(isFilled))) {
        const cure = `put quotes round a cell that holds ${JSON.stringify(separator)}`;
        row.problem ??= `the row has ${length} cells and the header ${width}: ${cure}`;
      }
      yield row;
    }
  }
  const format = separator === "\t" ? "tsv" : "csv";
  return {
    form: { format, encoding, separator },
    columns: nameColumns(header.cells),
    notices: headerNotices(layout),
    rows,
  };
}
