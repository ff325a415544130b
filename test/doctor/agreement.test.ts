import { connect, Dispatcher, Roster, Scheduler, Worker } from "bayline";
import { expect, onTestFinished, test } from "vitest";
import { readAgreement } from "../../packages/insight/src/doctor/agreement.ts";
import { storeOf } from "../../packages/store/src/index.ts";
import { checkAgreement } from "../support/agreement.ts";
import { DAY, HOUR, openQueue, order, rawClient, START, startRedis } from "../support/index.ts";

/** A queue with an order in every state, and something in every key. */
async function variedQueue(options = {}) {
  const opened = await openQueue(options);
  const { queue, producer, dispatcher } = opened;
  await new Roster(queue).add({ name: "m-12", site: "Reno" });
  await producer.enqueue(order("parked", "major"));
  for (let failures = 0; failures < 5; failures++) {
    await dispatcher.fail(await dispatcher.claim(), new Error("no bay"));
    await opened.advance(HOUR);
  }
  await producer.enqueue(order("done", "critical"));
  await dispatcher.complete(await dispatcher.claim());
  await producer.enqueue(order("assigned", "critical"));
  await dispatcher.assign(await dispatcher.claim(), { mechanic: "m-12" });
  await producer.enqueue(order("left", "critical", { sites: ["elko"] }));
  await dispatcher.assign(await dispatcher.claim(), { mechanic: "vendor" });
  await producer.defer("left", { mechanic: "vendor", reason: "parts" });
  await producer.enqueue(order("claimed", "critical"));
  await dispatcher.claim();
  await producer.enqueueMany([
    order("waiting", "minor", { sites: ["Reno", "Århus"], skills: ["brakes"], defectKey: "horn" }),
    order("again", "minor", { vehicle: "truck-waiting", defectKey: "horn" }),
    order("later", "major", { notBefore: START + DAY }),
    order("late", "major", { slaDeadline: START }),
    order("away", "minor"),
  ]);
  await producer.locate("truck-away", "away");
  await new Scheduler(queue).sweep();
  return opened;
}

test("a sound queue agrees, empty or full, before and after a sweep follows a new policy", async () => {
  expect(await checkAgreement((await openQueue({ clock: undefined })).queue)).toEqual([]);
  const { queue, advance } = await variedQueue();
  expect(await readAgreement(storeOf(queue))).toEqual({ faults: [], found: 0, recounted: true });
  await queue.setPolicy({ minorRisesAfterMs: HOUR });
  await advance(20 * DAY);
  expect(await checkAgreement(queue)).toEqual([]);
  await new Scheduler(queue).sweep();
  expect(await checkAgreement(queue)).toEqual([]);
});

const INDEXES = ["queue", "routes", "timers", "leases", "due", "breaches", "closed", "vehicles", "jobs"];
const HASHES = ["status", "orders", "counts", "tallies", "workloads", "defects", "whereabouts"];

async function first(redis, key) {
  return (await redis.zrange(key, 0, 0))[0];
}

