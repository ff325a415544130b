import { dutySchemas, isAmong, mechanicFieldsSchema, mechanicWithJobsSchema, rosterChangeSchema } from "@bayline/core";
import { Roster } from "@bayline/floor";
import { sitesFor } from "@bayline/store";
import { z } from "zod";
import { type Route, route } from "../http/route.ts";
import { BY, mayGiveReasonSchema, siteQuerySchema } from "../schemas/inputs.ts";

function dutyRoute(verb: "on" | "off" | "remove", facts: Pick<Route, "at" | "name" | "summary">): Route {
  return route({
    ...facts,
    role: "shop",
    mechanics: verb !== "remove" || undefined,
    body: verb === "remove" ? mayGiveReasonSchema : dutySchemas.manual.omit(BY),
    answers: { 200: rosterChangeSchema },
    handle: (call) => new Roster(call.queue)[verb](call.subject, { ...call.body, by: call.caller.name }),
  });
}

export const MECHANIC_ROUTES: Route[] = [
  route({
    at: "GET /v1/mechanics",
    name: "listMechanics",
    summary: "The roster, by site and name, with each mechanic's jobs.",
    role: "viewer",
    query: siteQuerySchema,
    answers: { 200: z.object({ mechanics: z.array(mechanicWithJobsSchema) }) },
    handle: async ({ queue, caller, query }) => {
      const sites = sitesFor(caller, query.site, "site");
      return { mechanics: (await new Roster(queue).list()).filter(({ site }) => isAmong(site, sites)) };
    },
  }),
  route({
    at: "PUT /v1/mechanics/{name}",
    name: "putMechanic",
    summary: "Add a mechanic, on duty or on a shift, or replace the entry of a known one.",
    role: "shop",
    body: mechanicFieldsSchema.omit({ name: true }).extend(mayGiveReasonSchema.shape),
    answers: { 200: rosterChangeSchema },
    handle: async (call) => {
      const { reason, ...mechanic } = call.body;
      sitesFor(call.caller, [mechanic.site], "site");
      return new Roster(call.queue).add({ ...mechanic, name: call.subject }, { reason, by: call.caller.name });
    },
  }),
  dutyRoute("remove", {
    at: "DELETE /v1/mechanics/{name}",
    name: "removeMechanic",
    summary: "Take a mechanic off the roster. All their work goes back to its old place.",
  }),
  dutyRoute("on", {
    at: "POST /v1/mechanics/{name}/on",
    name: "goOnDuty",
    summary: "Put a mechanic on duty. Outside their shift, that is 4 hours of overtime.",
  }),
  dutyRoute("off", {
    at: "POST /v1/mechanics/{name}/off",
    name: "goOffDuty",
    summary:
      "Take a mechanic off duty, for their present or next shift. Unstarted work and criticals go back to their old places.",
  }),
];
