import { setMaxListeners } from "node:events";
import { type AddressInfo, isIPv6 } from "node:net";
import { messageOf, parse, SECOND, ValidationError, wholeNumber } from "@bayline/core";
import { Scheduler } from "@bayline/scheduler";
import { type Queue, type Service, storeOf } from "@bayline/store";
import type { FastifyInstance } from "fastify";
import { z } from "zod";
import { Gate } from "./access/gate.ts";
import { Feed } from "./feed.ts";
import { Figures } from "./figures.ts";
import { createApp } from "./http/app.ts";
import type { Instance } from "./http/route.ts";
import { ROUTES } from "./routes/index.ts";
import { deliverySchema } from "./webhooks/courier.ts";
import { Webhooks } from "./webhooks/webhooks.ts";

export const DEFAULT_PORT = 7878;

const serverSchema = z.strictObject({
  port: wholeNumber(0, 65_535).default(DEFAULT_PORT).describe("0 takes any free port."),
  host: z.string().min(1, "must be an address, such as 0.0.0.0").default("127.0.0.1"),
  adminToken: z.string().optional().describe("An admin token that is not stored: the value of BAYLINE_TOKEN."),
  scheduler: z.boolean().default(true).describe("Whether a scheduler runs inside."),
  delivery: deliverySchema.prefault({}).describe("How webhooks are retried."),
});
export type ServerOptions = z.input<typeof serverSchema>;

export interface Server extends Service {
  /** Where a browser on this machine finds it. */
  url: string;
  /** Whether only this machine can reach it. */
  isLoopback: boolean;
}

/** How long requests in flight get to finish at shutdown. */
const DRAIN_MS = 5 * SECOND;
const LEAST_PUBLIC_TOKEN_LENGTH = 16;

function isLoopback(host: string): boolean {
  return /^(127(\.\d+){3}|::1|localhost)$/i.test(host);
}

async function listen(app: FastifyInstance, host: string, port: number): Promise<string> {
  await app.listen({ host, port }).catch((error: NodeJS.ErrnoException): never => {
    const field = error.code === "EADDRINUSE" || error.code === "EACCES" ? "port" : "host";
    throw new ValidationError(`${field} can't be listened on (${messageOf(error)}): choose another`, { field });
  });
  const shown = host === "0.0.0.0" || host === "::" ? "127.0.0.1" : host;
  return `http://${isIPv6(shown) ? `[${shown}]` : shown}:${(app.server.address() as AddressInfo).port}`;
}

/** Serves the API, the board and metrics for a queue, until it or the queue is closed. All its state is in Redis. */
export async function startServer(queue: Queue, options: ServerOptions = {}): Promise<Server> {
  const { port, host, adminToken, scheduler, delivery } = parse(serverSchema, options, "the options");
  if (!isLoopback(host) && adminToken !== undefined && adminToken.length < LEAST_PUBLIC_TOKEN_LENGTH) {
    throw new ValidationError(
      `BAYLINE_TOKEN needs at least ${LEAST_PUBLIC_TOKEN_LENGTH} characters to face a network: try \`openssl rand -hex 32\``,
    );
  }
  const store = storeOf(queue);
  const stop = new AbortController();
  const stopping = stop.signal;
  setMaxListeners(0, stopping);
  const instance: Instance = {
    queue,
    store,
    gate: new Gate(store, adminToken),
    feed: new Feed(queue),
    figures: new Figures(store, stopping),
    webhooks: new Webhooks(queue),
    logger: store.settings.logger,
    stopping,
  };
  const app = createApp(instance, ROUTES);
  const url = await listen(app, host, port);
  const sweeper = new Scheduler(queue);
  if (scheduler) sweeper.start();
  void instance.feed.run(stopping);
  void instance.figures.run();
  void instance.webhooks.run(instance, delivery, stopping);

  let closing: Promise<void> | undefined;
  async function shutDown(): Promise<void> {
    stop.abort();
    const overdue = setTimeout((): void => app.server.closeAllConnections(), DRAIN_MS);
    await Promise.all([app.close(), sweeper.close(), instance.webhooks.close()]);
    clearTimeout(overdue);
    store.services.delete(server);
  }
  const server: Server = {
    url,
    isLoopback: isLoopback(host),
    close(): Promise<void> {
      closing ??= shutDown();
      return closing;
    },
  };
  store.services.add(server);
  return server;
}
