// Following the fleet's own system: its rows as they go in, and what a sync answers.
import { z } from "zod";
import { refusalSchema } from "./refusals/index.ts";
import { orderSchema, type Update, updateSchema } from "./report.ts";
import { boundedList, nameSchema } from "./text.ts";
import { timeSchema } from "./time.ts";

/** Where a row stands in the fleet's own system. */
export const ROW_STATUSES = ["open", "on-hold", "completed", "cancelled"] as const;
export type RowStatus = (typeof ROW_STATUSES)[number];

export function isClosedStatus(status: string | undefined): status is "completed" | "cancelled" {
  return status === "completed" || status === "cancelled";
}

export const TIME_FIELDS = ["reportedAt", "slaDeadline", "notBefore"] as const;

/** The fields for which a sync has a rule of its own. So has `data`. */
const RULED_FIELDS = [
  "vehicle",
  "sites",
  "skills",
  "severityBand",
  "severityScore",
  "outOfService",
  ...TIME_FIELDS,
  "hardDeadline",
  "summary",
] as const;

/** Any other field that can be corrected is copied from the row of the order's first report. */
export const COPIED_FIELDS = Object.keys(updateSchema.shape).filter(
  (name) => ![...RULED_FIELDS, "data"].includes(name),
) as Exclude<keyof Update, (typeof RULED_FIELDS)[number] | "data">[];

/** The fields of an order that follow its row. */
export const SYNCED_FIELDS = [...RULED_FIELDS, ...COPIED_FIELDS, "data"] as const;
export type SyncedField = (typeof SYNCED_FIELDS)[number];

/** What an order's past gave it in the queue that it was exported from. `workedMinutes` is there if it was part-done. */
export interface Earned {
  agesFrom?: number | undefined;
  criticalAt?: number | undefined;
  workedMinutes?: number | undefined;
}

/** What a row has beside an order's fields. */
export const rowStatusSchema = z.object(
  {
    orderId: orderSchema.shape.orderId,
    status: z
      .enum(ROW_STATUSES, 'must be "open", "on-hold", "completed" or "cancelled"')
      .nullish()
      .describe('Default: "completed" if it has a `closedAt`, else "open".'),
    closedAt: timeSchema(0).nullish().describe("It is kept between the report time and now. Default: now."),
    closedBy: nameSchema.nullish().describe("Who the source says closed it. Events name whoever syncs as `by`."),
  },
  { error: "must be an object" },
);

export const syncRowSchema = orderSchema
  .partial()
  .extend(rowStatusSchema.shape)
  .describe("An order as for enqueuing, with its status. A closed row needs only its id and status.");
export type SyncRow = z.input<typeof syncRowSchema>;

const flag = z.boolean("must be true or false").optional();

export const syncOptionsSchema = z.strictObject({
  source: nameSchema.optional().describe("Names the system that the rows come from."),
  closeMissing: flag.describe("Cancels the open orders of this `source` that have no row. Criticals are only listed."),
  force: flag.describe("Closes the missing even if they are over a fifth of the source's orders, or a row was bad."),
  dryRun: flag.describe("Answers as a sync would, and writes nothing."),
  byHand: flag.describe("A person brought these rows, so they give no reason to expect the source again."),
  by: nameSchema.optional(),
});
export type SyncOptions = z.input<typeof syncOptionsSchema>;

export const REVIEW_REASONS = [
  "other-vehicle",
  "other-source",
  "unseen-critical",
  "wildcard",
  "unused",
  "out-of-service",
  "lower-band",
  "with-mechanic",
  "closed-but-worse",
  "other-reports",
  "defect-already-open",
  "missing-critical",
  "missing-refused",
] as const;
export type ReviewReason = (typeof REVIEW_REASONS)[number];

export const SYNC_OUTCOMES = ["created", "merged", "changed", "unchanged", "skipped", "rejected"] as const;
export type SyncOutcome = (typeof SYNC_OUTCOMES)[number];

const fieldChangeSchema = z.object({
  field: z.string().describe("A field of the order; `state` when it is held, resumed, closed or reopened."),
  from: z.unknown(),
  to: z.unknown(),
  reportId: z.string().optional().describe("Present when the change is to this merged report, and not to the order."),
});
export type FieldChange = z.output<typeof fieldChangeSchema>;

/** One thing that a source asks for, and that only a person may do. */
const objectionSchema = z.object({
  orderId: z.string(),
  reason: z.enum(REVIEW_REASONS),
  field: z.string(),
  message: z.string(),
});
export type Objection = z.output<typeof objectionSchema>;

export const reviewItemSchema = objectionSchema.extend({
  rowId: z.string().describe("The row's id, which differs from its order's if it was merged."),
  source: z.string().nullable().describe("The source that the sync or import named."),
  since: z.iso.datetime().describe("When it was first left for a person."),
});
export type ReviewItem = z.output<typeof reviewItemSchema>;

const index = z
  .int()
  .nullable()
  .describe("The row's place among the rows, from 0. Null for a row that is missing, or that an earlier sync left.");

export const syncResultSchema = z.object({
  dryRun: z.boolean(),
  outcomes: z
    .record(z.enum(SYNC_OUTCOMES), z.int())
    .describe("How many rows had each. `skipped` rows are closed, and have no order."),
  hardDeadlines: z.int().describe("How many orders it gives a hard deadline that had none, new ones included."),
  changes: z.array(
    z.object({
      index,
      orderId: z.string(),
      outcome: z.enum(["created", "merged", "changed"]),
      fields: z.array(fieldChangeSchema),
    }),
  ),
  review: z.array(objectionSchema.extend({ index })).describe("What the source asks for and only a person may do."),
  badRows: z.array(
    z.object({
      index: z.int(),
      code: z.string(),
      field: z.string().optional(),
      message: z.string(),
      refusal: refusalSchema.optional(),
    }),
  ),
  missing: z
    .object({
      orderIds: z.array(z.string()).describe("The source's open orders that have no row."),
      of: z.int().describe("How many open orders the source had."),
      refused: z.string().nullable().describe("Why none was closed, if so."),
    })
    .nullable()
    .describe("Null without `closeMissing`."),
});
export type SyncResult = z.output<typeof syncResultSchema>;

/** The orders that a person hands over to a source: these, or all of another source's. */
export const sourceChangeSchema = z
  .strictObject({
    orderIds: boundedList(
      z.array(orderSchema.shape.orderId, "must be a list of ids").min(1, "must name an order"),
    ).optional(),
    from: nameSchema.optional().describe("The source that has them now, such as the same one under its old name."),
  })
  .refine(({ orderIds, from }) => (orderIds === undefined) !== (from === undefined), {
    error: "must give orderIds or from, and not both",
  });
export type SourceChange = z.input<typeof sourceChangeSchema>;
