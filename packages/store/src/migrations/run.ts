import { rightsOf } from "../connection/permissions.ts";
import { FORMAT } from "../keys.ts";
import type { Store } from "../store.ts";
import format2Script from "./format-2.lua";
import format3Script from "./format-3.lua";
import { formatReached, formatRefusal } from "./formats.ts";

/** For each format, the script that brings a queue to it from the one before. */
const MIGRATIONS: Record<number, string> = { 2: format2Script, 3: format3Script };

export interface Migration {
  /** The format in which the queue was found. It equals `to` if there was nothing to do. */
  from: number;
  to: number;
}

async function requireWriter(store: Store, stored: string): Promise<void> {
  const { readOnly } = await store.command((client) => rightsOf(client, store.settings.name, ["meta"]));
  if (readOnly) throw formatRefusal(stored, " as a Redis user who can write, which this one can't");
}

function readFormat(store: Store): Promise<string | null> {
  return store.command((client) => client.hget(store.key("meta"), "format"), { impatient: true });
}

/** The queue's format, if that is an older one and its migration has not begun. */
export async function formatToMigrate(store: Store): Promise<string | undefined> {
  const format = await readFormat(store);
  return format !== null && Number(format) < FORMAT ? format : undefined;
}

/**
 * Brings the queue to this release's format. How far a migration has got is kept in Redis, and each call does its next
 * step, so a process can take up the work of one that died, or share it with others, and none needs a lock.
 */
export async function runMigrations(store: Store): Promise<Migration> {
  const { logger, name } = store.settings;
  const found = await readFormat(store);
  if (found === null || found === String(FORMAT)) return { from: FORMAT, to: FORMAT };
  const migration = { from: formatReached(found), to: FORMAT };
  if (!(migration.from < FORMAT)) throw formatRefusal(found);
  await requireWriter(store, found);
  logger?.warn({ queue: name, ...migration }, "migrating the queue");
  for (let format = found; format !== String(FORMAT); ) {
    const script = MIGRATIONS[formatReached(format) + 1];
    // A later release may have taken the queue further meanwhile.
    if (script === undefined) throw formatRefusal(format);
    format = (await store.write<{ format: string }>(script, { migrating: true })).result.format;
  }
  return migration;
}
