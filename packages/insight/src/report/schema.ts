// What a report is asked for, and what it gives. The OpenAPI document is made from these too.
import { BANDS, nameSchema, namesSchema, zoneSchema } from "@bayline/core";
import { z } from "zod";
import { DAILY_FIGURE_NAMES, FIGURE_NAMES, FIGURES, type Figure, type FigureName } from "./figures.ts";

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

const FIGURE_SCHEMAS = { number: z.int(), hours: z.number(), wait: z.number().nullable() };

type FigureShape<Name extends FigureName> = { [Each in Name]: (typeof FIGURE_SCHEMAS)[(typeof FIGURES)[Each]["kind"]] };

function figureShape<Name extends FigureName>(names: readonly Name[]): FigureShape<Name> {
  const entries = names.map((name) => {
    const { kind, about }: Figure = FIGURES[name];
    return [name, about === undefined ? FIGURE_SCHEMAS[kind] : FIGURE_SCHEMAS[kind].describe(about)];
  });
  return Object.fromEntries(entries);
}

const dayCountsSchema = z.object(figureShape(DAILY_FIGURE_NAMES));
export type DayCounts = z.output<typeof dayCountsSchema>;

const figuresSchema = z.object(figureShape(FIGURE_NAMES)).extend({
  holdReasons: z
    .array(z.object({ reason: z.string(), holds: z.int(), hours: z.number() }))
    .describe("The five commonest, commonest first."),
  dateOnlyClosings: z.int().describe("Out-of-service orders whose closing had a date and no time of day."),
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
