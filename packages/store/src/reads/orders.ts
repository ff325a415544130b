import type { Band, Order } from "@bayline/core";
import { unlessRefused } from "../connection/server.ts";
import movedScript from "../lua/scripts/moved.lua";
import ordersScript from "../lua/scripts/orders.lua";
import { ordersIn, type Stored, storedIn } from "../record.ts";
import { type LuaList, listOf, type Reply, type Slice, type TimeAndPolicy } from "../reply.ts";
import type { Store } from "../store.ts";

/** Orders read by one script call: a few milliseconds of Redis time. */
export const PAGE_SIZE = 500;
/** And as little time when the orders are large. */
const PAGE_BYTES = 2 ** 20;
const VEHICLES_A_CALL = 100;

export interface OrdersResult {
  timeAndPolicy: TimeAndPolicy;
  orders: Slice;
  after?: string;
}

/** An index that orders.lua can walk. `key` keeps to one vehicle or mechanic, and `brief` leaves out summaries and data. */
export type Source = { brief?: boolean | undefined } & (
  | { source: "vehicles" | "jobs"; key?: string }
  | { source: "aged"; band: Band }
  | { source: "leases" | "breaches" | "timers" | "closed" | "elsewhere" }
);

/** Gives those of some orders that a list shows. */
export type Keep = (orders: Order[]) => Promise<Order[]>;

export interface SourcePage {
  stored: Stored[];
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
  const stored = storedIn(attachments, result.orders, result.timeAndPolicy);
  return {
    stored,
    orders: stored.map(({ order }) => order),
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
  brief?: boolean | undefined;
  /** The time by which hard deadlines are near or not. Default: now. */
  asOf?: number | undefined;
  /** The first page, if another script has read it. */
  first?: { stored: Stored[]; span: Slice };
}

/** The open orders of the vehicles that moved.lua finds. A user who may not read `visitTimers` sees them at the next sweep. */
async function readMoved(store: Store, now: number, brief: boolean | undefined): Promise<Stored[]> {
  const due = await store.command((client) =>
    client.zrangebyscore(store.key("visitTimers"), 0, now).catch(unlessRefused),
  );
  const moved: Stored[] = [];
  async function readVehicle(key: string): Promise<void> {
    for await (const { stored } of walk(store, { source: "vehicles", key, brief })) moved.push(...stored);
  }
  while (due?.length) {
    const { result } = await store.read<LuaList<string>>(movedScript, { vehicleKeys: due.splice(-VEHICLES_A_CALL) });
    await Promise.all(listOf(result).map(readVehicle));
  }
  return moved;
}

/**
 * The orders whose lease or deferral has run out, whose hard deadline has come near, or whose vehicle's absence or arrival
 * has ended, but that no claim or sweep has woken yet. Each is given once.
 */
export async function readOverdue(store: Store, { brief, asOf, first }: OverdueOptions = {}): Promise<Stored[]> {
  const overdue = first?.stored ?? [];
  let span = first?.span;
  for (let offset = span?.count ?? 0, full = !span || span.count === PAGE_SIZE; full; ) {
    const inputFor = (count: number): object => ({ source: "overdue", offset, count, brief, asOf });
    const { result, attachments, count } = await readFitting(store, ordersScript, inputFor, PAGE_SIZE);
    span = result.orders;
    overdue.push(...storedIn(attachments, span, result.timeAndPolicy));
    offset += count;
    full = span.count === count;
  }
  const moved = span?.movesDueBy ? await readMoved(store, span.movesDueBy, brief) : [];
  return [...new Map(moved.concat(overdue).map((stored) => [stored.order.orderId, stored])).values()];
}
