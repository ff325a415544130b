// A what-if's result.
import { BANDS, policySchema } from "@bayline/core";
import { z } from "zod";

const hours = z.number().nullable().describe("Null where there is no order.");

const bandFiguresSchema = z.object({
  orders: z.int(),
  p50WaitHours: hours,
  p95WaitHours: hours,
  maxWaitHours: hours,
  slaBreaches: z.int(),
});
export type BandFigures = z.output<typeof bandFiguresSchema>;

const siteFiguresSchema = bandFiguresSchema.extend({ site: z.string(), mechanics: z.int() });
export type SiteFigures = z.output<typeof siteFiguresSchema>;

const runSchema = z.object({
  name: z.string(),
  kind: z.enum(["chosen", "alternative", "baseline"]),
  bands: z.record(z.enum(BANDS), bandFiguresSchema),
  sites: z.array(siteFiguresSchema).describe("By the site that did the work, all bands together."),
  hardDeadlines: z
    .object({ orders: z.int(), missed: z.int() })
    .describe("How many orders have one, and how many of those were not done by then."),
  visits: z.int().describe("How often a truck was pulled in."),
  mechanics: z.int(),
  resized: z.array(z.string()).describe("The sites at which it adds or removes a mechanic."),
  policy: policySchema,
  finishedAt: z.iso.datetime().nullable().describe("When the last order was done."),
});

/** One scenario's result. */
export type Run = z.output<typeof runSchema>;

const serviceSchema = z.object({
  mechanics: z.int(),
  onTimePercent: z
    .record(z.enum(BANDS), z.number().nullable())
    .describe("The share of each band's orders that met their deadline, rounded down; null for a band with none."),
  lateOrders: z.int(),
});

/** How a site did with some number of mechanics. */
export type Service = z.output<typeof serviceSchema>;

const siteStaffingSchema = z.object({
  site: z.string(),
  mechanics: z.int().nullable().describe("The fewest who meet the target in every band, or null if no number does."),
  reason: z.string().nullable().describe("Why no number does."),
  enough: serviceSchema.describe(
    "How the site does with the fewest who meet the target in every band that can meet it.",
  ),
  oneFewer: serviceSchema
    .extend({ site: z.string() })
    .nullable()
    .describe(
      "How it does with one fewer, or how the site that then falls short does. Null if the site can spare nobody.",
    ),
});

/** What one site needs. */
export type SiteStaffing = z.output<typeof siteStaffingSchema>;

export const whatIfSchema = z.object({
  runs: z.tuple([runSchema], runSchema).describe("The chosen settings, the alternatives, then the baselines."),
  staffing: z
    .object({ percent: z.number(), sites: z.array(siteStaffingSchema).describe("The neediest first.") })
    .nullable()
    .describe("With `staffFor`, what each site needs."),
  caveat: z.string().nullable().describe("Why the queue's orders may be far less work than those days really had."),
  assumptions: z.array(z.string()),
});
export type WhatIf = z.output<typeof whatIfSchema>;
