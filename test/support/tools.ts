import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** The first of these programs that is on PATH. */
export function onPath(...names: string[]): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

/** Whether to skip a test that needs this program. Under CI it runs all the same, and fails. */
export function lacks(name: string): boolean {
  const isSkipped = onPath(name) === undefined && process.env.CI !== "true";
  if (isSkipped) process.stderr.write(`Skipping a test, since ${name} is not on PATH.\n`);
  return isSkipped;
}
