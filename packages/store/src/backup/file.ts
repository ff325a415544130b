// A backup's file is gzip, whose length and checksum tell a whole file from a cut or damaged one. It holds lines of JSON:
//
//   {"bayline":"backup"}
//   ["HSET","records","RO-1","…"]      commands that make the queue from nothing, each with its key's short name
//   {"id":"…","format":"3",…}          its `Backup`
//
// What Redis holds is not all UTF-8, so the text is read and written with one character for each byte.
import { createReadStream } from "node:fs";
import { pipeline as connectStreams, type Readable, type Writable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { createGunzip, createGzip } from "node:zlib";
import { InvalidStateError, messageOf, ValidationError } from "@bayline/core";
import { z } from "zod";
import { FORMAT, KEYS, type KeyName } from "../keys.ts";
import { formatReached } from "../migrations/formats.ts";

export type Command = [name: string, key: KeyName, ...words: string[]];

const backupSchema = z.object({
  id: z.string(),
  queue: z.string(),
  /** As `meta` had it. */
  format: z.string(),
  /** The file has the queue as it was then, by the clock of the machine that took it. */
  takenAt: z.iso.datetime(),
  orders: z.int(),
});
export type Backup = z.output<typeof backupSchema>;

const FIRST_LINE = '{"bayline":"backup"}';
const COMMAND_NAMES = ["HSET", "HDEL", "ZADD", "ZREM", "XADD", "XDEL"];

/** `pages` ends with the `Backup`. */
export function writeLines(pages: AsyncIterable<Command[] | [Backup]>, output: Writable): Promise<void> {
  async function* bytes(): AsyncGenerator<Buffer> {
    yield Buffer.from(`${FIRST_LINE}\n`);
    for await (const page of pages)
      yield Buffer.from(page.map((line) => `${JSON.stringify(line)}\n`).join(""), "latin1");
  }
  return pipeline(bytes, createGzip(), output, { end: false });
}

async function* linesIn(bytes: Iterable<Buffer> | AsyncIterable<Buffer>): AsyncGenerator<string[]> {
  // A failure of either stream ends the loop.
  const text = connectStreams(bytes, createGunzip(), () => {}).setEncoding("latin1");
  let rest = "";
  for await (const chunk of text) {
    const lines = (rest + chunk).split("\n");
    rest = lines.pop() as string;
    yield lines;
  }
}

function isKnown([name, key]: Command): boolean {
  return COMMAND_NAMES.includes(name) && Object.hasOwn(KEYS, key);
}

/** A file that is whole, and that this release can restore. */
export interface CheckedFile {
  backup: Backup;
  commands(): AsyncGenerator<Command[]>;
}

/**
 * Reads a path or a stream to its end, and keeps the compressed bytes. A restore empties the queue before it loads them, and by
 * then a pipe would have nothing more to give, and a file might have been replaced.
 */
export async function checkFile(file: string | Readable): Promise<CheckedFile> {
  const [name, kept] = [typeof file === "string" ? file : "the input", [] as Buffer[]];
  async function* keeping(): AsyncGenerator<Buffer> {
    for await (const chunk of typeof file === "string" ? createReadStream(file) : file) {
      kept.push(chunk);
      yield chunk;
    }
  }
  let [isBackup, isAllKnown, last]: [boolean, boolean, unknown] = [false, true, undefined];
  let backup: Backup;
  try {
    for await (const lines of linesIn(keeping())) {
      isBackup ||= lines[0] === FIRST_LINE;
      if (!isBackup) throw new Error("it begins wrongly");
      const values = lines.map((line) => JSON.parse(line));
      last = values.at(-1) ?? last;
      isAllKnown &&= values.every((value) => !Array.isArray(value) || isKnown(value as Command));
    }
    backup = backupSchema.parse(last);
  } catch (cause) {
    const fault = isBackup ? "is cut short or damaged: use another backup" : "is not a Bayline backup, or is damaged";
    const problem = (cause as NodeJS.ErrnoException).syscall ? `could not be read (${messageOf(cause)})` : fault;
    throw new ValidationError(`${name} ${problem}`, { cause });
  }
  // A release may add a key without a new format.
  if (!(isAllKnown && formatReached(backup.format) <= FORMAT)) {
    throw new InvalidStateError(`${name} is from a later release: upgrade Bayline`);
  }
  async function* commands(): AsyncGenerator<Command[]> {
    for await (const lines of linesIn(kept))
      yield lines.map((line) => JSON.parse(line)).filter(Array.isArray) as Command[];
  }
  return { backup, commands };
}
