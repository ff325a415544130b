import { PAGE_POLICY, report, reportOptionsSchema, reportPage, reportSchema, reportSheets } from "@bayline/insight";
import { sitesFor } from "@bayline/store";
import { z } from "zod";
import { type Route, route } from "../http/route.ts";
import { siteQuerySchema } from "../schemas/inputs.ts";
import { MEDIA_TYPES } from "./export.ts";

const querySchema = reportOptionsSchema.omit({ sites: true }).extend({
  site: siteQuerySchema.shape.site.describe("Only the orders that count for these sites. Default: the token's."),
  format: z
    .enum(["json", "html", "xlsx"], "must be json, html or xlsx")
    .default("json")
    .describe("With html or xlsx, the answer is a file to download."),
});

export const REPORT_ROUTES: Route[] = [
  route({
    at: "GET /v1/report",
    name: "getReport",
    summary: "Downtime, waits and backlog for some whole days, beside as many days before.",
    role: "viewer",
    query: querySchema,
    answers: { 200: reportSchema },
    handle: async (call) => {
      const { site, format, ...period } = call.query;
      // A defect that comes back after another site's repair is a repeat too.
      const figures = await report(call.wholeQueue, { ...period, sites: sitesFor(call.caller, site, "site") });
      if (format === "json") return figures;
      const file =
        format === "html"
          ? reportPage(figures)
          : await (await import("@bayline/intake")).workbookOf(reportSheets(figures));
      await call.reply
        .type(format === "html" ? "text/html; charset=utf-8" : MEDIA_TYPES.xlsx)
        .header("content-disposition", `attachment; filename="report-${figures.from}-to-${figures.to}.${format}"`)
        .header("content-security-policy", `${PAGE_POLICY}; frame-ancestors 'none'`)
        .send(file);
      return null;
    },
  }),
];
