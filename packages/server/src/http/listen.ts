import { once } from "node:events";
import { type AddressInfo, createServer, isIPv6 } from "node:net";
import { invalid, messageOf, SECOND } from "@bayline/core";
import type { FastifyInstance } from "fastify";

export interface Listener {
  /** Where a browser on this machine finds it. */
  url: string;
  /** Lets the requests in flight finish, and then ends every connection. */
  close(): Promise<void>;
}

/** How long requests in flight get to finish at shutdown. */
const DRAIN_MS = 5 * SECOND;

function refuseAddress(error: NodeJS.ErrnoException): never {
  const field = error.code === "EADDRINUSE" || error.code === "EACCES" ? "port" : "host";
  throw invalid(field, `can't be listened on (${messageOf(error)}): choose another`);
}

/** Throws what `listen` would. */
export async function checkAddress(host: string, port: number): Promise<void> {
  const trial = createServer((socket) => socket.destroy());
  await once(trial.listen({ host, port }), "listening").catch(refuseAddress);
  await once(trial.close(), "close");
}

export async function listen(app: FastifyInstance, host: string, port: number): Promise<Listener> {
  const { server } = app;
  let inFlight = 0;
  let closing = false;
  // Node would wait on a connection that has not sent a request yet, and browsers open those in advance.
  function hangUpIfDone(): void {
    if (closing && inFlight === 0) server.closeAllConnections();
  }
  server.prependListener("request", (_, response) => {
    inFlight++;
    response.once("close", () => {
      inFlight--;
      hangUpIfDone();
    });
  });
  await app.listen({ host, port }).catch(refuseAddress);
  const shown = host === "0.0.0.0" || host === "::" ? "127.0.0.1" : host;
  return {
    url: `http://${isIPv6(shown) ? `[${shown}]` : shown}:${(server.address() as AddressInfo).port}`,
    async close(): Promise<void> {
      const overdue = setTimeout(() => server.closeAllConnections(), DRAIN_MS);
      closing = true;
      hangUpIfDone();
      await app.close();
      clearTimeout(overdue);
    },
  };
}
