// Seeded fleets, and a floor of real mechanics who do as a real queue tells them.
import { Assigner, Roster } from "bayline";
import { Random } from "../../scripts/chaos/random.ts";
import { DAY, HOUR, MINUTE, openQueue, START } from "../support/index.ts";

/** Every time and length is a multiple of this, so that looking at the floor this often misses nothing. */
export const TICK = 30 * MINUTE;

const SITES = ["reno", "Elko", "ely"];
const SKILLS = ["brakes", "electrical"];
const SHIFTS = [
  [],
  [{ hours: "06:00-14:30", days: "mon-fri", timezone: "America/Los_Angeles" }],
  [{ hours: "14:30-22:00", days: "mon-sat", timezone: "America/Los_Angeles" }],
  [{ hours: "22:00-06:00", timezone: "UTC" }],
  [
    { hours: "08:00-12:00", days: "tue,thu", timezone: "UTC" },
    { hours: "13:00-17:00", days: "thu,fri", timezone: "UTC" },
  ],
];

export function fleetOf(seed, { orders = 70, trucks = 22 } = {}) {
  const random = new Random(String(seed));
  const below = (count) => random.below(count);
  const chance = (share) => random.percent(100 * share);
  const oneOf = (items) => random.pick(items);
  const someOf = (items, share) => items.filter(() => chance(share));
  const roster = Array.from({ length: 4 + below(4) }, (_, index) => ({
    name: `m-${index}`,
    site: SITES[index % 3],
    // Each site has someone who can do anything, so that a replay ends.
    skills: index < 3 ? SKILLS : someOf(SKILLS, 0.5),
    bands: index >= 3 && chance(0.3) ? oneOf([["critical"], ["major", "minor"]]) : [],
    capacity: oneOf([1, 1, 1, 2, 3]),
    shifts: oneOf(SHIFTS),
  }));
  const orderAt = (index, reportedAt) => ({
    orderId: `o-${index}`,
    vehicle: `t-${below(trucks)}`,
    severityBand: oneOf(["critical", "major", "major", "minor", "minor", "minor"]),
    reportedAt,
    sites: chance(0.6) ? [oneOf(SITES)] : someOf(SITES, 0.4),
    skills: someOf(SKILLS, 0.25),
    estimatedMinutes: chance(0.2) ? null : 30 * (1 + below(chance(0.1) ? 90 : 8)),
    ...(chance(0.15) && { hardDeadline: true, slaDeadline: START + below(20) * 12 * HOUR }),
    ...(chance(0.1) && { notBefore: START + below(100) * HOUR }),
  });
  return {
    below,
    chance,
    oneOf,
    roster,
    sites: SITES,
    policy: { hardDeadlineLeadMs: oneOf([DAY, 7 * DAY]), finishVisits: chance(0.85) },
    ordersFrom: (timeOf) => Array.from({ length: orders }, (_, index) => orderAt(index, timeOf())),
  };
}

/** Mechanics who start each job as soon as they can, and take exactly its estimate. Every choice is the queue's. */
export async function realFloor({ roster: entries, policy }) {
  const { queue, producer } = await openQueue();
  const [roster, assigner] = [new Roster(queue), new Assigner(queue)];
  await queue.setPolicy(policy);
  for (const entry of entries) await roster.add(entry);
  const [jobs, worked] = [[], new Map()];
  let [now, working] = [START, []];

  /** One tick: what is done is completed, `meanwhile` happens, and the assigner makes a pass. */
  async function tick(meanwhile = async () => {}) {
    await queue.setClock(now);
    for (const job of working.filter(({ orderId, lengthMs }) => worked.get(orderId) >= lengthMs)) {
      await producer.complete(job.orderId, { force: true, reason: "it was done as the shift ended" });
      Object.assign(job, { endsAt: now, completes: true });
    }
    await meanwhile();
    const given = await assigner.pass();
    const mechanics = await roster.list();
    const holds = ({ mechanic, orderId }) =>
      mechanics.find(({ name }) => name === mechanic).jobs.some((job) => job.orderId === orderId) &&
      !given.some((job) => job.orderId === orderId);
    for (const job of jobs) if (job.endsAt === undefined && !holds(job)) job.endsAt = now;
    for (const { orderId, mechanic, estimatedMinutes } of given) {
      jobs.push({ orderId, mechanic, lengthMs: (estimatedMinutes ?? 120) * MINUTE, completes: false });
    }
    working = mechanics
      .filter(({ onDuty }) => onDuty)
      .flatMap(({ name }) => jobs.find((job) => job.mechanic === name && job.endsAt === undefined) ?? [])
      .sort((one, other) => one.mechanic.localeCompare(other.mechanic));
    for (const job of working) {
      if (job.startsAt === undefined) await producer.start(job.orderId, { mechanic: job.mechanic });
      job.startsAt ??= now;
      worked.set(job.orderId, (worked.get(job.orderId) ?? 0) + TICK);
    }
    now += TICK;
  }
  return { queue, producer, roster, jobs, tick, now: () => now };
}
