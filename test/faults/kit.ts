import { inspect } from "node:util";
import { type BaylineError, type ConnectOptions, type Queue, Scheduler, Worker, type WorkerOptions } from "bayline";
import type { Redis } from "ioredis";
import { type Logger, pino } from "pino";
import { expect } from "vitest";
import { checkAgreement } from "../support/agreement.ts";
import {
  idsOf,
  openQueue,
  order,
  type RedisServer,
  type RedisServerOptions,
  startProxy,
  startRedis,
  type TcpProxy,
  type TestQueue,
  waitFor,
} from "../support/index.ts";
import { blocksIn, page } from "../support/manual.ts";

/** The queue `fleet` on the server's own clock. */
export function openFleet(redis: ConnectOptions["redis"], options: Partial<ConnectOptions> = {}): Promise<TestQueue> {
  return openQueue({ redis, queue: "fleet", clock: undefined, ...options });
}

/** For calls that must run out of time. Those that must succeed on the same connection still outlast a stall. */
export const HASTY = { timeoutMs: 3000 };

export const META = "bayline:{fleet}:meta";

/** `fleet` on a private Redis, reached through a proxy, and also `direct`ly. */
export async function openProxied(
  options: Partial<ConnectOptions> = {},
  serverOptions: RedisServerOptions = {},
): Promise<TestQueue & { server: RedisServer; proxy: TcpProxy; direct: TestQueue }> {
  const server = await startRedis(serverOptions);
  const proxy = await startProxy(server.port);
  const direct = await openFleet(server.url, { clock: options.clock });
  return { ...(await openFleet(proxy.route(server.url), options)), server, proxy, direct };
}

/** The error of a call that must fail. */
export function failureOf(call: Promise<unknown>): Promise<BaylineError> {
  return call.then(
    () => expect.unreachable("the call succeeded"),
    (error: BaylineError) => error,
  );
}

/** All that printing a value could show, hidden fields and causes included. */
export function laidBare(value: unknown): string {
  return inspect(value, { depth: null, showHidden: true, maxStringLength: null }) + JSON.stringify(value);
}

export function recordingLogger(): { logger: Logger; lines: string[] } {
  const lines: string[] = [];
  return { lines, logger: pino({ level: "trace" }, { write: (line: string) => void lines.push(line) }) };
}

export async function eventTypesOf(queue: Queue, orderId: string): Promise<string[]> {
  return (await queue.history(orderId)).map(({ type }) => type);
}

export async function expectKeysToAgree(queue: Queue): Promise<void> {
  expect(await checkAgreement(queue)).toEqual([]);
}

export async function allIdsOf(queue: Queue): Promise<string[]> {
  const orders = [];
  for await (const one of queue.scan()) orders.push(one);
  return idsOf(orders);
}

/** Every key of a private server, with its contents. */
export async function snapshotOf(client: Redis): Promise<Record<string, unknown>> {
  // A hash's dump lists its fields in an order that even a read can change.
  const read = async (key: string) =>
    (await client.type(key)) === "hash" ? client.hgetall(key) : (await client.dumpBuffer(key))?.toString("base64");
  return Object.fromEntries(await Promise.all((await client.keys("*")).map(async (key) => [key, await read(key)])));
}

/** A worker that completes all that it is given. The list fills with the ids. */
export function startCompleting(queue: Queue, options: WorkerOptions = {}): string[] {
  const handled: string[] = [];
  new Worker(
    queue,
    ({ orderId }) => {
      handled.push(orderId);
      return { action: "complete" };
    },
    options,
  );
  return handled;
}

export function untilBlocked(server: RedisServer, command: "xread" | "bzpopmin"): Promise<unknown> {
  const client = server.client();
  const blocked = new RegExp(`flags=b.* cmd=${command} `);
  return waitFor(async () => blocked.test(String(await client.client("LIST"))), `a blocked ${command}`);
}

/** Keeps four enqueues in flight until stopped, and notes which were acknowledged. */
export function startEnqueuing(
  { producer }: TestQueue,
  prefix = "load",
): {
  acknowledged: string[];
  failures: BaylineError[];
  more(count: number): Promise<unknown>;
  stop(): Promise<unknown>;
} {
  const acknowledged: string[] = [];
  const failures: BaylineError[] = [];
  let next = 0;
  let stopped = false;
  // Ends the load of a test that has failed, and keeps it small on a fast machine.
  let limit = 50_000;
  async function keepEnqueuing(): Promise<void> {
    while (!stopped && next < limit) {
      await producer.enqueue(order(`${prefix}-${next++}`, "major")).then(
        ({ orderId }) => acknowledged.push(orderId),
        (error) => failures.push(error),
      );
    }
  }
  let loops = Array.from({ length: 4 }, keepEnqueuing);
  return {
    acknowledged,
    failures,
    more(count) {
      const goal = acknowledged.length + count;
      limit = Math.max(limit, next + count);
      loops = loops.map((loop) => loop.then(keepEnqueuing));
      return waitFor(() => acknowledged.length >= goal, `${count} more orders to be acknowledged`, 60_000);
    },
    stop() {
      stopped = true;
      return Promise.all(loops);
    },
  };
}

export async function expectAllKept(queue: Queue, acknowledged: string[]): Promise<void> {
  const kept = new Set(await allIdsOf(queue));
  expect(acknowledged.filter((id) => !kept.has(id))).toEqual([]);
  await expectKeysToAgree(queue);
}

/** An idle worker and a scheduler, and a check that both are at work on whichever server is the primary by then. */
export async function startServices({ queue, producer }: TestQueue): Promise<(primary: RedisServer) => Promise<void>> {
  await queue.setPolicy({ retentionMs: 1 });
  const handled = startCompleting(queue, { bands: ["critical"] });
  new Scheduler(queue, { intervalMs: 200, retentionEveryMs: 200 }).start();
  return async (primary) => {
    await untilBlocked(primary, "xread");
    await untilBlocked(primary, "bzpopmin");
    const id = `probe-${handled.length}`;
    await producer.enqueue(order(id, "critical"));
    await waitFor(() => handled.includes(id), "the idle worker to take a new order");
    await waitFor(async () => (await queue.get(id)) === null, "retention to delete it");
  };
}

/** The code blocks of one language in the page on production. */
export function documented(language: string): string[] {
  return blocksIn(page("docs/production.md"), language);
}

/** Makes the page's application user, with BullMQ's rights if asked for, and returns `url` signed in as that user. */
export async function addDocumentedUser(servers: RedisServer[], url: string, { jobs = true } = {}): Promise<string> {
  for (const server of servers) {
    for (const command of documented("acl").slice(0, jobs ? 2 : 1)) {
      const [name, ...words] = command.trim().split(/\s+/);
      await server.client().call(name as string, words);
    }
  }
  return signedIn(url, "fleet-app:PASSWORD");
}

export function signedIn(url: string, credentials: string): string {
  return url.replace(/\/\/[^@]*@/, `//${credentials}@`);
}
