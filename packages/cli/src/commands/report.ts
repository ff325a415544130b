import { extname } from "node:path";
import { invalid } from "@bayline/core";
import { type FleetReport, report, reportPage, reportSheets } from "@bayline/insight";
import type { Command } from "commander";
import { addCommand, type SharedOptions } from "../command.ts";
import { withQueue } from "../connection.ts";
import { notice, printResult } from "../terminal/output.ts";
import { harmless } from "../terminal/text.ts";
import { addSiteOptions, word } from "../values.ts";
import { printReport } from "../views/report.ts";
import { writeWhole } from "../whole-file.ts";

interface Options extends SharedOptions {
  from?: string;
  to?: string;
  sites?: string[];
  timezone?: string;
  out?: string;
}

type Render = (figures: FleetReport) => Promise<string | Buffer>;

function rendererFor(out: string): Render {
  const extension = word(extname(out));
  if (extension === ".html" || extension === ".htm") return async (figures) => reportPage(figures);
  if (extension === ".xlsx") {
    return async (figures) => (await import("@bayline/intake")).workbookOf(reportSheets(figures));
  }
  throw invalid("out", "must end in .html or .xlsx; for JSON, use --json");
}

async function run(options: Options): Promise<void> {
  const { from, to, sites, timezone, out } = options;
  const file = out === undefined ? undefined : { path: out, render: rendererFor(out) };
  const figures = await withQueue(options, (queue) => report(queue, { from, to, sites, timezone }));
  if (file) {
    const content = await file.render(figures);
    await writeWhole(file.path, async (output) => output.write(content));
    notice(`Wrote the report to ${harmless(file.path)}.`);
  }
  await printResult(options, figures, () => printReport(figures));
}

export function registerReport(program: Command): void {
  const command = addCommand(program, "report", {
    summary: "give downtime, waits and backlog for some days, beside the days before",
    examples: [
      "bayline report",
      "bayline report --to today --site Reno",
      "bayline report --from 2026-03-01 --to 2026-03-31 --out march.html",
    ],
  })
    .option("--from <day>", "the first day, such as 2026-03-01 (default: six days before the last)", word)
    .option("--to <day>", "the last day, which is included; also today (default: yesterday)", word);
  addSiteOptions(command, "only the orders that count for this site; repeatable")
    .option("--timezone <zone>", "the zone whose days these are (default: this machine's)")
    .option("-o, --out <file>", "also write an .html page with charts, or an .xlsx workbook")
    .action(run);
}
