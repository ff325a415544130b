import { nameKey, ORDER_FIELDS, type Order, ordersSchema } from "@bayline/core";
import { z } from "zod";
import placeScript from "../lua/scripts/place.lua";
import { AWAY, splitList } from "../names.ts";
import { isoOrNull } from "../record.ts";
import type { PlaceFacts } from "../reply.ts";
import type { Store } from "../store.ts";
import { readList } from "./list.ts";

export const vehicleReportSchema = z.object({
  vehicle: z.string(),
  whereabouts: z.enum(["away", "at", "unknown"]),
  site: z.string().nullable().describe('Where it is, when `whereabouts` is "at".'),
  awayUntil: ORDER_FIELDS.vehicleAwayUntil.output,
  visitSite: z.string().nullable().describe("Where it is on a visit."),
  clashSites: ORDER_FIELDS.clashSites.output,
  orders: ordersSchema.describe("Its open orders in every state, best first."),
  hasCritical: z.boolean(),
  hasOutOfService: z.boolean(),
});

/** What is open on a vehicle. Nothing here says that it may drive: only an inspection can. */
export interface VehicleReport<Data = unknown> extends z.output<typeof vehicleReportSchema> {
  orders: Order<Data>[];
}

export async function readVehicle(store: Store, vehicle: string): Promise<VehicleReport> {
  const [{ orders }, { result: place }] = await Promise.all([
    readList(store, { vehicle, state: "open", limit: 0 }),
    store.read<PlaceFacts>(placeScript, { vehicleKey: nameKey(vehicle) }),
  ]);
  return {
    vehicle: orders[0]?.vehicle ?? vehicle,
    whereabouts: place.whereabouts === "" ? "unknown" : place.whereabouts === AWAY ? "away" : "at",
    site: splitList(place.whereabouts)[1] ?? null,
    awayUntil: isoOrNull(place.awayUntil),
    visitSite: place.visitSite ?? null,
    clashSites: splitList(place.clash ?? ""),
    orders,
    hasCritical: orders.some((order) => order.severityBand === "critical"),
    hasOutOfService: orders.some((order) => order.outOfService),
  };
}
