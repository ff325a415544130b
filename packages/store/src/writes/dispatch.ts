import {
  type Claim,
  type Completion,
  type claimerSchema,
  compareOrders,
  type Order,
  type Resolution,
} from "@bayline/core";
import type { z } from "zod";
import dispatchScript from "../lua/scripts/dispatch.lua";
import { type Described, ITEM, type Named, PROCESS_NAME, siteKeysOf, skillKeysOf } from "../names.ts";
import type { Batch, Waiter } from "../outbox.ts";
import { claimsIn, ordersIn } from "../record.ts";
import {
  errorFrom,
  isRefusal,
  type LuaList,
  listOf,
  type Refusal,
  type Reply,
  type Slice,
  type TimeAndPolicy,
} from "../reply.ts";
import type { Store } from "../store.ts";

/** Something done to one order; see settle.lua. */
export interface Step {
  verb: "complete" | "release" | "defer" | "renew" | "assign" | "start" | "fail";
  id: string;
  by: string;
  token?: string | undefined;
  mechanic?: Named | undefined;
  force?: boolean | undefined;
  reason?: string | undefined;
  note?: string | undefined;
  resolution?: Resolution | undefined;
  until?: number | undefined;
  vehicleStays?: boolean | undefined;
  leaseMs?: number;
  to?: Described;
  /** An `assign` to a mechanic who is busy or off duty pauses the order, and is not refused. */
  pauseIfBusy?: true;
  reply?: true;
}

/** Who claims, as dispatch.lua takes it. */
export interface Claimer {
  name: string;
  by: string;
  leaseMs: number;
  siteKeys: string[] | undefined;
  site: string | undefined;
  /** Undefined for every skill. */
  skillKeys: string | undefined;
  bands: string | undefined;
}

export function claimerOf(options: z.output<typeof claimerSchema>): Claimer {
  const name = options.name ?? PROCESS_NAME;
  return {
    name,
    by: options.by ?? name,
    leaseMs: options.leaseMs,
    siteKeys: siteKeysOf(options),
    site: options.sites?.length === 1 ? options.sites[0] : options.site,
    skillKeys: options.skills === "any" ? undefined : skillKeysOf(options.skills ?? []),
    bands: options.bands?.join(ITEM),
  };
}

/** The length of the lease that a claim was made with. Its token carries that, so the record need not. */
export function leaseMsOf(token: string): number | undefined {
  return Number(/\.(\d{1,9})ms\.\d+$/.exec(token)?.[1]) || undefined;
}

/** Where to wait from, after finding nothing; see `idleHint` in claimers.lua. */
export interface IdleHint {
  after: string;
  waitMs: number;
  manual: boolean;
}

export interface Claimed {
  claims: Claim[];
  /** The script ran out of time, so asking again at once may give more. */
  again: boolean;
  /** Present when there were fewer than were asked for. */
  idle: IdleHint | undefined;
}

interface StepResult {
  order: Slice;
  stillOpen?: Slice;
  stillOpenCount?: number;
}

interface DispatchResult {
  timeAndPolicy: TimeAndPolicy;
  steps: LuaList<true | StepResult | Refusal>;
  claims: LuaList<{ orders: Slice; again: boolean }>;
  idle?: IdleHint;
}

interface Demand {
  claimer: Claimer;
  count: number;
  waiters: (Waiter<Claimed> & { count: number })[];
}

/** The most orders that one call asks for, and that one batch settles. See BATCH_WEIGHT in enqueue.ts. */
export const MOST_CLAIMS = 32;

class DispatchBatch implements Batch {
  readonly steps: Step[] = [];
  readonly settlers: Waiter<Completion | undefined>[] = [];
  readonly demands: Demand[] = [];
  wanted = 0;

  constructor(
    private readonly store: Store,
    private readonly idempotencyKey?: string,
  ) {}

  claim(claimer: Claimer, count: number): Promise<Claimed> {
    let demand = this.demands.at(-1);
    if (demand?.claimer !== claimer) {
      demand = { claimer, count: 0, waiters: [] };
      this.demands.push(demand);
    }
    const { waiters } = demand;
    demand.count += count;
    this.wanted += count;
    return new Promise((resolve, reject) => {
      waiters.push({ resolve, reject, count });
    });
  }

  send(): void {
    const claimers = this.demands.map(({ claimer, count }) => ({
      count,
      tokenPrefix: `${this.store.uniquePrefix()}${claimer.leaseMs}ms.`,
      ...claimer,
    }));
    this.store
      .write<DispatchResult>(dispatchScript, { steps: this.steps, claimers }, [], this.idempotencyKey)
      .then((reply) => this.deliver(reply))
      .catch((error: unknown) => {
        for (const waiter of [...this.settlers, ...this.demands.flatMap(({ waiters }) => waiters)])
          waiter.reject(error);
      });
  }

  private deliver({ result, attachments }: Reply<DispatchResult>): void {
    const { timeAndPolicy } = result;
    listOf(result.steps).forEach((step, index) => {
      const settler = this.settlers[index] as Waiter<Completion | undefined>;
      if (step === true) settler.resolve(undefined);
      else if (isRefusal(step)) settler.reject(errorFrom(step));
      else {
        settler.resolve({
          order: ordersIn(attachments, step.order, timeAndPolicy)[0] as Order,
          stillOpen: step.stillOpen ? ordersIn(attachments, step.stillOpen, timeAndPolicy).sort(compareOrders) : [],
          stillOpenCount: step.stillOpenCount ?? 0,
        });
      }
    });
    listOf(result.claims).forEach(({ orders, again }, index) => {
      const all = claimsIn(attachments, orders, timeAndPolicy);
      for (const { count, resolve } of (this.demands[index] as Demand).waiters) {
        const claims = all.splice(0, count);
        resolve({ claims, again, idle: claims.length < count ? result.idle : undefined });
      }
    });
  }
}

function openBatch(store: Store, hasRoom: (batch: DispatchBatch) => boolean): DispatchBatch {
  const { open } = store.outbox;
  return open instanceof DispatchBatch && hasRoom(open) ? open : store.outbox.start(new DispatchBatch(store));
}

/** Takes a step in one script call with the other steps and claims of this tick. The result needs `step.reply`. */
export function takeStep(store: Store, step: Step): Promise<Completion | undefined> {
  const batch = openBatch(store, ({ steps }) => steps.length < MOST_CLAIMS);
  return new Promise((resolve, reject) => {
    batch.steps.push(step);
    batch.settlers.push({ resolve, reject });
  });
}

export function takeStepAndRead(store: Store, step: Step): Promise<Completion> {
  return takeStep(store, { ...step, reply: true }) as Promise<Completion>;
}

/** Claims up to `count` orders, which is at most MOST_CLAIMS. */
export function claimOrders(store: Store, claimer: Claimer, count: number, idempotencyKey?: string): Promise<Claimed> {
  if (idempotencyKey === undefined) {
    return openBatch(store, ({ wanted }) => wanted + count <= MOST_CLAIMS).claim(claimer, count);
  }
  const alone = new DispatchBatch(store, JSON.stringify([claimer, idempotencyKey]));
  const claimed = alone.claim(claimer, count);
  alone.send();
  return claimed;
}
