// What an audit gives. The OpenAPI document is made from this too.
import { anOrderSchema, BANDS, eventSchema, LANES, type QueueEvent } from "@bayline/core";
import { z } from "zod";
import { STANDINGS } from "../history/stages.ts";
import { CAUSES, type Cause } from "./passing.ts";

const time = z.iso.datetime();
const band = z.enum(BANDS);
const lane = z.enum(LANES);
const cause = z.enum(Object.keys(CAUSES) as Cause[]);

const intervalSchema = z.object({
  from: time,
  to: time.describe("The time of the audit, where it has not ended."),
  ms: z.number(),
});
/** A span as the audit gives it out. */
export type Interval = z.output<typeof intervalSchema>;

const laneIntervalSchema = intervalSchema.extend({ lane, band });
export type LaneInterval = z.output<typeof laneIntervalSchema>;

const periodSchema = intervalSchema.extend({
  standing: z.enum(STANDINGS),
  by: z.string().describe("Who brought it about."),
  holder: z.string().optional(),
  reason: z.string().optional(),
  override: z.boolean().optional(),
});
/** A stretch of an order's life in which one thing was true of it. */
export type Period = z.output<typeof periodSchema>;

const passingSchema = z.object({
  orderId: z.string(),
  eventId: z.string(),
  at: time,
  band,
  lane,
  reportedAt: time,
  rankedAt: time,
  sites: z.array(z.string()).describe("Empty when any site could take it."),
  takenBy: z.string(),
  ownLane: lane.describe("The audited order's lane at that moment."),
  ownRankedAt: time.describe("The audited order's `rankedAt` at that moment."),
  cause,
  override: z.object({ by: z.string(), reason: z.string() }).optional().describe("Who overrode, and why."),
});
/** Another order that got a holder while this one waited. */
export type Passing = z.output<typeof passingSchema>;

export const auditSchema = z.object({
  order: anOrderSchema,
  asOf: time,
  rankReason: z.string().describe("What decides its place within its lane, in a sentence or two."),
  waitedMs: z
    .number()
    .describe(
      "From its report, or the later day that it was planned for, until it first had a holder, or else closed, or else `asOf`.",
    ),
  firstTakenAt: time.nullable(),
  beforeQueueMs: z.number().describe("The part of that wait that had passed when the queue was told of the order."),
  periods: z.array(periodSchema).describe("Its whole time in the queue, period by period."),
  lanes: z.array(laneIntervalSchema).describe("Its lanes while it was open and had no holder."),
  holds: z
    .array(periodSchema)
    .describe("The periods in which it could not be claimed: on hold, not due, pausing after a failure, or parked."),
  holders: z.array(periodSchema),
  ahead: z.array(passingSchema),
  aheadByCause: z.partialRecord(cause, z.int()).describe("Counts all that went ahead."),
  caveats: z.array(z.string()).describe("What the record cannot show."),
  history: z.array(eventSchema) as z.ZodType<QueueEvent[]>,
});
/** What happened to one order, and why others went first. */
export type Audit = z.output<typeof auditSchema>;
