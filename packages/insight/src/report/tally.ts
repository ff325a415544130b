import { HOUR, nameKey } from "@bayline/core";
import type { Span } from "../history/stages.ts";
import type { Stretch } from "./period.ts";
import type { DayCounts, Downtime, Figures } from "./schema.ts";

const REASONS_LISTED = 5;

export function hoursOf(ms: number): number {
  return Math.round((ms / HOUR) * 100) / 100;
}

/** By nearest rank, so that each figure is the wait of a real order. The waits are in milliseconds, shortest first. */
export function percentileHours(waits: ArrayLike<number>, percent: number): number | null {
  const wait = waits[Math.ceil((percent * waits.length) / 100) - 1];
  return wait === undefined ? null : hoursOf(wait);
}

export function compareText(one: string, other: string): number {
  return Number(one > other) - Number(one < other);
}

/** Of two spellings of a name, always the same one, whichever was met first. */
export function preferredSpelling(one: string, other: string): string {
  return one < other ? one : other;
}

export function noDayCounts(): DayCounts {
  return { opened: 0, completed: 0, cancelled: 0, openAtEnd: 0, lateAtEnd: 0 };
}

/** The time that at least one of the spans covers. */
function coveredMs(spans: readonly Span[]): number {
  let [total, reached] = [0, Number.NEGATIVE_INFINITY];
  for (const { from, to } of spans.toSorted((one, other) => one.from - other.from)) {
    total += Math.max(0, to - Math.max(from, reached));
    reached = Math.max(reached, to);
  }
  return total;
}

/** What is gathered for one set of figures: a site's or the total's, in one band or in all. */
export class Sums {
  readonly counts = {
    ...noDayCounts(),
    completedOnTime: 0,
    hardDeadlinesMet: 0,
    hardDeadlinesMissed: 0,
    dateOnlyClosings: 0,
    visits: 0,
    overrides: 0,
    repeats: 0,
  };
  readonly waits: number[] = [];
  private readonly holds = new Map<string, { reason: string; holds: number; ms: number }>();
  private readonly outages = new Map<string, { vehicle: string; spans: Span[]; outAtEnd: boolean }>();

  addHold(reason: string, ms: number): void {
    const known = this.holds.get(nameKey(reason)) ?? { reason, holds: 0, ms: 0 };
    this.holds.set(nameKey(reason), {
      reason: preferredSpelling(known.reason, reason),
      holds: known.holds + 1,
      ms: known.ms + ms,
    });
  }

  addOutage(vehicle: string, { from, to }: Span, { start, end, before }: Stretch): void {
    const known = this.outages.get(nameKey(vehicle)) ?? { vehicle, spans: [], outAtEnd: false };
    known.vehicle = preferredSpelling(known.vehicle, vehicle);
    known.spans.push({ from: Math.max(from, start), to: Math.min(to, end) });
    known.outAtEnd ||= to >= before;
    this.outages.set(nameKey(vehicle), known);
  }

  /** Longest first. */
  downtime(): Downtime[] {
    return Array.from(this.outages.values(), ({ vehicle, spans, outAtEnd }) => ({
      vehicle,
      outOfServiceHours: hoursOf(coveredMs(spans)),
      outAtEnd,
    })).sort(
      (one, other) => other.outOfServiceHours - one.outOfServiceHours || compareText(one.vehicle, other.vehicle),
    );
  }

  figures(): Figures {
    const waits = Float64Array.from(this.waits).sort();
    const holds = [...this.holds.values()].sort(
      (one, other) =>
        other.holds - one.holds || other.ms - one.ms || compareText(nameKey(one.reason), nameKey(other.reason)),
    );
    return {
      ...this.counts,
      p50WaitHours: percentileHours(waits, 50),
      p95WaitHours: percentileHours(waits, 95),
      outOfServiceHours: hoursOf([...this.outages.values()].reduce((sum, { spans }) => sum + coveredMs(spans), 0)),
      holdHours: hoursOf(holds.reduce((sum, { ms }) => sum + ms, 0)),
      holdReasons: holds.slice(0, REASONS_LISTED).map(({ ms, ...hold }) => ({ ...hold, hours: hoursOf(ms) })),
    };
  }
}
