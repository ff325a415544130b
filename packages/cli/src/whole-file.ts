import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createReadStream, createWriteStream, rmSync } from "node:fs";
import { chmod, realpath, rename, stat } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import type { Readable, Writable } from "node:stream";
import { finished, pipeline } from "node:stream/promises";
import { ValidationError } from "@bayline/core";

type Fill<Result> = (output: Writable) => Promise<Result>;

export const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
const CAUSES: Record<string, string> = {
  ENOENT: "its folder does not exist",
  ENOTDIR: "its folder does not exist",
  EISDIR: "it is a folder",
  EACCES: "permission is denied",
  ENOSPC: "the disk is full",
};

export function isDraft(name: string): boolean {
  return /^\.bayline-\w+\.partial$/.test(name);
}

/** Fills a draft in `folder`, and hands it over only once it is whole. No draft outlives a failure or Ctrl-C. */
async function withDraft<Result>(
  folder: string,
  mode: number,
  fill: Fill<Result>,
  deliver: (draft: string) => Promise<void>,
): Promise<Result> {
  const draft = join(folder, `.bayline-${randomBytes(6).toString("hex")}.partial`);
  const discard = (): void => rmSync(draft, { force: true });
  function interrupted(signal: NodeJS.Signals): void {
    discard();
    process.kill(process.pid, signal);
  }
  const output = createWriteStream(draft, { flags: "wx", mode, flush: true });
  await once(output, "open");
  process.once("exit", discard);
  for (const signal of SIGNALS) process.once(signal, interrupted);
  try {
    const [result] = await Promise.all([fill(output).finally(() => output.end()), finished(output)]);
    await deliver(draft);
    return result;
  } finally {
    discard();
    process.off("exit", discard);
    for (const signal of SIGNALS) process.off(signal, interrupted);
  }
}

/** For a pipe, which can't take anything back: `send` gets nothing unless `fill` succeeds. */
export function spool<Result>(fill: Fill<Result>, send: (whole: Readable) => Promise<void>): Promise<Result> {
  return withDraft(tmpdir(), 0o600, fill, (draft) => send(createReadStream(draft)));
}

/** Writes a file whole or not at all. After a failure, any file of that name is as it was. */
export async function writeWhole<Result>(
  path: string,
  fill: Fill<Result>,
  { isPrivate = false }: { isPrivate?: boolean } = {},
): Promise<Result> {
  try {
    const old = await stat(path).catch(() => undefined);
    if (old && !old.isFile()) return await spool(fill, (whole) => pipeline(whole, createWriteStream(path)));
    const target = old ? await realpath(path) : path;
    return await withDraft(dirname(target), old || isPrivate ? 0o600 : 0o666, fill, async (draft) => {
      if (old && !isPrivate) await chmod(draft, old.mode);
      await rename(draft, target);
    });
  } catch (error) {
    const { syscall, code = "" } = error as NodeJS.ErrnoException;
    if (syscall === undefined) throw error;
    throw new ValidationError(`${path} could not be written: ${CAUSES[code] ?? code}`, { cause: error });
  }
}
