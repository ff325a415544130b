import { once } from "node:events";
import { Worker } from "bayline";
import { expect, test } from "vitest";
import { idsOf, order, spawnProgram, startProxy, startRedis, type TcpProxy, waitFor } from "../support/index.ts";
import { eventTypesOf, openFleet, openProxied, untilBlocked } from "./kit.ts";

test.each([
  ["by the signal", { code: null, signal: "SIGTERM" }],
  ["by itself", { code: 0, signal: null }],
])("on SIGTERM a worker finishes what it can, releases the rest, and the process ends %s", async (exits, exit) => {
  const { url } = await startRedis();
  const { queue, producer } = await openFleet(url);
  await producer.enqueueMany(["stuck", "quick", "next"].map((id) => order(id, "major")));
  const worker = await spawnProgram("test/faults/fixtures/worker.ts", [url, exits]);
  await worker.waitForLine(({ started }) => started === "quick");

  expect(await worker.kill("SIGTERM")).toEqual(exit);
  expect(worker.lines.filter(({ aborted }) => aborted)).toEqual([{ aborted: "stuck" }]);
  expect(await eventTypesOf(queue, "quick")).toEqual(["enqueued", "claimed", "completed"]);
  expect(await eventTypesOf(queue, "stuck")).toEqual(["enqueued", "claimed", "released"]);
  expect(await eventTypesOf(queue, "next")).not.toContain("claimed");
  expect(idsOf(await queue.list())[0]).toBe("stuck");
});

test("a worker that can't renew aborts its signal when the lease ends, and the order goes to another", async () => {
  const { queue, producer, proxy, direct } = await openProxied({ timeoutMs: 300_000 });
  await producer.enqueue(order("RO-1", "critical"));
  const aborted = new Promise((resolve) => {
    new Worker(
      queue,
      async (_, { signal }) => {
        proxy.hold();
        await once(signal, "abort");
        resolve(signal.reason);
        return { action: "complete" };
      },
      { leaseMs: 900 },
    );
  });
  expect(await aborted).toMatchObject({ code: "STALE_TOKEN", message: expect.stringContaining("the lease ended") });
  const claim = await waitFor(() => direct.dispatcher.claim(), "the order to come back");
  proxy.heal();
  await queue.close();
  expect(await direct.queue.get("RO-1")).toMatchObject({ state: "claimed", holder: "tester" });
  await direct.dispatcher.complete(claim);
});

const STATES: Record<string, (proxy: TcpProxy) => unknown> = {
  "blocked in reads": () => {},
  silent: (proxy) => proxy.silence(),
  "cut off at once each time": (proxy) => proxy.refuse(),
  refused: (proxy) => proxy.stop(),
  "connecting to a silent server": async (proxy) => {
    proxy.silence();
    proxy.cut();
    await waitFor(() => proxy.connections >= 4, "new connections");
  },
};

test("after close() a process with a worker and a scheduler exits by itself, from every state of its connections", async () => {
  async function closeWhile([state, cause]: (typeof entries)[number]) {
    const server = await startRedis();
    const proxy = await startProxy(server.port);
    const program = await spawnProgram("test/faults/fixtures/closing.ts", [proxy.route(server.url)]);
    await untilBlocked(server, "xread");
    await untilBlocked(server, "bzpopmin");
    await cause(proxy);
    program.stdin.write("more\n");
    await waitFor(() => program.lines.length === 2, "more calls");
    program.stdin.end();
    const { code } = await program.exit;
    expect({ code, lines: program.lines.slice(2), stderr: program.stderr }, state).toEqual({
      code: 0,
      lines: [],
      stderr: "",
    });
  }
  const entries = Object.entries(STATES);
  await Promise.all(entries.map(closeWhile));
});

test("close() lets writes in flight finish", async () => {
  const { queue, producer, direct } = await openProxied();
  const writes = Array.from({ length: 40 }, (_, index) => producer.enqueueMany([order(`RO-${index}`, "minor")]));
  await queue.close();
  await Promise.all(writes);
  expect((await direct.queue.stats()).waiting).toBe(40);
});
