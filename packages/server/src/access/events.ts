import { nameKey, type QueueEvent } from "@bayline/core";
import { isOpenTo, readEventSites } from "@bayline/store";
import type { Instance } from "../http/route.ts";

/** The readers on an instance share its events, and so also the work of finding whom each concerns. */
const audiences = new WeakMap<QueueEvent, Promise<string[]>>();

function audiencesOf({ store }: Pick<Instance, "store">, events: readonly QueueEvent[]): Promise<string[][]> {
  const unknown = events.filter((event: QueueEvent): boolean => !audiences.has(event));
  const read = readEventSites(store, unknown);
  read.catch((): void => {
    for (const event of unknown) audiences.delete(event);
  });
  for (const [index, event] of unknown.entries()) {
    audiences.set(
      event,
      read.then((sites: string[][]): string[] => sites[index] as string[]),
    );
  }
  return Promise.all(events.map((event: QueueEvent) => audiences.get(event) as Promise<string[]>));
}

/** The events that concern some sites; all of them when `sites` is undefined. */
export async function eventsFor(
  instance: Pick<Instance, "store" | "queue">,
  events: readonly QueueEvent[],
  sites: readonly string[] | undefined,
): Promise<QueueEvent[]> {
  if (sites === undefined) return [...events];
  const siteKeys = sites.map(nameKey);
  const audience = await audiencesOf(instance, events);
  const concerns = await Promise.all(
    events.map(async ({ type, site, vehicle }: QueueEvent, index: number): Promise<boolean> => {
      if (type !== "vehicle-changed" || site !== undefined) return isOpenTo({ sites: audience[index] ?? [] }, siteKeys);
      // That a vehicle has left concerns only those who have work on it.
      return (await instance.queue.list({ vehicle, sites, state: "open", limit: 1 })).length > 0;
    }),
  );
  return events.filter((_: QueueEvent, index: number): boolean => concerns[index] === true);
}
