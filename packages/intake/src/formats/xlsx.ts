import { BaylineError, messageOf, nameKey, ValidationError } from "@bayline/core";
import type { Mapping } from "../columns/mapping.ts";
import { mentionsOos } from "../columns/oos-names.ts";
import { MappingNeededError, quoted } from "../columns/questions.ts";
import { byLikeness, findHeader, headerNotices, nameColumns, rowsUnder } from "./header.ts";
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
  const fitting = filled.filter(({ row }) => fits(nameColumns(row.cells)));
  if (fitting.length > 1) throw chooseSheet("several sheets could hold the orders", fitting, mapping);
  const sheet = fitting[0] ?? filled.sort(byLikeness)[0];
  if (!sheet) throw new ValidationError("the sheet is empty: it needs a header row that names its columns");
  const merged = new MergedCells(sheet.data, sheet.merges, sheet, isKnown);
  return {
    form: { format: "xlsx", sheet: sheet.sheet },
    columns: nameColumns(merged.names),
    countsFrom1904: sheet.countsFrom1904,
    notices: [...all.flatMap(tabNotices), ...headerNotices(sheet)],
    rows: () => merged.fill(rowsUnder(sheet, rowsOf(sheet))),
  };
}
