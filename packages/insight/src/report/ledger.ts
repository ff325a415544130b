import { type Band, byBand, nameKey } from "@bayline/core";
import type { Span, Stage } from "../history/stages.ts";
import { type Day, isWithin, type Period, type Stretch } from "./period.ts";
import type { DayCounts, Downtime, PeriodReport, ScopeFigures } from "./schema.ts";
import type { SiteNames } from "./site-names.ts";
import { noDayCounts, Sums } from "./tally.ts";
import { type SitedStage, stageBefore, type Timeline } from "./timeline.ts";
import type { Visit } from "./visits.ts";

/** One value for each band, and one for all together. */
type Banded<Value> = Record<Band | "all", Value>;

function banded<Value>(make: () => Value): Banded<Value> {
  return { all: make(), ...byBand(make) };
}

function figuresOf(scope: Banded<Sums>): ScopeFigures {
  return { ...scope.all.figures(), bands: byBand((band) => scope[band].figures()) };
}

function msWithin({ from, to }: Span, { start, end }: Stretch): number {
  return Math.max(0, Math.min(to, end) - Math.max(from, start));
}

function countBacklog(counts: DayCounts, { deadline }: Stage, { end }: Stretch): void {
  counts.openAtEnd++;
  if (deadline <= end) counts.lateAtEnd++;
}

/** Adds up one period, an order at a time. Whatever happened after the period makes no difference to it. */
export class Ledger {
  private readonly total = banded(() => new Sums());
  private readonly sites = new Map<string, Banded<Sums>>();
  private readonly days: (Day & { counts: Banded<DayCounts> })[];

  constructor(
    readonly period: Period,
    private readonly names: SiteNames,
  ) {
    this.days = period.days.map((day) => ({ ...day, counts: banded(noDayCounts) }));
  }

  addOrder(timeline: Timeline, isRepeat: boolean): void {
    const last = stageBefore(timeline, this.period.before);
    if (last === undefined) return;
    this.addDailyBacklog(timeline);
    if (!this.names.covers(last.sites)) return;
    this.addOpening(timeline, last.sites, isRepeat);
    this.addWork(timeline, last.sites);
    this.addLostTime(timeline, last.sites);
    if (last.standing === "closed") this.addClosing(last);
    else for (const { counts } of this.sumsFor(last.sites, last.band)) countBacklog(counts, last, this.period);
  }

  addVisit({ at, site, band }: Visit): void {
    const sites = site === undefined ? [] : [site];
    if (!isWithin(at, this.period) || !this.names.covers(sites)) return;
    for (const { counts } of this.sumsFor(sites, band)) counts.visits++;
  }

  downtime(): Downtime[] {
    return this.total.all.downtime();
  }

  result(): PeriodReport {
    return {
      from: this.period.from,
      to: this.period.to,
      total: figuresOf(this.total),
      sites: Object.fromEntries(this.names.list().map((name) => [name, figuresOf(this.site(name))])),
      days: this.days.map(({ day, counts: { all, ...bands } }) => ({ day, ...all, bands })),
    };
  }

  private addOpening({ reportedAt, stages }: Timeline, sites: readonly string[], isRepeat: boolean): void {
    if (!isWithin(reportedAt, this.period)) return;
    const { band } = stages[0] as Stage;
    for (const counts of this.countsOfDay(reportedAt, band)) counts.opened++;
    for (const { counts } of this.sumsFor(sites, band)) {
      counts.opened++;
      if (isRepeat) counts.repeats++;
    }
  }

  private addWork({ firstTaken, overrides, misses }: Timeline, sites: readonly string[]): void {
    if (firstTaken && isWithin(firstTaken.at, this.period)) {
      for (const { waits } of this.sumsFor(sites, firstTaken.band)) waits.push(firstTaken.waitedMs);
    }
    for (const { at, band } of overrides) {
      if (isWithin(at, this.period)) for (const { counts } of this.sumsFor(sites, band)) counts.overrides++;
    }
    for (const { at, band } of misses) {
      if (isWithin(at, this.period)) for (const { counts } of this.sumsFor(sites, band)) counts.hardDeadlinesMissed++;
    }
  }

  private addLostTime({ vehicle, holds, outages }: Timeline, sites: readonly string[]): void {
    for (const hold of holds) {
      const ms = msWithin(hold, this.period);
      if (ms > 0) for (const sums of this.sumsFor(sites, hold.band)) sums.addHold(hold.reason, ms);
    }
    for (const outage of outages) {
      if (msWithin(outage, this.period) === 0) continue;
      for (const sums of this.sumsFor(sites, "critical")) sums.addOutage(vehicle, outage, this.period);
    }
  }

  private addClosing({ from: closedAt, event, band, deadline, outOfService, sites }: SitedStage): void {
    if (!isWithin(closedAt, this.period)) return;
    const outcome = event.state === "completed" ? "completed" : "cancelled";
    const isOnTime = outcome === "completed" && closedAt < deadline;
    for (const counts of this.countsOfDay(closedAt, band)) counts[outcome]++;
    for (const { counts } of this.sumsFor(sites, band)) {
      counts[outcome]++;
      if (isOnTime) counts.completedOnTime++;
      if (isOnTime && event.hardDeadline !== undefined) counts.hardDeadlinesMet++;
      if (outOfService && event.dateOnly) counts.dateOnlyClosings++;
    }
  }

  private addDailyBacklog({ stages }: Timeline): void {
    for (const stage of stages) {
      if (stage.standing === "closed" || !this.names.covers(stage.sites)) continue;
      for (let index = this.indexOfDay(stage.from); index < this.days.length; index++) {
        const day = this.days[index] as Ledger["days"][number];
        if (stage.to < day.before) break;
        for (const counts of [day.counts.all, day.counts[stage.band]]) countBacklog(counts, stage, day);
      }
    }
  }

  /** The first day that ends after a time. Days differ in length, so it is found by halving. */
  private indexOfDay(time: number): number {
    let [low, high] = [0, this.days.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (time < (this.days[middle] as Day).before) high = middle;
      else low = middle + 1;
    }
    return low;
  }

  private countsOfDay(time: number, band: Band): DayCounts[] {
    const { counts } = this.days[this.indexOfDay(time)] as Ledger["days"][number];
    return [counts.all, counts[band]];
  }

  /** All that a fact about an order of this band, for these sites, is added to. */
  private sumsFor(sites: readonly string[], band: Band): Sums[] {
    const sums = [this.total.all, this.total[band]];
    for (const name of sites) {
      if (!this.names.admit(name)) continue;
      const site = this.site(name);
      sums.push(site.all, site[band]);
    }
    return sums;
  }

  private site(name: string): Banded<Sums> {
    const site = this.sites.get(nameKey(name)) ?? banded(() => new Sums());
    this.sites.set(nameKey(name), site);
    return site;
  }
}
