import { connect, Dispatcher, Producer, Scheduler } from "bayline";
import { expect, test } from "vitest";
import { FORMAT } from "../../packages/store/src/index.ts";
import { KEY_NAMES, KEYS } from "../../packages/store/src/keys.ts";
import { openStore, restore } from "../backup/kit.ts";
import { checkAgreement } from "../support/agreement.ts";
import { afterUse, DAY, drain, START, startRedis } from "../support/index.ts";
import { loadSample, QUEUE_NAME, sampleKey } from "./samples.ts";
import { viewsOf } from "./views.ts";

const formats = Array.from({ length: FORMAT }, (_, index) => index + 1);

test("the newest sample has something in every key that a backup brings back", async () => {
  const redis = (await startRedis()).client();
  await loadSample(redis, FORMAT);
  const kept = KEY_NAMES.filter((name) => KEYS[name].restored !== "never");
  expect(await redis.keys("*")).toEqual(expect.arrayContaining(kept.map(sampleKey)));
});

test.each(formats.filter((format) => format >= 3))("a backup taken in format %i is restored whole", async (format) => {
  const server = await startRedis();
  const { views } = await loadSample(server.client(), format);
  await server.client().flushall();
  await restore(openStore(server.url, QUEUE_NAME), `test/format/format-${format}.backup`, { keepSignIns: true });
  const queue = await connect({ redis: server.url, queue: QUEUE_NAME });
  afterUse(() => queue.close());
  // A restore may forget which alerts were sent, so that they are sent again.
  const { alerted: _, ...restored } = views;
  expect(await viewsOf(queue)).toMatchObject(restored);
  expect(await checkAgreement(queue)).toEqual([]);
});

test.each(formats)("a queue stored in format %i opens whole, and work on it goes on", async (format) => {
  const server = await startRedis();
  const { views, token } = await loadSample(server.client(), format);
  const queue = await connect({ redis: server.url, queue: QUEUE_NAME });
  afterUse(() => queue.close());

  // Nobody chose when this queue's minors escalate, so it takes the new default.
  if (format === 1) {
    views.policy.minorEscalatesAfterMs = 30 * DAY;
    views.policyHistory.push({ type: "policy-changed", by: "migration" });
  }
  // Nor how long its records are kept.
  if (format < 3) {
    views.policy.retentionMs = 731 * DAY;
    views.policyHistory.push({ type: "policy-changed", by: "migration" });
  }
  // Planned work now ages from its date, which is still to come.
  if (format < 3) {
    const planned = views.orders.find(({ orderId }) => orderId === "planned");
    Object.assign(planned, { lane: "minor", rankedAt: planned.notBefore });
  }
  // `breached` is now always exact.
  delete views.stats.breachedIsPartial;
  expect(await viewsOf(queue)).toMatchObject(views);
  expect(await checkAgreement(queue)).toEqual([]);
  expect(await queue.reports("leak")).toMatchObject([
    { orderId: "leak" },
    { orderId: "leak-again", summary: "Air leak" },
  ]);
  if (format > 1) {
    // A row as it was synced before the upgrade is no change.
    const row = { orderId: "synced", vehicle: "truck-synced", severityBand: "minor", status: "on-hold" };
    const { reportedAt, source } = await queue.get("synced");
    expect(source).toBe("fleet");
    const again = await new Producer(queue).sync([{ ...row, reportedAt }], { source: "Fleet" });
    expect(again).toMatchObject({ changes: [], review: [] });
  }
  await new Producer(queue).cancel("leak-again", { reason: "reported twice" });
  const dispatcher = new Dispatcher(queue);
  await dispatcher.complete({ order: { orderId: "claimed" }, token });
  await queue.setClock(START + 20 * DAY);
  await new Scheduler(queue).sweep();
  expect(await drain(dispatcher)).toEqual(["oos", "leak", "located", "planned"]);
  expect(await checkAgreement(queue)).toEqual([]);
});
