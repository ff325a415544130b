// Each operation on orders: how to draw one at random, and how to do it to both the queue and the model.
import { Dispatcher } from "bayline";
import fc from "fast-check";
import { expect } from "vitest";
import { DAY, HOUR, MINUTE, SECOND } from "../support/index.ts";
import { Refused } from "./model.ts";

export const SITES = ["reno", "elko", "ely"];
const band = fc.constantFrom("critical", "major", "major", "minor", "minor", "minor");
export const bands = fc.option(fc.uniqueArray(band, { minLength: 1, maxLength: 2 }), { nil: undefined, freq: 2 });
const sites = fc.subarray(SITES, { maxLength: 2 });
const neededSkills = fc.oneof(fc.constant([]), fc.subarray(["air", "air brakes", "brakes"], { maxLength: 2 }));
export const skills = fc.subarray(["air", "air brakes", "brakes"]);
export const mechanic = fc.constantFrom("m-1", "m-2", "m-3", "m-4");
const vehicle = fc.constantFrom("v1", "v2", "v3");
/** Few values, so that orders tie, and land exactly on thresholds. */
export const span = fc.constantFrom(
  0,
  1,
  2 * SECOND,
  HOUR,
  DAY - 1,
  DAY,
  2 * DAY,
  4 * DAY,
  5 * DAY,
  7 * DAY,
  29 * DAY,
  30 * DAY,
  60 * DAY,
);
/** Lengths that land on and around the ends of visits and shifts. */
export const partOfDay = fc.constantFrom(30 * MINUTE - 1, 30 * MINUTE, 2 * HOUR, 6 * HOUR, 8 * HOUR);
export const rarely = (arbitrary) => fc.oneof({ arbitrary: fc.constant(null), weight: 4 }, { arbitrary, weight: 1 });
export const pick = fc.nat(999);
export const reason = "a reason";

/** Both must do it, or both refuse it with the same code. */
export async function both(onModel, onQueue) {
  const expected = await Promise.resolve()
    .then(onModel)
    .catch((error) => error);
  const actual = await onQueue().catch((error) => error);
  if (expected instanceof Refused) expect(actual.code).toBe(expected.message);
  else if (expected instanceof Error) throw expected;
  else if (actual instanceof Error) throw actual;
  return expected instanceof Refused ? undefined : { expected, actual };
}

export function idAt({ model }, index) {
  const ids = [...model.ids.keys()];
  return ids[index % ids.length] ?? "unknown";
}

export function remember(world, order, claim) {
  expect(claim?.order.orderId).toBe(order?.id);
  if (!claim) return;
  order.token = claim.token;
  world.claims.unshift(claim);
}

async function compareReports({ model, queue }, id) {
  const timeOf = (ms) => (ms ? new Date(ms).toISOString() : null);
  expect(await queue.reports(id)).toMatchObject(
    (model.ids.get(id)?.reports ?? []).map((report) => ({
      orderId: report.id,
      vehicle: report.vehicle,
      severityBand: report.band,
      outOfService: report.oos,
      sites: report.sites,
      skills: report.skills,
      reportedAt: timeOf(report.reportedAt),
      slaDeadline: timeOf(report.deadline),
      hardDeadline: report.hard,
      notBefore: timeOf(report.notBefore),
      withdrawnAt: report.withdrawn ? expect.any(String) : null,
    })),
  );
}

