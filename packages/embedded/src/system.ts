import { execFile } from "node:child_process";
import { promisify } from "node:util";

/** Runs a program to its end, with no shell. */
export const run = promisify(execFile);

export function hasCode(error: unknown, ...codes: string[]): boolean {
  return codes.includes((error as NodeJS.ErrnoException).code ?? "");
}

/** For `.catch`: a file that is not there gives undefined, and any other failure stands. */
export function ifMissing(error: unknown): undefined {
  if (!hasCode(error, "ENOENT")) throw error;
  return undefined;
}
