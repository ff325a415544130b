import { userInfo } from "node:os";
import type { Durability } from "@bayline/store";
import { type Command, Option } from "commander";
import { nameFields, refuseFlagsAsValues } from "./failure.ts";
import { number } from "./values.ts";
import { noteRunning } from "./views/command-line.ts";

/** What every command takes. */
export interface SharedOptions {
  redis?: string;
  queue?: string;
  json?: boolean;
  data?: string;
  durability?: Durability;
  replicas?: number;
}

/** What a command that writes takes. */
export interface WriteOptions extends SharedOptions {
  by: string;
}

export interface CommandSpec {
  /** One line, for the list of commands. */
  summary: string;
  /** More, for the command's own help. */
  description?: string;
  /** Whole command lines. */
  examples: string[];
  /** Adds `--by`. */
  writes?: boolean;
  /** What errors call a library field, where that is not the option of the same name. */
  fields?: Record<string, string>;
}

function userName(): string {
  try {
    return userInfo().username;
  } catch {
    // A container may run under a user id that has no account.
    return `user ${process.getuid?.()}`;
  }
}

export function examplesHelp(examples: readonly string[]): string {
  return ["", "Examples:", ...examples.map((example) => `  ${example}`)].join("\n");
}

function sharedOptions(): Option[] {
  return [
    new Option("--redis <url>", "the Redis to use (default: BAYLINE_REDIS_URL, else the embedded one)"),
    new Option("--queue <name>", 'the queue to use (default: BAYLINE_QUEUE, else "default")'),
    new Option("--json", "print one JSON value"),
    new Option("--data <dir>", "the embedded Redis's data folder (default: one for each user)"),
    new Option(
      "--durability <mode>",
      '"relaxed" accepts a Redis that could lose a write (default: BAYLINE_DURABILITY, else "strict")',
    ),
    new Option(
      "--replicas <n>",
      "how many replicas must have a write (default: BAYLINE_REPLICAS, else by the servers)",
    ).argParser(number),
  ];
}

/** A family such as `roster` takes the shared options from anywhere on the line, before its subcommand can. */
function handDownOptions(family: Command, subcommand: Command): void {
  for (const [name, value] of Object.entries(family.opts())) subcommand.setOptionValue(name, value);
}

/** Adds a command, such as "show <id>", with the shared options. The caller adds its own options and its action. */
export function addCommand(parent: Command, usage: string, spec: CommandSpec): Command {
  const command = parent
    .command(usage)
    .summary(spec.summary)
    .description(spec.description ?? `${spec.summary.replace(/^./, (first) => first.toUpperCase())}.`)
    .addHelpText("after", examplesHelp(spec.examples))
    .optionsGroup("Shared options:");
  for (const option of sharedOptions()) command.addOption(option);
  if (spec.writes) {
    command.addOption(new Option("--by <name>", "who the history names").default(userName(), "your user name"));
  }
  command.helpOption("-h, --help", "show this help");
  command.hook("preSubcommand", handDownOptions).hook("preAction", refuseFlagsAsValues);
  command.hook("preAction", (_, action) => noteRunning(action.opts()));
  nameFields(command, { dataDir: "--data", ...(spec.writes && { name: "--by" }), ...spec.fields });
  // Commander lists groups in the order of their first options, and a command's own matter most.
  return command.optionsGroup("Options:").configureHelp({
    ...command.configureHelp(),
    groupItems: <Item>(_all: Item[], visible: Item[], groupOf: (item: Item) => string): Map<string, Item[]> => {
      const headings = [...new Set(visible.map(groupOf))].sort();
      return new Map(headings.map((heading) => [heading, visible.filter((item) => groupOf(item) === heading)]));
    },
  });
}
