// The steps of a job: start, complete, release and defer. Each names the order's holder, or overrides them.
import { type CauseOptions, type Completion, counted, type HolderOptions, type Resolution } from "@bayline/core";
import { Producer } from "@bayline/producer";
import type { Command } from "commander";
import { addCommand, type CommandSpec, type WriteOptions } from "../command.ts";
import { withQueueToWrite } from "../connection.ts";
import { nowOf } from "../order-flags.ts";
import { printResult, say } from "../terminal/output.ts";
import { readTime } from "../times.ts";
import { badValue, readSwitch, word } from "../values.ts";
import { describeOrder, printChanged, printOrders } from "../views/order.ts";
import { NO_CLEARANCE } from "./vehicle.ts";

type Cause = CauseOptions & HolderOptions;
type StepOptions = WriteOptions & Cause;

function causeOf({ by, reason, mechanic, force }: StepOptions): Cause {
  return { by, reason, mechanic, force };
}

function addStep(program: Command, name: string, spec: CommandSpec): Command {
  return addCommand(program, `${name} <id>`, { ...spec, writes: true })
    .option("--mechanic <name>", "its holder, if someone has taken it")
    .option("--force", "override its holder; needs --reason");
}

function printCompletion({ order, stillOpen, stillOpenCount }: Completion): void {
  say(`Completed ${describeOrder(order)} as ${order.resolution}.`);
  if (stillOpenCount === 0) say(`No other order is open on vehicle ${order.vehicle}.`);
  else {
    const shown = stillOpenCount > stillOpen.length ? `, the first ${stillOpen.length} of them` : "";
    say(`Still open on vehicle ${order.vehicle}: ${counted(stillOpenCount, "order")}${shown}.`);
    printOrders(stillOpen, Date.parse(order.closedAt as string));
  }
  say(NO_CLEARANCE);
}

async function complete(id: string, options: StepOptions & { note?: string; resolution?: Resolution }): Promise<void> {
  const { note, resolution } = options;
  const completion = await withQueueToWrite(options, (queue) =>
    new Producer(queue).complete(id, { ...causeOf(options), note, resolution }),
  );
  const { order, ...rest } = completion;
  await printResult(options, { ...order, ...rest }, () => printCompletion(completion));
}

async function defer(
  id: string,
  options: StepOptions & { reason: string; until?: string; vehicleStays?: string },
): Promise<void> {
  const order = await withQueueToWrite(options, async (queue) => {
    const now = await nowOf(queue);
    const until = await readTime("until", options.until, now);
    // "9am" typed in the afternoon, or last year's date, would end the hold at once and only take the job from its holder.
    if (until !== undefined && until <= now)
      throw badValue("until", `${options.until}`, "has passed: give a later time");
    const vehicleStays =
      options.vehicleStays === undefined ? undefined : readSwitch("vehicleStays", options.vehicleStays);
    return new Producer(queue).defer(id, { ...causeOf(options), reason: options.reason, until, vehicleStays });
  });
  await printChanged(options, "Deferred", order);
}

function plainStep(verb: "start" | "release", done: string): (id: string, options: StepOptions) => Promise<void> {
  return async (id, options) => {
    const order = await withQueueToWrite(options, (queue) => new Producer(queue)[verb](id, causeOf(options)));
    await printChanged(options, done, order);
  };
}

export function registerSteps(program: Command): void {
  addStep(program, "start", {
    summary: "record that a mechanic has begun a job",
    examples: ["bayline start RO-1 --mechanic m-12"],
  })
    .option("--reason <text>", "why, for the history")
    .action(plainStep("start", "Started"));

  addStep(program, "complete", {
    summary: "close an order as done",
    description: `Close an order as done, and list what is still open on its vehicle. ${NO_CLEARANCE}`,
    examples: [
      'bayline complete RO-1 --mechanic m-12 --note "Replaced the hose"',
      "bayline complete RO-2 --resolution repaired-elsewhere",
    ],
  })
    .option("--reason <text>", "why, for the history")
    .option("--resolution <how>", "repaired (the default), not-needed or repaired-elsewhere", word)
    .option("--note <text>", "what was done")
    .action(complete);

  addStep(program, "release", {
    summary: "put a claimed or assigned order back in its old place",
    examples: ["bayline release RO-1 --mechanic m-12", 'bayline release RO-1 --force --reason "Went home sick"'],
  })
    .option("--reason <text>", "why, for the history")
    .action(plainStep("release", "Released"));

  addStep(program, "defer", {
    summary: "put an order on hold; it keeps aging",
    examples: [
      'bayline defer RO-1 --mechanic m-12 --reason "Waiting for parts" --until 3d',
      'bayline defer RO-2 --reason "Warranty claim"',
    ],
  })
    .requiredOption("--reason <text>", "why it is on hold")
    .option("--until <time>", "such as 3d or 2027-03-01 (default: until it is resumed)")
    .option("--vehicle-stays <yes|no>", "record the vehicle as at its mechanic's site, or as no longer there")
    .action(defer);
}
