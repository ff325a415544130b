import { execFile, spawnSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { describe, expect, test } from "vitest";
import { afterUse, idsOf, openQueue, order, sharedRedisUrl, spawnProgram, waitFor } from "../support/index.ts";
import { ADMIN_TOKEN, openServer } from "../support/server.ts";

test("copies of the assignment worker share a fleet's orders, each once, and end cleanly on SIGTERM", async () => {
  const { queue, producer } = await openQueue({ clock: undefined });
  const env = { REDIS_URL: sharedRedisUrl(), QUEUE: queue.name };
  const copies = await Promise.all([1, 2, 3].map(() => spawnProgram("examples/assignment-worker.ts", [], env)));
  await Promise.all(copies.map((copy) => copy.waitForLine()));
  const demands = [
    { sites: ["Reno"], skills: ["Glass"] },
    { sites: ["Elko"], skills: ["brakes"] },
    { sites: ["Elko"], skills: ["glass"] },
  ];
  const orders = Array.from({ length: 300 }, (_, index) => order(`RO-${index}`, "major", demands[index % 3]));
  await producer.enqueueMany(orders);
  const settled = () => copies.flatMap(({ lines }) => lines.filter(({ orderId }) => orderId));
  await waitFor(() => settled().length >= orders.length, "every order to be settled");
  for (const copy of copies) expect([await copy.kill("SIGTERM"), copy.stderr]).toEqual([{ code: 0, signal: null }, ""]);
  expect(idsOf(settled()).sort()).toEqual(idsOf(orders).sort());
  expect(await queue.stats()).toMatchObject({ assigned: 200, deferred: 100 });
  expect([(await queue.get("RO-0")).mechanic, (await queue.get("RO-1")).mechanic]).toEqual(["m-12", "m-21"]);
});

const hasPython = spawnSync("python3", ["--version"]).status === 0;

describe.runIf(hasPython || process.env.CI === "true")("the Python client", () => {
  const client = fileURLToPath(new URL("../../examples/client.py", import.meta.url));
  // -I and -S leave it nothing but the standard library.
  const run = (url, token = ADMIN_TOKEN) =>
    promisify(execFile)("python3", ["-I", "-S", client], {
      env: { ...process.env, BAYLINE_URL: url, BAYLINE_TOKEN: token, no_proxy: "*" },
    });

  test("reports, claims and completes an order, and says why it is refused", async () => {
    const { url, queue } = await openServer();
    expect((await run(url)).stdout).toBe("PY-1 created\nPY-1 completed\n");
    expect(await queue.get("PY-1")).toMatchObject({ state: "completed", note: "Replaced the air line" });
    expect((await run(url)).stdout).toBe("PY-1 duplicate\nThere is no work at Reno\n");
    await expect(run(url, "wrong")).rejects.toThrow(/BaylineError: .*token/);
  });

  test("applies each write once, though its first answer is lost", async () => {
    const { url, queue } = await openServer();
    let requests = 0;
    const proxy = createServer(async (request, response) => {
      const { authorization, "idempotency-key": key } = request.headers;
      const body = Buffer.concat(await request.toArray());
      const answer = await fetch(url + request.url, {
        method: "POST",
        body,
        headers: { authorization, "idempotency-key": key },
      });
      const text = await answer.text();
      if (++requests % 2 === 1) response.destroy();
      else response.writeHead(answer.status).end(text);
    });
    await once(proxy.listen(0, "127.0.0.1"), "listening");
    afterUse(() => proxy.close());
    expect((await run(`http://127.0.0.1:${proxy.address().port}`)).stdout).toBe("PY-1 created\nPY-1 completed\n");
    expect((await queue.history("PY-1")).map(({ type }) => type)).toEqual(["enqueued", "claimed", "completed"]);
  });
});
