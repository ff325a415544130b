// A made-up haulage fleet with three shops. It is the same on every run, but for its ages, which count back from `now`.
import { HOUR, type MechanicInput, type OrderInput } from "@bayline/core";

export const SITES = ["reno", "elko", "ely"] as const;
export const SKILLS = ["brakes", "electrical", "engine"] as const;

type Defect = [summary: string, severityScore: number, estimatedMinutes: number, skill?: (typeof SKILLS)[number]];

const DEFECTS: Defect[] = [
  ["Coolant leak", 55, 150, "engine"],
  ["Steering rattle", 28, 50],
  ["Worn brake pads", 60, 120, "brakes"],
  ["Cab heater weak", 22, 90],
  ["Steer tire worn", 48, 45],
  ["Marker lamp out", 25, 30, "electrical"],
  ["Oil change due", 15, 60],
  ["ABS light on", 52, 100, "brakes"],
  ["Seat belt frayed", 40, 40],
  ["Door seal split", 10, 35],
  ["Slow to crank", 38, 75, "electrical"],
];

/** In hours. None is close to a threshold of the default policy, so no lane changes in the first hours. */
const AGES = [30, 400, 9, 150, 3, 50, 200, 52, 14, 20, 6, 76, 2];

/** Routine orders, spread evenly over the sites, with the ids RO-101 and up. `first` skips that many. */
export function sampleOrders(now: number, total: number, first: number = 0): OrderInput[] {
  return Array.from({ length: total }, (_, offset) => {
    const index = first + offset;
    const [summary, severityScore, estimatedMinutes, skill] = DEFECTS[index % DEFECTS.length] as Defect;
    return {
      orderId: `RO-${101 + index}`,
      vehicle: `T-${String(1 + ((index * 17) % 60)).padStart(2, "0")}`,
      reportedAt: now - (AGES[index % AGES.length] as number) * HOUR - index * 60_000,
      sites: [SITES[index % SITES.length] as string],
      skills: skill ? [skill] : [],
      ...{ summary, severityScore, estimatedMinutes },
    };
  });
}

export const SAMPLE_MECHANICS: readonly MechanicInput[] = [
  { name: "m-11", site: "reno", skills: ["brakes", "engine"] },
  { name: "m-12", site: "reno", skills: ["electrical"] },
  { name: "m-21", site: "elko", skills: ["brakes", "electrical"] },
  { name: "m-22", site: "elko", skills: ["engine"] },
  { name: "m-31", site: "ely", skills: [...SKILLS] },
];

/** An out-of-service defect that needs a brake mechanic at reno. */
export function roadCall(orderId: string, vehicle: string, summary: string): OrderInput {
  return { orderId, vehicle, summary, outOfService: true, sites: ["reno"], skills: ["brakes"], estimatedMinutes: 90 };
}

/** Minor work with a hard deadline: after `expiresAt`, the truck may not be driven. */
export function inspection(orderId: string, vehicle: string, expiresAt: number): OrderInput {
  return {
    ...{ orderId, vehicle, summary: "Annual inspection", sites: ["reno"], estimatedMinutes: 120 },
    ...{ severityBand: "minor", slaDeadline: expiresAt, hardDeadline: true },
  };
}
