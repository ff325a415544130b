import { BaylineError, COPIED_FIELDS, isClosedStatus } from "@bayline/core";
import type { Absent } from "@bayline/producer";
import { answeredIn, columnsRead } from "../columns/answered.ts";
import { mappingWith } from "../columns/columns.ts";
import { type MappingInput, parseMapping } from "../columns/mapping.ts";
import { FIELDS, type Field, STATUS_FIELDS } from "../columns/names.ts";
import { MappingNeededError } from "../columns/questions.ts";
import { Sheet } from "../columns/sheet.ts";
import { openTable } from "../formats/open-table.ts";
import type { Source } from "../formats/source.ts";
import type { Row } from "../formats/table.ts";
import { codeOf } from "../values/codes.ts";
import { isNothing } from "../values/values.ts";
import { OosHeadings } from "./oos-headings.ts";
import { OrderReader } from "./order-reader.ts";
import type { ForPerson } from "./row-file.ts";
import { StatusReader } from "./status-reader.ts";
import { describeColumns, type FileSummary, fileNotices, timeNotices } from "./summary.ts";
import { type Conventions, Survey } from "./survey.ts";

/**
 * What the rows are for, which decides the closed ones. An import skips them. A replay takes them too, an export's
 * cancelled orders aside, and so need not know what a status means. A sync takes every status.
 */
export type Purpose = "import" | "replay" | "sync";

const SEVERITY: Field[] = ["severityBand", "severityScore", "outOfService", "complianceTags"];

const OPTIONAL = [
  "sites",
  "skills",
  "slaDeadline",
  "hardDeadline",
  "notBefore",
  "summary",
  ...COPIED_FIELDS,
  "closedAt",
] as const;

type Fate = "total" | "filtered" | "closed" | "sums";

/** A file whose columns and conventions are settled. */
export interface SurveyedFile {
  sheet: Sheet;
  summary: FileSummary;
  forPerson: ForPerson;
  reader: OrderReader;
  statuses: StatusReader;
  /** `total` for the rows that are to be read. */
  fateOf(row: Row): Fate;
  /** The fields that no column gives. */
  absent: Absent;
  /** The rows that are not read. One is `closed` if its status says so, or if `only` turns it away for its status. */
  skipped(): Iterable<{ row: Row; orderId: string; closed: boolean }>;
}

/** A row's id, if that much of it can be read. */
export function idIn(sheet: Sheet, row: Row): string | undefined {
  try {
    return codeOf(sheet, row, "orderId", () => {});
  } catch (error) {
    if (error instanceof BaylineError) return undefined;
    throw error;
  }
}

function absentFrom(sheet: Sheet, { scoresInBand }: Conventions): Absent {
  const { names, rest, exported } = sheet.columns;
  const fields: Absent["fields"][number][] = OPTIONAL.filter((field) => !sheet.gives(field));
  if (!sheet.gives("severityScore") && !scoresInBand) fields.push("severityScore");
  if (!exported) fields.push("deferredUntil");
  if (!exported && !sheet.gives("status")) fields.push("status");
  return { fields, dataExcept: sheet.gives("data") ? undefined : rest.map((index) => names[index] as string) };
}

/** Goes through a file once. Whatever is unclear about it as a whole is thrown here, before any row is given. */
export async function surveyFile(
  source: Source,
  given: MappingInput | undefined,
  purpose: Purpose,
): Promise<SurveyedFile> {
  const mapping = parseMapping(given);
  const table = await openTable(source, mapping, ["orderId", "vehicle"]);
  const wanted = purpose === "replay" ? FIELDS.filter((field) => !STATUS_FIELDS.includes(field)) : FIELDS;
  const sheet = new Sheet(table, mapping, wanted, [
    ["orderId"],
    ["vehicle"],
    ...(mapping.bands?.["*"] ? [] : [SEVERITY]),
  ]);
  const statuses = new StatusReader(sheet, mapping, purpose === "sync");
  const skippedStatuses = { import: ["completed", "cancelled"], replay: ["cancelled"], sync: [] as string[] }[purpose];

  function fateOf(row: Row): Fate {
    if (sheet.isTotals(row)) return "sums";
    if (!sheet.passes(row, purpose === "sync" ? statuses.filtered : undefined)) return "filtered";
    return !row.problem && skippedStatuses.includes(statuses.read(row)) ? "closed" : "total";
  }

  const survey = new Survey(sheet, mapping);
  const counts = { total: 0, filtered: 0, closed: 0, sums: 0 };
  const headings = new OosHeadings(sheet);
  let undated = 0;
  let hardUndated = 0;
  for (const row of table.rows()) {
    headings.add(row);
    const fate = fateOf(row);
    counts[fate]++;
    if (row.problem) continue;
    const closes = fate === "total" && purpose === "sync" && isClosedStatus(statuses.read(row));
    survey.add(row, fate === "total" && !closes, closes);
    if (fate === "total" || fate === "closed") statuses.add(row);
    if (fate === "total" && !closes && isNothing(sheet.cell(row, "reportedAt"))) undated++;
    if (fate === "total" && !closes && sheet.isOfHardKind(row) && isNothing(sheet.cell(row, "slaDeadline")))
      hardUndated++;
  }
  const { conventions, questions } = survey.conclude();
  questions.unshift(...statuses.questions());
  if (questions.length > 0) throw new MappingNeededError(questions, mappingWith(sheet.columns, mapping));

  const reader = new OrderReader(sheet, mapping, conventions, statuses);
  const { dateOrder } = conventions;
  const notices = [
    ...fileNotices(table, mapping, counts.sums),
    ...timeNotices(sheet, undated, hardUndated),
    ...survey.notices(),
  ];
  const summary: FileSummary = {
    ...table.form,
    isExport: sheet.columns.exported !== undefined,
    columns: describeColumns(sheet, conventions),
    timezone: { name: reader.times.zone.name, from: mapping.timezone ? "mapping" : "machine" },
    timezones: mapping.timezones ?? {},
    dateOrder: dateOrder ? { order: dateOrder, from: mapping.dateOrder ? "mapping" : "file" } : null,
    total: counts.total,
    filtered: counts.filtered,
    closed: counts.closed,
    met: { bands: [...survey.severities.bands.met], statuses: [...statuses.words.met] },
    notices: notices.map(({ forProgram }) => forProgram),
  };
  const forPerson = {
    notices: notices.map(({ forPerson }) => forPerson),
    answered: answeredIn(sheet, mapping, conventions),
    had: columnsRead(sheet),
  };

  function* skipped(): ReturnType<SurveyedFile["skipped"]> {
    for (const row of counts.closed + counts.filtered > 0 ? table.rows() : []) {
      const fate = fateOf(row);
      const orderId = fate === "closed" || fate === "filtered" ? idIn(sheet, row) : undefined;
      const isUnwanted = (): boolean => sheet.passes(row, statuses.filtered) && statuses.mayBeClosed(row);
      if (orderId !== undefined) yield { row, orderId, closed: fate === "closed" || isUnwanted() };
    }
  }
  const absent = absentFrom(sheet, conventions);
  return { sheet, summary, forPerson, reader, statuses, fateOf, absent, skipped };
}
