import { nameKey, type Order, ordersSchema } from "@bayline/core";
import { z } from "zod";
import { AWAY, splitList } from "../names.ts";
import type { Store } from "../store.ts";
import { readList } from "./list.ts";

export const vehicleReportSchema = z.object({
  vehicle: z.string(),
  whereabouts: z.enum(["away", "at", "unknown"]),
  site: z.string().nullable().describe('Where it is, when `whereabouts` is "at".'),
  visitSite: z.string().nullable().describe("Where it is on a visit, as long as an order is open on it."),
  orders: ordersSchema.describe("Its open orders in every state, best first."),
  hasCritical: z.boolean(),
  hasOutOfService: z.boolean(),
});

/** What is open on a vehicle. Nothing here says that it may drive: only an inspection can. */
export interface VehicleReport<Data = unknown> extends z.output<typeof vehicleReportSchema> {
  orders: Order<Data>[];
}

export async function readVehicle(store: Store, vehicle: string): Promise<VehicleReport> {
  const [{ orders }, whereabouts] = await Promise.all([
    readList(store, { vehicle, state: "open", limit: 0 }),
    store.command((client) => client.hget(store.key("whereabouts"), nameKey(vehicle))),
  ]);
  return {
    vehicle: orders[0]?.vehicle ?? vehicle,
    whereabouts: whereabouts === null ? "unknown" : whereabouts === AWAY ? "away" : "at",
    site: splitList(whereabouts ?? "")[1] ?? null,
    visitSite: orders[0]?.visitSite ?? null,
    orders,
    hasCritical: orders.some((order) => order.severityBand === "critical"),
    hasOutOfService: orders.some((order) => order.outOfService),
  };
}
