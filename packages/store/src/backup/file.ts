// A backup's file is gzip, whose length and checksum tell a whole file from a cut or damaged one. It holds lines of JSON:
//
//   {"bayline":"backup"}
//   ["HSET","records","RO-1","…"]      commands that make the queue from nothing, each with its key's short name
//   {"id":"…","format":"3",…}          its `Backup`
//
// What Redis holds is not all UTF-8, so the text is read and written with one character for each byte.
import { createReadStream } from "node:fs";
import { pipeline as connectStreams, type Writable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { createGunzip, createGzip } from "node:zlib";
import { messageOf, ValidationError } from "@bayline/core";
import { z } from "zod";
import type { KeyName } from "../keys.ts";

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

/** `pages` ends with the `Backup`. */
export function writeLines(pages: AsyncIterable<Command[] | [Backup]>, output: Writable): Promise<void> {
  async function* bytes(): AsyncGenerator<Buffer> {
    yield Buffer.from(`${FIRST_LINE}\n`);
    for await (const page of pages)
      yield Buffer.from(page.map((line) => `${JSON.stringify(line)}\n`).join(""), "latin1");
  }
  return pipeline(bytes, createGzip(), output, { end: false });
}

async function* linesIn(file: string): AsyncGenerator<string[]> {
  // A failure of either stream ends the loop.
  const text = connectStreams(createReadStream(file), createGunzip(), () => {}).setEncoding("latin1");
  let rest = "";
  for await (const chunk of text) {
    const lines = (rest + chunk).split("\n");
    rest = lines.pop() as string;
    yield lines;
  }
}

/** Gives `use` every command, in pages. Only once it has returned is the file known to be whole. */
export async function readBackup(file: string, use: (commands: Command[]) => unknown): Promise<Backup> {
  let [isBackup, last]: [boolean, unknown] = [false, undefined];
  async function* pages(): AsyncGenerator<Command[]> {
    try {
      for await (const lines of linesIn(file)) {
        isBackup ||= lines[0] === FIRST_LINE;
        if (!isBackup) throw new Error("it begins wrongly");
        const values = lines.map((line) => JSON.parse(line));
        last = values.at(-1) ?? last;
        yield values.filter(Array.isArray) as Command[];
      }
      backupSchema.parse(last);
    } catch (cause) {
      const fault = isBackup ? "is cut short or damaged: use another backup" : "is not a Bayline backup, or is damaged";
      const problem = (cause as NodeJS.ErrnoException).syscall ? `could not be read (${messageOf(cause)})` : fault;
      throw new ValidationError(`${file} ${problem}`, { cause });
    }
  }
  for await (const commands of pages()) await use(commands);
  return last as Backup;
}
