// Every field of an order, declared once. Types, validation, storage, the Lua, OpenAPI and exports follow from this table.

import { z } from "zod";
import { BANDS } from "./bands.ts";
import { FRONTS, LANES } from "./lanes.ts";
import { DEFERRALS, RESOLUTIONS, STATES } from "./states.ts";
import { nameSchema, namesSchema, orderIdSchema, textSchema } from "./text.ts";
import { EARLIEST_TIME, timeSchema } from "./time.ts";

export interface Field {
  /** The field as it comes out. Its JSON type says what an absent value reads as: null, false, 0 or an empty list. */
  output: z.ZodType;
  /** The field as a report gives it, if one may. */
  input?: z.ZodType;
  /** Whether `update` changes it. */
  editable?: true;
  /**
   * Where it is kept under its own name: in the order's details, as it was given, or in its record's extras, where a
   * script sets it. Any other field is worked out from the record, in the store's record.ts.
   */
  keptIn?: "details" | "extras";
}

export const bandSchema = z.enum(BANDS, { error: 'must be "minor", "major" or "critical"' });

const SCORE = "must be a whole number from 0 to 100";
const score: z.ZodInt = z.int(SCORE).min(0, SCORE).max(100, SCORE);
const MINUTES = "must be a number of minutes, from 0 to 1,000,000";
const minutes: z.ZodNumber = z.number(MINUTES).min(0, MINUTES).max(1_000_000, MINUTES);
const givenTime = timeSchema(EARLIEST_TIME).nullish();
const time: z.ZodISODateTime = z.iso.datetime();
const timeOrNull = time.nullable();
const textOrNull = z.string().nullable();

