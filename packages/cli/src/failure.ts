import { BaylineError, type ErrorCode, type Medium, messageOf, refusalInWords } from "@bayline/core";
import { type Command, CommanderError, type Option } from "commander";
import { notice, printJson, toJson } from "./terminal/output.ts";
import { harmless, paint, wrap } from "./terminal/text.ts";
import { programName, VARIABLES, withCommands } from "./views/command-line.ts";

interface Failure {
  code: ErrorCode | "INTERNAL";
  message: string;
  field: string | null;
  /** A mapping to complete, for a file that needs one. */
  draft?: object;
}

export const EXIT = { refused: 1, usage: 2, redis: 3, outcomeUnknown: 4 } as const;
const EXIT_BY_CODE: Partial<Record<Failure["code"], number>> = {
  CONNECTION: EXIT.redis,
  DURABILITY: EXIT.redis,
  OUTCOME_UNKNOWN: EXIT.outcomeUnknown,
};

const typed = process.argv.slice(2, process.argv.includes("--") ? process.argv.indexOf("--") : undefined);
const fieldNames = new WeakMap<Command, Record<string, string>>();
/** The innermost command that was recognised. */
let current: Command | undefined;

export function nameFields(command: Command, names: Record<string, string>): void {
  fieldNames.set(command, names);
}

/** Makes the program throw its usage errors, and notes which command runs, so that errors can name its flags. */
export function explainFailuresOf(program: Command): void {
  function follow(_parent: Command, command: Command): void {
    current = command;
    command.hook("preSubcommand", follow);
  }
  program.exitOverride().configureOutput({ outputError: () => {} });
  follow(program, program);
}

function wasTyped(flag: string | undefined): boolean {
  return typed.some((word) => word.split("=")[0] === flag);
}

/** The flag that gives a library field, spelt as the user typed it. */
function flagOf(field: string): string | undefined {
  const named = current && fieldNames.get(current)?.[field];
  if (named) return named;
  const options = current?.options.filter((option) => option.attributeName() === field) ?? [];
  const flags = options.flatMap(({ short, long }) => (short?.startsWith("--") ? [short, long] : [long]));
  const variable: string | undefined = VARIABLES[field as keyof typeof VARIABLES];
  return flags.find(wasTyped) ?? (variable && process.env[variable] ? variable : flags[0]);
}

/** A field may be a path into a list or an object, all of which one flag gives. */
function flagFor(field: string): string | undefined {
  return flagOf(field.split(".")[0] as string);
}

/** Where the library's cure would be wrong here, even with flags for its fields. */
const COMMAND: Medium = {
  nameOf: (field) => flagFor(field) ?? field,
  cures: {
    badDuration: () => "write it as 90m, 4h, 3d or 2w",
    noSuchOrder: () => "check the id, and --queue if you have several",
    noSuchSignIn: () => "`bayline token list` has their names",
  },
};

function withFlags({ message, field, refusal }: BaylineError): string {
  // A mapping's fields are those of its file, which the flag only names.
  if (field?.startsWith("mapping")) return message;
  if (refusal) return refusalInWords(refusal, COMMAND);
  const flag = field && flagFor(field);
  return !flag || message.includes(field) || message.includes("--") ? message : `${message} (see ${flag})`;
}

/** An empty shell variable, as in `--site $SITE --oos`, would otherwise make the next flag a value, and lose it. */
export function refuseFlagsAsValues(command: Command): void {
  const optionOf = (word: string | undefined): Option | undefined =>
    command.options.find(({ short, long }) => word !== undefined && [short, long].includes(word));
  const bare = typed.find((word, index) => optionOf(word)?.required && optionOf(typed[index + 1]?.split("=")[0]));
  if (bare) command.error(`option '${bare}' has no value`, { code: "commander.optionMissingArgument" });
}

function usageFailure({ code, message }: CommanderError): Failure {
  const path: string[] = [];
  for (let command: Command | null | undefined = current; command; command = command.parent) {
    path.unshift(command.parent ? command.name() : programName());
  }
  const flag = /'(--[\w-]+)/.exec(message)?.[1];
  const option = current?.options.find(({ short, long }) => !!flag && [short, long].includes(flag));
  let problem = message.replace(/^error: /, "").replace(/\.?\n\((.*)\)/, ". $1");
  if (code === "commander.help") problem = "name a command";
  if (code === "commander.excessArguments") {
    problem = current?.commands.length
      ? `unknown command '${current.args[0]}'`
      : `unexpected '${current?.args[current.registeredArguments.length]}': put quotes around a value that holds spaces`;
  }
  if (code === "commander.unknownOption" && !current?.parent) {
    problem = `${flag ?? "an option"} must come after the command's name`;
  }
  return {
    code: "VALIDATION",
    message: `${problem.replace(/(?<![.?])$/, ".")} See: ${path.join(" ")} --help`,
    field: option?.attributeName() ?? null,
  };
}

function failureOf(error: unknown): Failure {
  if (error instanceof CommanderError) return usageFailure(error);
  if (!(error instanceof BaylineError)) return { code: "INTERNAL", message: messageOf(error), field: null };
  const failure = { code: error.code, message: withCommands(withFlags(error)), field: error.field ?? null };
  if (!("draft" in error)) return failure;
  const draft = error.draft as object;
  const message = failure.message.replace(`\n${JSON.stringify(draft, null, 2)}`, "").replaceAll("\n", ". ");
  return { ...failure, message, draft };
}

/** A URL typed in the wrong place would come back in the message, password and all. */
function withoutCredentials(message: string): string {
  return process.argv
    .filter((word) => /:\/\/.*(@|password=)/is.test(word))
    .map((word) => word.replace(/^--[\w-]+=/, ""))
    .reduce((text, url) => text.replaceAll(url, "<URL>"), message);
}

/** Says what went wrong, with no stack trace, and sets the exit status. */
export async function reportFailure(error: unknown): Promise<void> {
  if (error instanceof CommanderError && error.exitCode === 0) return;
  const failure = failureOf(error);
  failure.message = withoutCredentials(failure.message);
  process.exitCode = error instanceof CommanderError ? EXIT.usage : (EXIT_BY_CODE[failure.code] ?? EXIT.refused);
  notice(wrap(harmless(failure.message), paint("red", "error: ", process.stderr)));
  if (failure.draft) notice(toJson(failure.draft, true));
  if (wasTyped("--json")) await printJson({ error: failure });
}
