import { once } from "node:events";
import {
  context,
  createTraceState,
  propagation,
  ROOT_CONTEXT,
  SpanKind,
  SpanStatusCode,
  trace,
} from "@opentelemetry/api";
import { InMemorySpanExporter, NodeTracerProvider, SimpleSpanProcessor } from "@opentelemetry/sdk-trace-node";
import { Worker } from "bayline";
import { expect, test } from "vitest";
import { afterUse, openQueue, order, waitFor } from "../support/index.ts";
import { openServer } from "../support/server.ts";

const TRACE_ID = "0af7651916cd43dd8448eb211c80319c";
const CALLER_ID = "b7ad6b7169203331";
const HEADERS = { traceparent: `00-${TRACE_ID}-${CALLER_ID}-01`, tracestate: "fleet=reno" };

function startSdk() {
  const exporter = new InMemorySpanExporter();
  new NodeTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] }).register();
  afterUse(() => [trace, context, propagation].map((api) => api.disable()));
  const named = (start) => exporter.getFinishedSpans().filter(({ name }) => name.startsWith(start));
  return { tracer: trace.getTracer("app"), named };
}

const idOf = (span) => span.spanContext().spanId;
const parentOf = (span) => span.parentSpanContext?.spanId;

/** Completes one order, with a span of the handler's own after an await. */
function workOnce(queue, tracer) {
  const handler = async () => {
    await queue.stats();
    tracer.startSpan("lookup").end();
    return { action: "complete" };
  };
  return once(new Worker(queue, handler), "completed");
}

test("an enqueue's trace continues in the handler that takes the order", async () => {
  const { tracer, named } = startSdk();
  const { queue, producer } = await openQueue();
  const request = tracer.startSpan("request");
  await context.with(trace.setSpan(ROOT_CONTEXT, request), () => producer.enqueue(order("RO-1", "major")));
  await workOnce(queue, tracer);
  const [[send], [handle], [lookup]] = [named(`send ${queue.name}`), named(`process ${queue.name}`), named("lookup")];
  expect([send, handle, lookup].map(parentOf)).toEqual([request, send, handle].map(idOf));
  expect(lookup.spanContext().traceId).toBe(request.spanContext().traceId);
  expect([send.kind, handle.kind]).toEqual([SpanKind.PRODUCER, SpanKind.CONSUMER]);
  expect(handle.attributes).toMatchObject({ "messaging.system": "bayline", "messaging.message.id": "RO-1" });
});

test("orders that share a script call keep their own traces, and a batch's orders share one", async () => {
  const { named } = startSdk();
  const { queue, producer } = await openQueue();
  await Promise.all([producer.enqueue(order("A", "major")), producer.enqueue(order("B", "major"))]);
  await producer.enqueueMany([order("C", "major"), order("D", "major")]);
  await producer.enqueue(order("A", "major"));
  new Worker(queue, () => ({ action: "complete" }), { concurrency: 4 });
  await waitFor(() => named("process").length === 4, "every handler");
  const [a, b, batch] = named("send");
  expect(named("process").map(parentOf)).toEqual([a, b, batch, batch].map(idOf));
  expect(batch.attributes["messaging.batch.message_count"]).toBe(2);
});

test("a failure marks its span, and the retry is in the same trace", async () => {
  const { named } = startSdk();
  const { queue, producer } = await openQueue();
  await producer.enqueue(order("RO-1", "major"));
  const worker = new Worker(queue, () => (named("process").length ? { action: "complete" } : JSON.parse("{")));
  await once(worker, "failed");
  await Promise.all([once(worker, "completed"), producer.resume("RO-1")]);
  expect(named("process").map(({ status }) => status.code)).toEqual([SpanStatusCode.ERROR, SpanStatusCode.UNSET]);
  expect(named("process").map(parentOf)).toEqual([idOf(named("send")[0]), idOf(named("send")[0])]);
  await producer.enqueue(order("RO-1", "major", { vehicle: "another" })).catch(() => {});
  const errorTypes = (name) => named(name).map(({ attributes }) => attributes["error.type"]);
  expect(errorTypes("process")).toEqual(["SyntaxError", undefined]);
  expect(errorTypes("send")).toEqual([undefined, "CONFLICT"]);
});

test("an enqueue that was not sampled has a handler that is not sampled", async () => {
  const { tracer, named } = startSdk();
  const { queue, producer } = await openQueue();
  const unsampled = { traceId: TRACE_ID, spanId: CALLER_ID, traceFlags: 0, traceState: createTraceState("a=1") };
  await context.with(trace.setSpanContext(ROOT_CONTEXT, unsampled), () => producer.enqueue(order("RO-1", "major")));
  await workOnce(queue, tracer);
  expect(named("")).toEqual([]);
});

test("with no SDK nothing is stored, and the order's handler starts a trace of its own", async () => {
  const { queue, producer } = await openQueue();
  await producer.enqueue(order("RO-1", "major"));
  expect((await queue.get("RO-1")).trace).toBeNull();
  const { tracer, named } = startSdk();
  await tracer.startActiveSpan("start-up", () => workOnce(queue, tracer));
  expect(named("process").map(parentOf)).toEqual([undefined]);
});

test.each(["with", "without"])("a request's trace reaches the handler through a service %s an SDK", async (sdk) => {
  const { queue, api } = await openServer();
  let started = sdk === "with" ? startSdk() : undefined;
  expect((await api("POST /v1/orders", order("RO-1", "major"), { headers: HEADERS })).status).toBe(201);
  started ??= startSdk();
  await workOnce(queue, started.tracer);
  const [[send], [handle]] = [started.named("send"), started.named("process")];
  expect([send && parentOf(send), parentOf(handle)]).toEqual(send ? [CALLER_ID, idOf(send)] : [undefined, CALLER_ID]);
  expect(send !== undefined).toBe(sdk === "with");
  expect([handle.spanContext().traceId, handle.spanContext().traceState.get("fleet")]).toEqual([TRACE_ID, "reno"]);
});

test("a claim over HTTP is given the trace, and a malformed header costs no order", async () => {
  const { api } = await openServer();
  const malformed = ["nonsense", `00-${"0".repeat(32)}-${CALLER_ID}-01`];
  await api("POST /v1/orders", [order("traced", "critical")], { headers: HEADERS });
  for (const traceparent of malformed)
    await api("POST /v1/orders", order(traceparent, "major"), { headers: { traceparent } });
  const traces = [];
  for (const _ of [1, 2, 3]) traces.push((await api("POST /v1/claims", {})).body.order.trace);
  expect(traces).toEqual([HEADERS, null, null]);
});
