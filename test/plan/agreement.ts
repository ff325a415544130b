import { type Plan, plan } from "bayline";
import { expect } from "vitest";
import { calendars, Pace } from "../../packages/core/src/index.ts";
import { scheduleOf } from "../../packages/simulate/src/arrivals.ts";
import { optionsSchema } from "../../packages/simulate/src/options.ts";
import { Replay } from "../../packages/simulate/src/replay.ts";
import { scenariosOf } from "../../packages/simulate/src/scenarios.ts";
import { DAY, HOUR, START } from "../support/index.ts";
import { fleetOf, realFloor, TICK } from "./fleets.ts";

const iso = (time) => (time === undefined ? undefined : new Date(time).toISOString());

/** Holds, time off, overtime, and trucks that are away or at some site. */
async function disturb({ below, oneOf, chance, sites, roster: entries }, { queue, producer, roster, now }, withTrucks) {
  const soon = () => now() + (1 + below(60)) * HOUR;
  for (const { orderId } of await queue.list()) {
    if (chance(0.05)) await producer.defer(orderId, { reason: "parts", until: chance(0.7) ? soon() : undefined });
  }
  await roster.off(oneOf(entries).name, { until: soon() });
  await roster.on(oneOf(entries).name, chance(0.5) ? { until: soon() } : {});
  for (let count = withTrucks ? 12 : 0; count > 0; count--) {
    await producer.locate(`t-${below(22)}`, oneOf(["away", "away", { awayUntil: soon() }, { at: oneOf(sites) }]));
  }
}

/** Works a fleet for a while, makes a plan, and then holds the real `Assigner` to it. Gives the plan. */
export async function checkPlan(seed, { days, withTrucks, size = undefined }) {
  const fleet = fleetOf(seed, size);
  const floor = await realFloor(fleet);
  const { queue, producer } = floor;
  await producer.enqueueMany(fleet.ordersFrom(() => START - fleet.below(80) * 12 * HOUR));
  for (let ticks = fleet.below(40); ticks > 0; ticks--) await floor.tick();

  let planned: Plan & { recorded: Set<string> };
  async function bringIn() {
    for (const { vehicle, site, by } of planned.bringIn) {
      if (by === iso(floor.now()) && planned.recorded.has(vehicle)) await producer.locate(vehicle, { at: site });
    }
  }
  await floor.tick(async () => {
    await disturb(fleet, floor, withTrucks);
    const open = await queue.list({ state: "open", limit: 0 });
    const recorded = new Set(
      open.filter((order) => order.vehicleAway || order.vehicleSite).map((order) => order.vehicle),
    );
    planned = { ...(await plan(queue, { days })), recorded };
    await bringIn();
  });
  const [from, to] = [floor.now() - TICK, floor.now() - TICK + days * DAY];
  while (floor.now() < to) await floor.tick(bringIn);

  const rowOf = ({ orderId, mechanic, startsAt, endsAt, completes }) =>
    `${startsAt} ${mechanic} ${orderId} ${endsAt < iso(to) ? `to ${endsAt}${completes ? " done" : ""}` : "goes on"}`;
  const real = floor.jobs
    .filter(({ startsAt, endsAt = Infinity }) => startsAt !== undefined && endsAt > from)
    .map((job) => rowOf({ ...job, startsAt: iso(job.startsAt), endsAt: iso(job.endsAt) }));
  const worked = planned.jobs.filter(
    ({ startsAt, endsAt }) => startsAt < iso(to) && startsAt < endsAt && endsAt > iso(from),
  );
  expect(worked.map(rowOf).sort(), `seed ${seed}`).toEqual(real.sort());

  const missed = [];
  for await (const { orderId, hardDeadline, slaDeadline, closedAt } of queue.scan()) {
    const wasOpen = closedAt === null || closedAt > iso(from);
    if (hardDeadline && wasOpen && slaDeadline <= iso(to) && !(closedAt && closedAt < slaDeadline))
      missed.push(orderId);
  }
  expect(planned.atRisk.map(({ orderId }) => orderId).sort(), `seed ${seed}`).toEqual(missed.sort());
  return planned;
}

/** Replays orders that arrive over some days, with repeats and merges, and holds the real `Assigner` to that. */
export async function checkReplay(seed, size = undefined) {
  const fleet = fleetOf(seed, size);
  const { below, chance, oneOf, policy } = fleet;
  // A report that repeats an id is mostly refused, since its truck is another.
  const orders = fleet
    .ordersFrom(() => START + below(200) * TICK)
    .map((order, index) => ({
      ...order,
      orderId: chance(0.1) ? `o-${below(index + 1)}` : order.orderId,
      defectKey: chance(0.5) ? oneOf(["leak", "lamp"]) : null,
      outOfService: order.severityBand === "critical" && chance(0.3),
      estimatedMinutes: order.estimatedMinutes ?? 120,
    }));
  const settings = optionsSchema.parse({ roster: fleet.roster, policy });
  const bench = { shift: settings.shift, calendarOf: calendars(), pace: new Pace() };
  const given = orders.map((order) => ({ order }));
  const { arrivals } = await scheduleOf(given, 120, bench.pace);
  const replay = new Replay(scenariosOf(settings, arrivals)[0], arrivals, bench);
  const outcome = await replay.run();

  const floor = await realFloor(fleet);
  const results = [];
  while (floor.now() <= replay.floor.now) {
    await floor.tick(async () => {
      for (const order of orders.filter(({ reportedAt }) => reportedAt === floor.now())) {
        results.push(await floor.producer.enqueue(order).catch((error) => ({ outcome: error.code })));
      }
    });
  }
  const rowOf = (...row) => row.join(" ");
  expect(
    replay.floor.jobs
      .map((job) => rowOf(iso(job.endedAt), job.mechanic.key, job.order.orderId, iso(job.startedAt)))
      .sort(),
    `seed ${seed}`,
  ).toEqual(floor.jobs.map((job) => rowOf(iso(job.endsAt), job.mechanic, job.orderId, iso(job.startsAt))).sort());
  for (const job of outcome.jobs) {
    expect(await floor.queue.get(job.orderId), `seed ${seed}`).toMatchObject({
      severityBand: job.band,
      agesFrom: iso(job.agesFrom),
      slaDeadline: iso(job.deadline),
      hardDeadline: job.hardDeadline,
      closedAt: iso(job.finishedAt),
    });
  }
  const count = (...outcomes) => results.filter(({ outcome }) => outcomes.includes(outcome)).length;
  const visits = (await floor.queue.events({ limit: 10_000 })).filter(({ newVisit }) => newVisit).length;
  expect([outcome.repeats, outcome.refused.length, outcome.visits]).toEqual([
    count("merged", "raised", "duplicate"),
    count("CONFLICT"),
    visits,
  ]);
  return outcome;
}
