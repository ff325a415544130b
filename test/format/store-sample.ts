// Stores a queue with a little of everything, and saves its keys, how it reads, and a backup of it.
// Run it whenever an unreleased format changes:
//   node scripts/run.mjs program test/format/store-sample.ts
import assert from "node:assert/strict";
import { createWriteStream, writeFileSync } from "node:fs";
import { finished } from "node:stream/promises";
import { Assigner, connect, Dispatcher, Producer, Roster, Scheduler } from "bayline";
import { Lookout } from "../../packages/server/src/alerts/lookout.ts";
import { Webhooks } from "../../packages/server/src/index.ts";
import accessScript from "../../packages/server/src/state/access.lua";
import { countEvents } from "../../packages/server/src/state/counters.ts";
import { createToken, digestOf } from "../../packages/server/src/state/tokens.ts";
import { sampleBacklog } from "../../packages/server/src/state/trends.ts";
import { readWebhooks } from "../../packages/server/src/state/webhooks.ts";
import { backUpQueue, FORMAT, Store, settingsOf, storeOf } from "../../packages/store/src/index.ts";
import { startRedis } from "../support/plain.ts";
import { QUEUE_NAME } from "./samples.ts";
import { SAMPLE_SESSION, viewsOf } from "./views.ts";

/** A released format's file is never written again. Raise this in the first commit after a release with a new format. */
const LAST_RELEASED_FORMAT = 2;
if (FORMAT <= LAST_RELEASED_FORMAT)
  throw new Error(`format ${FORMAT} has been released, so its sample must stay as it is`);

const [START, DAY] = [Date.UTC(2026, 0, 1), 86_400_000];
const server = await startRedis();
const queue = await connect({ redis: server.url, queue: QUEUE_NAME, clock: "manual" });
const [by, reason] = ["office", "a reason"];
const [producer, roster, assigner] = [
  new Producer(queue, { name: by }),
  new Roster(queue),
  new Assigner(queue, { name: by }),
];
const dispatcher = new Dispatcher(queue, { name: "bay-3", leaseMs: 7 * DAY });
const add = (orderId, severityBand, more = {}) =>
  producer.enqueue({ orderId, vehicle: `truck-${orderId}`, severityBand, ...more });

await queue.setClock(START);
await queue.setPolicy({ majorSlaMs: 2 * DAY }, { by, reason });
await add("parked", "minor");
for (let failure = 1; failure <= 5; failure++) {
  await dispatcher.fail(await dispatcher.claim(), "no parts system");
  await queue.setClock(START + failure * 300_000);
}
await add("claimed", "major");
const claim = await dispatcher.claim();
await roster.add({ name: "m-1", site: "München", skills: ["Brakes"], capacity: 2 }, { by });
await add("started", "major", { sites: ["MÜNCHEN"], skills: ["brakes"], estimatedMinutes: 90 });
await assigner.pass();
await producer.start("started", { mechanic: "m-1" });
await roster.off("m-1", { by });
await add("oos", "minor", {
  outOfService: true,
  severityScore: 10,
  sites: ["Reno", "Elko"],
  data: { codes: [], ratio: 0.1 },
});
await add("held", "critical");
await producer.defer("held", { reason });
await add("planned", "minor", { notBefore: START + 20 * DAY, slaDeadline: START + 40 * DAY });
for (const id of ["leak", "leak-again"])
  await add(id, "minor", { vehicle: "00601", defectKey: "air-leak", summary: "Air leak" });
await producer.retune([{ orderId: "leak", severityBand: "major" }], { reason });
for (const id of ["located", "away", "completed", "cancelled"]) await add(id, "minor");
await producer.locate("truck-located", { at: "Elko" });
await producer.locate("truck-away", "away");
await producer.complete("completed", { resolution: "repaired-elsewhere", note: "at the dealer" });
await producer.cancel("cancelled", { reason });
await producer.sync([{ orderId: "synced", vehicle: "truck-synced", severityBand: "minor", status: "on-hold" }], {
  source: "fleet",
});
await storeOf(queue).command((client) =>
  client.hset(storeOf(queue).key("mappings"), "layout", JSON.stringify({ columns: { orderId: "WO" } })),
);
const shift = { hours: "22:00-06:00", days: "mon-fri", timezone: "America/Los_Angeles" };
await roster.add({ name: "m-2", site: "Sparks", shift }, { by });

