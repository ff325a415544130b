import { messageOf, ValidationError } from "@bayline/core";
import type { Embedded } from "@bayline/embedded";
import {
  type ConnectOptions,
  connect,
  type Logger,
  type Migration,
  migrate,
  OlderFormatError,
  type Queue,
} from "@bayline/store";
import type { SharedOptions } from "./command.ts";
import { notice } from "./terminal/output.ts";
import { paint } from "./terminal/text.ts";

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
    const { openEmbedded } = await import("@bayline/embedded");
    return openEmbedded({ dataDir: options.data, onNotice: notice });
  }
  if (options.data !== undefined) notice("--data is not used, since --redis names the server.");
  return { url };
}

/** A typed flag beats the environment. `connect` checks the values. */
function settingsOf(options: SharedOptions): Omit<ConnectOptions, "redis"> {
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
  return { redis: (await serverOf(options)).url, ...settingsOf(options) };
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

/**
 * A migration stops every process of the older release, so a command that someone tries on a shared Redis must not start
 * one, unless it passes `migrate` itself. The embedded Redis is its user's own.
 */
async function connectFor(settings: ConnectOptions, isEmbedded: boolean): Promise<Queue> {
  try {
    return await connect({ migrate: false, ...settings });
  } catch (error) {
    if (!(error instanceof OlderFormatError) || !isEmbedded) throw error;
    notice(describeMigration(await migrate(settings)));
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
  const queue = await connectFor({ redis: server.url, ...settingsOf(options), ...overrides }, "dataDir" in server);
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
