import { EventEmitter } from "node:events";
import { setTimeout as delay } from "node:timers/promises";
import {
  type Claim,
  causeSchema,
  claimerSchema,
  type Interruption,
  InvalidStateError,
  isFree,
  type Mechanic,
  nameKey,
  nameSchema,
  noSuchOrder,
  type Order,
  orderIdSchema,
  parse,
  personSchema,
  type QueueEvent,
  reasonedSchema,
  refusal,
  skillsSchema,
} from "@bayline/core";
import { Announcer, closeWithQueue } from "@bayline/runtime";
import {
  assignOrders,
  type IdleHint,
  overrideOrder,
  PROCESS_NAME,
  type Queue,
  readMechanics,
  type Store,
  storeOf,
  waitForWork,
} from "@bayline/store";
import { z } from "zod";
import { type Allowed, chooseInterruption, namesItsChoice } from "./interruption.ts";
import { Roster } from "./roster.ts";

export interface AssignerOptions {
  /** Recorded as `by` in events. Default: the host's name and the process id. */
  name?: string | undefined;
}

export interface AssignerEvents<Data = unknown> {
  /** This assigner gave the order to a mechanic, by any of its methods. */
  assigned: [order: Order<Data>];
  /** After `start`: Redis could not be reached. Or a listener threw. The assigner goes on. */
  error: [error: Error];
}

export const nextSchema = claimerSchema.pick({ site: true, bands: true }).extend({
  skills: skillsSchema.optional().describe("The mechanic takes only orders that need no other skill. Default: none."),
  mechanic: nameSchema.describe("The roster gives the site and skills of a mechanic who is on it."),
});
export type NextOptions = z.input<typeof nextSchema>;

const overrideSchema = reasonedSchema.extend(personSchema.shape);
export type OverrideOptions = z.input<typeof overrideSchema>;

export const swapSchema = causeSchema.extend({
  mechanic: nameSchema.optional().describe("Whose job to interrupt. Default: whoever has the job best set aside."),
  sites: claimerSchema.shape.sites.describe("Only a mechanic of these sites is interrupted. Default: any."),
  interrupt: orderIdSchema
    .optional()
    .describe("The job to interrupt; the swap is refused if that is no longer possible."),
  ifNeeded: z
    .boolean()
    .optional()
    .describe("Refuses even a named mechanic or job if someone has come free for the critical. Default: false."),
});
export type SwapOptions = z.input<typeof swapSchema>;

export interface Swap<Data = unknown> extends Claim<Data> {
  /** The routine job, back in its old place. */
  interrupted: Order<Data>;
  /** Any others that the mechanic had, which went back too. */
  alsoInterrupted: Order<Data>[];
}

const optionsSchema = z.strictObject({ name: nameSchema.default(PROCESS_NAME) });
const passSchema = claimerSchema.pick({ sites: true });
const ERROR_PAUSE_MS = 250;
const UNHELPFUL: readonly QueueEvent["type"][] = ["claimed", "started", "promoted", "sla-breached", "noted"];

/** An assignment can make more work possible only by taking the order from another mechanic, who is then free. */
function mayFreeWork(event: QueueEvent): boolean {
  return event.type === "assigned" ? event.from !== undefined : !UNHELPFUL.includes(event.type);
}

/** Gives orders to mechanics. Each choice is made inside Redis, so any number may run at once. */
export class Assigner<Data = unknown> extends EventEmitter<AssignerEvents<Data>> {
  private readonly announcer: Announcer<AssignerEvents>;
  private readonly store: Store;
  private readonly name: string;
  private readonly stopping = new AbortController();
  private leaveQueue: (() => void) | undefined;
  private running: Promise<void> | undefined;

  constructor(
    private readonly queue: Queue<Data>,
    options: AssignerOptions = {},
  ) {
    super();
    this.store = storeOf(queue);
    this.announcer = new Announcer(this, this.store);
    this.name = parse(optionsSchema, options, "the options").name;
  }

  /** Hands out work until no free mechanic can take any. Returns the orders as they went out. `sites` keeps to their mechanics. */
  async pass(options: { sites?: readonly string[] | undefined } = {}): Promise<Order<Data>[]> {
    const { sites } = parse(passSchema, options, "the options");
    const orders: Order<Data>[] = [];
    await this.handOut((order) => orders.push(order), { sites });
    return orders;
  }

  /** Keeps handing out work, as orders arrive and mechanics come free, until `close`. */
  start(onAssigned: (order: Order<Data>) => unknown = () => {}): void {
    this.leaveQueue ??= closeWithQueue(this.store, this);
    this.running ??= this.keepAssigning(onAssigned);
  }