// These need a skill, so that the plain claims of the tests pass them by.
const skills = ["lift"];
await add("inspection", "minor", { skills, slaDeadline: START + 8 * DAY, hardDeadline: true });
await add("by-hand", "critical", { skills });
await producer.sync([{ orderId: "by-hand", vehicle: "another-truck", severityBand: "minor" }], { source: "yard" });
await queue.setClock(START + 5 * DAY);
await roster.add({ name: "m-3", site: "Ely", skills }, { by });
await add("part-done", "minor", { skills, sites: ["Ely"], estimatedMinutes: 180 });
await assigner.override("part-done", { mechanic: "m-3", reason });
await producer.start("part-done", { mechanic: "m-3" });
await queue.setClock(START + 5 * DAY + 3_600_000);
await producer.release("part-done", { force: true, reason });
await add("on-the-road", "minor", { skills });
await producer.locate("truck-on-the-road", { awayUntil: START + 30 * DAY });
await sampleBacklog(queue);
await queue.setClock(START + 6 * DAY);

const { token } = await createToken(queue, { name: "reno-shop", role: "shop", sites: ["Reno"] });
const session = { id: digestOf(SAMPLE_SESSION), kind: "session", tokenId: digestOf(token), lifetimeMs: 36_500 * DAY };
await storeOf(queue).write(accessScript, { verb: "open", ...session });
const redis = server.client();
const webhooks = storeOf(queue).key("webhooks");
for (const webhook of [
  { name: "pager", types: ["sla-breached" as const] },
  { name: "phone", alerts: "text" as const },
]) {
  const { secret } = await new Webhooks(queue).add({ ...webhook, url: "http://127.0.0.1:9/hook" });
  await redis.hset(
    webhooks,
    webhook.name,
    (await redis.hget(webhooks, webhook.name)).replace(secret, "a-sample-secret"),
  );
}
// A first look only gathers. The second records what has been told, and the message stays unsent.
const phone = (await readWebhooks(storeOf(queue))).find(({ alerts }) => alerts);
const lookout = new Lookout(storeOf(queue), phone, () => Promise.reject(new Error("unsent")));
await lookout.look();
await lookout.look().catch((error) => assert.equal(error.message, "unsent"));
await countEvents(storeOf(queue));

// The last sweep comes in the middle of the backup, so that the file has a journal too.
const store = new Store(settingsOf({ redis: server.url, queue: QUEUE_NAME }));
const command = store.command.bind(store);
let reads = 0;
store.command = async (...args) => {
  if (++reads === 10) await new Scheduler(queue).sweep();
  return command(...args);
};
const backup = createWriteStream(new URL(`format-${FORMAT}.backup`, import.meta.url));
await backUpQueue(store, backup);
await Promise.all([finished(backup.end()), store.close()]);

/** As commands, since a DUMP loads only on the same server or a later one. */
const commands = [];
for (const key of (await redis.keys("*")).filter((name) => !/:(requests|journal)$/.test(name)).sort()) {
  const type = await redis.type(key);
  if (type === "hash")
    for (const pair of Object.entries(await redis.hgetall(key))) commands.push(["HSET", key, ...pair]);
  else if (type === "stream")
    for (const [id, fields] of await redis.xrange(key, "-", "+")) commands.push(["XADD", key, id, ...fields]);
  else
    for (const member of await redis.zrange(key, 0, "-1"))
      commands.push(["ZADD", key, await redis.zscore(key, member), member]);
}
const lines = [{ views: await viewsOf(queue), token: claim.token }, ...commands].map(
  (line) => `${JSON.stringify(line)}\n`,
);
writeFileSync(new URL(`format-${FORMAT}.jsonl`, import.meta.url), lines.join(""));
await queue.close();
await server.stop();
