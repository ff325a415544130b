// The library's results that it describes only as types. The compiler holds each schema to its type.
import {
  BANDS,
  type Claim,
  type Completion,
  type Enqueued,
  eventSchema,
  type Interruption,
  LANES,
  type Mechanic,
  policySchema,
  type RetuneResult,
  type RosterChange,
  STATES,
  storedOrderSchema,
} from "@bayline/core";
import type { Explanation, Page, QueueInfo, Stats, VehiclePage, VehicleReport } from "@bayline/store";
import { z } from "zod";
import { codeSchema } from "../http/problem.ts";

export const timeSchema: z.ZodISODateTime = z.iso.datetime();
export const ordersSchema = z.array(storedOrderSchema);
const band = z.enum(BANDS);
const lane = z.enum(LANES);

export const claimSchema = z.object({
  order: storedOrderSchema,
  token: z.string().describe("Works until the order is put back, closed or given to another holder."),
}) satisfies z.ZodType<Claim>;

export const pageSchema = z.object({
  orders: ordersSchema,
  next: z.string().nullable().describe("Pass it as `after`, with the same filters. Null on the last page."),
}) satisfies z.ZodType<Page>;

export const enqueuedSchema = z.object({
  orderId: z.string().describe("After a merge, the earlier order's."),
  outcome: z.enum(["created", "duplicate", "raised", "merged"]),
  state: z.enum(STATES),
}) satisfies z.ZodType<Enqueued>;

export const rejectedSchema = z.object({
  orderId: z.string().optional(),
  outcome: z.literal("rejected"),
  error: z.object({ code: codeSchema, message: z.string(), field: z.string().optional() }),
});

export const completedSchema = z.object({
  order: storedOrderSchema,
  stillOpen: ordersSchema.describe(
    "Up to 20 of the vehicle's other open orders. None does not mean that it may drive.",
  ),
  stillOpenCount: z.int(),
}) satisfies z.ZodType<Completion>;

export const retunedSchema = z.object({
  retuned: z.array(z.string()),
  skipped: z.array(z.object({ orderId: z.string(), reason: z.enum(["unknown", "closed", "out-of-service"]) })),
}) satisfies z.ZodType<RetuneResult>;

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

export const vehicleSchema = z.object({
  vehicle: z.string(),
  whereabouts: z.enum(["away", "at", "unknown"]),
  site: z.string().nullable(),
  orders: ordersSchema,
  visitSite: z.string().nullable(),
  hasCritical: z.boolean().nullable().describe(UNKNOWN),
  hasOutOfService: z.boolean().nullable().describe(UNKNOWN),
}) satisfies z.ZodType<Omit<VehicleReport, "hasCritical" | "hasOutOfService">>;

export const vehiclePageSchema = z.object({
  vehicles: z.array(z.object({ vehicle: z.string(), orders: ordersSchema })),
  next: pageSchema.shape.next,
}) satisfies z.ZodType<VehiclePage>;

const shiftSchema = z.object({ hours: z.string(), days: z.string(), timezone: z.string() });

export const mechanicWithJobsSchema = z.object({
  name: z.string(),
  site: z.string(),
  skills: z.array(z.string()),
  bands: z.array(band),
  capacity: z.int(),
  shifts: z.array(shiftSchema),
  shift: shiftSchema.nullable().describe("The first of `shifts`."),
  onDuty: z.boolean(),
  onUntil: timeSchema.nullable().describe("For one who is on duty: when that ends, if it is set to."),
  offUntil: timeSchema.nullable().describe("For one who is off duty: when they are due, if they are."),
  minutesWorked: z.number(),
  jobs: ordersSchema,
}) satisfies z.ZodType<Mechanic>;

export const rosterChangeSchema = z.object({
  mechanic: mechanicWithJobsSchema,
  released: ordersSchema,
  kept: ordersSchema,
}) satisfies z.ZodType<RosterChange>;

export const interruptionSchema = z.object({
  critical: storedOrderSchema,
  mechanic: z.string(),
  interrupt: storedOrderSchema,
  alsoInterrupt: ordersSchema.describe("The mechanic's other jobs, which go back too."),
}) satisfies z.ZodType<Interruption>;
