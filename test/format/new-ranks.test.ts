import { connect } from "bayline";
import { expect, test } from "vitest";
import { checkAgreement } from "../support/agreement.ts";
import { afterUse, DAY, HOUR, startRedis } from "../support/index.ts";
import { loadSample, QUEUE_NAME, SAMPLE_TIME, sampleKey } from "./samples.ts";

const EXTRAS = 11;

/** Opens the sample of format 2 with more in the record of one waiting minor. No index of that format depended on these. */
async function migrateWith(more) {
  const server = await startRedis();
  const redis = server.client();
  await loadSample(redis, 2);
  const fields = (await redis.hget(sampleKey("records"), "located")).split("\0");
  fields[EXTRAS] = JSON.stringify({ ...JSON.parse(fields[EXTRAS] || "{}"), ...more });
  await redis.hset(sampleKey("records"), "located", fields.join("\0"));
  const queue = await connect({ redis: server.url, queue: QUEUE_NAME });
  afterUse(() => queue.close());
  expect(await checkAgreement(queue)).toEqual([]);
  const members = await redis.zrange(sampleKey("queue"), 0, "-1");
  const member = members.find((one) => one.endsWith(":located"));
  return { order: await queue.get("located"), score: Number(await redis.zscore(sampleKey("queue"), member)) };
}

test("stored part-done work is at the front as soon as the queue is migrated, with no scheduler", async () => {
  expect(await migrateWith({ partDone: true })).toMatchObject({ order: { front: "part-done" }, score: 1e13 + 1 });
});

test("stored planned work has its lane, rank and default deadline from its date", async () => {
  const notBefore = SAMPLE_TIME - HOUR;
  const slaDeadline = new Date(notBefore + 30 * DAY).toISOString();
  expect(await migrateWith({ notBefore })).toMatchObject({
    order: { lane: "minor", slaDeadline },
    score: 3e13 + notBefore,
  });
});
