import {
  type Band,
  LANES,
  type Lane,
  type OpenState,
  type Order,
  type Policy,
  type Rank,
  rankAtFront,
  rankFactsOf,
  rankOf,
} from "@bayline/core";
import listScript from "../lua/scripts/list.lua";
import { ITEM, stamp } from "../names.ts";
import { asFiled, ordersIn, type Stored } from "../record.ts";
import type { Slice, TimeAndPolicy } from "../reply.ts";
import type { Store } from "../store.ts";
import { type Keep, PAGE_SIZE, readFitting, readOverdue } from "./orders.ts";
import type { Room } from "./room.ts";

/** A place in the one total order, as it stood at a time. Lanes and head starts stay as at that time from page to page. */
export interface Position {
  asOf: number;
  rank: string;
}

export interface Ranking {
  order: Order;
  position: Position;
}

export interface Recount {
  order: Order;
  rank: Rank;
  count: number;
}

/** The `rank` of search.lua: text that sorts as orders do. */
export function rankText(order: Order, { lane, front, rankedAt }: Rank): string {
  const time = String((front ? 0 : 1e13) + rankedAt).padStart(14, "0");
  const rest = `${stamp(Date.parse(order.slaDeadline))}:${String(order.sequence).padStart(15, "0")}`;
  return `${LANES.indexOf(lane)}${time}${rest}`;
}

export function rankTextAt(order: Order, asOf: number, policy: Policy): string {
  return rankText(order, rankOf(rankFactsOf(order), asOf, policy));
}

/**
 * Corrects a count of waiting orders for one that time has changed but no script has updated: -1 at the rank that `routes`
 * still has for it, and +1 at the rank that it has now.
 */
export function recountsOf(stored: Stored, { now, policy }: TimeAndPolicy): Recount[] {
  const { order, storedState, storedFront } = stored;
  const facts = rankFactsOf(order);
  const filed = storedFront
    ? rankAtFront(storedFront)
    : rankOf({ band: facts.band, agesFrom: facts.agesFrom }, now, policy);
  return [
    { order: asFiled(stored), rank: filed, count: storedState === "waiting" ? -1 : 0 },
    { order, rank: rankOf(facts, now, policy), count: order.state === "waiting" ? 1 : 0 },
  ].filter(({ count }) => count !== 0);
}

/** Sorts orders, drops repeats, and keeps those after a position. */
export function rankOrders(
  orders: readonly Order[],
  timeAndPolicy: TimeAndPolicy,
  after: Position | undefined,
): Ranking[] {
  const asOf = after?.asOf ?? timeAndPolicy.now;
  const unique = new Map(orders.map((order) => [order.orderId, order]));
  return Array.from(unique.values(), (order) => ({
    order,
    position: { asOf, rank: rankTextAt(order, asOf, timeAndPolicy.policy) },
  }))
    .filter(({ position }) => after === undefined || position.rank > after.rank)
    .sort((one, other) => (one.position.rank < other.position.rank ? -1 : 1));
}

export interface Route {
  state: Exclude<OpenState, "claimed">;
  siteKeys: string[] | undefined;
  bands: Band[] | undefined;
  lane: Lane | undefined;
  skillSets?: Record<string, true>;
}

/** More than a page of the orders after a position that pass `keep`, read through `routes`. */
export async function readRoute(
  store: Store,
  route: Route,
  keep: Keep,
  room: Room,
  after: Position | undefined,
): Promise<Ranking[]> {
  type Result = { timeAndPolicy: TimeAndPolicy; orders: Slice; after?: string; hasOverdue: boolean };
  const input = { ...route, bands: route.bands?.join(ITEM), lane: route.lane && String(LANES.indexOf(route.lane)) };
  const found: Order[] = [];
  let overdue: Order[] | undefined;
  /** Those of them that `routes` has in this state, but in the wrong place. */
  let misfiled = new Set<string>();
  let from = after;
  let timeAndPolicy: TimeAndPolicy | undefined;
  for (let size = Math.min(room.count + 1, PAGE_SIZE), more = true; more && !room.isPassedBy(found); ) {
    const inputFor = (count: number): object => ({ ...input, count, after: from?.rank, asOf: from?.asOf });
    const { result, attachments } = await readFitting<Result>(store, listScript, inputFor, size);
    if (result.hasOverdue && overdue === undefined) {
      // The page is then read again, so that an order woken between the two reads is in at least one.
      const stored = await readOverdue(store, { asOf: from?.asOf });
      overdue = await keep(stored.map(({ order }) => order));
      misfiled = new Set(
        stored.flatMap(({ order, storedState }) => (storedState === route.state ? order.orderId : [])),
      );
      continue;
    }
    timeAndPolicy ??= result.timeAndPolicy;
    const page = ordersIn(attachments, result.orders, result.timeAndPolicy);
    found.push(...(await keep(page.filter(({ orderId }) => !misfiled.has(orderId)))));
    from = { asOf: from?.asOf ?? timeAndPolicy.now, rank: result.after ?? "" };
    more = result.after !== undefined;
    size = Math.min(size * 2, PAGE_SIZE);
  }
  return rankOrders((overdue ?? []).concat(found), timeAndPolicy as TimeAndPolicy, after);
}
