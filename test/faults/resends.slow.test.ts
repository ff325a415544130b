import { Dispatcher, type Queue } from "bayline";
import { expect, test } from "vitest";
import { order, waitFor } from "../support/index.ts";
import { eventTypesOf, expectKeysToAgree, failureOf, HASTY, openFleet, openProxied } from "./kit.ts";
import { writeEverything } from "./writes.ts";

/** A script that writes, sent whole or by its hash. */
const WRITE = /\r\neval(sha)?\r\n/;

/** What a write answered, and the events that it caused, less the ids and tokens that differ from queue to queue. */
async function observe<Answer>(queue: Queue, write: () => Promise<Answer>): Promise<{ answer: Answer; seen: string }> {
  const after = (await queue.info()).lastEventId;
  const answer = await write();
  const events = await queue.events({ after });
  return { answer, seen: JSON.stringify({ answer, events }, (key, value) => (/^(id|token)$/.test(key) ? "" : value)) };
}

test("each kind of write whose reply is lost has the answer and events that it has on a sound link", async () => {
  const lossy = await openProxied({ clock: "manual" });
  const sound = await openFleet(lossy.server.url, { queue: "sound", clock: "manual" });
  const expected: string[] = [];
  await writeEverything(sound, async (_name, write) => {
    const { answer, seen } = await observe(sound.queue, write);
    expected.push(seen);
    return answer;
  });
  await writeEverything(lossy, async (name, write) => {
    const dropped = lossy.proxy.dropNextReply(WRITE);
    const { answer, seen } = await observe(lossy.queue, write);
    await dropped;
    expect(JSON.parse(seen), name).toEqual(JSON.parse(expected.shift() as string));
    return answer;
  });
  await expectKeysToAgree(lossy.queue);
});

test("a retune that is sent again does not undo a later one", async () => {
  const { producer, proxy, direct } = await openProxied();
  await producer.enqueue(order("RO-1", "major"));
  const dropped = proxy.dropNextReply(WRITE).then(() => proxy.hold());
  const first = producer.retune([{ orderId: "RO-1", severityBand: "minor" }], { reason: "cosmetic" });
  await dropped;
  await direct.producer.retune([{ orderId: "RO-1", severityBand: "critical" }], { reason: "brakes" });
  proxy.heal();
  await first;
  expect(await direct.queue.get("RO-1")).toMatchObject({ severityBand: "critical" });
});

test("on a silent link every call settles, and says whether it may have been applied", async () => {
  const { queue, producer, dispatcher, proxy, direct } = await openProxied(HASTY);
  await producer.enqueue(order("RO-0", "major"));
  proxy.hold("replies");
  const reads = [queue.list(), queue.get("RO-0"), queue.stats(), queue.history("RO-0"), queue.follow().next()];
  const claim = failureOf(dispatcher.claim());
  // More script calls than a connection has in flight at once.
  const writes = Array.from({ length: 40 }, (_, index) =>
    failureOf(producer.enqueueMany([order(`W-${index}`, "minor")])),
  );
  for (const error of await Promise.all(reads.map(failureOf))) expect(error.code).toBe("CONNECTION");
  expect((await claim).code).toBe("OUTCOME_UNKNOWN");
  const codes = (await Promise.all(writes)).map(({ code }) => code);
  expect(new Set(codes)).toEqual(new Set(["OUTCOME_UNKNOWN", "CONNECTION"]));

  proxy.heal();
  for (const [index, code] of codes.entries()) {
    const { outcome } = await direct.producer.enqueue(order(`W-${index}`, "minor"));
    expect(outcome).toBe(code === "CONNECTION" ? "created" : "duplicate");
  }
});

test("while Redis is down, a write fails as unsent, and the same connection works once it is back", async () => {
  const { queue, producer, proxy } = await openProxied(HASTY);
  proxy.refuse();
  await failureOf(queue.info());
  expect((await failureOf(producer.enqueue(order("RO-1", "major")))).code).toBe("CONNECTION");
  proxy.heal();
  await waitFor(() => queue.info(), "the link to come back");
  expect(await producer.enqueue(order("RO-1", "major"))).toMatchObject({ outcome: "created" });
});

test("a claim whose reply is lost does not strand a critical", async () => {
  const { queue, producer, proxy } = await openProxied();
  await producer.enqueueMany([order("brakes", "critical"), order("lamp", "minor")]);
  const [claim] = await Promise.all([new Dispatcher(queue).claim(), proxy.dropNextReply(WRITE)]);
  expect(claim?.order.orderId).toBe("brakes");
  expect(await eventTypesOf(queue, "lamp")).toEqual(["enqueued"]);
});
