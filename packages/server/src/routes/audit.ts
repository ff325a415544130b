import { nameKey } from "@bayline/core";
import { audit, auditSchema, CAUSES, type Passing } from "@bayline/insight";
import { isOpenTo } from "@bayline/store";
import { z } from "zod";
import { type Call, type Route, route } from "../http/route.ts";

/** Behind a long backlog, thousands of orders go ahead. */
const MOST_LISTED = 100;

const answerSchema = auditSchema.extend({
  ahead: auditSchema.shape.ahead.describe(
    `The first ${MOST_LISTED} orders that went ahead of it and that the token may see, and every override.`,
  ),
  causes: z.record(z.string(), z.string()).describe("What each cause means."),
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
  answers: { 200: answerSchema },
  handle: async (call) => {
    const answer = await audit(call.queue, call.subject);
    return { ...answer, ahead: listedOf(answer.ahead, call), causes: CAUSES };
  },
});
