import { connect } from "bayline";
import { expect, test } from "vitest";
import { afterUse, HOUR, startRedis } from "../support/index.ts";
import { loadSample, QUEUE_NAME, SAMPLE_TIME, sampleKey } from "./samples.ts";

const [LAST_EVENT, EXTRAS] = [1, 11];

test("a stored order that was raised to critical counts as one from its raise", async () => {
  const server = await startRedis();
  const redis = server.client();
  await loadSample(redis, 2);
  const fields = (await redis.hget(sampleKey("records"), "oos")).split("\0");
  for (const [type, band, hoursAgo] of [
    ["retuned", "minor", 9],
    ["retuned", "critical", 2],
    ["noted", "critical", 1],
  ] as const) {
    const event = { type, orderId: "oos", at: SAMPLE_TIME - hoursAgo * HOUR, band, previous: fields[LAST_EVENT] };
    fields[LAST_EVENT] = await redis.xadd(sampleKey("events"), "*", ...Object.entries(event).flat());
  }
  fields[EXTRAS] = JSON.stringify({ ...JSON.parse(fields[EXTRAS] || "{}"), reportedBand: "critical" });
  await redis.hset(sampleKey("records"), "oos", fields.join("\0"));
  const queue = await connect({ redis: server.url, queue: QUEUE_NAME });
  afterUse(() => queue.close());
  expect(await queue.attention({ kinds: ["critical-unattended"] })).toMatchObject([
    { orderId: "oos", since: new Date(SAMPLE_TIME - 2 * HOUR).toISOString() },
  ]);
});
