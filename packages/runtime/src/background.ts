import { setTimeout as delay } from "node:timers/promises";
import { messageOf } from "@bayline/core";
import { bullPrefixOf, type Store } from "@bayline/store";
import type { Job, Queue as JobQueue, WorkerOptions } from "bullmq";
import type { Service } from "./services.ts";

/** A BullMQ queue and its worker, beside a Bayline queue and in its slot. */
export interface Background<Data> extends Service {
  queue: JobQueue<Data>;
}

/** How long `close` waits for BullMQ, which would wait for ever on a Redis that is away. */
const PATIENCE_MS = 1000;
/** BullMQ's pause after a lost connection. Closing does not cut it short, and its own is 15 seconds. */
const RETRY_MS = 250;

export async function openBackground<Data>(
  store: Store,
  name: string,
  process: (job: Job<Data>) => Promise<unknown>,
  options: Partial<WorkerOptions> = {},
): Promise<Background<Data>> {
  // Loaded only here, so that a program that runs no scheduler does not pay for it at start-up.
  const { Queue, Worker } = await import("bullmq");
  const closed = new AbortController();
  const shared = {
    connection: store.openSideClient(closed.signal),
    prefix: bullPrefixOf(store.settings.name),
    skipVersionCheck: true,
  };
  const queue = new Queue<Data>(name, { ...shared, streams: { events: { maxLen: 100 } } });
  const worker = new Worker<Data>(name, process, { runRetryDelay: RETRY_MS, ...options, ...shared });
  // Only the message: an ioredis error carries its command, which may be AUTH.
  const report = (error: unknown): void => store.settings.logger?.debug({ background: name }, messageOf(error));
  queue.on("error", report);
  worker.on("error", report);
  shared.connection.on("error", report);
  return {
    queue,
    async close(): Promise<void> {
      const stopped = Promise.allSettled([worker.close(true), queue.close()]);
      await Promise.race([stopped, delay(PATIENCE_MS, undefined, { ref: false })]);
      closed.abort();
    },
  };
}
