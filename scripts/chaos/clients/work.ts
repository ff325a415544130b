import { setTimeout as delay } from "node:timers/promises";
import { type Claim, type Decision, Dispatcher, type EventType, type Order, type Queue, Worker } from "bayline";
import type { Random } from "../random.ts";
import { LEASE_MS, mechanicAt, PROFILES, type Profile, type ProfileName, SITES } from "../workload.ts";
import { expected, type Witness } from "./witness.ts";

export interface Hand {
  name: string;
  witness: Witness;
  random: Random;
}

type Action = "complete" | "release" | "defer" | "fail";

const EVENTS: Record<Action, EventType> = {
  complete: "completed",
  release: "released",
  defer: "deferred",
  fail: "failed",
};

/** Takes a moment, or now and then longer than a lease, and says what to do with the order. */
async function decide(random: Random): Promise<Action> {
  await delay(random.below(1000) === 0 ? 1.25 * LEASE_MS : random.below(60));
  return random.percent(94) ? "complete" : random.pick<Action>(["release", "defer", "defer", "fail"]);
}

/** A site where this claimer may have the order done. */
function siteFor({ sites }: Order, { site }: Profile, random: Random): string {
  return site ?? random.pick(sites.length > 0 ? sites : SITES);
}

/** A `Worker`. It keeps its answers to itself, so only its claims are told. */
export function work(queue: Queue, profile: ProfileName, { name, witness, random }: Hand): void {
  const holder = `${profile}.${name}`;
  async function handle(order: Order): Promise<Decision> {
    witness.tell({ kind: "claimed", orderId: order.orderId, holder });
    const [action, reason] = [await decide(random), witness.mark(order)];
    if (action === "fail") throw new Error(reason);
    if (random.percent(1))
      return { action: "assign", mechanic: mechanicAt(siteFor(order, PROFILES[profile], random), random), reason };
    return action === "defer" ? { action, reason, until: Date.now() + random.below(500) } : { action, reason };
  }
  new Worker(queue, handle, { ...PROFILES[profile], name: holder, concurrency: 16 });
}

/** Several `Dispatcher` loops under one name. They never renew, and try to settle however late they are. */
export function dispatch(queue: Queue, profile: ProfileName, { name, witness, random }: Hand): void {
  const holder = `${profile}.${name}`;
  const dispatcher = new Dispatcher(queue, { ...PROFILES[profile], name: holder });

  function settle(claim: Claim, action: Action, reason: string): Promise<unknown> {
    if (action === "fail") return dispatcher.fail(claim, new Error(reason));
    if (action === "defer") return dispatcher.defer(claim, { reason, until: Date.now() + random.below(500) });
    return dispatcher[action](claim, { reason });
  }

  async function takeOne(): Promise<void> {
    const claim = await dispatcher.claim({ waitMs: 1000 });
    if (claim === null) return;
    const { order, token } = claim;
    const { orderId } = order;
    witness.tell({ kind: "claimed", orderId, holder, token });
    if (random.percent(10)) {
      const site = siteFor(order, PROFILES[profile], random);
      // The assigners keep the roster busy, so most go to someone who is not on it.
      const mechanic = random.percent(30) ? mechanicAt(site, random) : `${site}-contractor`;
      await dispatcher.assign(claim, { mechanic, site }).catch(expected);
    }
    const action = await decide(random);
    const send = (reason: string): Promise<unknown> => settle(claim, action, reason);
    await witness.write({ orderId, type: EVENTS[action], claimed: order }, send);
    // A second try, with a token that has been used up.
    if (random.percent(2)) await witness.write({ orderId, type: EVENTS[action], claimed: order }, send);
  }

  async function keepTaking(): Promise<never> {
    for (;;) await takeOne().catch((error: unknown) => delay(20, expected(error)));
  }

  for (let loop = 0; loop < 3; loop++) void keepTaking();
}
