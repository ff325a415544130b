// Makes the queue follow the fleet's own system. Each order is remembered as its source last gave it, in the step that
// changes it, so a sync that is cut short is finished by running it again.
import {
  ConnectionError,
  counted,
  nameKey,
  OutcomeUnknownError,
  type Report,
  type SyncOptions,
  type SyncResult,
  ValidationError,
} from "@bayline/core";
import { type Queue, readOpenRows, storeOf, withinSites } from "@bayline/store";
import { addOrders, addRows, MergeForecast } from "./add-orders.ts";
import { OrderChanger } from "./change-orders.ts";
import type { Absent, Row } from "./row.ts";
import { type Entry, RowSorter } from "./sort-rows.ts";
import { Tally } from "./tally.ts";

export interface SyncSettings extends SyncOptions {
  by: string;
  /** Default: only the end of a hold, which a program's row can't give. */
  absent?: Absent;
  /** What an entry's place is called in a message. */
  placeNoun: "row" | "line";
}

/** More of a source's orders than this are likelier to be missing from a broken export than closed in a day. */
const MOST_MISSING = 1 / 5;

function refusalOf(missing: number, open: number, badRows: number): string | null {
  if (badRows > 0) return `the sync has ${counted(badRows, "bad row")}, and a bad row may be one of the missing`;
  if (missing <= open * MOST_MISSING) return null;
  return `${missing} of the source's ${counted(open, "open order")} are missing, which is over a fifth, so the rows may be incomplete`;
}

/** By order, the rows that are missing from the source, as rows that it has cancelled. */
async function findMissing(
  queue: Queue,
  sorter: RowSorter,
  { source, force }: SyncSettings,
  tally: Tally,
): Promise<[string, Row][]> {
  const open = await readOpenRows(storeOf(queue), nameKey(source as string));
  const missing = [...open].filter(([id]) => !sorter.present.has(id)).sort(([one], [other]) => (one < other ? -1 : 1));
  const refused =
    force || missing.length === 0 ? null : refusalOf(missing.length, open.size, tally.result.badRows.length);
  tally.result.missing = { orderIds: missing.map(([id]) => id), of: open.size, refused };
  return refused ? [] : missing.map(([id, orderId]) => [orderId, { place: null, id, status: "cancelled" }]);
}

function byOrder(rows: [orderId: string, row: Row][]): Row[][] {
  const groups = new Map<string, Row[]>();
  for (const [orderId, row] of rows) {
    if (!groups.get(orderId)?.push(row)) groups.set(orderId, [row]);
  }
  return [...groups.values()];
}

export async function syncEntries(
  queue: Queue,
  chunks: AsyncIterable<readonly Entry[]> | Iterable<readonly Entry[]>,
  settings: SyncSettings,
): Promise<SyncResult> {
  const { source, closeMissing, by, dryRun = false, absent = { fields: ["deferredUntil"] }, placeNoun } = settings;
  if (closeMissing && source === undefined) {
    throw new ValidationError("source is required with closeMissing, so that no other system's orders are closed", {
      field: "source",
    });
  }
  const store = storeOf(queue);
  const tally = new Tally(dryRun);
  const sorter = new RowSorter(store, { source, absent, placeNoun }, tally);
  for await (const entries of chunks) await sorter.add(entries);

  // The missing go first: if other orders closed before a kill, they would be a larger share when it ran again.
  const missing = closeMissing ? await findMissing(queue, sorter, settings, tally) : [];
  const changed = [...sorter.changed.values()].map(({ orderId, row }): [string, Row] => [orderId, row]);
  const anySite = withinSites(store, {} as Report).sites ?? [];
  const changer = new OrderChanger(queue, { source, absent, by, anySite, dryRun }, tally);
  try {
    // Before the new rows, so that none merges into an order that the source has just closed.
    await changer.change(byOrder([...missing, ...changed]));
    const forecast = new MergeForecast(store, changer.refiled);
    const added = [...sorter.added.values()];
    await addOrders(added, (rows) => (dryRun ? forecast.outcomesOf(rows) : addRows(store, rows, by, source)), tally);
  } catch (error) {
    if (dryRun || !(error instanceof ConnectionError)) throw error;
    throw new OutcomeUnknownError(`the sync was cut short, and running it again will finish it: ${error.message}`);
  }
  return tally.finish();
}

export function syncList(
  queue: Queue,
  rows: readonly unknown[],
  options: SyncOptions & { by: string },
): Promise<SyncResult> {
  return syncEntries(queue, [rows.map((row, place) => ({ place, row }))], { ...options, placeNoun: "row" });
}
