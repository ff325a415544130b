import { counted, type ReviewItem } from "@bayline/core";
import { Producer } from "@bayline/producer";
import type { Command } from "commander";
import { addCommand, type SharedOptions, type WriteOptions } from "../command.ts";
import { withQueue, withQueueToWrite } from "../connection.ts";
import { print, printResult, say } from "../terminal/output.ts";
import { harmless } from "../terminal/text.ts";
import { formatTime } from "../times.ts";
import { addSiteOptions } from "../values.ts";

function printItems(items: readonly ReviewItem[]): void {
  for (const { orderId, source, since, message } of items) {
    say(
      harmless(`Order ${orderId}, ${source === null ? "" : `from ${source}, `}since ${formatTime(since)}: ${message}`),
    );
    print("");
  }
  say(
    items.length === 0
      ? "No sync has left anything for a person."
      : `Left for a person: ${counted(items.length, "change")}.`,
  );
}

async function review(options: SharedOptions & { sites?: string[] }): Promise<void> {
  const items = await withQueue(options, (queue) => queue.review({ sites: options.sites }));
  await printResult(options, items, () => printItems(items));
}

async function setSource(
  name: string,
  ids: string[],
  options: WriteOptions & { from?: string; reason?: string },
): Promise<void> {
  const { from, by, reason } = options;
  const orders = { from, orderIds: ids.length > 0 ? ids : undefined };
  const result = await withQueueToWrite(options, (queue) =>
    new Producer(queue).setSource(name, orders, { by, reason }),
  );
  await printResult(options, result, () => say(`Handed ${counted(result.handedOver, "order")} over to ${name}.`));
}

export function registerReview(program: Command): void {
  const listing = addCommand(program, "review", {
    summary: "list what syncs and imports have left for a person",
    examples: ["bayline review", "bayline review --site reno --json"],
  });
  addSiteOptions(listing, "only this shop's orders; repeatable").action(review);
  addCommand(program, "source <name> [ids...]", {
    summary: "hand orders over to a source, whose syncs may then change them",
    examples: ["bayline source fleet RO-1 RO-2", "bayline source fleetio --from fleet"],
    writes: true,
    fields: { orderIds: "ids" },
  })
    .option("--from <name>", "in place of ids: all the orders of this source, as when it is renamed")
    .option("--reason <text>", "why, for the history")
    .action(setSource);
}
