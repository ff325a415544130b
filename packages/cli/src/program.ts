import { Command } from "commander";
import manifest from "../../../package.json" with { type: "json" };
import { examplesHelp } from "./command.ts";
import { registerAdd } from "./commands/add.ts";
import { registerAudit } from "./commands/audit.ts";
import { registerExport } from "./commands/export.ts";
import { registerList } from "./commands/list.ts";
import { registerSimulate } from "./commands/simulate.ts";
import { explainFailuresOf } from "./failure.ts";

/** In the order of `--help`. A command's file imports anything heavy inside its action, so that the others start fast. */
const GROUPS: Record<string, ((program: Command) => void)[]> = {
  "Put orders in:": [registerAdd],
  "Look at the queue:": [registerList],
  "Work on orders:": [],
  "Run the shop:": [],
  "Audit and plan:": [registerExport, registerAudit, registerSimulate],
  "Serve the board and the HTTP API:": [],
  "Look after Redis:": [],
};

export function createProgram(): Command {
  const program = new Command("bayline")
    .description(manifest.description)
    .version(manifest.version)
    .addHelpText("after", examplesHelp(["bayline demo", "bayline import orders.csv", "bayline list --help"]));
  explainFailuresOf(program);
  for (const [heading, registrations] of Object.entries(GROUPS)) {
    program.commandsGroup(heading);
    for (const register of registrations) register(program);
  }
  return program.helpCommand("help [command]", "show a command's options and examples");
}
