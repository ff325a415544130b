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

/** The problems that have no order to be stored with: bad rows, and a refusal to close missing rows. */
export function troublesIn(
  { badRows, missing }: SyncResult,
  ids: readonly unknown[],
): Pick<SyncAccount, "troubles" | "unlisted"> {
  const refusal = missing?.refused ? [{ reason: "missing" as const, rowId: null, message: missing.refused }] : [];
  const rejected = badRows.slice(0, MOST_TROUBLES - refusal.length).map((row) => {
    const [id, cause] = [ids[row.index], causeForPeople(row)];
    const rowId = typeof id === "string" && id !== "" ? oneLine(id, MOST_CHARACTERS) : null;
    const message = oneLine(rowId === null ? cause : `Row ${rowId}: ${cause}`, MOST_CHARACTERS);
    return { reason: "rejected" as const, rowId, message };
  });
  return { troubles: [...refusal, ...rejected], unlisted: badRows.length - rejected.length };
}
