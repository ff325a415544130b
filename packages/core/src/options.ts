import { z } from "zod";
import { bandSchema } from "./fields.ts";
import type { ClockKind } from "./report.ts";
import { skillsSchema } from "./roster.ts";
import { RESOLUTIONS } from "./states.ts";
import { boundedList, nameSchema, namesSchema, remarkSchema } from "./text.ts";
import { DAY, EARLIEST_TIME, SECOND, timeSchema } from "./time.ts";

/** A whole number within bounds, with one message for every way of missing them. */
export function wholeNumber(least: number, most: number): z.ZodNumber {
  const message = `must be a whole number from ${least} to ${most}`;
  return z.int(message).min(least, message).max(most, message);
}

export const bandsSchema = boundedList(
  z.array(bandSchema, 'must be a list, such as ["critical"]').min(1, "must name a band, or be left out"),
);

/** What a claimer may take, and for how long. */
export const claimerSchema = z.strictObject({
  name: nameSchema.optional().describe("Recorded as the holder. Default: the host's name and the process id."),
  site: nameSchema
    .optional()
    .describe("It takes only this site's orders, and those for any site. Default: every site's."),
  sites: namesSchema
    .refine((sites) => sites.length > 0 && sites.length <= 256, "must name from 1 to 256 sites")
    .optional()
    .describe("In place of `site`, for a claimer that serves several."),
  by: nameSchema.optional().describe("Recorded in events. Default: its name."),
  skills: z
    .union([skillsSchema, z.literal("any")], 'must be a list of names, such as ["brakes"], or "any"')
    .optional()
    .describe('It takes only orders that need no other skill; with "any", whatever skills they need. Default: none.'),
  bands: bandsSchema.optional().describe("It takes only orders stored in these bands. Default: all."),
  leaseMs: wholeNumber(1, 7 * DAY)
    .default(30 * SECOND)
    .describe("How long a claim lasts unless renewed; a dead holder's order waits this long. Default: 30 seconds."),
});

/** Who did it, and why where that is optional. */
export const causeSchema = z.strictObject({
  by: nameSchema.optional().describe("Recorded in the event. Default: the name of the object that was called."),
  reason: remarkSchema.optional(),
});
export const policyOptionsSchema = causeSchema.extend({
  mayDelete: z
    .boolean("must be true or false")
    .optional()
    .describe("False refuses a shorter retention that would delete an order, and says how many. Default: true."),
});
export type PolicyOptions = z.input<typeof policyOptionsSchema>;
export type CauseOptions = z.input<typeof causeSchema>;

/** The same where a reason is required: a cancel, a retune, a hold and an override. */
export const reasonedSchema = causeSchema.extend({ reason: remarkSchema });
export type ReasonedOptions = z.input<typeof reasonedSchema>;

export const cancelOptionsSchema = reasonedSchema.extend({
  force: z.boolean().optional().describe("Needed if a merged report raised the order, and logged as an override."),
});
export type CancelOptions = z.input<typeof cancelOptionsSchema>;

export const updateOptionsSchema = causeSchema.extend({
  force: z
    .boolean()
    .optional()
    .describe("Needed, with a reason, to take off `outOfService`. It is logged as an override."),
});
export type UpdateOptions = z.input<typeof updateOptionsSchema>;

export const completionSchema = causeSchema.extend({
  note: remarkSchema.optional(),
  resolution: z
    .enum(RESOLUTIONS, `must be one of ${RESOLUTIONS.join(", ")}`)
    .optional()
    .describe("Default: repaired."),
});
export type CompletionOptions = z.input<typeof completionSchema>;

const holdSchema = reasonedSchema.extend({
  until: timeSchema(EARLIEST_TIME).nullish().describe("When the hold ends. Default: when someone resumes it."),
  vehicleStays: z
    .boolean()
    .optional()
    .describe("True records the vehicle as at its mechanic's site, and false ends its visit and any recorded arrival."),
});
export type HoldOptions = z.input<typeof holdSchema>;

export const holdSchemas: Record<ClockKind, typeof holdSchema> = {
  server: holdSchema,
  manual: holdSchema.extend({ until: timeSchema(0).nullish() }),
};

const dutySchema = causeSchema.extend({
  until: timeSchema(EARLIEST_TIME).nullish().describe("When it ends. Default: as the mechanic's shift has it, if any."),
});
export type DutyOptions = z.input<typeof dutySchema>;

export const dutySchemas: Record<ClockKind, typeof dutySchema> = {
  server: dutySchema,
  manual: dutySchema.extend({ until: timeSchema(0).nullish() }),
};

/** How a person acts by id on an order that someone has taken. */
export const holderSchema = z.strictObject({
  mechanic: nameSchema.optional().describe("Its holder. The call is refused if that mechanic no longer has it."),
  force: z.boolean().optional().describe("Overrides the holder, and needs a reason."),
});
export type HolderOptions = z.input<typeof holderSchema>;
