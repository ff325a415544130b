import { EventEmitter } from "node:events";
import { setTimeout as delay } from "node:timers/promises";
import {
  type Claim,
  claimerSchema,
  DAY,
  HOUR,
  MINUTE,
  parse,
  type QueueEvent,
  SECOND,
  ValidationError,
  wholeNumber,
} from "@bayline/core";
import { Announcer, closeWithQueue } from "@bayline/runtime";
import { type Claimed, claimerOf, claimOrders, MOST_CLAIMS, type Queue, storeOf, waitForWork } from "@bayline/store";
import { z } from "zod";
import type { Verdict, WorkerEvents } from "./events.ts";
import type { Handler } from "./handler.ts";
import { Lease, type LeaseSettings } from "./lease.ts";
import { relevanceTo } from "./relevance.ts";
import { closeOnTerminate } from "./signals.ts";

const TIME_LIMIT = `must be a whole number from 1 to ${7 * DAY}, or Infinity for no limit`;

const workerSchema = claimerSchema.extend({
  concurrency: wholeNumber(1, 10_000)
    .default(1)
    .describe("Handlers run at once. It never holds more orders. Default: 1."),
  handlerTimeoutMs: z
    .custom<number>((ms) => ms === Infinity || wholeNumber(1, 7 * DAY).safeParse(ms).success, TIME_LIMIT)
    .default(15 * MINUTE)
    .describe(
      "After this long a handler is aborted, and its order fails. `Infinity` for no limit. Default: 15 minutes.",
    ),
  shutdownMs: wholeNumber(0, HOUR)
    .default(5 * SECOND)
    .describe(
      "How long `close` lets handlers finish before it aborts them and releases their orders. Default: 5 seconds.",
    ),
  closeOnSigterm: z.boolean().default(true).describe("Default: true."),
});
export type WorkerOptions = z.input<typeof workerSchema>;

/** After a release the same order is likely to be next, so claims pause for this long, doubling while releases go on. */
const FIRST_BACKOFF_MS = 100;
const LONGEST_BACKOFF_MS = 5 * SECOND;
const ERROR_PAUSE_MS = 250;
/** How long `close` waits for Redis to take the last orders back. Their leases bring them back otherwise. */
const RELEASE_MS = 2 * SECOND;

/** Claims orders and runs a handler on each, from the moment that it is made. */
export class Worker<Data = unknown> extends EventEmitter<WorkerEvents<Data>> {
  private readonly leaseSettings: LeaseSettings;
  private readonly wants: (event: QueueEvent) => boolean;
  private readonly shutdownMs: number;
  private readonly stopping = new AbortController();
  private readonly leases = new Set<Lease>();
  private readonly leaveQueue: () => void;
  private readonly unhook: (() => void) | undefined;
  /** Slots that have no handler running and no claim on its way. */
  private free: number;
  private claiming = 0;
  /** Waits in progress: for work, or after a release or an error. Nothing is claimed during one. */
  private pauses = 0;
  private backoffMs = 0;
  private backoffEndsAt = 0;
  private onQuiet: (() => void) | undefined;
  private closing: Promise<void> | undefined;

  constructor(queue: Queue<Data>, handler: Handler<Data>, options: WorkerOptions = {}) {
    super();
    if (typeof handler !== "function") throw new ValidationError("handler must be a function", { field: "handler" });
    const settings = parse(workerSchema, options, "the options");
    const store = storeOf(queue);
    const claimer = claimerOf(settings);
    const { handlerTimeoutMs } = settings;
    const announcer = new Announcer<WorkerEvents>(this, store);
    this.leaseSettings = { store, claimer, handler: handler as Handler, handlerTimeoutMs, announcer };
    this.wants = relevanceTo(claimer.siteKeys, settings.bands);
    this.shutdownMs = settings.shutdownMs;
    this.free = settings.concurrency;
    this.leaveQueue = closeWithQueue(store, this);
    this.unhook = settings.closeOnSigterm ? closeOnTerminate(this) : undefined;
    this.fill();
  }

