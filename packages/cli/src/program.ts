import { Command } from "commander";
import manifest from "../../../package.json" with { type: "json" };
import { examplesHelp } from "./command.ts";
import { registerAdd } from "./commands/add.ts";
import { registerAssign } from "./commands/assign.ts";
import { registerAttention } from "./commands/attention.ts";
import { registerAudit } from "./commands/audit.ts";
import { registerBackup } from "./commands/backup.ts";
import { registerCorrections } from "./commands/corrections.ts";
import { registerDemo } from "./commands/demo.ts";
import { registerDoctor } from "./commands/doctor.ts";
import { registerExport } from "./commands/export.ts";
import { registerList } from "./commands/list.ts";
import { registerMigrate } from "./commands/migrate.ts";
import { registerNext } from "./commands/next.ts";
import { registerPlan } from "./commands/plan.ts";
import { registerPolicy } from "./commands/policy.ts";
import { registerReport } from "./commands/report.ts";
import { registerRetune } from "./commands/retune.ts";
import { registerReview } from "./commands/review.ts";
import { registerRoster } from "./commands/roster.ts";
import { registerScheduler } from "./commands/scheduler.ts";
import { registerServe } from "./commands/serve.ts";
import { registerShow } from "./commands/show.ts";
import { registerSimulate } from "./commands/simulate.ts";
import { registerStats } from "./commands/stats.ts";
import { registerSteps } from "./commands/steps.ts";
import { registerStop } from "./commands/stop.ts";
import { registerSwap } from "./commands/swap.ts";
import { registerSync } from "./commands/sync.ts";
import { registerToken } from "./commands/token.ts";
import { registerUpdate } from "./commands/update.ts";
import { registerVehicle } from "./commands/vehicle.ts";
import { registerWebhook } from "./commands/webhook.ts";
import { explainFailuresOf } from "./failure.ts";

/** In the order of `--help`. A command's file imports anything heavy inside its action, so that the others start fast. */
const GROUPS: Record<string, ((program: Command) => void)[]> = {
  "Try it:": [registerDemo],
  "Put orders in:": [registerSync, registerAdd, registerReview],
  "Look at the queue:": [registerAttention, registerList, registerShow, registerStats, registerVehicle],
  "Work on orders:": [registerNext, registerSteps, registerCorrections, registerUpdate, registerRetune],
  "Run the shop:": [registerRoster, registerAssign, registerSwap, registerPolicy],
  "Audit and plan:": [registerPlan, registerReport, registerExport, registerAudit, registerSimulate],
  "Serve the board and the HTTP API:": [registerServe, registerToken, registerWebhook],
  "Look after Redis:": [registerDoctor, registerBackup, registerScheduler, registerMigrate, registerStop],
};

/** Every command has options, so saying so of each would only crowd the list. */
function subcommandTerm(command: Command): string {
  return `${command.name()} ${command.usage().replace("[options]", "").trim()}`.trim();
}

export function createProgram(): Command {
  const program = new Command("bayline")
    .description(manifest.description)
    .version(manifest.version)
    .configureHelp({ subcommandTerm })
    .addHelpText("after", examplesHelp(["bayline demo", "bayline import orders.csv", "bayline list --help"]));
  explainFailuresOf(program);
  for (const [heading, registrations] of Object.entries(GROUPS)) {
    program.commandsGroup(heading);
    for (const register of registrations) register(program);
  }
  return program.helpCommand("help [command]", "show a command's options and examples");
}
