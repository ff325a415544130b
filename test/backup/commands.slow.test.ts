import { chmodSync, existsSync, readdirSync, readFileSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Redis } from "ioredis";
import { expect, test, vi } from "vitest";
import { keepBackup } from "../../packages/cli/src/backups.ts";
import { backupsDir, openEmbedded, stopEmbedded } from "../../packages/embedded/src/index.ts";
import { noteServiceUrl, Webhooks } from "../../packages/server/src/index.ts";
import { backupNameFor, listBackups, storeOf } from "../../packages/store/src/index.ts";
import { addDocumentedUser, allIdsOf, expectAllKept, openFleet, startEnqueuing } from "../faults/kit.ts";
import { loadSample, QUEUE_NAME } from "../format/samples.ts";
import { startReceiver } from "../server/kit.ts";
import { cli } from "../support/cli.ts";
import { afterUse, DAY, openQueue, order, scratchDir, startCluster, startRedis, waitFor } from "../support/index.ts";
import { openServer } from "../support/server.ts";
import { backUpToFile, contentsOf, restore } from "./kit.ts";

const modeOf = (path) => statSync(path).mode & 0o777;

/** The embedded Redis, with a queue as 0.2.0 left it. */
async function embeddedSample() {
  const dataDir = scratchDir();
  const { url } = await openEmbedded({ dataDir });
  afterUse(() => stopEmbedded({ dataDir }));
  const redis = new Redis(url);
  afterUse(() => redis.disconnect());
  await loadSample(redis, 2);
  return { dataDir, redis, bayline: cli({ redis: "", queue: QUEUE_NAME }) };
}

test("a restore under a running service revives no sign-in and sends nothing, and the commands that it prints work", async () => {
  const { queue, producer, token, api, url } = await openServer();
  await noteServiceUrl(queue, url);
  const [bayline, folder, receiver] = [cli({ queue: queue.name }), scratchDir(), await startReceiver()];
  const file = join(folder, "fleet.backup");
  const leaver = await token("leaver", "shop");
  await producer.enqueue(order("kept", "minor"));
  await new Webhooks(queue).add({ name: "pager", url: receiver.url });
  writeFileSync(file, "an older backup");
  chmodSync(file, 0o644);
  expect(await bayline.json(["backup", file])).toMatchObject({ orders: 1 });
  expect(modeOf(file)).toBe(0o600);
  await api("DELETE /v1/tokens/leaver");
  await producer.enqueue(order("later", "minor"));
  await waitFor(() => receiver.received.length === 1, "the webhook");

  expect(await bayline.run(["restore", file])).toMatchObject({ code: 1, stderr: expect.stringContaining("--replace") });
  const { stdout } = await bayline.run(["restore", file, "--replace"]);
  expect(await allIdsOf(queue)).toEqual(["kept"]);
  expect((await leaver.api("GET /v1/stats")).status).toBe(401);
  await producer.enqueue(order("after", "minor"));
  expect(await new Webhooks(queue).list()).toMatchObject([{ stopped: true }]);
  await waitFor(
    async () => (await queue.attention()).some(({ kind }) => kind === "webhook-failing"),
    "its stop to be listed",
  );
  expect(receiver.received).toHaveLength(1);

  const printed = commandsIn(stdout);
  expect(printed).toHaveLength(2);
  expect(commandsIn((await bayline.run("webhook")).stdout)).toEqual([printed[1]]);
  for (const line of printed) expect(await bayline.run(line), line).toMatchObject({ code: 0 });
  await waitFor(() => receiver.received.at(-1).event.orderId === "after", "the webhook to go on");

  const [replaced] = await listBackups(folder, queue.name);
  expect(await cli().json(["restore", join(folder, replaced.name)])).toMatchObject({ orders: 2 });
  await bayline.json(["restore", file, "--replace", "--keep-sign-ins"]);
  expect((await leaver.api("GET /v1/stats")).status).toBe(200);
});

