import { chmod, lstat, mkdir } from "node:fs/promises";
import { homedir } from "node:os";
import { isAbsolute, join } from "node:path";
import { messageOf, ValidationError } from "@bayline/core";

/** The XDG specification has a relative or empty value ignored, which also keeps data out of the working folder. */
function userFolder(variable: string, onMac: string, elsewhere: string): string {
  const chosen = process.env[variable];
  if (chosen && isAbsolute(chosen)) return join(chosen, "bayline");
  return join(homedir(), process.platform === "darwin" ? onMac : elsewhere, "bayline");
}

/** Where the embedded Redis keeps its data unless told otherwise. */
export function defaultDataDir(): string {
  return userFolder("XDG_DATA_HOME", "Library/Application Support", ".local/share");
}

export function cacheDir(): string {
  return userFolder("XDG_CACHE_HOME", "Library/Caches", ".cache");
}

/** A data folder may hold a user's other files, so everything of ours goes in one private folder inside it. */
export function serverDir(dataDir: string): string {
  return join(dataDir, "bayline-redis");
}

export function backupsDir(dataDir: string = defaultDataDir()): string {
  return join(serverDir(dataDir), "backups");
}

export function logPath(dir: string): string {
  return join(dir, "redis.log");
}

export function unusableDataDir(dataDir: string, cause: unknown): ValidationError {
  const message = `Cannot keep data in ${dataDir}: ${messageOf(cause)}. Choose a local folder of your own with --data.`;
  return new ValidationError(message, { field: "dataDir", cause });
}

export async function makePrivate(dir: string): Promise<void> {
  await mkdir(dir, { recursive: true, mode: 0o700 });
  const found = await lstat(dir);
  if (found.isSymbolicLink()) throw new Error(`${dir} is a symbolic link`);
  if (found.uid !== process.getuid?.()) throw new Error(`${dir} belongs to another user`);
  // A restored backup may have lost the mode.
  await chmod(dir, 0o700);
}
