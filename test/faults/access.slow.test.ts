import { once } from "node:events";
import { readFileSync } from "node:fs";
import type { AddressInfo } from "node:net";
import { createServer } from "node:tls";
import { connect, Scheduler } from "bayline";
import type { Redis } from "ioredis";
import { expect, onTestFinished, test, vi } from "vitest";
import { cli } from "../support/cli.ts";
import { clientFor, drain, order, reservePort, startRedis, waitFor } from "../support/index.ts";
import { failureOf, laidBare, openFleet, recordingLogger, signedIn, startCompleting, startServices } from "./kit.ts";

const SECRET = "hunter2hunter2";

async function refusalOf(redis: string | Redis, ...secrets: string[]) {
  const { logger, lines } = recordingLogger();
  const error = await failureOf(connect({ redis, logger }));
  for (const secret of [SECRET, ...secrets]) expect(laidBare(error) + lines.join()).not.toContain(secret);
  return `${error.code}: ${error.message}`;
}

test.each([
  [`http://:${SECRET}@127.0.0.1`, "must look like"],
  [`${SECRET}@127.0.0.1:1`, "must look like"],
  [`redis://:${SECRET}`, "must look like"],
  [`redis://:${SECRET}/x@127.0.0.1:1`, "percent-encoded"],
  [`redis://:${SECRET}#x@127.0.0.1:1`, "percent-encoded"],
  [`redis://:${SECRET}%zz@127.0.0.1:1`, "percent-encoded"],
  [`redis://app:1?${SECRET}@127.0.0.1:1`, "unknown parameter"],
  [`redis://:${SECRET}@127.0.0.1:99999`, "must look like"],
  [`redis://:${SECRET}@127.0.0.1:1/fleet`, "must look like"],
  [`redis://:${SECRET}@127.0.0.1:1,127.0.0.1:2`, "redis+cluster://"],
  [`redis+sentinel://:${SECRET}@127.0.0.1:1`, "/name"],
  [`redis://:${SECRET}@127.0.0.1:1?ca=ca.pem`, "begin it with rediss"],
  [`redis://:${SECRET}@127.0.0.1:1?family=5`, "4 or 6"],
  [`rediss://127.0.0.1:1?key=${SECRET}`, "key file that can't be read"],
])("the URL %s is refused without being repeated", async (url, advice) => {
  const refusal = await refusalOf(url);
  expect(refusal).toMatch(/^VALIDATION/);
  expect(refusal).toContain(advice);
});

test("a wrong or missing sign-in, and a database that is not there, are named and leak nothing", async () => {
  const { url, port, password } = await startRedis();
  const wrong = `CONNECTION: Redis at 127.0.0.1:${port} refused the user name or password: check the URL`;
  for (const credentials of [`:${SECRET}`, `nobody:${SECRET}`, SECRET, ""]) {
    expect(await refusalOf(signedIn(url, credentials))).toBe(wrong);
  }
  expect(await refusalOf(clientFor(signedIn(url, `:${SECRET}`), { lazyConnect: true }))).toBe(wrong);
  expect(await refusalOf(`${url}/99`, password)).toMatch(/^CONNECTION: .* no database of that number/);
});

test("a server that quotes a refused AUTH back does not get the password into the error", async () => {
  const { port } = await startRedis({ config: { requirepass: "", "rename-command": 'AUTH ""' } });
  expect(await refusalOf(`redis://:${SECRET}@127.0.0.1:${port}`)).toMatch(/^CONNECTION: .*unknown command/);
});