  /** Stops claiming, lets handlers finish for up to `shutdownMs`, and releases the orders of those that have not. */
  close(): Promise<void> {
    this.closing ??= this.shutDown();
    return this.closing;
  }

  private fill(): void {
    while (this.free > 0 && this.pauses === 0 && !this.stopping.signal.aborted) {
      const count = Math.min(this.free, MOST_CLAIMS);
      this.free -= count;
      void this.claim(count);
    }
  }

  private async claim(count: number): Promise<void> {
    const { store, claimer, announcer } = this.leaseSettings;
    const askedAt = performance.now();
    let claimed: Claimed | undefined;
    this.claiming++;
    try {
      claimed = await claimOrders(store, claimer, count);
    } catch (error) {
      if (!this.stopping.signal.aborted) announcer.error({ what: "could not claim", error });
      if (this.pauses === 0) void this.pause(delay(ERROR_PAUSE_MS, undefined, { signal: this.stopping.signal }));
    }
    this.claiming--;
    this.free += count - (claimed?.claims.length ?? 0);
    for (const claim of claimed?.claims ?? []) void this.run(claim, askedAt);
    if (claimed?.idle && !claimed.again && this.pauses === 0) {
      void this.pause(waitForWork(store, claimed.idle, this.wants, this.stopping.signal));
    }
    this.fill();
    this.checkQuiet();
  }

  private async pause(wait: Promise<void>): Promise<void> {
    this.pauses++;
    await wait.catch(() => {});
    this.pauses--;
    this.fill();
  }

  private async run(claim: Claim, askedAt: number): Promise<void> {
    const lease = new Lease(this.leaseSettings, claim, askedAt);
    this.leases.add(lease);
    const reason = this.reasonToRelease(lease);
    const verdict: Verdict = reason === undefined ? await lease.decide() : { intent: { verb: "release", reason } };
    // The slot is claimed for in the same script call that settles its order, and after it.
    const settled = lease.settle(verdict);
    this.backOff(verdict.intent.verb === "release");
    this.free++;
    this.fill();
    await settled;
    this.leases.delete(lease);
    this.checkQuiet();
  }

  private reasonToRelease(lease: Lease): string | undefined {
    if (this.stopping.signal.aborted) return "its worker was shutting down";
    // A reply this late may be for a lease that has ended, and another worker may have the order.
    return lease.leftMs <= 0 ? "its claim arrived after the lease had ended" : undefined;
  }

  private backOff(released: boolean): void {
    if (!released) this.backoffMs = 0;
    // Releases that come together share one pause.
    if (!released || performance.now() < this.backoffEndsAt) return;
    this.backoffMs = Math.min(LONGEST_BACKOFF_MS, this.backoffMs * 2 || FIRST_BACKOFF_MS);
    this.backoffEndsAt = performance.now() + this.backoffMs / 2;
    void this.pause(delay(this.backoffMs, undefined, { signal: this.stopping.signal }));
  }

  private checkQuiet(): void {
    if (this.claiming === 0 && this.leases.size === 0) this.onQuiet?.();
  }

  /** Resolves when nothing is claimed or asked for, or after `ms`. */
  private quiet(ms: number): Promise<void> {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, ms);
      this.onQuiet = () => {
        clearTimeout(timer);
        resolve();
      };
      this.checkQuiet();
    });
  }

  private async shutDown(): Promise<void> {
    this.stopping.abort();
    if (this.leases.size > 0) await this.quiet(this.shutdownMs);
    for (const lease of this.leases) {
      void lease.abandon("its worker shut down before the handler finished").then(() => {
        this.leases.delete(lease);
        this.checkQuiet();
      });
    }
    await this.quiet(RELEASE_MS);
    this.unhook?.();
    this.leaveQueue();
  }
}
