import { expect, test } from "vitest";
import { HOUR, idsOf, openQueue, order, startRedis } from "../support/index.ts";

const reason = "inspection";
const numbered = (prefix) => Array.from({ length: 1100 }, (_, index) => `${prefix}-${1000 + index}`);
const [OPEN, CLOSED] = [numbered("open"), numbered("closed")];

/** Several pages of open orders and of closed ones, all on one vehicle, so that a change of band moves an order far. */
async function filled(options) {
  const opened = await openQueue(options);
  const { producer, advance } = opened;
  await producer.enqueueMany([...OPEN, ...CLOSED].map((id) => order(id, "major", { vehicle: "7" })));
  await Promise.all(CLOSED.map((id) => producer.complete(id)));
  await advance(HOUR);
  return opened;
}

/** The ids that a scan gives when `meddle` runs after `count` of them. */
async function scanned(queue, count, meddle) {
  const orders = [];
  for await (const found of queue.scan()) if (orders.push(found) === count) await meddle();
  return idsOf(orders).sort();
}

const each = (ids, act) => Promise.all(ids.map(act));
const retuned = (severityBand) => OPEN.map((orderId) => ({ orderId, severityBand }));

const CHANGES = {
  raised: (producer) => producer.enqueueMany(OPEN.map((id) => order(id, "critical", { vehicle: "7" }))),
  lowered: (producer) => producer.retune(retuned("minor"), { reason }),
  closed: (producer) => each(OPEN, (id) => producer.cancel(id, { reason })),
  reopened: (producer) => each(CLOSED, (id) => producer.reopen(id)),
  "reopened and closed again": async (producer) => {
    await each(CLOSED, (id) => producer.reopen(id));
    await each(CLOSED, (id) => producer.complete(id));
  },
};

test.each(Object.keys(CHANGES).flatMap((change) => [1, OPEN.length + 1].map((count) => [change, count])))(
  "a scan gives each order once, though they are %s after it has given %d",
  async (change, count) => {
    const { queue, producer } = await filled();
    expect(await scanned(queue, count, () => CHANGES[change](producer))).toEqual([...CLOSED, ...OPEN]);
  },
);

test("a scan gives each order once through a restart of Redis", async () => {
  const server = await startRedis();
  const { queue, producer } = await filled({ redis: server.url });
  const ids = await scanned(queue, 1, () => CHANGES.raised(producer).then(server.restart));
  expect(ids).toEqual([...CLOSED, ...OPEN]);
});
