import { setMaxListeners } from "node:events";
import { HOUR, parse, SECOND, ValidationError, wholeNumber } from "@bayline/core";
import { closeWithQueue } from "@bayline/runtime";
import { Scheduler } from "@bayline/scheduler";
import { type Queue, storeOf } from "@bayline/store";
import { z } from "zod";
import { Authenticator, checkEnvironmentToken } from "./access/authenticator.ts";
import { checkedUrl } from "./access/links.ts";
import { Feed } from "./feed.ts";
import { Figures } from "./figures.ts";
import { createApp } from "./http/app.ts";
import { checkAddress, type Listener, listen } from "./http/listen.ts";
import type { Instance } from "./http/route.ts";
import { ROUTES } from "./routes/index.ts";
import { deliverySchema } from "./webhooks/courier.ts";
import { Webhooks } from "./webhooks/webhooks.ts";

const DEFAULT_PORT = 7878;

const serverSchema = z.strictObject({
  port: wholeNumber(0, 65_535).default(DEFAULT_PORT).describe("0 takes any free port."),
  host: z.string().min(1, "must be an address, such as 0.0.0.0").default("127.0.0.1"),
  adminToken: z.string().optional().describe("An admin token that is not stored: the value of BAYLINE_TOKEN."),
  url: z.string().optional().describe("Where browsers find it. Default: where it listens."),
  linkCommand: z.string().optional().describe("The command that prints a link, for the sign-in page to show."),
  scheduler: z.boolean().default(true).describe("Whether a scheduler runs inside."),
  backupsFolder: z.string().optional().describe("Where the daily backups are, for an admin to see."),
  isOnDataDisk: z.boolean().optional().describe("Whether that folder is on the same disk as Redis's data."),
  stallMs: wholeNumber(1, HOUR)
    .default(30 * SECOND)
    .describe("An event stream is cut off once its reader has stalled for this long. Default: 30 seconds."),
  delivery: deliverySchema.prefault({}).describe("How webhooks are retried."),
});
export type ServerOptions = z.input<typeof serverSchema>;

export interface Server extends Listener {
  /** Whether only this machine can reach it. */
  isLoopback: boolean;
}

const LEAST_PUBLIC_TOKEN_LENGTH = 16;

function isLoopback(host: string): boolean {
  return /^(127(\.\d+){3}|::1|localhost)$/i.test(host);
}

function settingsOf(options: ServerOptions): z.output<typeof serverSchema> {
  const settings = parse(serverSchema, options, "the options");
  const { host, url, adminToken } = settings;
  if (!isLoopback(host) && adminToken !== undefined && adminToken.length < LEAST_PUBLIC_TOKEN_LENGTH) {
    throw new ValidationError(
      `BAYLINE_TOKEN needs at least ${LEAST_PUBLIC_TOKEN_LENGTH} characters to face a network: try \`openssl rand -hex 32\``,
    );
  }
  if (adminToken !== undefined) checkEnvironmentToken(adminToken);
  return { ...settings, url: url === undefined ? undefined : checkedUrl(url) };
}

/** Throws what `startServer` would for these options, with no need of a queue, which opening may migrate. */
export async function checkServerOptions(options: ServerOptions): Promise<void> {
  const { host, port } = settingsOf(options);
  await checkAddress(host, port);
}

/** Serves the API, the board and metrics for a queue, until it or the queue is closed. All its state is in Redis. */
export async function startServer(queue: Queue, options: ServerOptions = {}): Promise<Server> {
  const { port, host, url, adminToken, linkCommand, scheduler, backupsFolder, isOnDataDisk, stallMs, delivery } =
    settingsOf(options);
  const store = storeOf(queue);
  const stop = new AbortController();
  const stopping = stop.signal;
  setMaxListeners(0, stopping);
  const instance: Instance = {
    queue,
    store,
    authenticator: new Authenticator(store, adminToken),
    feed: new Feed(queue),
    figures: new Figures(queue, stopping),
    webhooks: new Webhooks(queue),
    logger: store.settings.logger,
    backupsFolder,
    isOnDataDisk,
    url: url ?? "",
    linkCommand,
    stallMs,
    stopping,
  };
  const listener = await listen(createApp(instance, ROUTES), host, port);
  instance.url ||= listener.url;
  const sweeper = new Scheduler(queue);
  if (scheduler) sweeper.start();
  void instance.feed.run(stopping);
  void instance.figures.run();
  void instance.webhooks.run(instance, delivery, stopping);

  let closing: Promise<void> | undefined;
  async function shutDown(): Promise<void> {
    stop.abort();
    await Promise.all([listener.close(), sweeper.close(), instance.webhooks.close()]);
    leaveQueue();
  }
  const server: Server = {
    url: listener.url,
    isLoopback: isLoopback(host),
    close(): Promise<void> {
      closing ??= shutDown();
      return closing;
    },
  };
  const leaveQueue = closeWithQueue(store, server);
  return server;
}
