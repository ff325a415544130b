import type { Readable } from "node:stream";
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
}

/** A few milliseconds of Redis's time. */
const CHARACTERS_A_STEP = 100_000;

/**
 * Makes the store's queue what the file has, in the format that the file has. The queue is refused to all others until it is
 * whole. After a restore that was cut short, the same one goes on from where it was, and any other starts afresh.
 */
export async function restoreQueue(store: Store, file: string | Readable, options: RestoreOptions): Promise<Backup> {
  const { keepSignIns = false, beforeReplacing, beforeUse } = options;
  const { backup, commands } = await checkFile(file);
  async function step(verb: string, input: object = {}, texts: string[] = []): Promise<boolean> {
    return (await store.write<boolean>(script, { verb, id: `${backup.id} ${keepSignIns}`, ...input }, texts)).result;
  }

  let [before, waiting, size] = [0, [] as string[], 0];
  async function load(): Promise<void> {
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

  if (await step("take", { replace: beforeReplacing !== undefined })) {
    await beforeReplacing?.().catch(async (error: unknown) => {
      await step("giveBack");
      throw error;
    });
  }
  await step("clear");
  for await (const page of commands()) await gather(page);
  await load();
  await beforeUse(openQueue(store));
  await step("open", { before, format: backup.format });
  return backup;
}
