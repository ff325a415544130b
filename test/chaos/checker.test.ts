import { Assigner, Dispatcher, Roster, Scheduler } from "bayline";
import { expect, test } from "vitest";
import { readRecord } from "../../scripts/chaos/check/evidence.ts";
import { markOf } from "../../scripts/chaos/told.ts";
import { LEASE_MS, PROFILES, SWAP } from "../../scripts/chaos/workload.ts";
import { DAY, HOUR, START } from "../support/index.ts";
import { stage } from "./stage.ts";

test("a queue that keeps its promises passes, through aging, holds, lost leases and reserved bays", async () => {
  const { queue, producer, advance, enqueue, claim, verdict } = await stage();
  await enqueue("old-minor", "minor", { reportedAt: START - 30 * DAY + HOUR, sites: ["elko"] });
  await enqueue("major", "major", { sites: ["reno", "elko"] });
  await enqueue("brakes", "critical", { skills: ["brakes"] });
  await enqueue("held", "critical");
  await producer.defer("held", { reason: "parts", until: START + HOUR });
  const slow = await claim("elko.1");
  await advance(HOUR);
  await (await claim("minor-bay.1")).complete();
  await slow.complete();
  await (await claim()).complete();
  await claim();
  await new Scheduler(queue).sweep();
  expect(await verdict()).toMatchObject({
    findings: [],
    seen: { orders: 5, "orders closed": 2, claims: 4, "leases run out": 1, promotions: 1, "refusals among them": 1 },
  });
});

test("an acknowledged order, claim or completion that a failover drops is found lost", async () => {
  const { enqueue, claim, remember, found } = await stage();
  const failOver = await remember({ stream: true });
  await enqueue("RO-1", "critical");
  await (await claim()).complete();
  await failOver();
  expect(await found("lost")).toMatch(/RO-1 enqueued.*\nRO-1 claimed.*\nRO-1 completed/);
});

test("an order that is in the stream and in no key is found lost", async () => {
  const { enqueue, remember, found } = await stage();
  const forget = await remember();
  await enqueue("RO-1", "critical");
  await forget();
  expect(await found("lost")).toBe("RO-1 is in the stream, and not in orders");
});

test("an order completed twice is found", async () => {
  const { enqueue, claim, remember, found } = await stage();
  await enqueue("RO-1", "major");
  const { complete } = await claim();
  const forget = await remember();
  await complete();
  await forget();
  await complete();
  expect(await found("doubled")).toMatch(/RO-1 was completed by anywhere.1 when it was already completed/);
});

test("a resent write that takes effect again is found", async () => {
  const { producer, found } = await stage();
  await producer.note("first", markOf("1"));
  await producer.note("first", markOf("1"));
  expect(await found("doubled")).toBe("one write left 2 events: first noted (mark 1)");
});

test("an order given to a second holder is found", async () => {
  const { enqueue, claim, remember, found } = await stage();
  await enqueue("RO-1", "major");
  const forget = await remember();
  await claim("anywhere.1");
  await forget();
  await claim("anywhere.2");
  expect(await found("two holders")).toMatch(/RO-1 was claimed by anywhere.2 while claimed by anywhere.1/);
});

test.each(["anywhere.2", "anywhere.1"])(
  "an old token that still works once %s has the order is found",
  async (next) => {
    const { enqueue, advance, claim, remember, found } = await stage();
    await enqueue("RO-1", "major");
    const slow = await claim("anywhere.1");
    const forget = await remember();
    await advance(LEASE_MS);
    await claim(next);
    await forget();
    await slow.complete();
    expect(await found("two holders")).toMatch(/RO-1 was completed by anywhere.1, whose claim had ended/);
  },
);

test("a lease that is ended early, and a token issued twice, are found", async () => {
  const { queue, enqueue, advance, claim, told, found } = await stage();
  await enqueue("RO-1", "major");
  await new Dispatcher(queue, { name: "anywhere.2", leaseMs: LEASE_MS / 2 }).claim();
  await advance(LEASE_MS / 2);
  await claim();
  told.push(told.at(-1));
  expect(await found("two holders")).toMatch(/before the lease of anywhere.2 had run out\nthe token .* 2 times/);
});

