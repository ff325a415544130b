import { mkdtempSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterUse } from "./cleanup.ts";

/** A new, empty folder that is removed when the test ends. */
export function scratchDir(): string {
  const dir = mkdtempSync(join(tmpdir(), "bayline-scratch-"));
  afterUse(() => rm(dir, { recursive: true, force: true, maxRetries: 3 }));
  return dir;
}
