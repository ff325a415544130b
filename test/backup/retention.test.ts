import { connect, Scheduler } from "bayline";
import { expect, test } from "vitest";
import { firstPolicyOf } from "../../packages/core/src/index.ts";
import { loadSample, QUEUE_NAME, sampleKey, setOldPolicy } from "../format/samples.ts";
import { checkAgreement } from "../support/agreement.ts";
import { afterUse, DAY, openQueue, order, START, startRedis } from "../support/index.ts";
import { openServer } from "../support/server.ts";

const iso = (time) => new Date(time).toISOString();

async function migrated(prepare: (redis) => Promise<unknown>) {
  const server = await startRedis();
  await loadSample(server.client(), 2);
  await prepare(server.client());
  const queue = await connect({ redis: server.url, queue: QUEUE_NAME });
  afterUse(() => queue.close());
  return queue;
}

async function chooseRetentions(redis, days: number[]) {
  for (const count of days) await setOldPolicy(redis, { retentionMs: count * DAY });
}

test.each([
  [[], 731],
  [[90], 90],
  [[90, 400], 400],
])("a migrated queue whose retention was set to %j days keeps its records for %i", async (chosen, days) => {
  const info = await (await migrated((redis) => chooseRetentions(redis, chosen))).info();
  expect(info).toMatchObject({ policy: { retentionMs: days * DAY }, deletedUpTo: null });
  expect(firstPolicyOf(info).retentionMs).toBe(400 * DAY);
});

test("a migrated queue owns up to what the older release deleted", async () => {
  const queue = await migrated((redis) => redis.hincrby(sampleKey("meta"), "sequence", 1));
  expect((await queue.info()).deletedUpTo).toBe((await queue.get("completed")).closedAt);
});

test("an export, past repairs and a search say when retention may have deleted some of what was asked for", async () => {
  const { queue, producer, advance, api } = await openServer();
  const told = async (path) => (await api(`GET /v1/${path}`)).headers.get("bayline-deleted-up-to");
  await producer.enqueue(order("inspection", "minor", { vehicle: "7" }));
  await advance(DAY);
  await producer.complete("inspection");
  await advance(DAY);
  await producer.note("inspection", { note: "filed" });
  await advance(14 * 31 * DAY);
  await new Scheduler(queue).prune();
  expect(await told("export")).toBeNull();

  await advance(365 * DAY);
  await new Scheduler(queue).prune();
  const [closed, noted] = [iso(START + DAY), iso(START + 2 * DAY)];
  for (const path of ["export", `export?from=${closed}`, "search?match=7", "orders?vehicle=7&state=closed"]) {
    expect(await told(path), path).toBe(closed);
  }
  expect(await told(`export?events=true&from=${noted}`)).toBe(noted);
  const later = iso(START + 3 * DAY);
  for (const path of [`export?from=${noted}`, `export?events=true&from=${later}`, "export?state=open", "orders"]) {
    expect(await told(path), path).toBeNull();
  }
});

test("without leave to delete, a shorter retention is refused with the number of orders, unless there are none", async () => {
  const { queue, producer, advance } = await openQueue();
  for (const id of ["a", "b", "c"]) {
    await producer.enqueue(order(id, "minor"));
    await producer.complete(id);
    await advance(10 * DAY);
  }
  const shorten = (days) => queue.setPolicy({ retentionMs: days * DAY, majorSlaMs: days * DAY }, { mayDelete: false });
  await shorten(31);
  await expect(shorten(20)).rejects.toThrow("will delete 2 closed orders");
  expect(await queue.policy()).toMatchObject({ retentionMs: 31 * DAY, majorSlaMs: 31 * DAY });
  await queue.setPolicy({ retentionMs: 20 * DAY });
  expect(await new Scheduler(queue).prune()).toEqual({ pruned: 2 });
});

test("retention forgets a sold truck's whereabouts with its last order, and nobody else's", async () => {
  const { queue, producer, advance } = await openQueue();
  await producer.enqueueMany(["sold", "open", "lately"].map((id) => order(id, "minor", { vehicle: id })));
  await producer.complete("sold");
  for (const vehicle of ["sold", "open", "lately", "never-repaired"]) await producer.locate(vehicle, "away");
  await producer.locate("leased", { awayUntil: START + 1000 * DAY });
  await advance(700 * DAY);
  await producer.complete("lately");
  await producer.locate("just-left", "away");
  await advance(31 * DAY);
  await new Scheduler(queue).prune();
  await new Scheduler(queue).sweep();

  const whereabouts = async (vehicle) => (await queue.vehicle(vehicle)).whereabouts;
  for (const vehicle of ["sold", "never-repaired"]) expect(await whereabouts(vehicle), vehicle).toBe("unknown");
  for (const vehicle of ["open", "lately", "leased", "just-left"])
    expect(await whereabouts(vehicle), vehicle).toBe("away");
  expect(await checkAgreement(queue)).toEqual([]);
});
