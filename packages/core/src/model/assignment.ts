// One pass of assignment: criticals, then other work on trucks that are in the shop, then the rest by rank. It must make
// the same choices as assign.lua.

import { BANDS } from "../bands.ts";
import { NEVER } from "./agenda.ts";
import type { Line } from "./line.ts";
import { bestTaker, CriticalMatching, couldTake, hasTaker } from "./matching.ts";
import { mayTake } from "./mechanic.ts";
import { goesBefore } from "./order.ts";
import type { FloorMechanic, FloorOrder, Group } from "./records.ts";

/** One script plans no more criticals than this together. */
const MOST_PLANNED = 25;

export type Give = (order: FloorOrder, mechanic: FloorMechanic, outOfTurn: boolean) => void;

/**
 * Whether an order may not go ahead of another just because its truck is in. None passes a better-ranked hard deadline or
 * part-done job, and an ordinary minor does not pass an escalated major.
 */
function mayNotPass(order: FloorOrder, other: FloorOrder): boolean {
  if (other.front && goesBefore(other, order)) return true;
  return other.terms.band === "major" && other.lane === "escalated" && order.terms.band === "minor" && !order.front;
}

function worstThenOldest(one: FloorOrder, other: FloorOrder): number {
  const byBand = BANDS.indexOf(one.terms.band) - BANDS.indexOf(other.terms.band);
  return byBand || one.terms.agesFrom - other.terms.agesFrom || one.sequence - other.sequence;
}

export class Assignment {
  constructor(
    private readonly line: Line,
    private readonly give: Give,
    /** Trucks that would have to be called in count as being there. */
    private readonly withAbsent: boolean = false,
  ) {}

  /** Hands out waiting orders until no free mechanic can take any. */
  handOut(): void {
    while (this.giveCriticals());
    while (this.giveRoutine());
  }

  /** Whoever is still idle takes over a job that a colleague has begun, and will not be back to until later. */
  takeOver(offDuty: Iterable<FloorMechanic>): void {
    const leftOver: FloorOrder[] = [];
    for (const { site, spell, jobs } of offDuty) {
      if (site.free.size > 0 && spell.opens < NEVER) leftOver.push(...jobs.map(({ order }) => order));
    }
    for (const order of leftOver.sort(worstThenOldest)) {
      const { vehicle, terms, job } = order;
      const site = job?.mechanic.site;
      if (!site || vehicle.place.recorded === "away" || (vehicle.site ?? site) !== site) continue;
      const taker = bestTaker([site], (mechanic) => mechanic.jobs.length === 0 && mayTake(mechanic, terms));
      if (taker) this.give(order, taker, false);
    }
  }

  private isOpen({ mark }: Group): boolean {
    return this.withAbsent || mark !== "absent";
  }

  /** False when there is none that anyone can take. */
  private giveCriticals(): boolean {
    const { line } = this;
    const matching = new CriticalMatching();
    const mayGo = (group: Group): boolean => {
      if (group.band !== "critical" || !this.isOpen(group)) return false;
      return hasTaker(
        group.keptAt && couldTake(group.keptAt, group) ? group.keptAt : group.site,
        group,
        matching.tried,
      );
    };
    const setAside: FloorOrder[] = [];
    for (let group = line.best(mayGo); group && matching.planned.length < MOST_PLANNED; group = line.best(mayGo)) {
      const order = line.headOf(group);
      const critical = { order, sites: line.sitesOf(order) };
      const isKept = matching.keepWithTruck(critical);
      // One that must wait for its truck's site says nothing of the rest of its group, which may go elsewhere.
      if (matching.add(critical) || isKept) {
        line.remove(order);
        setAside.push(order);
      }
    }
    for (const order of setAside) line.file(order);
    for (const { order, taker } of matching.planned) this.give(order, taker as FloorMechanic, false);
    return matching.planned.length > 0;
  }

  /** False when there is none that anyone can take. */
  private giveRoutine(): boolean {
    const { line } = this;
    const ofVisit =
      line.policy.finishVisits && line.best((group) => group.mark === "finishing" && Boolean(this.finisherOf(group)));
    if (ofVisit) {
      const [order, taker] = [line.headOf(ofVisit), this.finisherOf(ofVisit) as FloorMechanic];
      const outOfTurn = this.headsOpenTo(taker).some((other) => goesBefore(other, order));
      this.give(order, taker, outOfTurn);
      return true;
    }
    const group = line.best((each) => each.band !== "critical" && this.isOpen(each) && hasTaker(each.site, each));
    if (group === undefined) return false;
    const order = line.headOf(group);
    this.give(order, bestTaker(line.sitesOf(order), (mechanic) => mayTake(mechanic, group)) as FloorMechanic, false);
    return true;
  }

  /**
   * The mechanic for the first order of a group whose truck is in. One who could take an order that it may not pass is left
   * for that.
   */
  private finisherOf(group: Group): FloorMechanic | undefined {
    const order = this.line.headOf(group);
    return bestTaker(
      [group.site],
      (mechanic) => mayTake(mechanic, group) && !this.headsOpenTo(mechanic).some((other) => mayNotPass(order, other)),
    );
  }

  /** The first order of each routine group that a mechanic could take. */
  private headsOpenTo(mechanic: FloorMechanic): FloorOrder[] {
    return [...mechanic.site.groups.values(), ...this.line.anySite.groups.values()]
      .filter((group) => group.band !== "critical" && this.isOpen(group) && mayTake(mechanic, group))
      .map((group) => this.line.headOf(group));
  }
}
