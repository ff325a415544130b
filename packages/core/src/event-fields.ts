import { z } from "zod";
import { BANDS } from "./bands.ts";
import { LANES } from "./lanes.ts";
import { DEFERRALS, RESOLUTIONS, STATES } from "./states.ts";

export const eventTime: z.ZodISODateTime = z.iso.datetime();
const maybeTime = eventTime.optional();
const maybeText = z.string().optional();
const maybeValues = z.record(z.string(), z.unknown()).optional();

/** Every field of an event but its id, time and type. How each is read from the stream, exported and documented follows from it. */
export const eventFieldsSchema = z.object({
  orderId: maybeText,
  by: z.string(),
  vehicle: maybeText,
  site: maybeText.describe(
    "The order's one site, or its vehicle's when it names none. In a mechanic's or vehicle's event, theirs.",
  ),
  sites: z.array(z.string()).optional().describe("The order's sites when it names several."),
  band: z.enum(BANDS).optional(),
  lane: z.enum(LANES).optional(),
  state: z.enum(STATES).optional(),
  deferredFor: z.enum(DEFERRALS).optional().describe("Why it is deferred, on every event that leaves it so."),
  notBefore: maybeTime.describe("During a hold or a pause of planned work, the time at which the work is due."),
  agesFrom: maybeTime.describe("The time from which it ages, where that is not its report time."),
  hardDeadline: maybeTime.describe("Its deadline, if that must be met."),
  partDone: z.boolean().optional().describe("A mechanic began it, and it went back."),
  source: maybeText.describe("On what a sync or an import did, the name of its source. Empty if it gave none."),
  reason: maybeText,
  note: maybeText,
  from: maybeText.describe("The band or lane before a rise or retune, or the holder who lost the order."),
  holder: maybeText.describe("Who has it, on `claimed`, when that is not `by`."),
  mechanic: maybeText,
  override: z.boolean().optional().describe("A person acted out of turn, or with force."),
  reportedAt: maybeTime.describe("When the order was reported, on the event that gives it a holder."),
  waitedMs: z.number().optional().describe("How long it had waited by then."),
  until: maybeTime.describe("When a deferral or a change of duty ends."),
  wentBackAt: maybeTime.describe("On `released`, when the end of its mechanic's shift took it from them."),
  resolution: z.enum(RESOLUTIONS).optional(),
  reportId: maybeText.describe("The id of the report that was merged or withdrawn, or that raised the order."),
  change: maybeText.describe("Field names on `updated`; one word on `roster-changed` and `vehicle-changed`."),
  policy: maybeText.describe("The whole policy as JSON, on `policy-changed`."),
  before: maybeValues.describe("The old value of each field that an update, a report or a withdrawal changed."),
  after: maybeValues.describe("Their new values."),
  outOfService: z.boolean().optional().describe("On the event that sets the flag or takes it off."),
  previousDeadline: maybeTime.describe("On an event that changes the order's deadline or band."),
  takenAt: maybeText.describe("On `claimed` and `assigned`, the site of whoever took it, if that is known."),
  newVisit: z.boolean().optional().describe("On the `assigned` event that pulls a truck in."),
  closedAt: maybeTime.describe("On a closing that a sync brought, when the source says that it happened."),
  closedBy: maybeText.describe("Who the source says closed it. `by` is whoever synced."),
  dateOnly: z.boolean().optional().describe("The source gave that closing a date, and no time of day."),
});

export type EventFields = z.output<typeof eventFieldsSchema>;
