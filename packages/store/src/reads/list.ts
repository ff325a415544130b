import {
  bandsSchema,
  demandsOf,
  isOpen,
  LANES,
  nameKey,
  nameSchema,
  namesSchema,
  OPEN_STATES,
  type OpenState,
  type Order,
  parse,
  STATES,
  wholeNumber,
} from "@bayline/core";
import { z } from "zod";
import { ITEM, siteKeysOf } from "../names.ts";
import type { Store } from "../store.ts";
import { pageBreached, pageClosed } from "./by-time.ts";
import { decodeCursor, encodeCursor, type Page } from "./cursor.ts";
import { type Keep, type Source, walk } from "./orders.ts";
import { type Position, type Ranking, type Route, rankOrders, readRoute } from "./ranked.ts";
import { Room } from "./room.ts";
import { flagUnserviceable, readRoster } from "./roster.ts";
import { isOpenTo, readTallies, unserviceableAmong } from "./tallies.ts";

const LISTED_STATES = [...STATES, "open", "closed"] as const;
/** A rank before every order's, since sequences start at 1. */
const BEFORE_ALL = `${"0".repeat(28)}:${"0".repeat(15)}`;
const FLAGS = ["breached", "out-of-service", "start-overdue", "stuck", "truck-elsewhere", "unserviceable"] as const;
const OF_CRITICALS: readonly (string | undefined)[] = ["out-of-service", "start-overdue", "stuck"];

export const listOptionsSchema = z.strictObject({
  state: z
    .enum(LISTED_STATES, `must be one of ${LISTED_STATES.join(", ")}`)
    .optional()
    .describe(
      "Default: waiting; with `mechanic`, assigned; with `only`, open. `closed` is completed or cancelled. Those come newest first.",
    ),
  site: nameSchema.optional().describe("Only what this site may take: its own orders, and those for any site."),
  sites: namesSchema.optional().describe("Only what one of these sites may take."),
  vehicle: nameSchema.optional(),
  mechanic: nameSchema.optional(),
  bands: bandsSchema.optional(),
  lane: z.enum(LANES, `must be one of ${LANES.join(", ")}`).optional(),
  only: z
    .enum(FLAGS, `must be one of ${FLAGS.join(", ")}`)
    .optional()
    .describe("Only orders that need a person. Breaches come longest overdue first."),
  limit: wholeNumber(0, 1_000_000_000).default(100).describe("Default: 100. 0 is all."),
  after: z.string().optional().describe("The `next` of the page before."),
});
export type ListOptions = z.input<typeof listOptionsSchema>;

type Query = z.output<typeof listOptionsSchema> & {
  state: (typeof LISTED_STATES)[number];
  siteKeys: string[] | undefined;
};

function isNamed(name: string | null, wanted: string | undefined): boolean {
  return wanted === undefined || (name !== null && nameKey(name) === nameKey(wanted));
}

function matches(order: Order, query: Query): boolean {
  return (
    (query.state === order.state || query.state === (isOpen(order.state) ? "open" : "closed")) &&
    isOpenTo(demandsOf(order), query.siteKeys) &&
    isNamed(order.vehicle, query.vehicle) &&
    isNamed(order.mechanic, query.mechanic) &&
    (query.lane ?? order.lane) === order.lane &&
    (query.bands?.includes(order.severityBand) ?? true) &&
    (query.only !== "out-of-service" || order.outOfService) &&
    (query.only !== "start-overdue" || order.startOverdue) &&
    (query.only !== "truck-elsewhere" || order.elsewhereSince !== null) &&
    (query.only !== "stuck" || order.stuck)
  );
}

/** Narrows a route to the groups in which orders that nobody can take are found. */
async function unserviceableRoute(store: Store, route: Route): Promise<Route> {
  const [{ tallies }, roster] = await Promise.all([readTallies(store), readRoster(store)]);
  const lacking = unserviceableAmong(tallies, roster);
  const sites = [...new Set(lacking.flatMap((tally) => tally.sites.map(nameKey)))];
  return {
    ...route,
    siteKeys: route.siteKeys ?? (sites.length <= 20 ? sites : undefined),
    bands: [...new Set(lacking.map((tally) => tally.band))],
    skillSets: Object.fromEntries(lacking.map((tally) => [tally.skills.join(ITEM), true])),
  };
}

