import { EventEmitter, once } from "node:events";
import { setTimeout as delay } from "node:timers/promises";
import { compareEventIds, type QueueEvent } from "@bayline/core";
import type { Queue } from "@bayline/store";

/** How many recent events are kept. A reader that is further behind reads from Redis until it catches up. */
const KEPT = 2000;
/** The most that a reader is given, and so has in memory, at once. */
const PAGE = 250;
const RETRY_MS = 250;

/**
 * The queue's events for all the readers on one instance, from one blocking read. Readers pull at their own pace, so a
 * slow one holds nothing but its cursor.
 */
export class Feed {
  private recent: QueueEvent[] = [];
  /** `recent` is every event after this id. Undefined while Redis is away. */
  private start: string | undefined;
  private readonly news = new EventEmitter().setMaxListeners(0);
  private announcing = false;

  constructor(private readonly queue: Queue) {}

  /** Reads until `signal` aborts, through any outage. */
  async run(signal: AbortSignal): Promise<void> {
    while (!signal.aborted) {
      try {
        this.start = (await this.queue.info()).lastEventId;
        this.announce();
        for await (const event of this.queue.follow({ after: this.start, signal })) this.take(event);
      } catch {
        // Each reader meets the outage in its own next call, and reports it.
      }
      this.start = undefined;
      this.recent = [];
      this.announce();
      await delay(RETRY_MS, undefined, { signal }).catch(() => {});
    }
  }

  /** The next events after an id. With none, it waits up to `waitMs` or until `signal` aborts, and then gives none. */
  async after(cursor: string, waitMs: number, signal: AbortSignal): Promise<QueueEvent[]> {
    const waited = new AbortController();
    const end = (): void => waited.abort();
    const timer = setTimeout(end, waitMs);
    signal.addEventListener("abort", end);
    // Listening starts before reading, so that nothing slips between the two.
    const news = once(this.news, "news", { signal: waited.signal }).catch(() => {});
    try {
      const events = await this.read(cursor);
      if (events.length > 0 || signal.aborted) return events;
      await news;
      return signal.aborted ? [] : await this.read(cursor);
    } finally {
      clearTimeout(timer);
      signal.removeEventListener("abort", end);
      end();
    }
  }

  private async read(cursor: string): Promise<QueueEvent[]> {
    if (this.start === undefined || compareEventIds(cursor, this.start) < 0) {
      return this.queue.events({ after: cursor, limit: PAGE });
    }
    const first = this.recent.findLastIndex(({ id }) => compareEventIds(id, cursor) <= 0) + 1;
    return this.recent.slice(first, first + PAGE);
  }

  private take(event: QueueEvent): void {
    if (this.recent.push(event) >= 2 * KEPT) this.start = this.recent.splice(0, KEPT).at(-1)?.id;
    this.announce();
  }

  /** Once for all the events of one read. */
  private announce(): void {
    if (this.announcing) return;
    this.announcing = true;
    setImmediate(() => {
      this.announcing = false;
      this.news.emit("news");
    });
  }
}
