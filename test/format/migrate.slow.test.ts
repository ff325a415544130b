import { readFileSync } from "node:fs";
import { audit, connect, Dispatcher, Producer } from "bayline";
import { expect, test } from "vitest";
import { openEmbedded, stopEmbedded } from "../../packages/embedded/src/index.ts";
import { settingsOf } from "../../packages/store/src/connect.ts";
import { Store } from "../../packages/store/src/index.ts";
import format2Script from "../../packages/store/src/migrations/format-2.lua";
import { snapshotOf } from "../faults/kit.ts";
import { writeEverything } from "../faults/writes.ts";
import { checkAgreement } from "../support/agreement.ts";
import { cli } from "../support/cli.ts";
import { clientFor } from "../support/clients.ts";
import { afterUse, DAY, drain, openQueue, order, scratchDir, startRedis, waitFor } from "../support/index.ts";
import { addReleasedUser } from "./released-acl.ts";
import { loadBacklog, QUEUE_NAME, SAMPLE_TIME, sampleKey, setOldPolicy } from "./samples.ts";
import { viewsOf } from "./views.ts";

const META = sampleKey("meta");

async function format1(count = 0) {
  const server = await startRedis();
  const redis = server.client();
  await loadBacklog(redis, count);
  async function open(options = {}) {
    const queue = await connect({ redis: server.url, queue: QUEUE_NAME, ...options });
    afterUse(() => queue.close());
    return queue;
  }
  return { server, redis, open, bayline: cli({ queue: QUEUE_NAME, redis: server.url }) };
}

async function migrationReasonsOf(queue): Promise<string[]> {
  return (await queue.policyHistory()).flatMap(({ by, reason }) => (by === "migration" ? [reason] : []));
}

test("a migrated queue has the new scores and report times at once, with no scheduler", async () => {
  const { redis, open } = await format1();
  const queue = await open();
  const { reportedAt, rankedAt } = await queue.get("leak");
  expect(Date.parse(reportedAt) - Date.parse(rankedAt)).toBe(116 * DAY);
  expect(await redis.zrangebyscore(sampleKey("queue"), 1e13, 1e13 + Date.parse(rankedAt))).toEqual([
    expect.stringMatching(/:leak$/),
  ]);
  expect(JSON.parse(await redis.hget(sampleKey("status"), "leak")).reportedAt).toBe(Date.parse(reportedAt));
  expect(await redis.hget(META, "format")).toBe("3");
});

test("a truck that a mechanic was working on is on a visit, so no other site is given its routine orders", async () => {
  const queue = await (await format1()).open();
  await new Producer(queue).enqueue(
    order("wipers", "major", { vehicle: "truck-started", sites: ["sparks"], reportedAt: SAMPLE_TIME - 99 * DAY }),
  );
  expect(await drain(new Dispatcher(queue, { site: "sparks" }))).toEqual(["leak"]);
  expect(await checkAgreement(queue)).toEqual([]);
});

test("several processes can migrate at once, and each thing is done once", async () => {
  const { open } = await format1(1500);
  const [queue] = await Promise.all([open(), open(), open(), open()]);
  expect(await checkAgreement(queue)).toEqual([]);
  expect(await migrationReasonsOf(queue)).toEqual(["the default of Bayline 0.2.0", "the default of Bayline 0.3.0"]);
  const breaches = (await queue.events({ limit: 10_000 })).filter(({ type }) => type === "sla-breached");
  expect(breaches).toHaveLength((await queue.stats()).breached);
});

test("until a migration ends no release can use the queue, and it goes on after a crash of Redis", async () => {
  const { server, redis, open } = await format1(1000);
  const store = new Store(settingsOf({ redis: server.url, queue: QUEUE_NAME }));
  afterUse(() => store.close());
  for (let step = 0; step < 4; step++) {
    await store.write(format2Script, { migrating: true });
    expect(await redis.hget(META, "format")).toBe("1-to-2");
    await expect(open({ migrate: false })).rejects.toMatchObject({
      code: "INVALID_STATE",
      message: expect.stringMatching(/has not finished.*bayline migrate/),
    });
  }
  await server.restart();
  const queue = await open();
  expect(await checkAgreement(queue)).toEqual([]);
  expect((await queue.stats()).waiting).toBe(1004);
});

test("a process that was connected before an older queue appeared changes nothing in it", async () => {
  const server = await startRedis();
  const { producer } = await openQueue({ redis: server.url, queue: QUEUE_NAME, clock: undefined });
  const redis = server.client();
  await loadBacklog(redis, 0);
  const before = await snapshotOf(redis);
  await expect(producer.enqueue(order("new", "major"))).rejects.toThrow("run `bayline migrate`");
  expect(await snapshotOf(redis)).toEqual(before);
});

test.each([
  ["another value", [21], 0],
  ["the old default, after another value", [21, 14], 0],
  ["the old default, long ago", [21, 14], 700],
])("a policy in which someone chose %s keeps it", async (_, days, laterChanges) => {
  const { redis, open } = await format1();
  for (const chosen of days) await setOldPolicy(redis, { minorEscalatesAfterMs: chosen * DAY });
  for (let change = 1; change <= laterChanges; change++) await setOldPolicy(redis, { majorSlaMs: change });
  const queue = await open();
  expect((await queue.policy()).minorEscalatesAfterMs).toBe(days.at(-1) * DAY);
  expect(await migrationReasonsOf(queue)).toEqual(["the default of Bayline 0.3.0"]);
  expect(await checkAgreement(queue)).toEqual([]);
});

