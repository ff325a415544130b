import { setTimeout as delay } from "node:timers/promises";
import type { QueueEvent } from "@bayline/core";
import { compareEventIds } from "@bayline/core";
import type { Link } from "./connection/link.ts";
import { awaitEvents } from "./reads/events.ts";
import type { Store } from "./store.ts";
import type { IdleHint } from "./writes/dispatch.ts";

/** The longest idle wait. A failover can move event ids backwards, and this bounds what that can cost. */
const LONGEST_WAIT_MS = 5000;
/** Setting a manual clock writes no event, so its queues are polled. */
const MANUAL_CLOCK_WAIT_MS = 50;
/** A short wait, for a claimer that began waiting after the present read had already passed events that may be for it. */
const OVERTAKEN_WAIT_MS = 5;
/** Behind by more events than this, a claim is cheaper than reading on. */
const MOST_EVENTS = 32;
/** While events keep coming that are for nobody here, reads slow down to one in this long. */
const LONGEST_QUIET_MS = 200;

interface Waiter {
  after: string;
  wants: (event: QueueEvent) => boolean;
  wake: () => void;
}

/** Wakes a connection's idle workers, all from one blocking read of the events. */
class Watcher {
  private readonly waiters = new Set<Waiter>();
  private readonly link: Link;
  private reading = false;
  /** Where the read that is now blocking began. */
  private readingFrom: string | undefined;
  /** Reads in a row that brought only events for others. */
  private misses = 0;

  constructor(private readonly store: Store) {
    this.link = store.openLink();
    store.closed.addEventListener("abort", () => {
      this.link.close();
      for (const waiter of this.waiters) waiter.wake();
    });
  }

  wait(idle: IdleHint, wants: Waiter["wants"], signal?: AbortSignal): Promise<void> {
    return new Promise((resolve) => {
      const wake = (): void => {
        clearTimeout(timer);
        signal?.removeEventListener("abort", wake);
        this.waiters.delete(waiter);
        resolve();
      };
      const waiter: Waiter = { after: idle.after, wants, wake };
      const timer = setTimeout(wake, this.longestWait(idle));
      signal?.addEventListener("abort", wake);
      this.waiters.add(waiter);
      if (signal?.aborted || this.store.closed.aborted) wake();
      else if (!this.reading) void this.read();
    });
  }

  private longestWait({ after, manual, waitMs }: IdleHint): number {
    if (this.readingFrom !== undefined && compareEventIds(after, this.readingFrom) < 0) return OVERTAKEN_WAIT_MS;
    return manual ? MANUAL_CLOCK_WAIT_MS : Math.min(Math.max(waitMs, 1), LONGEST_WAIT_MS);
  }

  private async read(): Promise<void> {
    const signal = this.store.closed;
    this.reading = true;
    while (this.waiters.size > 0 && !signal.aborted) {
      const from = Array.from(this.waiters, ({ after }) => after).sort(compareEventIds)[0] as string;
      this.readingFrom = from;
      // After an outage there is nothing to do here: each waiter's timer makes it claim, and that call reports it.
      const events = await awaitEvents(this.store, this.link, from, MOST_EVENTS).catch(() => undefined);
      this.readingFrom = undefined;
      if (events !== undefined) this.deliver(from, events);
      const quietMs = events === undefined ? LONGEST_QUIET_MS : Math.min(LONGEST_QUIET_MS, 2 ** (this.misses - 3));
      if (quietMs >= 1) await delay(quietMs, undefined, { signal }).catch(() => {});
    }
    this.reading = false;
  }

  private deliver(from: string, events: QueueEvent[]): void {
    const last = events.at(-1)?.id ?? from;
    let wanted = false;
    for (const waiter of this.waiters) {
      // It began to wait during this read, from further back. Its timer is about to wake it.
      if (compareEventIds(waiter.after, from) < 0 || compareEventIds(waiter.after, last) >= 0) continue;
      const found = events.some((event) => waiter.wants(event) && compareEventIds(event.id, waiter.after) > 0);
      wanted ||= found;
      waiter.after = last;
      if (found || events.length === MOST_EVENTS) waiter.wake();
    }
    this.misses = wanted || events.length === 0 ? 0 : Math.min(this.misses + 1, 16);
  }
}

/** One for each connection. The key is the store's `closed` signal, which the stores of `withContext` share with it. */
const watchers = new WeakMap<AbortSignal, Watcher>();

/** Resolves when a claim may be worth trying again: after an event that `wants` accepts, when time may have brought work, or on abort. */
export function waitForWork(
  store: Store,
  idle: IdleHint,
  wants: (event: QueueEvent) => boolean,
  signal?: AbortSignal,
): Promise<void> {
  let watcher = watchers.get(store.closed);
  if (watcher === undefined) {
    watcher = new Watcher(store);
    watchers.set(store.closed, watcher);
  }
  return watcher.wait(idle, wants, signal);
}
