import { setImmediate as nextTurn } from "node:timers/promises";
import {
  BaylineError,
  ConnectionError,
  type Enqueued,
  type EnqueueResult,
  LimitError,
  OutcomeUnknownError,
  parseOrder,
  type TraceHeaders,
} from "@bayline/core";
import {
  CHUNK_WEIGHT,
  enqueueReports,
  type PreparedReport,
  prepareReport,
  type Store,
  withinSites,
} from "@bayline/store";

/** Enough that Node validates the next chunk while Redis stores the last. */
const CHUNKS_IN_FLIGHT = 4;
/** Checking orders gives way to the rest of the process this often. Bad ones are never sent, so nothing else would. */
const TURN_MS = 20;

function rejected(order: unknown, error: BaylineError): EnqueueResult {
  const orderId = (order as { orderId?: unknown } | null | undefined)?.orderId;
  return { orderId: typeof orderId === "string" ? orderId : undefined, outcome: "rejected", error };
}

/** Enqueues orders in their order, in chunks that each occupy Redis only briefly. */
export async function enqueueMany(
  store: Store,
  orders: readonly unknown[],
  by: string,
  trace: TraceHeaders | undefined,
): Promise<EnqueueResult[]> {
  const results = new Array<EnqueueResult>(orders.length);
  const sending: Promise<void>[] = [];
  let failure: unknown;
  let someStored = false;
  let turnEnds = performance.now() + TURN_MS;

  async function send(chunk: PreparedReport[], places: number[]): Promise<void> {
    let outcomes: (Enqueued | BaylineError)[] = [];
    try {
      outcomes = await enqueueReports(store, chunk, by);
      someStored = true;
    } catch (error) {
      // A full Redis refuses a chunk whole, so the caller can be told exactly which orders are not in.
      if (error instanceof LimitError) outcomes = chunk.map(() => error);
      else if (!(failure instanceof OutcomeUnknownError)) failure = error;
    }
    outcomes.forEach((outcome, index) => {
      const place = places[index] as number;
      results[place] = outcome instanceof BaylineError ? rejected(orders[place], outcome) : outcome;
    });
  }

  for (let next = 0; next < orders.length && failure === undefined; ) {
    const chunk: PreparedReport[] = [];
    const places: number[] = [];
    for (let weight = 0; next < orders.length && weight < CHUNK_WEIGHT; next++) {
      try {
        const report = prepareReport(withinSites(store, parseOrder(orders[next], store.clock)), trace);
        chunk.push(report);
        places.push(next);
        weight += report.weight;
      } catch (error) {
        if (!(error instanceof BaylineError)) throw error;
        results[next] = rejected(orders[next], error);
      }
      if (performance.now() > turnEnds) {
        await nextTurn();
        turnEnds = performance.now() + TURN_MS;
      }
    }
    if (chunk.length > 0) sending.push(send(chunk, places));
    if (sending.length >= CHUNKS_IN_FLIGHT) await sending.shift();
  }
  await Promise.all(sending);
  if (failure instanceof ConnectionError && someStored) {
    throw new OutcomeUnknownError(
      `only some of the orders went in, and it is safe to enqueue them all again: ${failure.message}`,
    );
  }
  if (failure !== undefined) throw failure;
  return results;
}
