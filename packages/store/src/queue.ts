import {
  type KeptReport,
  nameSchema,
  type Order,
  orderIdSchema,
  type Policy,
  type PolicyChange,
  type PolicyOptions,
  parse,
  policyChangeSchema,
  policyOptionsSchema,
  type QueueEvent,
  type ReviewItem,
  type TimeInput,
  timeSchema,
  ValidationError,
} from "@bayline/core";
import { type AttentionItem, type AttentionOptions, readAttention } from "./attention/read.ts";
import configureScript from "./lua/scripts/configure.lua";
import { PROCESS_NAME } from "./names.ts";
import { countOrders } from "./reads/count.ts";
import type { Page } from "./reads/cursor.ts";
import { type EventsOptions, followEvents, followOptionsSchema, readEvents, readHistory } from "./reads/events.ts";
import { type Explanation, explainOrder } from "./reads/explain.ts";
import { type QueueInfo, readInfo } from "./reads/info.ts";
import { type ReviewOptions, readReview } from "./reads/left-over.ts";
import { type ListOptions, readList } from "./reads/list.ts";
import { readOrders } from "./reads/orders.ts";
import { readReports } from "./reads/reports.ts";
import { flagUnserviceable } from "./reads/roster.ts";
import { type ScanOptions, scanOrders } from "./reads/scan.ts";
import { readStats, type Stats, type StatsOptions } from "./reads/stats.ts";
import { readVehicle, type VehicleReport } from "./reads/vehicle.ts";
import type { TimeAndPolicy } from "./reply.ts";
import type { Store } from "./store.ts";
import { resetClock } from "./writes/upkeep.ts";

const stores = new WeakMap<Queue, Store>();
const clockTimeSchema = timeSchema(0);

/** The store behind a queue, for Bayline's own packages. */
export function storeOf(queue: Queue): Store {
  const store = stores.get(queue);
  if (store === undefined)
    throw new ValidationError("queue must be the result of `await connect(…)`", { field: "queue" });
  return store;
}

export function openQueue<Data = unknown>(store: Store): Queue<Data> {
  const queue = new Queue<Data>();
  stores.set(queue, store);
  return queue;
}

/**
 * One queue on one Redis, from `connect`. Its reads write nothing, and are right whether or not a scheduler runs. `Data`
 * is the caller's word for what its orders' `data` holds, and nothing checks it at run time.
 */
export class Queue<Data = unknown> {
  get name(): string {
    return storeOf(this).settings.name;
  }

  /** The host and port of its primary, without credentials. */
  get address(): string {
    return storeOf(this).address;
  }

  /** Orders, best first: the waiting ones unless the options say otherwise. */
  async list(options: ListOptions = {}): Promise<Order<Data>[]> {
    return (await this.page(options)).orders;
  }

  /** The same as `list`, with a cursor for the next page. */
  page(options: ListOptions = {}): Promise<Page<Data>> {
    return readList(storeOf(this), options) as Promise<Page<Data>>;
  }

  /** How many orders `list` would give with no limit; or null, if that can't be told without reading over 1,000. */
  count(options: ListOptions = {}): Promise<number | null> {
    return countOrders(storeOf(this), options);
  }

  /** Every order that is kept, open or closed, in no particular order. Each is given once, however it changes meanwhile. */
  scan(options: ScanOptions = {}): AsyncGenerator<Order<Data>> {
    return scanOrders(storeOf(this), options) as AsyncGenerator<Order<Data>>;
  }

  /** The order, or null. The id of a merged report gives the order that took it in. */
  async get(orderId: string): Promise<Order<Data> | null> {
    const { orders } = await readOrders(storeOf(this), [parse(orderIdSchema, orderId, "orderId")]);
    await flagUnserviceable(storeOf(this), orders);
    return (orders[0] as Order<Data> | undefined) ?? null;
  }

  /** Why the order stands where it does, or null. */
  async explain(orderId: string): Promise<Explanation<Data> | null> {
    return explainOrder(storeOf(this), parse(orderIdSchema, orderId, "orderId")) as Promise<Explanation<Data> | null>;
  }

  /** The order's events, oldest first; none for an unknown id. */
  async history(orderId: string): Promise<QueueEvent[]> {
    return readHistory(storeOf(this), parse(orderIdSchema, orderId, "orderId"));
  }

  /** The order's reports as they came, oldest first; none for an unknown id. */
  async reports(orderId: string): Promise<KeptReport<Data>[]> {
    return readReports(storeOf(this), parse(orderIdSchema, orderId, "orderId")) as Promise<KeptReport<Data>[]>;
  }

  async vehicle(vehicle: string): Promise<VehicleReport<Data>> {
    return readVehicle(storeOf(this), parse(nameSchema, vehicle, "vehicle")) as Promise<VehicleReport<Data>>;
  }

  /** What needs a person, worst first. */
  async attention(options: AttentionOptions = {}): Promise<AttentionItem[]> {
    return (await readAttention(storeOf(this), options)).items;
  }

  /** What syncs and imports have left for a person, oldest first. */
  review(options: ReviewOptions = {}): Promise<ReviewItem[]> {
    return readReview(storeOf(this), options);
  }

  stats(options: StatsOptions = {}): Promise<Stats> {
    return readStats(storeOf(this), options);
  }

  /** A page of the whole queue's events, oldest first. */
  events(options: EventsOptions = {}): Promise<QueueEvent[]> {
    return readEvents(storeOf(this), options);
  }

  /** Events as they happen, from `after` or else from now, on a connection of its own. */
  async *follow(options: { after?: string; signal?: AbortSignal } = {}): AsyncGenerator<QueueEvent> {
    const { after, signal } = parse(followOptionsSchema, options, "the options");
    yield* followEvents(storeOf(this), after ?? (await this.info()).lastEventId, signal);
  }

  /** The queue's clock, policy and last sweep. It runs a script, so it also serves as a health check. */
  info(): Promise<QueueInfo> {
    return readInfo(storeOf(this));
  }

  async policy(): Promise<Policy> {
    return (await this.info()).policy;
  }

  /** Every change of policy, oldest first. Before the first, the defaults held. */
  policyHistory(): Promise<QueueEvent[]> {
    return readHistory(storeOf(this));
  }

  /** Changes the fields given. The very next claim follows them; deadlines already set stay as they are. */
  async setPolicy(change: PolicyChange, options: PolicyOptions = {}): Promise<Policy> {
    const fields = parse(policyChangeSchema, change, "the policy");
    const given = parse(policyOptionsSchema, options, "the options");
    return (await this.configure({ ...given, verb: "policy", fields })).policy;
  }

  /** Sets a manual clock, for every process that uses the queue. */
  async setClock(time: TimeInput): Promise<void> {
    await this.configure({ verb: "setClock", time: parse(clockTimeSchema, time, "time") });
  }

  /** Forgets a step forward of the clock that has since been undone. The next sweep mends the times taken from it. */
  async resetClock(): Promise<void> {
    await resetClock(storeOf(this));
  }

  /** Closes the workers and schedulers that run on it, lets writes in flight finish, and disconnects. */
  close(): Promise<void> {
    return storeOf(this).close();
  }

  private async configure(input: {
    verb: string;
    by?: string | undefined;
    fields?: PolicyChange;
    time?: number;
  }): Promise<TimeAndPolicy> {
    return (
      await storeOf(this).write<{ timeAndPolicy: TimeAndPolicy }>(configureScript, {
        ...input,
        by: input.by ?? PROCESS_NAME,
      })
    ).result.timeAndPolicy;
  }
}
