// Many orders with their events, for a reader that looks back over a period.
import type { Order, QueueEvent } from "@bayline/core";
import ordersScript from "../lua/scripts/orders.lua";
import { type Stored, storedIn } from "../record.ts";
import type { Store } from "../store.ts";
import { readChains } from "./events.ts";
import { readInfo } from "./info.ts";
import { type OrdersResult, PAGE_SIZE } from "./orders.ts";
import { changedSince } from "./scan.ts";

/** An order without its summary and data, and the newest of its events. */
export type Head = Pick<Stored, "order" | "lastEventId">;

export interface PastEvent extends QueueEvent {
  /** A guess at `takenAt`, for an event that an older release wrote. */
  likelySite?: string;
}

/** An order without its summary and data, and the events that made it so, oldest first. */
export interface History {
  order: Order;
  events: PastEvent[];
}

/** The orders that were open at some time between these two. */
export interface Window {
  closedSince: number;
  reportedBefore: number;
}

async function readBrief(store: Store, input: object): Promise<{ heads: Head[]; after: string | undefined }> {
  const { result, attachments } = await store.read<OrdersResult>(ordersScript, { ...input, brief: true });
  return { heads: storedIn(attachments, result.orders, result.timeAndPolicy), after: result.after };
}

/** An unknown id is passed over. */
export async function readHeads(store: Store, ids: readonly string[]): Promise<Head[]> {
  const heads: Head[] = [];
  for (let first = 0; first < ids.length; first += PAGE_SIZE) {
    heads.push(...(await readBrief(store, { source: "ids", ids: ids.slice(first, first + PAGE_SIZE) })).heads);
  }
  return heads;
}

/** An order that retention has deleted since its head was read is passed over. */
export async function readHistories(store: Store, heads: readonly Head[]): Promise<History[]> {
  if (heads.length === 0) return [];
  const chains = await readChains(
    store,
    heads.map(({ lastEventId }) => lastEventId),
  );
  return heads
    .map(({ order }, index) => ({ order, events: chains[index] as QueueEvent[] }))
    .filter(({ events }) => events[0]?.type === "enqueued");
}

/**
 * An order that changes during the walk may be missed by it. As in scan.ts, the events written meanwhile name all of those.
 */
async function* walkHeads(store: Store, window: Window, given: ReadonlySet<string>): AsyncGenerator<Head[]> {
  const { lastEventId } = await readInfo(store);
  for (const source of ["vehicles", "closed"]) {
    let after: string | undefined;
    do {
      const page = await readBrief(store, { source, count: PAGE_SIZE, after, ...window });
      yield page.heads;
      after = page.after;
    } while (after !== undefined);
  }
  for await (const ids of changedSince(store, lastEventId, given)) yield await readHeads(store, ids);
}

/** Pages of every order that was open within a window, each once. Some that changed meanwhile may come with them. */
export async function* scanHistories(store: Store, window: Window): AsyncGenerator<History[]> {
  const given = new Set<string>();
  let earlier: Promise<History[]> | undefined;
  for await (const heads of walkHeads(store, window, given)) {
    const fresh = heads.filter(({ order }) => given.size < given.add(order.orderId).size);
    if (fresh.length === 0) continue;
    // Two pages are read at once, so that Redis works on one while Node decodes the other. Each fails when it is awaited.
    const later = readHistories(store, fresh);
    later.catch(() => {});
    if (earlier) yield await earlier;
    earlier = later;
  }
  if (earlier) yield await earlier;
}
