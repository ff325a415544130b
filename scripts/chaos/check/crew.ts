import { DAY } from "../../../packages/core/src/index.ts";
import type { Hired } from "../workload.ts";
import { mayTake } from "./line.ts";
import type { Replayed } from "./order.ts";

/** A mechanic on the roster, on duty by the documented rules. It shares no code with the product. */
export class Mechanic {
  readonly jobs = new Set<Replayed>();
  offUntil = 0;

  constructor(readonly terms: Hired) {}

  /** When their duty next ends, which is `time` if they are off. */
  dutyEnd(time: number): number {
    const { shifts } = this.terms;
    if (time < this.offUntil) return time;
    if (shifts.length === 0) return Infinity;
    const left = shifts.map(({ from, to }) => to - from - ((((time - from) % DAY) + DAY) % DAY));
    return time + Math.max(0, ...left);
  }

  isOnDuty(time: number): boolean {
    return this.dutyEnd(time) > time;
  }

  /** Shifts come daily, so a mechanic is always due again within a day, and started routine work stays. */
  timeReturn({ job, band }: Replayed, time: number): void {
    if (job) job.goesBackAt = job.started && band !== "critical" ? Infinity : this.dutyEnd(time);
  }

  couldDo(order: Replayed, site: string): boolean {
    return mayTake(this.terms, order, [site]);
  }
}
