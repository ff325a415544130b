import type { Call, Floor } from "../model/floor.ts";
import { spellFrom } from "../model/mechanic.ts";
import { winsTie } from "../model/order.ts";
import type { Pace } from "../model/pace.ts";
import type { FloorMechanic, FloorOrder, FloorVehicle, Job, Site } from "../model/records.ts";
import { demandsOf } from "../roster.ts";
import { DAY, MINUTE, toIso } from "../time.ts";
import { whyMissed } from "./risk.ts";
import type { AtRisk, BringIn, Plan, PlannedJob } from "./schema.ts";
import type { Restored, RestoredFloor } from "./snapshot.ts";

/** The plan's last jobs end after its days, and a colleague may still take one over. After this long, nobody is taken to. */
export const PLAN_OVERRUN_MS = 3 * DAY;

/** Plays the floor to a time, and on until the jobs that were given before then have ended. */
export async function playUntil(floor: Floor, to: number, pace: Pace): Promise<void> {
  await floor.playWhile(() => floor.next < to, pace);
  const open = floor.jobs.filter(({ endedAt }) => endedAt === undefined);
  const isAnyOpen = (): boolean => open.some(({ endedAt }) => endedAt === undefined);
  await floor.playWhile(() => floor.next < to + PLAN_OVERRUN_MS && isAnyOpen(), pace);
  floor.stopHandingOut();
  await floor.playWhile(isAnyOpen, pace);
}

/** With the work that is left of each order when the visit first takes it up. */
type Visit = Call & { work: Map<FloorOrder, number> };

/** Puts what a floor did between two times into words, for some sites. */
export class PlanWriter {
  private readonly floor: Floor;
  private readonly sites: ReadonlySet<Site> | undefined;

  constructor(
    private readonly played: RestoredFloor,
    private readonly period: { from: number; to: number },
    sites: readonly string[] | undefined,
    private readonly pace: Pace,
  ) {
    this.floor = played.floor;
    this.sites = sites?.length ? new Set(sites.map((site) => this.floor.line.site(site))) : undefined;
  }

  async write(): Promise<Plan> {
    const { from, to } = this.period;
    const { compare } = new Intl.Collator("en", { numeric: true });
    const mechanics = this.floor.mechanics
      .filter(({ site }) => this.shows(site))
      .sort((one, other) => compare(one.site.name, other.site.name) || compare(one.terms.name, other.terms.name));
    const jobs = this.floor.jobs
      .filter((job) => this.shows(job.mechanic.site) && this.showsOrder(job.order))
      .filter((job) => this.isInHand(job) || (job.startedAt ?? to) < to)
      .sort((one, other) => (one.startedAt ?? to) - (other.startedAt ?? to));
    const hard = [...this.played.orders.values()]
      .filter(({ modelled: { terms } }) => terms.hardDeadline && terms.deadline <= to)
      .filter(({ modelled }) => this.showsOrder(modelled))
      .sort((one, other) => (winsTie(one.modelled, other.modelled) ? -1 : 1));
    return {
      from: toIso(from),
      to: toIso(to),
      mechanics: await this.pace.map(mechanics, (mechanic) => this.mechanicOf(mechanic)),
      jobs: await this.pace.map(jobs, (job) => this.jobOf(job)),
      bringIn: await this.pace.map(this.visits(), (visit) => this.bringInOf(visit)),
      atRisk: (await this.pace.map(hard, (restored) => this.riskOf(restored))).flat(),
    };
  }

  private shows(site: Site): boolean {
    return this.sites?.has(site) ?? true;
  }

  /** An order that names no site is for the one where its vehicle is recorded, even if the plan would take it elsewhere. */
  private showsOrder(order: FloorOrder): boolean {
    const { sites } = demandsOf(this.restored(order).order);
    return sites.length === 0 || sites.some((site) => this.shows(this.floor.line.site(site)));
  }

  private restored({ orderId }: FloorOrder): Restored {
    return this.played.orders.get(orderId) as Restored;
  }

  private isInHand(job: Job): boolean {
    return this.restored(job.order).inHand === job;
  }

  private mechanicOf(mechanic: FloorMechanic): Plan["mechanics"][number] {
    const { name, site, shifts } = mechanic.terms;
    const { from, to } = this.period;
    const onDuty = [];
    for (let spell = spellFrom(mechanic, from); spell.opens < to; spell = spellFrom(mechanic, spell.closes)) {
      onDuty.push({ from: toIso(Math.max(from, spell.opens)), to: toIso(Math.min(to, spell.closes)) });
    }
    return { name, site, timezone: shifts[0]?.timezone ?? null, onDuty };
  }

  private jobOf(job: Job): PlannedJob {
    const { order, mechanic, startedAt, endedAt = this.period.to } = job;
    return {
      orderId: order.orderId,
      vehicle: this.restored(order).order.vehicle,
      severityBand: order.terms.band,
      mechanic: mechanic.terms.name,
      site: mechanic.terms.site,
      startsAt: toIso(startedAt ?? endedAt),
      endsAt: toIso(endedAt),
      completes: order.job === job && order.completedAt !== undefined,
      inHand: this.isInHand(job),
    };
  }

  /** A vehicle whose arrivals are recorded is asked for by a call. Any other is asked for when a job begins its visit. */
  private visits(): Visit[] {
    const begun = this.floor.jobs
      .filter(({ isNewVisit, order }) => isNewVisit && !order.vehicle.isTracked)
      .map(({ order, mechanic, givenAt }) => ({ order, site: mechanic.site, at: givenAt }));
    const visits = [...this.floor.calls, ...begun]
      .filter(({ at, site, order }) => at < this.period.to && this.shows(site) && this.showsOrder(order))
      .sort((one, other) => one.at - other.at)
      .map((call) => ({ ...call, work: new Map<FloorOrder, number>() }));
    const byVehicle = new Map<FloorVehicle, Visit[]>();
    for (const visit of visits)
      byVehicle.set(visit.order.vehicle, [...(byVehicle.get(visit.order.vehicle) ?? []), visit]);
    for (const { order, mechanic, givenAt, workMs } of this.floor.jobs.filter((job) => job.givenAt < this.period.to)) {
      const visit = byVehicle.get(order.vehicle)?.findLast(({ site, at }) => site === mechanic.site && at <= givenAt);
      if (this.showsOrder(order) && !visit?.work.has(order)) visit?.work.set(order, workMs);
    }
    return visits;
  }

  private bringInOf({ order, site, at, work }: Visit): BringIn {
    const { vehicle, leftMs, order: stood } = this.restored(order);
    if (!work.has(order)) work.set(order, leftMs);
    const nowAt = vehicle.away ? null : (vehicle.recordedAt ?? stood.visitSite);
    return {
      vehicle: order.vehicle.name,
      site: site.name,
      by: toIso(at),
      orderIds: Array.from(work.keys(), ({ orderId }) => orderId),
      minutes: Math.round([...work.values()].reduce((sum, ms) => sum + ms, 0) / MINUTE),
      from: nowAt !== null && this.floor.line.site(nowAt) === site ? null : nowAt,
      away: vehicle.away,
      outOfService: vehicle.orders.some(({ outOfService }) => outOfService),
    };
  }

  private riskOf(restored: Restored): AtRisk[] {
    const reason = whyMissed(restored, this.floor, this.period.from);
    const { orderId, vehicle, sites, slaDeadline: deadline } = restored.order;
    return reason === undefined ? [] : [{ orderId, vehicle, sites, deadline, reason }];
  }
}
