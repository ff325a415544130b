import type { Band, Order } from "@bayline/core";
import ordersScript from "../lua/scripts/orders.lua";
import { ordersIn, type Stored, storedIn } from "../record.ts";
import type { Reply, Slice, TimeAndPolicy } from "../reply.ts";
import type { Store } from "../store.ts";

/** Orders read by one script call: a few milliseconds of Redis time. */
export const PAGE_SIZE = 500;
/** And as little time when the orders are large. */
const PAGE_BYTES = 2 ** 20;

export interface OrdersResult {
  timeAndPolicy: TimeAndPolicy;
  orders: Slice;
  after?: string;
}

/** An index that orders.lua can walk. `key` keeps to one vehicle or mechanic. */
export type Source =
  | { source: "vehicles" | "jobs"; key?: string }
  | { source: "aged"; band: Band }
  | { source: "leases" | "breaches" | "timers" | "closed" | "elsewhere" };

/** Gives those of some orders that a list shows. */
export type Keep = (orders: Order[]) => Promise<Order[]>;

export interface SourcePage {
  orders: Order[];
  timeAndPolicy: TimeAndPolicy;
  after: string | undefined;
}

/** Asks a script for `count` orders, or for fewer if they are large. The `count` that comes back is the one asked for. */
export async function readFitting<Result extends OrdersResult>(
  store: Store,
  script: string,
  inputFor: (count: number) => object,
  count: number,
): Promise<Reply<Result> & { count: number }> {
  const reply = await store.read<Result>(script, { ...inputFor(count), mostBytes: PAGE_BYTES });
  const { fits } = reply.result.orders;
  return fits === undefined ? { ...reply, count } : readFitting(store, script, inputFor, fits);
}

export async function readOrders(
  store: Store,
  ids: readonly string[],
): Promise<{ orders: Order[]; timeAndPolicy: TimeAndPolicy }> {
  const inputFor = (count: number): object => ({ source: "ids", ids: ids.slice(0, count) });
  const { result, attachments, count } = await readFitting(store, ordersScript, inputFor, ids.length);
  const rest = count < ids.length ? (await readOrders(store, ids.slice(count))).orders : [];
  const { orders, timeAndPolicy } = result;
  return { orders: ordersIn(attachments, orders, timeAndPolicy).concat(rest), timeAndPolicy };
}

/** By id, any number of orders, a page to a call. */
export async function readManyOrders(store: Store, ids: readonly string[]): Promise<Map<string, Order>> {
  const orders = new Map<string, Order>();
  for (let first = 0; first < ids.length; first += PAGE_SIZE) {
    const page = await readOrders(store, ids.slice(first, first + PAGE_SIZE));
    for (const order of page.orders) orders.set(order.orderId, order);
  }
  return orders;
}

export async function readPage(store: Store, source: Source, most: number, after?: string): Promise<SourcePage> {
  const { result, attachments } = await readFitting(
    store,
    ordersScript,
    (count) => ({ ...source, count, after }),
    most,
  );
  return {
    orders: ordersIn(attachments, result.orders, result.timeAndPolicy),
    timeAndPolicy: result.timeAndPolicy,
    after: result.after,
  };
}

export async function* walk(store: Store, source: Source): AsyncGenerator<SourcePage> {
  let after: string | undefined;
  do {
    const page = await readPage(store, source, PAGE_SIZE, after);
    yield page;
    after = page.after;
  } while (after !== undefined);
}

/** Every order of a source, each once, even if it moves between pages. */
export async function readAll(
  store: Store,
  source: Source,
): Promise<{ orders: Order[]; timeAndPolicy: TimeAndPolicy }> {
  const orders = new Map<string, Order>();
  let timeAndPolicy: TimeAndPolicy | undefined;
  for await (const page of walk(store, source)) {
    timeAndPolicy ??= page.timeAndPolicy;
    for (const order of page.orders) orders.set(order.orderId, order);
  }
  return { orders: [...orders.values()], timeAndPolicy: timeAndPolicy as TimeAndPolicy };
}

export interface OverdueOptions {
  brief?: boolean;
  /** The time by which hard deadlines are near or not. Default: now. */
  asOf?: number | undefined;
  /** The first page, if another script has read it. */
  first?: { stored: Stored[]; count: number };
}

/**
 * The orders whose lease or deferral has run out, or whose hard deadline has come near, but that no claim or sweep has
 * woken yet. Each is given once.
 */
export async function readOverdue(store: Store, { brief, asOf, first }: OverdueOptions = {}): Promise<Stored[]> {
  const overdue = first?.stored ?? [];
  for (let offset = first?.count ?? 0, full = !first || first.count === PAGE_SIZE; full; ) {
    const inputFor = (count: number): object => ({ source: "overdue", offset, count, brief, asOf });
    const { result, attachments, count } = await readFitting(store, ordersScript, inputFor, PAGE_SIZE);
    overdue.push(...storedIn(attachments, result.orders, result.timeAndPolicy));
    offset += count;
    full = result.orders.count === count;
  }
  return [...new Map(overdue.map((stored) => [stored.order.orderId, stored])).values()];
}
