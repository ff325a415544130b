// The library's objects, acting in the caller's name.
import type { TraceHeaders } from "@bayline/core";
import { Assigner } from "@bayline/floor";
import { Producer } from "@bayline/producer";
import { Dispatcher } from "@bayline/worker";
import type { Call } from "../http/route.ts";

export function producerFor({ queue, caller }: Call, trace?: TraceHeaders): Producer {
  return new Producer(queue, { name: caller.name, trace });
}

export function assignerFor({ queue, caller }: Call): Assigner {
  return new Assigner(queue, { name: caller.name });
}

export function dispatcherFor({ queue, caller }: Call, leaseMs?: number): Dispatcher {
  return new Dispatcher(queue, { name: caller.name, leaseMs });
}
