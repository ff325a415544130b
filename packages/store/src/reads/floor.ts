// Reads a queue into the model of the floor. A week's work is a small part of a long queue, so it reads the first orders of each
// group, plays the floor, and reads further only where the play may have run past them. Vehicles are always read whole.
import {
  calendars,
  type Floor,
  nameKey,
  type Order,
  type Pace,
  type RestoredFloor,
  restoreFloor,
  type Snapshot,
  type VehicleSnapshot,
} from "@bayline/core";
import listedScript from "../lua/scripts/plan-listed.lua";
import rangesScript from "../lua/scripts/plan-ranges.lua";
import vehiclesScript from "../lua/scripts/plan-vehicles.lua";
import { AWAY, splitList } from "../names.ts";
import { ordersIn } from "../record.ts";
import { type LuaList, listOf, type TimeAndPolicy } from "../reply.ts";
import type { Store } from "../store.ts";
import { type OrdersResult, PAGE_SIZE, readFitting } from "./orders.ts";
import { readShifts } from "./roster.ts";

/** How many orders of each group are read at first. */
const FIRST_DEPTH = 4;
/** Working out how much of a started job is done takes Redis longer than reading it. */
const LISTED_A_CALL = 200;

interface Ranges {
  timeAndPolicy: TimeAndPolicy;
  groups: LuaList<string>;
  whole: string[];
  hard: string[];
}

/** Some orders that plan-listed.lua lists, and how far they have been read. */
interface Listing {
  range: { prefix?: string; before?: number };
  vehicleKeys: string[];
  after?: string | number | undefined;
}

interface StoredPlace {
  whereabouts: string;
  awayUntil?: number;
  idleSince?: number;
  stays: LuaList<VehicleSnapshot["stays"][number]>;
}

function listingOf(range: Listing["range"]): Listing {
  return { range, vehicleKeys: [] };
}

export class FloorReader {
  /** The keys of the vehicles that have been listed, and not yet read. */
  private readonly unread = new Set<string>();
  /** Deferrals and hard deadlines have been read as far as they bear on the time before this. */
  private horizon = 0;

  private constructor(
    private readonly store: Store,
    private readonly pace: Pace,
    private readonly snapshot: Snapshot,
    private readonly ranges: Ranges,
    private readonly groups: Listing[],
  ) {}

  static async open(store: Store, pace: Pace): Promise<FloorReader> {
    const [{ result: ranges }, roster] = await Promise.all([store.read<Ranges>(rangesScript, {}), readShifts(store)]);
    const prefixes = listOf(ranges.groups);
    for (const siteKey of new Set(roster.map(({ terms }) => nameKey(terms.site)))) {
      prefixes.push(...listOf((await store.read<Ranges>(rangesScript, { siteKey })).result.groups));
    }
    const { now, policy } = ranges.timeAndPolicy;
    const snapshot = { now, policy, roster, vehicles: new Map(), spentMs: new Map(), calendarOf: calendars() };
    return new FloorReader(
      store,
      pace,
      snapshot,
      ranges,
      prefixes.map((prefix) => listingOf({ prefix })),
    );
  }

  get now(): number {
    return this.snapshot.now;
  }

  /**
   * Runs `play`, reading more orders and running it again until no unread order could change its result. It always reads
   * all that comes due by `until`, and any `vehicle`.
   */
  async play<Result>(
    { until, vehicle }: { until: number; vehicle?: string },
    play: (restored: RestoredFloor) => Promise<Result>,
  ): Promise<Result> {
    if (vehicle !== undefined) this.unread.add(nameKey(vehicle));
    for (const prefix of this.ranges.whole) await this.list(listingOf({ prefix }), Infinity);
    await this.listTimed(until);
    for (let shallow = this.groups; ; ) {
      for (const group of shallow) await this.list(group, Math.max(FIRST_DEPTH, group.vehicleKeys.length));
      await this.readVehicles();
      const restored = await restoreFloor(this.snapshot, this.pace);
      const result = await play(restored);
      shallow = this.shallowIn(restored.floor);
      if (restored.floor.now > this.horizon) await this.listTimed(2 * restored.floor.now - this.now);
      if (shallow.length === 0 && this.unread.size === 0) return result;
    }
  }

  /**
   * The groups that must be read further. If the play never touched the vehicle of some order that was read, that order
   * stayed ahead of the group's unread ones, so those can't have mattered.
   */
  private shallowIn({ jobs, calls }: Floor): Listing[] {
    const vehicles = new Set([...jobs, ...calls].map(({ order }) => order.vehicle));
    const touched = new Set(Array.from(vehicles, ({ name }) => nameKey(name)));
    return this.groups.filter(({ after, vehicleKeys }) => after && vehicleKeys.every((key) => touched.has(key)));
  }

  private async listTimed(until: number): Promise<void> {
    const before = until + this.snapshot.policy.hardDeadlineLeadMs + 1;
    for (const prefix of this.ranges.hard) await this.list(listingOf({ prefix, before }), Infinity);
    await this.list(listingOf({ before: until }), Infinity);
    this.horizon = until;
  }

  private async list(listing: Listing, most: number): Promise<void> {
    type Result = { vehicleKeys: LuaList<string>; spentMs: Record<string, number>; after?: Listing["after"] };
    for (let left = most; left > 0; left = listing.after ? left - LISTED_A_CALL : 0) {
      const input = { ...listing.range, after: listing.after, count: Math.min(left, LISTED_A_CALL) };
      const { result } = await this.store.read<Result>(listedScript, input);
      listing.after = result.after;
      for (const [id, ms] of Object.entries(result.spentMs)) this.snapshot.spentMs.set(id, ms);
      for (const key of listOf(result.vehicleKeys)) {
        listing.vehicleKeys.push(key);
        if (!this.snapshot.vehicles.has(key)) this.unread.add(key);
      }
    }
  }

  private async readVehicles(): Promise<void> {
    type Result = OrdersResult & { places: LuaList<StoredPlace> };
    const keys = [...this.unread];
    const orders = new Map(keys.map((key) => [key, new Map<string, Order>()]));
    this.unread.clear();
    for (let done = 0, after: string | undefined; done < keys.length; ) {
      const inputFor = (count: number): object => ({ vehicleKeys: keys.slice(done, done + count), after, count });
      const { result, attachments } = await readFitting<Result>(this.store, vehiclesScript, inputFor, PAGE_SIZE);
      for (const order of ordersIn(attachments, result.orders, result.timeAndPolicy)) {
        // These may be large, and decide nothing.
        orders.get(nameKey(order.vehicle))?.set(order.orderId, Object.assign(order, { data: null, summary: null }));
      }
      for (const { whereabouts, awayUntil, idleSince, stays } of listOf(result.places)) {
        const key = keys[done++] as string;
        this.snapshot.vehicles.set(key, {
          away: whereabouts === AWAY,
          awayUntil,
          recordedAt: splitList(whereabouts)[1],
          idleSince,
          stays: listOf(stays),
          orders: [...(orders.get(key)?.values() ?? [])],
        });
      }
      after = result.after;
    }
  }
}
