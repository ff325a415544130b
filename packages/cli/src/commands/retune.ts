import { existsSync } from "node:fs";
import { type Band, counted, parse, type RetuneResult, ValidationError } from "@bayline/core";
import { Producer, type Retuning, retuningSchema } from "@bayline/producer";
import type { Command } from "commander";
import { addCommand, type WriteOptions } from "../command.ts";
import { withQueueToWrite } from "../connection.ts";
import { EXIT } from "../failure.ts";
import { addFileOptions, type FileFlags, printProblems, readMapping, sourceOf } from "../file-flags.ts";
import { printResult, say } from "../terminal/output.ts";
import { printTable } from "../terminal/table.ts";
import { word } from "../values.ts";

interface Options extends WriteOptions, FileFlags {
  severityBand?: Band;
  reason: string;
}

const SKIP_REASONS = {
  unknown: "there is no such order",
  closed: "it is closed",
  "out-of-service": "it is out of service, so it stays critical",
};

async function readChanges(targets: string[], options: Options): Promise<Retuning[]> {
  const { severityBand } = options;
  if (severityBand !== undefined)
    return targets.map((orderId) => parse(retuningSchema, { orderId, severityBand }, "a retune"));
  const [file = ""] = targets;
  if (targets.length > 1 || (file !== "-" && !existsSync(file))) {
    const problem = targets.length > 1 ? "retune reads one file" : `there is no file ${file}`;
    throw new ValidationError(`${problem}: to retune orders by id, add --band`, { field: "severityBand" });
  }
  const { readRetunes } = await import("@bayline/intake");
  const { changes, badRows, notices } = await readRetunes(sourceOf(file), { mapping: await readMapping(options) });
  const problems = badRows.map(({ line, error }) => ({ line, message: error.message }));
  printProblems(problems, notices);
  if (badRows.length === 0) return changes;
  const lines = `${counted(badRows.length, "bad row")}, from line ${badRows[0]?.line}`;
  throw new ValidationError(`the file has ${lines}. A retune is all or nothing, so correct it and run this again`);
}

function printRetune({ retuned, skipped }: RetuneResult): void {
  say(`Retuned ${counted(retuned.length, "order")}${skipped.length > 0 ? `, and skipped ${skipped.length}` : ""}.`);
  if (skipped.length === 0) return;
  printTable(skipped, [
    { title: "SKIPPED", value: ({ orderId }) => orderId },
    { title: "WHY", value: ({ reason }) => SKIP_REASONS[reason] },
  ]);
}

async function retune(targets: string[], options: Options): Promise<void> {
  const { by, reason } = options;
  const changes = await readChanges(targets, options);
  if (options.dryRun) {
    return printResult(options, { dryRun: true, changes }, () =>
      say(`Dry run: new bands for ${counted(changes.length, "order")}. Nothing was written.`),
    );
  }
  const result = await withQueueToWrite(options, (queue) => new Producer(queue).retune(changes, { by, reason }));
  if (result.retuned.length === 0 && result.skipped.length > 0) process.exitCode = EXIT.refused;
  await printResult(options, result, () => printRetune(result));
}

export function registerRetune(program: Command): void {
  const command = addCommand(program, "retune <ids-or-file...>", {
    summary: "change orders' bands, all at once",
    description:
      "Change orders' bands in one step. Each keeps its age. Give ids and --band, or a file (- for standard input) " +
      "with the columns orderId and severityBand. Unknown and closed orders are skipped and listed.",
    examples: [
      'bayline retune RO-2 --band critical --reason "Recall 26V-114"',
      'bayline retune bands.csv --reason "Nightly scores"',
    ],
    writes: true,
  })
    .option("--band, --severity-band <band>", "the new band of the orders named: minor, major or critical", word)
    .requiredOption("--reason <text>", "why, for the history");
  addFileOptions(command).action(retune);
}
