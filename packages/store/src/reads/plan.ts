import {
  DAY,
  Pace,
  PLAN_OVERRUN_MS,
  type Plan,
  type PlanOptions,
  PlanWriter,
  parse,
  planOptionsSchema,
  playUntil,
  type RestoredFloor,
} from "@bayline/core";
import type { Store, StoreSettings } from "../store.ts";
import { FloorReader } from "./floor.ts";

interface Played {
  floor: RestoredFloor;
  period: { from: number; to: number };
}

/** Sites share trucks and orders, so the whole fleet is played, whichever sites are shown. */
async function playFleet(store: Store, days: number, pace: Pace): Promise<Played> {
  const reader = await FloorReader.open(store, pace);
  const period = { from: reader.now, to: reader.now + days * DAY };
  const floor = await reader.play({ until: period.to + PLAN_OVERRUN_MS }, async (restored) => {
    await playUntil(restored.floor, period.to, pace);
    return restored;
  });
  return { floor, period };
}

/** One play of the fleet for several callers, such as every mechanic's phone. It stops once they have all given up. */
class SharedPlay {
  readonly result: Promise<Played>;
  private readonly unwanted = new AbortController();
  private callers = 0;
  private hasBegun = false;

  constructor(store: Store, days: number, after: Promise<unknown> | undefined) {
    const { signal } = this.unwanted;
    this.result = Promise.allSettled([after]).then(() => {
      this.hasBegun = true;
      signal.throwIfAborted();
      return playFleet(store, days, new Pace(signal));
    });
  }

  /** A play that has begun may have missed what a new caller has just written. */
  get mayBeJoined(): boolean {
    return !this.hasBegun && !this.unwanted.signal.aborted;
  }

  async join(signal: AbortSignal | undefined): Promise<Played> {
    const leave = (): void => {
      if (--this.callers === 0) this.unwanted.abort(signal?.reason);
    };
    this.callers++;
    signal?.addEventListener("abort", leave);
    return this.result.finally(() => signal?.removeEventListener("abort", leave));
  }
}

/** Each connection's latest unfinished play, by its days. Every request's view of a connection has the same `settings`. */
const latestPlays = new WeakMap<StoreSettings, Map<number, SharedPlay>>();

/** All who ask while one play runs share the next. */
function nextPlay(store: Store, days: number): SharedPlay {
  const plays = latestPlays.get(store.settings) ?? new Map<number, SharedPlay>();
  const latest = plays.get(days);
  if (latest?.mayBeJoined) return latest;
  const play = new SharedPlay(store, days, latest?.result);
  latestPlays.set(store.settings, plays.set(days, play));
  const forget = (): unknown => plays.get(days) === play && plays.delete(days);
  play.result.then(forget, forget);
  return play;
}

export async function readPlan(store: Store, options: PlanOptions = {}, signal?: AbortSignal): Promise<Plan> {
  const { days, sites } = parse(planOptionsSchema, options, "the options");
  signal?.throwIfAborted();
  const { floor, period } = await nextPlay(store, days).join(signal);
  return new PlanWriter(floor, period, sites, new Pace(signal)).write();
}
