import { type MechanicTerms, nameKey, type Order, type QueueEvent } from "@bayline/core";
import keptScript from "./lua/scripts/kept.lua";
import { type Queue, storeOf } from "./queue.ts";
import { readMoveBefore } from "./reads/events.ts";
import { type Head, type History, readHeads, readHistories, scanHistories, type Window } from "./reads/histories.ts";
import type { QueueInfo } from "./reads/info.ts";
import { inferOlder } from "./reads/older-events.ts";
import { readOrders } from "./reads/orders.ts";
import { readRoster } from "./reads/roster.ts";

/** The reply of kept.lua. */
interface Kept {
  /** On a queue that began before Bayline 0.3.0: the last event from then, and when the queue was migrated. */
  upgrade?: { after: string; at: number };
}

/** The reads that the report and the audit need, beyond those of a `Queue`. It can write nothing. */
export interface Archive extends Kept {
  info: QueueInfo;
  roster: MechanicTerms[];
  policyChanges: QueueEvent[];
  /** An unknown id is passed over, here and in `heads`. */
  orders(ids: readonly string[]): Promise<Order[]>;
  heads(ids: readonly string[]): Promise<Head[]>;
  histories(heads: readonly Head[]): Promise<History[]>;
  moveBefore(vehicle: string, event: QueueEvent): Promise<QueueEvent | undefined>;
  /** Pages of every order that was open within a window, each once. */
  scan(window: Window): AsyncGenerator<History[]>;
  /** Fills in what older releases left out of their events. The histories that an archive reads come with that done. */
  withInferences(history: History): History;
}

export async function openArchive(queue: Queue): Promise<Archive> {
  const store = storeOf(queue);
  const [info, roster, policyChanges, { result: kept }] = await Promise.all([
    queue.info(),
    readRoster(store),
    queue.policyHistory(),
    store.read<Kept>(keptScript, {}),
  ]);
  const siteOfMechanic = new Map(roster.map(({ name, site }) => [nameKey(name), site]));
  function withInferences(history: History): History {
    if (kept.upgrade === undefined) return history;
    return inferOlder(history, { upTo: kept.upgrade.after, policy: info.policy, siteOfMechanic });
  }
  return {
    ...kept,
    info,
    roster,
    policyChanges,
    withInferences,
    orders: async (ids) => (await readOrders(store, [...ids])).orders,
    heads: (ids) => readHeads(store, ids),
    histories: async (heads) => (await readHistories(store, heads)).map(withInferences),
    moveBefore: (vehicle, event) => readMoveBefore(store, vehicle, event),
    async *scan(window: Window): AsyncGenerator<History[]> {
      for await (const page of scanHistories(store, window)) yield page.map(withInferences);
    },
  };
}
