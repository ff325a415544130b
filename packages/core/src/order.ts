import { z } from "zod";
import type { BaylineError } from "./errors.ts";
import { type FieldWith, shapeOf } from "./fields.ts";
import { STATES } from "./states.ts";

/** An order as it comes out. */
export const storedOrderSchema = z.object(shapeOf("output", {}));
export type Order<Data = unknown> = z.output<typeof storedOrderSchema> & { data: Data };

/** For a result that holds orders. Their types are named, or the published declarations would spell an order out in each. */
export const anOrderSchema: z.ZodType<Order> = storedOrderSchema;
export const ordersSchema: z.ZodType<Order[]> = z.array(storedOrderSchema);

const REPORTED = Object.fromEntries(Object.keys(shapeOf("input", {})).map((name) => [name, true])) as Record<
  FieldWith<{ input: unknown }>,
  true
>;

/** One report of an order, with the fields that it came with. */
export const keptReportSchema = z.object({
  ...storedOrderSchema.pick(REPORTED).shape,
  orderId: z.string().describe("The report's own id, which differs from its order's if it was merged."),
  reportedAt: z.iso.datetime().describe("As it was given, or else when the report came."),
  slaDeadline: z.iso.datetime().nullable(),
  source: z.string().nullable().describe("The source whose row it was, if a sync or an import named one."),
  raised: z.boolean().describe("It made its order worse."),
  withdrawnAt: z.iso.datetime().nullable().describe("When its id was cancelled."),
});

export type KeptReport<Data = unknown> = z.output<typeof keptReportSchema> & { data: Data };

/** An order as an export has it. */
export const exportedOrderSchema = storedOrderSchema.extend({
  allReports: z.array(keptReportSchema).optional().describe("Its reports, if it has been amended."),
});

export type ExportedOrder = z.output<typeof exportedOrderSchema>;

export const claimSchema = z.object({
  order: anOrderSchema,
  token: z.string().describe("Works until the order is put back, closed or given to another holder."),
});

export interface Claim<Data = unknown> extends z.output<typeof claimSchema> {
  order: Order<Data>;
}

/** A claim, or as much of one as settling it needs. */
export interface ClaimRef {
  order: { orderId: string };
  token: string;
}

export const enqueuedSchema = z.object({
  orderId: z.string().describe("The order that holds the report. After a merge, that is the earlier order."),
  outcome: z.enum(["created", "duplicate", "raised", "merged"]),
  state: z.enum(STATES),
});
export type Enqueued = z.output<typeof enqueuedSchema>;

export interface Rejected {
  orderId: string | undefined;
  outcome: "rejected";
  error: BaylineError;
}

export type EnqueueResult = Enqueued | Rejected;

export const retunedSchema = z.object({
  retuned: z.array(z.string()).describe("The ids of the orders that are now in the band asked for."),
  skipped: z.array(z.object({ orderId: z.string(), reason: z.enum(["unknown", "closed", "out-of-service"]) })),
});
export type RetuneResult = z.output<typeof retunedSchema>;

export const completedSchema = z.object({
  order: anOrderSchema,
  stillOpen: ordersSchema.describe(
    "Up to 20 of the vehicle's other open orders, criticals first. An empty list does not mean that it may drive.",
  ),
  stillOpenCount: z.int(),
});

export interface Completion<Data = unknown> extends z.output<typeof completedSchema> {
  order: Order<Data>;
  stillOpen: Order<Data>[];
}

/** The fields of an order's details, as they are stored. `data` is last, which lets Lua find the others without reading it. */
export const DETAIL_FIELDS = [
  ...Object.keys(shapeOf("input", { keptIn: "details" })).filter((name) => name !== "data"),
  "data",
] as FieldWith<{ keptIn: "details" }>[];

export const doubtSchema = z.object({
  kind: z.enum(["new-site", "past-deadline", "similar-id", "raises", "ends-hold", "other-reports"]),
  message: z.string().describe("What may be a slip, or would come as a surprise."),
  consent: z.string().describe("What a person who means it would say."),
});

/** Something that the queue would accept, but that a person should be asked about first. */
export type Doubt = z.output<typeof doubtSchema>;
