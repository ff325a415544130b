// What could stand for an id in a file that has none.
import { type Table, textOf } from "../formats/table.ts";
import type { Field } from "./names.ts";

/** What a report keeps for life. An id made of a status or a severity would change with it, and make a second order. */
const LASTING: Field[] = ["vehicle", "reportedAt", "defectKey", "summary"];
/** Each further column costs a pass over the file. */
const MOST_TRIED = 12;

/** How many rows repeat an earlier one in these columns. Rows that are alike in every cell are one order. */
function countClashes(table: Table, indexes: number[]): number {
  const seen = new Map<string, string>();
  let clashes = 0;
  for (const { cells, problem } of table.rows()) {
    if (problem) continue;
    const [key, whole] = [indexes.map((index) => textOf(cells[index])).join(" "), cells.map(textOf).join("\0")];
    if (!seen.has(key)) seen.set(key, whole);
    else if (seen.get(key) !== whole) clashes++;
  }
  return clashes;
}

/** The vehicle, date and defect, with as few `unused` columns as make each row unique; undefined if none do. */
export function uniqueTogether(table: Table, fields: Record<Field, number[]>, unused: number[]): number[] | undefined {
  let joined = LASTING.flatMap((field) => fields[field]);
  // A vehicle alone is unique only until its next defect.
  if (joined.length === fields.vehicle.length) return undefined;
  let clashes = countClashes(table, joined);
  for (const index of unused.slice(0, MOST_TRIED)) {
    if (clashes === 0) break;
    const left = countClashes(table, [...joined, index]);
    if (left < clashes) [joined, clashes] = [[...joined, index], left];
  }
  return clashes === 0 ? joined : undefined;
}
