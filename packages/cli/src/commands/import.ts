import type { Command } from "commander";
import { addCommand, type WriteOptions } from "../command.ts";
import { withQueue, withQueueToWrite } from "../connection.ts";
import { EXIT } from "../failure.ts";
import { addOrderFileOptions, type FileFlags, printProblems, readMapping, sourceOf } from "../file-flags.ts";
import { printResult } from "../terminal/output.ts";
import { withProgress } from "../terminal/progress.ts";
import { printImport } from "../views/import.ts";

async function importFile(file: string, options: WriteOptions & FileFlags & { source?: string }): Promise<void> {
  const { importOrders } = await import("@bayline/intake");
  const { dryRun, by, source } = options;
  const settings = { mapping: await readMapping(options), dryRun, by, source };
  const label = dryRun ? "Checking" : "Importing";
  const result = await (dryRun ? withQueue : withQueueToWrite)(options, (queue) =>
    withProgress(label, (onProgress) => importOrders(queue, sourceOf(file), { ...settings, onProgress })),
  );
  if (result.badRows.length > 0) process.exitCode = EXIT.refused;
  printProblems(result.badRows, result.notices);
  await printResult(options, result, () => printImport(result));
}

export function registerImport(program: Command): void {
  const command = addCommand(program, "import <file>", {
    summary: "add the orders in a CSV, xlsx or JSON file",
    description:
      "Add the orders in a CSV, TSV, xlsx, JSON or JSON Lines file, or in standard input for -. Good rows go in; " +
      "each bad row is listed with its line, and the exit status is then 1. Importing a file again is harmless.",
    examples: [
      "bayline import orders.csv --dry-run",
      "bayline import orders.csv --mapping mapping.json",
      "bayline import - --timezone America/Chicago < orders.csv",
    ],
    writes: true,
  });
  addOrderFileOptions(command)
    .option("--source <name>", "the system that the file comes from, for a later sync with --close-missing")
    .action(importFile);
}
