import { connect } from "bayline";
import { expect, test } from "vitest";
import { Webhooks } from "../../packages/server/src/index.ts";
import { type Queue, storeOf } from "../../packages/store/src/index.ts";
import { startReceiver } from "../server/kit.ts";
import { afterUse, DAY, HOUR, order, sharedRedisUrl, uniqueQueueName, waitFor } from "../support/index.ts";
import { openServer, serveQueue } from "../support/server.ts";
import { backUpToFile, openStore, restore } from "./kit.ts";

/** Restores a backup where none of the queue's deliveries are, serves it, and starts its webhook again. */
async function recover(queue: Queue): Promise<Webhooks> {
  const place = { redis: sharedRedisUrl(), queue: uniqueQueueName() };
  const beforeUse = (restored) => new Webhooks(restored).stopAll();
  await restore(openStore(place.redis, place.queue), await backUpToFile(storeOf(queue)), { beforeUse });
  const copy = await connect({ ...place, clock: "manual" });
  afterUse(() => copy.close());
  await serveQueue(copy, { delivery: { lookEveryMs: 20 } });
  await new Webhooks(copy).retry("hook");
  return new Webhooks(copy);
}

const refusing = (response) => response.writeHead(503).end();
const taking = (response) => response.writeHead(204).end();

test.each([
  ["retrying", 16],
  ["failed", 1],
])(
  "an event whose delivery was %s at the backup comes after a restore, and older ones don't come again",
  async (state, attempts) => {
    const { queue, producer, server } = await openServer(
      {},
      { delivery: { lookEveryMs: 20, firstRetryMs: 60_000, attempts } },
    );
    const [receiver, webhooks, store] = [await startReceiver(), new Webhooks(queue), storeOf(queue)];
    await webhooks.add({ name: "hook", url: receiver.url });
    await producer.enqueue(order("delivered", "minor"));
    await waitFor(() => receiver.received.length === 1, "the first delivery");
    receiver.answer = refusing;
    await producer.enqueue(order("owed", "minor"));
    await waitFor(async () => (await webhooks.list())[0][state] === 1, "the second to fail");
    await producer.enqueue(order("behind", "minor"));
    await waitFor(async () => (await webhooks.list())[0][state] === 2, "the third to fail");
    const noted = () => store.command((client) => client.hvals(store.key("webhookCursors")));
    await waitFor(async () => (await noted())[0] >= receiver.received[0].event.id, "the first to be noted");
    await server.close();

    [receiver.answer, receiver.received.length] = [taking, 0];
    const recovered = await recover(queue);
    await waitFor(async () => (await recovered.list())[0].pending === 0, "the deliveries");
    expect(receiver.received.map(({ event }) => event.orderId).sort()).toEqual(["behind", "owed"]);
  },
);

test("a delivery that was given up long ago does not bring back every event since", async () => {
  const { queue, producer, server } = await openServer({}, { delivery: { lookEveryMs: 20, attempts: 1 } });
  const [receiver, webhooks, store] = [await startReceiver(), new Webhooks(queue), storeOf(queue)];
  receiver.answer = refusing;
  await webhooks.add({ name: "hook", url: receiver.url });
  await producer.enqueue(order("given-up", "minor"));
  await waitFor(async () => (await webhooks.list())[0].failed === 1, "the first to fail");
  // An event's id is the server's time, or else just past the last id.
  const { lastEventId } = await queue.info();
  const later = `${Number.parseInt(lastEventId, 10) + 8 * DAY}-0`;
  await store.command((client) => client.xsetid(store.key("events"), later));
  receiver.answer = taking;
  await producer.enqueue(order("delivered", "minor"));
  const { event } = await waitFor(() => receiver.received[1], "the second delivery");
  const noted = () => store.command((client) => client.hvals(store.key("webhookCursors")));
  await waitFor(async () => (await noted())[0] === event.id, "the second to be noted");
  await server.close();

  receiver.received.length = 0;
  const recovered = await recover(queue);
  await waitFor(async () => (await recovered.list())[0].pending === 0, "the deliveries");
  expect(receiver.received).toEqual([]);
});

test("an alert that had not got through at the backup is sent after a restore", async () => {
  const { queue, producer, server, advance } = await openServer(
    {},
    { delivery: { lookEveryMs: 20, firstRetryMs: 60_000 } },
  );
  const receiver = await startReceiver();
  receiver.answer = refusing;
  await new Webhooks(queue).add({ name: "hook", url: receiver.url, alerts: "text" });
  await producer.enqueue(order("brakes", "critical"));
  await advance(HOUR);
  await waitFor(async () => (await new Webhooks(queue).list())[0].retrying === 1, "the alert to fail");
  const store = storeOf(queue);
  const ledgers = () => store.command((client) => client.hvals(store.key("alerted")));
  await waitFor(async () => JSON.parse((await ledgers())[0]).unsent === undefined, "it to be counted as told");
  await server.close();

  [receiver.answer, receiver.received.length] = [taking, 0];
  await recover(queue);
  expect((await waitFor(() => receiver.received[0], "the alert")).body).toContain("truck-brakes");
});
