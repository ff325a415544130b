import { z } from "zod";
import { BANDS } from "../bands.ts";
import { wholeNumber } from "../options.ts";
import { namesSchema } from "../text.ts";

const time: z.ZodISODateTime = z.iso.datetime();

export const planOptionsSchema = z.strictObject({
  days: wholeNumber(1, 366).default(7).describe("How many days from now. Default: 7."),
  sites: namesSchema.optional().describe("Only these sites' mechanics, trucks and orders. Default: all."),
});
export type PlanOptions = z.input<typeof planOptionsSchema>;

const plannedJobSchema = z.object({
  orderId: z.string(),
  vehicle: z.string(),
  severityBand: z.enum(BANDS),
  mechanic: z.string(),
  site: z.string(),
  startsAt: time,
  endsAt: time.describe(
    "When it is done, or else goes back to the queue or to a colleague. It may span time off duty.",
  ),
  completes: z
    .boolean()
    .describe("False if it leaves this mechanic unfinished, or is still open when nobody is due again."),
  inHand: z.boolean().describe("The mechanic has it already."),
});

export type PlannedJob = z.output<typeof plannedJobSchema>;

const bringInSchema = z.object({
  vehicle: z.string(),
  site: z.string(),
  by: time.describe("When the visit's first job is handed out."),
  orderIds: z.array(z.string()),
  minutes: z.number().describe("The work that is then left of those orders, by their estimates."),
  from: z.string().nullable().describe("The other site at which the truck is now, by a recorded arrival or a visit."),
  away: z.boolean().describe("The truck is recorded as away."),
  outOfService: z.boolean().describe("An open order, at any site, now puts the truck out of service."),
});

/** A visit that has yet to begin. */
export type BringIn = z.output<typeof bringInSchema>;

const atRiskSchema = z.object({
  orderId: z.string(),
  vehicle: z.string(),
  sites: z.array(z.string()).describe("Empty when any site may take it."),
  deadline: time,
  reason: z.string().describe("Why it will be missed, in words."),
});

/** An order that will miss its hard deadline, or has missed it. */
export type AtRisk = z.output<typeof atRiskSchema>;

const plannedMechanicSchema = z.object({
  name: z.string(),
  site: z.string(),
  timezone: z.string().nullable().describe("That of their shifts, if they have any."),
  onDuty: z.array(z.object({ from: time, to: time })).describe("Their spells on duty within the plan's days."),
});

export const planSchema = z.object({
  from: time,
  to: time,
  mechanics: z.array(plannedMechanicSchema),
  jobs: z
    .array(plannedJobSchema)
    .describe("Those in hand, and those that start within the plan's days; earliest first."),
  bringIn: z.array(bringInSchema).describe("The trucks to call in, earliest first."),
  atRisk: z.array(atRiskSchema).describe("Earliest deadline first."),
});

/** What the shops will do if nothing new is reported. */
export type Plan = z.output<typeof planSchema>;
