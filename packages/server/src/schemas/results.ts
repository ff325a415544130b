// The library's results that it describes only as types. The compiler holds each schema to its type.
import { BANDS, eventSchema, LANES, policySchema, storedOrderSchema } from "@bayline/core";
import { type Explanation, type QueueInfo, type Stats, vehicleReportSchema } from "@bayline/store";
import { z } from "zod";
import { codeSchema, refusalSchema } from "../http/problem.ts";

export const timeSchema: z.ZodISODateTime = z.iso.datetime();
const band = z.enum(BANDS);
const lane = z.enum(LANES);

export const rejectedSchema = z.object({
  orderId: z.string().optional(),
  outcome: z.literal("rejected"),
  error: z.object({
    code: codeSchema,
    message: z.string(),
    field: z.string().optional(),
    refusal: refusalSchema.optional(),
  }),
});

export const explanationSchema = z.object({
  order: storedOrderSchema,
  laneReason: z.string(),
  rankReason: z.string(),
  ahead: z.int().nullable().describe("Waiting orders before it. A site-limited token gets the least of `aheadBySite`."),
  aheadBySite: z.array(z.object({ site: z.string(), ahead: z.int() })),
  nextRise: z.object({ lane, at: timeSchema }).nullable(),
  expectedStart: z.object({ at: timeSchema.nullable(), reason: z.string() }),
  history: z.array(eventSchema),
  now: timeSchema,
}) satisfies z.ZodType<Explanation>;

const countsSchema = z.object({
  waiting: z.int(),
  deferred: z.int(),
  claimed: z.int(),
  assigned: z.int(),
  parked: z.int(),
});
const byBandSchema = z.record(band, countsSchema.extend({ oldestWaitMs: z.number().nullable() }));

export const statsSchema = countsSchema.extend({
  bands: byBandSchema,
  lanes: z.record(lane, z.int()),
  outOfService: z.int(),
  breached: z.int(),
  breachedIsPartial: z
    .boolean()
    .describe("Over 500 orders await a sweep, so `breached` may be too low until one has run."),
  stuck: z.int(),
  startOverdue: z.int(),
  unserviceable: z.int(),
  vehicleAway: z.int(),
  closed: z.int().nullable(),
  now: timeSchema,
  sweptAt: timeSchema.nullable(),
  sites: z.array(z.object({ site: z.string().nullable(), bands: byBandSchema })).optional(),
}) satisfies z.ZodType<Stats>;

export const infoSchema = z.object({
  exists: z.boolean(),
  clock: z.enum(["server", "manual"]),
  now: timeSchema,
  clockBehindMs: z.number(),
  sweptAt: timeSchema.nullable(),
  lastEventId: z.string(),
  migratedAfter: z.string().nullable(),
  policy: policySchema,
}) satisfies z.ZodType<QueueInfo>;

const UNKNOWN = "About the whole vehicle. Null for a site-limited token that has neither the vehicle nor work on it.";

export const vehicleSchema = vehicleReportSchema.extend({
  hasCritical: z.boolean().nullable().describe(UNKNOWN),
  hasOutOfService: z.boolean().nullable().describe(UNKNOWN),
});

export { claimSchema, enqueuedSchema, mechanicWithJobsSchema, rosterChangeSchema } from "@bayline/core";
export { pageSchema, vehiclePageSchema } from "@bayline/store";