test("a running service sends nothing for a webhook that a restore has loaded and not yet stopped", async () => {
  const [old, { queue }, receiver] = [await openQueue(), await openServer(), await startReceiver()];
  await new Webhooks(old.queue).add({ name: "pager", url: receiver.url });
  await old.producer.enqueue(order("undelivered", "critical"));
  async function beforeUse(restored) {
    const key = vi.spyOn(storeOf(queue), "key");
    await waitFor(
      () => key.mock.calls.filter(([name]) => name === "webhooks").length >= 4,
      "the service to look twice",
    );
    await new Webhooks(restored).stopAll();
  }
  await restore(storeOf(queue), await backUpToFile(storeOf(old.queue)), { beforeReplacing: async () => {}, beforeUse });
  expect(receiver.received).toEqual([]);
  await new Webhooks(queue).retry("pager");
  await waitFor(() => receiver.received.length === 1, "the webhook to go on");
});

test("a backup can be restored from a pipe, and is never mixed with the command's own output", async () => {
  const { queue, producer } = await openQueue();
  await producer.enqueue(order("RO-1", "minor"));
  const input = readFileSync(await backUpToFile(storeOf(queue)));
  expect(await cli().json("restore -", { input })).toMatchObject({ orders: 1 });
  for (const file of ["-", "/dev/stdout"]) {
    const { stdout, stderr } = await cli({ queue: queue.name }).run(["backup", file]);
    expect([stdout, stderr]).toEqual(["", expect.stringContaining("name a file")]);
  }
});

/** A Redis of the test's own with two orders, and a backup from when it had one. */
async function shopWithBackup() {
  const server = await startRedis();
  const { queue, producer } = await openQueue({ redis: server.url });
  await producer.enqueue(order("RO-1", "minor"));
  const file = await backUpToFile(storeOf(queue));
  await producer.enqueue(order("RO-2", "minor"));
  return { url: server.url, redis: server.client(), queue, file };
}

/** Sends a command the signal while its first write is on the way. */
async function interrupt(redis, bayline, line: string, signal: NodeJS.Signals) {
  await redis.client("PAUSE", 20_000, "WRITE");
  const program = await bayline.start(line);
  await waitFor(async () => /blocked_clients:1/.test(await redis.info("clients")), "its first write");
  program.signal(signal);
  await redis.client("UNPAUSE");
  return { ...(await program.exit), stderr: program.stderr };
}

const commandsIn = (output: string) => Array.from(output.matchAll(/^ +bayline (.*)/gm), ([, line]) => line);

test.each(["SIGINT", "SIGTERM", "SIGHUP"] as const)(
  "%s early in a restore leaves the old queue in use",
  async (signal) => {
    const { url, redis, queue, file } = await shopWithBackup();
    const ran = await interrupt(redis, cli({ redis: url, queue: queue.name }), `restore ${file} --replace`, signal);
    expect(await allIdsOf(queue)).toEqual(["RO-1", "RO-2"]);
    expect(ran).toMatchObject({ code: 1, stderr: expect.stringContaining("The queue is as it was.") });
  },
);

test("a restore that is interrupted with no queue to give back names the command that finishes it", async () => {
  const { url, redis, file } = await shopWithBackup();
  const bayline = cli({ redis: url });
  const { stderr } = await interrupt(redis, bayline, `restore ${file} --queue copy`, "SIGINT");
  expect(commandsIn(stderr)).toHaveLength(1);
  expect(await bayline.json(commandsIn(stderr)[0])).toMatchObject({ queue: "copy", orders: 1 });
});

