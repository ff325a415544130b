import type { MappingInput, RowProblem, Source } from "@bayline/intake";
import type { Command } from "commander";
import { notice } from "./terminal/output.ts";
import { harmless } from "./terminal/text.ts";

/** A mapping file, and those of its keys that are most often all that a file needs. */
export interface FileFlags extends Pick<MappingInput, "timezone" | "dateOrder" | "sheet" | "encoding"> {
  mapping?: string;
  dryRun?: boolean;
}

export function addEncodingOption(command: Command): Command {
  return command.option("--encoding <name>", "such as windows-1250 (default: Unicode or windows-1252, detected)");
}

export function addReadingOptions(command: Command): Command {
  return addEncodingOption(command)
    .option("--mapping <file>", "a JSON file that says how to read the columns")
    .option("--sheet <name>", "the sheet of an xlsx workbook");
}

export function addFileOptions(command: Command): Command {
  return addReadingOptions(command).option("--dry-run", "check the file, and write nothing");
}

export function addDateOrderOption(command: Command): Command {
  const upperCase = (text: string): string => text.toUpperCase();
  return command.option("--date-order <order>", "MDY, DMY or YMD (default: from the file)", upperCase);
}

/** What `import` and `sync` both take. */
export function addOrderFileOptions(command: Command): Command {
  const zone = "the zone of times with no offset (default: this machine's)";
  return addDateOrderOption(addFileOptions(command)).option("--timezone <zone>", zone);
}

export function sourceOf(file: string): Source {
  return file === "-" ? process.stdin : file;
}

/** A flag beats the same key in the mapping file. */
export async function readMapping({ mapping, timezone, dateOrder, sheet, encoding }: FileFlags): Promise<MappingInput> {
  const { loadMapping } = await import("@bayline/intake");
  const typed = Object.entries({ timezone, dateOrder, sheet, encoding }).filter(([, value]) => value !== undefined);
  return { ...(mapping === undefined ? {} : await loadMapping(mapping)), ...Object.fromEntries(typed) };
}

export function printProblems(
  badRows: readonly Pick<RowProblem, "line" | "message">[],
  notices: readonly string[] = [],
): void {
  for (const { line, message } of badRows) notice(`line ${line}: ${harmless(message)}`);
  for (const text of notices) notice(`note: ${harmless(text)}`);
}
