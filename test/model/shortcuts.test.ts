import { Scheduler } from "bayline";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { claimerOf, claimOrders, storeOf, takeStep } from "../../packages/store/src/index.ts";
import { KEY_NAMES } from "../../packages/store/src/keys.ts";
import { DAY, HOUR, MINUTE, openQueue, rawClient, SECOND, START } from "../support/index.ts";

const way = vi.hoisted(() => ({ short: true }));

// The real scripts: either without their shortcuts, or counting in `trends` how often those are taken.
vi.mock("../../packages/store/src/lua/index.ts", async (original) => {
  const { DEFINITIONS, SCRIPT_FILES } = await original();
  const { compose } = await import("../../packages/store/src/lua/compose.ts");
  const counting = (name) => `$& if quickReply then redis.call('HINCRBY', keys.trends, '${name}', 1) end`;
  return {
    scriptOf: (name) =>
      compose(SCRIPT_FILES[name].replace(/tryShortcut\(\w+\)/, way.short ? counting(name) : "nil"), DEFINITIONS),
  };
});

const seldom = (arbitrary, freq = 3) =>
  fc.oneof({ arbitrary: fc.constant(undefined), weight: freq }, { arbitrary, weight: 1 });
const id = fc.nat(400).map((n) => `RO:"${n}`);
const vehicle = fc.constantFrom("T-1", "t-1", "Straße 7", 'A"/\\', "00601", "T-9");
const band = fc.constantFrom("critical", "major", "minor");
const sites = fc.subarray(["Reno", "Łódź", "elko"]);
const skills = fc.subarray(["Brakes", "weld"]);
const span = fc.constantFrom(SECOND, 29 * SECOND, 31 * SECOND, 4 * HOUR, DAY - SECOND, DAY, 5 * DAY, 31 * DAY);

const report = fc.record({
  orderId: id,
  vehicle,
  severityBand: band,
  outOfService: seldom(fc.constant(true), 8),
  sites: seldom(sites, 1),
  skills: seldom(skills),
  age: seldom(fc.oneof(span, span, fc.constantFrom(-MINUTE, -HOUR))),
  dueIn: seldom(span),
  defectKey: seldom(fc.constant("leak"), 30),
  startsIn: seldom(span, 30),
});
const claimer = fc.record({
  site: seldom(fc.constantFrom("RENO", "łódź")),
  skills: fc.constantFrom([], ["brakes", "weld"]),
  bands: seldom(fc.constant(["major", "minor"])),
  by: seldom(fc.constant("foreman")),
});

/** For each: how often it is drawn, what it is given, and what it does. */
const OPERATIONS = {
  enqueue: [
    8,
    fc.array(report, { minLength: 1, maxLength: 4 }),
    ({ producer, now }, reports) =>
      producer.enqueueMany(
        reports.map(({ age, dueIn, startsIn, ...fields }) => ({
          ...fields,
          reportedAt: age && now - age,
          slaDeadline: dueIn && now + dueIn,
          notBefore: startsIn && now + startsIn,
        })),
      ),
  ],
  work: [
    12,
    fc.record({ claimer, claims: fc.nat(3), completes: fc.nat(3), twice: seldom(fc.constant(true), 10) }),
    async ({ store, held }, { claimer, claims, completes, twice }) => {
      const done = held.splice(0, completes);
      const steps = [...done, ...(twice ? done : [])].map(({ order, token }) =>
        takeStep(store, { verb: "complete", id: order.orderId, token, by: "bay-1" }).catch(({ code }) => code),
      );
      const claimed =
        claims > 0 && (await claimOrders(store, claimerOf({ ...claimer, name: 'bay "1"', leaseMs: 30_000 }), claims));
      held.push(...(claimed.claims ?? []));
      return [await Promise.all(steps), claimed];
    },
  ],
  // The claim stays in `held`, so its token is tried again when another has the order.
  reclaim: [
    1,
    fc.constant(),
    async ({ dispatcher, held }) => held.length > 0 && [await dispatcher.release(held[0]), await dispatcher.claim()],
  ],
  fail: [1, fc.constant(), ({ dispatcher, held }) => held.length > 0 && dispatcher.fail(held.pop(), "no")],
  retune: [
    1,
    fc.tuple(fc.nat(), band),
    async ({ queue, producer }, [pick, severityBand]) => {
      const open = await queue.list({ state: "open" });
      return producer.retune([{ orderId: open[pick % open.length]?.orderId ?? "none", severityBand }], { reason: "r" });
    },
  ],
  locate: [
    1,
    fc.constantFrom("away", "unknown", { at: "Reno" }),
    ({ producer }, where) => producer.locate("T-9", where),
  ],
  policy: [1, span, ({ queue }, ms) => queue.setPolicy({ majorEscalatesAfterMs: ms })],
  sweep: [2, fc.constant(), ({ queue }) => new Scheduler(queue).sweep()],
  wait: [
    2,
    span,
    (world, ms) => {
      world.now += ms;
      return world.advance(ms);
    },
  ],
};

