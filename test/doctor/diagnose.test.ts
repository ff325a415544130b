import { Dispatcher, diagnose, Roster, Scheduler } from "bayline";
import { expect, onTestFinished, test, vi } from "vitest";
import { storeOf } from "../../packages/store/src/index.ts";
import {
  DAY,
  HOUR,
  MINUTE,
  openQueue,
  order,
  rawClient,
  reservePort,
  START,
  sharedRedisUrl,
  startRedis,
  uniqueQueueName,
  waitFor,
} from "../support/index.ts";
import { blocksIn, page } from "../support/manual.ts";

/** Every finding that is not "ok", each of which must say what to do. */
async function troubles(connection, options) {
  const { findings, healthy } = await diagnose({ redis: sharedRedisUrl(), ...connection }, options);
  const found = findings.filter(({ level }) => level !== "ok");
  for (const { cure } of found) expect(cure).toBeTruthy();
  expect(healthy).toBe(!found.some(({ level }) => level === "failure"));
  return found;
}

function finding(check, level, message, cure = "") {
  return expect.objectContaining({
    check,
    level,
    message: expect.stringMatching(message),
    cure: expect.stringMatching(cure),
  });
}

function setThisMachinesClock(time) {
  vi.useFakeTimers({ toFake: ["Date"], now: time });
  onTestFinished(() => vi.useRealTimers());
}

test("a new queue on a durable server passes every check, and nothing is written", async () => {
  const server = await startRedis();
  const { findings, healthy, address } = await diagnose({ redis: server.url }, { resetClock: true });
  expect(findings.map(({ check, level }) => `${check} ${level}`).join(", ")).toBe(
    "server ok, durability ok, memory ok, replicas ok, permissions ok, format ok, clock ok, keys ok, scheduler ok, orders ok",
  );
  expect([healthy, address]).toEqual([true, `127.0.0.1:${server.port}`]);
  expect(await server.client().dbsize()).toBe(0);
});

test("a server that could lose orders is reported, not refused, and relaxed durability forgives all but eviction", async () => {
  const { url } = await startRedis({ config: { appendfsync: "everysec", "maxmemory-policy": "allkeys-lru" } });
  const eviction = finding("durability", "failure", /allkeys-lru/, /maxmemory-policy noeviction/);
  expect(await troubles({ redis: url })).toEqual([
    eviction,
    finding("durability", "failure", /everysec/, /appendfsync always/),
  ]);
  expect(await troubles({ redis: url, durability: "relaxed" })).toEqual([
    eviction,
    finding("durability", "warning", /everysec/),
  ]);
});

test("memory that is nearly full is a warning, and full a failure", async () => {
  const server = await startRedis();
  const redis = server.client();
  await redis.setrange("ballast", 10 * 2 ** 20, "x");
  const [, used, buffers] = /used_memory:(\d+).*mem_not_counted_for_evict:(\d+)/s.exec(await redis.info("memory"));
  await redis.config("SET", "maxmemory", Math.round((used - buffers) * 1.12));
  expect(await troubles({ redis: server.url })).toEqual([
    finding("memory", "warning", /nearly full/, /raise maxmemory/),
  ]);
  await redis.config("SET", "maxmemory", "5mb");
  expect(await troubles({ redis: server.url })).toEqual([finding("memory", "failure", /orders are refused.*5 MiB/)]);
});

test("a missing replica, one that is not waited for, and a URL that names a replica are found", async () => {
  const primary = await startRedis();
  expect(await troubles({ redis: primary.url, replicas: 1 })).toEqual([
    finding("replicas", "failure", /0 replicas keeping up, and a write waits for 1/),
  ]);
  const replica = await startRedis({
    config: { requirepass: primary.password, replicaof: `127.0.0.1 ${primary.port}` },
  });
  const redis = replica.client();
  await waitFor(async () => (await redis.info("replication")).includes("master_link_status:up"), "the replica");
  await waitFor(async () => (await troubles({ redis: primary.url, replicas: 1 })).length === 0, "a clean bill");
  expect(await troubles({ redis: primary.url, replicas: 0 })).toEqual([
    finding("replicas", "warning", /failover/, /--replicas 1/),
  ]);
  expect(await troubles({ redis: replica.url })).toEqual([finding("server", "failure", /is a replica/, /primary/)]);
});

