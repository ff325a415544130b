import { audit, Dispatcher, Producer } from "bayline";
import { expect, test } from "vitest";
import { withContext } from "../../packages/store/src/index.ts";
import { checkAgreement } from "../support/agreement.ts";
import { DAY, drain, HOUR, idsOf, MINUTE, order, START } from "../support/index.ts";
import { openServer } from "../support/server.ts";
import { onTruck, openShop } from "./shop.ts";

const TRUCK = "00601";
const THREE_SHOPS = { r: {}, e: { site: "elko" }, w: { site: "wells" } };
const iso = (ms) => new Date(START + ms).toISOString();
const needingAPerson = async (queue, site?) => idsOf(await queue.list({ only: "truck-elsewhere", site }));

test("a recorded arrival keeps a truck's routine orders from other sites until it is changed, and a long wait is shown", async () => {
  const { queue, producer, pass, advance } = await openShop(THREE_SHOPS);
  await producer.enqueueMany([onTruck("reno", "major", ["reno"]), onTruck("either", "minor", ["reno", "elko"])]);
  await advance(DAY);
  await producer.locate(TRUCK, { at: "elko" });
  expect(await drain(new Dispatcher(queue, { site: "reno" }))).toEqual([]);
  expect(await pass()).toEqual(["either to e"]);
  await producer.complete("either", { mechanic: "e" });
  expect((await queue.explain("reno")).expectedStart).toEqual({
    at: null,
    reason: "its vehicle is in the shop at elko",
  });
  await advance(3 * DAY - 1);
  await producer.note("reno", { note: "still waiting" });
  expect(await needingAPerson(queue)).toEqual([]);
  await advance(1);
  expect(await queue.list({ only: "truck-elsewhere" })).toMatchObject([{ orderId: "reno", elsewhereSince: iso(DAY) }]);
  expect(await pass()).toEqual([]);
  expect(await checkAgreement(queue)).toEqual([]);
  await producer.locate(TRUCK, "unknown");
  expect(await needingAPerson(queue)).toEqual([]);
  expect(await pass()).toEqual(["reno to r"]);
});

/** The truck is recorded at Elko, and a day later Reno has an order for it. */
async function openRecordedAtElko() {
  const shop = await openShop(THREE_SHOPS);
  await shop.producer.locate(TRUCK, { at: "elko" });
  await shop.advance(DAY);
  await shop.producer.enqueue(onTruck("reno", "major", ["reno"]));
  return shop;
}

test("an arrival that nobody ends lapses once it has kept another site waiting a week, and an event says so", async () => {
  const { queue, pass, advance } = await openRecordedAtElko();
  await advance(7 * DAY - 1);
  expect([await pass(), await needingAPerson(queue)]).toEqual([[], ["reno"]]);
  await advance(1);
  expect([(await queue.vehicle(TRUCK)).whereabouts, await needingAPerson(queue)]).toEqual(["unknown", []]);
  expect(await pass()).toEqual(["reno to r"]);
  expect((await queue.events()).filter(({ type }) => type === "vehicle-changed")).toMatchObject([
    { change: "at" },
    { change: "unknown", vehicle: TRUCK, by: "clock", reason: expect.stringContaining("another site waited") },
  ]);
  expect(await checkAgreement(queue)).toEqual([]);
});

test("an arrival that keeps no other site waiting never lapses", async () => {
  const { queue, producer, advance } = await openRecordedAtElko();
  await producer.update("reno", { sites: ["reno", "elko"] });
  await advance(90 * DAY);
  expect((await queue.vehicle(TRUCK)).site).toBe("elko");
});

test("recording an arrival again gives it another week", async () => {
  const { producer, pass, advance } = await openRecordedAtElko();
  await advance(6 * DAY);
  await producer.locate(TRUCK, { at: "elko" });
  await advance(7 * DAY - 1);
  expect(await pass()).toEqual([]);
  await advance(1);
  expect(await pass()).toEqual(["reno to r"]);
});

test("a truck with unfinished work stays where it is recorded, until a week after that work is done", async () => {
  const { producer, pass, advance } = await openRecordedAtElko();
  await producer.enqueue(onTruck("engine", "major", ["elko"]));
  await pass();
  await producer.start("engine", { mechanic: "e" });
  await producer.defer("engine", { mechanic: "e", reason: "parts", vehicleStays: true });
  await advance(30 * DAY);
  await producer.resume("engine");
  expect(await pass()).toEqual(["engine to e"]);
  await producer.complete("engine", { mechanic: "e" });
  await advance(7 * DAY - 1);
  expect(await pass()).toEqual([]);
  await advance(1);
  expect(await pass()).toEqual(["reno to r"]);
});