test.each([
  ["critical passed", "a critical", "critical", {}],
  ["out of order", "an escalated minor", "minor", { reportedAt: START - 30 * DAY }],
  ["out of order", "an older major", "major", { reportedAt: START - 1 }],
  ["out of order", "a near hard deadline", "minor", { slaDeadline: START + 7 * DAY, hardDeadline: true }],
  ["out of order", "an earlier deadline", "major", { slaDeadline: START + HOUR }],
])("%s: a major claimed past %s is found", async (kind, _, band, more) => {
  const { enqueue, claim, remember, found } = await stage();
  await enqueue("taken", "major");
  const hide = await remember();
  await enqueue("passed", band, more);
  await hide();
  await claim();
  expect(await found(kind)).toMatch(`taken was claimed by anywhere.1 ahead of ${band} passed`);
});

test("an older minor claimed past a major whose wait counts for more is found", async () => {
  const { enqueue, claim, remember, found } = await stage();
  await enqueue("taken", "minor", { reportedAt: START - 59 * DAY });
  const hide = await remember();
  await enqueue("passed", "major", { reportedAt: START - 2 * DAY });
  await hide();
  await claim();
  expect(await found("out of order")).toMatch("taken was claimed by anywhere.1 ahead of major passed");
});

test("a score that a sweep should have moved at a step is found", async () => {
  const { queue, advance, redis, key, enqueue, found } = await stage();
  await enqueue("RO-1", "major", { reportedAt: START - DAY });
  const [member, score] = (await redis.zrange(key("queue"), 0, 0, "WITHSCORES")).flat();
  await advance(DAY);
  await new Scheduler(queue).sweep();
  expect(await found("keys disagree")).toBe("");
  await redis.zadd(key("queue"), score, member);
  expect(await found("keys disagree")).toMatch(/queue: .*RO-1 is \d+, and the stream makes it/);
});

test("a claim past an equal order that arrived earlier is found", async () => {
  const { producer, enqueue, claim, found } = await stage();
  await enqueue("passed", "major");
  await enqueue("taken", "major");
  await producer.defer("passed", { reason: "parts" });
  await claim();
  const dropHold = (evidence) => {
    evidence.events = evidence.events.filter(({ type }) => type !== "deferred");
  };
  expect(await found("out of order", dropHold)).toMatch("ahead of major passed");
});

test("routine work claimed past a critical whose hold has ended, though no event says so, is found", async () => {
  const { producer, advance, enqueue, claim, remember, found } = await stage();
  await enqueue("taken", "major");
  const hide = await remember();
  await enqueue("passed", "critical");
  await producer.defer("passed", { reason: "parts", until: START + HOUR });
  await hide();
  await advance(HOUR);
  await claim();
  expect(await found("critical passed")).toMatch("ahead of critical passed");
});

test("a claim outside the claimer's site or skills is found", async () => {
  const { queue, enqueue, found } = await stage();
  await enqueue("RO-1", "major", { sites: ["reno"] });
  await new Dispatcher(queue, { ...PROFILES.anywhere, name: "elko.1" }).claim();
  expect(await found("out of order")).toMatch("RO-1 was claimed by elko.1, who may not take it");
});

test("a write that took effect though its client was told of a refusal is found", async () => {
  const { enqueue, claim, told, found } = await stage();
  await enqueue("RO-1", "major");
  await (await claim()).complete();
  told.at(-1).done = false;
  expect(await found("refused but done")).toMatch("RO-1 completed");
});

test.each([
  ["queue", /queue: \S+:first is absent, and the stream/],
  ["status", /status: first is absent, and the stream/],
  ["counts", /counts: waiting:minor is absent, and the stream/],
  ["routes", /routes: lacks order first/],
])("a damaged %s key is found", async (name, finding) => {
  const { redis, key, found } = await stage();
  await redis.del(key(name));
  expect(await found("keys disagree")).toMatch(finding);
});

test("a visit keeps a truck's routine work from another site, and a claim or a job that ignores it is found", async () => {
  const { queue, enqueue, claim, advance, verdict, found } = await stage();
  await enqueue("in-the-shop", "critical", { vehicle: "truck", sites: ["reno"] });
  await enqueue("kept", "major", { vehicle: "truck" });
  await enqueue("other", "minor");
  const reno = new Dispatcher(queue, { ...PROFILES.reno, name: "reno.1" });
  const job = await reno.claim();
  await reno.assign(job, { mechanic: "m-1" });
  await (await claim("elko.1")).complete();
  await reno.complete(job);
  await advance(HOUR);
  const elko = new Dispatcher(queue, { ...PROFILES.elko, name: "elko.2" });
  await elko.assign(await elko.claim(), { mechanic: "m-2" });
  expect((await verdict()).findings).toEqual([]);

  const withoutTheHour = ({ events }) => {
    for (const event of events) event.at = String(START);
  };
  expect(await found("out of order", withoutTheHour)).toMatch(/kept was claimed by elko.2, who may not take it/);
  expect(await found("two places", withoutTheHour)).toMatch(/at elko, while its vehicle was in the shop at reno/);
});

