// The floor's operations, and the two mixes of operations from which the test draws.
import fc from "fast-check";
import { expect } from "vitest";
import { DAY, HOUR } from "../support/index.ts";
import { SHIFTS } from "./floor.ts";
import { refuseUnless } from "./model.ts";
import {
  bands,
  both,
  idAt,
  mechanic,
  orderOperations,
  partOfDay,
  pick,
  rarely,
  reason,
  remember,
  SITES,
  skills,
  span,
} from "./operations.ts";

/** What has been put to the test, so that a mix which no longer reaches a rule is noticed. */
export const reached = new Set();

/** Holds an assignment to the model's, which leaves open only which of several equal mechanics gets the order. */
function follow(model, { orderId, mechanic, sameVisit }, among?) {
  const { order, choices } = model.nextAssignment(among);
  expect(orderId).toBe(order.id);
  const choice = choices.find((choice) => choice.mechanic.name === mechanic);
  expect(choice, `${mechanic} may have ${orderId}`).toBeDefined();
  expect(sameVisit).toBe(Boolean(choice.outOfTurn));
  reached.add(choice.outOfTurn ? "same-visit" : ["critical", "finishing", "in turn", "takeover"][choice.step]);
  if (model.front(order)) reached.add(model.front(order));
  model.give(order, mechanic, choice.mechanic.site, choice);
}

const floorOperations = {
  roster: {
    weight: 5,
    draw: {
      verb: fc.constantFrom("add", "add", "add", "add", "on", "on", "off", "off", "remove"),
      name: mechanic,
      site: fc.constantFrom("reno", ...SITES),
      skills,
      bands,
      capacity: fc.constantFrom(1, 1, 2),
      shift: fc.constantFrom(null, ...Object.keys(SHIFTS)),
      lasts: rarely(fc.oneof(span, partOfDay)),
    },
    async run({ model, roster }, { verb, lasts, ...entry }) {
      const until = lasts === null ? null : model.now + lasts;
      const { hours, days } = SHIFTS[entry.shift] ?? {};
      await both(
        () => model.changeRoster(verb, entry, until),
        () =>
          verb === "add"
            ? roster.add({ ...entry, shift: entry.shift && { hours, days, timezone: "UTC" } })
            : roster[verb](entry.name, verb === "remove" ? {} : { until }),
      );
    },
  },
  pass: {
    weight: 6,
    draw: {},
    async run({ model, assigner }) {
      model.wake();
      for (const order of await assigner.pass()) follow(model, order);
      expect(model.nextAssignment()).toBeUndefined();
    },
  },
  next: {
    weight: 2,
    draw: { mechanic },
    async run({ model, assigner }, { mechanic }) {
      const listed = model.roster.get(mechanic);
      if (!listed) return;
      model.wake();
      const done = await both(
        () => refuseUnless(model.hasRoom(listed), "INVALID_STATE"),
        () => assigner.next({ mechanic }),
      );
      if (done?.actual) follow(model, done.actual.order, [listed]);
      else expect(model.nextAssignment([listed])).toBeUndefined();
    },
  },
  /** Starts or completes one of the jobs in hand, which chance alone would rarely pick. */
  work: {
    weight: 5,
    draw: { pick, verb: fc.constantFrom("start", "start", "complete") },
    async run({ model, producer }, { pick, verb }) {
      const jobs = model.orders.filter(({ state }) => state === "assigned");
      const job = jobs[pick % jobs.length];
      if (!job) return;
      await producer[verb](job.id, { mechanic: job.mechanic });
      model.act(job, verb);
    },
  },
  /** A mechanic says that a job was done, after their shift's end has taken it. */
  completeLate: {
    weight: 1,
    draw: { after: fc.constantFrom(0, HOUR - 1, HOUR) },
    async run(world, { after }) {
      const { model, producer } = world;
      const jobs = (await world.roster.list()).flatMap(({ jobs }) => jobs);
      const [endsAt] = jobs.flatMap(({ goesBackAt }) => goesBackAt ?? []).sort();
      if (endsAt) await orderOperations.advance.run(world, { span: Date.parse(endsAt) + after - model.now });
      const [job] = model.orders.filter(({ wentBack }) => wentBack).sort((a, b) => b.wentBack.at - a.wentBack.at);
      if (!job) return;
      const options = { mechanic: job.wentBack.mechanic };
      await both(
        () => model.actById(job.id, "complete", options),
        () => producer.complete(job.id, options),
      );
      reached.add(job.state === "completed" ? "late" : "too late");
    },
  },
  override: {
    weight: 2,
    draw: { pick, mechanic },
    async run(world, { pick, mechanic }) {
      const id = idAt(world, pick);
      const done = await both(
        () => world.model.override(id, mechanic),
        () => world.assigner.override(id, { mechanic, reason }),
      );
      if (done) remember(world, done.expected, done.actual);
    },
  },
  swap: {
    weight: 2,
    draw: {},
    async run(world) {
      const { model } = world;
      const [offer] = await world.roster.interruptions();
      if (!offer) return;
      const swap = await world.assigner.swap(offer.critical.orderId);
      const jobs = model.jobsOf(offer.mechanic);
      const interrupted = [swap.interrupted, ...swap.alsoInterrupted];
      expect(interrupted.map(({ orderId }) => orderId).sort()).toEqual(jobs.map(({ id }) => id).sort());
      expect(jobs.map(({ band }) => band)).not.toContain("critical");
      const critical = { ...model.ids.get(offer.critical.orderId), state: "waiting" };
      expect(model.staysWithTruck(critical, model.roster.get(offer.mechanic))).toBe(false);
      reached.add("swap");
      for (const job of jobs) model.putBack(job);
      remember(world, model.override(offer.critical.orderId, offer.mechanic), swap);
    },
  },
  /** What is on offer is only what an assignment then leaves waiting. */
  offer: {
    weight: 2,
    draw: {},
    async run(world) {
      const offers = await world.roster.interruptions();
      await floorOperations.pass.run(world);
      for (const { critical } of offers) expect(world.model.ids.get(critical.orderId).state).toBe("waiting");
    },
  },
};

