import { pruneSources } from "../attention/sources.ts";
import configureScript from "../lua/scripts/configure.lua";
import pruneScript from "../lua/scripts/prune.lua";
import sweepScript from "../lua/scripts/sweep.lua";
import type { Store } from "../store.ts";

/** Sweeps until nothing is due or `signal` aborts. Returns how many orders it looked at. */
export async function sweepQueue(store: Store, signal?: AbortSignal): Promise<number> {
  let total = 0;
  for (let again = true; again && !signal?.aborted; ) {
    const { result } = await store.write<{ swept: number; again: boolean }>(sweepScript, {});
    total += result.swept;
    again = result.again;
  }
  return total;
}

/** Forgets a step forward of the clock that has since been undone. */
export async function resetClock(store: Store): Promise<void> {
  await store.write(configureScript, { verb: "resetClock" });
}

/** Deletes what is past retention, until none is left or `signal` aborts. Returns how many orders it deleted. */
export async function pruneQueue(store: Store, signal?: AbortSignal): Promise<number> {
  let total = 0;
  let step = { pruned: 0, progress: {} as { time?: number }, again: true };
  while (step.again && !signal?.aborted) {
    step = (await store.write<typeof step>(pruneScript, { progress: step.progress })).result;
    total += step.pruned;
  }
  if (!step.again) await pruneSources(store, step.progress.time as number);
  return total;
}
