// What a report is asked for, and what it gives. The OpenAPI document is made from these too.
import { BANDS, nameSchema, namesSchema, zoneSchema } from "@bayline/core";
import { z } from "zod";

const DAY_FORMS = 'must be a day such as "2026-03-01", or "today" or "yesterday"';
const daySchema = z.union([z.iso.date(DAY_FORMS), z.enum(["today", "yesterday"])], DAY_FORMS);

export const reportOptionsSchema = z.strictObject({
  from: daySchema.optional().describe("The first day. Default: six days before the last."),
  to: daySchema.optional().describe("The last day, which is included. Default: yesterday."),
  timezone: zoneSchema.optional().describe("The zone whose days these are. Default: this machine's."),
  site: nameSchema.optional().describe("Only the orders that count for this site. Default: all."),
  sites: namesSchema
    .refine((sites) => sites.length > 0, "must name a site, or be left out")
    .optional()
    .describe("In place of `site`, for several."),
});
export type ReportOptions = z.input<typeof reportOptionsSchema>;

const dayCountsSchema = z.object({
  opened: z.int().describe("Orders reported."),
  completed: z.int(),
  cancelled: z.int(),
  openAtEnd: z.int().describe("Orders that were open at the end."),
  lateAtEnd: z.int().describe("Those of them whose deadline had come."),
});
export type DayCounts = z.output<typeof dayCountsSchema>;

const wait = z.number().nullable().describe("From report to first being taken. Null if none was first taken.");

const figuresSchema = dayCountsSchema.extend({
  completedOnTime: z.int().describe("Those completed before their deadline."),
  p50WaitHours: wait,
  p95WaitHours: wait,
  outOfServiceHours: z.number().describe("Summed over vehicles. A vehicle's overlapping orders count once."),
  holdHours: z.number().describe("Summed over orders."),
  holdReasons: z
    .array(z.object({ reason: z.string(), holds: z.int(), hours: z.number() }))
    .describe("The five commonest, commonest first."),
  visits: z.int().describe("How often a truck was pulled in."),
  overrides: z.int().describe("How often a person sent work out of turn."),
  repeats: z.int().describe("Orders reported for a defect that was repaired in the 30 days before."),
});
export type Figures = z.output<typeof figuresSchema>;

const scopeFiguresSchema = figuresSchema.extend({ bands: z.record(z.enum(BANDS), figuresSchema) });
/** The figures of a site, or of all sites. */
export type ScopeFigures = z.output<typeof scopeFiguresSchema>;

const periodReportSchema = z.object({
  from: z.iso.date(),
  to: z.iso.date(),
  total: scopeFiguresSchema.describe("Each order counts once."),
  sites: z
    .record(z.string(), scopeFiguresSchema)
    .describe("An order counts for the site that worked on it, and otherwise for each that it names."),
  days: z.array(dayCountsSchema.extend({ day: z.iso.date(), bands: z.record(z.enum(BANDS), dayCountsSchema) })),
});
export type PeriodReport = z.output<typeof periodReportSchema>;

const downtimeSchema = z.object({ vehicle: z.string(), outOfServiceHours: z.number(), outAtEnd: z.boolean() });
export type Downtime = z.output<typeof downtimeSchema>;

const oldOrderSchema = z.object({
  orderId: z.string(),
  vehicle: z.string(),
  band: z.enum(BANDS),
  sites: z.array(z.string()),
  summary: z.string().nullable().describe("Cut to 200 characters."),
  reportedAt: z.iso.datetime(),
  ageHours: z.number(),
  late: z.boolean(),
});
export type OldOrder = z.output<typeof oldOrderSchema>;

export const reportSchema = periodReportSchema.extend({
  queue: z.string(),
  timezone: z.string(),
  onlySites: z.array(z.string()).nullable().describe("The sites that it keeps to, or null for all."),
  mostDowntime: z.array(downtimeSchema).describe("The ten vehicles that were longest out of service."),
  oldestOpen: z.array(oldOrderSchema).describe("The ten oldest orders that were open at the end, as they then stood."),
  previous: periodReportSchema.describe("The same number of days, just before."),
  notices: z.array(z.string()).describe("Why the figures may be short: days that are not over, or deleted orders."),
});
export type FleetReport = z.output<typeof reportSchema>;
