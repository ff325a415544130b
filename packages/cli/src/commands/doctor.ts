import { counted } from "@bayline/core";
import { type Diagnosis, diagnose, type Finding } from "@bayline/insight";
import type { Command } from "commander";
import { addCommand, type SharedOptions } from "../command.ts";
import { connectOptionsOf } from "../connection.ts";
import { EXIT } from "../failure.ts";
import { print, printResult, say } from "../terminal/output.ts";
import { pad, paint, type Style } from "../terminal/text.ts";
import { withCommands } from "../views/command-line.ts";

type Options = SharedOptions & { resetClock?: boolean };

const STYLES: Record<Finding["level"], Style> = { ok: "green", warning: "yellow", failure: "red", unchecked: "dim" };
const LEVEL_WIDTH = 11;
const CHECK_WIDTH = 13;
const INDENT = " ".repeat(LEVEL_WIDTH + CHECK_WIDTH);

function printDiagnosis({ queue, address, findings }: Diagnosis): void {
  say(`Queue ${queue} at ${address}`);
  print("");
  for (const { level, check, message, examples, cure } of findings) {
    say(message, pad(paint(STYLES[level], level), LEVEL_WIDTH) + pad(check, CHECK_WIDTH));
    for (const example of examples) say(example, `${INDENT}- `);
    if (cure !== null) say(withCommands(cure), `${INDENT}To do: `);
  }
  const total = (wanted: Finding["level"]): string =>
    counted(findings.filter(({ level }) => level === wanted).length, wanted);
  print("", `${total("failure")}, ${total("warning")}.`);
}

async function doctor(options: Options): Promise<void> {
  const diagnosis = await diagnose(await connectOptionsOf(options), { resetClock: options.resetClock });
  if (!diagnosis.healthy) process.exitCode = EXIT.refused;
  await printResult(options, diagnosis, () => printDiagnosis(diagnosis));
}

export function registerDoctor(program: Command): void {
  addCommand(program, "doctor", {
    summary: "check the server, the clock, the keys and orders that need a person",
    description:
      "Check the server, the clock, the keys and orders that need a person, and say what to do about each finding. " +
      "The exit status is 1 after a failure, and 0 after mere warnings.",
    examples: ["bayline doctor", "bayline doctor --json", "bayline doctor --reset-clock"],
  })
    .option("--reset-clock", "forget a step forward of the clock that has since been undone")
    .action(doctor);
}
