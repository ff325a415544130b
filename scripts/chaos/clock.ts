import { setTimeout as delay } from "node:timers/promises";
import { askOnce, type RedisServer, type SteppedClock } from "../../test/support/plain.ts";
import type { Upset } from "./check/evidence.ts";
import { LEASE_MS, QUEUE } from "./workload.ts";

/** The clock of the primary and its replicas. The Sentinels and the clients keep the true time. */
export class ServersClock {
  /** The stretches of the queue's time in which it did not pass at the true pace. */
  readonly upset: Upset[] = [];

  constructor(private readonly clock: SteppedClock) {}

  /** Sets it wrong by `offsetMs` for longer than a lease, and then corrects it. */
  async step(primary: RedisServer, offsetMs: number): Promise<void> {
    const from = Number(await askOnce(primary, (redis) => redis.hget(`bayline:{${QUEUE}}:meta`, "latestTime")));
    this.clock.setOffset(offsetMs);
    // Long enough for retention to run, too.
    await delay(3 * LEASE_MS);
    this.clock.setOffset(0);
    // The queue's time stands still until the clock has caught up with the latest that it saw.
    this.upset.push({ from, to: Date.now() + Math.max(0, offsetMs) });
  }
}
