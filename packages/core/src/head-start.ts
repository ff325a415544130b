// A major's wait counts for more than a minor's. Each time that its age doubles, it ranks as if it had been reported
// earlier still, so that a shop which is behind does not slide into first come, first served.

import type { Band } from "./bands.ts";
import type { Policy } from "./policy.ts";
import { DAY } from "./time.ts";

export const MOST_HEAD_START_MS = 20 * 365 * DAY;

/** From exactly `age`, a major ranks as if it had been reported `headStart` ms earlier. */
export interface HeadStartStep {
  age: number;
  headStart: number;
}

/** A major's steps, earliest first. There are none under a policy by which minors escalate no later than majors. */
export function headStartStepsOf({ majorEscalatesAfterMs, minorEscalatesAfterMs }: Policy): HeadStartStep[] {
  const steps: HeadStartStep[] = [];
  const first = minorEscalatesAfterMs - majorEscalatesAfterMs;
  for (let times = 1; first > 0 && steps.at(-1)?.headStart !== MOST_HEAD_START_MS; times *= 2) {
    steps.push({ age: times * majorEscalatesAfterMs, headStart: Math.min(times * first, MOST_HEAD_START_MS) });
  }
  return steps;
}

/** How far `rankedAt` lies before `agesFrom` for an order of `band` that has waited `age` ms. Its twin is in lanes.lua. */
export function headStartOf(band: Band, age: number, policy: Policy): number {
  if (band !== "major" || age < policy.majorEscalatesAfterMs) return 0;
  return headStartStepsOf(policy).findLast((step) => age >= step.age)?.headStart ?? 0;
}
