import { createConnection, isIP } from "node:net";
import { type ConnectionOptions, connect as connectTls } from "node:tls";
import { AbstractConnector, Redis } from "ioredis";
import type { Locator } from "./locator.ts";

type Stream = Awaited<ReturnType<AbstractConnector["connect"]>>;

/** An ordinary self-reconnecting client, as BullMQ wants, that follows the queue's primary like every other connection. */
export function createSideClient(locator: Locator, closed: AbortSignal): Redis {
  const { access } = locator.target;

  class PrimaryConnector extends AbstractConnector {
    constructor() {
      super(0);
    }

    /** The main link keeps the locator's address current, so a reconnect needs no search of its own. */
    async connect(): Promise<Stream> {
      closed.throwIfAborted();
      const { host, port } = locator.primary;
      const where = access.path ? { path: access.path } : { host, port, family: access.family };
      const tls = access.tls as ConnectionOptions | undefined;
      const servername = tls?.servername ?? (isIP(host) ? undefined : host);
      this.connecting = true;
      this.stream = tls ? connectTls({ ...where, ...tls, servername }) : createConnection(where);
      const { stream } = this;
      const destroy = (): unknown => stream.destroy();
      closed.addEventListener("abort", destroy);
      stream.once("close", (): void => closed.removeEventListener("abort", destroy));
      stream.once("error", (error: Error): void => {
        this.firstError = error;
      });
      return this.stream;
    }
  }

  return new Redis({
    ...access,
    Connector: PrimaryConnector,
    maxRetriesPerRequest: null,
    maintNotifications: "disabled",
    protocol: 2,
    retryStrategy: (attempts: number): number | null => (closed.aborted ? null : Math.min(attempts * 50, 500)),
    reconnectOnError: (error: Error): 2 | false => (/^(MOVED|READONLY)/.test(error.message) ? 2 : false),
  });
}
