import type { Order, QueueEvent } from "@bayline/core";
import recentJobsScript from "../lua/scripts/recent-jobs.lua";
import tellMechanicScript from "../lua/scripts/tell-mechanic.lua";
import { named } from "../names.ts";
import { type LuaList, listOf } from "../reply.ts";
import type { Store } from "../store.ts";
import { readChains } from "./events.ts";
import { readOrders } from "./orders.ts";

export interface RecentJob {
  /** Undefined if the caller may no longer see it. */
  order: Order | undefined;
  /** All its events, whoever may see them. */
  history: QueueEvent[];
  completableUntil: number | undefined;
}

interface Whose {
  name: string;
  site: string;
  /** The id of the last event that they have been told of. */
  seen: string;
}

interface Result extends Whose {
  jobs: LuaList<{ id: string; lastEvent: string; completableUntil?: number }>;
  hasLapsed: boolean;
}

/**
 * A mechanic's news comes from events. So if the end of their duty has taken a job back, that event is written first, as
 * the next sweep would write it.
 */
export async function readRecentJobs(store: Store, mechanic: string): Promise<Whose & { jobs: RecentJob[] }> {
  const input = { mechanic: named(mechanic) };
  let { result } = await store.read<Result>(recentJobsScript, input);
  if (result.hasLapsed) {
    await store.write(tellMechanicScript, input);
    ({ result } = await store.read<Result>(recentJobsScript, input));
  }
  const jobs = listOf(result.jobs);
  const ids = jobs.map(({ id }) => id);
  const heads = jobs.map(({ lastEvent }) => lastEvent);
  const [{ orders }, histories] = await Promise.all([readOrders(store, ids), readChains(store, heads)]);
  return {
    ...result,
    jobs: jobs.map(({ id, completableUntil }, place) => ({
      order: orders.find(({ orderId }) => orderId === id),
      history: histories[place] ?? [],
      completableUntil,
    })),
  };
}

export async function markTold(store: Store, mechanic: string, seen: string): Promise<void> {
  await store.write(tellMechanicScript, { mechanic: named(mechanic), seen });
}
