import { MINUTE, messageOf } from "@bayline/core";
import { openBackground, type Service } from "@bayline/runtime";
import type { Store } from "@bayline/store";

export interface Retention {
  everyMs: number;
  prune(): Promise<unknown>;
  report(what: string, error: unknown): void;
}

/** Runs retention as a BullMQ job scheduler, so that it runs once in each period however many schedulers there are. */
export async function startRetention(store: Store, retention: Retention): Promise<Service> {
  const { everyMs } = retention;
  const prune = (): Promise<unknown> => retention.prune().catch((error) => retention.report("could not prune", error));
  const background = await openBackground(store, "retention", prune);
  const checkEveryMs = Math.min(everyMs * 5, MINUTE);
  let checking = false;

  /** Whether the schedule is in order. A failover can lose it, and a scheduler with a wrong clock can put it far off. */
  async function isScheduled(): Promise<boolean> {
    const schedule = await background.queue.getJobScheduler("prune");
    const pending = await background.queue.getJobCountByTypes("delayed", "waiting", "active");
    const onTime = Math.abs(Number(schedule?.next) - Date.now()) < everyMs + checkEveryMs;
    return pending > 0 && onTime && Number(schedule?.every) === everyMs;
  }

  /** Only the message: an ioredis error carries its command, which may be AUTH. */
  function report(error: unknown): void {
    retention.report("could not schedule retention", new Error(messageOf(error)));
  }

  async function check(): Promise<void> {
    if (checking) return;
    checking = true;
    if (!(await isScheduled().catch(report))) {
      const template = { opts: { removeOnComplete: true, removeOnFail: 10 } };
      await background.queue.upsertJobScheduler("prune", { every: everyMs }, template).catch(report);
      // A period may have been missed.
      await prune();
    }
    checking = false;
  }

  void check();
  const timer = setInterval(check, checkEveryMs);
  return {
    close(): Promise<void> {
      clearInterval(timer);
      return background.close();
    },
  };
}
