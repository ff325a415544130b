import { BANDS, type Band, byBand } from "@bayline/core";
import { sitesFor } from "@bayline/store";
import { z } from "zod";
import { type Route, route } from "../http/route.ts";
import { renderMetrics } from "../metrics/metrics.ts";
import { siteQuerySchema } from "../schemas/inputs.ts";
import { timeSchema } from "../schemas/results.ts";
import { type Counts, firstWaits, readCounters, WAIT_BOUNDS_MS } from "../state/counters.ts";
import { readBacklog } from "../state/trends.ts";

const bucketsSchema = z.array(z.object({ upToMs: z.number().nullable(), count: z.int() }));

const trendsSchema = z.object({
  backlog: z
    .array(z.object({ at: timeSchema, critical: z.int(), major: z.int(), minor: z.int() }))
    .describe("How many waited, oldest first, over up to 7 days. Older samples are further apart."),
  waits: z
    .record(z.enum(BANDS), bucketsSchema)
    .describe("How old orders were when they were first taken. The buckets do not overlap, and the last has no end."),
});

function bucketsOf(scopes: Counts[], band: Band): z.output<typeof bucketsSchema> {
  return [...WAIT_BOUNDS_MS, null].map((upToMs, bucket) => ({
    upToMs,
    count: scopes.reduce((total, counts) => total + firstWaits(counts[band], bucket), 0),
  }));
}

export const FIGURE_ROUTES: Route[] = [
  route({
    at: "GET /metrics",
    name: "getMetrics",
    summary: "Prometheus metrics. They are the same from every instance.",
    role: "viewer",
    answers: { 200: "text/plain" },
    handle: async (call) => {
      const text = await renderMetrics(call);
      call.reply.type("text/plain; version=0.0.4; charset=utf-8");
      return text;
    },
  }),
  route({
    at: "GET /v1/trends",
    name: "getTrends",
    summary: "The backlog over time, and waits by band. An order for several of the sites asked for counts at each.",
    role: "viewer",
    query: siteQuerySchema,
    answers: { 200: trendsSchema },
    handle: async ({ store, figures, caller, query }) => {
      const sites = sitesFor(caller, query.site, "site");
      await figures.catchUp();
      const [backlog, counters] = await Promise.all([readBacklog(store, sites), readCounters(store, sites)]);
      const scopes = sites === undefined ? [counters.whole] : [...counters.sites.values()];
      return { backlog, waits: byBand((band) => bucketsOf(scopes, band)) };
    },
  }),
];
