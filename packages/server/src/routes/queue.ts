import { eventSchema, policyChangeSchema, policyOptionsSchema, policySchema, timeSchema } from "@bayline/core";
import { Scheduler } from "@bayline/scheduler";
import { infoSchema, sitesFor, statsSchema } from "@bayline/store";
import { z } from "zod";
import { type Route, route } from "../http/route.ts";
import { mayGiveReasonSchema, siteQuerySchema } from "../schemas/inputs.ts";

export const QUEUE_ROUTES: Route[] = [
  route({
    at: "GET /healthz",
    name: "checkHealth",
    summary: "200 if a script runs on the queue's Redis, else 503.",
    role: "public",
    // A probe may add a query of its own, and must not be told that the service is unwell for that.
    query: z.object({}),
    answers: { 200: z.object({ status: z.literal("ok") }) },
    handle: ({ authenticator }) => authenticator.requireRedis().then(() => ({ status: "ok" as const })),
  }),
  route({
    at: "GET /v1/stats",
    name: "getStats",
    summary: "Open orders by state and band, the oldest waits, and what needs a person.",
    role: "viewer",
    query: siteQuerySchema.extend({ bySite: z.boolean("must be true or false").optional() }),
    answers: { 200: statsSchema },
    handle: ({ queue, caller, query }) =>
      queue.stats({ sites: sitesFor(caller, query.site, "site"), bySite: query.bySite }),
  }),
  route({
    at: "GET /v1/info",
    name: "getInfo",
    summary: "The queue's clock, policy, last sweep and last event.",
    role: "viewer",
    answers: { 200: infoSchema },
    handle: ({ queue }) => queue.info(),
  }),
  route({
    at: "GET /v1/policy",
    name: "getPolicy",
    summary: "The ages at which orders rise, the SLAs and retention.",
    role: "viewer",
    answers: { 200: policySchema },
    handle: ({ queue }) => queue.policy(),
  }),
  route({
    at: "PATCH /v1/policy",
    name: "setPolicy",
    summary: "Change the fields given. The very next claim follows them.",
    role: "admin",
    body: policyChangeSchema.extend({ ...mayGiveReasonSchema.shape, mayDelete: policyOptionsSchema.shape.mayDelete }),
    answers: { 200: policySchema },
    handle: ({ queue, caller, body: { reason, mayDelete, ...change } }) =>
      queue.setPolicy(change, { reason, mayDelete, by: caller.name }),
  }),
  route({
    at: "GET /v1/policy/history",
    name: "getPolicyHistory",
    summary: "Every change of policy, oldest first.",
    role: "viewer",
    answers: { 200: z.array(eventSchema) },
    handle: ({ queue }) => queue.policyHistory(),
  }),
  route({
    at: "POST /v1/sweep",
    name: "sweep",
    summary: "Announce the rises and breaches that are due, as the scheduler does each second.",
    role: "admin",
    answers: { 200: z.object({ swept: z.int() }) },
    handle: ({ queue }) => new Scheduler(queue).sweep(),
  }),
  route({
    at: "POST /v1/prune",
    name: "prune",
    summary: "Delete the closed orders that are past retention, as the scheduler does each hour.",
    role: "admin",
    answers: { 200: z.object({ pruned: z.int() }) },
    handle: ({ queue }) => new Scheduler(queue).prune(),
  }),
  route({
    at: "PUT /v1/clock",
    name: "setClock",
    summary: "Set the time of a queue that was created with a manual clock.",
    role: "admin",
    body: z.strictObject({ time: timeSchema(0) }),
    answers: { 200: infoSchema },
    handle: ({ queue, body }) => queue.setClock(body.time).then(() => queue.info()),
  }),
  route({
    at: "POST /v1/clock/reset",
    name: "resetClock",
    summary: "Forget a step forward of Redis's clock that has since been undone.",
    role: "admin",
    answers: { 200: infoSchema },
    handle: ({ queue }) => queue.resetClock().then(() => queue.info()),
  }),
];
