import { counted } from "@bayline/core";
import { Producer } from "@bayline/producer";
import { type Attention, type AttentionOptions, readAttention, storeOf } from "@bayline/store";
import type { Command } from "commander";
import { addCommand, type SharedOptions } from "../command.ts";
import { withQueue, withQueueToWrite } from "../connection.ts";
import { print, printResult, say } from "../terminal/output.ts";
import { figure, harmless, paint, wrap } from "../terminal/text.ts";
import { addSiteOptions, number, words } from "../values.ts";
import { commandLine } from "../views/command-line.ts";

const SHOWN_OF_A_KIND = 20;

function printAttention({ items, kinds }: Attention, options: SharedOptions): void {
  if (items.length === 0) say("Nothing needs a person.");
  const present = kinds.filter(({ total }) => total > 0);
  for (const [index, { kind, total, heading }] of present.entries()) {
    const shown = items.filter((item) => item.kind === kind);
    if (index > 0) print("");
    print(wrap(`${heading}:`, paint("yellow", "! ", process.stdout)));
    for (const { id, message, dismissible } of shown) {
      print(wrap(harmless(message), "  - "));
      if (dismissible) print(`    ${paint("cyan", commandLine(options, "dismiss", [], id), process.stdout)}`);
    }
    if (total > shown.length) print(`  and ${figure(total - shown.length)} more: --limit 0 shows up to 1,000.`);
  }
}

async function showAttention(options: SharedOptions & AttentionOptions): Promise<void> {
  const { sites, kinds, limit = options.json ? 0 : SHOWN_OF_A_KIND } = options;
  const attention = await withQueue(options, (queue) => readAttention(storeOf(queue), { sites, kinds, limit }));
  await printResult(options, attention.items, () => printAttention(attention, options));
}

async function dismiss(ids: string[], options: SharedOptions): Promise<void> {
  const result = await withQueueToWrite(options, (queue) => new Producer(queue).dismiss(ids));
  await printResult(options, result, () => say(`Took ${counted(result.dismissed, "item")} off the list.`));
}

export function registerAttention(program: Command): void {
  const listing = addCommand(program, "attention", {
    summary: "list what needs a person, worst first",
    examples: ["bayline attention", "bayline attention --site reno --kind critical-unattended --json"],
  });
  addSiteOptions(listing, "only what concerns this site; repeatable")
    .option("--kind, --kinds <kind>", "only items of this kind; repeatable", words)
    .option("--limit <n>", `how many of each kind; 0 is 1,000 (default: ${SHOWN_OF_A_KIND}, or 0 with --json)`, number)
    .action(showAttention);
  addCommand(program, "dismiss <ids...>", {
    summary: "mark what a sync left as seen, or dismiss a silent source",
    description: "Take items off the list of `bayline attention`, which prints this command for each that allows it.",
    examples: ["bayline dismiss 3f9c2a71b04e"],
    fields: { ids: "the ids" },
  }).action(dismiss);
}