test("what a user's ACL lacks is named, and no password is", async () => {
  const server = await startRedis();
  async function asUser(...rules) {
    await server.client().acl("SETUSER", "someone", "reset", "on", ">s3cret", ...rules);
    const found = await troubles({ redis: `redis://someone:s3cret@127.0.0.1:${server.port}` });
    expect(JSON.stringify(found)).not.toContain("s3cret");
    return found;
  }
  expect(await asUser("~bayline:*", "+@all")).toEqual([]);
  expect(await asUser("~bayline:*", "+@all", "-xadd")).toEqual([finding("permissions", "failure", /XADD/, /\+xadd/)]);
  expect(await asUser("~other:*", "+@all")).toEqual([finding("permissions", "failure", /denies/, /ACL/)]);
  expect(await asUser("~*", "+@all", "-@scripting")).toEqual([finding("permissions", "failure", /denies/, /eval/)]);
  expect(await asUser("~*", "+@all", "off")).toEqual([finding("server", "failure", /password/, /URL/)]);
  const reader = await asUser("%R~bayline:*", "+@read", "+@connection", "+eval_ro", "+evalsha_ro", "+time");
  expect(reader.map(({ check, level }) => `${check} ${level}`).join(", ")).toBe(
    "server unchecked, durability warning, memory unchecked, replicas unchecked, permissions warning",
  );
});

