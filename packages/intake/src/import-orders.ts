import { BaylineError, type EnqueueResult, type ErrorCode, LIMITS, MINUTE, ValidationError } from "@bayline/core";
import { Producer, type Retuning } from "@bayline/producer";
import { type Queue, storeOf } from "@bayline/store";
import type { MappingInput } from "./mapping.ts";
import type { OrderRow } from "./order-reader.ts";
import { type BadRow, readOrders } from "./read-orders.ts";
import type { Source } from "./source.ts";
import type { FileSummary } from "./summary.ts";

export interface ImportOptions {
  /** Default: none, so columns are found by name. */
  mapping?: MappingInput | undefined;
  /** Checks the file and writes nothing. It does not compare rows with stored orders. Default: false. */
  dryRun?: boolean | undefined;
  /** Recorded as `by` in events. Default: the host's name and the process id. */
  by?: string | undefined;
  /** Called with 0 once the file is accepted, and after each chunk of rows. */
  onProgress?: ((done: number, total: number) => void) | undefined;
}

export interface RowProblem {
  line: number;
  code: ErrorCode;
  field: string | undefined;
  message: string;
}

export interface ImportResult extends FileSummary {
  dryRun: boolean;
  /** The rows that were not rejected: in a dry run, those that would be sent. */
  accepted: number;
  /** In a dry run, only `rejected` is counted. */
  outcomes: Record<EnqueueResult["outcome"], number>;
  /** By line. Each was rejected, or went in without its exported hold. */
  badRows: RowProblem[];
}

/** So that a chunk's retunes fit one call, however many sites its orders name. */
const CHUNK_ROWS = Math.floor(LIMITS.retunePairs / LIMITS.sitesPerOrder);
const MOST_AHEAD = 5 * MINUTE;

/** A plain object, since a million errors' stack traces would outweigh the file. */
function problemOf({ line, error: { code, field, message } }: BadRow): RowProblem {
  return { line, code, field, message };
}

/** What the queue would refuse for its time, so that a dry run shows a wrong zone or date order. */
function checkNotAhead(row: OrderRow, now: number): OrderRow | BadRow {
  if (new Date(row.order.reportedAt ?? now).getTime() <= now + MOST_AHEAD) return row;
  const message = `reportedAt ${row.order.reportedAt} is in the future: check the mapping's "timezone" and "dateOrder"`;
  return { line: row.line, error: new ValidationError(message, { field: "reportedAt" }) };
}

/** Gives orders just created from an export their retunes and holds. */
async function restore(producer: Producer, rows: OrderRow[], now: number): Promise<BadRow[]> {
  const retunes = rows.flatMap(({ order: { orderId }, retuneTo }: OrderRow): Retuning[] =>
    retuneTo ? [{ orderId, severityBand: retuneTo }] : [],
  );
  if (retunes.length > 0) await producer.retune(retunes, { reason: "retuned before it was exported" });
  const holds = rows.map(async ({ line, order, hold }: OrderRow): Promise<BadRow[]> => {
    if (!hold || (hold.until !== null && Date.parse(hold.until) <= now)) return [];
    try {
      await producer.defer(order.orderId, hold);
      return [];
    } catch (error) {
      // A worker may have claimed it already.
      if (!(error instanceof BaylineError) || ["CONNECTION", "OUTCOME_UNKNOWN"].includes(error.code)) throw error;
      return [{ line, error: new ValidationError(`the order went in, but not on hold: ${error.message}`) }];
    }
  });
  return (await Promise.all(holds)).flat();
}

/** Enqueues a file's good rows in their order, and lists the bad ones. Importing it again changes nothing. */
export async function importOrders(queue: Queue, source: Source, options: ImportOptions = {}): Promise<ImportResult> {
  const { mapping, dryRun = false, by, onProgress } = options;
  const producer = new Producer(queue, { name: by });
  const { summary, chunks } = await readOrders(source, { mapping, clock: storeOf(queue).clock });
  const outcomes = { created: 0, duplicate: 0, raised: 0, merged: 0, rejected: 0 };
  const badRows: RowProblem[] = [];

  function reject(row: BadRow): void {
    outcomes.rejected++;
    badRows.push(problemOf(row));
  }

  async function send(rows: OrderRow[], now: number): Promise<void> {
    const results = await producer.enqueueMany(rows.map((row: OrderRow): OrderRow["order"] => row.order));
    const created: OrderRow[] = [];
    results.forEach((result: EnqueueResult, index: number): void => {
      const row = rows[index] as OrderRow;
      if (result.outcome === "rejected") reject({ line: row.line, error: result.error });
      else outcomes[result.outcome]++;
      // An order that was already there keeps what people have since decided about it.
      if (result.outcome === "created") created.push(row);
    });
    if (summary.isExport) badRows.push(...(await restore(producer, created, now)).map(problemOf));
  }

  let done = 0;
  onProgress?.(done, summary.total);
  for await (const chunk of chunks(CHUNK_ROWS)) {
    const now = new Date((await queue.info()).now).getTime();
    const good: OrderRow[] = [];
    for (const read of chunk) {
      const row = "error" in read ? read : checkNotAhead(read, now);
      if ("error" in row) reject(row);
      else good.push(row);
    }
    if (!dryRun) await send(good, now);
    done += chunk.length;
    onProgress?.(done, summary.total);
  }
  badRows.sort((a: RowProblem, b: RowProblem): number => a.line - b.line);
  return { ...summary, dryRun, accepted: summary.total - outcomes.rejected, outcomes, badRows };
}