/** Days pass with jobs in hand, or a shift ends on begun work. Chance alone would rarely bring either about. */
const longOperations = {
  linger: {
    weight: 1,
    draw: { span: fc.constantFrom(3 * DAY - 1, 3 * DAY) },
    async run(world, input) {
      await floorOperations.pass.run(world);
      await orderOperations.advance.run(world, input);
    },
  },
  changeShift: {
    weight: 1,
    draw: { pick },
    async run(world, { pick }) {
      const { model, roster } = world;
      const jobs = model.orders.filter(({ state, mechanic }) => state === "assigned" && model.roster.has(mechanic));
      const job = jobs[pick % jobs.length];
      if (!job) return;
      const [name, until] = [job.mechanic, model.now + 8 * HOUR];
      await world.producer.start(job.id, { mechanic: name });
      model.act(job, "start");
      await roster.off(name, { until });
      model.changeRoster("off", { name }, until);
      model.followVisits();
      const relief = {
        name: "relief",
        site: model.roster.get(name).site,
        skills: job.skills,
        bands: [job.band],
        capacity: 1,
      };
      await floorOperations.roster.run(world, { ...relief, verb: "add", shift: null, lasts: null });
    },
  },
};

const operations = { ...orderOperations, ...floorOperations, ...longOperations };

function mixOf(changes) {
  return fc.oneof(
    ...Object.entries(operations).map(([name, { weight, draw }]) => ({
      weight: changes[name]?.weight ?? weight,
      arbitrary: fc.record({
        name: fc.constant(name),
        input: fc.record({ ...draw, ...changes[name]?.draw }, { noNullPrototype: true }),
      }),
    })),
  );
}

export const operation = mixOf({});

/** A day in the shops: mostly plain orders on a few trucks, handed out and worked on as the hours go by. */
export const floorOperation = mixOf({
  enqueue: {
    weight: 24,
    draw: {
      vehicle: fc.constantFrom("v1", "v2", "v3", "v4", "v5", "v6"),
      age: fc.constantFrom(0, HOUR, 2 * HOUR, 2 * DAY),
      skills: fc.constantFrom([], [], [], ["air"]),
      oos: fc.constant(null),
      delay: fc.constant(null),
    },
  },
  advance: { weight: 16, draw: { span: partOfDay } },
  linger: { weight: 2 },
  changeShift: { weight: 3 },
  pass: { weight: 20 },
  work: { weight: 28 },
  completeLate: { weight: 3 },
  swap: { weight: 6 },
  claim: { weight: 3 },
  settle: { weight: 3 },
  neglect: { weight: 0 },
  replan: { weight: 0 },
});

/** Who is on the roster when such a day begins. */
export const HIRING = [
  ["m-1", "reno", "midweek", ["air"]],
  ["m-2", "reno", "days", []],
  ["m-3", "reno", "nights", ["air"]],
  ["m-4", "elko", null, ["air"]],
].map(([name, site, shift, skills]) => ({
  name: "roster",
  input: { verb: "add", name, site, shift, skills, capacity: 1, lasts: null },
}));

export async function perform(world, { name, input }) {
  await operations[name].run(world, input);
  world.model.followVisits();
  for (const { vehicleDueElsewhere, clashSites } of world.model.view()) {
    if (vehicleDueElsewhere) reached.add("yield");
    if (clashSites.length > 0) reached.add("clash");
  }
}
