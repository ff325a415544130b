// Something other than Bayline has deleted an order's record, and left its entries in the indexes.
import { Assigner, Roster, Scheduler } from "bayline";
import { expect, test } from "vitest";
import { checkAgreement } from "../support/agreement.ts";
import { DAY, drain, HOUR, idsOf, openQueue, order, rawClient, START } from "../support/index.ts";

function lose(queue, ...ids) {
  return rawClient().hdel(`bayline:{${queue.name}}:records`, ...ids);
}

test("claims and lists go on past waiting, deferred and claimed orders that have lost their records", async () => {
  const { queue, producer, dispatcher, advance } = await openQueue();
  await producer.enqueue(order("leased", "critical"));
  await dispatcher.claim();
  await producer.enqueueMany([
    order("first", "critical", { sites: ["reno", "elko"] }),
    order("planned", "critical", { notBefore: START + HOUR }),
    order("sound", "minor", { notBefore: START + HOUR }),
  ]);
  await lose(queue, "leased", "first", "planned");
  await advance(DAY);
  expect(idsOf(await queue.list())).toEqual(["sound"]);
  expect(await drain(dispatcher)).toEqual(["sound"]);
  expect(await checkAgreement(queue)).toContain("orders: lists first, which is no order");
});

test("assignment goes on past a lost order, on the same truck or in a mechanic's hands", async () => {
  const { queue, producer } = await openQueue();
  const [roster, assigner] = [new Roster(queue), new Assigner(queue)];
  await roster.add({ name: "Ana", site: "reno", capacity: 2 });
  await producer.enqueue(order("job", "critical"));
  await assigner.pass();
  await producer.enqueueMany([
    order("lost", "critical", { vehicle: "T1" }),
    order("sound", "minor", { vehicle: "T1" }),
  ]);
  await lose(queue, "job", "lost");
  await assigner.pass();
  expect(await queue.get("sound")).toMatchObject({ mechanic: "Ana" });
  await roster.remove("Ana");
  await producer.locate("truck-job", "away");
  expect(await queue.get("sound")).toMatchObject({ state: "waiting" });
});

test("a sweep goes on past lost orders, at a timer, at a milestone and after a new policy", async () => {
  const { queue, producer, advance } = await openQueue();
  await producer.enqueueMany([
    order("dated", "minor", { slaDeadline: START + HOUR }),
    order("plain", "minor"),
    order("sound", "minor"),
  ]);
  await lose(queue, "dated", "plain");
  await advance(6 * DAY);
  await new Scheduler(queue).sweep();
  await queue.setPolicy({ minorEscalatesAfterMs: 6 * DAY });
  await new Scheduler(queue).sweep();
  expect((await queue.history("sound")).map(({ lane }) => lane)).toEqual(["minor", "major", "escalated"]);
});

test("retention goes on past a lost closed order, and its defect can be reported again", async () => {
  const { queue, producer, dispatcher, advance } = await openQueue();
  await producer.enqueueMany([order("lost", "major", { defectKey: "horn" }), order("old", "minor")]);
  await drain(dispatcher);
  await lose(queue, "lost");
  await advance(732 * DAY);
  await new Scheduler(queue).prune();
  expect(await queue.get("old")).toBeNull();
  const again = order("again", "major", { vehicle: "truck-lost", defectKey: "horn" });
  expect(await producer.enqueue(again)).toMatchObject({ outcome: "created" });
});
