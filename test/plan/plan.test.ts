import { plan, Roster } from "bayline";
import { expect, onTestFinished, test, vi } from "vitest";
import { readPlan, storeOf } from "../../packages/store/src/index.ts";
import { FloorReader } from "../../packages/store/src/reads/floor.ts";
import { openShop } from "../floor/shop.ts";
import { DAY, HOUR, openQueue, order, START } from "../support/index.ts";
import { serveQueue } from "../support/server.ts";

const iso = (hours) => new Date(START + hours * HOUR).toISOString();
const days = { shift: { hours: "08:00-16:00", days: "mon-fri", timezone: "UTC" } };
const dueAt = (hours, more = {}) => ({ hardDeadline: true, slaDeadline: iso(hours), ...more });

test("a truck that is away or at another site gets its turn in the plan, but no expected start", async () => {
  const { queue, producer } = await openShop({ a: {} });
  await producer.enqueueMany(["here", "away", "elko", "later"].map((id) => order(id, "major", { sites: ["reno"] })));
  await producer.locate("truck-here", { at: "reno" });
  await producer.locate("truck-away", "away");
  await producer.locate("truck-elko", { at: "elko" });
  await producer.locate("truck-later", { awayUntil: iso(30) });
  const { lastEventId } = await queue.info();
  expect((await plan(queue)).bringIn).toEqual(
    [
      { vehicle: "truck-away", site: "reno", by: iso(2), orderIds: ["away"], minutes: 120, from: null, away: true },
      { vehicle: "truck-elko", site: "reno", by: iso(4), orderIds: ["elko"], minutes: 120, from: "elko", away: false },
      { vehicle: "truck-later", site: "reno", by: iso(30), orderIds: ["later"], minutes: 120, from: null, away: true },
    ].map((call) => ({ ...call, outOfService: false })),
  );
  expect((await queue.explain("away")).expectedStart.at).toBeNull();
  expect((await queue.info()).lastEventId).toBe(lastEventId);
});

test("each deadline that will be missed says why, and an order beyond the plan still has an expected start", async () => {
  const { queue, producer } = await openShop({ a: days });
  await producer.enqueueMany([
    order("shut", "minor", dueAt(9)),
    order("met", "minor", dueAt(13)),
    order("behind", "minor", dueAt(13.5)),
    order("skill", "critical", dueAt(20, { sites: ["reno"], skills: ["brakes"] })),
    order("held", "minor", dueAt(40)),
    order("away", "minor", dueAt(41)),
    order("long", "major", { estimatedMinutes: 60 * 60 }),
    order("last", "minor"),
  ]);
  await producer.defer("held", { reason: "parts", until: iso(39) });
  await producer.locate("truck-away", { awayUntil: iso(50) });
  const { atRisk, jobs } = await plan(queue);
  expect(atRisk.map(({ orderId, reason }) => `${orderId}: ${reason}`)).toEqual([
    "shut: nobody who could take it has 2h of working hours left before then",
    "behind: other work takes up the hours that are left",
    "skill: nobody at its site has the skill brakes",
    "held: it is on hold until 1h before its deadline",
    "away: its vehicle is away until its deadline has passed",
  ]);
  expect(jobs.map(({ orderId }) => orderId)).not.toContain("last");
  expect(Date.parse((await queue.explain("last")).expectedStart.at)).toBeGreaterThan(START + 7 * DAY);
});

test("a truck that another site is working on is said to be there, and that is why its deadline is missed", async () => {
  const { queue, producer, pass } = await openShop({ a: {}, e: { site: "elko" } });
  await producer.enqueue(order("long", "major", { vehicle: "T", sites: ["elko"], estimatedMinutes: 600 }));
  await pass();
  await producer.enqueueMany([
    order("hard", "minor", dueAt(5, { vehicle: "T", sites: ["reno"] })),
    order("anywhere", "minor", dueAt(6, { skills: ["welding"] })),
  ]);
  expect(await plan(queue)).toMatchObject({
    bringIn: [{ vehicle: "T", site: "reno", from: "elko" }],
    atRisk: [
      { reason: "another site has its vehicle until its deadline has passed" },
      { reason: "nobody on the roster has the skill welding" },
    ],
  });
});

