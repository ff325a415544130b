import { counted } from "@bayline/core";
import { Scheduler } from "@bayline/scheduler";
import type { Command } from "commander";
import { addCommand, type SharedOptions } from "../command.ts";
import { withQueueToWrite } from "../connection.ts";
import { runService } from "../service.ts";
import { printResult, say } from "../terminal/output.ts";
import { readDuration } from "../times.ts";

async function schedule(options: SharedOptions & { once?: boolean; interval?: string }): Promise<void> {
  const intervalMs = options.interval === undefined ? undefined : readDuration("intervalMs", options.interval);
  if (!options.once) {
    return runService("scheduler", options, (queue) => new Scheduler(queue, { intervalMs }).start());
  }
  const result = await withQueueToWrite(options, async (queue) => {
    const scheduler = new Scheduler(queue);
    return { ...(await scheduler.sweep()), ...(await scheduler.prune()) };
  });
  await printResult(options, result, () =>
    say(
      `Swept ${counted(result.swept, "order")}, and deleted ${counted(result.pruned, "closed order")} past retention.`,
    ),
  );
}

export function registerScheduler(program: Command): void {
  addCommand(program, "scheduler", {
    summary: "record rises and missed deadlines, and delete old orders",
    description:
      "Record rises and missed deadlines as they happen, and delete closed orders past retention, until stopped. " +
      "Any number may run. The order of work is right without one.",
    examples: ["bayline scheduler", "bayline scheduler --once"],
    fields: { intervalMs: "--interval" },
  })
    .option("--once", "catch up, and end")
    .option("--interval <duration>", "the pause between sweeps (default: 1s)")
    .action(schedule);
}