export const orderOperations = {
  enqueue: {
    weight: 12,
    draw: {
      again: rarely(pick),
      band,
      oos: rarely(fc.constant(true)),
      age: span,
      due: rarely(span),
      hardDue: rarely(span),
      delay: rarely(span),
      estimate: fc.constantFrom(null, null, 30, 300, 600),
      sites,
      skills: neededSkills,
      vehicle,
      defectKey: fc.constantFrom(null, null, null, "a", "b"),
    },
    async run(world, { again, band, oos, age, due: softDue, hardDue, delay, estimate, ...rest }) {
      const [due, hard] = [hardDue ?? softDue, hardDue !== null];
      const { now, ids } = world.model;
      const id = again === null ? `RO-${ids.size}` : idAt(world, again);
      if (again % 4 !== 0) rest.vehicle = ids.get(id)?.vehicle ?? rest.vehicle;
      const times = {
        reportedAt: now - age,
        deadline: due === null ? null : now + due,
        notBefore: delay === null ? 0 : now + delay,
      };
      const done = await both(
        () =>
          world.model.enqueue({
            ...rest,
            ...times,
            id,
            hard,
            estimate,
            band: oos ? "critical" : band,
            oos: Boolean(oos),
          }),
        () =>
          world.producer.enqueue({
            ...rest,
            orderId: id,
            severityBand: band,
            outOfService: oos,
            reportedAt: times.reportedAt,
            slaDeadline: times.deadline,
            hardDeadline: hard,
            estimatedMinutes: estimate,
            notBefore: times.notBefore || null,
          }),
      );
      expect(done?.actual.outcome).toBe(done?.expected);
      await compareReports(world, id);
    },
  },
  claim: {
    weight: 7,
    draw: {
      site: fc.constantFrom(undefined, ...SITES),
      skills,
      bands,
      leaseMs: fc.constantFrom(SECOND, 2 * DAY),
      count: fc.constantFrom(1, 1, 3),
    },
    async run(world, { count, ...claimer }) {
      const dispatcher = new Dispatcher(world.queue, claimer);
      const claims = await Promise.all(Array.from({ length: count }, () => dispatcher.claim()));
      for (const claim of claims) remember(world, world.model.claim(claimer), claim);
    },
  },
  settle: {
    weight: 8,
    draw: {
      which: fc.nat(2),
      verb: fc.constantFrom("complete", "release", "fail", "fail", "defer", "assign", "renew", "start"),
      wait: fc.option(span),
      mechanic,
    },
    async run({ model, claims, dispatcher }, { which, verb, wait, mechanic }) {
      const claim = claims[which];
      if (!claim) return;
      const until = wait === null ? null : model.now + wait;
      const argument = { fail: new Error("failed"), defer: { until, reason }, assign: { mechanic } }[verb];
      await both(
        () => model.settle(claim.order.orderId, claim.token, verb, { until, mechanic }),
        () => dispatcher[verb](claim, argument),
      );
    },
  },
  /** Loses five leases in a row, which chance alone would rarely do. */
  neglect: {
    weight: 1,
    draw: { bands },
    async run(world, { bands }) {
      for (let round = 0; round < 5; round++) {
        await orderOperations.claim.run(world, { skills: [], bands, leaseMs: 1, count: 1 });
        await orderOperations.advance.run(world, { span: 1 });
      }
    },
  },
  advance: {
    weight: 4,
    draw: { span: fc.oneof(span, partOfDay) },
    async run(world, { span }) {
      world.model.advance(span);
      await world.advance(span);
    },
  },
  byId: {
    weight: 4,
    draw: {
      pick,
      verb: fc.constantFrom("complete", "release", "defer", "start"),
      as: fc.constantFrom("nobody", "holder", "holder", "other", "force"),
      wait: fc.option(span),
    },
    async run(world, { pick, verb, as, wait }) {
      const { model, producer } = world;
      const id = idAt(world, pick);
      const mechanic = { holder: model.ids.get(id)?.mechanic ?? undefined, other: "m-9" }[as];
      const until = wait === null ? null : model.now + wait;
      const options = { mechanic, force: as === "force", reason, ...(verb === "defer" && { until }) };
      await both(
        () => model.actById(id, verb, options),
        () => producer[verb](id, options),
      );
    },
  },
  retune: {
    weight: 3,
    draw: { picks: fc.array(pick, { minLength: 1, maxLength: 4 }), band },
    async run(world, { picks, band }) {
      const ids = [...new Set(picks.map((pick) => idAt(world, pick)))];
      const { retuned } = await world.producer.retune(
        ids.map((orderId) => ({ orderId, severityBand: band })),
        { reason },
      );
      expect(retuned).toEqual(ids.filter((id) => world.model.retune(id, band)));
    },
  },
  correct: {
    weight: 4,
    draw: { pick, verb: fc.constantFrom("cancel", "resume", "reopen", "reopen", "note"), force: fc.boolean() },
    async run(world, { pick, verb, force }) {
      const { model } = world;
      const id = idAt(world, pick);
      await both(
        () => model[verb](id, force),
        () => world.producer[verb](id, verb === "note" ? "a note" : { reason, ...(verb === "cancel" && { force }) }),
      );
      await compareReports(world, id);
    },
  },
  update: {
    weight: 2,
    draw: {
      pick,
      sites,
      skills: neededSkills,
      due: fc.option(span),
      hard: fc.constantFrom(undefined, undefined, true, false),
      vehicle: rarely(vehicle),
      oos: rarely(fc.boolean()),
      force: fc.boolean(),
    },
    async run(world, { pick, sites, skills, due, hard, vehicle, oos, force }) {
      const id = idAt(world, pick);
      const deadline = due === null ? null : world.model.now + due;
      await both(
        () => world.model.update(id, { sites, skills, deadline, hard, vehicle, oos, force }),
        () =>
          world.producer.update(
            id,
            {
              sites,
              skills,
              slaDeadline: deadline,
              hardDeadline: hard,
              vehicle: vehicle ?? undefined,
              outOfService: oos ?? undefined,
            },
            { force, reason },
          ),
      );
      await compareReports(world, id);
    },
  },
  replan: {
    weight: 2,
    draw: { pick, delay: fc.option(span), isPast: fc.constantFrom(false, false, true) },
    async run(world, { pick, delay, isPast }) {
      const id = idAt(world, pick);
      const notBefore = delay === null ? null : world.model.now + (isPast ? -delay : delay);
      await both(
        () => world.model.replan(id, notBefore ?? 0),
        () => world.producer.update(id, { notBefore }, { reason }),
      );
    },
  },
  policy: {
    weight: 1,
    draw: { rises: span, later: span, major: span, lead: span, finishVisits: fc.constantFrom(true, true, false) },
    async run({ model, queue }, { rises, later, major, lead, finishVisits }) {
      model.finishVisits = finishVisits;
      model.policy = {
        minorRisesAfterMs: rises || 1,
        minorEscalatesAfterMs: (rises || 1) + later,
        majorEscalatesAfterMs: major || 1,
        hardDeadlineLeadMs: lead || 1,
      };
      await queue.setPolicy({ ...model.policy, finishVisits });
    },
  },
  locate: {
    weight: 2,
    draw: {
      vehicle,
      where: fc.constantFrom("away", "unknown", { at: "reno" }, { at: "elko" }),
      lasts: rarely(partOfDay),
    },
    async run({ model, producer }, { vehicle, lasts, ...drawn }) {
      const where = lasts ? { awayUntil: model.now + lasts } : drawn.where;
      model.locate(vehicle, where);
      await producer.locate(vehicle, where);
    },
  },
};
