import { BaylineError, DAY, HOUR, messageOf, nameKey, SECOND, toIso, ValidationError } from "@bayline/core";
import readWorkbook from "read-excel-file/node";
import { byLikeness, findHeader, type Header, headerNotices, nameColumns, rowsUnder } from "./header.ts";
import { MergedCells } from "./merged-cells.ts";
import { mentionsOos } from "./names.ts";
import { type Cell, type IsKnown, isFilled, type Row, type Table } from "./table.ts";
import { type Merge, prepareWorkbook } from "./xlsx-parts.ts";

interface Sheet {
  sheet: string;
  data: Cell[][];
  merges: Merge[];
}

const DAY_ZERO = [Date.UTC(1899, 11, 30), Date.UTC(1904, 0, 1)];

/** A date cell has no zone, and the reader gives its wall time as UTC. As text it is a wall time again. */
function toCell(value: Cell): Cell {
  if (!(value instanceof Date)) return value;
  if (Number.isNaN(value.getTime())) return "#NUM!";
  const ms = Math.round(value.getTime() / SECOND) * SECOND;
  // A time of day, or a length of time, comes as a date just after the workbook's day zero.
  const zero = DAY_ZERO.find((day: number): boolean => ms >= day && ms < day + 30 * DAY);
  if (zero !== undefined) return `${Math.floor((ms - zero) / HOUR)}${toIso(ms).slice(13, 19)}`;
  return toIso(ms).replace(/(?:T00:00:00)?\.000Z$/, "");
}

function* rowsOf({ data }: Sheet): Generator<Row> {
  for (const [index, values] of data.entries()) {
    const cells = values.map(toCell);
    if (cells.some(isFilled)) yield { line: index + 1, cells };
  }
}

async function readSheets(bytes: Buffer): Promise<Sheet[]> {
  try {
    const { packed, merges } = await prepareWorkbook(bytes);
    const sheets = await readWorkbook(packed, { trim: false });
    // A tab that is a chart has no data.
    return sheets.map(
      ({ sheet, data }, index: number): Sheet => ({ sheet, data: data ?? [], merges: merges[index] ?? [] }),
    );
  } catch (error) {
    if (error instanceof BaylineError) throw error;
    const cure = "open it in a spreadsheet, and save it as .xlsx or CSV";
    throw new ValidationError(`the file is not a readable xlsx workbook (${messageOf(error)}): ${cure}`, {
      cause: error,
    });
  }
}

function chooseSheet(problem: string, sheets: Sheet[]): ValidationError {
  const names = sheets.map(({ sheet }: Sheet): string => JSON.stringify(sheet)).join(", ");
  return new ValidationError(`${problem}: set the mapping's "sheet" to one of ${names}`, { field: "sheet" });
}

function tabNotices({ sheet }: Sheet): string[] {
  if (!mentionsOos(sheet)) return [];
  return [`the sheet ${JSON.stringify(sheet)} puts no order out of service by its name: only a row's own flag does`];
}

/** `fits` says whether a header has all that is needed, so that a sheet of notes or vehicles is passed over. */
export async function readXlsx(
  bytes: Buffer,
  name: string | undefined,
  isKnown: IsKnown,
  fits: (columns: string[]) => boolean,
): Promise<Table> {
  const all = await readSheets(bytes);
  const named = all.filter(({ sheet }: Sheet): boolean => name === undefined || nameKey(sheet) === nameKey(name));
  if (named.length === 0) throw chooseSheet(`the workbook has no sheet "${name}"`, all);
  const filled = named.flatMap((sheet: Sheet): (Sheet & Header)[] => {
    const header = findHeader(rowsOf(sheet), isKnown);
    return header ? [{ ...sheet, ...header }] : [];
  });
  const fitting = filled.filter(({ row }: Header): boolean => fits(nameColumns(row.cells)));
  if (fitting.length > 1) throw chooseSheet("several sheets could hold the orders", fitting);
  const sheet = fitting[0] ?? filled.sort(byLikeness)[0];
  if (!sheet) throw new ValidationError("the sheet is empty: it needs a header row that names its columns");
  const merged = new MergedCells(sheet.data, sheet.merges, sheet, isKnown);
  return {
    form: { format: "xlsx", sheet: sheet.sheet },
    columns: nameColumns(merged.names),
    notices: [...all.flatMap(tabNotices), ...headerNotices(sheet)],
    rows: (): Iterable<Row> => merged.fill(rowsUnder(sheet, rowsOf(sheet))),
  };
}