test("a restore that fails once the old queue is deleted also names the command that brings that back", async () => {
  const { url, redis, queue, file } = await shopWithBackup();
  const bayline = cli({ redis: url, queue: queue.name });
  await redis.config("SET", "maxmemory", "1");
  const [finish, goBack] = commandsIn((await bayline.run(`restore ${file} --replace`)).stderr);
  await redis.config("SET", "maxmemory", "0");
  expect(finish).toBe(`restore ${file} --replace`);
  await bayline.json(goBack);
  expect(await allIdsOf(queue)).toEqual(["RO-1", "RO-2"]);
});

test("serve changes nothing, not even by a migration, if one of its options is wrong", async () => {
  const { dataDir, redis, bayline } = await embeddedSample();
  const before = await contentsOf(redis, QUEUE_NAME);
  for (const [flags, named, BAYLINE_TOKEN = ""] of [
    ["--port 0 --url shop.example", "--url"],
    ["--port 70000", "--port"],
    [`--port ${redis.options.port}`, "--port can't be listened on"],
    ["--port 0", "BAYLINE_TOKEN", "two words"],
  ]) {
    const ran = await bayline.run(`serve --assign --data ${dataDir} ${flags}`, { env: { BAYLINE_TOKEN } });
    expect(ran).toMatchObject({ code: 1, stderr: expect.stringContaining(`error: ${named}`) });
    expect(await contentsOf(redis, QUEUE_NAME), flags).toEqual(before);
  }
});

test("a wrong queue name starts no embedded Redis", async () => {
  const dataDir = scratchDir();
  afterUse(() => stopEmbedded({ dataDir }));
  expect(await cli({ redis: "" }).run(`serve --data ${dataDir} --queue a/b`)).toMatchObject({ code: 1 });
  expect(readdirSync(dataDir)).toEqual([]);
});

test("a backup that fails leaves no file", async () => {
  const folder = scratchDir();
  const ran = await cli().run(["backup", join(folder, "fleet.backup")]);
  expect(ran).toMatchObject({ code: 1, stderr: expect.stringMatching(/nothing\s+to\s+back\s+up/) });
  expect(readdirSync(folder)).toEqual([]);
});

test("on a Cluster, the application's user backs up a busy queue, and restores it under another name", async () => {
  const cluster = await startCluster();
  const redis = await addDocumentedUser(cluster.servers, cluster.url);
  const [fleet, file] = [await openFleet(redis), join(scratchDir(), "fleet.backup")];
  const load = startEnqueuing(fleet);
  await load.more(300);
  const acknowledged = [...load.acknowledged];
  await cli({ redis, queue: "fleet" }).json(["backup", file]);
  await load.stop();
  await cli({ redis: cluster.url, queue: "copy" }).json(["restore", file]);
  await expectAllKept((await openFleet(cluster.url, { queue: "copy" })).queue, acknowledged);
});

test("the embedded Redis is backed up before a migration, and the backup is the way back", async () => {
  const { dataDir, redis, bayline } = await embeddedSample();
  const before = await contentsOf(redis, QUEUE_NAME);
  const refused = await bayline.run(`migrate --data ${dataDir} --backups ${process.execPath}/backups`);
  expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining("was not migrated") });
  expect(await contentsOf(redis, QUEUE_NAME)).toEqual(before);

  await Promise.all([bayline.json(`list --data ${dataDir}`), bayline.json(`stats --data ${dataDir}`)]);
  const [kept] = await listBackups(backupsDir(dataDir), QUEUE_NAME);
  expect(kept.occasion).toBe("before-migration");
  const file = join(backupsDir(dataDir), kept.name);
  const { stdout } = await bayline.run(`restore ${file} --replace --keep-sign-ins --data ${dataDir}`);
  expect(stdout).toContain("bayline migrate");
  expect(await contentsOf(redis, QUEUE_NAME)).toEqual(before);
});

test("a backup that a migration has overtaken is not kept as the one from before it", async () => {
  const { queue, producer } = await openQueue();
  await producer.enqueue(order("RO-1", "minor"));
  const folder = scratchDir();
  await expect(keepBackup(storeOf(queue), folder, "before-migration", "2")).rejects.toThrow("a migration began");
  expect(readdirSync(folder)).toEqual([]);
});

