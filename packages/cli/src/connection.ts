import { resolve } from "node:path";
import { invalid, messageOf, ValidationError } from "@bayline/core";
import type { Embedded } from "@bayline/embedded";
import {
  type ConnectOptions,
  connect,
  type Logger,
  type Migration,
  migrate,
  OlderFormatError,
  type Queue,
  Store,
  settingsOf,
} from "@bayline/store";
import { backUpBeforeMigration, diskOf } from "./backups.ts";
import type { SharedOptions } from "./command.ts";
import { notice } from "./terminal/output.ts";
import { paint } from "./terminal/text.ts";

export interface BackupsOptions extends SharedOptions {
  backups?: string;
}

/** The URL that the user named, or undefined for the embedded Redis. A typed flag beats the environment. */
function urlOf({ redis, data }: SharedOptions): string | undefined {
  if (data !== undefined && /^\s*[{[]/.test(data)) {
    const message = "--data names the embedded Redis's folder: give an order's own JSON with --order-data";
    throw new ValidationError(message, { field: "dataDir" });
  }
  return redis ?? ((data === undefined && process.env.BAYLINE_REDIS_URL) || undefined);
}

/** The Redis that the options name. With no URL, this starts the embedded one if it is not running. */
async function serverOf(options: SharedOptions): Promise<{ url: string } | Embedded> {
  const url = urlOf(options);
  if (url === undefined) {
    // A mistyped option must not leave a server running. Its address is not known yet, and any will do for this check.
    settingsOf({ redis: "redis://localhost", ...chosenSettingsOf(options) });
    const { openEmbedded } = await import("@bayline/embedded");
    return openEmbedded({ dataDir: options.data, onNotice: notice });
  }
  if (options.data !== undefined) notice("--data is not used, since --redis names the server.");
  return { url };
}

/** A typed flag beats the environment. `connect` checks the values. */
function chosenSettingsOf(options: SharedOptions): Omit<ConnectOptions, "redis"> {
  const { BAYLINE_QUEUE, BAYLINE_DURABILITY, BAYLINE_REPLICAS } = process.env;
  const {
    queue = BAYLINE_QUEUE || undefined,
    durability = (BAYLINE_DURABILITY || undefined) as ConnectOptions["durability"],
    replicas = BAYLINE_REPLICAS?.trim() ? Number(BAYLINE_REPLICAS) : undefined,
  } = options;
  return { queue, durability, replicas };
}

/** What to pass to `connect`. */
export async function connectOptionsOf(options: SharedOptions): Promise<ConnectOptions & { redis: string }> {
  return { redis: (await serverOf(options)).url, ...chosenSettingsOf(options) };
}

/** Looks after the embedded Redis during `work`. A service, which has a `logger`, outlasts trouble that ends any other command. */
async function whileKeeping<Result>(embedded: Embedded, work: () => Promise<Result>, logger?: Logger): Promise<Result> {
  const { keepEmbedded } = await import("@bayline/embedded");
  const done = new AbortController();
  const keeping = keepEmbedded(embedded, {
    signal: done.signal,
    onCrash: () => logger?.warn("the embedded Redis has crashed: starting it again"),
    onTrouble(error: unknown): void {
      if (!logger) throw error;
      logger.error(messageOf(error));
    },
  });
  // Until `done` aborts, the keeper can only fail.
  return Promise.race([work(), keeping as Promise<never>]).finally(() => done.abort());
}

export function describeMigration({ from, to }: Migration): string {
  return from === to
    ? `The queue needs no migration: it is in format ${to}.`
    : `Migrated the queue from format ${from} to ${to}.`;
}

/** Where backups that nobody named a file for go. On a Redis of the user's own, there is no such place unless they give one. */
export async function backupsFolderOf(options: BackupsOptions): Promise<string | undefined> {
  if (options.backups?.trim() === "") throw invalid("backups", "must name a folder");
  if (options.backups !== undefined) return resolve(options.backups);
  if (urlOf(options) !== undefined) return undefined;
  const { backupsDir } = await import("@bayline/embedded");
  return resolve(backupsDir(options.data));
}

/** Whether backups are kept on the embedded Redis's disk. Where any other Redis keeps its data can't be known. */
export async function isOnDataDisk(folder: string | undefined, options: SharedOptions): Promise<boolean | undefined> {
  if (folder === undefined || urlOf(options) !== undefined) return undefined;
  const { backupsDir } = await import("@bayline/embedded");
  return (await diskOf(folder)) === (await diskOf(resolve(backupsDir(options.data), "..")));
}

/** For work on a queue in any format, or in none. */
export function withStore<Result>(settings: ConnectOptions, work: (store: Store) => Promise<Result>): Promise<Result> {
  const store = new Store(settingsOf(settings));
  return work(store).finally(() => store.close());
}

/** Migrates the queue, after a backup if there is a folder for one. */
export async function migrateSafely(settings: ConnectOptions, options: BackupsOptions): Promise<Migration> {
  const folder = await backupsFolderOf(options);
  if (folder !== undefined) await withStore(settings, (store) => backUpBeforeMigration(store, folder));
  return migrate(settings);
}

/**
 * A migration stops every process of the older release, so a command that someone tries on a shared Redis must not start
 * one, unless it passes `migrate` itself. The embedded Redis is its user's own.
 */
async function connectFor(settings: ConnectOptions, options: BackupsOptions): Promise<Queue> {
  try {
    return await connect({ ...settings, migrate: false });
  } catch (error) {
    const mayMigrate = settings.migrate || urlOf(options) === undefined;
    if (!(error instanceof OlderFormatError && mayMigrate)) throw error;
    const migration = await migrateSafely(settings, options);
    // A service's log has said so.
    if (!settings.logger) notice(describeMigration(migration));
    return connect(settings);
  }
}

/** Opens the queue that the options name, and closes it after `work`. */
export async function withQueue<Result>(
  options: SharedOptions,
  work: (queue: Queue) => Promise<Result>,
  overrides: Partial<ConnectOptions> = {},
): Promise<Result> {
  const server = await serverOf(options);
  const queue = await connectFor({ redis: server.url, ...chosenSettingsOf(options), ...overrides }, options);
  try {
    return await ("dataDir" in server ? whileKeeping(server, () => work(queue), overrides.logger) : work(queue));
  } finally {
    await queue.close();
  }
}

/** The same for a write: it first says where the write goes, which matters most when the write then fails. */
export function withQueueToWrite<Result>(
  options: SharedOptions,
  work: (queue: Queue) => Promise<Result>,
): Promise<Result> {
  return withQueue(options, (queue) => {
    const server = urlOf(options) === undefined ? "the embedded Redis" : "Redis";
    notice(paint("dim", `Queue ${queue.name} on ${server} at ${queue.address}`, process.stderr));
    return work(queue);
  });
}
