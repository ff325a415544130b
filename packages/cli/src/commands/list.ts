import { counted, deletionInWords } from "@bayline/core";
import { deletedFrom } from "@bayline/insight";
import type { ListOptions, Queue } from "@bayline/store";
import type { Command } from "commander";
import { addCommand, type SharedOptions } from "../command.ts";
import { withQueue } from "../connection.ts";
import { notice, printJson, say } from "../terminal/output.ts";
import { formatTime } from "../times.ts";
import { addSiteOptions, number, word, words } from "../values.ts";
import { alertLines, readAlerts } from "../views/alerts.ts";
import { printOrders } from "../views/order.ts";

type Options = SharedOptions & Omit<ListOptions, "site" | "after">;

const TABLE_ROWS = 50;

async function list(queue: Queue, options: Options): Promise<void> {
  const { state, sites, vehicle, mechanic, bands, lane, only, limit = options.json ? 0 : TABLE_ROWS } = options;
  const { orders, next } = await queue.page({ state, sites, vehicle, mechanic, bands, lane, only, limit });
  const deletedUpTo = await deletedFrom(queue, { states: [state ?? "open"] });
  if (deletedUpTo !== null) notice(deletionInWords(formatTime(deletedUpTo)));
  if (options.json) return printJson(orders);
  const stats = await queue.stats({ sites });
  if (orders.length > 0) printOrders(orders, Date.parse(stats.now));
  else say((state ?? mechanic ?? vehicle ?? bands ?? lane ?? only) ? "No orders match." : "No orders are waiting.");
  if (next !== null) notice(`Showing the first ${counted(orders.length, "order")}: --limit 0 shows all.`);
  for (const line of alertLines(await readAlerts(queue, stats, options), process.stderr)) notice(line);
}

export function registerList(program: Command): void {
  const command = addCommand(program, "list", {
    summary: "list orders, best first",
    examples: ["bayline list --site reno", "bayline list --state assigned --json", "bayline list --only breached"],
  }).option(
    "--state <state>",
    "waiting (the default), deferred, claimed, assigned, parked, open, completed or cancelled",
    word,
  );
  addSiteOptions(command, "only what this site may take; repeatable")
    .option("--vehicle <unit>", "only this vehicle's orders")
    .option("--mechanic <name>", "only this mechanic's jobs")
    .option("--band, --bands <band>", "only this stored band; repeatable", words)
    .option("--lane <lane>", "only this lane: critical, escalated, major or minor", word)
    .option("--only <flag>", "breached, out-of-service, start-overdue, stuck, truck-elsewhere or unserviceable", word)
    .option("--limit <n>", `how many; 0 is all (default: ${TABLE_ROWS} in a table, all with --json)`, number)
    .action((options: Options) => withQueue(options, (queue) => list(queue, options)));
}
