import { type Band, byBand } from "@bayline/core";
import type { FinishedJob } from "./job.ts";

/** How many orders waited, over time. */
export interface Backlog {
  from: number;
  stepMs: number;
  /** For each run and band, the most that waited at once in each step. */
  runs: Record<Band, number[]>[];
}

const STEPS = 200;

function peaksOf(jobs: readonly FinishedJob[], from: number, stepMs: number): number[] {
  const changes = new Map<number, number>();
  for (const { agesFrom, startedAt } of jobs) {
    changes.set(agesFrom, (changes.get(agesFrom) ?? 0) + 1);
    changes.set(startedAt, (changes.get(startedAt) ?? 0) - 1);
  }
  const times = Float64Array.from(changes.keys()).sort();
  let next = 0;
  let waiting = 0;
  for (; (times[next] ?? Number.NaN) < from; next++) waiting += changes.get(times[next] as number) as number;
  return Array.from({ length: STEPS }, (_, step) => {
    let peak = waiting;
    for (; (times[next] ?? Number.NaN) < from + (step + 1) * stepMs; next++) {
      waiting += changes.get(times[next] as number) as number;
      peak = Math.max(peak, waiting);
    }
    return peak;
  });
}

export function backlogOf(runs: readonly FinishedJob[][]): Backlog {
  const all = runs.flat();
  const to = all.reduce((time, job) => Math.max(time, job.finishedAt), 0);
  const first = all.reduce((time, job) => Math.min(time, job.agesFrom), to);
  const stepFrom = (from: number): number => Math.max(1, (to - from) / STEPS);
  // A few very old orders would leave most of the chart empty.
  const whole = peaksOf(all, first, stepFrom(first));
  const visible = Math.max(...whole) / 20;
  const from = first + stepFrom(first) * whole.findIndex((peak) => peak >= visible);
  const stepMs = stepFrom(from);
  return {
    from,
    stepMs,
    runs: runs.map((jobs) =>
      byBand((band) =>
        peaksOf(
          jobs.filter((job) => job.band === band),
          from,
          stepMs,
        ),
      ),
    ),
  };
}
