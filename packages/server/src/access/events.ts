import { type Demands, demandsOf, nameKey, type QueueEvent, sitesOfEvent } from "@bayline/core";
import { isOpenTo, type Queue, type Store, storeOf, walk } from "@bayline/store";

/** Several times as many as any reader is given at once. */
const MOST_REMEMBERED = 5000;

/** For each connection, and in it by event id: the work on a vehicle that has left. All its readers share one read. */
const departures = new WeakMap<AbortSignal, Map<string, Promise<Demands[]>>>();

async function readWork(store: Store, vehicle: string): Promise<Demands[]> {
  const work = new Map<string, Demands>();
  for await (const { orders } of walk(store, { source: "vehicles", key: nameKey(vehicle) })) {
    for (const demands of orders.map(demandsOf)) work.set(JSON.stringify(demands.sites), demands);
  }
  return [...work.values()];
}

function workOn(store: Store, { id, vehicle }: QueueEvent): Promise<Demands[]> {
  const known = departures.get(store.closed) ?? new Map<string, Promise<Demands[]>>();
  departures.set(store.closed, known);
  let work = known.get(id);
  if (work === undefined) {
    if (known.size >= MOST_REMEMBERED) known.clear();
    work = readWork(store, vehicle as string);
    known.set(id, work);
    work.catch(() => known.delete(id));
  }
  return work;
}

/** The events that concern some sites; all of them when `sites` is undefined. */
export async function eventsFor(
  queue: Queue,
  events: readonly QueueEvent[],
  sites: readonly string[] | undefined,
): Promise<QueueEvent[]> {
  if (sites === undefined) return [...events];
  const siteKeys = sites.map(nameKey);
  const concerns = await Promise.all(
    events.map(async (event) => {
      const hasLeft = event.type === "vehicle-changed" && event.site === undefined;
      // That a vehicle has left concerns only those who have work on it.
      const work = hasLeft ? await workOn(storeOf(queue), event) : [{ sites: sitesOfEvent(event) }];
      return work.some((demands) => isOpenTo(demands, siteKeys));
    }),
  );
  return events.filter((_, index) => concerns[index]);
}