test("a merged report that its order has not kept is found", async () => {
  const { enqueue, verdict, found } = await stage();
  await enqueue("lamp", "minor", { defectKey: "lamp" });
  await enqueue("lamp+", "minor", { vehicle: "lamp", defectKey: "lamp" });
  expect((await verdict()).findings).toEqual([]);
  expect(await found("lost", ({ reportIds }) => reportIds.get("lamp").pop())).toBe(
    "lamp has not kept the report lamp+",
  );
});

test("a score may be ahead of the last whole sweep, and is found when it is behind it", async () => {
  const { queue, enqueue, advance, redis, key, verdict, found } = await stage();
  await enqueue("RO-1", "major", { reportedAt: START - 10 * DAY, slaDeadline: START });
  const [[member, before]] = (await readRecord(queue, redis)).queue;
  await advance(40 * DAY);
  await new Scheduler(queue).sweep();
  expect((await verdict((evidence) => Object.assign(evidence, { sweptAt: 0 }))).findings).toEqual([]);
  await redis.zadd(key("queue"), before, member);
  expect(await found("keys disagree")).toMatch(/RO-1 is \d+, and the stream makes it/);
});

/** Has the checker believe that a report, or a mechanic, was other than the queue was told. */
const sentAs = (id, fields) => (evidence) => {
  evidence.orders = evidence.orders.map((order) => (order.orderId === id ? { ...order, ...fields } : order));
};
const hiredAs = (name, fields) => (evidence) => {
  evidence.roster = evidence.roster.map((one) => (one.name === name ? { ...one, ...fields } : one));
};
/** Changes the events that have some fields, or with no `fields` drops them. */
const rewrite = (like, fields?) => (evidence) => {
  const isLike = (event) => Object.entries(like).every(([name, value]) => event[name] === value);
  evidence.events = evidence.events.flatMap((event) =>
    !isLike(event) ? [event] : fields ? [{ ...event, ...fields }] : [],
  );
};

test("a hard deadline counts from the moment that it comes near, though no event says so", async () => {
  const { advance, enqueue, claim, verdict, found } = await stage();
  await enqueue("taken", "major", { reportedAt: START - 9 * DAY });
  await enqueue("inspection", "minor", { slaDeadline: START + 7 * DAY + HOUR + 1, hardDeadline: true });
  await advance(HOUR);
  await claim();
  expect((await verdict()).findings).toEqual([]);
  const sooner = sentAs("inspection", { slaDeadline: START + 7 * DAY + HOUR });
  expect(await found("out of order", sooner)).toMatch("ahead of minor inspection");
});

test("a score that is not at the front once a sweep has seen its hard deadline near is found", async () => {
  const { queue, enqueue, advance, redis, key, found } = await stage();
  await enqueue("RO-1", "minor", { reportedAt: START - 40 * DAY, slaDeadline: START + 8 * DAY, hardDeadline: true });
  const [[member, before]] = (await readRecord(queue, redis)).queue;
  await advance(DAY);
  await new Scheduler(queue).sweep();
  expect(await found("keys disagree")).toBe("");
  await redis.zadd(key("queue"), before, member);
  expect(await found("keys disagree")).toMatch(/RO-1 is \d+, and the stream makes it 10000000000000$/m);
});

test("planned work that ages from its report, or is waiting before its date, is found", async () => {
  const { enqueue, claim, verdict, found } = await stage();
  await enqueue("service", "major", { reportedAt: START - 40 * DAY });
  await enqueue("passed", "major", { reportedAt: START - 2 * HOUR });
  await enqueue("planned", "major", { reportedAt: START - 50 * DAY, notBefore: START - HOUR });
  await claim();
  expect((await verdict()).findings).toEqual([]);
  expect(await found("out of order", sentAs("service", { notBefore: START - HOUR }))).toMatch("ahead of major passed");
  expect(await found("wrong facts", sentAs("passed", { notBefore: START + HOUR }))).toMatch(
    /passed was enqueued .* with agesFrom .*\n.* is waiting before its date/,
  );
});

