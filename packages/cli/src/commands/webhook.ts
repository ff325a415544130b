import { counted, ValidationError } from "@bayline/core";
import type { WebhookInput, Webhooks } from "@bayline/server";
import type { Command } from "commander";
import { addCommand, type SharedOptions } from "../command.ts";
import { withQueue, withQueueToWrite } from "../connection.ts";
import { notice, print, printResult, say } from "../terminal/output.ts";
import { printTable } from "../terminal/table.ts";
import { formatTime } from "../times.ts";
import { addSiteOptions, word, words } from "../values.ts";
import { commandLine } from "../views/command-line.ts";

const fields = { name: "the webhook's name", url: "the URL" };

async function withWebhooks<Result>(
  open: typeof withQueueToWrite,
  options: SharedOptions,
  work: (webhooks: Webhooks) => Promise<Result>,
): Promise<Result> {
  const server = await import("@bayline/server");
  return open(options, (queue) => work(new server.Webhooks(queue)));
}

async function add(name: string, url: string, options: SharedOptions & Partial<WebhookInput>): Promise<void> {
  const { types, bands, sites, withOrder, alerts } = options;
  const added = await withWebhooks(withQueueToWrite, options, (webhooks) =>
    webhooks.add({ name, url, types, bands, sites, withOrder, alerts }),
  );
  await printResult(options, added, () => {
    if (added.alerts) {
      say("The service sends its alerts. To send a test now:");
      return print(`    ${commandLine(options, "webhook test", [], added.name)}`);
    }
    notice("The service delivers it. Give the receiver this signing secret, which is not shown again.");
    print(added.secret);
  });
}

async function list(options: SharedOptions): Promise<void> {
  const states = await withWebhooks(withQueue, options, (webhooks) => webhooks.list());
  await printResult(options, states, () => {
    if (states.length === 0) say("There are no webhooks.");
    printTable(states, [
      { title: "WEBHOOK", value: ({ name }) => name },
      // A path or query may hold a secret.
      { title: "TO", value: ({ url }) => new URL(url).origin, shrinksTo: 20 },
      {
        title: "EVENTS",
        value: ({ types, alerts }) => (alerts ? `${alerts} alerts` : (types?.join(", ") ?? "all")),
        shrinksTo: 12,
      },
      { title: "BANDS", value: ({ bands }) => bands?.join(", "), optional: true },
      {
        title: "SITES",
        value: ({ sites }) => sites?.join(", "),
        shrinksTo: 10,
        optional: true,
      },
      { title: "WITH", value: ({ withOrder }) => (withOrder ? "order" : undefined), optional: true },
      { title: "PENDING", value: ({ pending }) => pending },
      { title: "RETRYING", value: ({ retrying }) => retrying },
      { title: "FAILED", value: ({ failed }) => failed },
    ]);
    for (const { name } of states.filter(({ stopped }) => stopped)) {
      say(
        `Webhook ${name} has stopped, since its receiver answered 410 Gone, or the queue was restored. To start it again:`,
      );
      print(`    ${commandLine(options, "webhook retry", [], name)}`);
    }
  });
}

async function listFailures(name: string, options: SharedOptions): Promise<void> {
  const failures = await withWebhooks(withQueue, options, (webhooks) => webhooks.failures(name));
  await printResult(options, failures, () => {
    if (failures.length === 0) say(`Webhook ${name} has no failed deliveries.`);
    printTable(failures, [
      { title: "LAST TRIED", value: ({ lastTriedAt }) => formatTime(lastTriedAt) },
      { title: "EVENT", value: ({ event }) => event?.type ?? "alert" },
      { title: "ORDER", value: ({ event }) => event?.orderId },
      { title: "TRIES", value: ({ attempts }) => attempts },
      { title: "NOW", value: ({ retrying }) => (retrying ? "retrying" : "given up") },
      { title: "ERROR", value: ({ error }) => error, shrinksTo: 20 },
    ]);
  });
}

async function test(name: string, options: SharedOptions): Promise<void> {
  const result = await withWebhooks(withQueueToWrite, options, (webhooks) => webhooks.test(name));
  if (result.error !== null) throw new ValidationError(`the receiver did not take the test: ${result.error}`);
  await printResult(options, result, () => say("The receiver took the test. Check that it shows."));
}

async function retry(name: string, options: SharedOptions): Promise<void> {
  const result = await withWebhooks(withQueueToWrite, options, (webhooks) => webhooks.retry(name));
  await printResult(options, result, () =>
    say(`Webhook ${name} goes on, and tries ${counted(result.retried, "failed message")} again.`),
  );
}

async function discard(name: string, options: SharedOptions): Promise<void> {
  const result = await withWebhooks(withQueueToWrite, options, (webhooks) => webhooks.discard(name));
  await printResult(options, result, () => say(`Discarded ${counted(result.discarded, "undelivered event")}.`));
}

async function remove(name: string, options: SharedOptions): Promise<void> {
  await withWebhooks(withQueueToWrite, options, (webhooks) => webhooks.remove(name));
  await printResult(options, { removed: name }, () => say(`Webhook ${name} is removed.`));
}

export function registerWebhook(program: Command): void {
  const examples = [
    "bayline webhook add pager https://hooks.example.com/shop --alerts text",
    "bayline webhook add fleet https://hooks.example.com/bayline --event completed",
  ];
  const webhook = addCommand(program, "webhook", {
    summary: "send alerts or events to a URL, and see what failed",
    examples: [...examples, "bayline webhook list", "bayline webhook failures pager"],
  }).action(list);
  const addition = addCommand(webhook, "add <name> <url>", {
    summary: "send alerts in words, or signed events from now on",
    examples,
    fields,
  })
    .option("--alerts <form>", "in place of events, send what needs a person: slack, teams or text", word)
    .option("--event, --types <type>", "only events of this type; repeatable (default: all)", words)
    .option("--band, --bands <band>", "only events of orders in this band; repeatable", words)
    .option("--with-order", "send the order and its reports with each of its events");
  addSiteOptions(addition, "only what concerns this site; repeatable").action(add);
  addCommand(webhook, "list", {
    summary: "list the webhooks and their backlogs",
    examples: ["bayline webhook list"],
  }).action(list);
  for (const [verb, summary, action] of [
    ["test", "send a test message to a webhook that has alerts", test],
    ["failures", "list deliveries that have failed", listFailures],
    ["retry", "try every failed delivery now, and start a stopped webhook", retry],
    ["discard", "forget the deliveries that have used up their attempts", discard],
    ["remove", "remove a webhook, with all that it has not delivered", remove],
  ] as const) {
    addCommand(webhook, `${verb} <name>`, { summary, examples: [`bayline webhook ${verb} pager`], fields }).action(
      action,
    );
  }
}
