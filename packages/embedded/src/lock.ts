/**
 * Two servers on one data folder would ruin it, and a pid file cannot rule that out: it outlives a crash, and pids are
 * reused. So the lock is a named pipe that its owner keeps open for reading, and hands on to the server it starts. The
 * kernel knows whether a pipe has a reader, and forgets it on any kind of death.
 *
 * The pipe sits in the folder `lock`. A folder can be renamed onto another only while that is empty, so one contender
 * wins. Each pipe's name is unique, so clearing a dead one can never clear its successor.
 */
import { randomUUID } from "node:crypto";
import { constants } from "node:fs";
import { mkdtemp, open, readdir, rename, rm } from "node:fs/promises";
import { join } from "node:path";
import { hasCode, ifMissing, run } from "./system.ts";

export interface Lock {
  /** The lock is held while any process has this descriptor open. */
  fd: number;
  /** Tells other commands where the owner listens. */
  announce(port: number): Promise<void>;
  /** Closes this process's own copy of the descriptor. */
  close(): Promise<void>;
}

export interface LockOwner {
  id: string;
  /** Undefined while the owner is still starting. */
  port: number | undefined;
}

async function hasReader(path: string): Promise<boolean> {
  try {
    const pipe = await open(path, constants.O_WRONLY | constants.O_NONBLOCK);
    // A backup tool may have restored the pipe as a plain file.
    return (await pipe.stat().finally(() => pipe.close())).isFIFO();
  } catch (error) {
    if (hasCode(error, "ENXIO")) return false;
    throw error;
  }
}

/** Who holds the lock on `dir`, if anyone. Clears what a dead owner left. */
export async function lockOwner(dir: string): Promise<LockOwner | undefined> {
  for (const name of (await readdir(join(dir, "lock")).catch(ifMissing)) ?? []) {
    const path = join(dir, "lock", name);
    const alive = await hasReader(path).catch(ifMissing);
    if (alive === undefined) return lockOwner(dir);
    const [id = name, port] = name.split("@");
    if (alive) return { id, port: port ? Number(port) : undefined };
    await rm(path, { force: true });
  }
  return undefined;
}

/** Takes the lock, unless another process is first. Call it once `lockOwner` has found none. */
export async function tryLock(dir: string): Promise<Lock | undefined> {
  const id = randomUUID();
  const bid = await mkdtemp(join(dir, "bid-"));
  try {
    await run("mkfifo", ["-m", "600", id], { cwd: bid });
    const pipe = await open(join(bid, id), constants.O_RDONLY | constants.O_NONBLOCK);
    await rename(bid, join(dir, "lock")).catch(async (error: unknown) => {
      await pipe.close();
      throw error;
    });
    const path = join(dir, "lock", id);
    return {
      fd: pipe.fd,
      announce: (port) => rename(path, `${path}@${port}`),
      close: () => pipe.close(),
    };
  } catch (error) {
    await rm(bid, { recursive: true, force: true });
    if (hasCode(error, "ENOTEMPTY", "EEXIST")) return undefined;
    throw error;
  }
}
