import { setTimeout as delay } from "node:timers/promises";
import { messageOf, SECOND } from "@bayline/core";
import { type Queue, storeOf } from "@bayline/store";
import { countEvents } from "./state/counters.ts";
import { SAMPLE_EVERY_MS, sampleBacklog } from "./state/trends.ts";

/** How long a request waits for the counters to catch up, as they must on a first start over a long history. */
const CATCH_UP_MS = 2 * SECOND;

/** Keeps the counters and the backlog's samples in Redis current. Any number of instances may. */
export class Figures {
  private step: Promise<boolean> | undefined;

  constructor(
    private readonly queue: Queue,
    private readonly stopping: AbortSignal,
  ) {}

  async run(): Promise<void> {
    const { queue, stopping } = this;
    while (!stopping.aborted) {
      try {
        await sampleBacklog(queue);
        await this.catchUp(SAMPLE_EVERY_MS);
      } catch (error) {
        if (!stopping.aborted)
          storeOf(queue).settings.logger?.debug(`could not update the figures: ${messageOf(error)}`);
      }
      await delay(SAMPLE_EVERY_MS, undefined, { signal: stopping }).catch(() => {});
    }
  }

  /** Counts the events so far, or as many as it can in the time. */
  async catchUp(withinMs: number = CATCH_UP_MS): Promise<void> {
    const deadline = performance.now() + withinMs;
    // A step that is under way may have read the stream before this call's events were in it.
    await this.step;
    for (let more = true; more && performance.now() < deadline && !this.stopping.aborted; ) {
      this.step ??= countEvents(storeOf(this.queue)).finally(() => {
        this.step = undefined;
      });
      more = await this.step;
    }
  }
}
