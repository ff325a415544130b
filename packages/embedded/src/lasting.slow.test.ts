import { execFileSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { rawClient, scratchDir, spawnProgram, waitFor } from "../../../test/support/index.ts";
import { defaultDataDir, findRedis, isPortFree, openEmbedded, stopEmbedded } from "./index.ts";

afterEach(() => vi.unstubAllEnvs());

function newDataDir(name = "data") {
  const dataDir = join(scratchDir(), name);
  onTestFinished(() => stopEmbedded({ dataDir }));
  return dataDir;
}

async function withClient(url, use) {
  const client = rawClient(url);
  return use(client).finally(() => client.disconnect());
}

const write = (url) => withClient(url, (client) => client.set("kept", "yes"));
const read = (url) => withClient(url, (client) => client.get("kept"));
const logOf = (dataDir) => fs.readFileSync(join(dataDir, "bayline-redis", "redis.log"), "utf8");
const startsIn = (dataDir) => logOf(dataDir).match(/just started/g).length;

async function crash({ url, port }) {
  const info = await withClient(url, (client) => client.info("server"));
  process.kill(Number(info.match(/process_id:(\d+)/)[1]), "SIGKILL");
  await waitFor(() => isPortFree(port), "the server to die");
}

async function openInProcesses(dataDir, count) {
  const entry = new URL("../fixtures/open.ts", import.meta.url);
  const commands = await Promise.all(Array.from({ length: count }, () => spawnProgram(entry, [dataDir])));
  await Promise.all(commands.map((command) => command.waitForLine()));
  for (const command of commands) command.stdin.end();
  await Promise.all(commands.map((command) => command.exit));
  return Promise.all(commands.map((command) => command.waitForLine((line) => line.url)));
}

/** Has the embedded Redis run through a shell script, which gets the real program as $REDIS. */
async function wrapServer(body) {
  const { command, env } = await findRedis();
  const script = join(scratchDir(), "redis-server");
  fs.writeFileSync(script, `#!/bin/sh\n[ "$1" = --version ] && exec "$REDIS" "$@"\n${body}\n`, { mode: 0o700 });
  vi.stubEnv("REDIS", command);
  vi.stubEnv("LD_LIBRARY_PATH", env.LD_LIBRARY_PATH);
  vi.stubEnv("BAYLINE_REDIS_SERVER", script);
}

test("the server is durable, on loopback, and behind a password that is on no command line", async () => {
  const dataDir = newDataDir();
  await wrapServer('echo "arguments: $*"; exec "$REDIS" "$@"');
  const { url, host, port } = await openEmbedded({ dataDir });
  const settings = { appendonly: "yes", appendfsync: "always", "maxmemory-policy": "noeviction", bind: "127.0.0.1" };
  for (const [name, value] of Object.entries(settings)) {
    expect(await withClient(url, (client) => client.config("GET", name))).toEqual([name, value]);
  }
  await expect(read(`redis://${host}:${port}`)).rejects.toThrow(/NOAUTH/);
  expect(logOf(dataDir)).toContain("arguments: -\n");
  expect(logOf(dataDir)).not.toContain(new URL(url).password);
});

test("commands started at once share one server that outlives them, also after it is killed", async () => {
  const dataDir = newDataDir();
  const first = await openInProcesses(dataDir, 5);
  expect(new Set(first.map(({ url }) => url)).size).toBe(1);
  expect(startsIn(dataDir)).toBe(1);
  await write(first[0].url);
  await crash(first[0]);

  expect(await openInProcesses(dataDir, 5)).toEqual(first);
  expect(startsIn(dataDir)).toBe(2);
  expect(await read(first[0].url)).toBe("yes");
});

test("each of many crashes is followed by exactly one start", async () => {
  const dataDir = newDataDir();
  for (let round = 1; round <= 8; round++) {
    const [{ url, port }] = await Promise.all(Array.from({ length: 6 }, () => openEmbedded({ dataDir })));
    expect(await withClient(url, (client) => client.incr("rounds"))).toBe(round);
    expect(startsIn(dataDir)).toBe(round);
    await crash({ url, port });
  }
});

test("stop ends the server, and its data and address last", async () => {
  const dataDir = newDataDir();
  expect(await stopEmbedded({ dataDir })).toBe(false);
  expect(fs.existsSync(dataDir)).toBe(false);
  const first = await openEmbedded({ dataDir });
  await write(first.url);
  expect(await stopEmbedded({ dataDir })).toBe(true);
  expect(await isPortFree(first.port)).toBe(true);
  expect(await stopEmbedded({ dataDir })).toBe(false);
  expect(await openEmbedded({ dataDir })).toEqual(first);
  expect(await read(first.url)).toBe("yes");
});

test("a program that took the port meanwhile is sent nothing, and the server moves", async () => {
  const dataDir = newDataDir();
  const first = await openEmbedded({ dataDir });
  await write(first.url);
  await crash(first);
  const connected = vi.fn((socket) => socket.destroy());
  const other = createServer(connected).listen(first.port, first.host);
  onTestFinished(() => void other.close());
  await once(other, "listening");

  const [second] = await Promise.all([1, 2, 3].map(() => openEmbedded({ dataDir })));
  expect(second.port).not.toBe(first.port);
  expect(new URL(second.url).password).not.toBe(new URL(first.url).password);
  expect(await read(second.url)).toBe("yes");
  expect(connected).not.toHaveBeenCalled();
});

test("a folder with other things in it is left as it was, while the data is private and ignored by git", async () => {
  const dataDir = newDataDir();
  fs.mkdirSync(dataDir);
  fs.chmodSync(dataDir, 0o755);
  execFileSync("git", ["init", "-q"], { cwd: dataDir });
  fs.writeFileSync(join(dataDir, "redis.conf"), "mine");
  await write((await openEmbedded({ dataDir })).url);
  expect(fs.statSync(dataDir).mode & 0o777).toBe(0o755);
  expect(fs.readdirSync(dataDir).sort()).toEqual([".git", "bayline-redis", "redis.conf"]);
  expect(fs.readFileSync(join(dataDir, "redis.conf"), "utf8")).toBe("mine");
  expect(fs.statSync(join(dataDir, "bayline-redis")).mode & 0o777).toBe(0o700);
  expect(String(execFileSync("git", ["status", "--porcelain"], { cwd: dataDir }))).toBe("?? redis.conf\n");
});

test("a long path with odd characters works", async () => {
  const dataDir = newDataDir(`-shop's "data" [1]*? $HOME #\\ é\n${"x".repeat(150)}`);
  await write((await openEmbedded({ dataDir })).url);
  expect(await stopEmbedded({ dataDir })).toBe(true);
  expect(await read((await openEmbedded({ dataDir })).url)).toBe("yes");
});

test("a restored backup opens, with its modes lost, its lock a plain file and its address damaged", async () => {
  const dataDir = newDataDir();
  const dir = join(dataDir, "bayline-redis");
  await write((await openEmbedded({ dataDir })).url);
  await stopEmbedded({ dataDir });
  fs.chmodSync(dir, 0o755);
  fs.writeFileSync(join(dir, "lock", "old@20000"), "");
  fs.writeFileSync(join(dir, "address.json"), '{"por');
  expect(await read((await openEmbedded({ dataDir })).url)).toBe("yes");
  expect(fs.statSync(dir).mode & 0o777).toBe(0o700);
});

test("every command waits out a slow load, and says so", async () => {
  const dataDir = newDataDir();
  const { url } = await openEmbedded({ dataDir });
  await withClient(url, (client) => client.pipeline(Array.from({ length: 7000 }, () => ["incr", "count"])).exec());
  await stopEmbedded({ dataDir });
  await wrapServer('exec "$REDIS" "$@" --key-load-delay 500');

  const notices = [vi.fn(), vi.fn()];
  await Promise.all(
    notices.map(async (onNotice) => {
      await openEmbedded({ dataDir, onNotice });
      expect(logOf(dataDir).match(/Ready to accept/g)).toHaveLength(2);
      expect(onNotice).toHaveBeenCalledExactlyOnceWith(expect.stringContaining("load its data"));
    }),
  );
  expect(startsIn(dataDir)).toBe(2);
});

test("damaged data is reported in Redis's words, and left untouched", async () => {
  const dataDir = newDataDir();
  await write((await openEmbedded({ dataDir })).url);
  await stopEmbedded({ dataDir });
  const file = join(dataDir, "bayline-redis", "appendonlydir", "appendonly.aof.1.incr.aof");
  fs.writeFileSync(file, "damaged\r\n");
  await expect(openEmbedded({ dataDir })).rejects.toMatchObject({
    code: "CONNECTION",
    message: expect.stringMatching(/append only file.*redis\.log/),
  });
  expect(fs.readFileSync(file, "utf8")).toBe("damaged\r\n");
});

test("a data folder that is a file, or has no name, is refused with the cure", async () => {
  const file = join(scratchDir(), "orders.csv");
  fs.writeFileSync(file, "");
  for (const dataDir of [file, ""]) {
    await expect(openEmbedded({ dataDir })).rejects.toMatchObject({
      code: "VALIDATION",
      message: expect.stringContaining("--data"),
    });
  }
});

test("the default folder is the user's own, and never depends on the working folder", () => {
  vi.stubEnv("HOME", "/home/m-12");
  vi.stubEnv("XDG_DATA_HOME", "/srv/data");
  expect(defaultDataDir()).toBe("/srv/data/bayline");
  vi.stubEnv("XDG_DATA_HOME", "relative");
  expect(defaultDataDir()).toMatch(/^\/home\/m-12\/(.local\/share|Library\/Application Support)\/bayline$/);
});
