import { type BaylineError, type Refusal, ValidationError } from "@bayline/core";
import { type Cell, textOf } from "../formats/table.ts";

/** A cell that could not be used as its field. */
export interface Unreadable {
  field: string;
  text: string;
  message: string;
  refusal: Refusal | undefined;
}

/** Gathers one row's unreadable cells, so that a slip in one of them need not keep a critical out. */
export class UnreadableCells {
  readonly list: Unreadable[] = [];

  add(field: string, cell: Cell, { message, refusal }: BaylineError): void {
    this.list.push({ field, text: textOf(cell), message, refusal });
  }

  /** What `read` makes of the cell; undefined, with the cell listed, if it refuses it. */
  attempt<Value>(field: string, cell: Cell, read: (cell: Cell) => Value): Value | undefined {
    try {
      return read(cell);
    } catch (error) {
      if (!(error instanceof ValidationError)) throw error;
      this.add(field, cell, error);
      return undefined;
    }
  }
}

/** Throws the cause of a row's first unreadable cell, if it has one. */
export function refuseUnreadable<Read extends { unreadable?: Unreadable[] }>(row: Read): Read {
  const first = row.unreadable?.[0];
  if (first) throw new ValidationError(first.message, { field: first.field, refusal: first.refusal });
  return row;
}