test("serve keeps the last seven daily backups and the last from before the queue shrank, and deletes nothing else", async () => {
  const { dataDir, bayline } = await embeddedSample();
  const folder = scratchDir();
  const dailies = [1.1, 2, 3, 4, 5, 6, 7].map((days) => backupNameFor(QUEUE_NAME, "daily", Date.now() - days * DAY));
  const others = ["notes.txt", backupNameFor("other", "daily", 0), backupNameFor(QUEUE_NAME, "before-restore", 0)];
  const draft = ".bayline-0123456789ab.partial";
  for (const name of [...dailies, ...others, draft]) writeFileSync(join(folder, name), "");
  utimesSync(join(folder, draft), 0, 0);
  const [full, fullBefore] = [8, 9].map((days) => backupNameFor(QUEUE_NAME, "daily", Date.now() - days * DAY));
  for (const name of [full, fullBefore]) writeFileSync(join(folder, name), Buffer.alloc(100_000));

  const serve = await bayline.start(`serve --port 0 --data ${dataDir} --backups ${folder}`);
  await waitFor(() => serve.stderr.includes('"backed up"'), "the daily backup");
  const [daily, beforeMigration] = await listBackups(folder, QUEUE_NAME);
  expect([daily.occasion, beforeMigration.occasion]).toEqual(["daily", "before-migration"]);
  expect(readdirSync(folder).sort()).toEqual(
    [daily.name, beforeMigration.name, ...dailies.slice(0, 6), full, ...others].sort(),
  );
  expect(modeOf(join(folder, daily.name))).toBe(0o600);
  expect(existsSync(backupsDir(dataDir))).toBe(false);
  expect(serve.stderr).toContain("on the same disk as the data");
  expect(await serve.kill("SIGTERM")).toMatchObject({ code: 0 });
});

test.each([
  ["one succeeds", () => `--backups ${scratchDir()}/made`],
  ["the service is started with no folder", () => ""],
])("a daily backup that fails needs a person until %s", async (_, flags) => {
  const { queue, producer } = await openQueue();
  await producer.enqueue(order("RO-1", "minor"));
  const [bayline, blocked] = [cli({ queue: queue.name }), join(scratchDir(), "file")];
  const hasFailed = async () => (await queue.attention()).some(({ kind }) => kind === "backup-failed");
  writeFileSync(blocked, "");
  const failing = await bayline.start(`serve --port 0 --backups ${blocked}/backups`);
  await waitFor(hasFailed, "the failure to be listed");
  expect(failing.stderr).toContain("could not be written");
  await failing.kill("SIGTERM");
  await bayline.start(`serve --port 0 ${flags()}`);
  await waitFor(async () => !(await hasFailed()), "the failure to go");
});

test("the command shortens retention only by force if that deletes orders, and then says what is missing", async () => {
  const { queue, producer, advance } = await openQueue();
  const bayline = cli({ queue: queue.name });
  await producer.enqueue(order("RO-1", "minor"));
  await producer.complete("RO-1");
  await advance(2 * DAY);
  expect(await bayline.run("policy --retention 3d")).toMatchObject({
    code: 0,
    stderr: expect.stringContaining("deletes no order yet"),
  });
  const refused = await bayline.run("policy --retention 1d");
  expect(refused).toMatchObject({ code: 1, stderr: expect.stringMatching(/delete 1 closed order.*--force/s) });
  expect((await bayline.run("policy --retention 1d --force")).stderr).toContain("will delete 1 closed order");
  await bayline.json("scheduler --once");
  for (const line of ["export", "export --events", "list --state completed --vehicle truck-RO-1"]) {
    expect((await bayline.run(line)).stderr, line).toContain("Retention has deleted records dated up to");
  }
  expect((await bayline.run("export --state open")).stderr).not.toContain("Retention");
});
