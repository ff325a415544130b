import { demandsOf, isOpen, nameKey, nameSchema, type Order, ordersSchema, wholeNumber } from "@bayline/core";
import { z } from "zod";
import type { Store } from "../store.ts";
import { pageSchema } from "./cursor.ts";
import { isOpenTo } from "./tallies.ts";
import { openEntries, ordersOf, type VehicleEntry } from "./vehicle-entries.ts";

export const vehicleSearchSchema = z.strictObject({
  match: nameSchema.optional().describe("Any part of the name, in any case. Default: every vehicle."),
  limit: wholeNumber(1, 1000).default(20).describe("Vehicles in a page. Default: 20."),
  after: nameSchema.optional().describe("The `next` of the page before."),
});
export type VehicleSearch = z.output<typeof vehicleSearchSchema>;

export const vehiclePageSchema = z.object({
  vehicles: z
    .array(z.object({ vehicle: z.string(), orders: ordersSchema }))
    .describe("By name, each with its open orders, worst band first."),
  next: pageSchema.shape.next,
});
export type VehiclePage = z.output<typeof vehiclePageSchema>;

/** The open orders of the vehicles that match, a vehicle at a time. Only those are read: the rest are judged by name. */
async function* ordersMatching(store: Store, { match = "", after }: VehicleSearch): AsyncGenerator<Order> {
  const wanted = nameKey(match);
  async function* matching(): AsyncGenerator<VehicleEntry[]> {
    for await (const page of openEntries(store, { after }))
      yield page.filter(({ vehicleKey }) => vehicleKey.includes(wanted));
  }
  for await (const orders of ordersOf(store, matching())) yield* orders;
}

/** The vehicles that have open orders; with `sites`, orders that one of those may take. */
export async function searchVehicles(
  store: Store,
  search: VehicleSearch,
  sites: readonly string[] | undefined,
): Promise<VehiclePage> {
  const siteKeys = sites?.map(nameKey);
  const vehicles: VehiclePage["vehicles"] = [];
  for await (const order of ordersMatching(store, search)) {
    if (!isOpen(order.state) || !isOpenTo(demandsOf(order), siteKeys)) continue;
    const last = vehicles.at(-1);
    if (last && nameKey(last.vehicle) === nameKey(order.vehicle)) last.orders.push(order);
    else if (last && vehicles.length === search.limit) return { vehicles, next: last.vehicle };
    else vehicles.push({ vehicle: order.vehicle, orders: [order] });
  }
  return { vehicles, next: null };
}
