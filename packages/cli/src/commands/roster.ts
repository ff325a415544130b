import {
  invalid,
  type MechanicInput,
  machineZone,
  nameKey,
  parse,
  type RosterChange,
  type Shift,
  shiftSchema,
} from "@bayline/core";
import { Roster } from "@bayline/floor";
import type { Command } from "commander";
import { addCommand, type CommandSpec, type SharedOptions, type WriteOptions } from "../command.ts";
import { withQueue, withQueueToWrite } from "../connection.ts";
import { addEncodingOption, printProblems, sourceOf } from "../file-flags.ts";
import { nowOf } from "../order-flags.ts";
import { printResult, say } from "../terminal/output.ts";
import { readTime } from "../times.ts";
import { each, names, number, words } from "../values.ts";
import { describeDuty, describeEntry, printImport, printJobChanges, printMechanics } from "../views/roster.ts";

type ChangeOptions = WriteOptions & { reason?: string };
type ShiftFlags = { hours?: string[]; days?: string[]; timezone?: string };

async function list(options: SharedOptions & { site?: string }): Promise<void> {
  const { site } = options;
  const all = await withQueue(options, (queue) => new Roster(queue).list());
  const mechanics = all.filter((mechanic) => site === undefined || nameKey(mechanic.site) === nameKey(site));
  await printResult(options, mechanics, () => {
    if (mechanics.length > 0) printMechanics(mechanics);
    else say(`Nobody is on the roster${site === undefined ? "" : ` at ${site}`}.`);
  });
}

function printChange(options: SharedOptions, done: string, change: RosterChange): Promise<void> {
  return printResult(options, change, () => {
    say(done);
    printJobChanges(change);
  });
}

/** The first --hours goes with the first --days, and so on. One that is given just once is for every shift. */
function shiftsOf({ hours = [], days = [], timezone = machineZone() }: ShiftFlags): Shift[] {
  if (hours.length !== days.length && Math.min(hours.length, days.length) > 1) {
    throw invalid("days", "must be given once, or once for each --hours");
  }
  parse(shiftSchema, { timezone }, "the shift");
  return Array.from({ length: Math.max(hours.length, days.length) }, (_, index) =>
    parse(shiftSchema, { hours: hours[index] ?? hours[0], days: days[index] ?? days[0], timezone }, "the shift"),
  );
}

async function add(name: string, options: ChangeOptions & ShiftFlags & Omit<MechanicInput, "name">): Promise<void> {
  const { site, skills, bands, capacity, by, reason } = options;
  const mechanic = { name, site, skills, bands, capacity, shifts: shiftsOf(options) };
  const change = await withQueueToWrite(options, (queue) => new Roster(queue).add(mechanic, { by, reason }));
  await printChange(options, describeEntry(change.mechanic), change);
}

async function importFile(file: string, options: ChangeOptions & ShiftFlags & { encoding?: string }): Promise<void> {
  const { by, reason, timezone, encoding } = options;
  const { readRoster } = await import("@bayline/intake");
  parse(shiftSchema.partial(), { timezone }, "the shift");
  await withQueueToWrite(options, async (queue) => {
    const roster = new Roster(queue);
    const { mechanics, notices } = await readRoster(sourceOf(file), { timezone, encoding, known: await roster.list() });
    printProblems([], notices);
    const result = await roster.import(mechanics, { by, reason });
    await printResult(options, result, () => printImport(result, mechanics));
  });
}

async function changeDuty(
  verb: "on" | "off",
  name: string,
  options: ChangeOptions & { until?: string },
): Promise<void> {
  const { by, reason } = options;
  const change = await withQueueToWrite(options, async (queue) => {
    const until = await readTime("until", options.until, await nowOf(queue));
    return new Roster(queue)[verb](name, { by, reason, until });
  });
  await printChange(options, `${name} is ${describeDuty(change.mechanic)}.`, change);
}

async function remove(name: string, options: ChangeOptions): Promise<void> {
  const { by, reason } = options;
  const change = await withQueueToWrite(options, (queue) => new Roster(queue).remove(name, { by, reason }));
  await printChange(options, `${name} is off the roster.`, change);
}

function addChange(roster: Command, usage: string, spec: CommandSpec): Command {
  const command = addCommand(roster, usage, { ...spec, writes: true, fields: { name: "the mechanic's name" } });
  return command.option("--reason <text>", "why, for the history");
}

export function registerRoster(program: Command): void {
  const roster = addCommand(program, "roster", {
    summary: "list the mechanics, or change who works when",
    examples: ["bayline roster", "bayline roster add m-12 --site reno --skill brakes", "bayline roster off m-12"],
  }).action(list);

  addChange(roster, "add <name>", {
    summary: "add a mechanic, on duty or on a shift, or replace their entry",
    examples: [
      "bayline roster add m-12 --site reno --skill brakes --skill electrical",
      "bayline roster add m-14 --site reno --hours 06:00-14:30 --days mon-fri --timezone America/Los_Angeles",
      "bayline roster add m-15 --site reno --hours 18:00-07:00 --days tue --hours 14:00-20:00 --days thu",
    ],
  })
    .requiredOption("--site <name>", "where they work")
    .option("--skill, --skills <name>", "what they are qualified for; repeatable", names)
    .option("--band, --bands <band>", "reserve them for this band; repeatable", words)
    .option("--capacity <n>", "jobs held at once (default: 1)", number)
    .option(
      "--hours <from-to>",
      "their shift, such as 06:00-14:30; repeatable (default: on duty until taken off)",
      each,
    )
    .option(
      "--days <days>",
      "the days on which it starts, such as mon-fri; once, or once for each --hours (default: all)",
      each,
    )
    .option("--timezone <zone>", "of the shift, such as America/Chicago (default: this machine's)")
    .action(add);
  const importing = addChange(roster, "import <file>", {
    summary: "add or correct the mechanics in a table",
    description:
      "Add or correct the mechanics in a table (- for standard input) of name, site, and any skills, bands, capacity, " +
      "hours, days and timezone. Several rows give one mechanic several shifts. Only the columns that it has are changed, nobody is removed, and time off stands.",
    examples: ["bayline roster import roster.csv"],
  });
  addEncodingOption(importing)
    .option("--timezone <zone>", "for shifts that name none (default: the mechanic's own so far, or this machine's)")
    .action(importFile);
  addChange(roster, "on <name>", {
    summary: "put a mechanic on duty; outside their shift, as overtime",
    examples: ["bayline roster on m-12", "bayline roster on m-12 --until 2h"],
  })
    .option("--until <time>", "such as 2h or 18:00 (default: the end of the shift, or 4 hours of overtime)")
    .action((name: string, options: ChangeOptions) => changeDuty("on", name, options));
  addChange(roster, "off <name>", {
    summary: "take a mechanic off duty; unstarted work and criticals go back",
    examples: ["bayline roster off m-12", "bayline roster off m-12 --until 7d"],
  })
    .option("--until <time>", "such as 7d or 2027-03-01 (default: skip the present shift, or else the next)")
    .action((name: string, options: ChangeOptions) => changeDuty("off", name, options));
  addChange(roster, "remove <name>", {
    summary: "remove a mechanic; all their work goes back",
    examples: ["bayline roster remove m-12"],
  }).action(remove);
  addCommand(roster, "list", {
    summary: "list the mechanics and their jobs",
    examples: ["bayline roster list --site reno"],
  })
    .option("--site <name>", "only this site's")
    .action(list);
}
