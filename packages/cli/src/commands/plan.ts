import type { Plan } from "@bayline/core";
import { PLAN_CAVEAT, planTables } from "@bayline/insight";
import { plan } from "@bayline/store";
import type { Command } from "commander";
import { addCommand, type SharedOptions } from "../command.ts";
import { withQueue } from "../connection.ts";
import { printDeclared } from "../terminal/declared-table.ts";
import { print, printHeading, printResult, say } from "../terminal/output.ts";
import { formatTime, TIMES } from "../times.ts";
import { addSiteOptions, number } from "../values.ts";
import { withCommands } from "../views/command-line.ts";

interface Options extends SharedOptions {
  days?: number;
  sites?: string[];
}

function printPlan(planned: Plan): void {
  say(`From ${formatTime(planned.from)} to ${formatTime(planned.to)}.`);
  if (planned.mechanics.length === 0)
    say(
      withCommands(
        "Nobody is on the roster, so no work is planned. Add mechanics with `bayline roster add NAME --site SITE`.",
      ),
    );
  else if (planned.jobs.length === 0) say("Nobody has any work in those days.");
  for (const table of Object.values(planTables(planned, TIMES)).filter(({ rows }) => rows.length > 0)) {
    printHeading(table.title);
    printDeclared(table);
  }
  print("");
  say(PLAN_CAVEAT);
}

async function run(options: Options): Promise<void> {
  const { days, sites } = options;
  const planned = await withQueue(options, (queue) => plan(queue, { days, sites }));
  await printResult(options, planned, () => printPlan(planned));
}

export function registerPlan(program: Command): void {
  const command = addCommand(program, "plan", {
    summary: "give the coming days' jobs, the trucks to call in, and the deadlines at risk",
    examples: ["bayline plan", "bayline plan --days 2 --site Reno"],
  }).option("--days <n>", "how many days from now (default: 7)", number);
  addSiteOptions(command, "only this site's mechanics, trucks and orders; repeatable").action(run);
}
