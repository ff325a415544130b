import { constants } from "node:os";
import type { Service } from "@bayline/runtime";

const workers = new Set<Service>();

async function onTerminate(): Promise<void> {
  // A program with a listener of its own decides when to exit. Otherwise the signal must still end the process.
  const alone = process.listenerCount("SIGTERM") === 0;
  await Promise.allSettled(Array.from(workers, (worker) => worker.close()));
  if (!alone) return;
  process.kill(process.pid, "SIGTERM");
  // A container's first process ignores a signal for which it has no handler.
  process.exit(128 + constants.signals.SIGTERM);
}

/** Closes the worker on SIGTERM. Returns the function that undoes this. */
export function closeOnTerminate(worker: Service): () => void {
  if (workers.size === 0) process.prependOnceListener("SIGTERM", onTerminate);
  workers.add(worker);
  return () => {
    workers.delete(worker);
    if (workers.size === 0) process.removeListener("SIGTERM", onTerminate);
  };
}
