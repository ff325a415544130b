import { planOptionsSchema, planSchema } from "@bayline/core";
import { questionSchema, whatIf, whatIfSchema } from "@bayline/simulate";
import { readPlan, sitesFor } from "@bayline/store";
import { type Route, route, untilHungUp } from "../http/route.ts";
import { siteQuerySchema } from "../schemas/inputs.ts";

const site = siteQuerySchema.shape.site.describe("Only these sites' mechanics and work. Default: the token's.");

export const PLAN_ROUTES: Route[] = [
  route({
    at: "GET /v1/plan",
    name: "getPlan",
    summary: "The coming days' jobs, the trucks to call in, and the hard deadlines that will be missed.",
    role: "viewer",
    query: planOptionsSchema.omit({ sites: true }).extend({ site }),
    answers: { 200: planSchema },
    handle: (call) => {
      const { days, site: asked } = call.query;
      return readPlan(call.store, { days, sites: sitesFor(call.caller, asked, "site") }, untilHungUp(call));
    },
  }),
  route({
    at: "GET /v1/what-if",
    name: "getWhatIf",
    summary: "What the last days would have been with more or fewer mechanics, and how many each site needs.",
    role: "viewer",
    query: questionSchema.omit({ sites: true }).extend({ site }),
    answers: { 200: whatIfSchema },
    handle: (call) => {
      const { site: asked, ...question } = call.query;
      return whatIf(call.queue, { ...question, sites: sitesFor(call.caller, asked, "site") }, untilHungUp(call));
    },
  }),
];
