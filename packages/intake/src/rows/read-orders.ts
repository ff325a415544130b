import { setImmediate } from "node:timers/promises";
import { BaylineError, parseOrder, type Report, ValidationError } from "@bayline/core";
import { Repeats } from "@bayline/producer";
import type { MappingInput } from "../columns/mapping.ts";
import type { Source } from "../formats/source.ts";
import { type Row, textOf } from "../formats/table.ts";
import type { OrderRow } from "./order-reader.ts";
import { CHUNK_ROWS } from "./row-file.ts";
import { idIn, type Purpose, type SurveyedFile, surveyFile } from "./survey-file.ts";
import { refuseUnreadable } from "./unreadable.ts";

const MOST_SHOWN = 60;

export interface BadRow {
  line: number;
  error: BaylineError;
  /** If that much of it could be read. */
  orderId?: string | undefined;
  /** As it is written. */
  vehicle?: string | undefined;
}

export interface ReadOptions {
  /** Default: none, so columns are found by name. */
  mapping?: MappingInput | undefined;
  /** Default: "import". */
  purpose?: Purpose | undefined;
}

/** A good row, with its order as the queue will take it. */
export type CheckedRow = OrderRow & { report: Report };

export interface OrderFile extends Pick<SurveyedFile, "summary"> {
  /** `summary.total` rows in file order, some at a time. */
  chunks(): AsyncGenerator<(CheckedRow | BadRow)[]>;
}

/** Reads a row with `read`, or gives the cause that it can't be read. */
export function attempt<Good>(row: Row, read: (row: Row) => Good): Good | BadRow {
  if (row.problem) return { line: row.line, error: new ValidationError(row.problem) };
  try {
    return read(row);
  } catch (error) {
    if (error instanceof BaylineError) return { line: row.line, error };
    throw error;
  }
}

/** The file's rows as `read` gives them, `size` at a time. */
export async function* chunksOf<Good extends object>(
  { sheet, fateOf }: SurveyedFile,
  size: number,
  read: (row: Row) => Good,
): AsyncGenerator<(Good | BadRow)[]> {
  let chunk: (Good | BadRow)[] = [];
  for (const row of sheet.table.rows()) {
    if (fateOf(row) !== "total") continue;
    const result = attempt(row, read);
    if (
      chunk.push(
        "error" in result
          ? { ...result, orderId: idIn(sheet, row), vehicle: textOf(sheet.cell(row, "vehicle")).slice(0, MOST_SHOWN) }
          : result,
      ) < size
    )
      continue;
    yield chunk;
    chunk = [];
    // Lets a progress bar draw, and a signal be heard.
    await setImmediate();
  }
  if (chunk.length > 0) yield chunk;
}

/** Opens a file of orders, or throws what is unclear about it. */
export async function readOrders(source: Source, options: ReadOptions = {}): Promise<OrderFile> {
  const file = await surveyFile(source, options.mapping, options.purpose ?? "import");

  function chunks(): AsyncGenerator<(CheckedRow | BadRow)[]> {
    const repeats = new Repeats("line");
    return chunksOf(file, CHUNK_ROWS, (row) => {
      const result = refuseUnreadable(file.reader.read(row, file.statuses.read(row)));
      const report = parseOrder(result.order);
      repeats.check(row.line, report);
      return Object.assign(result, { report });
    });
  }
  return { summary: file.summary, chunks };
}