test("a server that does not answer is a finding, and a malformed URL an error", async () => {
  const redis = `redis://127.0.0.1:${await reservePort()}`;
  expect(await troubles({ redis })).toEqual([finding("server", "failure", /can't reach/, /^check that it runs/)]);
  await expect(diagnose({ redis: "localhost" })).rejects.toMatchObject({ code: "VALIDATION" });
});

test("a newer format is a failure", async () => {
  const queue = uniqueQueueName();
  await rawClient().hset(`bayline:{${queue}}:meta`, "format", "99");
  expect(await troubles({ queue }, { resetClock: true })).toEqual([finding("format", "failure", /99/, /upgrade/)]);
});

test("a clock that differs from this machine's is a warning", async () => {
  setThisMachinesClock(Date.now() - 10.5 * MINUTE);
  expect(await troubles({ queue: uniqueQueueName() })).toEqual([finding("clock", "warning", /10m.* ahead/, /NTP/)]);
});

test("a step forward that was undone is a failure, and a reset lets orders age again from their true ages", async () => {
  const { queue, producer } = await openQueue();
  await producer.enqueue(order("before", "minor"));
  await queue.setClock(START + 365 * DAY);
  await producer.enqueue(order("during", "minor"));
  await new Scheduler(queue).sweep();
  await queue.setClock(START + HOUR);
  expect(await troubles({ queue: queue.name })).toEqual([
    finding("clock", "failure", /364d 23h behind/, /--reset-clock/),
  ]);
  expect(await troubles({ queue: queue.name }, { resetClock: true })).toEqual([]);
  expect((await queue.list()).map(({ orderId, lane, reportedAt }) => [orderId, lane, Date.parse(reportedAt)])).toEqual([
    ["before", "minor", START],
    ["during", "minor", START + HOUR],
  ]);
});

test("a reset is refused while it is the server's clock that has fallen behind", async () => {
  const { queue, producer } = await openQueue({ clock: undefined });
  await producer.enqueue(order("RO-1", "minor"));
  const trueTime = Date.now() + 30 * DAY;
  await rawClient().hset(storeOf(queue).key("meta"), "latestTime", trueTime);
  setThisMachinesClock(trueTime);
  expect(await troubles({ queue: queue.name }, { resetClock: true })).toContainEqual(
    finding("clock", "failure", /not aging/, /reset is refused/),
  );
  expect(Date.parse((await queue.info()).now)).toBe(trueTime);
});

test("a scheduler that has never run, or has stopped, is a warning", async () => {
  const { queue, producer, advance } = await openQueue();
  await producer.enqueue(order("RO-1", "minor"));
  expect(await troubles({ queue: queue.name })).toEqual([finding("scheduler", "warning", /no scheduler has run/)]);
  await new Scheduler(queue).sweep();
  expect(await troubles({ queue: queue.name })).toEqual([]);
  await advance(2 * HOUR);
  expect(await troubles({ queue: queue.name })).toEqual([
    finding("scheduler", "warning", /2h ago/, /bayline scheduler/),
  ]);
});

test("keys that disagree are a failure, however badly they are damaged", async () => {
  const { queue, producer } = await openQueue();
  const [redis, store] = [rawClient(), storeOf(queue)];
  await producer.enqueue(order("RO-1", "minor"));
  await new Scheduler(queue).sweep();
  await redis.del(store.key("queue"));
  const found = await troubles({ queue: queue.name });
  expect(found).toEqual([finding("keys", "failure", /disagreements/, /backup/)]);
  expect(found[0].examples).toContain("queue: lacks order RO-1, which is waiting");
  await redis.hset(store.key("tallies"), "nonsense", 1);
  expect(await troubles({ queue: queue.name })).toContainEqual(finding("keys", "failure", /disagreements/));
  await redis.set(store.key("tallies"), "text");
  expect(await troubles({ queue: queue.name })).toContainEqual(finding("keys", "failure", /1 disagreement/));
});

test("parked and stuck orders are named, with why they fail", async () => {
  const { queue, producer, advance } = await openQueue();
  const dispatcher = new Dispatcher(queue);
  await producer.enqueueMany([order("RO-1", "critical"), order("RO-2", "minor")]);
  for (let failures = 0; failures < 10; failures++) {
    if (failures % 2 === 0) await advance(HOUR);
    await dispatcher.fail(await dispatcher.claim(), new Error("no lift"));
  }
  await new Scheduler(queue).sweep();
  expect(await troubles({ queue: queue.name })).toMatchObject([
    {
      level: "warning",
      message: expect.stringMatching(/1 critical order stuck/),
      examples: ["truck-RO-1: order RO-1 has waited 5h as a critical, and failed 5 times: no lift."],
    },
    {
      level: "warning",
      message: expect.stringMatching(/1 order parked/),
      examples: ["truck-RO-2: order RO-2 has waited 5h, and is parked: no lift."],
    },
  ]);
});

test("for orders that nobody on the roster can take, the site, skill or band at fault is named", async () => {
  const { queue, producer } = await openQueue();
  const roster = new Roster(queue);
  await roster.add({ name: "m-1", site: "Reno", skills: ["Brakes"] });
  await roster.add({ name: "m-2", site: "Reno", skills: ["tyres"] });
  await roster.add({ name: "m-3", site: "Elko", bands: ["critical"] });
  await producer.enqueueMany([
    order("fine", "major", { sites: ["reno"], skills: ["brakes"] }),
    order("typo", "major", { sites: ["Rneo"] }),
    order("typo-2", "minor", { sites: ["Rneo"] }),
    order("skill", "major", { skills: ["welding", "brakes"] }),
    order("both", "major", { sites: ["Reno"], skills: ["tyres", "brakes"] }),
    order("band", "minor", { sites: ["Elko"] }),
  ]);
  await new Scheduler(queue).sweep();
  const found = await troubles({ queue: queue.name });
  expect(found).toEqual([finding("orders", "warning", /^5 waiting orders/, /roster add/)]);
  expect(found[0].examples.toSorted()).toEqual([
    "all at Elko who have the skills are reserved for bands other than minor (1 order)",
    "no one mechanic at Reno has brakes and tyres (1 order)",
    "nobody has the skill welding (1 order)",
    "nobody works at Rneo (2 orders)",
  ]);
});

test("the user that the production guide sets up passes every check", async () => {
  const server = await startRedis();
  const [, ...rules] = blocksIn(page("docs/production.md"), "acl")[0].trim().split(/\s+/);
  await server.client().acl(...rules);
  const connection = { redis: `redis://fleet-app:PASSWORD@127.0.0.1:${server.port}`, queue: "fleet" };
  const { queue, producer } = await openQueue(connection);
  await producer.enqueue(order("RO-1", "minor"));
  await new Scheduler(queue).sweep();
  expect(await troubles(connection)).toEqual([]);
});
