import { demandsOf, isOpen, nameKey, type Order, ordersSchema } from "@bayline/core";
import { z } from "zod";
import type { Store } from "../store.ts";
import { isOpenTo } from "./tallies.ts";
import { closedEntries, openEntries, ordersOf, type VehicleEntry } from "./vehicle-entries.ts";

export const foundSchema = z.object({
  open: ordersSchema,
  closed: ordersSchema,
  more: z.boolean().describe("One of the lists was cut at the limit."),
});
export type Found = z.output<typeof foundSchema>;

export interface Search {
  /** Any part of an order's id or of its vehicle's name, in any case. */
  match: string;
  /** For each of the two lists. */
  limit: number;
  /** Only orders that one of these sites may take. */
  sites: readonly string[] | undefined;
  /** Stops the search, which then throws the signal's reason. */
  signal: AbortSignal;
}

type Entries = (vehicle?: string) => AsyncGenerator<VehicleEntry[]>;

/** Whole matches come first, so that vehicle 7 is not crowded out by 17 and 27. An id may come more than once. */
async function* entriesMatching(entries: Entries, { match, signal }: Search): AsyncGenerator<{ orderId: string }[]> {
  const wanted = nameKey(match);
  yield [{ orderId: match }];
  yield* entries(match);
  for await (const page of entries()) {
    signal.throwIfAborted();
    yield page.filter(({ vehicleKey, orderId }) => vehicleKey.includes(wanted) || nameKey(orderId).includes(wanted));
  }
}

/** Open and closed orders, by number or vehicle. It goes through every order's entry, but reads only those that match. */
export async function searchOrders(store: Store, search: Search): Promise<Found> {
  const { limit, sites, signal } = search;
  const siteKeys = sites?.map(nameKey);
  async function find(entries: Entries, areOpen: boolean): Promise<Order[]> {
    const found = new Map<string, Order>();
    // Whole pages, however low the limit: most matches may be other sites'.
    for await (const orders of ordersOf(store, entriesMatching(entries, search))) {
      signal.throwIfAborted();
      for (const order of orders) {
        if (isOpen(order.state) === areOpen && isOpenTo(demandsOf(order), siteKeys)) found.set(order.orderId, order);
      }
      if (found.size > limit) break;
    }
    return [...found.values()];
  }
  const [open, closed] = await Promise.all([
    find((vehicle) => openEntries(store, { vehicle }), true),
    find((vehicle) => closedEntries(store, vehicle), false),
  ]);
  return {
    open: open.slice(0, limit),
    closed: closed.slice(0, limit),
    more: Math.max(open.length, closed.length) > limit,
  };
}
