import { isIP } from "node:net";
import { BANDS, bandsSchema, boundedList, EVENT_TYPES, eventSchema, nameSchema, textSchema } from "@bayline/core";
import { z } from "zod";
import { ALERT_FORMS } from "../alerts/forms.ts";
import { timeSchema } from "../schemas/results.ts";
import { someSitesSchema } from "../state/tokens.ts";
import { hostOf, objectionTo } from "./destination.ts";

/** No message repeats the URL, which may hold a secret. A host's name is judged at each delivery, once it is resolved. */
function faultOf(text: string): string | undefined {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url?.protocol !== "http:" && url?.protocol !== "https:") return "must start with https:// or http://";
  if (url.username || url.password) return "must not hold a user name or password: check the signature instead";
  const objection = isIP(hostOf(url)) ? objectionTo(hostOf(url), url.protocol) : undefined;
  return objection && `is refused, since ${objection}`;
}

const typeSchema = z.enum(EVENT_TYPES, `must be one of ${EVENT_TYPES.join(", ")}`);

const formSchema = z.enum(ALERT_FORMS, `must be one of ${ALERT_FORMS.join(", ")}`);

const settingsSchema = z.strictObject({
  name: nameSchema,
  url: textSchema
    .trim()
    .max(2000, { error: "must be at most 2000 characters", abort: true })
    .refine((url) => !faultOf(url), {
      error: ({ input }) => faultOf(String(input)),
    })
    .describe("Plain http is only for loopback and private networks."),
  types: boundedList(z.array(typeSchema, "must be a list").min(1, "must name a type, or be left out"))
    .nullish()
    .describe("Default: all."),
  bands: bandsSchema.nullish().describe("Only events of orders in these bands. Default: all events."),
  sites: someSitesSchema.nullish().describe("Only what a token for these sites would see. Default: all events."),
  withOrder: z
    .boolean("must be true or false")
    .nullish()
    .describe("An order's event also has `order`, `reports` and `moreReports`, as they are when it is sent."),
  alerts: formSchema.nullish().describe("Sends what needs a person, in words and in this form, in place of events."),
});

export const webhookSchema = settingsSchema.refine(
  ({ alerts, types, bands, withOrder }) => !(alerts && (types || bands || withOrder)),
  { path: ["alerts"], error: "sends no events, so it takes no event type, band or order: only sites narrow it" },
);
export type WebhookInput = z.input<typeof webhookSchema>;

/** Null types, bands or sites are all of them. */
export const webhookInfoSchema = z.object({
  name: z.string(),
  url: z.string().describe("For alerts, only its scheme and host, since the rest is a secret."),
  types: z.array(typeSchema).nullable(),
  bands: z.array(z.enum(BANDS)).nullable(),
  sites: z.array(z.string()).nullable(),
  withOrder: z.boolean(),
  alerts: formSchema.nullable(),
  createdAt: timeSchema,
});
export type WebhookInfo = z.output<typeof webhookInfoSchema>;

export const webhookStateSchema = webhookInfoSchema.extend({
  stopped: z
    .boolean()
    .describe("Its receiver answered 410 Gone, or the queue was restored, so nothing is sent until a retry."),
  pending: z.int().describe("Events that wait for their first attempt, or are under way."),
  retrying: z.int().describe("Deliveries that have failed and will be tried again."),
  failed: z.int().describe("Deliveries that have used up their attempts."),
});
export type WebhookState = z.output<typeof webhookStateSchema>;

export const failureSchema = z.object({
  event: eventSchema.nullable().describe("Null for an alert."),
  attempts: z.int(),
  error: z.string(),
  lastTriedAt: timeSchema,
  retrying: z.boolean().describe("False once it has used up its attempts."),
});
export type Failure = z.output<typeof failureSchema>;

export const testResultSchema = z.object({
  error: z.string().nullable().describe("Why the receiver did not take it, or null if it did."),
});
export type TestResult = z.output<typeof testResultSchema>;
