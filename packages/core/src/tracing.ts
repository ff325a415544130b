// Carries an enqueue's trace to the handler that takes its order. Only OpenTelemetry's API is used, which does nothing
// until the program registers an SDK.

import {
  type Attributes,
  type Context,
  context,
  createTraceState,
  isSpanContextValid,
  ROOT_CONTEXT,
  type Span,
  SpanKind,
  SpanStatusCode,
  trace,
} from "@opentelemetry/api";
import { BaylineError, messageOf } from "./errors.ts";
import type { Order } from "./order.ts";

/**
 * W3C Trace Context's two headers. The form is fixed, rather than left to each program's propagator, so that any language
 * can read it, and a service with no SDK can pass it on.
 */
export type TraceHeaders = NonNullable<Order["trace"]>;

/** Later versions may add fields at the end. */
const TRACEPARENT = /^(?!ff)[\da-f]{2}-(?<traceId>[\da-f]{32})-(?<spanId>[\da-f]{16})-(?<flags>[\da-f]{2})(?:$|-)/;

/** A malformed header is passed over, as the standard asks: it must never cost an order. */
function contextOf(headers: TraceHeaders | null | undefined): Context {
  const parts = headers && TRACEPARENT.exec(headers.traceparent)?.groups;
  if (!parts) return ROOT_CONTEXT;
  return trace.setSpanContext(ROOT_CONTEXT, {
    traceId: parts.traceId as string,
    spanId: parts.spanId as string,
    traceFlags: Number.parseInt(parts.flags as string, 16),
    traceState: headers.tracestate ? createTraceState(headers.tracestate) : undefined,
    isRemote: true,
  });
}

function headersOf(span: Span): TraceHeaders | undefined {
  const own = span.spanContext();
  if (!isSpanContextValid(own)) return undefined;
  const traceparent = `00-${own.traceId}-${own.spanId}-${own.traceFlags.toString(16).padStart(2, "0")}`;
  return { traceparent, tracestate: own.traceState?.serialize() || undefined };
}

/** Named as OpenTelemetry's conventions for messaging have it. */
function startSpan(operation: "send" | "process", queue: string, parent: Context, about: Attributes): Span {
  const attributes = {
    "messaging.system": "bayline",
    "messaging.destination.name": queue,
    "messaging.operation.name": operation,
    "messaging.operation.type": operation,
    ...about,
  };
  const kind = operation === "send" ? SpanKind.PRODUCER : SpanKind.CONSUMER;
  // The tracer is not kept, since the SDK may be registered later.
  return trace.getTracer("bayline").startSpan(`${operation} ${queue}`, { kind, attributes }, parent);
}

/** `_OTHER` is the conventions' word for an error of no known type. */
function errorTypeOf(error: unknown): string {
  if (error instanceof BaylineError) return error.code;
  return error instanceof Error ? error.name : "_OTHER";
}

async function endingAfter<Result>(span: Span, work: () => Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    span.recordException(error instanceof Error ? error : messageOf(error));
    span.setAttribute("error.type", errorTypeOf(error));
    span.setStatus({ code: SpanStatusCode.ERROR, message: messageOf(error) });
    throw error;
  } finally {
    span.end();
  }
}

export interface Sending {
  queue: string;
  /** One order's id, or the size of a batch. */
  orders: string | number;
  /** The trace to continue when no span is active. */
  parent: TraceHeaders | undefined;
}

/** Runs an enqueue in a span. `send` is given what to store with each order, which is nothing if there is no trace. */
export function traceEnqueue<Result>(
  { queue, orders, parent }: Sending,
  send: (headers: TraceHeaders | undefined) => Promise<Result>,
): Promise<Result> {
  const active = context.active();
  const about =
    typeof orders === "string" ? { "messaging.message.id": orders } : { "messaging.batch.message_count": orders };
  const span = startSpan("send", queue, parent && !trace.getSpan(active) ? contextOf(parent) : active, about);
  return endingAfter(span, () => send(headersOf(span)));
}

/** Runs a handler in a span under its order's enqueue, and never under whatever was active when its worker was made. */
export function traceHandler<Result>(queue: string, order: Order, handle: () => Promise<Result>): Promise<Result> {
  const about = { "messaging.message.id": order.orderId, "bayline.band": order.severityBand };
  const span = startSpan("process", queue, contextOf(order.trace), about);
  return endingAfter(span, () => context.with(trace.setSpan(ROOT_CONTEXT, span), handle));
}
