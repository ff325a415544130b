// The lists that run by a time rather than by rank: closed orders, and those past their deadlines.

import { BANDS, type Order } from "@bayline/core";
import { stamp } from "../names.ts";
import type { Store } from "../store.ts";
import { decodeCursor, encodeCursor, type Page } from "./cursor.ts";
import { type Keep, PAGE_SIZE, readOverdue, readPage, walk } from "./orders.ts";
import type { Room } from "./room.ts";
import { closedEntries, ordersOf } from "./vehicle-entries.ts";

/** A time and an id, as `byScore` in orders.lua takes them. */
const CURSOR = /^\d{1,13}:./s;

function cursorOf(time: string | null, { orderId }: Order): string {
  return `${Date.parse(time as string)}:${orderId}`;
}

/** Bytes that sort as Redis sorts the order at a cursor. */
function placeOf(cursor: string): Buffer {
  return Buffer.from(cursor.replace(/^\d+/, (ms) => stamp(Number(ms))));
}

/** Reads an index from a cursor until more than a page of orders has passed `keep`, or to its end. */
async function readPast(
  store: Store,
  source: "closed" | "breaches",
  from: string | undefined,
  keep: Keep,
  room: Room,
): Promise<Order[]> {
  const orders: Order[] = [];
  for (let after = from, size = Math.min(room.count + 1, PAGE_SIZE); !room.isPassedBy(orders); size = PAGE_SIZE) {
    const page = await readPage(store, { source }, size, after);
    orders.push(...(await keep(page.orders)));
    after = page.after;
    if (after === undefined) break;
  }
  return orders;
}

function pageOf(orders: Order[], room: Room, time: "closedAt" | "slaDeadline"): Page {
  const limit = room.fitting(orders);
  const last = orders.length > limit ? orders[limit - 1] : undefined;
  return { orders: orders.slice(0, limit), next: encodeCursor(last && cursorOf(last[time], last)) };
}

/** As `readPast`, through one vehicle's own entries, so that its cost does not follow the fleet's history. */
async function readRepairs(
  store: Store,
  vehicle: string,
  from: string | undefined,
  keep: Keep,
  room: Room,
): Promise<Order[]> {
  const before =
    from === undefined
      ? undefined
      : { closedAt: Number.parseInt(from, 10), orderId: from.slice(from.indexOf(":") + 1) };
  const orders: Order[] = [];
  for await (const page of ordersOf(store, closedEntries(store, vehicle, before), room.count + 1)) {
    orders.push(...(await keep(page)));
    if (room.isPassedBy(orders)) break;
  }
  return orders;
}

/** Newest first. */
export async function pageClosed(
  store: Store,
  { vehicle, after }: { vehicle?: string | undefined; after?: string | undefined },
  keep: Keep,
  room: Room,
): Promise<Page> {
  const from = decodeCursor(after, CURSOR);
  const orders = await (vehicle === undefined
    ? readPast(store, "closed", from, keep, room)
    : readRepairs(store, vehicle, from, keep, room));
  return pageOf(orders, room, "closedAt");
}

/**
 * Pages of the orders that are past their deadlines, but that no sweep has recorded as such. timers.lua says where they are
 * listed.
 */
async function* readUnswept(store: Store, brief: boolean = false): AsyncGenerator<Order[]> {
  let now = 0;
  const isLate = ({ slaDeadline }: Order): boolean => Date.parse(slaDeadline) <= now;
  for await (const { orders, timeAndPolicy, after } of walk(store, { source: "timers", brief })) {
    now = timeAndPolicy.now;
    yield orders.filter(isLate);
    if (Number.parseInt(after ?? "", 10) > now) break;
  }
  for (const band of BANDS) {
    for await (const { orders } of walk(store, { source: "aged", band, brief })) yield orders.filter(isLate);
  }
  yield (await readOverdue(store, { brief })).map(({ order }) => order).filter(isLate);
}

/** Pages of every order that is past its deadline, without summaries or data. One that is swept meanwhile comes twice. */
export async function* walkBreached(store: Store): AsyncGenerator<Order[]> {
  yield* readUnswept(store, true);
  for await (const { orders } of walk(store, { source: "breaches", brief: true })) yield orders;
}

/** Longest overdue first, whether or not a sweep has seen them. */
export async function pageBreached(store: Store, after: string | undefined, keep: Keep, room: Room): Promise<Page> {
  const from = decodeCursor(after, CURSOR);
  const start = placeOf(from ?? "");
  const placeOfOrder = (order: Order): Buffer => placeOf(cursorOf(order.slaDeadline, order));
  const keepLater: Keep = (orders: Order[]): Promise<Order[]> =>
    keep(orders.filter((order) => placeOfOrder(order).compare(start) > 0));
  const found = new Map<string, Order>();
  // These come first, so that an order swept between the two reads is in at least one.
  for await (const late of readUnswept(store)) {
    for (const order of await keepLater(late)) found.set(order.orderId, order);
  }
  for (const order of await readPast(store, "breaches", from, keepLater, room)) found.set(order.orderId, order);
  const placed = Array.from(found.values(), (order) => ({ order, place: placeOfOrder(order) }));
  const orders = placed.sort((one, other) => one.place.compare(other.place)).map(({ order }) => order);
  return pageOf(orders, room, "slaDeadline");
}