export const ORDER_FIELDS = {
  orderId: {
    input: orderIdSchema.describe("Your id for the order. Enqueuing it again is harmless."),
    output: z.string(),
    keptIn: "details",
  },
  vehicle: {
    input: nameSchema.describe("The VIN or unit number."),
    output: z.string(),
    editable: true,
    keptIn: "details",
  },
  state: { output: z.enum(STATES) },
  lane: {
    output: z
      .enum(LANES)
      .describe("From its band, its age, any `front` and the policy; for a closed order, the lane it closed in."),
  },
  severityBand: {
    input: bandSchema.nullish().describe("Default: the score's band. It may be higher than that, not lower."),
    output: z.enum(BANDS).describe("The band now, after any retune."),
  },
  reportedBand: { output: z.enum(BANDS).describe("The worst band that it was reported in.") },
  criticalAt: {
    output: timeOrNull.describe(
      "For a critical that has not been one since agesFrom: when it became one, or was reopened.",
    ),
    keptIn: "extras",
  },
  severityScore: {
    input: score.nullish().describe("0-34 is minor, 35-69 major, 70-100 critical."),
    output: z.number().nullable(),
    keptIn: "details",
  },
  outOfService: {
    input: z
      .boolean("must be true or false")
      .nullish()
      .describe("A DOT out-of-service defect: always critical. Default: false."),
    output: z.boolean(),
    editable: true,
  },
  reportedAt: { input: givenTime.describe("When waiting began. Default: now."), output: time, editable: true },
  agesFrom: { output: time.describe("When its age counts from: reportedAt, or for planned work when it comes due.") },
  front: {
    output: z.enum(FRONTS).nullable().describe("Why it is at the front of the escalated lane, whatever its age."),
  },
  rankedAt: {
    output: time.describe(
      "The time by which it is ranked in its lane: agesFrom, less the head start of a major that has waited. " +
        "With a `front`, the first or second millisecond of 1970.",
    ),
  },
  slaDeadline: { input: givenTime.describe("Default: agesFrom plus the band's SLA."), output: time, editable: true },
  hardDeadline: {
    input: z
      .boolean("must be true or false")
      .nullish()
      .describe("Its slaDeadline must be met, so it goes ahead as that comes near. Default: false."),
    output: z.boolean(),
    editable: true,
    keptIn: "extras",
  },
  notBefore: {
    input: givenTime.describe("It can't be claimed earlier, and ages from then."),
    output: timeOrNull,
    editable: true,
    keptIn: "extras",
  },
  sequence: { output: z.number().describe("Its place in arrival order.") },
  version: {
    output: z
      .string()
      .describe("Changes when the order does, notes and aging aside. The HTTP API takes it as If-Match."),
  },
  sites: {
    input: namesSchema.nullish().describe("The shops that may take it. Default: any."),
    output: z.array(z.string()).describe("Empty when any site may take it."),
    editable: true,
    keptIn: "details",
  },
  skills: {
    input: namesSchema.nullish().describe("A claimer needs all of them. Default: none."),
    output: z.array(z.string()),
    editable: true,
    keptIn: "details",
  },
  defectKey: {
    input: nameSchema.nullish().describe("Names the defect, so that repeated reports of it make one order."),
    output: textOrNull,
    keptIn: "details",
  },
  summary: {
    input: textSchema.nullish().describe("For people."),
    output: textOrNull,
    editable: true,
    keptIn: "details",
  },
  estimatedMinutes: {
    input: minutes.nullish().describe("For assignment and expected starts."),
    output: z.number().nullable(),
    editable: true,
    keptIn: "details",
  },
  data: {
    input: z.unknown().optional().describe("Your own JSON, returned unchanged."),
    output: z.unknown().describe("Your own JSON, or null."),
    editable: true,
    keptIn: "details",
  },
  source: {
    output: textOrNull.describe("The source whose syncs may change it, if a sync or an import has named one."),
    keptIn: "extras",
  },
  unused: {
    output: z
      .record(z.string(), z.string())
      .nullable()
      .describe("By field, what a critical was let in without, as text, such as an estimate that could not be read."),
    keptIn: "extras",
  },
  reports: { output: z.number().describe("1, plus the reports merged into it.") },
  previousOrderId: {
    output: textOrNull.describe("The closed order for the same defect on this vehicle."),
    keptIn: "extras",
  },
  holder: { output: textOrNull.describe("The process or mechanic that has it.") },
  mechanic: {
    output: textOrNull.describe("The mechanic who has it, or who had it when it was completed."),
    keptIn: "extras",
  },
  takenAt: { output: textOrNull.describe("The site of whoever has it, where that is known."), keptIn: "extras" },
  leaseExpiresAt: { output: timeOrNull },
  assignedAt: { output: timeOrNull, keptIn: "extras" },
  startedAt: { output: timeOrNull, keptIn: "extras" },
  goesBackAt: { output: timeOrNull.describe("When the end of its mechanic's duty puts it back in the queue.") },
  startOverdue: {
    output: z.boolean().describe("A critical that was handed out 30 minutes ago and has not been started."),
  },
  partDone: {
    output: z.boolean().describe("A mechanic began it, and it then left them unfinished."),
    keptIn: "extras",
  },
  workedMinutes: {
    output: z.number().describe("How long mechanics worked on it before it last left one. It comes off the estimate."),
    keptIn: "extras",
  },
  workingMinutes: {
    output: z
      .number()
      .nullable()
      .describe("For a started job: its mechanic's time on duty since then. Null where a read has too many to count."),
  },
  sameVisit: {
    output: z.boolean().describe("Its mechanic was given it out of turn, because its vehicle was in the shop."),
    keptIn: "extras",
  },
  mechanicOffDuty: { output: z.boolean().describe("Work began, and its mechanic then went off duty.") },
  deferredFor: { output: z.enum(DEFERRALS).nullable() },
  deferredUntil: { output: timeOrNull.describe("Null for a hold with no end date.") },
  setAsideAt: { output: timeOrNull.describe("When it was deferred or parked."), keptIn: "extras" },
  reason: { output: textOrNull.describe("Why it is on hold, pausing, parked or cancelled.") },
  failures: { output: z.number().describe("Failures and lost leases since it was last resumed."), keptIn: "extras" },
  stuck: { output: z.boolean().describe("A critical that has failed as often as would park a routine order.") },
  unserviceable: {
    output: z.boolean().describe("It waits, and no mechanic on the roster has its site, skills and band."),
  },
  vehicleAway: { output: z.boolean().describe("While its vehicle is away, a routine order is not claimed.") },
  vehicleAwayUntil: { output: timeOrNull.describe("When its vehicle is due back, if it is away and that is known.") },
  vehicleSite: {
    output: textOrNull.describe("The site where its vehicle is recorded to be. No other is given its routine orders."),
  },
  visitSite: {
    output: textOrNull.describe("The site where its vehicle is on a visit. No other is given its routine orders."),
  },
  clashSites: {
    output: z
      .array(z.string())
      .describe("When several sites have its vehicle: the one where it is, and then the others with a job on it."),
  },
  elsewhereSince: {
    output: timeOrNull.describe(
      "Since when it has waited for its vehicle to leave another site, or been a job in a clash.",
    ),
  },
  vehicleDueElsewhere: {
    output: z.boolean().describe("It waits because its vehicle's visit has lasted 3 days, and another site is next."),
  },
  groundedElsewhere: {
    output: z
      .boolean()
      .describe("For a site-limited token: its vehicle is out of service under an order that the token is not shown."),
  },
  closedAt: { output: timeOrNull },
  closedBy: { output: textOrNull },
  resolution: { output: z.enum(RESOLUTIONS).nullable() },
  note: { output: textOrNull.describe("The note given at completion."), keptIn: "extras" },
  amended: { output: z.boolean().describe("It may differ from its first report, or have further ones.") },
  trace: {
    output: z
      .object({ traceparent: z.string(), tracestate: z.string().optional() })
      .nullable()
      .describe("The W3C trace context of the enqueue that created it."),
    keptIn: "extras",
  },
} as const satisfies Record<string, Field>;

type Fields = typeof ORDER_FIELDS;

/** The names of the fields whose declarations have some trait. */
export type FieldWith<Trait> = { [Name in keyof Fields]: Fields[Name] extends Trait ? Name : never }[keyof Fields];

type Shape<Side extends "input" | "output", Trait> = {
  -readonly [Name in FieldWith<Trait>]: Fields[Name] extends Record<Side, infer Schema> ? Schema : never;
};

/** One side's schemas, by name, for the fields that have some trait. */
export function shapeOf<Side extends "input" | "output", const Trait extends Partial<Field>>(
  side: Side,
  trait: Trait,
): Shape<Side, Trait & Record<Side, unknown>> {
  const fields = Object.entries<Field>(ORDER_FIELDS).filter(
    ([, field]) => field[side] && Object.entries(trait).every(([key, value]) => field[key as keyof Field] === value),
  );
  return Object.fromEntries(fields.map(([name, field]) => [name, field[side]])) as never;
}