test("a claim past part-done work is found", async () => {
  const { producer, enqueue, claim, employ, assign, remember, verdict, found } = await stage();
  await employ("reno-1");
  await enqueue("begun", "minor");
  await assign();
  await producer.start("begun", { mechanic: "reno-1" });
  await enqueue("taken", "major", { reportedAt: START - 9 * DAY });
  const forget = await remember();
  await producer.release("begun", { mechanic: "reno-1" });
  expect((await verdict()).findings).toEqual([]);
  expect(await found("wrong facts", rewrite({ type: "released" }, { partDone: undefined }))).toMatch("partDone false");
  await forget();
  await claim();
  expect(await found("out of order")).toMatch("taken was claimed by anywhere.1 ahead of minor begun");
});

test("a visit that takes over 8 hours out of turn, or passes a near hard deadline or an escalated major, is found", async () => {
  const { producer, enqueue, employ, assign, verdict, found } = await stage();
  await employ("reno-1");
  await enqueue("brakes", "critical", { vehicle: "truck" });
  await enqueue("paint", "minor", { vehicle: "truck", estimatedMinutes: 360 });
  await enqueue("wiper", "minor", { vehicle: "truck" });
  await enqueue("other", "major");
  for (const id of ["brakes", "paint", "wiper"]) {
    expect(await assign()).toEqual([id]);
    await producer.complete(id, { mechanic: "reno-1" });
  }
  expect((await verdict()).findings).toEqual([]);
  expect(await found("visit too long", sentAs("paint", { estimatedMinutes: 361 }))).toMatch(/wiper .* 481 minutes/);
  for (const fields of [{ hardDeadline: true }, { reportedAt: START - DAY }]) {
    expect(await found("out of order", sentAs("other", fields))).toMatch(/paint .* ahead of major other/);
  }
  const unsaid = rewrite({ reason: "same-visit" }, { reason: undefined });
  expect(await found("out of order", unsaid)).toMatch("ahead of major other");
});

test("a visit that does not give way after 3 days is found", async () => {
  const { producer, advance, enqueue, employ, assign, verdict, found } = await stage();
  await employ("reno-1");
  await enqueue("engine", "major", { vehicle: "truck" });
  await enqueue("more", "minor", { vehicle: "truck" });
  await enqueue("tires", "minor", { vehicle: "truck", sites: ["elko"] });
  await assign();
  await advance(3 * DAY - 1);
  await producer.complete("engine", { mechanic: "reno-1" });
  expect(await assign()).toEqual(["more"]);
  expect((await verdict()).findings).toEqual([]);
  const later = rewrite({ at: String(START + 3 * DAY - 1) }, { at: String(START + 3 * DAY) });
  expect(await found("visit too long", later)).toMatch(/more was assigned .* due at another site/);
});

test("routine work given out against a recorded arrival, or before a truck's return, is found, and an override is not", async () => {
  const { queue, producer, advance, enqueue, employ, assign, verdict, found } = await stage();
  await employ("reno-1", { capacity: 3 });
  for (const id of ["arrived", "back", "forced"]) await enqueue(id, "major", { sites: ["reno"] });
  await producer.locate("arrived", { at: "reno" });
  await producer.locate("back", { awayUntil: START + HOUR });
  await producer.locate("forced", { at: "elko" });
  await advance(HOUR);
  expect(await assign()).toEqual(["arrived", "back"]);
  await new Assigner(queue).override("forced", { mechanic: "reno-1", reason: "it is on its way" });
  expect((await verdict()).findings).toEqual([]);
  const atElko = rewrite({ type: "vehicle-changed", vehicle: "arrived" }, { site: "elko" });
  expect(await found("two places", atElko)).toMatch(/arrived was assigned .* in the shop at elko/);
  const late = rewrite({ change: "away" }, { until: String(START + HOUR + 1) });
  expect(await found("two places", late)).toMatch(/back was assigned .* was away/);
});

test("routine work claimed past a truck that is back, though no event says so, is found", async () => {
  const { producer, advance, enqueue, claim, found } = await stage();
  await enqueue("passed", "major");
  await enqueue("taken", "minor");
  await producer.locate("passed", { awayUntil: START + 2 * HOUR });
  await advance(HOUR);
  await claim();
  expect(await found("out of order")).toBe("");
  const back = rewrite({ change: "away" }, { until: String(START + HOUR) });
  expect(await found("out of order", back)).toMatch("ahead of major passed");
});

