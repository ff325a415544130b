import { BaylineError, isClosedStatus, type SyncRow } from "@bayline/core";
import { asRetuned, type Entry } from "@bayline/producer";
import type { MappingInput } from "../columns/mapping.ts";
import type { Source } from "../formats/source.ts";
import type { Row } from "../formats/table.ts";
import type { OrderRow } from "../rows/order-reader.ts";
import { chunksOf } from "../rows/read-orders.ts";
import { CHUNK_ROWS, PREVIEW_ROWS, type RowFile } from "../rows/row-file.ts";
import { type SurveyedFile, surveyFile } from "../rows/survey-file.ts";
import { refuseUnreadable } from "../rows/unreadable.ts";
import { codeOf } from "../values/codes.ts";

/** A closed row that can't be read whole still closes its order, since a finished job must not stay open for a typo. */
function readRow({ sheet, reader, statuses }: SurveyedFile, row: Row): SyncRow {
  const status = statuses.read(row);
  const read = isClosedStatus(status) ? reader.readClosing(row, statuses.closingOf(row)?.cell) : undefined;
  const closing = read && { closedAt: read.closedAt, closedBy: read.closedBy };
  try {
    const { order, retuneTo } = refuseUnreadable(reader.read(row, status));
    return { ...asRetuned(order, retuneTo), status, ...closing };
  } catch (error) {
    if (!closing || !(error instanceof BaylineError)) throw error;
    return { orderId: codeOf(sheet, row, "orderId") as string, status, ...closing };
  }
}

/** A file's rows of every status, and then the ids of those that `only` leaves out, which are not missing. */
export async function readSync(source: Source, mapping: MappingInput | undefined): Promise<RowFile<Entry>> {
  const file = await surveyFile(source, mapping, "sync");

  async function* chunks(): AsyncGenerator<Entry[]> {
    for await (const chunk of chunksOf(file, CHUNK_ROWS, (row) => ({ place: row.line, row: readRow(file, row) }))) {
      yield chunk.map((entry) =>
        "error" in entry ? { place: entry.line, error: entry.error.toJSON(), id: entry.orderId } : entry,
      );
    }
    const leftOut = Array.from(file.skipped(), ({ orderId }) => ({ leftOut: orderId }));
    while (leftOut.length > 0) yield leftOut.splice(-CHUNK_ROWS);
  }

  const isOpen = (row: Row): boolean => !isClosedStatus(file.statuses.read(row));
  const open = { ...file, fateOf: (row: Row) => (isOpen(row) ? file.fateOf(row) : "closed") };
  const { value: first = [] } = await chunksOf(open, PREVIEW_ROWS, (row) =>
    refuseUnreadable(file.reader.read(row, "open")),
  ).next();
  const preview = (first as Partial<OrderRow>[]).flatMap(({ order }) => order ?? []);
  return { summary: file.summary, absent: file.absent, preview, chunks: chunks() };
}
