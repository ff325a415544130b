import type { Claim } from "bayline";
import { expect, test } from "vitest";
import { idsOf, order, startProxy, startRedis } from "../support/index.ts";
import { eventTypesOf, expectAllKept, failureOf, HASTY, openFleet } from "./kit.ts";
import { startPair } from "./pair.ts";

test("with a lagging replica promoted, no acknowledged order is missing and no lost claim's token works", async () => {
  const { primary, replica, link } = await startPair();
  const safe = await openFleet(primary.url);
  const hasty = await openFleet(primary.url, HASTY);
  const careless = await openFleet(primary.url, { replicas: 0 });
  await safe.producer.enqueue(order("acknowledged", "critical"));
  link.hold("replies");
  const lost = (await careless.dispatcher.claim()) as Claim;
  expect((await failureOf(hasty.producer.enqueue(order("unsure", "major")))).code).toBe("OUTCOME_UNKNOWN");
  await primary.kill();
  link.refuse();
  await replica.client().replicaof("NO", "ONE");

  const { queue, dispatcher } = await openFleet(replica.url);
  await expectAllKept(queue, ["acknowledged"]);
  expect(await queue.get("unsure")).toBeNull();
  const claim = (await dispatcher.claim()) as Claim;
  expect(claim.order.orderId).toBe("acknowledged");
  await expect(dispatcher.complete(lost)).rejects.toMatchObject({ code: "STALE_TOKEN" });
  await dispatcher.complete(claim);
});

test("a write that is sent again, or repeated, is still not acknowledged until the replica has it", async () => {
  const { primary, replica, link } = await startPair();
  const proxy = await startProxy(primary.port);
  const hasty = await openFleet(proxy.route(primary.url), HASTY);
  const patient = await openFleet(primary.url);
  await patient.producer.enqueue(order("RO-0", "major"));
  link.hold("replies");
  const dropped = proxy.dropNextReply(/\r\neval(sha)?\r\n/);
  const resent = failureOf(hasty.producer.enqueue(order("RO-1", "major")));
  await dropped;
  let repeated: unknown;
  const repeating = patient.producer.enqueue(order("RO-1", "major")).then((result) => {
    repeated = result;
  });
  expect((await resent).code).toBe("OUTCOME_UNKNOWN");
  expect(repeated).toBeUndefined();
  link.heal();
  await repeating;
  expect(await eventTypesOf((await openFleet(replica.url)).queue, "RO-1")).toEqual(["enqueued"]);
});

test("while the replicas asked for are missing, reads work and no claim takes an order", async () => {
  const { primary, replica } = await startPair();
  await (await openFleet(primary.url)).producer.enqueue(order("RO-1", "major"));
  const { queue, dispatcher } = await openFleet(primary.url, { replicas: 2, ...HASTY });
  const error = await failureOf(dispatcher.claim());
  expect(error).toMatchObject({ code: "DURABILITY", message: expect.stringContaining("1 of the 2 replicas") });
  expect(idsOf(await queue.list())).toEqual(["RO-1"]);

  const patient = await openFleet(primary.url, { replicas: 2 });
  const claiming = patient.dispatcher.claim();
  await startRedis({ config: { requirepass: replica.password, replicaof: `127.0.0.1 ${primary.port}` } });
  expect((await claiming)?.order.orderId).toBe("RO-1");
  expect(await eventTypesOf(queue, "RO-1")).toEqual(["enqueued", "claimed"]);
});

test("a URL that names a replica reads, and says why it can't write", async () => {
  const { primary, replica } = await startPair();
  await (await openFleet(primary.url)).producer.enqueue(order("RO-1", "major"));
  const { queue, producer } = await openFleet(replica.url, HASTY);
  expect(idsOf(await queue.list())).toEqual(["RO-1"]);
  await expect(producer.enqueue(order("RO-2", "major"))).rejects.toThrow("read only replica");
});
