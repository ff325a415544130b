// Parsers for what is typed after a flag. They only change a value's type: the library judges it, and names the cure.
import { type BaylineError, invalid } from "@bayline/core";
import { type Command, Option } from "commander";

/** NaN for anything but a plain decimal, since `Number` reads "" as 0 and "0x50" as 80. */
export function number(text: string): number {
  return /^\s*[+-]?\d+(\.\d+)?\s*$/.test(text) ? Number(text) : Number.NaN;
}

/** A fixed word, such as a band, in any case. */
export function word(text: string): string {
  return text.trim().toLowerCase();
}

/** For a flag that may be repeated. */
export function each(text: string, earlier: string[] = []): string[] {
  return [...earlier, text];
}

/** For a flag that may be repeated, or given several names with commas between them. */
export function names(text: string, earlier: string[] = []): string[] {
  return [...earlier, ...text.split(",")];
}

export function words(text: string, earlier: string[] = []): string[] {
  return names(text, earlier).map(word);
}

/** Gathers `--site` and `--sites` as `sites`. Only the second splits at commas, since "Reno, NV" is one site. */
export function addSiteOptions(command: Command, description: string): Command {
  const one = new Option("--site <name>", description);
  one.attributeName = () => "sites";
  return command.addOption(one.argParser(each)).option("--sites <a,b>", "several sites at once", names);
}

export function badValue(field: string, text: string, problem: string): BaylineError {
  return invalid(field, `${JSON.stringify(text)} ${problem}`);
}

const SWITCH: Record<string, boolean> = { on: true, true: true, yes: true, off: false, false: false, no: false };

export function readSwitch(field: string, text: string): boolean {
  if (Object.hasOwn(SWITCH, word(text))) return SWITCH[word(text)] as boolean;
  throw badValue(field, text, "can't be read: write on or off");
}