const DAMAGE = [
  ...INDEXES.flatMap((name) => [
    [name, "loses an entry", (redis, key) => redis.zpopmin(key)],
    [name, "gains an entry", async (redis, key) => redis.zadd(key, 0, `${await first(redis, key)}x`)],
    [name, "has a wrong score", async (redis, key) => redis.zincrby(key, 1, await first(redis, key))],
  ]),
  ...HASHES.map((name) => [name, "loses a field", async (redis, key) => redis.hdel(key, await redis.hrandfield(key))]),
  ...["status", "orders", "counts", "tallies", "workloads", "defects", "roster", "records"].map((name) => [
    name,
    "gains a field",
    (redis, key) => redis.hset(key, "stray", "1"),
  ]),
  ["whereabouts", "loses a visit with a job", (redis, key) => redis.hdel(key, "\x1ftruck-assigned")],
  ["whereabouts", "loses a visit that lingers", (redis, key) => redis.hdel(key, "\x1ftruck-left")],
  ["visitTimers", "loses an entry", (redis, key) => redis.zpopmin(key)],
  ["leases", "lists a waiting order", (redis, key) => redis.zadd(key, 2e13 - 1, "waiting")],
  ["timers", "lists a closed order", (redis, key) => redis.zadd(key, 0, "done")],
  ["status", "is out of date", async (redis, key) => redis.hset(key, "waiting", await redis.hget(key, "claimed"))],
  ["orders", "mixes two up", async (redis, key) => redis.hset(key, "waiting", await redis.hget(key, "late"))],
  ["records", "loses the order that a report joined", (redis, key) => redis.hdel(key, "waiting")],
  ["events", "is trimmed", (redis, key) => redis.xtrim(key, "MAXLEN", 2)],
  ["notices", "lists no event", (redis, key) => redis.zadd(key, 0, "1-1")],
  ["meta", "would wake too late", (redis, key) => redis.hset(key, "nextWake", "9999999999999")],
  ["meta", "would reuse a sequence", (redis, key) => redis.hset(key, "sequence", "1")],
  ["meta", "is deleted", (redis, key) => redis.del(key)],
  ["queue", "is overwritten", (redis, key) => redis.set(key, "text")],
  [
    "tallies",
    "is wrong though its sums are right",
    async (redis, key) => {
      const name = (await redis.hkeys(key)).find((field) => field.includes("brakes"));
      await redis.multi().hdel(key, name).hset(key, name.replace("brakes", "tyres"), 1).exec();
    },
  ],
];

test("every kind of damage to every key is found, and the key is named", async () => {
  const { queue } = await variedQueue();
  const redis = rawClient();
  for (const [name, damage, inflict] of DAMAGE) {
    const key = storeOf(queue).key(name);
    const sound = await redis.dumpBuffer(key);
    await inflict(redis, key);
    expect((await checkAgreement(queue)).join("\n"), `${name} ${damage}`).toContain(name);
    await redis.restore(key, 0, sound, "REPLACE");
  }
  expect(await checkAgreement(queue)).toEqual([]);
});

test("damage past the first page is found, and a flood of it is counted rather than listed", async () => {
  const { queue, producer } = await openQueue();
  await producer.enqueueMany(Array.from({ length: 700 }, (_, index) => order(`RO-${index}`, "major")));
  expect(await readAgreement(storeOf(queue))).toMatchObject({ found: 0, recounted: true });
  await rawClient().del(storeOf(queue).key("status"));
  const { faults, found } = await readAgreement(storeOf(queue));
  expect([faults.length, found]).toEqual([100, 700]);
});

test("a busy queue raises no false alarm", async () => {
  const { queue, producer } = await openQueue();
  await producer.enqueueMany(Array.from({ length: 500 }, (_, index) => order(`RO-${index}`, "minor")));
  let handled = 0;
  const worker = new Worker(queue, async () => {
    await producer.enqueue(order(`new-${++handled}`, handled % 2 ? "minor" : "critical"));
    return handled % 3 ? { action: "complete" } : { action: "assign", mechanic: "m-12" };
  });
  expect(await readAgreement(storeOf(queue))).toEqual({ faults: [], found: 0, recounted: false });
  await worker.close();
  expect(handled).toBeGreaterThan(3);
});

test("it needs no more than a read-only user", async () => {
  const server = await startRedis();
  const { queue } = await variedQueue({ redis: server.url });
  const rules = ["on", ">secret", "%R~bayline:*", "+@read", "+@connection", "+eval_ro", "+evalsha_ro", "+time"];
  await server.client().acl("SETUSER", "reader", ...rules);
  const redis = `redis://reader:secret@127.0.0.1:${server.port}`;
  const reader = await connect({ redis, queue: queue.name, durability: "relaxed" });
  onTestFinished(() => reader.close());
  await expect(new Dispatcher(reader).claim()).rejects.toThrow(/ACL/);
  expect(await readAgreement(storeOf(reader))).toEqual({ faults: [], found: 0, recounted: true });
});