  async close(): Promise<void> {
    this.stopping.abort();
    this.leaveQueue?.();
    // An assignment is whole or not made at all, so there is nothing to lose by not waiting out an outage.
    await Promise.race([this.running, delay(1000, undefined, { ref: false })]);
  }

  /** Claims the best order for one mechanic and assigns it, in one step; or null. */
  async next(options: NextOptions): Promise<Claim<Data> | null> {
    const mechanic = parse(nextSchema, options, "the options");
    for (;;) {
      const { claims, again } = await assignOrders(this.store, this.name, mechanic);
      if (claims[0]) return this.announced(claims[0]);
      if (!again) return null;
    }
  }

  /** A foreman's override: assigns or reassigns any open order, out of turn. Site and skills still bind. */
  async override(orderId: string, options: OverrideOptions): Promise<Claim<Data>> {
    const { by, reason, ...person } = parse(overrideSchema, options ?? {}, "the options");
    const id = parse(orderIdSchema, orderId, "orderId");
    const { order, token } = await overrideOrder(this.store, { id, person, reason, by: by ?? this.name });
    return this.announced({ order, token });
  }

  /** Puts a mechanic's routine jobs back and gives them a waiting critical, in one step. */
  async swap(orderId: string, options: SwapOptions = {}): Promise<Swap<Data>> {
    const { by, reason, mechanic, interrupt, sites, ifNeeded } = parse(swapSchema, options, "the options");
    const critical = await this.queue.get(orderId);
    if (critical === null) throw noSuchOrder(orderId);
    const allowed = { mechanic, interrupt, sites };
    const roster = await readMechanics(this.store);
    const mustBeNeeded = ifNeeded === true || !namesItsChoice(allowed);
    const swap = await this.chooseSwap(critical, roster, allowed, mustBeNeeded).then(
      (best) => ({
        person: { mechanic: best.mechanic },
        interrupt: interrupt ?? best.interrupt.orderId,
        knownFree: mustBeNeeded ? roster.filter(isFree).map(({ name }) => nameKey(name)) : undefined,
        by: by ?? this.name,
        reason: reason ?? "a critical was waiting, and all who could take it were busy",
      }),
      // The script gives this refusal, unless it finds that an earlier try of this request has made the swap.
      (error: unknown) => (error instanceof InvalidStateError ? { refusal: error } : Promise.reject(error)),
    );
    const { interrupted: jobs, ...claim } = await overrideOrder(this.store, { ...swap, id: critical.orderId });
    const [interrupted, ...alsoInterrupted] = jobs as [Order<Data>, ...Order<Data>[]];
    return { ...this.announced(claim), interrupted, alsoInterrupted };
  }

  private async chooseSwap(
    critical: Order,
    roster: readonly Mechanic[],
    allowed: Allowed,
    mustBeNeeded: boolean,
  ): Promise<Interruption> {
    // An offer allows for the criticals ahead of this one, to which whoever is free may have to go.
    const offers = mustBeNeeded ? await new Roster(this.queue).interruptions({ sites: allowed.sites }) : [];
    const offer = offers.find((one) => one.critical.orderId === critical.orderId);
    const isChosen = namesItsChoice(allowed);
    if (offer && !isChosen) return offer;
    const chosen = await chooseInterruption(this.store, critical, roster, allowed);
    if (mustBeNeeded && isChosen && !offer) throw refusal("noSwapNeeded", { id: critical.orderId });
    return chosen;
  }

  private announced(claim: Claim): Claim<Data> {
    this.announcer.announce("assigned", claim.order);
    return claim as Claim<Data>;
  }

  private async handOut(
    onAssigned: (order: Order<Data>) => unknown,
    { sites, signal }: { sites?: string[] | undefined; signal?: AbortSignal },
  ): Promise<IdleHint> {
    for (;;) {
      const { claims, again, idle } = await assignOrders(this.store, this.name, { sites });
      for (const claim of claims) onAssigned(this.announced(claim).order);
      if (!again || signal?.aborted) return idle;
    }
  }

  private async keepAssigning(onAssigned: (order: Order<Data>) => unknown): Promise<void> {
    const { signal } = this.stopping;
    const tell = (order: Order<Data>): unknown =>
      this.announcer.guard("assigned", () => onAssigned(order), order.orderId);
    while (!signal.aborted) {
      try {
        await waitForWork(this.store, await this.handOut(tell, { signal }), mayFreeWork, signal);
      } catch (error) {
        if (!signal.aborted) this.announcer.error({ what: "could not assign", error });
        await delay(ERROR_PAUSE_MS, undefined, { signal }).catch(() => {});
      }
    }
  }
}
