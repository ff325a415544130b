import {
  bandsSchema,
  eventSchema,
  isAmong,
  keptReportSchema,
  noSuchOrder,
  storedOrderSchema,
  wholeNumber,
} from "@bayline/core";
import { listOptionsSchema, pageSchema, readList, sitesFor } from "@bayline/store";
import { z } from "zod";
import { visibleOrder } from "../access/bounds.ts";
import { tellOfDeletions } from "../http/deletions.ts";
import { type Route, route } from "../http/route.ts";
import { siteQuerySchema } from "../schemas/inputs.ts";
import { callersExplanationSchema } from "../schemas/results.ts";

const LONGEST_PAGE = 10_000;
const PAGE_BYTES = 8 * 2 ** 20;

const totalSchema = z
  .int()
  .nullable()
  .optional()
  .describe("With `total`: the orders on all pages. Null where that would mean reading over 1,000.");

const listQuerySchema = listOptionsSchema.omit({ sites: true, bands: true }).extend({
  ...siteQuerySchema.shape,
  band: bandsSchema.optional(),
  total: z.boolean().optional().describe("Also count the whole list."),
  limit: wholeNumber(0, LONGEST_PAGE)
    .default(100)
    .describe(`0 is the most that a page holds, ${LONGEST_PAGE}. A page of large orders ends sooner.`),
});

export const READ_ROUTES: Route[] = [
  route({
    at: "GET /v1/orders",
    name: "listOrders",
    summary: "A page of orders, best first.",
    role: "viewer",
    query: listQuerySchema,
    answers: { 200: pageSchema.extend({ total: totalSchema }) },
    handle: async (call) => {
      const { site, band, limit, total, ...filters } = call.query;
      const sites = sitesFor(call.caller, site, "site");
      const page = await readList(
        call.store,
        { ...filters, sites, bands: band, limit: limit || LONGEST_PAGE },
        PAGE_BYTES,
      );
      await tellOfDeletions(call, { states: [filters.state ?? "open"] });
      return total ? { ...page, total: await call.queue.count({ ...filters, sites, bands: band }) } : page;
    },
  }),
  route({
    at: "GET /v1/orders/{id}",
    name: "getOrder",
    summary: "One order. The id of a merged report gives the order that took it in.",
    role: "viewer",
    answers: { 200: storedOrderSchema },
    handle: async (call) => {
      const order = await visibleOrder(call, call.subject);
      call.reply.header("etag", `"${order.version}"`);
      return order;
    },
  }),
  route({
    at: "GET /v1/orders/{id}/history",
    name: "getHistory",
    summary: "An order's events, oldest first.",
    role: "viewer",
    answers: { 200: z.array(eventSchema) },
    handle: async (call) => call.queue.history((await visibleOrder(call, call.subject)).orderId),
  }),
  route({
    at: "GET /v1/orders/{id}/reports",
    name: "getReports",
    summary: "An order's reports, oldest first, each with the fields that it came with.",
    role: "viewer",
    answers: { 200: z.array(keptReportSchema) },
    handle: async (call) => call.queue.reports((await visibleOrder(call, call.subject)).orderId),
  }),
  route({
    at: "GET /v1/orders/{id}/explanation",
    name: "explainOrder",
    summary: "Why an order stands where it does, and when it should start.",
    role: "viewer",
    answers: { 200: callersExplanationSchema },
    handle: async (call) => {
      const explanation = await call.queue.explain(call.subject);
      if (explanation === null) throw noSuchOrder(call.subject);
      const { sites } = call.caller;
      if (sites === undefined) return explanation;
      const aheadBySite = explanation.aheadBySite.filter(({ site }) => isAmong(site, sites));
      const ahead = aheadBySite.length === 0 ? null : Math.min(...aheadBySite.map((place) => place.ahead));
      return { ...explanation, ahead, aheadBySite };
    },
  }),
];
