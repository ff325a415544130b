import { BANDS, OPEN_STATES, type OpenState, parse } from "@bayline/core";
import type { Store } from "../store.ts";
import { type ListOptions, listOptionsSchema, readList } from "./list.ts";
import { type Counts, readCounts, readStats } from "./stats.ts";
import { readTallies } from "./tallies.ts";

/** A list that no figure covers is counted by reading it, up to this many. */
const MOST_READ = 1000;

/** How to find a list's length among the counts, if it is one of them. */
function figureFor({ state, bands, lane, only, sites }: ListOptions): ((counts: Counts) => number | null) | undefined {
  if (only !== undefined) {
    if ((state ?? bands ?? lane) !== undefined) return undefined;
    if (only === "unserviceable") return (counts) => counts.unserviceable;
    return only === "out-of-service" ? (counts) => counts.outOfService : undefined;
  }
  const wanted = state ?? "waiting";
  if (lane !== undefined)
    return wanted === "waiting" && bands === undefined ? (counts) => counts.lanes[lane] : undefined;
  if (wanted === "completed" || wanted === "cancelled") return undefined;
  if (wanted === "closed") return bands === undefined && sites === undefined ? (counts) => counts.closed : undefined;
  const states: readonly OpenState[] = wanted === "open" ? OPEN_STATES : [wanted];
  return (counts) =>
    BANDS.filter((band) => bands?.includes(band) ?? true)
      .flatMap((band) => states.map((one) => counts.bands[band][one]))
      .reduce((total, count) => total + count, 0);
}

/** How many orders a list has over all its pages. Null where finding out would mean reading a great many. */
export async function countOrders(store: Store, input: ListOptions): Promise<number | null> {
  const options = parse(listOptionsSchema, input, "the options");
  const { vehicle, mechanic, site, state, bands, lane, only } = options;
  if ((vehicle ?? mechanic) === undefined) {
    const sites = site === undefined ? options.sites : [site];
    if (only === "breached" && (state ?? bands ?? lane) === undefined)
      return (await readStats(store, { sites })).breached;
    const figureIn = figureFor({ ...options, sites });
    if (figureIn) return figureIn(await readCounts(store, await readTallies(store), { sites }));
  }
  const { orders, next } = await readList(store, { ...options, after: undefined, limit: MOST_READ }, 8 * 2 ** 20);
  return next === null ? orders.length : null;
}
