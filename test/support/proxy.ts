import { once } from "node:events";
import { connect, createServer, type Socket } from "node:net";
import { LOOPBACK } from "../../packages/embedded/src/index.ts";
import { afterUse } from "./cleanup.ts";
import { reservePort } from "./ports.ts";

type Direction = "requests" | "replies";

export interface TcpProxy {
  port: number;
  /** How many connections are open. */
  readonly connections: number;
  /** A single server's URL, rewritten to pass through this proxy. */
  route(url: string): string;
  /**
   * Lets the next request through (the next that matches, if given a pattern), then drops what the server answers and
   * cuts that connection. Resolves once it has.
   */
  dropNextReply(request?: RegExp): Promise<void>;
  /** Loses all traffic, on old and new connections, and tells neither side of the other's closing. */
  silence(): void;
  /** Keeps traffic back, by default both ways, until `heal`. What is held for a connection that is cut is lost. */
  hold(direction?: Direction): void;
  /** Cuts every open connection. New ones are accepted. */
  cut(): void;
  /** Cuts every open connection, and each new one until `heal`. */
  refuse(): void;
  /** Delivers what was held and lets new connections work. A silenced one stays dead, as behind a firewall that forgot it. */
  heal(): void;
  stop(): Promise<void>;
}

interface Link {
  client: Socket;
  server: Socket;
  dead: boolean;
  /** Deliveries, and closings, that wait for `heal`. */
  held: Record<Direction, (() => void)[]>;
  onReply?: () => void;
}

/** A TCP proxy on loopback, in front of a loopback port, that misbehaves when told to. */
export async function startProxy(targetPort: number): Promise<TcpProxy> {
  const links = new Set<Link>();
  const holding = new Set<Direction>();
  const drops: { request: RegExp | undefined; done: () => void }[] = [];
  let mode: "open" | "silent" | "refusing" = "open";

  function sever(link: Link): void {
    link.dead = true;
    link.client.destroy();
    link.server.destroy();
    links.delete(link);
  }

  function pass(link: Link, direction: Direction, deliver: () => void): void {
    if (link.dead) return;
    if (holding.has(direction)) link.held[direction].push(deliver);
    else deliver();
  }

  function forwardRequest(link: Link, chunk: Buffer): void {
    const index = link.onReply ? -1 : drops.findIndex(({ request }) => request?.test(chunk.toString()) ?? true);
    if (index >= 0) link.onReply = drops.splice(index, 1)[0]?.done;
    link.server.write(chunk);
  }

  function forwardReply(link: Link, chunk: Buffer): void {
    if (link.onReply) {
      sever(link);
      link.onReply();
    } else pass(link, "replies", () => link.client.write(chunk));
  }

  const listener = createServer({ noDelay: true }, (client) => {
    if (mode === "refusing") return void client.destroy();
    const server = connect({ host: LOOPBACK, port: targetPort, noDelay: true });
    const link: Link = { client, server, dead: mode === "silent", held: { requests: [], replies: [] } };
    links.add(link);
    client.on("data", (chunk) => pass(link, "requests", () => forwardRequest(link, chunk)));
    server.on("data", (chunk) => forwardReply(link, chunk));
    client.on("close", () => pass(link, "requests", () => server.end()));
    server.on("close", () => pass(link, "replies", () => client.end()));
    for (const socket of [client, server]) {
      socket.on("error", () => {}).on("close", () => client.destroyed && server.destroyed && links.delete(link));
    }
  });
  // Reserved, so that a client that outlives the proxy can't reach another test's server.
  const port = await reservePort();
  await once(listener.listen(port, LOOPBACK), "listening");

  const proxy: TcpProxy = {
    port,
    get connections(): number {
      return [...links].filter((link) => !link.client.destroyed).length;
    },
    route: (url) => url.replace(`${LOOPBACK}:${targetPort}`, `${LOOPBACK}:${port}`),
    dropNextReply: (request) => new Promise((done) => drops.push({ request, done })),
    silence(): void {
      mode = "silent";
      for (const link of links) link.dead = true;
    },
    hold(direction?: Direction): void {
      for (const each of direction ? [direction] : (["requests", "replies"] as const)) holding.add(each);
    },
    cut: () => links.forEach(sever),
    refuse(): void {
      mode = "refusing";
      proxy.cut();
    },
    heal(): void {
      mode = "open";
      holding.clear();
      for (const { dead, held } of links) {
        for (const deliver of [...held.requests.splice(0), ...held.replies.splice(0)]) if (!dead) deliver();
      }
    },
    async stop(): Promise<void> {
      proxy.refuse();
      await new Promise((resolve) => listener.close(resolve));
    },
  };
  afterUse(proxy.stop);
  return proxy;
}
