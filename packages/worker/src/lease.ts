import { setTimeout as delay } from "node:timers/promises";
import {
  type Claim,
  type ClaimRef,
  ConflictError,
  formatDuration,
  InvalidStateError,
  LimitError,
  NotFoundError,
  type Order,
  StaleTokenError,
  traceHandler,
} from "@bayline/core";
import { type Announcer, asError } from "@bayline/runtime";
import { type Claimer, isOutage, type Store, takeStep } from "@bayline/store";
import { announceOutcome, type Verdict, type WorkerEvents, wantsOutcomes } from "./events.ts";
import { type Handler, type HandlerContext, intentOf } from "./handler.ts";
import { failureOf, stepOf } from "./steps.ts";

/** What all of one worker's leases have in common. */
export interface LeaseSettings {
  store: Store;
  claimer: Claimer;
  announcer: Announcer<WorkerEvents>;
  handler: Handler;
  handlerTimeoutMs: number;
}

const RESEND_PAUSE_MS = 250;

/** One order in a worker's hands: runs its handler, keeps its lease, and settles it once. */
export class Lease implements HandlerContext {
  private controller: AbortController | undefined;
  private renewal: NodeJS.Timeout | undefined;
  private expiry: NodeJS.Timeout | undefined;
  private timeLimit: NodeJS.Timeout | undefined;
  private settled: Promise<void> | undefined;
  private abandoned = false;
  private readonly order: Order;
  /** A copy, since the handler is free to edit its order. */
  private readonly claim: ClaimRef;

  constructor(
    private readonly settings: LeaseSettings,
    { order, token }: Claim,
    /** When the lease was last asked for, on this process's clock. Redis started it no earlier. */
    private askedAt: number,
  ) {
    this.order = order;
    this.claim = { order: { orderId: order.orderId }, token };
    this.scheduleRenewal();
  }

  /** Made on first use, since most handlers never look and it is costly. */
  get signal(): AbortSignal {
    this.controller ??= new AbortController();
    return this.controller.signal;
  }

  get leftMs(): number {
    return this.askedAt + this.settings.claimer.leaseMs - performance.now();
  }

  /** Runs the handler, and waits for it no longer than its time limit. */
  async decide(): Promise<Verdict> {
    const { store, announcer } = this.settings;
    announcer.announce("claimed", this.order);
    try {
      const run = async (): Promise<Verdict> => ({ intent: intentOf(await this.runHandler(), store.clock) });
      return await traceHandler(store.settings.name, this.order, run);
    } catch (error) {
      return this.failure("the handler failed", error);
    }
  }

  /** Takes the step, unless one has been taken. It never rejects: the lease's end mends whatever is left undone. */
  settle(verdict: Verdict): Promise<void> {
    clearTimeout(this.renewal);
    clearTimeout(this.expiry);
    clearTimeout(this.timeLimit);
    this.settled ??= this.send(verdict);
    return this.settled;
  }

  /** Tells the handler to stop, and gives the order back if it is still undecided. */
  abandon(reason: string): Promise<void> {
    this.abandoned = true;
    if (this.settled === undefined) this.abort(new StaleTokenError(reason));
    return this.settle({ intent: { verb: "release", reason } });
  }

  private runHandler(): Promise<unknown> {
    const { handler, handlerTimeoutMs } = this.settings;
    return new Promise((resolve, reject) => {
      if (Number.isFinite(handlerTimeoutMs)) {
        this.timeLimit = setTimeout(() => {
          const error = timedOut(handlerTimeoutMs);
          reject(error);
          this.abort(error);
        }, handlerTimeoutMs);
      }
      Promise.resolve(handler(this.order, this)).then(resolve, reject);
    });
  }

  private failure(what: string, error: unknown): Verdict {
    const { announcer } = this.settings;
    // A handler that stops because its claim has ended is doing as it was told.
    if (!(this.controller?.signal.reason instanceof StaleTokenError)) {
      announcer.record("warn", { what, error, orderId: this.claim.order.orderId }, announcer.isHeard("failed"));
    }
    return { intent: failureOf(error), thrown: error };
  }

  private abort(reason: unknown): void {
    this.controller ??= new AbortController();
    this.controller.abort(reason);
  }

  private async send(verdict: Verdict): Promise<void> {
    const { store, claimer, announcer } = this.settings;
    const step = stepOf(this.claim, verdict.intent, claimer.by);
    if (step.verb === "assign") step.pauseIfBusy = true;
    if (wantsOutcomes(announcer)) step.reply = true;
    try {
      const result = await takeStep(store, step);
      if (result) announceOutcome(announcer, verdict, result.order);
    } catch (error) {
      await this.recover(verdict, error);
    }
  }

  private async recover(verdict: Verdict, error: unknown): Promise<void> {
    const { store, announcer } = this.settings;
    const { verb } = verdict.intent;
    const trouble = { what: `could not ${verb} the order`, error, orderId: this.claim.order.orderId };
    const isWrongPerson = verb === "assign" && (error instanceof NotFoundError || error instanceof ConflictError);
    const refused = error instanceof InvalidStateError || isWrongPerson;
    if (refused && verb !== "fail") return this.send(this.failure(trouble.what, error));
    if (error instanceof StaleTokenError) {
      announcer.record("warn", { ...trouble, what: "the worker lost the order" }, announcer.isHeard("lost"));
    } else announcer.error(trouble);
    // The token makes a repeat harmless, and finished work is worth the wait for as long as the lease may last.
    if (isOutage(error) && this.leftMs > 0 && !this.abandoned && !store.closed.aborted) {
      await delay(RESEND_PAUSE_MS);
      return this.send(verdict);
    }
    announcer.announce("lost", this.order, asError(error));
  }

  private scheduleRenewal(): void {
    const wait = Math.min(this.settings.claimer.leaseMs / 3, this.leftMs / 2);
    this.renewal = setTimeout(() => this.renew(), Math.max(Math.round(wait), 10));
  }

  private async renew(): Promise<void> {
    const askedAt = performance.now();
    const { by, leaseMs } = this.settings.claimer;
    this.expiry ??= setTimeout(
      () => this.abort(new StaleTokenError("the lease ended before it could be renewed")),
      Math.max(0, this.leftMs),
    );
    try {
      await takeStep(this.settings.store, stepOf(this.claim, { verb: "renew", leaseMs }, by));
      this.askedAt = askedAt;
      clearTimeout(this.expiry);
      this.expiry = undefined;
    } catch (error) {
      if (!isOutage(error) && this.settled === undefined) this.abort(error);
    }
    if (this.settled === undefined && !this.controller?.signal.aborted) this.scheduleRenewal();
  }
}

function timedOut(ms: number): LimitError {
  const limit = ms < 1000 ? `${ms} ms` : formatDuration(ms);
  return new LimitError(`the handler timed out after ${limit}: make it finish sooner, or raise handlerTimeoutMs`, {
    field: "handlerTimeoutMs",
  });
}
