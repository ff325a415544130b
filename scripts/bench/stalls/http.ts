// The HTTP service's heaviest requests. The server runs in this process, so that its event loop is the one measured.
import { connect, Producer, type Queue } from "bayline";
import { parseJson } from "../../../packages/server/src/http/body.ts";
import { startServer } from "../../../packages/server/src/index.ts";
import { createToken } from "../../../packages/server/src/state/tokens.ts";
import { figure } from "../report.ts";
import { fill } from "../scale.ts";
import type { BenchServer } from "../server.ts";
import type { Measure } from "./measure.ts";

const ADMIN_TOKEN = "the-benchmark's-admin";

type Send = (request: string, body?: Buffer, token?: string) => Promise<Response>;

export async function serve(server: BenchServer): Promise<{ queue: Queue; send: Send }> {
  const queue = await connect({ redis: server.url, durability: "relaxed" });
  const { url } = await startServer(queue, { port: 0, adminToken: ADMIN_TOKEN, scheduler: false });
  function send(request: string, body?: Buffer, token: string = ADMIN_TOKEN): Promise<Response> {
    const [method, path] = request.split(" ");
    return fetch(url + path, { method, body, headers: { authorization: `Bearer ${token}` } });
  }
  return { queue, send };
}

/** It counts the bytes and parses nothing, since that would be the client's time. */
export async function outcomeOf({ status, body }: Response): Promise<string> {
  let bytes = 0;
  for await (const chunk of body ?? []) bytes += chunk.length;
  return bytes < 1e6 ? `${status}` : `${status}, ${figure(bytes / 1e6)} MB`;
}

/** A request's outcome, and how long it took. */
export async function timed(send: Send, request: string): Promise<string> {
  const began = performance.now();
  return `${await outcomeOf(await send(request))}, in ${figure((performance.now() - began) / 1000)} s`;
}

export function many<Item>(count: number, item: (index: number) => Item): Item[] {
  return Array.from({ length: count }, (_, index) => item(index));
}

export async function longBodies(server: BenchServer, measure: Measure, size: number): Promise<void> {
  const { queue, send } = await serve(server);
  async function post(input: string, path: string, value: unknown): Promise<void> {
    const body = Buffer.from(JSON.stringify(value));
    const start = performance.now();
    parseJson(body);
    const parsing = `parsing it takes ${Math.round(performance.now() - start)} ms`;
    await measure(input, async () => `${await outcomeOf(await send(`POST ${path}`, body))}; ${parsing}`);
  }
  const [skills, orders, changes] = [8_000_000 * size, 100_000 * size, 50_000 * size];
  const order = (index: number): object => ({ orderId: `${index}`, vehicle: `${index}`, severityScore: 1 });
  const change = (index: number): object => ({ orderId: `${index}`, severityBand: "major" });
  await post(`a claim with ${figure(skills)} skills`, "/v1/claims", { skills: many(skills, () => 0) });
  await post(`a claim whose name has ${figure(skills)} letters`, "/v1/claims", { name: "é".repeat(skills) });
  await post(`a list of ${figure(orders)} orders`, "/v1/orders", many(orders, order));
  await post(
    `a list of ${figure(orders)} bad orders`,
    "/v1/orders",
    many(orders, () => ({})),
  );
  await post(`a retune of ${figure(changes)} over HTTP`, "/v1/retunes", {
    changes: many(changes, change),
    reason: "x",
  });
  await post(`a retune of ${figure(changes)} bad changes`, "/v1/retunes", {
    changes: many(changes, () => ({ x: 1 })),
    reason: "x",
  });
  await post(`a sync of ${figure(orders)} rows`, "/v1/sync", many(orders, order));
  await post(
    `a sync of ${figure(orders)} bad rows`,
    "/v1/sync",
    many(orders, () => ({})),
  );
  await queue.close();
}

export async function hugePage(server: BenchServer, measure: Measure, size: number): Promise<void> {
  const count = 9000 * size;
  const { queue, send } = await serve(server);
  const data = "d".repeat(63_000);
  await fill(queue, count, () => ({ data }));
  await measure(`limit=0 over ${figure(count)} orders of 63 KB`, async () =>
    outcomeOf(await send("GET /v1/orders?limit=0")),
  );
  await queue.close();
}

export async function largeWorkbook(server: BenchServer, measure: Measure, size: number): Promise<void> {
  const count = 100_000 * size;
  const { queue, send } = await serve(server);
  await fill(queue, count);
  await measure(`an Excel export of ${figure(count)} orders`, () =>
    timed(send, "GET /v1/export?format=xlsx&timezone=UTC"),
  );
  await queue.close();
}

export async function manyStreams(server: BenchServer, measure: Measure, size: number): Promise<void> {
  const [streams, vehicles] = [100 * size, 200 * size];
  const { queue, send } = await serve(server);
  const producer = new Producer(queue);
  await producer.enqueueMany(
    many(vehicles, (index) => ({ orderId: `${index}`, vehicle: `${index}`, severityScore: 1 })),
  );
  const { token } = await createToken(queue, { name: "wall", role: "viewer", sites: ["reno"] });
  const open = await Promise.all(many(streams, () => send("GET /v1/events", undefined, token)));
  async function readToNote({ body }: Response): Promise<void> {
    for await (const chunk of body ?? []) if (Buffer.from(chunk).includes('"noted"')) return;
  }
  async function countReads(): Promise<number> {
    return Number(/cmdstat_evalsha_ro:calls=(\d+)/.exec(await server.admin.info("commandstats"))?.[1] ?? 0);
  }
  await measure(`${streams} site-limited streams, and ${vehicles} vehicles going away`, async () => {
    const before = await countReads();
    const reading = Promise.all(open.map(readToNote));
    for (let vehicle = 0; vehicle < vehicles; vehicle++) await producer.locate(`${vehicle}`, "away");
    await producer.note("0", "the end");
    await reading;
    return `${figure((await countReads()) - before)} read scripts`;
  });
  await queue.close();
}
