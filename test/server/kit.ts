import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import type { QueueEvent } from "bayline";
import { afterUse, waitFor } from "../support/index.ts";

export interface Stream {
  status: number;
  events: QueueEvent[];
  /** The id that each ping carried. */
  pings: string[];
  /** Resolves when the server ends the stream. */
  ended: Promise<void>;
  until(matches: (event: QueueEvent) => boolean): Promise<QueueEvent>;
  close(): void;
}

/** Reads server-sent events until the test ends. */
export async function openStream(url: string, token: string, query = "", headers = {}): Promise<Stream> {
  const hangUp = new AbortController();
  afterUse(() => hangUp.abort());
  const response = await fetch(`${url}/v1/events${query}`, {
    headers: { authorization: `Bearer ${token}`, ...headers },
    signal: hangUp.signal,
  });
  const events: QueueEvent[] = [];
  const pings: string[] = [];
  async function read(): Promise<void> {
    let rest = "";
    for await (const text of response.body.pipeThrough(new TextDecoderStream())) {
      const frames = (rest + text).split("\n\n");
      rest = frames.pop();
      for (const frame of frames) {
        const { event, id, data } = Object.fromEntries(frame.split("\n").map((line) => line.split(/: (.*)/s, 2)));
        if (event === "ping") pings.push(id);
        else events.push({ ...JSON.parse(data), id });
      }
    }
  }
  const ended = read().catch(() => {});
  const until = (matches) => waitFor(() => events.find(matches), "an event");
  return { status: response.status, events, pings, ended, until, close: () => hangUp.abort() };
}

export interface Received {
  path: string;
  headers: IncomingHttpHeaders;
  body: string;
  event: QueueEvent & { queue: string };
}

export interface Receiver {
  url: string;
  received: Received[];
  /** Change it at any time. Default: 204. */
  answer(response: ServerResponse): unknown;
}

/** A webhook's receiver on loopback, which ends with the test. */
export async function startReceiver(): Promise<Receiver> {
  const receiver: Receiver = { url: "", received: [], answer: (response) => response.writeHead(204).end() };
  const server = createServer(async (request, response) => {
    const body = Buffer.concat(await request.toArray()).toString();
    const event = request.headers["content-type"] === "application/json" ? JSON.parse(body) : undefined;
    receiver.received.push({ path: request.url, headers: request.headers, body, event });
    receiver.answer(response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  afterUse(() => server.close().closeAllConnections());
  receiver.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return receiver;
}

/** A scrape's samples, each under a key such as `bayline_orders{band="minor",state="waiting"}`, less the queue's label. */
export function samplesIn(text: string): Record<string, number> {
  const lines = text.split("\n").filter((line) => /^\w/.test(line));
  return Object.fromEntries(
    lines.map((line) => {
      const [, name, labels, value] = /^(\w+)\{(.*)\} (\S+)$/.exec(line);
      const kept = labels.match(/\w+="(?:[^"\\]|\\.)*"/g).filter((label) => !label.startsWith("queue="));
      return [`${name}{${kept.sort().join(",")}}`, Number(value.replace("Inf", "Infinity"))];
    }),
  );
}
