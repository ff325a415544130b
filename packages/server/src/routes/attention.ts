import { attentionOptionsSchema, attentionSchema, itemIdsSchema, readAttention, sitesFor } from "@bayline/store";
import { z } from "zod";
import { producerFor } from "../access/actors.ts";
import { type Route, route } from "../http/route.ts";
import { siteQuerySchema } from "../schemas/inputs.ts";

const { kinds, limit } = attentionOptionsSchema.shape;

export const ATTENTION_ROUTES: Route[] = [
  route({
    at: "GET /v1/attention",
    name: "getAttention",
    summary: "What needs a person, worst first, and how many there are of each kind.",
    role: "viewer",
    query: siteQuerySchema.extend({ kind: kinds, limit }),
    answers: { 200: attentionSchema },
    handle: ({ store, caller, query: { site, kind, limit } }) =>
      readAttention(
        store,
        { sites: sitesFor(caller, site, "site"), kinds: kind, limit },
        { inHaste: kind?.length !== 1 },
      ),
  }),
  route({
    at: "POST /v1/attention/dismiss",
    name: "dismissItems",
    summary: "Mark what a sync left as seen, or dismiss a silent source.",
    role: "shop",
    plansAfresh: true,
    body: z.strictObject({ ids: itemIdsSchema }),
    answers: { 200: z.object({ dismissed: z.int() }) },
    handle: (call) => producerFor(call).dismiss(call.body.ids),
  }),
];
