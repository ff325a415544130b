// A file's rows as a sync takes them. An import is a sync that only adds and raises, and reads them the same way.
import { BaylineError, isClosedStatus } from "@bayline/core";
import type { Entry } from "@bayline/producer";
import type { MappingInput } from "../columns/mapping.ts";
import type { Source } from "../formats/source.ts";
import { type Row, textOf } from "../formats/table.ts";
import type { OrderRow } from "../rows/order-reader.ts";
import { attempt, chunksOf } from "../rows/read-orders.ts";
import { CHUNK_ROWS, type FileEntry, PREVIEW_ROWS, type RowFile, type Way } from "../rows/row-file.ts";
import { type SurveyedFile, surveyFile } from "../rows/survey-file.ts";
import { codeOf, hasMarks } from "../values/codes.ts";

type Read = Extract<Entry, { row: unknown }>;

/** A closed row that can't be read whole still closes its order, since a finished job must not stay open for a typo. */
function readRow({ sheet, reader, statuses }: SurveyedFile, row: Row): Read {
  const status = statuses.read(row);
  const { dateOnly, ...closing } = isClosedStatus(status)
    ? reader.readClosing(row, statuses.closingOf(row)?.cell)
    : { dateOnly: undefined };
  try {
    const { line: place, order, unreadable, byWildcard, retuneTo, hold, earned } = reader.read(row, status);
    const hints =
      unreadable || byWildcard || retuneTo || hold || earned || dateOnly
        ? { unreadable, byWildcard, retuneTo, hold, earned, dateOnly }
        : undefined;
    return { place, row: Object.assign(order, { status }, closing), hints };
  } catch (error) {
    if (!isClosedStatus(status) || !(error instanceof BaylineError)) throw error;
    const hints: Read["hints"] = { dateOnly, byWildcard: statuses.isByWildcard(row) ? ["status"] : undefined };
    return { place: row.line, row: { orderId: codeOf(sheet, row, "orderId"), status, ...closing }, hints };
  }
}

function withWrittenId<Given extends FileEntry>(entry: Given, { sheet }: SurveyedFile, row: Row): Given {
  return hasMarks(sheet, row, "orderId") ? { ...entry, writtenId: textOf(sheet.cell(row, "orderId")) } : entry;
}

/** The rows that an import, or the mapping's `only`, leaves out. None of them is missing from its source. */
function* skippedIn(file: SurveyedFile, way: Way): Generator<FileEntry> {
  const { statuses } = file;
  for (const { row, orderId, closed } of file.skipped()) {
    if (way === "sync" || !closed) yield withWrittenId({ leftOut: orderId }, file, row);
    else {
      // Only a wildcard's closing needs a look at the rest of the row, which may be a critical.
      const read =
        statuses.isByWildcard(row) && isClosedStatus(statuses.read(row)) && attempt(row, () => readRow(file, row));
      const entry = read && "row" in read ? read : { place: row.line, row: { orderId, status: "completed" } };
      yield withWrittenId({ ...entry, closedOnly: true }, file, row);
    }
  }
}

export async function readSync(source: Source, mapping: MappingInput | undefined, way: Way): Promise<RowFile> {
  const file = await surveyFile(source, mapping, way);

  async function* chunks(): AsyncGenerator<FileEntry[]> {
    for await (const chunk of chunksOf(file, CHUNK_ROWS, (row) => withWrittenId(readRow(file, row), file, row))) {
      yield chunk.map((entry) =>
        "error" in entry
          ? { place: entry.line, error: entry.error.toJSON(), id: entry.orderId, vehicle: entry.vehicle }
          : entry,
      );
    }
    let chunk: FileEntry[] = [];
    for (const entry of skippedIn(file, way)) {
      if (chunk.push(entry) < CHUNK_ROWS) continue;
      yield chunk;
      chunk = [];
    }
    if (chunk.length > 0) yield chunk;
  }

  const isOpen = (row: Row): boolean => !isClosedStatus(file.statuses.read(row));
  const open = { ...file, fateOf: (row: Row) => (isOpen(row) ? file.fateOf(row) : "closed") };
  const { value: first = [] } = await chunksOf(open, PREVIEW_ROWS, (row) => file.reader.read(row, "open")).next();
  const preview = (first as Partial<OrderRow>[]).flatMap(({ order }) => order ?? []);
  return { way, summary: file.summary, forPerson: file.forPerson, absent: file.absent, preview, chunks: chunks() };
}