test("a closed port and a silent server are reported without waiting out the call's timeout", async () => {
  const [closed, server] = await Promise.all([reservePort(), startRedis()]);
  server.pause();
  const urls = [
    `redis://:${SECRET}@127.0.0.1:${closed}`,
    `redis://:${SECRET}@127.0.0.1:${server.port}`,
    `rediss://:${SECRET}@127.0.0.1:${server.port}`,
    `redis+cluster://:${SECRET}@127.0.0.1:${closed},127.0.0.1:${server.port}`,
    `redis+sentinel://127.0.0.1:${closed},127.0.0.1:${server.port}/main?sentinelPassword=${SECRET}`,
  ];
  // The timeout is longer than the test's own.
  for (const error of await Promise.all(urls.map((redis) => failureOf(connect({ redis, timeoutMs: 300_000 }))))) {
    expect(error).toMatchObject({ code: "CONNECTION", message: expect.stringMatching(/^can't reach Redis at 127/) });
    expect(laidBare(error)).not.toContain(SECRET);
  }
});

test("a password that is changed under a running worker and scheduler stays out of their logs", async () => {
  const server = await startRedis({ config: { requirepass: SECRET } });
  const { logger, lines } = recordingLogger();
  const fleet = await openFleet(server.url, { logger });
  await (await startServices(fleet))(server);
  const admin = server.client();
  await admin.config("SET", "requirepass", "another");
  await admin.client("KILL", "TYPE", "normal");
  await fleet.queue.info().catch(() => {});
  startCompleting(fleet.queue);
  const logged = (words: string) => lines.some((line) => line.includes(words));
  await waitFor(() => logged("could not sweep") && logged("could not claim") && logged("WRONGPASS"), "the logs");
  expect(lines.join()).not.toContain(SECRET);
});

test("a password with special characters, and a database number, reach the server", async () => {
  const password = "p@ss/w:o,r+d%?#é";
  const server = await startRedis({ config: { requirepass: password, masterauth: "none" } });
  const { producer } = await openFleet(`${server.url}/3`);
  await producer.enqueue(order("RO-1", "minor"));
  expect(await server.client({ db: 3 }).zcard("bayline:{fleet}:queue")).toBe(1);
  expect(await server.client().dbsize()).toBe(0);
});

test("a password that the server does not need puts nothing on the console", async () => {
  const server = await startRedis({ config: { requirepass: "" } });
  const warn = vi.spyOn(console, "warn");
  onTestFinished(() => warn.mockRestore());
  const fleet = await openFleet(`redis://:${SECRET}@127.0.0.1:${server.port}`);
  await (await startServices(fleet))(server);
  expect(warn).not.toHaveBeenCalled();
});

test("an ioredis client lends its settings, whatever its protocol, and stays the caller's", async () => {
  const server = await startRedis();
  const client = server.client({ db: 2, protocol: 3 });
  const { queue, producer, dispatcher } = await openFleet(client);
  await producer.enqueue(order("RO-1", "minor"));
  expect(await drain(dispatcher)).toEqual(["RO-1"]);
  await queue.close();
  expect(await client.hexists("bayline:{fleet}:orders", "RO-1")).toBe(1);
  expect(await refusalOf(server.client({ keyPrefix: "app:" }))).toMatch(/^VALIDATION: .*keyPrefix/);
});

test("TLS works by URL, by client and from the command line, and an untrusted certificate is refused", async () => {
  const server = await startRedis({ tls: true });
  await (await startServices(await openFleet(server.url)))(server);
  await cli({ redis: server.url, queue: "fleet" }).json("add RO-1 --vehicle 601 --band minor");
  expect(await drain((await openFleet(server.client())).dispatcher)).toEqual(["RO-1"]);
  expect(await refusalOf(server.url.replace(/\?.*/, ""), server.password)).toMatch(/self.signed certificate/);
  expect(await refusalOf(`${server.url}&servername=other.test`, server.password)).toMatch(/does not match/);
  expect(await refusalOf(`redis://:${SECRET}@127.0.0.1:${server.port}`)).toMatch(/^CONNECTION/);

  await server.client().config("SET", "tls-auth-clients", "yes");
  expect(await refusalOf(server.url, server.password)).toMatch(/^CONNECTION/);
  const { cert, key } = server.certificate ?? {};
  expect((await (await openFleet(`${server.url}&cert=${cert}&key=${key}`)).queue.info()).exists).toBe(true);
});

test("TLS names the host that it wants, as hosted services require", async () => {
  const { cert = "", key = "" } = (await startRedis({ tls: true })).certificate ?? {};
  const front = createServer({ cert: readFileSync(cert), key: readFileSync(key) }, (socket) => socket.destroy());
  await once(front.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void front.close());
  const greeted = once(front, "secureConnection");
  await refusalOf(`rediss://localhost:${(front.address() as AddressInfo).port}?ca=${cert}&family=4`);
  expect((await greeted)[0].servername).toBe("localhost");
});

test("nothing can start on a closed queue", async () => {
  const { queue, producer } = await openFleet((await startRedis()).url);
  await queue.close();
  expect(() => startCompleting(queue)).toThrow("the queue is closed");
  expect(() => new Scheduler(queue).start()).toThrow("the queue is closed");
  await expect(queue.follow({ after: "0" }).next()).rejects.toThrow("the queue is closed");
  await expect(producer.enqueue(order("RO-1", "minor"))).rejects.toMatchObject({ code: "CONNECTION" });
});
