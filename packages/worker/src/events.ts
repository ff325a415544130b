import { InvalidStateError, type Order } from "@bayline/core";
import { type Announcer, asError } from "@bayline/runtime";
import type { Intent } from "./steps.ts";

/** What a worker emits. An outcome is emitted once Redis has it, with the order as it then is. */
export interface WorkerEvents<Data = unknown> {
  /** The worker has the order, and its handler is about to start. */
  claimed: [order: Order<Data>];
  completed: [order: Order<Data>];
  assigned: [order: Order<Data>];
  /** It is on hold, or is routine and pausing because its mechanic is busy or off duty. */
  deferred: [order: Order<Data>];
  released: [order: Order<Data>];
  /** The handler threw or ran out of time, or its decision was refused. The order is now pausing, or parked. */
  failed: [order: Order<Data>, error: Error];
  /** The claim ended first, so the handler's decision was not carried out. The order is as it was claimed. */
  lost: [order: Order<Data>, error: Error];
  /** Redis could not be reached, or a listener threw. The worker goes on. */
  error: [error: Error];
}

/** What a worker means to do with an order, and for a failure, what was thrown. */
export interface Verdict {
  intent: Intent;
  thrown?: unknown;
}

const OUTCOMES = ["completed", "assigned", "deferred", "released", "failed"] as const;

/** Reading an order back costs Redis time, so a worker asks for it only when someone is listening. */
export function wantsOutcomes(announcer: Announcer<WorkerEvents>): boolean {
  return OUTCOMES.some((name) => announcer.isHeard(name));
}

export function announceOutcome(announcer: Announcer<WorkerEvents>, { intent, thrown }: Verdict, order: Order): void {
  if (intent.verb === "fail") announcer.announce("failed", order, asError(thrown));
  // Redis itself counts a failure for a critical whose mechanic is busy.
  else if (order.deferredFor === "failure")
    announcer.announce("failed", order, new InvalidStateError(`${order.reason}`));
  else if (intent.verb === "release") announcer.announce("released", order);
  else if (order.state === "completed" || order.state === "assigned") announcer.announce(order.state, order);
  else announcer.announce("deferred", order);
}