test("a truck that is only parked at a site does not go out of turn there", async () => {
  const { producer, pass } = await openShop({ r: {} });
  await producer.enqueueMany([order("first", "major"), onTruck("parked", "minor", [])]);
  await producer.locate(TRUCK, { at: "reno" });
  expect(await pass()).toEqual(["first to r"]);
});

test("three criticals on one truck stay with the shop that gets the first, and hold up no other critical", async () => {
  const { producer, assigner, roster, pass } = await openShop(THREE_SHOPS);
  await producer.enqueueMany([...["a", "b", "c"].map((id) => onTruck(id, "critical", [])), order("other", "critical")]);
  expect(await pass()).toEqual(["a to e", "other to r"]);
  expect(await assigner.next({ mechanic: "w" })).toBeNull();
  await producer.enqueue(order("routine", "minor"));
  expect(await pass()).toEqual(["routine to w"]);
  expect(await roster.interruptions()).toEqual([]);
  await expect(assigner.swap("b", { mechanic: "w" })).rejects.toThrow("is at elko, where someone on duty could take");
  await producer.complete("a", { mechanic: "e" });
  expect(await pass()).toEqual(["b to e"]);
});

test("a truck with 1,200 criticals keeps them all at one shop, and the others go on with their work", async () => {
  const { producer, pass } = await openShop(THREE_SHOPS);
  const criticals = Array.from({ length: 1200 }, (_, index) => onTruck(`RO-${index}`, "critical", []));
  await producer.enqueueMany([...criticals, order("other", "critical"), order("routine", "minor")]);
  expect(await pass()).toEqual(["RO-0 to e", "other to r", "routine to w"]);
});

test("a swap is offered where the truck is, though another shop is idle", async () => {
  const { producer, roster, pass } = await openShop(THREE_SHOPS);
  await producer.enqueue(onTruck("routine", "minor", ["reno"]));
  await pass();
  await producer.enqueue(onTruck("critical", "critical", ["reno", "elko"]));
  expect(await pass()).toEqual([]);
  expect(await roster.interruptions()).toMatchObject([{ critical: { orderId: "critical" }, mechanic: "r" }]);
});

test("swaps for one truck's criticals are offered at one shop", async () => {
  const { producer, roster, pass } = await openShop(THREE_SHOPS);
  await producer.enqueueMany(["x", "y", "z"].map((id) => order(id, "minor")));
  await pass();
  await producer.enqueueMany(["a", "b"].map((id) => onTruck(id, "critical", [])));
  expect(await roster.interruptions()).toHaveLength(1);
});

test.each([
  ["lacks the skill", {}, []],
  ["is kept for other bands", { skills: ["air"], bands: ["minor"] }, []],
  ["is off duty", { skills: ["air"] }, ["r"]],
])("a critical goes to another shop when the one there %s, and both are shown the clash", async (_, r, off) => {
  const { queue, producer, roster, pass } = await openShop({ r, e: { site: "elko", skills: ["air"] } });
  await producer.enqueue(onTruck("routine", "minor", ["reno"]));
  await pass();
  await producer.start("routine", { mechanic: "r" });
  for (const name of off) await roster.off(name);
  await producer.enqueue(onTruck("critical", "critical", ["reno", "elko"], { skills: ["air"] }));
  expect(await pass()).toEqual(["critical to e"]);
  const clash = { clashSites: ["reno", "elko"] };
  expect(await queue.vehicle(TRUCK)).toMatchObject({ ...clash, orders: [clash, clash] });
  expect(await needingAPerson(queue, "reno")).toEqual(["critical", "routine"]);
  expect(await needingAPerson(queue, "elko")).toEqual(["critical"]);
  await producer.complete("critical", { mechanic: "e" });
  expect(await needingAPerson(queue)).toEqual([]);
});

test("a swap within the shop that has the truck leaves the truck there", async () => {
  const { queue, producer, assigner, pass } = await openShop(THREE_SHOPS);
  await producer.enqueue(onTruck("routine", "minor", ["reno"]));
  await pass();
  await producer.enqueueMany([onTruck("elko", "critical", ["elko"]), onTruck("reno", "critical", ["reno"])]);
  expect(await pass()).toEqual(["elko to e"]);
  await assigner.swap("reno");
  expect((await queue.vehicle(TRUCK)).clashSites).toEqual(["reno", "elko"]);
  expect((await queue.history("reno")).at(-1).newVisit).toBeUndefined();
});

