// Backups as files: the one that a person asks for, and those that Bayline takes by itself and keeps in a folder.
import { mkdir, readdir, rm, stat } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { Writable } from "node:stream";
import { setTimeout as delay } from "node:timers/promises";
import { DAY, InvalidStateError, MINUTE, messageOf } from "@bayline/core";
import {
  type Backup,
  backUpQueue,
  backupNameFor,
  clearFault,
  formatToMigrate,
  type KeptBackup,
  listBackups,
  raiseFault,
  readInfo,
  type Store,
} from "@bayline/store";
import type { Logger } from "pino";
import { notice } from "./terminal/output.ts";
import { harmless } from "./terminal/text.ts";
import { isDraft, writeWhole } from "./whole-file.ts";

const DAILIES_KEPT = 7;
const LOOK_EVERY_MS = MINUTE;
const RETRY_MS = 10 * MINUTE;
const FAULT = { kind: "backup-failed", subject: "the daily backup" };

/**
 * The file has webhooks' signing secrets, so only its owner may read it. With `format`, no file is left unless the queue was
 * in that format to the end.
 */
export function saveBackup(store: Store, file: string, format?: string): Promise<Backup> {
  async function write(output: Writable): Promise<Backup> {
    const backup = await backUpQueue(store, output);
    if (format !== undefined && backup.format !== format) throw new InvalidStateError("a migration began meanwhile");
    return backup;
  }
  return writeWhole(file, write, { isPrivate: true });
}

/** Returns the file's path. */
export async function keepBackup(
  store: Store,
  folder: string,
  occasion: KeptBackup["occasion"],
  format?: string,
): Promise<string> {
  const file = join(folder, backupNameFor(store.settings.name, occasion));
  // If the folder can't be made, writing the file says why.
  await mkdir(folder, { recursive: true, mode: 0o700 }).catch(() => {});
  await saveBackup(store, file, format);
  return file;
}

/** Takes none once a migration has begun, since it would be half migrated. */
export async function backUpBeforeMigration(store: Store, folder: string): Promise<void> {
  const format = await formatToMigrate(store);
  if (format === undefined) return;
  try {
    const file = await keepBackup(store, folder, "before-migration", format);
    if (store.settings.logger) store.settings.logger.warn({ file }, "backed up before the migration");
    else notice(`The queue as it was before the migration is in ${harmless(file)}`);
  } catch (error) {
    // Another command may have taken its own, and begun.
    if ((await formatToMigrate(store)) === undefined) return;
    throw new InvalidStateError(
      `the queue was not migrated, since it must be backed up first, and ${messageOf(error)}`,
    );
  }
}

/** The file system that a folder is on, or will be on once it is made. */
export async function diskOf(folder: string): Promise<number | undefined> {
  const found = await stat(folder).catch(() => undefined);
  return found || dirname(folder) === folder ? found?.dev : diskOf(dirname(folder));
}

/** A power cut during a backup leaves its draft. */
async function removeOldDrafts(folder: string): Promise<void> {
  for (const draft of (await readdir(folder)).filter(isDraft).map((name) => join(folder, name))) {
    if ((await stat(draft)).mtimeMs < Date.now() - DAY) await rm(draft, { force: true });
  }
}

/** Returns the file, if one was due. An old one is deleted only once a new one is whole. */
async function takeDailyBackup(store: Store, folder: string): Promise<string | undefined> {
  const dailies = (await listBackups(folder, store.settings.name)).filter(({ occasion }) => occasion === "daily");
  // One that was dated by a wrong clock must not put off the next for ever.
  const hasRecent = dailies.some(({ takenAt }) => Math.abs(Date.now() - Date.parse(takenAt)) < DAY);
  if (hasRecent || !(await readInfo(store)).exists) return undefined;
  const file = await keepBackup(store, folder, "daily");
  // A queue that has lost its records must not push out the last backup that has them.
  const { size } = await stat(file);
  const lastFull = dailies.find(({ bytes }) => bytes > 2 * size);
  for (const old of dailies.slice(DAILIES_KEPT - 1))
    if (old !== lastFull) await rm(join(folder, old.name), { force: true });
  await removeOldDrafts(folder);
  return file;
}

/** Keeps a backup of each of the last days in `folder`, until the queue is closed. With no folder, none can be failing. */
export async function keepDailyBackups(store: Store, folder: string | undefined, logger: Logger): Promise<void> {
  if (folder === undefined) return clearFault(store, FAULT).catch(() => {});
  const { closing } = store;
  while (!closing.aborted) {
    let pauseMs = LOOK_EVERY_MS;
    try {
      const file = await takeDailyBackup(store, folder);
      if (file) logger.info({ file }, "backed up");
      await clearFault(store, FAULT);
    } catch (error) {
      if (closing.aborted) return;
      logger.error(`the daily backup failed: ${messageOf(error)}`);
      // Any viewer may read this, and the cause names a path. If Redis is away, the next try says it.
      await raiseFault(store, FAULT, "The daily backup failed. The service's log says why.").catch(() => {});
      pauseMs = RETRY_MS;
    }
    await delay(pauseMs, undefined, { signal: closing }).catch(() => {});
  }
}
