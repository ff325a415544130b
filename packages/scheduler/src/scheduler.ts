import { EventEmitter } from "node:events";
import { setTimeout as delay } from "node:timers/promises";
import { DAY, HOUR, InvalidStateError, parse, SECOND, wholeNumber } from "@bayline/core";
import { Announcer, closeWithQueue, type Service } from "@bayline/runtime";
import { pruneQueue, type Queue, type Store, storeOf, sweepQueue } from "@bayline/store";
import { z } from "zod";
import { type Retention, startRetention } from "./retention.ts";

const schedulerSchema = z.strictObject({
  intervalMs: wholeNumber(1, DAY)
    .default(SECOND)
    .describe("The pause between sweeps, and so how far the `queue` key and events may trail. Default: 1 second."),
  retentionEveryMs: wholeNumber(100, DAY).default(HOUR).describe("How often retention runs. Default: 1 hour."),
});
export type SchedulerOptions = z.input<typeof schedulerSchema>;

export interface SchedulerEvents {
  /** A sweep has ended, having looked at this many orders. */
  swept: [count: number];
  /** Retention has run here, and deleted this many closed orders. */
  pruned: [count: number];
  /** After `start`: a sweep or retention failed. Or a listener threw. The scheduler goes on. */
  error: [error: Error];
}

/** How long `close` waits for a sweep. Each step of one is atomic, so leaving it unfinished loses nothing. */
const PATIENCE_MS = SECOND;

/**
 * Keeps the `queue` key scored as orders age, announces rises and breaches, and runs retention. Claims and reads are
 * right without one, and any number may run.
 */
export class Scheduler extends EventEmitter<SchedulerEvents> {
  private readonly announcer: Announcer<SchedulerEvents>;
  private readonly store: Store;
  private readonly settings: z.output<typeof schedulerSchema>;
  private readonly stopping = new AbortController();
  private leaveQueue: (() => void) | undefined;
  private running: Promise<void> | undefined;
  private retention: Promise<Service> | undefined;
  private closing: Promise<void> | undefined;

  constructor(queue: Queue, options: SchedulerOptions = {}) {
    super();
    this.store = storeOf(queue);
    this.announcer = new Announcer(this, this.store);
    this.settings = parse(schedulerSchema, options, "the options");
  }

  /** Catches up once. `swept` is how many orders it looked at. */
  async sweep(): Promise<{ swept: number }> {
    return { swept: this.announced("swept", await sweepQueue(this.store)) };
  }

  /** Deletes now the closed orders that are past retention. */
  async prune(): Promise<{ pruned: number }> {
    return { pruned: this.announced("pruned", await pruneQueue(this.store)) };
  }

  /** Keeps sweeping, and runs retention, until `close`. */
  start(): void {
    if (this.running || this.closing) return;
    this.leaveQueue ??= closeWithQueue(this.store, this);
    this.running = this.keepSweeping();
  }

  close(): Promise<void> {
    this.closing ??= this.shutDown();
    return this.closing;
  }

  private announced(name: "swept" | "pruned", count: number): number {
    this.announcer.announce(name, count);
    return count;
  }

  private async shutDown(): Promise<void> {
    this.stopping.abort();
    await Promise.all([
      Promise.race([this.running, delay(PATIENCE_MS, undefined, { ref: false })]),
      this.stopRetention(),
    ]);
    this.leaveQueue?.();
  }

  private async stopRetention(): Promise<void> {
    await (await this.retention)?.close();
    this.retention = undefined;
  }

  private async keepSweeping(): Promise<void> {
    const { signal } = this.stopping;
    const retention: Retention = {
      everyMs: this.settings.retentionEveryMs,
      prune: async () => this.announced("pruned", await pruneQueue(this.store, signal)),
      report: (what, error) => {
        if (!signal.aborted) this.announcer.error({ what, error });
      },
    };
    while (!signal.aborted) {
      try {
        this.announced("swept", await sweepQueue(this.store, signal));
        if (!signal.aborted) this.retention ??= startRetention(this.store, retention);
      } catch (error) {
        if (!signal.aborted) this.announcer.error({ what: "could not sweep", error });
        // The queue has a newer format, and its retention jobs are for a newer scheduler to take.
        if (error instanceof InvalidStateError) await this.stopRetention();
      }
      await delay(this.settings.intervalMs, undefined, { signal }).catch(() => {});
    }
  }
}
