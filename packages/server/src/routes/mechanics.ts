import {
  dutySchemas,
  isAmong,
  mechanicFieldsSchema,
  mechanicWithJobsSchema,
  nameSchema,
  newsSchema,
  parse,
  rosterChangeSchema,
} from "@bayline/core";
import { Roster, readNews, whyIdle } from "@bayline/floor";
import { eventIdSchema, markTold, sitesFor } from "@bayline/store";
import { z } from "zod";
import { type Route, route } from "../http/route.ts";
import { BY, mayGiveReasonSchema, siteQuerySchema } from "../schemas/inputs.ts";

function dutyRoute(verb: "on" | "off" | "endTimeOff" | "remove", facts: Pick<Route, "at" | "name" | "summary">): Route {
  return route({
    ...facts,
    role: "shop",
    mechanics: verb !== "remove" || undefined,
    body: verb === "on" || verb === "off" ? dutySchemas.manual.omit(BY) : mayGiveReasonSchema,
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
    at: "GET /v1/mechanics/{name}/news",
    name: "getNews",
    summary:
      "What others have done to a mechanic's jobs, the notes on them, and those that are held or have gone back.",
    role: "viewer",
    answers: { 200: newsSchema },
    handle: ({ store, caller, subject }) =>
      readNews(store, parse(nameSchema, subject, "name"), caller.mechanic && caller.name),
  }),
  route({
    at: "GET /v1/mechanics/{name}/idle",
    name: "explainIdle",
    summary: "Why a mechanic is given none of the open orders at their site, a sentence for each cause.",
    role: "viewer",
    answers: { 200: z.object({ reasons: z.array(z.string()) }) },
    handle: async ({ queue, subject }) => ({ reasons: await whyIdle(queue, parse(nameSchema, subject, "name")) }),
  }),
  route({
    at: "POST /v1/mechanics/{name}/news/seen",
    name: "markNewsSeen",
    summary: "Record that a mechanic has seen the changes to their jobs.",
    role: "shop",
    mechanics: true,
    body: z.strictObject({ upTo: eventIdSchema.describe("The id of the newest change's event.") }),
    answers: { 204: null },
    handle: ({ store, subject, body }) =>
      markTold(store, parse(nameSchema, subject, "name"), body.upTo).then(() => null),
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
  dutyRoute("endTimeOff", {
    at: "DELETE /v1/mechanics/{name}/off",
    name: "endTimeOff",
    summary: "End a mechanic's time off. Outside their shift, they stay off until it begins.",
  }),
];
