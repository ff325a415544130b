import { counted, nameKey } from "@bayline/core";
import { Assigner, type NextOptions, Roster } from "@bayline/floor";
import type { Queue } from "@bayline/store";
import type { Command } from "commander";
import { addCommand, type WriteOptions } from "../command.ts";
import { withQueueToWrite } from "../connection.ts";
import { notice, printResult, say } from "../terminal/output.ts";
import { harmless } from "../terminal/text.ts";
import { names, words } from "../values.ts";
import { describeAssignment } from "../views/order.ts";

type Options = WriteOptions & NextOptions;

async function next(queue: Queue, options: Options): Promise<void> {
  const { mechanic, site, skills, bands, by } = options;
  const roster = await new Roster(queue).list();
  if (site !== undefined && roster.length > 0 && !roster.some(({ name }) => nameKey(name) === nameKey(mechanic))) {
    notice(`${harmless(mechanic)} is not on the roster, so only --site and --skill limit their work. Check the name.`);
  }
  const claim = await new Assigner(queue, { name: by }).next({ mechanic, site, skills, bands });
  await printResult(options, claim?.order ?? null, async () => {
    if (claim) return say(describeAssignment(claim.order));
    const { waiting } = await queue.stats();
    if (waiting === 0) return say("No orders are waiting.");
    say(
      `Nothing for ${mechanic} among ${counted(waiting, "waiting order")}: site, skills, band or a vehicle that is elsewhere rules each out.`,
    );
  });
}

export function registerNext(program: Command): void {
  addCommand(program, "next", {
    summary: "give a mechanic the best order that they can take",
    description: "Claim the best order that a mechanic can take, and assign it to them, in one step.",
    examples: ["bayline next --mechanic m-12", "bayline next --mechanic m-40 --site reno --skill brakes"],
    writes: true,
  })
    .requiredOption("--mechanic <name>", "who takes it; the roster gives their site and skills")
    .option("--site <name>", "for someone not on the roster: where they work")
    .option("--skill, --skills <name>", "for someone not on the roster; repeatable", names)
    .option("--band, --bands <band>", "take only this stored band; repeatable", words)
    .action((options: Options) => withQueueToWrite(options, (queue) => next(queue, options)));
}
