import { BANDS, OPEN_STATES, type OpenState, parse } from "@bayline/core";
import type { Store } from "../store.ts";
import { type ListOptions, listOptionsSchema, readList } from "./list.ts";
import { readStats, type Stats } from "./stats.ts";

/** A list that no figure covers is counted by reading it, up to this many. */
const MOST_READ = 1000;

/** The figure that is a list's length, if there is one. */
function figureFor(stats: Stats, { state, bands, lane, only }: ListOptions): number | null {
  if (only !== undefined) {
    if ((state ?? bands ?? lane) !== undefined) return null;
    if (only === "breached") return stats.breachedIsPartial ? null : stats.breached;
    if (only === "unserviceable") return stats.unserviceable;
    return only === "out-of-service" ? stats.outOfService : null;
  }
  const wanted = state ?? "waiting";
  if (lane !== undefined) return wanted === "waiting" && bands === undefined ? stats.lanes[lane] : null;
  if (wanted === "closed") return bands === undefined ? stats.closed : null;
  if (wanted === "completed" || wanted === "cancelled") return null;
  const states: readonly OpenState[] = wanted === "open" ? OPEN_STATES : [wanted];
  return BANDS.filter((band) => bands?.includes(band) ?? true)
    .flatMap((band) => states.map((one) => stats.bands[band][one]))
    .reduce((total, count) => total + count, 0);
}

/** How many orders a list has over all its pages. Null where finding out would mean reading a great many. */
export async function countOrders(store: Store, input: ListOptions): Promise<number | null> {
  const options = parse(listOptionsSchema, input, "the options");
  const { vehicle, mechanic, site, sites } = options;
  if ((vehicle ?? mechanic) === undefined) {
    const figure = figureFor(await readStats(store, { sites: site === undefined ? sites : [site] }), options);
    if (figure !== null) return figure;
  }
  const { orders, next } = await readList(store, { ...options, after: undefined, limit: MOST_READ }, 8 * 2 ** 20);
  return next === null ? orders.length : null;
}
