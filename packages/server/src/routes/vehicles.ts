import { isAmong } from "@bayline/core";
import { whereaboutsSchema } from "@bayline/producer";
import { searchVehicles, sitesFor, vehiclePageSchema, vehicleSearchSchema } from "@bayline/store";
import type { z } from "zod";
import { producerFor } from "../access/actors.ts";
import { isFor } from "../access/bounds.ts";
import { type Call, type Route, route } from "../http/route.ts";
import { mayGiveReasonSchema, siteQuerySchema } from "../schemas/inputs.ts";
import { vehicleSchema } from "../schemas/results.ts";

async function readVehicle({ queue, caller, subject }: Call): Promise<z.output<typeof vehicleSchema>> {
  const report = await queue.vehicle(subject);
  if (caller.sites === undefined) return report;
  const orders = report.orders.filter((order) => isFor(caller, order));
  // Any shop that asks about a grounded truck is told so, whoever's order that is. The truck may have just pulled in.
  if (orders.length > 0 || [report.site ?? [], report.clashSites].flat().some((site) => isAmong(site, caller.sites)))
    return { ...report, orders };
  return {
    vehicle: subject,
    whereabouts: "unknown",
    site: null,
    awayUntil: null,
    visitSite: null,
    clashSites: [],
    orders,
    hasCritical: null,
    hasOutOfService: report.hasOutOfService || null,
  };
}

export const VEHICLE_ROUTES: Route[] = [
  route({
    at: "GET /v1/vehicles",
    name: "listVehicles",
    summary: "A page of the vehicles that have open orders, by name.",
    role: "viewer",
    query: vehicleSearchSchema.extend(siteQuerySchema.shape),
    answers: { 200: vehiclePageSchema },
    handle: ({ store, caller, query }) => searchVehicles(store, query, sitesFor(caller, query.site, "site")),
  }),
  route({
    at: "GET /v1/vehicles/{id}",
    name: "getVehicle",
    summary: "A vehicle's whereabouts and open orders. Nothing here says that it may drive.",
    role: "viewer",
    answers: { 200: vehicleSchema },
    handle: readVehicle,
  }),
  route({
    at: "PUT /v1/vehicles/{id}/whereabouts",
    name: "locateVehicle",
    summary: "Record where a vehicle is, which limits where its orders are claimed.",
    role: "producer",
    body: whereaboutsSchema,
    query: mayGiveReasonSchema,
    answers: { 200: vehicleSchema },
    handle: async (call) => {
      const { caller, subject, body, query } = call;
      if (typeof body === "object" && body.at !== undefined) sitesFor(caller, [body.at], "at");
      await producerFor(call).locate(subject, body, query);
      return readVehicle(call);
    },
  }),
];
