import { type Claim, claimerSchema, claimSchema } from "@bayline/core";
import { sitesFor } from "@bayline/store";
import { claimOptionsSchema, Dispatcher } from "@bayline/worker";
import { problemOf } from "../http/problem.ts";
import { type Call, type Route, route, untilGone } from "../http/route.ts";

const claimRequestSchema = claimerSchema.omit({ by: true }).extend({
  name: claimerSchema.shape.name.describe(
    "Shown as the holder. Default: the token's name, which events record anyway.",
  ),
  waitMs: claimOptionsSchema.shape.waitMs,
});

/** If this fails, the lease brings the order back. */
async function giveBack({ logger }: Call, dispatcher: Dispatcher, claim: Claim, reason: string): Promise<void> {
  await dispatcher.release(claim, { reason }).catch((error: unknown) => {
    logger?.warn({ err: error }, "could not give back a claim that nobody received");
  });
}

export const CLAIM_ROUTES: Route[] = [
  route({
    at: "POST /v1/claims",
    name: "claim",
    summary: "Take the best order that this claimer may, under a lease. 204 if there is none.",
    role: "shop",
    body: claimRequestSchema,
    answers: { 200: claimSchema, 204: null },
    handle: async (call) => {
      const { caller, authenticator, queue, request, reply } = call;
      const { waitMs, name = caller.name, ...options } = call.body;
      if (options.site !== undefined) sitesFor(caller, [options.site], "site");
      if (options.site === undefined || options.sites) options.sites = sitesFor(caller, options.sites, "sites");
      const dispatcher = new Dispatcher(queue, { ...options, name, by: caller.name });
      const claim = await dispatcher.claim({ waitMs, signal: untilGone(call) });
      if (claim === null) return null;
      const refusal = waitMs > 0 ? await authenticator.admit(caller.secret).then(() => {}, problemOf) : undefined;
      if (refusal?.status === 401) {
        await giveBack(call, dispatcher, claim, "its token was revoked while it waited");
        throw refusal;
      }
      // With a key the client will ask again, and must then be given a claim that still works.
      if (reply.raw.destroyed && request.headers["idempotency-key"] === undefined)
        await giveBack(call, dispatcher, claim, "the client hung up");
      return claim;
    },
  }),
];
