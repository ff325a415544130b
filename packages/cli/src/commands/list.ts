import type { ListOptions, Queue } from "@bayline/store";
import type { Command } from "commander";
import { addCommand, type SharedOptions } from "../command.ts";
import { withQueue } from "../connection.ts";
import { nowOf } from "../order-flags.ts";
import { notice, printJson, say } from "../terminal/output.ts";
import { printTable } from "../terminal/table.ts";
import { count } from "../terminal/text.ts";
import { addSiteOptions, number, word, words } from "../values.ts";
import { orderColumns } from "../views/order.ts";

type Options = SharedOptions & Omit<ListOptions, "site" | "after">;

const TABLE_ROWS = 50;

async function list(queue: Queue, options: Options): Promise<void> {
  const { state, sites, vehicle, mechanic, bands, only, limit = options.json ? 0 : TABLE_ROWS } = options;
  const { orders, next } = await queue.page({ state, sites, vehicle, mechanic, bands, only, limit });
  if (options.json) return printJson(orders);
  const mixed = orders.some((order): boolean => order.state !== "waiting");
  if (orders.length === 0) say("No orders.");
  else printTable(orders, orderColumns(await nowOf(queue), mixed));
  if (next !== null) notice(`These are the first ${count(orders.length, "order")}. --limit 0 shows all.`);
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
    .option("--only <flag>", "breached, out-of-service or unserviceable", word)
    .option("--limit <n>", `how many; 0 is all (default: ${TABLE_ROWS} in a table, all with --json)`, number)
    .action((options: Options): Promise<void> => withQueue(options, (queue: Queue) => list(queue, options)));
}
