import { access, appendFile, rm, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { BaylineError, ConnectionError, ValidationError } from "@bayline/core";
import { type Address, chooseAddress, readAddress } from "./address.ts";
import { ask } from "./ask.ts";
import { findRedis, type OnNotice } from "./binary.ts";
import { durableConfig, redisUrl } from "./config.ts";
import { fullDisk } from "./disk.ts";
import { defaultDataDir, logPath, makePrivate, serverDir, unusableDataDir } from "./folders.ts";
import { launchRedis, retryingPort } from "./launch.ts";
import { type LockOwner, lockOwner, tryLock } from "./lock.ts";
import { LOOPBACK } from "./ports.ts";
import { hasCode, ifMissing } from "./system.ts";

export interface EmbeddedOptions {
  /** Default: `defaultDataDir()`. It is made if missing, and whatever else it holds is left alone. */
  dataDir?: string | undefined;
  onNotice?: OnNotice | undefined;
}

export interface Embedded {
  /** Holds the password: print `host` and `port` instead. */
  url: string;
  host: string;
  port: number;
  dataDir: string;
}

/** How long a server may stay silent. One that says it is loading its data may take as long as it needs. */
const PATIENCE_MS = 10_000;
const SLOW_MS = 1_000;
const POLL_MS = 20;
const LOADING = "Waiting for the embedded Redis to load its data…";

function silent(dir: string): ConnectionError {
  return new ConnectionError(
    `The embedded Redis is running but does not answer. Each line of ${logPath(dir)} starts with its process id: ` +
      "end that process and try again. No acknowledged order is lost by that.",
  );
}

async function inDataDir<T>(chosen: string | undefined, work: (dataDir: string) => Promise<T>): Promise<T> {
  if (chosen?.trim() === "") {
    throw new ValidationError("The data folder's name is empty. Name one, or leave --data out.", { field: "dataDir" });
  }
  const dataDir = resolve(chosen ?? defaultDataDir());
  return work(dataDir).catch((error: unknown) => {
    if (error instanceof BaylineError) throw error;
    throw hasCode(error, "ENOSPC", "EDQUOT") ? fullDisk(dataDir) : unusableDataDir(dataDir, error);
  });
}

/** An empty file that every command makes and `stop` removes, which works even on a full disk. It tells a crash from a stop. */
function wantedPath(dir: string): string {
  return join(dir, "wanted");
}

export async function isWanted(dir: string): Promise<boolean> {
  return (await access(wantedPath(dir)).then(() => true, ifMissing)) ?? false;
}

/** Starts the server, unless another command is first, or it has been stopped. */
async function start(dir: string, onNotice: OnNotice | undefined): Promise<void> {
  const binary = await findRedis(onNotice, "Or name a running server with --redis URL.");
  const lock = await tryLock(dir);
  if (!lock) return;
  let slow: NodeJS.Timeout | undefined;
  try {
    // Asked under the lock, so that a `stop` which found no server to end is not undone.
    if (!(await isWanted(dir))) return;
    const { port, password } = await chooseAddress(dir);
    await lock.announce(port);
    // A data folder may be inside a repository, where the password must not be committed.
    await writeFile(join(dir, ".gitignore"), "*\n");
    const server = await launchRedis({ binary, dir, config: durableConfig(port, password), lock: lock.fd });
    slow = setTimeout(() => onNotice?.(LOADING), SLOW_MS);
    await server.ready({ port, password });
  } finally {
    clearTimeout(slow);
    await lock.close();
  }
}

/** Nothing is sent to a port that a living owner has not announced: another program may have it by now. */
async function addressOf(owner: LockOwner, dir: string): Promise<Address | undefined> {
  const address = await readAddress(dir);
  return address?.port === owner.port ? address : undefined;
}

async function reach(dir: string, onNotice: OnNotice | undefined): Promise<Address> {
  let heardAt = performance.now();
  let announcedLoading = false;
  for (;;) {
    const owner = await lockOwner(dir);
    if (!owner) {
      await appendFile(wantedPath(dir), "");
      await retryingPort(() => start(dir, onNotice));
      heardAt = performance.now();
      continue;
    }
    const address = await addressOf(owner, dir);
    const reply = address ? await ask(address, "PING") : "";
    if (address && /^(\+PONG|-BUSY)/.test(reply)) return address;
    if (reply.startsWith("-LOADING")) {
      if (!announcedLoading) onNotice?.(LOADING);
      announcedLoading = true;
      heardAt = performance.now();
    }
    if (performance.now() - heardAt > PATIENCE_MS) throw silent(dir);
    await delay(POLL_MS);
  }
}

/** The one lasting Redis of a data folder, started if need be. It keeps running after this process ends. */
export function openEmbedded({ dataDir: chosen, onNotice }: EmbeddedOptions = {}): Promise<Embedded> {
  return inDataDir(chosen, async (dataDir) => {
    await makePrivate(serverDir(dataDir));
    await appendFile(wantedPath(serverDir(dataDir)), "");
    const { port, password } = await reach(serverDir(dataDir), onNotice);
    return { url: redisUrl(port, password), host: LOOPBACK, port, dataDir };
  });
}

/** Starts a server that has crashed, and leaves alone one that was stopped. */
export function reviveEmbedded(dataDir: string): Promise<void> {
  return inDataDir(dataDir, () => retryingPort(() => start(serverDir(dataDir), undefined)));
}

/** Ends a data folder's Redis, and waits until it is gone. Its data stays. False if none was running. */
export function stopEmbedded({ dataDir: chosen }: Pick<EmbeddedOptions, "dataDir"> = {}): Promise<boolean> {
  return inDataDir(chosen, async (dataDir) => {
    const dir = serverDir(dataDir);
    const startedAt = performance.now();
    await rm(wantedPath(dir), { force: true });
    let owner = await lockOwner(dir);
    if (!owner) return false;
    // Another command may start a new server at once, which is not this call's to end.
    for (const { id } = owner; owner?.id === id; owner = await lockOwner(dir)) {
      if (performance.now() - startedAt > PATIENCE_MS) throw silent(dir);
      const address = await addressOf(owner, dir);
      if (address) await ask(address, "SHUTDOWN");
      await delay(POLL_MS);
    }
    return true;
  });
}
