import {
  LIMITS,
  LimitError,
  type OrderUpdate,
  parse,
  retunedSchema,
  storedOrderSchema,
  type UpdateOptions,
  updateOptionsSchema,
  updateSchema,
} from "@bayline/core";
import { applyVerb, PLAIN_VERBS, retuningSchema } from "@bayline/producer";
import { z } from "zod";
import { producerFor } from "../access/actors.ts";
import { requireRole } from "../access/caller.ts";
import { type Route, route } from "../http/route.ts";
import { BY, mustGiveReasonSchema } from "../schemas/inputs.ts";

const retuneSchema = mustGiveReasonSchema.extend({
  changes: z.array(retuningSchema, "must be a list of { orderId, severityBand }").max(LIMITS.retunePairs),
});

export const CORRECTION_ROUTES: Route[] = [
  route({
    at: "PATCH /v1/orders/{id}",
    name: "updateOrder",
    summary: "Change the fields given. Null returns one to its default. Taking off outOfService needs an admin.",
    role: "producer",
    passes: updateSchema.extend(updateOptionsSchema.omit(BY).shape),
    answers: { 200: storedOrderSchema },
    handle: async (call) => {
      parse(z.object({}, "must be an object"), call.body, "the body");
      const { reason, force, ...changes } = call.body as OrderUpdate & UpdateOptions;
      if (force) requireRole(call.caller, "admin", "force");
      return producerFor(call).update(call.subject, changes, { reason, force });
    },
  }),
  ...PLAIN_VERBS.map((verb) =>
    route({
      at: `POST /v1/orders/{id}/${verb.name}`,
      name: `${verb.name}Order`,
      summary: `${verb.summary.replace(/^./, (first) => first.toUpperCase())}.`,
      role: "producer",
      mechanics: verb.name === "note" || undefined,
      body: verb.options.omit(BY),
      answers: { 200: storedOrderSchema },
      handle: (call) => applyVerb(producerFor(call), verb, call.subject, call.body),
    }),
  ),
  route({
    at: "POST /v1/retunes",
    name: "retune",
    summary: "Change many orders' bands at once. Each keeps its age.",
    role: "producer",
    passes: retuneSchema,
    answers: { 200: retunedSchema },
    handle: async (call) => {
      const { changes } = Object(call.body);
      if (changes?.length > LIMITS.retunePairs) {
        throw new LimitError(`changes has more than ${LIMITS.retunePairs} orders: split it`, { field: "changes" });
      }
      // Only up to the first bad one: describing the faults of thousands would keep other requests waiting.
      const bad = Array.isArray(changes)
        ? changes.findIndex((change) => !retuningSchema.safeParse(change).success)
        : undefined;
      const body = bad === undefined ? call.body : { ...Object(call.body), changes: changes.slice(0, bad + 1) };
      return producerFor(call).retune(changes, { reason: parse(retuneSchema, body, "the body").reason });
    },
  }),
];
