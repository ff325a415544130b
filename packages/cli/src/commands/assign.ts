import { counted, ValidationError } from "@bayline/core";
import { Assigner, Roster } from "@bayline/floor";
import type { Queue } from "@bayline/store";
import { type Command, Option } from "commander";
import type { Logger } from "pino";
import { addCommand, type SharedOptions, type WriteOptions } from "../command.ts";
import { withQueueToWrite } from "../connection.ts";
import { watchCriticals } from "../critical-watch.ts";
import { runService } from "../service.ts";
import { notice, printResult, say } from "../terminal/output.ts";
import { alertLines, readAlerts } from "../views/alerts.ts";
import { withCommands, withEnvironment } from "../views/command-line.ts";
import { describeAssignment, printAssignments } from "../views/order.ts";

interface Options extends WriteOptions {
  once?: boolean;
  mechanic?: string;
  site?: string;
  reason?: string;
}

const EMPTY_ROSTER = "Nobody is on the roster: add mechanics with `bayline roster add NAME --site SITE`.";

async function assignOnce(queue: Queue, options: Options): Promise<void> {
  const roster = new Roster(queue);
  const assigned = await new Assigner(queue, { name: options.by }).pass();
  const [stats, interruptions] = await Promise.all([queue.stats(), roster.interruptions()]);
  await printResult(options, { assigned, interruptions }, async () => {
    if (assigned.length > 0) printAssignments(assigned);
    const criticals = stats.bands.critical.waiting;
    const among = criticals > 0 ? `, including ${counted(criticals, "critical")}` : "";
    say(`Assigned ${counted(assigned.length, "order")}. Still waiting: ${counted(stats.waiting, "order")}${among}.`);
    if (assigned.length === 0 && (await roster.list()).length === 0) notice(withCommands(EMPTY_ROSTER));
    for (const line of alertLines(await readAlerts(queue, stats, options, interruptions), process.stderr)) notice(line);
  });
}

/** Hands out work, and warns of criticals that need a person, until the queue is closed. */
export async function startAssigning(
  queue: Queue,
  logger: Logger,
  options: SharedOptions & { by?: string },
): Promise<void> {
  if ((await new Roster(queue).list()).length === 0) logger.warn(withCommands(EMPTY_ROSTER, withEnvironment(options)));
  new Assigner(queue, { name: options.by }).start(({ orderId, mechanic, severityBand }) =>
    logger.info({ orderId, mechanic, band: severityBand }, "assigned"),
  );
  void watchCriticals(queue, logger, options);
}

async function assign(id: string | undefined, options: Options): Promise<void> {
  const { mechanic, site, reason, by } = options;
  if (id !== undefined) {
    const { order } = await withQueueToWrite(options, (queue) =>
      new Assigner(queue).override(id, { mechanic: mechanic as string, site, reason: reason as string, by }),
    );
    return printResult(options, order, () => say(describeAssignment(order)));
  }
  if ((mechanic ?? site ?? reason) !== undefined) {
    const message =
      "an override needs the order's id after assign; for a mechanic's next job, use `bayline next --mechanic NAME`";
    throw new ValidationError(message, { field: "orderId" });
  }
  if (options.once) return withQueueToWrite(options, (queue) => assignOnce(queue, options));
  return runService("assign", options, (queue, logger) => startAssigning(queue, logger, options));
}

export function registerAssign(program: Command): void {
  addCommand(program, "assign [id]", {
    summary: "hand out work to the roster, or one order as an override",
    description:
      "Give the best orders to free mechanics, and keep doing so until stopped. Any number may run at once. " +
      "With an id, give that order to a mechanic out of turn, as a logged override.",
    examples: [
      "bayline assign",
      "bayline assign --once",
      'bayline assign RO-2 --mechanic m-12 --reason "Needed for the 6:00 run"',
    ],
    writes: true,
  })
    .addOption(new Option("--once", "do one pass, and end").conflicts("mechanic"))
    .option("--mechanic <name>", "with an id: who gets it")
    .option("--site <name>", "with an id: where they work, for someone not on the roster")
    .option("--reason <text>", "with an id: why it goes out of turn")
    .action(assign);
}
