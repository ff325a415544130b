// Ids, unit numbers and other names, which a spreadsheet readily takes for numbers or dates.
import { hash } from "node:crypto";
import type { BaylineError } from "@bayline/core";
import type { Field } from "../columns/names.ts";
import type { Sheet } from "../columns/sheet.ts";
import { type Cell, Formatted, isFilled, type Row, textOf } from "../formats/table.ts";
import { mayBeOwnMarks, withoutMarks } from "./number-marks.ts";
import { badValue, isNothing, wholeText } from "./values.ts";

const MONTH = "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)";
/** What a spreadsheet saves in CSV for 3-14, 3-45 and 3-14-26. */
const MADE_A_DATE = new RegExp(String.raw`^(?:\d\d?-${MONTH}|${MONTH}-\d\d|\d\d?/\d\d?/(?:19|20)\d\d)$`);
const RETYPE = "format the column as text, and enter it again";

/** A name's text, unless a spreadsheet has plainly destroyed it. */
export function intactText(field: string, cell: Cell): string {
  wholeText(field, cell);
  if (cell instanceof Formatted) {
    if (cell.doubt) throw badValue(field, cell, `${cell.doubt}: ${RETYPE}`);
    return cell.text;
  }
  const text = textOf(cell);
  if (/^\d(?:[.,]\d+)?e\+\d+$/i.test(text)) throw badValue(field, text, `has lost digits in a spreadsheet: ${RETYPE}`);
  if (/^#(?:N\/A|REF!|VALUE!|NAME\?|NUM!|DIV\/0!|#+)$/.test(text)) {
    throw badValue(field, cell, "is a spreadsheet's error");
  }
  return text;
}

/** A field's text, unless a spreadsheet has destroyed it, or it only points at another row. */
export function readCode(sheet: Sheet, row: Row, field: Field): string {
  const cell = sheet.cell(row, field);
  // A spreadsheet keeps 15 digits of a number, and zeroes the rest.
  const isCut = typeof cell === "number" && !sheet.isJson && cell >= 1e15;
  const text = intactText(field, isCut ? cell.toExponential() : cell);
  if (cell instanceof Formatted) return text;
  if (typeof cell === "object" || typeof cell === "boolean") throw badValue(field, cell, "must be text or a number");
  if (MADE_A_DATE.test(text) && !sheet.isMarkedText(row, field)) {
    throw badValue(field, cell, `was made a date by a spreadsheet: ${RETYPE}; if it is right, write it as ="${text}"`);
  }
  if (/^(?:["”〃]|''|ditto|same(?: as above)?)$/i.test(text)) {
    throw badValue(field, cell, "stands for the row above, which sorting may have changed: write the value out");
  }
  return text;
}

const LONGEST_ID = 128;

/** An id that is joined from a long description ends in a digest of the whole, so that it stays unique. */
function shortened(id: string): string {
  if (id.length <= LONGEST_ID) return id;
  return `${id.slice(0, 100).toWellFormed()}…${hash("sha256", id).slice(0, 16)}`;
}

/** An id, vehicle or defect key. JSON's text and an export's are taken as they are. */
export function codeOf(
  sheet: Sheet,
  row: Row,
  field: "orderId" | "vehicle" | "defectKey",
  /** Is told of marks that are unclear, which then stay. Without it they are refused. */
  onUnclear?: (error: BaylineError) => void,
): string | undefined {
  const cell = sheet.cell(row, field);
  const isJoined = sheet.columns.fields[field].length > 1;
  const isExact = typeof cell === "string" && !isJoined && (sheet.isJson || sheet.columns.exported !== undefined);
  if (isExact) wholeText(field, cell);
  if (isExact) return cell === "" || (field !== "orderId" && !isFilled(cell)) ? undefined : cell;
  if (!isFilled(cell) || /^(?:null|\\N)$/i.test(textOf(cell))) return undefined;
  // Under an id or a key of "n/a", many defects would become one.
  if (field !== "vehicle" && isNothing(cell)) return undefined;
  const text = readCode(sheet, row, field);
  if (field === "orderId" && isJoined) return shortened(text);
  // A data frame writes unit 7 as 7.0 once its column has a blank, so that is never a name to keep.
  if (field === "vehicle" && /^\d+\.0$/.test(text)) return text.slice(0, -2);
  if (!hasMarks(sheet, row, field)) return text;
  if (field !== "defectKey" && sheet.numberMarks === undefined && mayBeOwnMarks(field, text)) {
    const error = badValue(
      field,
      text,
      `may be ${withoutMarks(field, text, "drop")} with a thousands mark`,
      "numberMarks",
    );
    if (!onUnclear) throw error;
    onUnclear(error);
  }
  return withoutMarks(field, text, sheet.numberMarks);
}

/** Whether a field's cell looks like a whole number to which a spreadsheet has added marks. */
export function hasMarks(sheet: Sheet, row: Row, field: Field): boolean {
  const cell = sheet.cell(row, field);
  const text = textOf(cell);
  return typeof cell !== "number" && withoutMarks(field, text, "drop") !== text && !sheet.isVerbatim(row, field);
}
