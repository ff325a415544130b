import { nameKey, storedOrderSchema } from "@bayline/core";
import { audit, CAUSES, type Passing } from "@bayline/insight";
import { isOpenTo } from "@bayline/store";
import { z } from "zod";
import { type Call, type Route, route } from "../http/route.ts";
import { timeSchema } from "../schemas/results.ts";

/** Behind a long backlog, thousands of orders go ahead. */
const MOST_LISTED = 100;

const spansSchema = z.array(z.looseObject({ from: timeSchema, to: timeSchema, ms: z.number() }));

const auditSchema = z.looseObject({
  order: storedOrderSchema,
  asOf: timeSchema,
  waitedMs: z
    .number()
    .describe("From its report, or the day planned, until it first had a holder, or else closed, or else `asOf`."),
  firstTakenAt: timeSchema.nullable(),
  periods: spansSchema.describe("Its whole time in the queue, each period with its `standing`."),
  lanes: spansSchema.describe("Its lanes while it had no holder."),
  ahead: z
    .array(z.looseObject({ orderId: z.string(), at: timeSchema, cause: z.string() }))
    .describe(`The first ${MOST_LISTED} orders that went ahead of it and that the token may see, and every override.`),
  aheadByCause: z.record(z.string(), z.int()).describe("Counts all that went ahead."),
  causes: z.record(z.string(), z.string()).describe("What each cause means."),
  caveats: z.array(z.string()),
});

function listedOf(ahead: readonly Passing[], { caller }: Call): Passing[] {
  const siteKeys = caller.sites?.map(nameKey);
  return ahead
    .filter((passing) => isOpenTo(passing, siteKeys))
    .filter(({ override }, place) => place < MOST_LISTED || override);
}

export const AUDIT_ROUTE: Route = route({
  at: "GET /v1/orders/{id}/audit",
  name: "auditOrder",
  summary: "How long an order waited, and what went ahead of it and why.",
  role: "viewer",
  answers: { 200: auditSchema as z.ZodType },
  handle: async (call) => {
    const answer = await audit(call.queue, call.subject);
    return { ...answer, ahead: listedOf(answer.ahead, call), causes: CAUSES };
  },
});