test("the audit blames a truck's absence only until its return", async () => {
  const { queue, producer, advance } = await openShop({});
  await producer.enqueueMany([
    onTruck("waits", "major", [], { skills: ["air"] }),
    order("a", "minor"),
    order("b", "minor"),
  ]);
  await producer.locate(TRUCK, { awayUntil: START + HOUR });
  const dispatcher = new Dispatcher(queue, { leaseMs: DAY });
  await dispatcher.claim();
  await advance(HOUR);
  await dispatcher.claim();
  expect((await audit(queue, "waits")).ahead.map(({ cause }) => cause)).toEqual(["vehicle-away", "could-not-take"]);
});

const causesFor = async (queue, id) =>
  (await audit(queue, id)).ahead.map(({ orderId, cause }) => `${orderId} ${cause}`);

test("the audit blames a visit to another site, though it began before the order came, and only until it ends", async () => {
  const { queue, producer, pass, advance } = await openShop({ r: {}, e: { site: "elko" } });
  await producer.enqueue(onTruck("at-elko", "major", ["elko"]));
  await pass();
  await advance(HOUR);
  await producer.enqueueMany([
    onTruck("waits", "major", ["reno"], { skills: ["air"] }),
    ...["during", "lingering", "after"].map((id) => order(id, "minor", { sites: ["reno"] })),
  ]);
  await pass();
  await producer.complete("at-elko", { mechanic: "e" });
  for (const [id, ms] of [
    ["during", 30 * MINUTE - 1],
    ["lingering", 1],
  ]) {
    await advance(ms);
    await producer.complete(id, { mechanic: "r" });
    await pass();
  }
  expect(await causesFor(queue, "waits")).toEqual([
    "during vehicle-away",
    "lingering vehicle-away",
    "after could-not-take",
  ]);
});

test("the audit blames another site's turn, and a critical's being kept with its truck", async () => {
  const { queue, producer, roster, pass } = await openLongVisit();
  await roster.off("e");
  await producer.enqueueMany([onTruck("kept", "critical", []), order("at-wells", "minor", { sites: ["wells"] })]);
  expect(await pass()).toEqual(["at-wells to w"]);
  expect(await causesFor(queue, "kept")).toEqual(["at-wells vehicle-away"]);
  await producer.cancel("kept", { reason: "not needed" });
  await producer.complete("second", { mechanic: "r" });
  await producer.enqueue(order("at-reno", "minor", { sites: ["reno"] }));
  expect(await pass()).toEqual(["at-reno to r"]);
  expect((await causesFor(queue, "third")).at(-1)).toBe("at-reno vehicle-away");
});

test("the audit says that a swap went first because it was critical", async () => {
  const { queue, producer, assigner, pass } = await openShop({ r: {} });
  await producer.enqueue(order("interrupted", "major"));
  await pass();
  await producer.enqueue(order("brakes", "critical"));
  await assigner.swap("brakes", { by: "foreman" });
  expect((await audit(queue, "interrupted")).ahead).toMatchObject([{ cause: "critical", override: { by: "foreman" } }]);
});

test("an override passes a recorded arrival, and a claimer's hand-over does not", async () => {
  const { queue, producer, assigner } = await openShop(THREE_SHOPS);
  await producer.enqueueMany([onTruck("claimed", "major", ["reno"]), onTruck("anywhere", "minor", [])]);
  const reno = new Dispatcher(queue, { site: "reno" });
  const claim = await reno.claim();
  await producer.locate(TRUCK, { at: "elko" });
  await expect(reno.assign(claim, { mechanic: "r" })).rejects.toThrow("is in the shop at elko");
  const { order: job } = await assigner.override("anywhere", { mechanic: "r", reason: "it is being towed here" });
  expect(job).toMatchObject({ mechanic: "r", vehicleSite: "elko", clashSites: ["elko", "reno"] });
});

/** Reno has had the truck for 3 days, with more to do on it, while Elko waits. */
async function openLongVisit() {
  const shop = await openShop(THREE_SHOPS);
  await shop.producer.enqueueMany([
    ...["first", "second", "third"].map((id) => onTruck(id, "major", ["reno"])),
    onTruck("elko", "minor", ["elko"]),
  ]);
  await shop.pass();
  await shop.advance(3 * DAY - 1);
  await shop.producer.complete("first", { mechanic: "r" });
  expect(await shop.pass()).toEqual(["second to r"]);
  await shop.advance(1);
  return shop;
}

