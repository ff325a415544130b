import { compareEventIds, type Order, parse, type QueueEvent, timeSchema } from "@bayline/core";
import { z } from "zod";
import type { Store } from "../store.ts";
import { readEvents, walkEventsBack } from "./events.ts";
import { readInfo } from "./info.ts";
import { PAGE_SIZE, readOrders, walk } from "./orders.ts";

const scanOptionsSchema = z.strictObject({
  changedSince: timeSchema(0).optional().describe("Only the orders that have had an event at or after this time."),
});
export type ScanOptions = z.input<typeof scanOptionsSchema>;

function newIdsIn(events: QueueEvent[], given: ReadonlySet<string>): string[] {
  return [...new Set(events.flatMap(({ orderId }) => (orderId === undefined || given.has(orderId) ? [] : [orderId])))];
}

/** Pages of the ids of the orders that have had an event since `after`, less those in `given`. */
export async function* changedSince(store: Store, after: string, given: ReadonlySet<string>): AsyncGenerator<string[]> {
  const { lastEventId } = await readInfo(store);
  for (let cursor = after; compareEventIds(cursor, lastEventId) < 0; ) {
    const events = await readEvents(store, { after: cursor, limit: PAGE_SIZE });
    const ids = newIdsIn(events, given);
    if (ids.length > 0) yield ids;
    cursor = events.at(-1)?.id ?? lastEventId;
  }
}

/**
 * A change can move an order into the part of an index that has already been read. Every such change writes an event, so
 * the events name all the orders that were missed. HSCAN would need no such step, but its cursor means nothing after a
 * restart or a failover.
 */
async function* readPages(store: Store, given: ReadonlySet<string>): AsyncGenerator<Order[]> {
  const { lastEventId } = await readInfo(store);
  for (const source of ["vehicles", "closed"] as const) {
    for await (const { orders } of walk(store, { source })) yield orders;
  }
  for await (const ids of changedSince(store, lastEventId, given)) yield (await readOrders(store, ids)).orders;
}

async function* readChanged(store: Store, since: number, given: ReadonlySet<string>): AsyncGenerator<Order[]> {
  for await (const events of walkEventsBack(store, since, PAGE_SIZE)) {
    const ids = newIdsIn(events, given);
    if (ids.length > 0) yield (await readOrders(store, ids)).orders;
  }
}

/** Every order that is kept from start to end, exactly once. One that is added or deleted meanwhile is given at most once. */
export async function* scanOrders(store: Store, options: ScanOptions = {}): AsyncGenerator<Order> {
  const { changedSince: since } = parse(scanOptionsSchema, options, "the options");
  const given = new Set<string>();
  for await (const orders of since === undefined ? readPages(store, given) : readChanged(store, since, given)) {
    for (const order of orders) {
      if (given.has(order.orderId)) continue;
      given.add(order.orderId);
      yield order;
    }
  }
}
