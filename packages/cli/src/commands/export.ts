import { fstatSync } from "node:fs";
import { extname } from "node:path";
import type { Readable, Writable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { type BaylineError, counted, deletionInWords, invalid } from "@bayline/core";
import { deletedFrom, type Selection, selectEvents, selectOrders } from "@bayline/insight";
import type { ExportFormat } from "@bayline/intake";
import type { Queue } from "@bayline/store";
import type { Command } from "commander";
import { addCommand, type SharedOptions } from "../command.ts";
import { withQueue } from "../connection.ts";
import { nowOf } from "../order-flags.ts";
import { notice, printJson } from "../terminal/output.ts";
import { escapeCharacter, harmless, UNSAFE } from "../terminal/text.ts";
import { formatTime, readTime } from "../times.ts";
import { word, words } from "../values.ts";
import { spool, writeWhole } from "../whole-file.ts";

interface Options extends SharedOptions {
  events?: boolean;
  format?: string;
  out?: string;
  from?: string;
  to?: string;
  changedSince?: string;
  site?: string;
  vehicle?: string;
  states?: string[];
}

async function formatOf({ format, out, json }: Options): Promise<ExportFormat> {
  const { EXPORT_FORMATS } = await import("@bayline/intake");
  const extension = word(extname(out ?? "").slice(1)).replace("ndjson", "jsonl");
  const named = format ?? (extension || (json && out === undefined ? "json" : "csv"));
  const known = EXPORT_FORMATS.find((name) => name === named);
  const refuse = (problem: string): BaylineError => invalid("format", problem);
  if (known === undefined) throw refuse(`must be one of ${EXPORT_FORMATS.join(", ")}, not ${JSON.stringify(named)}`);
  if (out === undefined && json && known !== "json")
    throw refuse(`${known} is not one JSON value: add --out, or drop --json`);
  if (out === undefined && known === "xlsx" && process.stdout.isTTY) throw refuse("xlsx is not text: add --out FILE");
  return known;
}

/** A day with no time of day is taken whole. */
async function endOf(to: string | undefined, now: number): Promise<number | undefined> {
  const time = await readTime("to", to, now, "ago");
  if (to === undefined || time === undefined) return undefined;
  const { readWritten } = await import("@bayline/intake");
  const written = readWritten(to.trim().replace(/^(yesterday|today|tomorrow)$/i, "2000-01-01"));
  if (!written || written.clock !== undefined) return time + 1;
  return new Date(time).setHours(24, 0, 0, 0);
}

async function selectionOf(queue: Queue, options: Options): Promise<Selection> {
  const { from, to, changedSince, site, vehicle, states } = options;
  const now = await nowOf(queue);
  return {
    from: await readTime("from", from, now, "ago"),
    before: await endOf(to, now),
    changedSince: await readTime("changedSince", changedSince, now, "ago"),
    site,
    vehicle,
    states: states as Selection["states"],
  };
}

/** A file or pipe gets the exact text. A terminal would obey its control characters. */
async function toStandardOutput(whole: Readable): Promise<void> {
  if (!process.stdout.isTTY) return pipeline(whole, process.stdout, { end: false });
  const shown = (character: string): string =>
    character === "\n" ? "\n" : character === "\r" ? "" : escapeCharacter(character);
  for await (const text of whole.setEncoding("utf8")) process.stdout.write((text as string).replace(UNSAFE, shown));
}

async function run(options: Options): Promise<void> {
  const out = options.out === "-" ? undefined : options.out;
  const format = await formatOf({ ...options, out });
  const { writeEvents, writeOrders } = await import("@bayline/intake");
  const asFile = out !== undefined || fstatSync(process.stdout.fd).isFile();
  const fill = (output: Writable): Promise<{ rows: number; deletedUpTo: string | null }> =>
    withQueue(options, async (queue) => {
      const selection = await selectionOf(queue, options);
      const rows = options.events
        ? await writeEvents(await selectEvents(queue, selection), output, format, { asFile })
        : await writeOrders(await selectOrders(queue, selection), output, format, { asFile });
      return { rows, deletedUpTo: await deletedFrom(queue, selection, options) };
    });
  const { rows, deletedUpTo } = await (out === undefined ? spool(fill, toStandardOutput) : writeWhole(out, fill));
  if (deletedUpTo !== null) notice(deletionInWords(formatTime(deletedUpTo)));
  if (out === undefined) return;
  notice(`Wrote ${counted(rows, options.events ? "event" : "order")} to ${harmless(out)}.`);
  if (options.json) await printJson({ file: out, format, rows, ...(deletedUpTo !== null && { deletedUpTo }) });
}

export function registerExport(program: Command): void {
  addCommand(program, "export", {
    summary: "write orders or events as CSV, JSON Lines, JSON or xlsx",
    examples: [
      "bayline export > orders.csv",
      "bayline export --vehicle 00601 --out truck.xlsx",
      "bayline export --events --from 2026-03-01 --to 2026-03-31 --format jsonl",
    ],
  })
    .option("--events", "the history of every change, in place of the orders")
    .option("--format <format>", "csv, jsonl, json or xlsx (default: the extension of --out, else csv)", word)
    .option("-o, --out <file>", "where to write (default: standard output)")
    .option("--since, --from <time>", "orders reported, or events written, from then on: 2026-03-01, or 7d for ago")
    .option("--until, --to <time>", "and up to then; a day is included whole")
    .option("--changed-since <time>", "only orders that have had an event from then on")
    .option("--site <name>", "only what this site may take")
    .option("--vehicle <unit>", "only this vehicle's")
    .option("--state, --states <state>", "only this state, or open or closed; repeatable (default: all)", words)
    .action(run);
}
