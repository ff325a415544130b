import { byBand, nameKey, toIso } from "@bayline/core";
import { percentileHours } from "@bayline/insight";
import { type FinishedJob, isLate, jobsBySite } from "./job.ts";
import type { Outcome } from "./replay.ts";
import type { Scenario } from "./scenarios.ts";
import type { BandFigures, Run } from "./schema.ts";

function figuresOf(jobs: readonly FinishedJob[]): BandFigures {
  const waits = new Float64Array(jobs.map((job) => job.startedAt - job.agesFrom)).sort();
  return {
    orders: jobs.length,
    p50WaitHours: percentileHours(waits, 50),
    p95WaitHours: percentileHours(waits, 95),
    maxWaitHours: percentileHours(waits, 100),
    slaBreaches: jobs.filter(isLate).length,
  };
}

export function runOf({ name, kind, staff, policy, resized = [] }: Scenario, { jobs, visits }: Outcome): Run {
  const sites = new Map<string, { site: string; mechanics: number }>();
  for (const { site } of staff) {
    const entry = sites.get(nameKey(site)) ?? { site, mechanics: 0 };
    entry.mechanics++;
    sites.set(nameKey(site), entry);
  }
  const done = jobsBySite(jobs);
  const hard = jobs.filter((job) => job.hardDeadline);
  const last = jobs.reduce((time, job) => Math.max(time, job.finishedAt), 0);
  return {
    name,
    kind,
    bands: byBand((band) => figuresOf(jobs.filter((job) => job.band === band))),
    sites: Array.from(sites, ([key, site]) => ({ ...site, ...figuresOf(done.get(key) ?? []) })),
    hardDeadlines: { orders: hard.length, missed: hard.filter(isLate).length },
    visits,
    mechanics: staff.length,
    resized,
    policy,
    finishedAt: jobs.length > 0 ? toIso(last) : null,
  };
}
