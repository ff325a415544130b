// Whether one site met the target in one replay.
import { BANDS, type Band, byBand, type Calendar, counted } from "@bayline/core";
import { type FinishedJob, isLate } from "../job.ts";
import type { Service } from "../schema.ts";

export interface Verdict {
  service: Service;
  /** Bands that missed the target, and that more mechanics might bring up to it. */
  short: Band[];
  /** For each band that no number of mechanics could bring up to it, why not. */
  outOfReach: Partial<Record<Band, string>>;
  /** The most jobs that were under way at one time. */
  busiest: number;
}

function percentOf(part: number, whole: number): number | null {
  return whole === 0 ? null : Math.floor((1000 * part) / whole) / 10;
}

function reaches(percent: number, part: number, whole: number): boolean {
  return 100 * part >= percent * whole;
}

/** When a job would be done if someone on each shift took it over at once. */
function soonestFinish(calendars: readonly Calendar[], from: number, workMs: number): number {
  for (let [time, left] = [from, workMs]; ; ) {
    const start = Math.min(...calendars.map((shift) => shift.nextOpen(time)));
    const onDuty = calendars.map((shift) => shift.spellFrom(start)).filter(({ opens }) => opens <= start);
    time = Math.max(...onDuty.map(({ closes }) => closes));
    if (start + left <= time) return start + left;
    left -= time - start;
  }
}

/** Why too many of a band's jobs would be late even if each had a mechanic to itself, if that is so. */
function whyOutOfReach(
  band: Band,
  jobs: FinishedJob[],
  percent: number,
  calendars: readonly Calendar[],
): string | undefined {
  const doomed = jobs.filter((job) => soonestFinish(calendars, job.agesFrom, job.workMs) >= job.deadline);
  if (reaches(percent, jobs.length - doomed.length, jobs.length)) return undefined;
  const tooLong = doomed.filter((job) => job.agesFrom + job.workMs >= job.deadline).length;
  const shut = doomed.length - tooLong;
  const ofAll = `of ${counted(jobs.length, `${band} order`)}`;
  const causes = [
    shut > 0 && `${shut} ${ofAll} would run out of time while the shop is shut`,
    tooLong > 0 && `${tooLong} ${ofAll} would take longer than the deadline allows`,
  ];
  return causes.filter(Boolean).join(", and ");
}

export function verdictOn(
  jobs: FinishedJob[],
  mechanics: number,
  percent: number,
  calendars: readonly Calendar[],
): Verdict {
  const bands = byBand((band) => {
    const all = jobs.filter((job) => job.band === band);
    return { all, onTime: all.length - all.filter(isLate).length };
  });
  const verdict: Verdict = {
    service: {
      mechanics,
      onTimePercent: byBand((band) => percentOf(bands[band].onTime, bands[band].all.length)),
      lateOrders: jobs.filter(isLate).length,
    },
    short: [],
    outOfReach: {},
    busiest: busiest(jobs),
  };
  for (const band of BANDS) {
    const { all, onTime } = bands[band];
    if (reaches(percent, onTime, all.length)) continue;
    const reason = whyOutOfReach(band, all, percent, calendars);
    if (reason === undefined) verdict.short.push(band);
    else verdict.outOfReach[band] = reason;
  }
  return verdict;
}

function busiest(jobs: readonly FinishedJob[]): number {
  const ends = new Float64Array(jobs.map(({ finishedAt }) => finishedAt)).sort();
  let ended = 0;
  return new Float64Array(jobs.map(({ startedAt }) => startedAt)).sort().reduce((most, start, started) => {
    while ((ends[ended] as number) < start) ended++;
    return Math.max(most, started + 1 - ended);
  }, 0);
}
