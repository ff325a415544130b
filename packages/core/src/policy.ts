import { z } from "zod";
import type { RefusalName } from "./refusals/index.ts";
import { DAY, HOUR } from "./time.ts";

/** Long enough to mean "never", and short enough that a time plus a duration keeps to 13 digits. */
export const MAX_DURATION = 80 * 365 * DAY;

const DURATION: RefusalName = "badDuration";
const duration: z.ZodNumber = z.int(DURATION).min(1, DURATION).max(MAX_DURATION, DURATION);

export const policySchema = z.strictObject({
  minorRisesAfterMs: duration.describe("The age at which a minor joins the major lane. Default: 5 days."),
  minorEscalatesAfterMs: duration.describe("The age at which a minor joins the escalated lane. Default: 30 days."),
  majorEscalatesAfterMs: duration.describe("The age at which a major joins the escalated lane. Default: 1 day."),
  hardDeadlineLeadMs: duration.describe(
    "How long before its hard deadline a routine order goes to the front of the escalated lane. Default: 7 days.",
  ),
  criticalSlaMs: duration.describe("The default time to complete a critical. Default: 4 hours."),
  majorSlaMs: duration.describe("The default time to complete a major. Default: 3 days."),
  minorSlaMs: duration.describe("The default time to complete a minor. Default: 30 days."),
  retentionMs: duration.describe("How long a closed order and its events are kept. Default: 2 years."),
  finishVisits: z
    .boolean("must be true or false")
    .describe(
      "Whether a shop's mechanics are given the other orders of a truck that is in, out of turn. Default: true.",
    ),
});

export type Policy = z.output<typeof policySchema>;

/** The fields to change; the others keep their values. */
export const policyChangeSchema = policySchema.partial();
export type PolicyChange = z.input<typeof policyChangeSchema>;

export const DEFAULT_POLICY: Readonly<Policy> = {
  minorRisesAfterMs: 5 * DAY,
  minorEscalatesAfterMs: 30 * DAY,
  majorEscalatesAfterMs: DAY,
  hardDeadlineLeadMs: 7 * DAY,
  criticalSlaMs: 4 * HOUR,
  majorSlaMs: 3 * DAY,
  minorSlaMs: 30 * DAY,
  retentionMs: 731 * DAY,
  finishVisits: true,
};

/** The policy that held before a queue's first `policy-changed` event. Takes what `queue.info()` gives. */
export function firstPolicyOf({ firstFormat }: { firstFormat: number }): Policy {
  return {
    ...DEFAULT_POLICY,
    ...(firstFormat < 3 && { retentionMs: 400 * DAY }),
    ...(firstFormat < 2 && { minorEscalatesAfterMs: 14 * DAY }),
  };
}

/** Takes a time as its reader would write it. */
export function deletionInWords(upTo: string): string {
  return `Retention has deleted records dated up to ${upTo}, so some may be missing.`;
}
