import { Dispatcher, Scheduler } from "bayline";
import { expect, test, vi } from "vitest";
import { storeOf } from "../../packages/store/src/index.ts";
import { checkAgreement } from "../support/agreement.ts";
import { DAY, HOUR, idsOf, openQueue, order, START } from "../support/index.ts";

async function countEvents(queue, wanted) {
  return (await queue.events({ limit: 10_000 })).filter(({ type }) => type === wanted).length;
}

test("orders of one instant, more than one call can sweep, each rise once, whatever their sites and skills", async () => {
  const { queue, producer, advance } = await openQueue();
  const kinds = [{}, { sites: ["reno", "elko"] }, { skills: ["air"] }];
  await producer.enqueueMany(
    Array.from({ length: 900 }, (_, index) => order(`RO-${index}`, "major", kinds[index % 3])),
  );
  await advance(DAY - 1);
  expect(await new Scheduler(queue).sweep()).toEqual({ swept: 0 });
  await advance(1);
  expect(await new Scheduler(queue).sweep()).toEqual({ swept: 900 });
  expect(await countEvents(queue, "promoted")).toBe(900);
  expect(await checkAgreement(queue)).toEqual([]);
});

test("a sweep announces the breach of an order that is held, deferred, or reported late", async () => {
  const { queue, producer, advance } = await openQueue();
  const dispatcher = new Dispatcher(queue, { leaseMs: HOUR });
  const reportedAt = START - 3.5 * HOUR;
  await new Scheduler(queue).sweep();
  await producer.enqueueMany(["assigned", "claimed", "deferred"].map((id) => order(id, "critical", { reportedAt })));
  await producer.enqueue(order("waiting", "major", { reportedAt: START - 3 * DAY + 1 }));
  await producer.enqueue(order("late already", "minor", { reportedAt: START - 40 * DAY }));
  await dispatcher.assign(await dispatcher.claim(), { mechanic: "m-12" });
  await dispatcher.claim();
  await producer.defer("deferred", { reason: "parts", until: START + DAY });
  await advance(HOUR / 2);
  await new Scheduler(queue).sweep();
  expect(await countEvents(queue, "sla-breached")).toBe(5);
});

test("with no sweep, late orders are listed whatever their state, and after the policy has changed", async () => {
  const { queue, producer, dispatcher, advance } = await openQueue();
  await producer.enqueueMany([order("lapsed", "critical"), order("critical", "critical", { sites: ["reno"] })]);
  await dispatcher.claim();
  await producer.enqueueMany(Array.from({ length: 600 }, (_, index) => order(`RO-${1000 + index}`, "major")));
  await producer.enqueue(order("minor", "minor"));
  await advance(3 * DAY);
  const late = idsOf(await queue.list({ only: "breached", limit: 0 }));
  expect([late.length, ...late.slice(0, 3)]).toEqual([602, "critical", "lapsed", "RO-1000"]);
  await queue.setPolicy({ majorSlaMs: 10 * DAY });
  await queue.setPolicy({ majorSlaMs: 20 * DAY });
  expect(idsOf(await queue.list({ only: "breached", limit: 0 }))).toEqual(late);
  await new Scheduler(queue).sweep();
  expect(idsOf(await queue.list({ only: "breached", limit: 0 }))).toEqual(late);
});

test("with no sweep, stats count late orders in every state, however many they are", async () => {
  const { queue, producer, dispatcher, advance } = await openQueue();
  await producer.enqueueMany(["assigned", "lapsed", "held", "waiting"].map((id) => order(id, "critical")));
  await producer.enqueueMany([
    order("own deadline", "minor", { slaDeadline: START + HOUR, sites: ["elko"] }),
    order("only risen", "major", { slaDeadline: START + 9 * DAY }),
  ]);
  await dispatcher.assign(await dispatcher.claim(), { mechanic: "m-12" });
  await dispatcher.claim();
  await producer.defer("held", { reason: "parts" });
  await advance(4 * HOUR - 1);
  expect((await queue.stats()).breached).toBe(1);
  await advance(1);
  expect((await queue.stats({ sites: ["reno"] })).breached).toBe(4);
  await advance(DAY);
  await producer.note("waiting", "announces its breach");
  await queue.setPolicy({ criticalSlaMs: 10 * DAY });
  expect(await queue.stats()).toMatchObject({ breached: 5, sweptAt: null });

  await producer.enqueueMany(Array.from({ length: 600 }, (_, index) => order(`RO-${index}`, "major")));
  await advance(3 * DAY);
  expect(await queue.stats()).toMatchObject({ breached: 605 });
  expect(await queue.count({ only: "breached", site: "reno" })).toBe(604);
  const [during] = await Promise.all([queue.stats(), new Scheduler(queue).sweep()]);
  expect(during.breached).toBe(605);
  expect(await queue.stats()).toMatchObject({ breached: 605 });
});

test("stats read none of the data of orders that are late, or that time has freed", async () => {
  const { queue, producer, advance } = await openQueue();
  const bulky = { data: "x".repeat(10_000), sites: ["Reno"], skills: ["Weld"] };
  await producer.enqueueMany([
    order("late", "critical", bulky),
    ...Array.from({ length: 600 }, (_, n) => order(`${n}`, "minor", { ...bulky, notBefore: START + HOUR })),
  ]);
  await advance(DAY);
  const reads = vi.spyOn(storeOf(queue), "read");
  expect(await queue.stats({ sites: ["reno"] })).toMatchObject({ waiting: 601, breached: 1 });
  const replies = await Promise.all(reads.mock.results.map(({ value }) => value));
  expect(JSON.stringify(replies).includes("xxxx")).toBe(false);
});

test("a repeated report gives the order's state as it now stands, after its deferral has ended", async () => {
  const { producer, advance } = await openQueue();
  const planned = { vehicle: "7", notBefore: START + HOUR };
  await producer.enqueueMany([order("a", "minor", planned), order("b", "minor", { ...planned, defectKey: "horn" })]);
  await advance(HOUR);
  expect(
    await producer.enqueueMany([order("a", "minor", planned), order("c", "minor", { ...planned, defectKey: "horn" })]),
  ).toMatchObject([
    { outcome: "duplicate", state: "waiting" },
    { outcome: "merged", state: "waiting" },
  ]);
});
