import { z } from "zod";
import type { BaylineError } from "./errors.ts";
import { type FieldWith, shapeOf } from "./fields.ts";
import type { State } from "./states.ts";

/** An order as it comes out. */
export const storedOrderSchema = z.object(shapeOf("output", {}));
export type Order<Data = unknown> = z.output<typeof storedOrderSchema> & { data: Data };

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
  raised: z.boolean().describe("It made its order worse."),
  withdrawnAt: z.iso.datetime().nullable().describe("When its id was cancelled."),
});

export type KeptReport<Data = unknown> = z.output<typeof keptReportSchema> & { data: Data };

/** An order as an export has it. */
export const exportedOrderSchema = storedOrderSchema.extend({
  allReports: z.array(keptReportSchema).optional().describe("Its reports, if it has been amended."),
});

export type ExportedOrder = z.output<typeof exportedOrderSchema>;

export interface Claim<Data = unknown> {
  order: Order<Data>;
  token: string;
}

/** A claim, or as much of one as settling it needs. */
export interface ClaimRef {
  order: { orderId: string };
  token: string;
}

export interface Enqueued {
  /** The order that holds the report. After a merge, that is the earlier order. */
  orderId: string;
  outcome: "created" | "duplicate" | "raised" | "merged";
  state: State;
}

export interface Rejected {
  orderId: string | undefined;
  outcome: "rejected";
  error: BaylineError;
}

export type EnqueueResult = Enqueued | Rejected;

export interface RetuneResult {
  /** The ids of the orders that are now in the band asked for. */
  retuned: string[];
  skipped: { orderId: string; reason: "unknown" | "closed" | "out-of-service" }[];
}

export interface Completion<Data = unknown> {
  order: Order<Data>;
  /** Up to 20 of the vehicle's other open orders, criticals first. An empty list does not mean that it may drive. */
  stillOpen: Order<Data>[];
  stillOpenCount: number;
}

/** The fields of an order's details, as they are stored. `data` is last, which lets Lua find the others without reading it. */
export const DETAIL_FIELDS = [
  ...Object.keys(shapeOf("input", { keptIn: "details" })).filter((name) => name !== "data"),
  "data",
] as FieldWith<{ keptIn: "details" }>[];
