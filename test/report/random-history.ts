// Random work on a real queue, with a picture of every order after each step. The pictures owe nothing to the events.
import { Assigner, BaylineError, Dispatcher, type Order, Roster } from "bayline";
import { Random } from "../../scripts/chaos/random.ts";
import { DAY, HOUR, MINUTE, START, type TestQueue } from "../support/index.ts";

/** Every time in a history is a multiple of this, so hours can be counted tick by tick. */
export const TICK = 10 * MINUTE;

export interface Pictured extends Order {
  /** The site of whoever has it. */
  takenAt: string | undefined;
}

export interface Picture {
  at: number;
  /** What was done just before, and to which order. */
  step: string;
  subject: string | undefined;
  /** The time that the step's report gave, if it was one. */
  reportTime: number;
  /** That report said "out of service". */
  saysOut: boolean;
  orders: Map<string, Pictured>;
}

const SITES = ["Reno", "Elko", "Ely"];
const BANDS = ["critical", "major", "minor", "minor"];
const MECHANICS = SITES.flatMap((site) => [1, 2].map((number) => ({ name: `${site}-${number}`, site })));
const REASONS = ["Parts", "parts", "Vendor", "No bay"];

export async function randomHistory({ queue, producer, advance }: TestQueue, seed: string, steps: number) {
  const random = new Random(seed);
  const assigner = new Assigner(queue);
  const claimers = SITES.map((site) => new Dispatcher(queue, { name: `${site}-desk`, site, leaseMs: 7 * DAY }));
  const pictures: Picture[] = [];
  let [now, reportTime, saysOut, reports, orders] = [START, START, false, 0, [] as Order[]];

  const ticks = (least, most) => TICK * random.between(least / TICK, most / TICK);
  const sites = () => random.shuffled(SITES).slice(0, random.pick([0, 1, 1, 1, 2]));
  const truck = () => `T-${random.below(7)}`;
  const among = (...states) => random.pick(orders.filter(({ state }) => states.includes(state))) ?? { orderId: "none" };
  const open = () => among("waiting", "deferred", "claimed", "assigned");
  const forced = { force: true, reason: "the foreman says so" };
  const severity = () => (random.percent(20) ? { outOfService: true } : { severityBand: random.pick(BANDS) });
  const resolution = () => random.pick(["repaired", "repaired", "repaired-elsewhere", "not-needed"]);

  function report() {
    if (random.percent(25)) reportTime = now - ticks(0, 4 * DAY);
    const fields = {
      orderId: `RO-${++reports}`,
      vehicle: truck(),
      sites: sites(),
      summary: `Defect ${reports}`,
      ...severity(),
      reportedAt: reportTime,
      defectKey: random.percent(60) ? random.pick(["leak", "lamp"]) : undefined,
      slaDeadline: random.percent(30) ? now + ticks(0, 2 * DAY) : undefined,
      notBefore: random.percent(10) ? now + ticks(0, DAY) : undefined,
    };
    saysOut = "outOfService" in fields;
    return producer.enqueue({ ...fields, hardDeadline: fields.slaDeadline !== undefined && random.percent(60) });
  }

  const weighted = {
    report: [9, report],
    reportAgain: [1, ({ orderId, vehicle = "none" } = open()) => producer.enqueue({ orderId, vehicle, ...severity() })],
    withdraw: [1, () => producer.cancel(`RO-${random.between(1, reports + 1)}`, forced)],
    next: [6, () => assigner.next({ mechanic: random.pick(MECHANICS).name })],
    start: [2, () => producer.start(among("assigned").orderId, forced)],
    claim: [1, () => random.pick(claimers).claim()],
    override: [2, () => assigner.override(open().orderId, { mechanic: random.pick(MECHANICS).name, reason: "rush" })],
    finish: [5, () => producer.complete(among("assigned", "claimed").orderId, { ...forced, resolution: resolution() })],
    complete: [1, () => producer.complete(open().orderId, { ...forced, resolution: resolution() })],
    closeAtSource: [
      2,
      () => {
        const [status, closedAt] = [random.pick(["completed", "completed", "cancelled"]), now - ticks(0, 20 * HOUR)];
        return producer.sync([{ orderId: open().orderId, status, closedAt }]);
      },
    ],
    cancel: [1, () => producer.cancel(open().orderId, forced)],
    release: [2, () => producer.release(among("assigned", "claimed").orderId, forced)],
    hold: [
      3,
      () => {
        const until = random.percent(60) ? now + ticks(TICK, 3 * DAY) : null;
        return producer.defer(open().orderId, { force: true, reason: random.pick(REASONS), until });
      },
    ],
    resume: [1, () => producer.resume(among("deferred").orderId)],
    reopen: [1, () => producer.reopen(among("completed", "cancelled").orderId)],
    note: [1, () => producer.note(among("completed", "deferred").orderId, "called the driver")],
    retune: [
      2,
      () => producer.retune([{ orderId: open().orderId, severityBand: random.pick(BANDS) }], { reason: "seen" }),
    ],
    send: [1, () => producer.update(open().orderId, { sites: sites() })],
    reschedule: [1, () => producer.update(open().orderId, { slaDeadline: now + ticks(-DAY, 2 * DAY) })],
    flag: [1, () => producer.update(open().orderId, { outOfService: random.percent(50) }, forced)],
  };
  const deck = Object.entries(weighted).flatMap(([step, [weight, run]]) => new Array(weight).fill([step, run]));

  await queue.setPolicy({ criticalSlaMs: DAY, minorSlaMs: 6 * DAY });
  for (const mechanic of MECHANICS) await new Roster(queue).add(mechanic);
  for (let count = 0; count < steps; count++) {
    // One long pause puts some repairs more than 30 days before the next report of their defect.
    const pause = count === steps / 4 ? 26 * DAY : random.pick([0, TICK, 2 * TICK, 3 * TICK, ticks(0, 9 * HOUR)]);
    now += pause;
    [reportTime, saysOut] = [now, false];
    await advance(pause);
    const [step, run] = random.pick(deck);
    const answer = await run().catch((error) => (error instanceof BaylineError ? "refused" : Promise.reject(error)));
    orders = [];
    for await (const order of queue.scan()) orders.push(order);
    orders.sort((one, other) => one.sequence - other.sequence);
    const pictured = orders.map(
      (order) => [order.orderId, { ...order, takenAt: order.holder?.split("-")[0] }] as const,
    );
    pictures.push({
      at: now,
      step: answer === "refused" ? answer : step,
      subject: answer?.orderId,
      reportTime,
      saysOut,
      orders: new Map(pictured),
    });
  }
  return { pictures, now };
}
