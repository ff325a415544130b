import { doubtSchema } from "@bayline/core";
import { findDoubts, intentSchema, readSites } from "@bayline/floor";
import { z } from "zod";
import { type Route, route } from "../http/route.ts";
import { siteQuerySchema } from "../schemas/inputs.ts";

export const DOUBT_ROUTES: Route[] = [
  route({
    at: "GET /v1/sites",
    name: "listSites",
    summary: "The sites that a mechanic or an open order names.",
    role: "viewer",
    query: z.strictObject({
      including: siteQuerySchema.shape.site.describe("Sites to look for among the last 10,000 closed orders too."),
    }),
    answers: { 200: z.object({ sites: z.array(z.string()) }) },
    handle: async ({ queue, query }) => ({ sites: await readSites(queue, query.including) }),
  }),
  route({
    at: "GET /v1/doubts",
    name: "listDoubts",
    summary: "What to ask a person before a write: what looks like a slip, and what else it would do.",
    role: "viewer",
    query: intentSchema,
    answers: { 200: z.object({ doubts: z.array(doubtSchema) }) },
    handle: async ({ queue, query }) => ({ doubts: await findDoubts(queue, query) }),
  }),
];