const operation = fc.oneof(
  ...Object.entries(OPERATIONS).map(([name, [weight, input]]) => ({
    weight,
    arbitrary: fc.tuple(fc.constant(name), input),
  })),
);

/** cjson may reorder the fields of a record's JSON each time that it writes it. */
function withSortedJson([field, value]) {
  return [
    field,
    value.replace(/(?<=\0)\{.*\}(?=\0)/, (json) => JSON.stringify(Object.entries(JSON.parse(json)).sort())),
  ];
}

async function contentsOf(redis, key) {
  const type = await redis.type(key);
  if (type === "hash")
    return Object.entries(await redis.hgetall(key))
      .map(withSortedJson)
      .sort();
  return type === "stream" ? redis.xrange(key, "-", "+") : redis.zrange(key, 0, "-1", "WITHSCORES");
}

/** Every answer, and every key at the end, with event ids and tokens numbered. */
async function outcomeOf(operations, short, redis, taken) {
  way.short = short;
  const opened = await openQueue();
  const store = storeOf(opened.queue);
  const world = { ...opened, store, now: START, held: [] };
  const answers = [];
  for (const [name, input] of operations) {
    answers.push(await Promise.resolve(OPERATIONS[name][2](world, input)).catch(({ code }) => code));
  }
  await opened.queue.close();
  for (const [name, count] of Object.entries(await redis.hgetall(store.key("trends")))) taken[name] += Number(count);
  const keys = {};
  for (const name of KEY_NAMES)
    if (!/^(requests|trends)$/.test(name)) keys[name] = await contentsOf(redis, store.key(name));
  const eventIds = keys.events.map(([eventId]) => eventId);
  const text = JSON.stringify({ answers, keys })
    .replace(/\d{13}-\d+/g, (eventId) => `event ${eventIds.indexOf(eventId)}`)
    .replace(/t[\w-]{12}\.(\w+\.\d+)/g, "token $1");
  return JSON.parse(text);
}

test("the shortcuts give the answers, and leave the keys, that the long way does", async () => {
  const redis = rawClient();
  const taken = { enqueue: 0, dispatch: 0 };
  const numRuns = Number(process.env.BAYLINE_MODEL_RUNS ?? 40);
  await fc.assert(
    fc.asyncProperty(fc.array(operation, { maxLength: 120, size: "max" }), async (operations) => {
      expect(await outcomeOf(operations, true, redis, taken)).toEqual(await outcomeOf(operations, false, redis, taken));
    }),
    { seed: Number(process.env.BAYLINE_MODEL_SEED ?? 396), numRuns, includeErrorInReport: true, endOnFailure: true },
  );
  expect(Math.min(taken.enqueue, taken.dispatch)).toBeGreaterThan(5 * numRuns);
}, 600_000);
