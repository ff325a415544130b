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

/**
 * Whole matches come first, so that vehicle 7 is not crowded out by 17 and 27. Next come vehicles whose names end so, since
 * a truck goes by the end of its VIN, and then the rest. An id may come more than once.
 */
async function* entriesMatching(entries: Entries, { match, signal }: Search): AsyncGenerator<{ orderId: string }[]> {
  const wanted = nameKey(match);
  yield [{ orderId: match }];
  yield* entries(match);
  const [byEnd, byVehicle, byId]: [VehicleEntry[], VehicleEntry[], VehicleEntry[]] = [[], [], []];
  for await (const page of entries()) {
    signal.throwIfAborted();
    for (const entry of page) {
      const idKey = nameKey(entry.orderId);
      if (idKey === wanted) yield [entry];
      else if (entry.vehicleKey.endsWith(wanted)) byEnd.push(entry);
      else if (entry.vehicleKey.includes(wanted)) byVehicle.push(entry);
      else if (idKey.includes(wanted)) byId.push(entry);
    }
  }
  yield* [byEnd, byVehicle, byId];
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
