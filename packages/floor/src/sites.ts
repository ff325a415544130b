import { isAmong, nameKey } from "@bayline/core";
import { callerSites, type Queue, readRoster, storeOf, walk } from "@bayline/store";

/** No index has closed orders by site, so the search for one goes back no further than this. */
const MOST_CLOSED = 10_000;

/**
 * The sites that a mechanic or an open order names, in order, with any of `including` that a lately closed order names. So a
 * shop is still known once its last order has closed.
 */
export async function readSites(queue: Queue, including: readonly string[] = []): Promise<string[]> {
  const store = storeOf(queue);
  const own = callerSites(store);
  const [stats, roster] = await Promise.all([queue.stats({ bySite: true }), readRoster(store)]);
  const names = [...(stats.sites ?? []), ...roster].flatMap(({ site }) => site ?? []);
  const known = new Map(names.map((name) => [nameKey(name), name]));
  const missing = new Set(including.map(nameKey).filter((key) => !known.has(key) && isAmong(key, own)));
  let read = 0;
  for await (const { orders } of missing.size > 0 ? walk(store, { source: "closed" }) : []) {
    for (const site of orders.flatMap(({ sites }) => sites)) {
      if (missing.delete(nameKey(site))) known.set(nameKey(site), site);
    }
    read += orders.length;
    if (missing.size === 0 || read >= MOST_CLOSED) break;
  }
  const { compare } = new Intl.Collator("en", { numeric: true });
  return [...known.values()].filter((site) => isAmong(site, own)).sort(compare);
}