function inOrder(found: ReadonlyMap<string, Ranking>): Ranking[] {
  return [...found.values()].sort((one, other) => (one.position.rank < other.position.rank ? -1 : 1));
}

async function readRanked(
  store: Store,
  query: Query,
  keep: Keep,
  room: Room,
  after: Position | undefined,
): Promise<Ranking[]> {
  async function readSource(source: Source): Promise<Ranking[]> {
    const found = new Map<string, Ranking>();
    for await (const { orders, timeAndPolicy } of walk(store, source)) {
      after ??= { asOf: timeAndPolicy.now, rank: BEFORE_ALL };
      for (const ranking of rankOrders(await keep(orders), timeAndPolicy, after))
        found.set(ranking.order.orderId, ranking);
      if (!room.isPassedBy(Array.from(found.values(), ({ order }) => order))) continue;
      // The source is in no order, so all of it is read, but only a page and one more need be kept.
      const best = inOrder(found).map(({ order }) => order);
      for (const { orderId } of best.slice(room.fitting(best) + 1)) found.delete(orderId);
    }
    return inOrder(found);
  }
  if (query.only === "truck-elsewhere") return readSource({ source: "elsewhere" });
  if (query.vehicle !== undefined) return readSource({ source: "vehicles", key: nameKey(query.vehicle) });
  if (query.mechanic !== undefined) return readSource({ source: "jobs", key: nameKey(query.mechanic) });
  const states = query.state === "open" ? OPEN_STATES : [query.state as OpenState];
  const found = new Map<string, Ranking>();
  for (const state of states) {
    if (query.only === "unserviceable" && state !== "waiting") continue;
    let rankings: Ranking[];
    if (state === "claimed") rankings = await readSource({ source: "leases" });
    else {
      const route: Route = {
        state,
        siteKeys: query.siteKeys,
        lane: query.lane,
        bands: OF_CRITICALS.includes(query.only) ? ["critical"] : query.bands,
      };
      rankings = await readRoute(
        store,
        query.only === "unserviceable" ? await unserviceableRoute(store, route) : route,
        keep,
        room,
        after,
      );
    }
    for (const ranking of rankings) found.set(ranking.order.orderId, ranking);
    // The states that follow are ranked as of the same time.
    after ??= rankings[0] && { asOf: rankings[0].position.asOf, rank: BEFORE_ALL };
  }
  return inOrder(found);
}

/** The page ends early once its orders' own text and data pass `mostBytes`. */
export async function readList(store: Store, input: ListOptions, mostBytes: number = Infinity): Promise<Page> {
  const options = parse(listOptionsSchema, input, "the options");
  const query: Query = {
    ...options,
    state:
      options.state ??
      (options.mechanic || options.only === "start-overdue" ? "assigned" : options.only ? "open" : "waiting"),
    siteKeys: siteKeysOf(options),
  };
  const room = new Room(query.limit || Infinity, mostBytes);

  async function keep(orders: Order[]): Promise<Order[]> {
    const kept = orders.filter((order) => matches(order, query));
    await flagUnserviceable(store, kept);
    return query.only === "unserviceable" ? kept.filter((order) => order.unserviceable) : kept;
  }

  if (query.only === "breached") return pageBreached(store, query.after, keep, room);
  if (["completed", "cancelled", "closed"].includes(query.state)) return pageClosed(store, query, keep, room);
  const [asOf, rank] = decodeCursor(query.after, /^\d{1,13}\.[0-3]\d{27}:\d{15}$/)?.split(".") ?? [];
  const rankings = await readRanked(
    store,
    query,
    keep,
    room,
    rank === undefined ? undefined : { asOf: Number(asOf), rank },
  );
  const orders = rankings.map(({ order }) => order);
  const limit = room.fitting(orders);
  const last = rankings.length > limit ? rankings[limit - 1]?.position : undefined;
  return {
    orders: orders.slice(0, limit),
    next: encodeCursor(last && `${last.asOf}.${last.rank}`),
  };
}
