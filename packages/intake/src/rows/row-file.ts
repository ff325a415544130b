import type { BaylineError, OrderInput, SyncOptions } from "@bayline/core";
import type { Absent } from "@bayline/producer";
import type { FileSummary } from "./summary.ts";

/** An opened file, whose entries are plain data, so that another thread can read it. */
export interface RowFile<Entry> {
  summary: FileSummary;
  /** The fields that no column gives. */
  absent: Absent;
  /** Its first open orders, as they are read. */
  preview: OrderInput[];
  chunks: AsyncIterable<Entry[]>;
}

export const PREVIEW_ROWS = 20;
export const CHUNK_ROWS = 2000;

/** A plain object, since a million errors' stack traces would outweigh the file. */
export type Fault = ReturnType<BaylineError["toJSON"]>;

export type RowProblem = Fault & { line: number };

export interface FileOptions extends Pick<SyncOptions, "source" | "dryRun" | "by"> {
  /** Called with 0 once the file is accepted, and after each chunk of rows. */
  onProgress?: ((done: number, total: number) => void) | undefined;
}
