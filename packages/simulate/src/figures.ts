import { type Band, byBand, nameKey, type Policy, toIso } from "@bayline/core";
import { percentileHours } from "@bayline/insight";
import { type FinishedJob, isLate } from "./job.ts";
import type { Outcome } from "./replay.ts";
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
  /** How many orders have one, and how many of those were not done by then. */
  hardDeadlines: { orders: number; missed: number };
  /** How often a truck was pulled in. */
  visits: number;
  mechanics: number;
  /** The sites at which it adds or removes a mechanic. */
  resized: string[];
  policy: Policy;
  /** When the last order was done. */
  finishedAt: string | null;
}

function figuresOf(jobs: readonly FinishedJob[]): BandFigures {
  const waits = Float64Array.from(jobs, (job) => job.startedAt - job.agesFrom).sort();
  return {
    orders: jobs.length,
    p50WaitHours: percentileHours(waits, 50),
    p95WaitHours: percentileHours(waits, 95),
    maxWaitHours: percentileHours(waits, 100),
    slaBreaches: jobs.filter(isLate).length,
  };
}

export function runOf({ name, kind, staff, policy, resized = [] }: Scenario, { jobs, visits }: Outcome): Run {
  const sites = new Map<string, { site: string; mechanics: number; jobs: FinishedJob[] }>();
  for (const { site } of staff) {
    const entry = sites.get(nameKey(site)) ?? { site, mechanics: 0, jobs: [] };
    entry.mechanics++;
    sites.set(nameKey(site), entry);
  }
  for (const job of jobs) sites.get(nameKey(job.site))?.jobs.push(job);
  const hard = jobs.filter((job) => job.hardDeadline);
  const last = jobs.reduce((time, job) => Math.max(time, job.finishedAt), 0);
  return {
    name,
    kind,
    bands: byBand((band) => figuresOf(jobs.filter((job) => job.band === band))),
    sites: [...sites.values()].map(({ jobs: done, ...site }) => ({ ...site, ...figuresOf(done) })),
    hardDeadlines: { orders: hard.length, missed: hard.filter(isLate).length },
    visits,
    mechanics: staff.length,
    resized,
    policy,
    finishedAt: jobs.length > 0 ? toIso(last) : null,
  };
}

/** The sites at which an alternative adds or removes a mechanic, each under the chosen run and under that one. */
export function changedSites([chosen, ...others]: readonly [Run, ...Run[]]): (SiteFigures & { run: Run })[] {
  return chosen.sites.flatMap((own) => {
    const changed = others.flatMap((run) => {
      const site = run.sites.find(({ site: name }) => nameKey(name) === nameKey(own.site));
      return site && run.resized.map(nameKey).includes(nameKey(own.site)) ? [{ ...site, run }] : [];
    });
    return changed.length > 0 ? [{ ...own, run: chosen }, ...changed] : [];
  });
}
