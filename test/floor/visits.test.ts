import { audit, Dispatcher } from "bayline";
import { expect, test } from "vitest";
import { DAY, drain, HOUR, idsOf, MINUTE, order, START } from "../support/index.ts";
import { onTruck, openShop } from "./shop.ts";

const aged = (ms) => ({ reportedAt: START - ms });

test("while a truck is in one shop, and for 30 minutes after, no other is given its routine orders", async () => {
  const { queue, producer, assigner, pass, advance } = await openShop({ r: {}, e: { site: "elko" } });
  await producer.enqueueMany([onTruck("reno", "major", ["reno"]), onTruck("elko", "major", ["elko"])]);
  expect(await pass()).toEqual(["reno to r"]);
  await producer.enqueue(onTruck("anywhere", "minor", [], { skills: [] }));
  expect(await assigner.next({ mechanic: "e" })).toBeNull();
  expect(await new Dispatcher(queue, { site: "elko" }).claim()).toBeNull();
  expect(await queue.list({ site: "elko" })).toMatchObject([{ visitSite: "reno" }, { visitSite: "reno" }]);
  expect((await queue.explain("elko")).expectedStart.reason).toBe("its vehicle is in the shop at reno");
  expect(await drain(new Dispatcher(queue))).toEqual(["anywhere"]);

  await advance(HOUR);
  await producer.complete("reno", { mechanic: "r" });
  await advance(30 * MINUTE - 1);
  expect(await pass()).toEqual([]);
  await advance(1);
  expect((await queue.get("elko")).visitSite).toBeNull();
  expect(await pass()).toEqual(["elko to e"]);
  const visits = (await queue.events()).filter(({ newVisit }) => newVisit);
  expect(visits.map(({ takenAt }) => takenAt)).toEqual(["reno", "elko"]);
});

test("recording a truck as gone ends its visit at once", async () => {
  const { producer, pass } = await openShop({ r: {}, e: { site: "elko" } });
  await producer.enqueueMany([onTruck("reno", "major", ["reno"]), onTruck("elko", "major", ["elko"])]);
  await pass();
  await producer.complete("reno", { mechanic: "r" });
  await producer.locate("00601", { at: "reno" });
  expect(await pass()).toEqual([]);
  await producer.locate("00601", { at: "elko" });
  expect(await pass()).toEqual(["elko to e"]);
});

test.each([
  ["a roster", { r: {}, e: { site: "elko" } }],
  ["no roster", {}],
])("of two sites that claimed before either assigned, the later is sent back, with %s", async (_, mechanics) => {
  const { queue, producer } = await openShop(mechanics);
  await producer.enqueueMany([onTruck("first", "major", []), onTruck("second", "major", [])]);
  const [reno, elko] = ["reno", "elko"].map((site) => new Dispatcher(queue, { site }));
  const [first, second] = [await reno.claim(), await elko.claim()];
  await reno.assign(first, { mechanic: "r" });
  await expect(elko.assign(second, { mechanic: "e" })).rejects.toThrow("vehicle 00601 is in the shop at reno");
  expect(await queue.get("second")).toMatchObject({ state: "deferred", deferredFor: "busy", failures: 0 });
});

test("a visit holds back neither a critical, which says where its truck is, nor an override", async () => {
  const { queue, producer, assigner, pass } = await openShop({ r: {}, e: { site: "elko" } });
  await producer.enqueueMany([onTruck("reno", "major", ["reno"]), onTruck("elko", "minor", ["elko"])]);
  await pass();
  await producer.enqueue(onTruck("critical", "critical", []));
  const { order: claimed } = await new Dispatcher(queue, { site: "elko" }).claim();
  expect(claimed).toMatchObject({ orderId: "critical", visitSite: "reno" });
  expect((await assigner.override("elko", { mechanic: "e", reason: "towed over" })).order.mechanic).toBe("e");
  await producer.complete("reno", { mechanic: "r" });
  expect((await queue.vehicle("00601")).visitSite).toBe("elko");
});

test("a truck that is in is finished first, and the event, the order and the audit say same-visit", async () => {
  const { queue, producer, assigner, pass } = await openShop({ r: {} });
  await producer.enqueueMany([
    onTruck("first", "minor", ["reno"], aged(3 * HOUR)),
    order("passed", "minor", aged(2 * HOUR)),
    onTruck("second", "minor", ["reno"], aged(HOUR)),
  ]);
  await pass();
  await producer.complete("first", { mechanic: "r" });
  expect((await queue.explain("second")).expectedStart.at).toBe(new Date(START).toISOString());
  expect((await assigner.next({ mechanic: "r" })).order).toMatchObject({ orderId: "second", sameVisit: true });
  expect((await queue.history("second")).at(-1)).toMatchObject({ type: "assigned", reason: "same-visit" });
  expect((await audit(queue, "passed")).ahead.map(({ cause }) => cause)).toEqual(["older", "same-visit"]);
});

test("finishing a truck passes no critical, and its minors pass no escalated major that the mechanic could take", async () => {
  const { producer, assigner, pass } = await openShop({ r: {} });
  await producer.enqueue(onTruck("first", "minor", []));
  await pass();
  await producer.enqueueMany([
    order("escalated, needs glass", "major", { ...aged(9 * DAY), skills: ["glass"] }),
    order("escalated", "major", aged(2 * DAY)),
    order("fresh major", "major", aged(HOUR)),
    onTruck("minor", "minor", []),
    onTruck("major", "major", []),
    order("critical", "critical"),
  ]);
  const taken = [];
  for (let job = { orderId: "first" }; job; job = (await assigner.next({ mechanic: "r" }))?.order) {
    await producer.complete(job.orderId, { mechanic: "r" });
    taken.push(job.orderId);
  }
  expect(taken).toEqual(["first", "critical", "major", "escalated", "minor", "fresh major"]);
});

