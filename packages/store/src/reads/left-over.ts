// What syncs have left for a person.
import { nameKey, namesSchema, type Objection, parse, type ReviewItem, toIso } from "@bayline/core";
import { z } from "zod";
import leftOverScript from "../lua/scripts/left-over.lua";
import { type LuaList, listOf } from "../reply.ts";
import type { Store } from "../store.ts";

/** What one source's row has left under its id. */
export interface LeftOver {
  source: string | null;
  /** The id belongs to another source's order, or to another vehicle's. */
  isForeign: boolean;
  /** Whether its order was open. Closing or reopening that settles the matter. */
  isOpen: boolean;
  since: number;
  /** Empty if the row has raised another order for its defect, and is kept only to be planned again when that one closes. */
  objections: Omit<Objection, "orderId">[];
  /** A person has marked these objections as seen. */
  seen?: true | undefined;
  /** The row as the producer had checked it, which that source's next sync plans again. A missing or outdated row has none. */
  row?: object | undefined;
  /** The order's latest event when the row was planned, if nothing but a further event can change what it would do. */
  blockedAt?: string | undefined;
}

interface Found {
  id: string;
  orderId: string;
  isOpen: boolean;
  lastEvent: string;
}

export async function* walkLeftOver(
  store: Store,
  sites?: readonly string[],
): AsyncGenerator<Found & { entries: LeftOver[] }> {
  const input = { cursor: "0", siteKeys: sites && Object.fromEntries(sites.map((site) => [nameKey(site), true])) };
  do {
    const { result, attachments } = await store.read<{ cursor: string; rows: LuaList<Found> }>(leftOverScript, input);
    yield* listOf(result.rows).map((row, index) => ({ ...row, entries: JSON.parse(attachments[index] as string) }));
    input.cursor = result.cursor;
  } while (input.cursor !== "0");
}

/** By each id that has any entry, those whose obstacle may have gone. */
export async function readLeftOver(store: Store): Promise<Map<string, LeftOver[]>> {
  const found = new Map<string, LeftOver[]>();
  for await (const { id, entries, lastEvent } of walkLeftOver(store)) {
    const due = entries.filter(({ blockedAt }) => blockedAt !== lastEvent);
    found.set(id, due);
  }
  return found;
}

export const reviewOptionsSchema = z.strictObject({
  sites: namesSchema.optional().describe("Only the orders that these sites may take. Default: all."),
});
export type ReviewOptions = z.input<typeof reviewOptionsSchema>;

export async function readReview(store: Store, options: ReviewOptions): Promise<ReviewItem[]> {
  const byId = new Map<string, ReviewItem[]>();
  for await (const found of walkLeftOver(store, parse(reviewOptionsSchema, options, "the options").sites)) {
    const { id: rowId, orderId } = found;
    const items = found.entries.flatMap(({ isOpen, source, since, objections }) =>
      isOpen === found.isOpen ? objections.map((one) => ({ orderId, ...one, rowId, source, since: toIso(since) })) : [],
    );
    byId.set(rowId, items);
  }
  return [...byId.values()]
    .flat()
    .sort((one, other) => one.since.localeCompare(other.since) || one.rowId.localeCompare(other.rowId));
}
