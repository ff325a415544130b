import { once } from "node:events";
import type { Readable } from "node:stream";
import { BaylineError } from "@bayline/core";
import { KEYS } from "../keys.ts";
import { openQueue, type Queue } from "../queue.ts";
import type { Store } from "../store.ts";
import { type Backup, type Command, checkFile } from "./file.ts";
import script from "./restore.lua";

export interface RestoreOptions {
  /** Brings back tokens and sessions, and so also any that have been revoked since. */
  keepSignIns?: boolean | undefined;
  /** Lets it replace a queue that is in use. It is called once that queue has stopped, and if it throws, the queue goes on. */
  beforeReplacing?: (() => Promise<unknown>) | undefined;
  /** Called once all is loaded, and before anything can use it. No script runs on this queue yet. */
  beforeUse(queue: Queue): Promise<unknown>;
  /** Ends it with the signal's reason. Until the old queue has been deleted, that one goes on. */
  signal?: AbortSignal | undefined;
  /** Called if it fails and leaves the queue refused to all. */
  onUnfinished?: (() => void) | undefined;
}

/** A few milliseconds of Redis's time. */
const CHARACTERS_A_STEP = 100_000;

/** Does not wait for work that changes nothing, once the signal has aborted. */
async function unlessAborted<Result>(work: () => Promise<Result>, signal: AbortSignal): Promise<Result> {
  signal.throwIfAborted();
  return Promise.race([work(), once(signal, "abort").then(() => Promise.reject(signal.reason))]);
}

/**
 * Makes the store's queue what the file has, in the format that the file has. The queue is refused to all others until it is
 * whole. After a restore that was cut short, the same one goes on from where it was, and any other starts afresh.
 */
export async function restoreQueue(store: Store, file: string | Readable, options: RestoreOptions): Promise<Backup> {
  const { keepSignIns = false, beforeReplacing, beforeUse, signal = new AbortController().signal } = options;
  const { backup, commands } = await unlessAborted(() => checkFile(file), signal);
  async function step(verb: string, input: object = {}, texts: string[] = []): Promise<boolean> {
    return (await store.write<boolean>(script, { verb, id: `${backup.id} ${keepSignIns}`, ...input }, texts)).result;
  }

  let [before, waiting, size] = [0, [] as string[], 0];
  async function load(): Promise<void> {
    signal.throwIfAborted();
    await step("load", { before }, [`[${waiting.join()}]`]);
    [before, waiting, size] = [before + waiting.length, [], 0];
  }
  async function gather(page: Command[]): Promise<void> {
    for (const command of page.filter(([, key]) => keepSignIns || KEYS[key].restored === "always")) {
      const text = JSON.stringify(command);
      waiting.push(text);
      size += text.length;
      if (size >= CHARACTERS_A_STEP) await load();
    }
  }

  const isReplacing = await step("take", { replace: beforeReplacing !== undefined });
  let isGivenBack = false;
  try {
    if (isReplacing && beforeReplacing) {
      await unlessAborted(beforeReplacing, signal).catch(async (error: unknown) => {
        isGivenBack = await step("giveBack");
        throw error;
      });
    }
    await step("clear");
    for await (const page of commands()) await gather(page);
    await load();
    await beforeUse(openQueue(store));
    await step("open", { before, format: backup.format });
    return backup;
  } catch (error) {
    const isOvertaken = error instanceof BaylineError && error.refusal?.name === "restoreOvertaken";
    if (!isGivenBack && !isOvertaken) options.onUnfinished?.();
    throw error;
  }
}
