import { type BaylineError, type Claim, Dispatcher, Scheduler } from "bayline";
import { describe, expect, test } from "vitest";
import {
  drain,
  HOUR,
  MINUTE,
  openQueue,
  order,
  SECOND,
  START,
  sharedRedisUrl,
  type TestQueue,
} from "../support/index.ts";
import { eventTypesOf, expectKeysToAgree, failureOf } from "./kit.ts";

const WAYS_BACK: Record<string, (fleet: TestQueue, claim: Claim) => Promise<unknown>> = {
  "a release": ({ dispatcher }, claim) => dispatcher.release(claim),
  "a failure": ({ dispatcher }, claim) => dispatcher.fail(claim, new Error("no lift free")),
  "a hold": ({ dispatcher }, claim) => dispatcher.defer(claim, { until: START + MINUTE, reason: "parts" }),
  "its lease ending": async () => {},
};

describe.each(Object.entries(WAYS_BACK))("an order that comes back by %s", (_, giveUp) => {
  test("is next if it is critical", async () => {
    const fleet = await openQueue();
    await fleet.producer.enqueueMany([
      order("old", "major", { reportedAt: START - 99 * HOUR }),
      order("it", "critical"),
    ]);
    await giveUp(fleet, (await fleet.dispatcher.claim()) as Claim);
    await fleet.producer.enqueue(order("newer", "critical"));
    await fleet.advance(MINUTE);
    expect(await drain(fleet.dispatcher)).toEqual(["it", "newer", "old"]);
  });

  test("is in its old place if it is minor", async () => {
    const fleet = await openQueue();
    await fleet.producer.enqueueMany([order("it", "minor"), order("behind", "minor")]);
    await giveUp(fleet, (await fleet.dispatcher.claim()) as Claim);
    await fleet.producer.enqueue(order("ahead", "minor", { reportedAt: START - SECOND }));
    await fleet.advance(MINUTE);
    expect(await drain(fleet.dispatcher)).toEqual(["ahead", "it", "behind"]);
  });
});

test("a slow holder can do nothing once its successor has the order, even under the same name", async () => {
  const { queue, producer, dispatcher, advance } = await openQueue();
  await producer.enqueue(order("RO-1", "major"));
  const old = (await dispatcher.claim()) as Claim;
  await advance(MINUTE);
  const successor = (await dispatcher.claim()) as Claim;
  const attempts = [
    dispatcher.complete(old),
    dispatcher.renew(old),
    dispatcher.release(old),
    dispatcher.fail(old, "late"),
    dispatcher.defer(old, { reason: "parts" }),
    dispatcher.assign(old, { mechanic: "m-12" }),
  ];
  for (const error of await Promise.all(attempts.map(failureOf))) expect(error.code).toBe("STALE_TOKEN");
  await dispatcher.complete(successor);
  expect(await eventTypesOf(queue, "RO-1")).toEqual(["enqueued", "claimed", "lease-expired", "claimed", "completed"]);
});

test("in 1,000 races between a completion and the lease's end, one side wins and done stays done", async () => {
  const { queue, producer, dispatcher, advance } = await openQueue();
  const other = await openQueue({ redis: sharedRedisUrl(), queue: queue.name });
  const reaper = new Scheduler(other.queue);
  const holder = new Dispatcher(queue, { leaseMs: 1 });
  const wins = { holder: 0, reaper: 0 };
  await producer.enqueueMany(Array.from({ length: 1000 }, (_, index) => order(`RO-${index}`, "critical")));
  for (let round = 0; round < 50; round++) {
    const claims = (await Promise.all(Array.from({ length: 20 }, () => holder.claim()))) as Claim[];
    await advance(1);
    // The leases have just ended. Completions leave one by one, and the sweep sets off from a different place among them.
    const races: Promise<unknown>[] = [];
    for (const [index, claim] of claims.entries()) {
      if (index === round % 20) races.push(reaper.sweep());
      const won = () => wins.holder++;
      const lost = (error: BaylineError) => expect(error.code, `race ${wins.reaper++}`).toBe("STALE_TOKEN");
      races.push(holder.complete(claim).then(won, lost));
      await new Promise(setImmediate);
    }
    await Promise.all(races);
    const returned = Array.from({ length: (await queue.stats()).waiting - (980 - 20 * round) }, () =>
      dispatcher.claim(),
    );
    await Promise.all((await Promise.all(returned)).map((claim) => dispatcher.complete(claim as Claim)));
  }
  await advance(HOUR);
  expect(await dispatcher.claim()).toBeNull();
  const events = await queue.events({ limit: 10_000 });
  const completed = events.filter(({ type }) => type === "completed").map(({ orderId }) => orderId);
  expect([completed.length, new Set(completed).size]).toEqual([1000, 1000]);
  expect(events.filter(({ type }) => type === "lease-expired")).toHaveLength(wins.reaper);
  expect(Math.min(wins.holder, wins.reaper)).toBeGreaterThan(0);
  await expectKeysToAgree(queue);
});
