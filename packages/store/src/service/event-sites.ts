import { nameKey, type QueueEvent } from "@bayline/core";
import type { Redis } from "ioredis";
import { splitList } from "../names.ts";
import type { Store } from "../store.ts";

/**
 * The sites that each event concerns; none means all. An order that names no site is for the site where its vehicle
 * is, which the event does not record, so that is looked up as it stands now.
 */
export async function readEventSites(store: Store, events: readonly QueueEvent[]): Promise<string[][]> {
  const named = events.map(({ site, sites }: QueueEvent): string[] => (site === undefined ? (sites ?? []) : [site]));
  const keys = events.map(({ orderId, vehicle }: QueueEvent, index: number): string | undefined =>
    orderId !== undefined && vehicle !== undefined && named[index]?.length === 0 ? nameKey(vehicle) : undefined,
  );
  const vehicles = [...new Set(keys)].filter((key): key is string => key !== undefined);
  if (vehicles.length === 0) return named;
  const places = await store.command((client: Redis) => client.hmget(store.key("whereabouts"), ...vehicles));
  const located = new Map(
    vehicles.map((key, index): [string, string[]] => [key, splitList(places[index] ?? "").slice(1)]),
  );
  return keys.map((key, index): string[] => (key === undefined ? named[index] : located.get(key)) as string[]);
}
