import { parse, type SyncOptions, type SyncResult, syncOptionsSchema } from "@bayline/core";
import { type Differing, type Entry, syncEntries } from "@bayline/producer";
import { PROCESS_NAME, type Queue, readLastRows, storeOf } from "@bayline/store";
import type { MappingInput } from "../columns/mapping.ts";
import type { Source } from "../formats/source.ts";
import type { FileEntry, RowFile, Way } from "../rows/row-file.ts";
import type { FileSummary } from "../rows/summary.ts";
import { type FileOverview, Overview } from "./overview.ts";
import { readSync } from "./read-sync.ts";

export interface FileOptions extends SyncOptions {
  /** Called with 0 once the file is accepted, and after each chunk of rows. */
  onProgress?: ((done: number, total: number) => void) | undefined;
  /** Also sums it up for a person, and names each bad row's order and vehicle. */
  withOverview?: boolean;
}

type Listed = "changes" | "review" | "badRows";
type ByLine<Item extends { index: unknown }> = Omit<Item, "index"> & { line: Item["index"] };

/** A sync's result, with each row named by its line. */
export interface FileResult extends FileSummary, Omit<SyncResult, Listed | "outcomes"> {
  changes: ByLine<SyncResult["changes"][number]>[];
  review: ByLine<SyncResult["review"][number]>[];
  badRows: (ByLine<SyncResult["badRows"][number]> & { orderId?: string | undefined; vehicle?: string | undefined })[];
  overview?: FileOverview;
  /** An import counts its rows as an enqueue would: one that changes its order is `raised`, and any other a `duplicate`. */
  outcomes: Partial<Record<keyof SyncResult["outcomes"] | "raised" | "duplicate", number>>;
  /** The rows that were not rejected. */
  accepted: number;
  /** The rows that say something else than their orders, which an import leaves and a sync would act on. */
  differing: ByLine<Differing>[];
}

function byLine<Item extends { index: unknown }>({ index, ...rest }: Item): ByLine<Item> {
  return { line: index, ...rest };
}

/** An order that is stored with a number's marks in its id keeps its row, or it would be added again without them. */
async function keepStoredIds(queue: Queue, chunk: readonly FileEntry[]): Promise<void> {
  const marked = chunk.filter(({ writtenId }) => writtenId !== undefined);
  if (marked.length === 0) return;
  const ids = marked.map(({ writtenId }) => writtenId as string);
  const { known } = await readLastRows(storeOf(queue), ids);
  for (const [index, entry] of marked.entries()) {
    if (known[index] === undefined) continue;
    if ("leftOut" in entry) entry.leftOut = ids[index] as string;
    else if ("row" in entry) entry.row = { ...(entry.row as object), orderId: ids[index] };
  }
}

export async function syncRows(
  queue: Queue,
  file: RowFile,
  { onProgress, withOverview, ...given }: FileOptions = {},
): Promise<FileResult> {
  const { by = PROCESS_NAME, ...options } = parse(syncOptionsSchema, given, "the options");
  const { summary, absent } = file;
  const addsOnly = file.way === "import";
  const overview = withOverview ? new Overview(Date.parse((await queue.info()).now)) : undefined;

  async function* chunks(): AsyncGenerator<Entry[]> {
    let done = 0;
    onProgress?.(done, summary.total);
    for await (const chunk of file.chunks) {
      await keepStoredIds(queue, chunk);
      if (overview) for (const entry of chunk) overview.addRow(entry);
      yield chunk;
      done = Math.min(done + chunk.length, summary.total);
      onProgress?.(done, summary.total);
    }
  }
  const { result, differing, missing, sourceless } = await syncEntries(queue, chunks(), {
    ...options,
    by,
    addsOnly,
    absent,
    placeNoun: "line",
    findsMissing: withOverview && !addsOnly,
    onPlanned: overview && ((planned) => overview.addPlan(planned)),
  });
  const { created, unchanged, changed, merged, rejected } = result.outcomes;
  // An import also takes a critical that only a wildcard calls closed, which the summary has among the closed rows.
  const total = Object.values(result.outcomes).reduce((sum, count) => sum + count);
  return {
    ...summary,
    ...result,
    total,
    closed: summary.closed - (total - summary.total),
    outcomes: addsOnly ? { created, duplicate: unchanged, raised: changed, merged, rejected } : result.outcomes,
    accepted: total - rejected,
    changes: result.changes.map(byLine),
    review: result.review.map(byLine),
    badRows: result.badRows.map((row) => ({ ...byLine(row), ...overview?.namesAt(row.index) })),
    ...(overview && {
      overview: {
        ...(await overview.finish(queue, result.review, missing, sourceless)),
        notices: file.forPerson.notices,
      },
    }),
    differing: differing.map(byLine),
  };
}

/** Makes the queue follow a file; or with the `way` of an import, only adds and raises its orders. */
export async function syncFile(
  queue: Queue,
  source: Source,
  { mapping, way = "sync", ...options }: FileOptions & { mapping?: MappingInput | undefined; way?: Way } = {},
): Promise<FileResult> {
  return syncRows(queue, await readSync(source, mapping, way), options);
}
