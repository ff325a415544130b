import type { Fault, OrderInput } from "@bayline/core";
import type { Absent, Entry } from "@bayline/producer";
import type { FileSummary } from "./summary.ts";

/** An import is a sync that only adds and raises. */
export type Way = "import" | "sync";

/** An opened file, whose entries are plain data, so that another thread can read it. */
export interface RowFile {
  way: Way;
  summary: FileSummary;
  /** The fields that no column gives. */
  absent: Absent;
  /** Its first open orders, as they are read. */
  preview: OrderInput[];
  chunks: AsyncIterable<Entry[]>;
}

export const PREVIEW_ROWS = 20;
export const CHUNK_ROWS = 2000;

export type RowProblem = Fault & { line: number };
