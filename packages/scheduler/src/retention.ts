import { MINUTE } from "@bayline/core";
import { openJobs, pruneQueue, type Service, type Store } from "@bayline/store";

/** Runs retention as a BullMQ job scheduler, so that it runs once in each period however many schedulers there are. */
export async function startRetention(store: Store, everyMs: number, signal: AbortSignal): Promise<Service> {
  const jobs = await openJobs(store, "retention", (): Promise<number> => pruneQueue(store, signal));

  /** A failover, or a job that died with its process, can lose the schedule, so it is checked again and again. */
  async function ensureScheduled(): Promise<void> {
    try {
      const schedule = await jobs.queue.getJobScheduler("prune");
      const pending = await jobs.queue.getJobCountByTypes("delayed", "waiting", "active");
      if (pending > 0 && Number(schedule?.every) === everyMs) return;
      await jobs.queue.upsertJobScheduler(
        "prune",
        { every: everyMs },
        { opts: { removeOnComplete: true, removeOnFail: 10 } },
      );
    } catch (error) {
      if (!signal.aborted) store.settings.logger?.error({ err: error }, "could not schedule retention");
    }
  }

  void ensureScheduled();
  const timer = setInterval(ensureScheduled, Math.min(everyMs * 5, MINUTE));
  return {
    close(): Promise<void> {
      clearInterval(timer);
      return jobs.close();
    },
  };
}