test("a full Redis migrates, and can then be drained", async () => {
  const { redis, open } = await format1(600);
  await redis.config("SET", "maxmemory", "1");
  const queue = await open();
  expect((await new Dispatcher(queue).claim()).order.orderId).toBe("oos");
  await redis.config("SET", "maxmemory", "0");
  expect(await checkAgreement(queue)).toEqual([]);
});

test("an entry whose order is missing does not hold a migration up, and doctor then reports it", async () => {
  const { redis, open } = await format1();
  await redis.hdel(sampleKey("records"), "located", "leak");
  expect(await checkAgreement(await open())).toContain("vehicles: lists located, which is no order");
});

test("the application's Redis user of 0.1.0 can migrate, and then read and write everything", async () => {
  const { server, redis, open } = await format1();
  const url = await addReleasedUser(server, "application");
  const queue = await open({ redis: url });
  await viewsOf(queue);
  expect(await checkAgreement(queue)).toEqual([]);
  await redis.flushall();
  await writeEverything(await openQueue({ redis: url, queue: QUEUE_NAME }), (_, write) => write());
  const denials = await redis.acl("LOG");
  expect(denials.map((entry) => entry[entry.indexOf("object") + 1])).toEqual(["client|setname"]);
});

test("the read-only user of 0.1.0 is told who must migrate, and with the changelog's step reads all that it did", async () => {
  const { server, redis, open } = await format1();
  const url = await addReleasedUser(server, "dashboard");
  const before = await snapshotOf(redis);
  await expect(open({ redis: url })).rejects.toThrow("run `bayline migrate` as a Redis user who can write");
  expect(await snapshotOf(redis)).toEqual(before);
  await open();
  const dashboard = cli({ queue: QUEUE_NAME, redis: url });
  for (const line of ["list --state open", "stats", "audit leak", "vehicle 00601", "roster list", "export --events"]) {
    await expect(dashboard.json(line), line).resolves.toBeDefined();
  }
  const [, step] = /`(ACL SETUSER dashboard [^`]+)`/.exec(readFileSync("CHANGELOG.md", "utf8"));
  await redis.call(...step.replaceAll("{fleet}", `{${QUEUE_NAME}}`).split(/\s+/));
  for (const line of ["show leak", "export"]) await expect(dashboard.json(line), line).resolves.toBeDefined();
});

test("the audit judges what happened before the migration by the old order", async () => {
  const { redis, open } = await format1();
  // A minor of 20 days went before a major of 6, as the old order had it.
  const taken = { type: "claimed", at: SAMPLE_TIME, by: "bay-3", band: "minor", lane: "escalated", state: "claimed" };
  const event = { ...taken, orderId: "pruned", vehicle: "7", reportedAt: SAMPLE_TIME - 20 * DAY };
  await redis.xadd(sampleKey("events"), "*", ...Object.entries(event).flat());
  const queue = await open();
  const producer = new Producer(queue);
  await producer.enqueue(order("after", "minor", { reportedAt: SAMPLE_TIME - 40 * DAY, sites: ["sparks"] }));
  await new Dispatcher(queue, { bands: ["minor"], site: "sparks" }).claim();
  const { ahead, caveats } = await audit(queue, "leak");
  expect(ahead.map(({ orderId, cause }) => `${orderId} ${cause}`)).toEqual(["pruned older", "after could-not-take"]);
  expect(caveats).toContainEqual(expect.stringContaining("before the queue was migrated"));
});

test("on a Redis that was named, a one-off command changes nothing and names migrate, which then does it", async () => {
  const { redis, bayline } = await format1();
  const before = await snapshotOf(redis);
  for (const line of ["list", "add RO-1 --vehicle 7 --band major", "scheduler --once", "doctor"]) {
    const { code, stdout, stderr } = await bayline.run(line);
    expect([code, (stdout + stderr).replace(/\s+/g, " ")], line).toEqual([
      1,
      expect.stringContaining("bayline migrate"),
    ]);
  }
  expect(await snapshotOf(redis)).toEqual(before);
  expect(await bayline.json("migrate")).toEqual({ from: 1, to: 3 });
  expect((await bayline.run("migrate")).stdout).toContain("needs no migration");
  const { stdout } = await bayline.run("policy --history");
  expect(stdout).toMatch(/ A major is due after: 3d → 2d \(office\).*\n.* escalated after: 14d → 30d \(migration\)/);
  expect(stdout.match(/14d/g)).toHaveLength(1);
});

test.each(["scheduler", "assign", "serve --port 0"])("%s migrates when it starts", async (line) => {
  const { redis, bayline } = await format1();
  const program = await bayline.start(line);
  await waitFor(() => program.stderr.includes('"started"'), "it to start");
  expect(program.stderr).toContain("migrating the queue");
  expect(await redis.hget(META, "format")).toBe("3");
});

test("on the embedded Redis, a one-off command migrates and says so", async () => {
  const dataDir = scratchDir();
  const { url } = await openEmbedded({ dataDir });
  afterUse(() => stopEmbedded({ dataDir }));
  const redis = clientFor(url);
  await loadBacklog(redis, 0).finally(() => redis.disconnect());
  const { json, stderr } = await cli({ queue: QUEUE_NAME, redis: "" }).run(["list", "--json", "--data", dataDir]);
  expect([json.length, stderr]).toEqual([4, expect.stringContaining("Migrated the queue from format 1 to 3.")]);
});