test("a critical must wait for its truck's site while someone on duty there could take it, and only then", async () => {
  const { queue, enqueue, employ, assign, verdict, found } = await stage();
  await employ("reno-1", { skills: ["brakes"] });
  await enqueue("in-hand", "critical", { vehicle: "truck" });
  await assign();
  await employ("elko-1", { skills: ["brakes", "electrical"] });
  await enqueue("kept", "critical", { vehicle: "truck", skills: ["brakes"] });
  await enqueue("routine", "major");
  expect(await assign()).toEqual(["routine"]);
  await enqueue("lamps", "critical", { vehicle: "truck", skills: ["electrical"] });
  await new Assigner(queue).swap("lamps", { reason: SWAP });
  expect((await verdict()).findings).toEqual([]);
  expect(await found("critical passed", hiredAs("reno-1", { skills: [] }))).toMatch("ahead of critical kept");
  expect(await found("two places", hiredAs("reno-1", { skills: ["brakes", "electrical"] }))).toMatch(
    /lamps was assigned .* at elko, while its vehicle was at reno/,
  );
});

test.each([
  ["is off duty", { shifts: [{ from: START + 1, to: START + HOUR }] }],
  ["has no room", { capacity: 1 }],
  ["has not its site or skills", { skills: [] }],
])("a job for a mechanic who %s is found", async (fault, terms) => {
  const { enqueue, employ, assign, found } = await stage();
  await employ("reno-1", { capacity: 2, skills: ["brakes"] });
  for (const id of ["RO-1", "RO-2"]) await enqueue(id, "major", { skills: ["brakes"] });
  await assign();
  expect(await found("wrong mechanic")).toBe("");
  expect(await found("wrong mechanic", hiredAs("reno-1", terms))).toMatch(`to reno-1, who ${fault}`);
});

test("a job that goes back before its shift ends, or stays after it, is found", async () => {
  const { advance, enqueue, claim, employ, assign, verdict, found } = await stage();
  await employ("reno-1", { shifts: [{ from: START, to: START + HOUR }] });
  await enqueue("RO-1", "minor");
  await assign();
  await enqueue("RO-2", "major");
  await advance(HOUR);
  await claim();
  expect((await verdict()).findings).toEqual([]);
  const longer = hiredAs("reno-1", { shifts: [{ from: START, to: START + 2 * HOUR }] });
  expect(await found("wrong mechanic", longer)).toMatch("RO-1 was released by clock, though reno-1 could keep it");
  expect(await found("wrong mechanic", rewrite({ type: "released" }))).toMatch("RO-1 was still with reno-1");
});

test("a mechanic who has lost a job may only complete it, within an hour of their duty's end", async () => {
  const { queue, producer, advance, enqueue, employ, assign, found } = await stage();
  await employ("reno-1");
  await enqueue("RO-1", "minor");
  await assign();
  await new Roster(queue).off("reno-1", { until: START + DAY });
  await advance(HOUR);
  await producer.complete("RO-1", { by: "reno-1" });
  expect(await found("two holders")).toBe("");
  for (const fields of [{ at: String(START + HOUR + 1) }, { type: "deferred", state: "deferred" }]) {
    expect(await found("two holders", rewrite({ type: "completed" }, fields))).toMatch("who had lost the job");
  }
});

test("a merged order that lacks its reports' earliest time or hard date is found", async () => {
  const { enqueue, verdict, found } = await stage();
  const lamp = { vehicle: "truck", defectKey: "lamp" };
  await enqueue("lamp", "minor", lamp);
  await enqueue("earlier", "minor", { ...lamp, reportedAt: START - DAY, slaDeadline: START + HOUR });
  await enqueue("hard", "minor", { ...lamp, slaDeadline: START + 20 * DAY, hardDeadline: true });
  await enqueue("soft", "minor", lamp);
  expect((await verdict()).findings).toEqual([]);
  expect(await found("keys disagree", sentAs("soft", { reportedAt: START - 2 * DAY }))).toMatch(/status: lamp is/);
  expect(await found("wrong facts", sentAs("soft", { hardDeadline: true }))).toMatch(/merged .* with hardDeadline/);
});

test("a report that is no worse, and adds a skill to a job in hand or takes the job away, is found", async () => {
  const { producer, enqueue, employ, assign, verdict, found } = await stage();
  const lamp = { vehicle: "truck", defectKey: "lamp" };
  await employ("reno-1");
  await enqueue("lamp", "major", lamp);
  await assign();
  await enqueue("again", "major", { ...lamp, skills: ["electrical"] });
  expect((await verdict()).findings).toEqual([]);
  const added = rewrite({ type: "merged" }, { after: '{"skills":["electrical"]}' });
  expect(await found("wrong facts", added)).toMatch("with skills electrical");
  await producer.release("lamp", { mechanic: "reno-1" });
  const byTheReport = (evidence) => {
    evidence.events.at(-1).by = evidence.events.at(-2).by;
  };
  expect(await found("wrong mechanic", byTheReport)).toMatch("for a report that is no worse");
});
