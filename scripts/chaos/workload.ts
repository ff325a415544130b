import { type Band, DEFAULT_POLICY } from "bayline";
import { MINUTE } from "../../packages/core/src/index.ts";
import { Random } from "./random.ts";

/** An order as it is sent. Its times are its own, so the checker can rank it without asking the queue. */
export interface Sent {
  orderId: string;
  vehicle: string;
  defectKey?: string;
  severityBand: Band;
  reportedAt: number;
  slaDeadline: number;
  hardDeadline?: boolean;
  notBefore?: number | undefined;
  estimatedMinutes?: number | undefined;
  sites?: string[];
  skills?: string[];
}

/** What a claimer or a mechanic may take. */
export interface Taker {
  site?: string;
  skills?: string[];
  bands?: Band[];
}

export interface Profile extends Taker {
  leaseMs: number;
}

export interface Hired extends Taker {
  name: string;
  site: string;
  capacity: number;
  /** One day's shifts, which come again every day. With none, the mechanic works around the clock. */
  shifts: { from: number; to: number }[];
}

export interface Workload {
  seed: number;
  startedAt: number;
}

export const QUEUE = "chaos";

/** Short, so that a pause or a dead link outlasts it. */
export const LEASE_MS = 2000;

export const SKILLS = ["brakes", "electrical"];

export const PROFILES = {
  anywhere: { skills: SKILLS, leaseMs: LEASE_MS },
  reno: { site: "reno", skills: ["brakes"], leaseMs: LEASE_MS },
  elko: { site: "elko", leaseMs: LEASE_MS },
  "road-calls": { skills: SKILLS, bands: ["critical"], leaseMs: LEASE_MS },
  "minor-bay": { site: "elko", skills: SKILLS, bands: ["minor"], leaseMs: LEASE_MS },
} satisfies Record<string, Profile>;
export type ProfileName = keyof typeof PROFILES;

/** A claimer's name is that of its profile, a dot, and whatever sets it apart. */
export function profileOf(name: string): Profile | undefined {
  return PROFILES[name.split(".")[0] as ProfileName];
}

const { majorEscalatesAfterMs, minorRisesAfterMs, minorEscalatesAfterMs, hardDeadlineLeadMs } = DEFAULT_POLICY;
/** With the ages at which a major's head start first doubles, and at which a minor is level with it then. */
const THRESHOLDS = [
  majorEscalatesAfterMs,
  2 * majorEscalatesAfterMs,
  minorRisesAfterMs,
  minorEscalatesAfterMs,
  2 * minorEscalatesAfterMs,
];

export const SITES = ["reno", "elko"];

/** The same at each site. `shiftsFrom` is the minute of the run in which the first of their one-minute shifts begins. */
const CREW: (Taker & { capacity?: number; shiftsFrom?: number })[] = [
  { skills: SKILLS, shiftsFrom: 0 },
  { skills: ["electrical"], shiftsFrom: 1 },
  { skills: ["brakes"], shiftsFrom: 0, capacity: 2 },
  { shiftsFrom: 1 },
  { skills: ["brakes"] },
  { skills: ["brakes"], bands: ["critical"] },
  { capacity: 2 },
];
const MOST_SHIFTS = 14;

export function mechanicAt(site: string, random: Random): string {
  return `${site}-${random.below(CREW.length)}`;
}

/** Those with shifts work every other minute, so that shifts begin and end throughout a run. */
export function rosterOf({ startedAt }: Workload): Hired[] {
  function shiftsFromMinute(first: number): Hired["shifts"] {
    return Array.from({ length: MOST_SHIFTS }, (_, index) => {
      const from = (Math.floor(startedAt / MINUTE) + first + 2 * index) * MINUTE;
      return { from, to: from + MINUTE };
    });
  }
  return SITES.flatMap((site) =>
    CREW.map(({ shiftsFrom, capacity = 1, ...taker }, number) => {
      const shifts = shiftsFrom === undefined ? [] : shiftsFromMinute(shiftsFrom);
      return { ...taker, name: `${site}-${number}`, site, capacity, shifts };
    }),
  );
}

/** The reason that a swap is given, which sets it apart from an override. */
export const SWAP = "a swap";

/** Times fall on few values, so that ties are common, and near the thresholds, so that orders rise during the run. */
function drawReport(random: Random, startedAt: number): Omit<Sent, "orderId" | "vehicle"> {
  const inTheRun = (): number => startedAt + 3000 * random.below(100);
  const hardDeadline = random.percent(6);
  return {
    severityBand: random.pick<Band>(["critical", "major", "major", "major", "minor", "minor", "minor", "minor"]),
    reportedAt: inTheRun() - random.pick(THRESHOLDS),
    notBefore: random.percent(8) ? inTheRun() - random.pick([0, ...THRESHOLDS]) : undefined,
    slaDeadline: hardDeadline ? inTheRun() + hardDeadlineLeadMs - 2 * MINUTE : startedAt + 100_000 * random.below(10),
    hardDeadline,
    estimatedMinutes: random.pick([undefined, 60, 240, 300, 480, 600]),
    skills: random.pick([[], [], [], ["brakes"], ["electrical"], SKILLS]),
  };
}

export function orderAt({ seed, startedAt }: Workload, index: number): Sent {
  const random = new Random(`${seed}/order/${index}`);
  return {
    ...drawReport(random, startedAt),
    orderId: `RO-${index}`,
    // A truck's orders come close together, so that its visit finds the others open.
    vehicle: `truck-${Math.floor(index / 4)}`,
    defectKey: `defect-${index}`,
    sites: random.pick([[], ["reno"], ["elko"], ["reno", "elko"]]),
  };
}

/** A second report of an order's defect, with times and skills of its own. It merges, unless the order has closed. */
export function secondReportOf(order: Sent, { seed, startedAt }: Workload): Sent {
  const orderId = `${order.orderId}+`;
  return { ...order, ...drawReport(new Random(`${seed}/${orderId}`), startedAt), orderId };
}
