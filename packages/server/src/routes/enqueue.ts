import {
  enqueuedSchema,
  LimitError,
  type OrderInput,
  orderIdSchema,
  orderSchema,
  type TraceHeaders,
  ValidationError,
} from "@bayline/core";
import type { Producer } from "@bayline/producer";
import { z } from "zod";
import { producerFor } from "../access/actors.ts";
import { fieldOf, Problem, problemSchema, statusOf } from "../http/problem.ts";
import { type Call, type Route, route } from "../http/route.ts";
import { rejectedSchema } from "../schemas/results.ts";

const resultsSchema = z.array(z.union([enqueuedSchema, rejectedSchema]));
type Results = z.output<typeof resultsSchema>;

/** The answer has a result for each, and writing out more would keep other requests waiting. */
const MOST_ORDERS = 100_000;

async function enqueueMany(producer: Producer, orders: OrderInput[]): Promise<Results> {
  if (orders.length > MOST_ORDERS) {
    throw new LimitError(`the list has more than ${MOST_ORDERS} items: split it`, { field: "body" });
  }
  const results = await producer.enqueueMany(orders);
  const rejected = results.filter((result) => result.outcome === "rejected");
  const [first] = rejected;
  if (first === undefined) return results;
  const full = rejected.find(({ error }) => statusOf(error) === 503)?.error;
  if (full) throw new Problem(full.code, full.message, undefined, { refusal: full.refusal, results });
  const place = results.indexOf(first);
  const detail = `${rejected.length} of ${results.length} orders were rejected, and any others went in. The first, at index ${place}: ${first.error.message}`;
  const field = fieldOf(first.error) ?? "body";
  throw new Problem("VALIDATION", detail, field === "body" ? `${place}` : `${place}.${field}`, { results });
}

function traceOf({ request }: Call): TraceHeaders | undefined {
  const { traceparent, tracestate } = request.headers;
  return traceparent ? { traceparent: String(traceparent), tracestate: tracestate?.toString() } : undefined;
}

export const ENQUEUE_ROUTES: Route[] = [
  route({
    at: "POST /v1/orders",
    name: "enqueue",
    summary: "Enqueue one order, or an array. If any of an array is rejected, the others go in and the answer is 400.",
    role: "producer",
    mechanics: true,
    passes: z.union([orderSchema, z.array(orderSchema).max(MOST_ORDERS)]),
    query: z.strictObject({
      joins: orderIdSchema.optional().describe("For one report: the open order of its vehicle to merge it into."),
    }),
    answers: { 200: z.union([enqueuedSchema, resultsSchema]), 201: enqueuedSchema },
    problem: problemSchema.extend({ results: resultsSchema.optional().describe("For an array: one for each order.") }),
    handle: async (call) => {
      const producer = producerFor(call, traceOf(call));
      if (Array.isArray(call.body) && call.query.joins !== undefined) {
        throw new ValidationError("joins is for one report, and the body is a list", { field: "joins" });
      }
      if (Array.isArray(call.body)) return enqueueMany(producer, call.body);
      const result = await producer.enqueue(call.body as OrderInput, call.query);
      if (result.outcome === "created") call.reply.code(201);
      return result;
    },
  }),
];
