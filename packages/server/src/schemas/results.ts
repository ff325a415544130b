// Results as the service gives them, where that differs from the library.
import { refusalSchema } from "@bayline/core";
import { explanationSchema, vehicleReportSchema } from "@bayline/store";
import { z } from "zod";
import { codeSchema } from "../http/problem.ts";

export const timeSchema: z.ZodISODateTime = z.iso.datetime();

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

export const callersExplanationSchema = explanationSchema.extend({
  ahead: explanationSchema.shape.ahead.describe(
    "Waiting orders before it. A site-limited token gets the least of `aheadBySite`.",
  ),
});

const UNKNOWN = "About the whole vehicle. Null for a site-limited token that has neither the vehicle nor work on it.";

export const vehicleSchema = vehicleReportSchema.extend({
  hasCritical: z.boolean().nullable().describe(UNKNOWN),
  hasOutOfService: z.boolean().nullable().describe(`${UNKNOWN} But if it is true, every token is told.`),
});
