import type { SyncOptions } from "@bayline/core";
import type { Way } from "@bayline/intake";
import type { Command } from "commander";
import { addCommand, type WriteOptions } from "../command.ts";
import { withQueue, withQueueToWrite } from "../connection.ts";
import { EXIT } from "../failure.ts";
import { addOrderFileOptions, type FileFlags, printProblems, readMapping, sourceOf } from "../file-flags.ts";
import { printResult } from "../terminal/output.ts";
import { withProgress } from "../terminal/progress.ts";
import { printReview, printSync } from "../views/sync.ts";

async function takeFile(way: Way, file: string, options: WriteOptions & FileFlags & SyncOptions): Promise<void> {
  const { syncFile } = await import("@bayline/intake");
  const { dryRun, by, source, closeMissing, force } = options;
  const settings = { mapping: await readMapping(options), way, dryRun, by, source, closeMissing, force };
  const result = await (dryRun ? withQueue : withQueueToWrite)(options, (queue) =>
    withProgress("Reading", (onProgress) => syncFile(queue, sourceOf(file), { ...settings, onProgress })),
  );
  if (result.badRows.length > 0 || result.review.length > 0 || result.missing?.refused) process.exitCode = EXIT.refused;
  printProblems(result.badRows, result.notices);
  await printResult(options, result, () => printSync(result, way, source));
  printReview(result);
}

export function registerSync(program: Command): void {
  const importing = addCommand(program, "import <file>", {
    summary: "add the orders in a CSV, xlsx or JSON file",
    description:
      "Add the orders in a CSV, TSV, xlsx, JSON or JSON Lines file, or in standard input for -. Good rows go in; " +
      "each bad row, and whatever is left for a person, is listed, and the exit status is then 1. Importing a file again is harmless.",
    examples: [
      "bayline import orders.csv --dry-run",
      "bayline import orders.csv --mapping mapping.json",
      "bayline import - --timezone America/Chicago < orders.csv",
    ],
    writes: true,
  });
  addOrderFileOptions(importing)
    .option("--source <name>", "the system that the file comes from")
    .action((file, options) => takeFile("import", file, options));

  const syncing = addCommand(program, "sync <file>", {
    summary: "make the queue follow an export of your own system",
    description:
      "Add, change, hold, close and reopen orders as a file says, or standard input for -. It reads whatever import " +
      "reads, and applies only what has changed there since the last sync or import. The exit status is 1 if a row " +
      "is bad, or something is left for a person.",
    examples: [
      "bayline sync orders.csv --mapping mapping.json --dry-run",
      "bayline sync open-orders.csv --source fleet --close-missing",
    ],
    writes: true,
  });
  addOrderFileOptions(syncing)
    .option("--source <name>", "the system that the file comes from")
    .option("--close-missing", "cancel the source's open orders that the file lacks; criticals are only listed")
    .option("--force", "even if over a fifth of them are missing, or a row is bad")
    .action((file, options) => takeFile("sync", file, options));
}
