import {
  type ClaimRef,
  type Completion,
  claimerSchema,
  claimSchema,
  completedSchema,
  completionSchema,
  type HolderOptions,
  holderSchema,
  holdSchemas,
  personSchema,
  remarkSchema,
  storedOrderSchema,
  textSchema,
  ValidationError,
} from "@bayline/core";
import { z } from "zod";
import { assignerFor, dispatcherFor, producerFor } from "../access/actors.ts";
import { requireRole } from "../access/caller.ts";
import { type Call, type Route, route } from "../http/route.ts";
import { BY, mayGiveReasonSchema } from "../schemas/inputs.ts";

const tokenSchema = textSchema.min(1, "must not be empty").max(200, "must be a claim's token").describe("The claim's.");
/** The ways to act on an order that someone has taken: as its claimer, by naming its mechanic, or by force. */
const WHO = { token: tokenSchema.optional(), ...holderSchema.shape };
type Who = HolderOptions & { token?: string | undefined };

const STILL_OPEN_SHOWN = 20;

function claimOf(call: Call<Who>): ClaimRef {
  return { order: { orderId: call.subject }, token: call.body.token as string };
}

/** The options of a call by id, as a person makes it; or undefined for a claimer's, which has its token. */
function byId<Body extends Who>({ body, caller }: Call<Body>): Omit<Body, "token"> | undefined {
  const { token, ...options } = body;
  for (const field of ["token", "force", "mechanic"] as const) {
    if (body[field] && !(field === "mechanic" && caller.mechanic)) requireRole(caller, "shop", field);
    if (token !== undefined && field !== "token" && body[field] !== undefined) {
      throw new ValidationError(`${field} can't go with a claim's token: give one`, { field });
    }
  }
  return token === undefined ? { mechanic: caller.mechanic, ...options } : undefined;
}

async function boundCompletion({ caller: { sites }, queue }: Call, completion: Completion): Promise<Completion> {
  if (sites === undefined || completion.stillOpenCount === 0) return completion;
  const open = await queue.list({ vehicle: completion.order.vehicle, sites, state: "open", limit: 0 });
  return { ...completion, stillOpen: open.slice(0, STILL_OPEN_SHOWN), stillOpenCount: open.length };
}

export const SETTLE_ROUTES: Route[] = [
  route({
    at: "POST /v1/orders/{id}/complete",
    name: "completeOrder",
    summary: "Close an order as done. This neither certifies the repair nor clears an out-of-service hold.",
    role: "shop",
    mechanics: true,
    body: completionSchema.omit(BY).extend(WHO),
    answers: { 200: completedSchema },
    handle: async (call) => {
      const options = byId(call);
      const { reason, note, resolution } = call.body;
      const completion = options
        ? await producerFor(call).complete(call.subject, options)
        : await dispatcherFor(call).complete(claimOf(call), { reason, note, resolution });
      return boundCompletion(call, completion);
    },
  }),
  route({
    at: "POST /v1/orders/{id}/release",
    name: "releaseOrder",
    summary: "Put a claimed or assigned order back in its old place.",
    role: "shop",
    mechanics: true,
    body: mayGiveReasonSchema.extend(WHO),
    answers: { 200: storedOrderSchema },
    handle: async (call) => {
      const options = byId(call);
      if (options) return producerFor(call).release(call.subject, options);
      return dispatcherFor(call).release(claimOf(call), { reason: call.body.reason });
    },
  }),
  route({
    at: "POST /v1/orders/{id}/defer",
    name: "deferOrder",
    summary: "Put an order on hold. It keeps aging. One that somebody has taken needs the shop role.",
    role: "producer",
    mechanics: true,
    // This is the wider of the two limits. The library then applies the one for the queue's clock.
    body: holdSchemas.manual.omit(BY).extend(WHO),
    answers: { 200: storedOrderSchema },
    handle: async (call) => {
      const options = byId(call);
      if (options) return producerFor(call).defer(call.subject, options);
      const { reason, until, vehicleStays } = call.body;
      return dispatcherFor(call).defer(claimOf(call), { reason, until, vehicleStays });
    },
  }),
  route({
    at: "POST /v1/orders/{id}/start",
    name: "startOrder",
    summary: "Record that the mechanic has begun an assigned order.",
    role: "shop",
    mechanics: true,
    body: mayGiveReasonSchema.extend(WHO),
    answers: { 200: storedOrderSchema },
    handle: async (call) => {
      const options = byId(call);
      if (options) return producerFor(call).start(call.subject, options);
      if (call.body.reason !== undefined) {
        throw new ValidationError("reason is not recorded for a start by token: send it as a note", {
          field: "reason",
        });
      }
      return dispatcherFor(call).start(claimOf(call));
    },
  }),
  route({
    at: "POST /v1/orders/{id}/renew",
    name: "renewClaim",
    summary: "Start a claim's lease again.",
    role: "shop",
    body: z.strictObject({
      token: tokenSchema,
      leaseMs: claimerSchema.shape.leaseMs
        .unwrap()
        .optional()
        .describe("Default: the length that the claim was made with."),
    }),
    answers: { 200: storedOrderSchema },
    handle: (call) => dispatcherFor(call, call.body.leaseMs).renew(claimOf(call)),
  }),
  route({
    at: "POST /v1/orders/{id}/fail",
    name: "failClaim",
    summary: "Pause a claimed order, for longer each time. The fifth failure parks a routine one.",
    role: "shop",
    body: z.strictObject({ token: tokenSchema, reason: textSchema.optional().describe("What went wrong.") }),
    answers: { 200: storedOrderSchema },
    handle: (call) => dispatcherFor(call).fail(claimOf(call), call.body.reason),
  }),
  route({
    at: "POST /v1/orders/{id}/assign",
    name: "assignOrder",
    summary: "Hand a claimed order to a mechanic. With a reason and no token, assign any open order out of turn.",
    role: "shop",
    body: personSchema.extend({ token: WHO.token, reason: remarkSchema.optional() }),
    answers: { 200: claimSchema },
    handle: async (call) => {
      const { token, reason, ...person } = call.body;
      if (token === undefined) return assignerFor(call).override(call.subject, { ...person, reason: reason as string });
      return { order: await dispatcherFor(call).assign(claimOf(call), { ...person, reason }), token };
    },
  }),
];
