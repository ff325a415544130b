import { nameSchema, wholeNumber } from "@bayline/core";
import { foundSchema, searchOrders, sitesFor } from "@bayline/store";
import { tellOfDeletions } from "../http/deletions.ts";
import { type Route, route, untilHungUp } from "../http/route.ts";
import { siteQuerySchema } from "../schemas/inputs.ts";

export const SEARCH_ROUTE: Route = route({
  at: "GET /v1/search",
  name: "searchOrders",
  summary: "Open and closed orders, by their id or their vehicle. Whole matches come first.",
  role: "viewer",
  query: siteQuerySchema.extend({
    match: nameSchema.describe("Any part of an order's id or of its vehicle's name, in any case."),
    limit: wholeNumber(1, 100).default(30).describe("For each of the two lists. Default: 30."),
  }),
  answers: { 200: foundSchema },
  handle: async (call) => {
    await tellOfDeletions(call, {});
    return searchOrders(call.store, {
      ...call.query,
      sites: sitesFor(call.caller, call.query.site, "site"),
      signal: untilHungUp(call),
    });
  },
});
