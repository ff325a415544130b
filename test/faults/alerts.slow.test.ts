import { expect, test } from "vitest";
import { Webhooks } from "../../packages/server/src/index.ts";
import { storeOf } from "../../packages/store/src/index.ts";
import { startReceiver } from "../server/kit.ts";
import { order, startRedis, waitFor } from "../support/index.ts";
import { serveQueue } from "../support/server.ts";
import { openFleet } from "./kit.ts";
import { startPair } from "./pair.ts";

test("an alert that was under way in a failover is sent, and is then not set off again", async () => {
  const { primary, replica, link } = await startPair();
  const { queue, producer } = await openFleet(primary.url, { timeoutMs: 120_000 });
  const receiver = await startReceiver();
  await new Webhooks(queue).add({ name: "pager", url: receiver.url, alerts: "text" });
  const old = (id) => order(id, "critical", { reportedAt: Date.parse("2020-01-01") });
  await serveQueue(queue, { delivery: { lookEveryMs: 500 } });
  await producer.enqueue(old("told"));
  await waitFor(() => receiver.received.length === 1, "the first alert");
  await waitFor(async () => (await new Webhooks(queue).list())[0].pending === 0, "its delivery to be done");
  await producer.enqueue(old("brakes"));
  link.hold("replies");
  const ledger = storeOf(queue).key("alerted");
  const admin = primary.client();
  await waitFor(async () => /unsent/.test((await admin.hvals(ledger))[0]), "an alert that no replica has");

  await primary.kill();
  link.refuse();
  await replica.client().replicaof("NO", "ONE");
  await replica.client().config("SET", "port", primary.port);
  await startRedis({ config: { masterauth: primary.password, replicaof: `127.0.0.1 ${primary.port}` } });
  await waitFor(() => receiver.received.length === 2, "the second alert", 60_000);
  await producer.enqueue(old("later"));
  await waitFor(() => receiver.received.length === 3, "the third");
  const named = receiver.received.map(({ body }) => body.match(/truck-\w+/g));
  expect(named).toEqual([["truck-told"], ["truck-brakes"], ["truck-later"]]);
});
