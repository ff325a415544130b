import { z } from "zod";
import { type Route, route } from "../http/route.ts";
import {
  failureSchema,
  testResultSchema,
  webhookInfoSchema,
  webhookSchema,
  webhookStateSchema,
} from "../webhooks/schemas.ts";

export const WEBHOOK_ROUTES: Route[] = [
  route({
    at: "GET /v1/webhooks",
    name: "listWebhooks",
    summary: "The webhooks, with how many deliveries are pending, being retried and failed.",
    role: "admin",
    answers: { 200: z.object({ webhooks: z.array(webhookStateSchema) }) },
    handle: async ({ webhooks }) => ({ webhooks: await webhooks.list() }),
  }),
  route({
    at: "POST /v1/webhooks",
    name: "addWebhook",
    summary:
      "Send chosen events from now on, or alerts, to a URL. This answer is the only sight of the signing secret.",
    role: "admin",
    secret: true,
    body: webhookSchema,
    answers: { 201: webhookInfoSchema.extend({ secret: z.string() }) },
    handle: ({ webhooks, body }) => webhooks.add(body),
  }),
  route({
    at: "DELETE /v1/webhooks/{name}",
    name: "removeWebhook",
    summary: "Remove a webhook, with all that it has not delivered.",
    role: "admin",
    answers: { 204: null },
    handle: ({ webhooks, subject }) => webhooks.remove(subject).then(() => null),
  }),
  route({
    at: "POST /v1/webhooks/{name}/test",
    name: "testAlerts",
    summary: "Send a test message to a webhook that has alerts, and say whether its receiver took it.",
    role: "admin",
    answers: { 200: testResultSchema },
    handle: ({ webhooks, subject, url }) => webhooks.test(subject, url),
  }),
  route({
    at: "GET /v1/webhooks/{name}/failures",
    name: "listFailures",
    summary: "Up to 100 deliveries that have used up their attempts, and up to 100 that will be tried again.",
    role: "admin",
    answers: { 200: z.object({ failures: z.array(failureSchema) }) },
    handle: async ({ webhooks, subject }) => ({ failures: await webhooks.failures(subject) }),
  }),
  route({
    at: "POST /v1/webhooks/{name}/retry",
    name: "retryFailures",
    summary: "Try every failed delivery once more, now.",
    role: "admin",
    answers: { 200: z.object({ retried: z.int() }) },
    handle: ({ webhooks, subject }) => webhooks.retry(subject),
  }),
  route({
    at: "DELETE /v1/webhooks/{name}/failures",
    name: "discardFailures",
    summary: "Forget the deliveries that have used up their attempts.",
    role: "admin",
    answers: { 200: z.object({ discarded: z.int() }) },
    handle: ({ webhooks, subject }) => webhooks.discard(subject),
  }),
];
