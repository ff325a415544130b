import { setTimeout as delay } from "node:timers/promises";
import { ConnectionError, SECOND } from "@bayline/core";
import { fullDisk, ranOutOfDisk } from "./disk.ts";
import { serverDir } from "./folders.ts";
import { type Embedded, isWanted, reviveEmbedded } from "./lasting.ts";
import { lockOwner } from "./lock.ts";

export interface KeeperOptions {
  signal: AbortSignal;
  /** The server has crashed, and is about to be started again. */
  onCrash(): void;
  /** The server can't run for now. Unless this throws, the keeper tries again after a pause. */
  onTrouble(error: unknown): void;
}

const POLL_MS = 250;
/** On a full disk a server starts, and dies at its first write. Loading its data over and over would help nobody. */
const TROUBLE_PAUSE_MS = 5 * SECOND;

/**
 * Starts the server again whenever it crashes, until `signal` aborts. Rejects if it comes back at another address, where
 * the caller's connection can't follow it.
 */
export async function keepEmbedded({ dataDir, port }: Embedded, options: KeeperOptions): Promise<void> {
  const { signal, onCrash, onTrouble } = options;
  const dir = serverDir(dataDir);
  const pause = (ms: number): Promise<void> => delay(ms, undefined, { signal }).catch(() => {});

  async function report(error: unknown): Promise<undefined> {
    onTrouble(error);
    await pause(TROUBLE_PAUSE_MS);
  }

  /** Gives the port of a server that is running. */
  async function reviveIfCrashed(): Promise<number | undefined> {
    const owner = await lockOwner(dir);
    if (owner || !(await isWanted(dir))) return owner?.port;
    if (await ranOutOfDisk(dir)) await report(fullDisk(dir));
    else onCrash();
    if (!signal.aborted) await reviveEmbedded(dataDir);
    return undefined;
  }

  for (await pause(POLL_MS); !signal.aborted; await pause(POLL_MS)) {
    if (((await reviveIfCrashed().catch(report)) ?? port) !== port) {
      throw new ConnectionError(
        `The embedded Redis has moved, since another program took port ${port} while it was down. Run this command again.`,
      );
    }
  }
}
