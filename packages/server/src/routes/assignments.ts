import { claimSchema, interruptionSchema, ordersSchema, storedOrderSchema } from "@bayline/core";
import { nextSchema, Roster, swapSchema } from "@bayline/floor";
import { sitesFor } from "@bayline/store";
import { z } from "zod";
import { assignerFor } from "../access/actors.ts";
import { requireRole } from "../access/caller.ts";
import { type Call, type Route, route } from "../http/route.ts";
import { BY, siteQuerySchema } from "../schemas/inputs.ts";

/** One who is not on the roster works at the token's site. The script asks for the site if the token has several. */
function siteOfNext({ caller }: Call, asked: string | undefined): string | undefined {
  const [only, ...others] = sitesFor(caller, asked === undefined ? undefined : [asked], "site") ?? [];
  return others.length === 0 ? only : undefined;
}

export const ASSIGNMENT_ROUTES: Route[] = [
  route({
    at: "POST /v1/assignments",
    name: "assignPass",
    summary: "Hand out work until no free mechanic can take any.",
    role: "shop",
    body: z.strictObject({ sites: siteQuerySchema.shape.site.describe("Only these sites' mechanics get work.") }),
    answers: { 200: z.object({ orders: ordersSchema }) },
    handle: async (call) => ({
      orders: await assignerFor(call).pass({ sites: sitesFor(call.caller, call.body.sites, "sites") }),
    }),
  }),
  route({
    at: "POST /v1/mechanics/{name}/next",
    name: "nextForMechanic",
    summary: "Claim the best order for one mechanic and assign it, in one step. 204 if there is none.",
    role: "shop",
    mechanics: true,
    body: nextSchema.omit({ mechanic: true }),
    answers: { 200: claimSchema, 204: null },
    handle: async (call) => {
      // By giving these, a mechanic could skip a critical.
      if (call.body.bands) requireRole(call.caller, "shop", "bands");
      return assignerFor(call).next({ ...call.body, mechanic: call.subject, site: siteOfNext(call, call.body.site) });
    },
  }),
  route({
    at: "GET /v1/interruptions",
    name: "listInterruptions",
    summary: "Waiting criticals for which nobody is free, each with the routine job that is best set aside.",
    role: "viewer",
    query: siteQuerySchema,
    answers: { 200: z.object({ interruptions: z.array(interruptionSchema) }) },
    handle: async (call) => {
      const sites = sitesFor(call.caller, call.query.site, "site");
      return { interruptions: await new Roster(call.queue).interruptions({ sites }) };
    },
  }),
  route({
    at: "POST /v1/orders/{id}/swap",
    name: "swapOrder",
    summary: "Put a mechanic's routine jobs back and give them this waiting critical, in one step.",
    role: "shop",
    body: swapSchema.omit({ ...BY, sites: true }),
    answers: { 200: claimSchema.extend({ interrupted: storedOrderSchema, alsoInterrupted: ordersSchema }) },
    handle: (call) => assignerFor(call).swap(call.subject, { ...call.body, sites: call.caller.sites }),
  }),
];