test("a visit of 3 days ends with the job in hand, and the site that waited has the next turn", async () => {
  const { queue, producer, roster, pass, advance } = await openLongVisit();
  await roster.add({ name: "r2", site: "reno" });
  expect((await queue.explain("third")).expectedStart.reason).toBe("another site has the next turn for its vehicle");
  expect(await pass()).toEqual([]);
  await roster.off("e");
  await producer.complete("second", { mechanic: "r" });
  await advance(2 * DAY);
  expect(await pass()).toEqual([]);
  expect(await checkAgreement(queue)).toEqual([]);
  await roster.on("e");
  expect(await pass()).toEqual(["elko to e"]);
  await producer.complete("elko", { mechanic: "e" });
  await advance(30 * MINUTE);
  expect(await pass()).toEqual(["third to r2"]);
});

test("a truck is not kept for a site where nobody could do its work, until someone there can", async () => {
  const { queue, producer, roster, pass } = await openLongVisit();
  await producer.update("elko", { skills: ["weld"] });
  await producer.complete("second", { mechanic: "r" });
  expect(await pass()).toEqual(["third to r"]);
  await producer.enqueue(onTruck("fourth", "major", ["reno"]));
  await producer.complete("third", { mechanic: "r" });
  await roster.add({ name: "e", site: "elko", skills: ["weld"] });
  expect(await pass()).toEqual(["elko to e"]);
  expect(await checkAgreement(queue)).toEqual([]);
});

test("a site that has no roster gets its turn, since a program may serve it", async () => {
  const { queue, producer, roster, pass } = await openLongVisit();
  await roster.remove("e");
  await producer.complete("second", { mechanic: "r" });
  expect(await pass()).toEqual([]);
  expect((await new Dispatcher(queue, { site: "elko" }).claim()).order.orderId).toBe("elko");
});

test("a site keeps its turn from its claim to its hand-over", async () => {
  const { queue, producer, pass } = await openLongVisit();
  await producer.complete("second", { mechanic: "r" });
  const elko = new Dispatcher(queue, { site: "elko" });
  const claim = await elko.claim();
  expect(await pass()).toEqual([]);
  expect((await elko.assign(claim, { mechanic: "e" })).visitSite).toBe("elko");
});

test.each([
  ["takes no turn for 3 days", ({ advance }) => advance(3 * DAY)],
  ["no longer has an order", ({ producer }) => producer.cancel("elko", { reason: "not needed" })],
])("the first site goes on if the other %s", async (_, meanwhile) => {
  const shop = await openLongVisit();
  await shop.roster.off("e");
  await shop.producer.complete("second", { mechanic: "r" });
  expect(await shop.pass()).toEqual([]);
  await meanwhile(shop);
  expect(await shop.pass()).toEqual(["third to r"]);
});

test("going away puts back unstarted routine jobs, and from its return the truck's orders go out again", async () => {
  const { queue, producer, pass, advance } = await openShop({ r: { capacity: 3 } });
  await producer.enqueueMany([
    onTruck("road", "critical", []),
    onTruck("begun", "major", []),
    onTruck("next", "minor", []),
  ]);
  await pass();
  await producer.start("begun", { mechanic: "r" });
  await expect(producer.locate(TRUCK, { awayUntil: START })).rejects.toThrow("awayUntil has already passed");
  await producer.locate(TRUCK, { awayUntil: iso(DAY) });
  expect(await queue.vehicle(TRUCK)).toMatchObject({
    whereabouts: "away",
    awayUntil: iso(DAY),
    orders: [{ state: "assigned" }, { state: "assigned" }, { state: "waiting", vehicleAwayUntil: iso(DAY) }],
  });
  await advance(DAY - 1);
  expect(await pass()).toEqual([]);
  await advance(1);
  expect(await queue.get("next")).toMatchObject({ vehicleAway: false, vehicleAwayUntil: null });
  expect((await queue.vehicle(TRUCK)).whereabouts).toBe("unknown");
  expect(await pass()).toEqual(["next to r"]);
  expect(await checkAgreement(queue)).toEqual([]);
});

