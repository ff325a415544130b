import type { ConnectOptions, Queue } from "bayline";
import { type Server, type ServerOptions, signInLink, startServer } from "../../packages/server/src/index.ts";
import { createToken, type Role } from "../../packages/server/src/state/tokens.ts";
import { afterUse } from "./cleanup.ts";
import { openQueue, type TestQueue } from "./queue.ts";

export const ADMIN_TOKEN = "an-admin-token-for-tests";

export interface Answer {
  status: number;
  headers: Headers;
  text: string;
  /** Undefined unless the answer is JSON. */
  // biome-ignore lint/suspicious/noExplicitAny: tests reach into whatever came back
  body: any;
}

/** Sends "POST /v1/claims", say. A body that is bytes goes as it is, and any other as JSON. */
export type Api = (request: string, body?: unknown, init?: RequestInit) => Promise<Answer>;

export function apiAt(url: string, token?: string): Api {
  return async (request, body?: unknown, init = {}) => {
    const [method, path] = request.split(" ");
    const response = await fetch(url + path, {
      ...init,
      method,
      body: body instanceof Uint8Array ? body : JSON.stringify(body),
      headers: {
        "content-type": "application/json",
        ...(token && { authorization: `Bearer ${token}` }),
        ...init.headers,
      },
    });
    const { status, headers } = response;
    const text = await response.text();
    return {
      status,
      headers,
      text,
      body: /json/.test(headers.get("content-type") ?? "") ? JSON.parse(text) : undefined,
    };
  };
}

export interface TestServer {
  url: string;
  server: Server;
  /** Calls the API as an admin. */
  api: Api;
  /** Makes a named token, and a client that uses it. */
  token(name: string, role: Role, sites?: string[]): Promise<{ token: string; api: Api }>;
  /** A sign-in link for a named token, or else for the admin. */
  link(name?: string): Promise<string>;
}

/** Serves a queue on a free loopback port until the test ends. It runs no scheduler unless asked to. */
export async function serveQueue(queue: Queue, options: ServerOptions = {}): Promise<TestServer> {
  const server = await startServer(queue, { port: 0, adminToken: ADMIN_TOKEN, scheduler: false, ...options });
  afterUse(() => server.close());
  const { url } = server;
  return {
    url,
    server,
    api: apiAt(url, ADMIN_TOKEN),
    async token(name: string, role: Role, sites?: string[]): Promise<{ token: string; api: Api }> {
      const { token } = await createToken(queue, { name, role, sites });
      return { token, api: apiAt(url, token) };
    },
    link: (name?: string) => signInLink(queue, { url, name, adminToken: ADMIN_TOKEN }),
  };
}

/** A new queue, as `openQueue` gives it, with a server. */
export async function openServer(
  connection: Partial<ConnectOptions> = {},
  options: ServerOptions = {},
): Promise<TestQueue & TestServer> {
  const opened = await openQueue(connection);
  return { ...opened, ...(await serveQueue(opened.queue, options)) };
}