test("at most 8 hours of a visit go out of turn, at 2 for a job with no estimate, and the truck stays with its shop", async () => {
  const { queue, producer, assigner } = await openShop({ r: { capacity: 30 } });
  await producer.enqueueMany([
    onTruck("first", "minor", [], aged(2 * HOUR)),
    order("passed", "minor", aged(HOUR)),
    ...Array.from({ length: 40 }, (_, index) => onTruck(`RO-${index}`, "minor", [])),
  ]);
  const given = await assigner.pass();
  expect(idsOf(given).indexOf("passed")).toBe(5);
  expect(given.filter(({ sameVisit }) => sameVisit)).toHaveLength(4);
  expect(given).toHaveLength(30);
  expect(await new Dispatcher(queue, { site: "elko" }).claim()).toBeNull();
});

test("a job too long for what is left of the visit waits its turn, and a shorter one behind it does not", async () => {
  const { producer, assigner } = await openShop({ r: { capacity: 9 } });
  const hours = { paint: 30, clutch: 5, tyres: 4, wiper: 3 };
  await producer.enqueueMany([
    onTruck("first", "major", [], aged(2 * HOUR)),
    order("brakes", "major", aged(HOUR)),
    ...Object.entries(hours).map(([id, length]) => onTruck(id, "minor", [], { estimatedMinutes: length * 60 })),
  ]);
  expect(idsOf(await assigner.pass())).toEqual(["first", "clutch", "wiper", "brakes", "paint", "tyres"]);
});

test("a corrected estimate decides whether a job fits the visit", async () => {
  const { producer, assigner, pass } = await openShop({ r: {} });
  await producer.enqueueMany([
    onTruck("first", "major", []),
    order("brakes", "major"),
    onTruck("paint", "minor", [], { estimatedMinutes: 1800 }),
  ]);
  await pass();
  await producer.update("paint", { estimatedMinutes: 18 });
  await producer.complete("first", { mechanic: "r" });
  expect((await assigner.next({ mechanic: "r" })).order.orderId).toBe("paint");
});

test("finishing a truck passes no part-done order and no near hard deadline", async () => {
  const { producer, assigner, roster, pass } = await openShop({ r: {} });
  await producer.enqueue(order("begun", "minor"));
  await pass();
  await producer.start("begun", { mechanic: "r" });
  await producer.release("begun", { mechanic: "r" });
  await producer.enqueueMany([
    onTruck("first", "minor", []),
    onTruck("second", "major", []),
    order("escalated", "major", aged(2 * DAY)),
    order("inspection", "minor", { slaDeadline: START + DAY, hardDeadline: true }),
  ]);
  await assigner.override("first", { mechanic: "r", reason: "it is here" });
  await roster.add({ name: "r", site: "reno", capacity: 5 });
  expect(idsOf(await assigner.pass())).toEqual(["inspection", "begun", "second", "escalated"]);
});

test("plain claims keep their turn, and so does assignment with finishVisits off", async () => {
  const { queue, producer, pass } = await openShop({ r: {} });
  await producer.enqueue(onTruck("first", "minor", []));
  await pass();
  await producer.enqueueMany([order("a", "minor"), order("b", "minor"), onTruck("second", "minor", [])]);
  await producer.complete("first", { mechanic: "r" });
  expect((await new Dispatcher(queue, { site: "reno" }).claim()).order.orderId).toBe("a");
  expect((await queue.setPolicy({ finishVisits: false })).finishVisits).toBe(false);
  expect(await pass()).toEqual(["b to r"]);
});

test("a truck with 1,200 open orders keeps no other shop from its work, and is free again afterwards", async () => {
  const { queue, producer, pass, advance } = await openShop({ r: {}, e: { site: "elko" } });
  await producer.enqueueMany([
    onTruck("reno", "major", ["reno"], aged(2 * HOUR)),
    ...Array.from({ length: 1200 }, (_, index) => onTruck(`RO-${index}`, "major", ["elko"], aged(HOUR))),
    ...["a", "b"].map((id) => order(id, "minor", { sites: ["elko"] })),
  ]);
  expect(await pass()).toEqual(["reno to r", "a to e"]);
  const elko = new Dispatcher(queue, { site: "elko" });
  expect(await drain(elko)).toEqual(["b"]);
  await producer.complete("reno", { mechanic: "r" });
  await advance(30 * MINUTE);
  expect((await elko.claim()).order.orderId).toBe("RO-0");
});

test("a job that is moved to another vehicle takes its visit along", async () => {
  const { producer, pass, advance } = await openShop({ r: {}, e: { site: "elko" } });
  await producer.enqueueMany([onTruck("mistyped", "major", ["reno"]), onTruck("elko", "minor", ["elko"])]);
  await pass();
  await producer.enqueue(order("other", "major", { vehicle: "00602", sites: ["elko"] }));
  await producer.update("mistyped", { vehicle: "00602" });
  await advance(30 * MINUTE);
  expect(await pass()).toEqual(["elko to e"]);
});
