import { BaylineError, messageOf, nameKey, ValidationError } from "@bayline/core";
import type { Mapping } from "../columns/mapping.ts";
import { columnKey, type Field, rankOf } from "../columns/names.ts";
import { mentionsOos } from "../columns/oos-names.ts";
import { MappingNeededError, quoted } from "../columns/questions.ts";
import { byLikeness, findHeader, type Header, headerNotices, nameColumns, rowsUnder } from "./header.ts";
import { MergedCells } from "./merged-cells.ts";
import { type IsKnown, isFilled, type Row, type Table } from "./table.ts";
import { readTabs, type Tab } from "./xlsx-parts.ts";

function* rowsOf({ data, width }: Tab): Generator<Row> {
  for (const [index, cells] of data.entries()) {
    if (!cells?.some(isFilled)) continue;
    yield { line: index + 1, cells: Array.from({ length: width }, (_, column) => cells[column] ?? null) };
  }
}

function refuseUnreadable(error: unknown): never {
  if (error instanceof BaylineError) throw error;
  const cure = "open it in a spreadsheet, and save it as .xlsx or CSV";
  throw new ValidationError(`the file is not a readable xlsx workbook (${messageOf(error)}): ${cure}`, {
    cause: error,
  });
}

function chooseSheet(message: string, sheets: Tab[], mapping: Mapping): MappingNeededError {
  const choices = sheets.map(({ sheet }) => sheet);
  const cure = `set the mapping's "sheet" to one of ${quoted(choices)}`;
  return new MappingNeededError([{ kind: "setting", setting: "sheet", message, cure, choices }], mapping);
}

function tabNotices({ sheet }: Tab): string[] {
  if (!mentionsOos(sheet)) return [];
  return [`the sheet ${JSON.stringify(sheet)} puts no order out of service by its name: only a row's own flag does`];
}

type Filled = Tab & Header;

/** What a list of orders has beside the vehicle, and a list of vehicles has not. */
const OF_AN_ORDER: Field[] = ["severityBand", "severityScore", "outOfService", "summary"];

/** Whether a sheet that lacks a needed column may hold orders all the same, under names that Bayline does not know. */
function mayHoldOrders(sheet: Filled, likeliest: Filled): boolean {
  const names = nameColumns(sheet.row.cells);
  const has = (field: Field): boolean => names.some((name) => rankOf(field, name) >= 0);
  const keys = new Set(nameColumns(likeliest.row.cells).map(columnKey));
  const isAlike = names.filter((name) => keys.has(columnKey(name))).length > keys.size / 2;
  return sheet.data.length > sheet.row.line && (isAlike || (has("vehicle") && OF_AN_ORDER.some(has)));
}

/** `fits` says whether a header has all that is needed, so that a sheet of notes or vehicles is passed over. */
export async function readXlsx(
  bytes: Buffer,
  mapping: Mapping,
  isKnown: IsKnown,
  fits: (columns: string[]) => boolean,
): Promise<Table> {
  const name = mapping.sheet;
  const all = await readTabs(bytes).catch(refuseUnreadable);
  const named = all.filter(({ sheet }) => name === undefined || nameKey(sheet) === nameKey(name));
  if (named.length === 0) throw chooseSheet(`the workbook has no sheet "${name}"`, all, mapping);
  const filled = named.flatMap((sheet) => {
    const header = findHeader(rowsOf(sheet), isKnown);
    return header ? [{ ...sheet, ...header }] : [];
  });
  // A hidden sheet is as often last month's list. Nobody who sends the workbook means it, unless it is all there is.
  const shown = filled.some(({ isHidden }) => !isHidden) ? filled.filter(({ isHidden }) => !isHidden) : filled;
  const fitting = shown.filter(({ row }) => fits(nameColumns(row.cells)));
  const sheet = fitting[0] ?? shown.toSorted(byLikeness)[0];
  if (!sheet) throw new ValidationError("the sheet is empty: it needs a header row that names its columns");
  const likely = shown.filter((one) => one === sheet || fitting.includes(one) || mayHoldOrders(one, sheet));
  if (likely.length > 1) throw chooseSheet("several sheets could hold the orders", likely, mapping);
  const unread = filled.filter((one) => one !== sheet).map((one) => one.sheet);
  const merged = new MergedCells(sheet.data, sheet.merges, sheet, isKnown);
  return {
    form: { format: "xlsx", sheet: sheet.sheet },
    columns: nameColumns(merged.names),
    sheets: all.filter(({ data }) => data.length > 0).map((one) => one.sheet),
    countsFrom1904: sheet.countsFrom1904,
    notices: [
      ...all.flatMap(tabNotices),
      ...headerNotices(sheet),
      ...(unread.length > 0 ? [`sheets that are not read: ${quoted(unread)}`] : []),
    ],
    rows: () => merged.fill(rowsUnder(sheet, rowsOf(sheet))),
  };
}
