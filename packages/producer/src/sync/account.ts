// What is kept of a sync, so that a feed which nobody watches is heard of when it goes wrong or stops.
import { causeForPeople, type SyncResult } from "@bayline/core";
import { MOST_TROUBLES, oneLine, type SyncAccount } from "@bayline/store";
import type { Chunks, Entry } from "./sort-rows.ts";

const MOST_CHARACTERS = 300;

/** Passes a sync's entries on, and puts each one's id at its place in `ids`. A result names a bad row only by its place. */
export async function* notingIds(chunks: Chunks, ids: unknown[]): AsyncGenerator<readonly Entry[]> {
  for await (const entries of chunks) {
    for (const entry of entries) {
      if ("place" in entry) ids[entry.place] = "row" in entry ? Object(entry.row).orderId : entry.id;
    }
    yield entries;
  }
}

/**
 * The problems that have no order to be stored with: bad rows, criticals that a `*` kept out, and a refusal to close
 * missing rows.
 */
export function troublesIn(
  { badRows, review, missing }: SyncResult,
  ids: readonly unknown[],
  wasKeptOut: (rowId: string) => boolean,
): Pick<SyncAccount, "troubles" | "unlisted"> {
  function trouble(reason: "rejected" | "wildcard", id: unknown, message: string): SyncAccount["troubles"][number] {
    const rowId = typeof id === "string" && id !== "" ? oneLine(id, MOST_CHARACTERS) : null;
    return { reason, rowId, message: oneLine(rowId === null ? message : `Row ${rowId}: ${message}`, MOST_CHARACTERS) };
  }
  const refusal = missing?.refused ? [{ reason: "missing" as const, rowId: null, message: missing.refused }] : [];
  const keptOut = review
    .filter(({ reason, orderId }) => reason === "wildcard" && wasKeptOut(orderId))
    .slice(0, MOST_TROUBLES / 2)
    .map(({ orderId, message }) => trouble("wildcard", orderId, message));
  const rejected = badRows
    .slice(0, MOST_TROUBLES - refusal.length - keptOut.length)
    .map((row) => trouble("rejected", ids[row.index], causeForPeople(row)));
  return { troubles: [...refusal, ...keptOut, ...rejected], unlisted: badRows.length - rejected.length };
}
