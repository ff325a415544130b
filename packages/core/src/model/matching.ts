// Which mechanic gets which order. It must make the same choices as matching.lua and criticals.lua.

import { mayTake, scarcityOf } from "./mechanic.ts";
import { isFor } from "./order.ts";
import type { FloorMechanic, FloorOrder, FloorVehicle, OrderTerms, Site } from "./records.ts";
import { recordedSiteOf } from "./vehicle.ts";

type Needs = Pick<OrderTerms, "band" | "skills">;
type Load = (mechanic: FloorMechanic) => number;

function jobsInHand({ jobs }: FloorMechanic): number {
  return jobs.length;
}

export function byName(one: FloorMechanic, other: FloorMechanic): number {
  return one.key < other.key ? -1 : 1;
}

/** Someone idle before someone busy; then the commoner skills; then the fewer minutes worked. */
function suitsBetter(one: FloorMechanic, other: FloorMechanic, loadOf: Load): boolean {
  const difference =
    loadOf(one) - loadOf(other) || scarcityOf(one) - scarcityOf(other) || one.workedMs - other.workedMs;
  return (difference || byName(one, other)) < 0;
}

/** The free mechanic at some sites who suits a job best, among those who are `able`. */
export function bestTaker(
  sites: readonly Site[],
  isAble: (mechanic: FloorMechanic) => boolean,
  loadOf: Load = jobsInHand,
): FloorMechanic | undefined {
  let best: FloorMechanic | undefined;
  for (const site of sites) {
    for (const mechanic of site.free) {
      if (isAble(mechanic) && (!best || suitsBetter(mechanic, best, loadOf))) best = mechanic;
    }
  }
  return best;
}

export function hasTaker(site: Site, needs: Needs, except?: ReadonlySet<FloorMechanic>): boolean {
  for (const mechanic of site.free) if (mayTake(mechanic, needs) && !except?.has(mechanic)) return true;
  return false;
}

/** Whether someone on duty at a site could take a critical, busy or not. It is then kept there with its truck. */
export function couldTake(site: Site, needs: Needs): boolean {
  return site.crew.some((mechanic) => mechanic.onDuty && mayTake(mechanic, needs));
}

export interface PlannedCritical {
  order: FloorOrder;
  sites: readonly Site[];
  taker?: FloorMechanic;
}

/**
 * Criticals are all planned before any is given out, so that the only mechanic who can do a later one is kept free for it.
 */
export class CriticalMatching {
  readonly planned: PlannedCritical[] = [];
  /** The mechanics whose planned criticals could not be moved to a colleague. */
  readonly tried: Set<FloorMechanic> = new Set();
  private readonly plannedFor = new Map<FloorMechanic, PlannedCritical[]>();
  private readonly firstOn = new Map<FloorVehicle, PlannedCritical>();

  /** Narrows a critical to the site that has its truck, if it must stay there. True if it did. */
  keepWithTruck(critical: PlannedCritical): boolean {
    const { order } = critical;
    const site = this.siteToHave(order.vehicle);
    if (!site || !isFor(order, site) || !couldTake(site, order.terms)) return false;
    critical.sites = [site];
    return true;
  }

  /** Plans a critical, if it can have a taker while all that were planned before it keep one. Their takers may change. */
  add(critical: PlannedCritical): boolean {
    if (!this.findTaker(critical)) return false;
    this.tried.clear();
    this.planned.push(critical);
    if (!this.firstOn.has(critical.order.vehicle)) this.firstOn.set(critical.order.vehicle, critical);
    return true;
  }

  /** The site that will have a vehicle once the criticals planned so far are given out. */
  private siteToHave(vehicle: FloorVehicle): Site | undefined {
    const first = this.firstOn.get(vehicle);
    if (!first?.taker || recordedSiteOf(vehicle) || vehicle.visit?.jobs) return vehicle.site;
    // Others now count on that job to bring the truck there, so it may no longer be moved to another site.
    first.sites = [first.taker.site];
    return first.taker.site;
  }

  private findTaker(critical: PlannedCritical): boolean {
    const { order, sites } = critical;
    const loadOf: Load = (mechanic) => mechanic.jobs.length + (this.plannedFor.get(mechanic)?.length ?? 0);
    const isAble = (mechanic: FloorMechanic): boolean => mayTake(mechanic, order.terms);
    const taker =
      bestTaker(sites, (mechanic) => isAble(mechanic) && loadOf(mechanic) < mechanic.terms.capacity, loadOf) ??
      sites.flatMap(({ free }) => [...free].filter(isAble).sort(byName)).find((mechanic) => this.free(mechanic));
    if (taker === undefined) return false;
    critical.taker = taker;
    this.plannedFor.set(taker, [...(this.plannedFor.get(taker) ?? []), critical]);
    return true;
  }

  /** Makes room with a mechanic, if a critical that is planned for them can go to a colleague. */
  private free(mechanic: FloorMechanic): boolean {
    if (this.tried.has(mechanic)) return false;
    this.tried.add(mechanic);
    const planned = this.plannedFor.get(mechanic) ?? [];
    const moved = planned.findIndex((critical) => this.findTaker(critical));
    if (moved >= 0) planned.splice(moved, 1);
    return moved >= 0;
  }
}