test("with no sweep or claim, counts and lists follow a truck's return, and the lapse of its arrival", async () => {
  const { queue, producer, advance } = await openRecordedAtElko();
  await producer.enqueueMany([onTruck("anywhere", "minor", []), order("away", "minor", { skills: ["weld"] })]);
  await producer.locate("truck-away", { awayUntil: START + 8 * DAY });
  const atWells = async () => [
    (await queue.stats({ sites: ["wells"] })).waiting,
    idsOf(await queue.list({ site: "wells" })),
  ];
  await advance(7 * DAY - 1);
  expect(await queue.stats()).toMatchObject({ vehicleAway: 1, unserviceable: 0, waiting: 3 });
  expect(await atWells()).toEqual([1, ["away"]]);
  await advance(1);
  expect(await queue.stats()).toMatchObject({ vehicleAway: 0, unserviceable: 1, waiting: 3 });
  expect(await atWells()).toEqual([2, ["anywhere", "away"]]);
  expect(idsOf(await queue.list({ only: "unserviceable" }))).toEqual(["away"]);
});

test("a hold can record that the truck stays, or that it has left and is free for other sites", async () => {
  const { queue, producer, pass, advance } = await openShop(THREE_SHOPS);
  await producer.enqueueMany([onTruck("reno", "major", ["reno"]), onTruck("elko", "minor", ["elko"])]);
  const hold = { mechanic: "r", reason: "parts" };
  await expect(producer.defer("reno", { reason: "parts", vehicleStays: true })).rejects.toThrow(
    "no mechanic at a known",
  );
  await pass();
  await producer.defer("reno", { ...hold, until: START + HOUR, vehicleStays: true });
  await advance(HOUR - 1);
  expect(await pass()).toEqual([]);
  await advance(1);
  expect(await pass()).toEqual(["reno to r"]);
  await producer.defer("reno", { ...hold, until: START + DAY, vehicleStays: false });
  expect(await queue.vehicle(TRUCK)).toMatchObject({ whereabouts: "unknown", visitSite: null });
  expect(await pass()).toEqual(["elko to e"]);
});

test("over HTTP a truck is given a time of return", async () => {
  const { api } = await openServer();
  const { body } = await api("PUT /v1/vehicles/7/whereabouts", { awayUntil: iso(DAY) });
  expect(body).toMatchObject({ whereabouts: "away", awayUntil: iso(DAY) });
  expect((await api("PUT /v1/vehicles/7/whereabouts", { awayUntil: "soon" })).body.detail).toMatch(/^awayUntil/);
});

test("a truck that leaves at a hold takes its unstarted routine jobs with it", async () => {
  const shop = await openShop({ ...THREE_SHOPS, r2: {} });
  await shop.producer.enqueueMany([
    ...["begun", "unstarted"].map((id) => onTruck(id, "major", ["reno"])),
    onTruck("elko", "critical", ["elko"], { notBefore: START + MINUTE }),
  ]);
  expect(await shop.pass()).toEqual(["begun to r", "unstarted to r2"]);
  await shop.producer.start("begun", { mechanic: "r" });
  await shop.producer.defer("begun", { mechanic: "r", reason: "parts", vehicleStays: false });
  await shop.advance(MINUTE);
  expect(await shop.pass()).toEqual(["elko to e"]);
  expect((await shop.queue.get("unstarted")).state).toBe("waiting");
  expect(await checkAgreement(shop.queue)).toEqual([]);
});

test.each([
  [{ awayUntil: START + DAY }, { whereabouts: "away", awayUntil: iso(DAY) }],
  [{ at: "elko" }, { orders: [{ vehicleSite: "elko" }] }],
])("a hold that says the truck does not stay keeps what is known of where it went: %o", async (where, known) => {
  const { queue, producer, pass } = await openShop(THREE_SHOPS);
  await producer.enqueue(onTruck("begun", "major", ["reno"]));
  await pass();
  await producer.start("begun", { mechanic: "r" });
  await producer.locate(TRUCK, where);
  await producer.defer("begun", { mechanic: "r", reason: "parts", vehicleStays: false });
  expect(await queue.vehicle(TRUCK)).toMatchObject(known);
});

test("the site that has a truck in can say that it leaves, though another site has an order for it", async () => {
  const { queue, producer, pass } = await openShop(THREE_SHOPS);
  await producer.enqueueMany([onTruck("reno", "major", ["reno"]), onTruck("elko", "minor", ["elko"])]);
  await pass();
  const as = (site) => new Producer(withContext(queue, { name: site, sites: [site] }));
  await expect(as("elko").locate(TRUCK, "away")).rejects.toThrow(TRUCK);
  await as("reno").defer("reno", { mechanic: "r", reason: "parts", vehicleStays: false });
  expect(await pass()).toEqual(["elko to e"]);
});