test("work waits for time off to end, and a truck that must come again is asked for only what is left", async () => {
  const { queue, producer, roster } = await openShop({ a: days });
  await roster.off("a", { until: iso(39) });
  await producer.enqueue(order("friday", "major", { estimatedMinutes: 240 }));
  expect((await plan(queue)).bringIn).toMatchObject([
    { by: iso(39), minutes: 240 },
    { by: iso(104), minutes: 180 },
  ]);
});

test("a what-if uses the hours on duty that a job really took, and keeps to a token's sites", async () => {
  const { queue, producer, pass, goTo } = await openShop({ a: days, b: { site: "elko" } });
  await goTo(iso(14));
  await producer.enqueueMany([
    order("slow", "major", { sites: ["reno"] }),
    order("other", "major", { sites: ["elko"] }),
  ]);
  await pass();
  await producer.start("slow", { mechanic: "a" });
  await goTo(iso(35));
  await producer.complete("slow", { mechanic: "a" });
  const { api } = await (await serveQueue(queue)).token("reno", "viewer", ["reno"]);
  const { body, text } = await api("GET /v1/what-if?add=reno&staffFor=90");
  expect(body.runs.slice(0, 2)).toMatchObject([{ mechanics: 1, finishedAt: iso(35) }, { mechanics: 2 }]);
  expect(body.staffing.sites).toMatchObject([{ site: "reno", mechanics: 1 }]);
  expect(text + (await api("GET /v1/plan")).text).not.toMatch(/elko/);
  expect((await api("GET /v1/what-if?add=elko")).status).toBe(400);
});

test("plans asked for while one is being made share the next, each with its own sites and its caller's last write", async () => {
  const { queue, producer } = await openShop({ a: {}, e: { site: "elko" } });
  const ordersIn = async (planned) => (await planned).jobs.map(({ orderId }) => orderId);
  const { open } = FloorReader;
  let later: Promise<unknown>[] = [];
  const opened = vi.spyOn(FloorReader, "open").mockImplementationOnce(async (...given) => {
    const reader = await open(...given);
    await producer.enqueueMany(["reno", "elko"].map((site) => order(site, "major", { sites: [site] })));
    later = ["reno", "elko", "reno"].map((site) => ordersIn(plan(queue, { sites: [site] })));
    return reader;
  });
  onTestFinished(() => opened.mockRestore());
  await plan(queue);
  expect(await Promise.all(later)).toEqual([["reno"], ["elko"], ["reno"]]);
  expect(opened).toHaveBeenCalledTimes(2);
});

test("a shared plan is stopped only when all who asked for it have given up", async () => {
  const { queue } = await openShop({ a: {} });
  function askAndGiveUp() {
    const caller = new AbortController();
    const planned = readPlan(storeOf(queue), {}, caller.signal);
    caller.abort(new Error("gone"));
    return planned;
  }
  const [kept] = await Promise.allSettled([plan(queue), askAndGiveUp()]);
  expect(kept).toMatchObject({ value: { mechanics: [{ name: "a" }] } });
  const [alone, next] = await Promise.allSettled([askAndGiveUp(), plan(queue)]);
  expect([alone, next]).toMatchObject([{ reason: { message: "gone" } }, { status: "fulfilled" }]);
});

test("an order has an expected start only if the whole fleet has few jobs to do before it", async () => {
  const { queue, producer } = await openQueue();
  for (const [index, site] of ["elko", ...Array(9).fill("reno")].entries())
    await new Roster(queue).add({ name: `m-${index}`, site });
  const backlog = (site, count) =>
    Array.from({ length: count }, (_, n) => order(`${site}-${n}`, "minor", { sites: [site] }));
  const startOf = async (id) => (await queue.explain(id)).expectedStart;
  await producer.enqueueMany(backlog("elko", 600));
  expect((await startOf("elko-599")).at).toBe(iso(599 * 2));
  await producer.enqueueMany(backlog("reno", 4500));
  expect((await startOf("elko-1")).at).toBe(iso(2));
  expect(await startOf("elko-599")).toEqual({ at: null, reason: "the fleet has more than 5000 jobs to do before it" });
});
