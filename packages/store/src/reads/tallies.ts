import {
  type Band,
  type Demands,
  demandsOf,
  type MechanicTerms,
  matcherFor,
  nameKey,
  type OpenState,
  type Order,
  waitsForVehicle,
} from "@bayline/core";
import statsScript from "../lua/scripts/stats.lua";
import { AWAY, FIELD, splitList } from "../names.ts";
import { asFiled, type Stored, storedIn } from "../record.ts";
import type { Slice, TimeAndPolicy } from "../reply.ts";
import type { Store } from "../store.ts";
import { PAGE_SIZE, readOverdue } from "./orders.ts";

/** Up to this many are read at one instant. A queue with more, which takes hundreds of sites, is read in parts. */
const TALLIES_A_CALL = 10_000;

/**
 * How many open orders have one combination of the fields that stats filter on. It may be negative, to correct another
 * count.
 */
export interface Tally extends Demands {
  state: OpenState;
  /** Routine work on a vehicle that is away. Its skills are then not given. */
  away: boolean;
  outOfService: boolean;
  breached: boolean;
  stuck: boolean;
  count: number;
}

export interface Tallied {
  tallies: Tally[];
  /** These and `unswept` are brief: they have no summary or `data`. */
  overdue: Stored[];
  /** The first of the orders that a sweep would look at. The tallies may not have them as breached yet. */
  unswept: Stored[];
  timeAndPolicy: TimeAndPolicy;
  sweptAt: number | undefined;
  closed: number;
}

/** Reads a field of `tallies`, as `tallyOf` in tallies.lua writes it. */
function decodeTally(name: string, count: string): Tally {
  const [state, band, sites, , skills, outOfService, breached, stuck] = name.split(FIELD) as [
    OpenState,
    Band,
    string,
    ...string[],
  ];
  const away = skills === AWAY;
  return {
    state,
    band,
    sites: splitList(sites),
    skills: away ? [] : splitList(skills ?? ""),
    away,
    outOfService: outOfService !== "",
    breached: breached !== "",
    stuck: stuck !== "",
    count: Number(count),
  };
}

/** For an order that time has changed unnoticed: moves its count from how it is stored to how it stands now. */
function corrections(stored: Stored): Tally[] {
  function tallyOf(order: Order, state: OpenState, count: number): Tally {
    const { outOfService, stuck } = order;
    return {
      ...demandsOf(order),
      state,
      away: waitsForVehicle(order),
      outOfService,
      breached: stored.breached,
      stuck,
      count,
    };
  }
  return [
    tallyOf(asFiled(stored), stored.storedState as OpenState, -1),
    tallyOf(stored.order, stored.order.state as OpenState, 1),
  ];
}

/** Names and counts take turns in `page`. A scan may give a field twice. */
async function readOnTallies(store: Store, first: { cursor: string; page: string[] }): Promise<Tally[]> {
  const tallies = new Map<string, Tally>();
  for (let { cursor, page } = first; ; ) {
    for (let index = 0; index < page.length; index += 2) {
      tallies.set(page[index] as string, decodeTally(page[index] as string, page[index + 1] as string));
    }
    if (cursor === "0") return [...tallies.values()];
    [cursor, page] = await store.command((client) =>
      client.hscan(store.key("tallies"), cursor, "COUNT", TALLIES_A_CALL),
    );
  }
}

export async function readTallies(store: Store, unsweptCount: number = 0): Promise<Tallied> {
  type Result = {
    timeAndPolicy: TimeAndPolicy;
    sweptAt?: number;
    closed: number;
    overdue: Slice;
    unswept: Slice;
    tallies: Slice & { cursor: string };
  };
  const { result, attachments } = await store.read<Result>(statsScript, {
    overdueCount: PAGE_SIZE,
    unsweptCount,
    tallyCount: TALLIES_A_CALL,
  });
  const first = { stored: storedIn(attachments, result.overdue, result.timeAndPolicy), span: result.overdue };
  const overdue = await readOverdue(store, { brief: true, first });
  const { from, count, cursor } = result.tallies;
  const stored = await readOnTallies(store, { cursor, page: attachments.slice(from, from + 2 * count) });
  return {
    tallies: stored.concat(overdue.flatMap(corrections)),
    overdue,
    unswept: storedIn(attachments, result.unswept, result.timeAndPolicy),
    timeAndPolicy: result.timeAndPolicy,
    sweptAt: result.sweptAt,
    closed: result.closed,
  };
}

/** Whether one of `siteKeys` may take work with these demands. No `siteKeys` means any site. */
export function isOpenTo(demands: Pick<Demands, "sites">, siteKeys: readonly string[] | undefined): boolean {
  return !siteKeys || demands.sites.length === 0 || demands.sites.some((site) => siteKeys.includes(nameKey(site)));
}

export function unserviceableAmong(tallies: readonly Tally[], roster: readonly MechanicTerms[]): Tally[] {
  if (roster.length === 0) return [];
  const takersOf = matcherFor(roster);
  return tallies.filter((tally) => tally.state === "waiting" && !tally.away && takersOf(tally).length === 0);
}
