import { BANDS, type Band, HOUR, nameKey, type Policy, toIso } from "@bayline/core";
import type { FinishedJob } from "./job.ts";
import type { Scenario } from "./scenarios.ts";

/** Waits are null where there is no order. */
export interface BandFigures {
  orders: number;
  p50WaitHours: number | null;
  p95WaitHours: number | null;
  maxWaitHours: number | null;
  slaBreaches: number;
}

export interface SiteFigures extends BandFigures {
  site: string;
  mechanics: number;
}

/** One scenario's result. */
export interface Run {
  name: string;
  kind: Scenario["kind"];
  bands: Record<Band, BandFigures>;
  /** By the site that did the work, all bands together. */
  sites: SiteFigures[];
  mechanics: number;
  policy: Policy;
  /** When the last order was done. */
  finishedAt: string | null;
}

export function byBand<Value>(of: (band: Band) => Value): Record<Band, Value> {
  return Object.fromEntries(BANDS.map((band: Band): [Band, Value] => [band, of(band)])) as Record<Band, Value>;
}

function figuresOf(jobs: readonly FinishedJob[]): BandFigures {
  const waits = Float64Array.from(jobs, (job: FinishedJob): number => job.startedAt - job.reportedAt).sort();
  // By nearest rank, so that each figure is the wait of a real order.
  function percentile(percent: number): number | null {
    const wait = waits[Math.ceil((percent * waits.length) / 100) - 1];
    return wait === undefined ? null : Math.round((wait / HOUR) * 100) / 100;
  }
  return {
    orders: jobs.length,
    p50WaitHours: percentile(50),
    p95WaitHours: percentile(95),
    maxWaitHours: percentile(100),
    slaBreaches: jobs.filter((job: FinishedJob): boolean => job.finishedAt >= job.deadline).length,
  };
}

export function runOf({ name, kind, staff, policy }: Scenario, jobs: readonly FinishedJob[]): Run {
  const sites = new Map<string, { site: string; mechanics: number; jobs: FinishedJob[] }>();
  for (const { site } of staff) {
    const entry = sites.get(nameKey(site)) ?? { site, mechanics: 0, jobs: [] };
    entry.mechanics++;
    sites.set(nameKey(site), entry);
  }
  for (const job of jobs) sites.get(nameKey(job.site))?.jobs.push(job);
  const last = jobs.reduce((time: number, job: FinishedJob): number => Math.max(time, job.finishedAt), 0);
  return {
    name,
    kind,
    bands: byBand((band: Band): BandFigures => figuresOf(jobs.filter((job): boolean => job.band === band))),
    sites: [...sites.values()].map(({ jobs: done, ...site }): SiteFigures => ({ ...site, ...figuresOf(done) })),
    mechanics: staff.length,
    policy,
    finishedAt: jobs.length > 0 ? toIso(last) : null,
  };
}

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
  for (const { reportedAt, startedAt } of jobs) {
    changes.set(reportedAt, (changes.get(reportedAt) ?? 0) + 1);
    changes.set(startedAt, (changes.get(startedAt) ?? 0) - 1);
  }
  const times = Float64Array.from(changes.keys()).sort();
  let next = 0;
  let waiting = 0;
  return Array.from({ length: STEPS }, (_: unknown, step: number): number => {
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
  const to = all.reduce((time: number, job: FinishedJob): number => Math.max(time, job.finishedAt), 0);
  const from = all.reduce((time: number, job: FinishedJob): number => Math.min(time, job.reportedAt), to);
  const stepMs = Math.max(1, (to - from) / STEPS);
  return {
    from,
    stepMs,
    runs: runs.map((jobs: FinishedJob[]) =>
      byBand((band: Band): number[] =>
        peaksOf(
          jobs.filter((job): boolean => job.band === band),
          from,
          stepMs,
        ),
      ),
    ),
  };
}
