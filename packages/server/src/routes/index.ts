import { z } from "zod";
import { describeApi } from "../http/openapi.ts";
import { type Route, route } from "../http/route.ts";
import { ACCESS_ROUTES } from "./access.ts";
import { ASSIGNMENT_ROUTES } from "./assignments.ts";
import { ATTENTION_ROUTES } from "./attention.ts";
import { AUDIT_ROUTE } from "./audit.ts";
import { BACKUP_ROUTES } from "./backups.ts";
import { CLAIM_ROUTES } from "./claims.ts";
import { CORRECTION_ROUTES } from "./corrections.ts";
import { DOUBT_ROUTES } from "./doubts.ts";
import { ENQUEUE_ROUTES } from "./enqueue.ts";
import { EVENT_ROUTES } from "./events.ts";
import { EXPORT_ROUTE } from "./export.ts";
import { FIGURE_ROUTES } from "./figures.ts";
import { MECHANIC_ROUTES } from "./mechanics.ts";
import { PLAN_ROUTES } from "./plan.ts";
import { QUEUE_ROUTES } from "./queue.ts";
import { READ_ROUTES } from "./reads.ts";
import { REPORT_ROUTES } from "./report.ts";
import { SEARCH_ROUTE } from "./search.ts";
import { SETTLE_ROUTES } from "./settle.ts";
import { SYNC_ROUTES } from "./sync.ts";
import { VEHICLE_ROUTES } from "./vehicles.ts";
import { WEBHOOK_ROUTES } from "./webhooks.ts";

let document: ReturnType<typeof describeApi> | undefined;

export const ROUTES: readonly Route[] = [
  ...ENQUEUE_ROUTES,
  ...SYNC_ROUTES,
  ...READ_ROUTES,
  SEARCH_ROUTE,
  ...DOUBT_ROUTES,
  AUDIT_ROUTE,
  EXPORT_ROUTE,
  ...CORRECTION_ROUTES,
  ...CLAIM_ROUTES,
  ...SETTLE_ROUTES,
  ...MECHANIC_ROUTES,
  ...ASSIGNMENT_ROUTES,
  ...VEHICLE_ROUTES,
  ...QUEUE_ROUTES,
  ...ATTENTION_ROUTES,
  ...BACKUP_ROUTES,
  ...EVENT_ROUTES,
  ...FIGURE_ROUTES,
  ...REPORT_ROUTES,
  ...PLAN_ROUTES,
  ...ACCESS_ROUTES,
  ...WEBHOOK_ROUTES,
  route({
    at: "GET /openapi.json",
    name: "getOpenApi",
    summary: "This document.",
    role: "viewer",
    answers: { 200: z.looseObject({ openapi: z.string() }) },
    handle: async () => {
      document ??= describeApi(ROUTES);
      return document;
    },
  }),
];
