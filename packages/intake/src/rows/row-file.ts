import type { Fault, OrderInput } from "@bayline/core";
import type { Absent, Entry } from "@bayline/producer";
import type { Mapping } from "../columns/mapping.ts";
import type { Question } from "../columns/questions.ts";
import type { FileSummary } from "./summary.ts";

/** An import is a sync that only adds and raises. */
export type Way = "import" | "sync";

/** A row that can't be read keeps its vehicle, by which a person knows it. */
export type FileEntry = Entry & {
  vehicle?: string | undefined;
  /** Its id as the file has it, if a number's marks have been taken off that. */
  writtenId?: string;
};

/** What an upload needs besides the rows, since a person is there. */
export interface ForPerson {
  notices: string[];
  answered: Question[];
  /** For the mapping that is remembered. */
  had: Mapping["had"];
}

/** An opened file, whose entries are plain data, so that another thread can read it. */
export interface RowFile {
  way: Way;
  summary: FileSummary;
  forPerson: ForPerson;
  /** The fields that no column gives. */
  absent: Absent;
  /** Its first open orders, as they are read. */
  preview: OrderInput[];
  chunks: AsyncIterable<FileEntry[]>;
}

export const PREVIEW_ROWS = 20;
export const CHUNK_ROWS = 2000;

export type RowProblem = Fault & { line: number };
