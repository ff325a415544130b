import type { Band } from "../bands.ts";
import { type QueueEvent, sitesOfEvent } from "../events.ts";
import type { Order } from "../order.ts";
import type { Policy } from "../policy.ts";
import type { MechanicTerms } from "../roster.ts";
import { nameKey } from "../text.ts";
import { NEVER } from "./agenda.ts";
import { Floor } from "./floor.ts";
import { mayTake } from "./mechanic.ts";
import { isCritical, isFor, newOrder } from "./order.ts";
import type { FloorOrder, FloorVehicle, Site } from "./records.ts";
import { arriveAt, catchUp, joinVisit, leaveVisit, newVehicle } from "./vehicle.ts";

function wantsVehicle({ state, deferredFor }: QueueEvent): boolean {
  return state === "waiting" || state === "claimed" || deferredFor === "failure" || deferredFor === "busy";
}

/**
 * Where a vehicle was, worked out from its events by the rules of vehicle.ts. Events say nothing of skills, so it goes by
 * those that its `orders` and the `roster` have today.
 */
export class PastVehicle {
  private readonly floor: Floor;
  private readonly vehicle: FloorVehicle;
  private readonly today: Map<string, Order>;
  /** By id, each order as its last event left it, and the site that then had a job on it. */
  private readonly orders = new Map<string, FloorOrder>();
  private readonly jobSites = new Map<string, Site>();

  constructor(name: string, orders: readonly Order[], roster: readonly MechanicTerms[], policy: Policy) {
    this.floor = new Floor(policy, 0);
    for (const terms of roster) this.floor.addMechanic({ ...terms, shifts: [] });
    this.vehicle = newVehicle(name);
    this.today = new Map(orders.map((order) => [order.orderId, order]));
  }

  /** Takes any events, oldest first, and passes over those of other vehicles. */
  follow(event: QueueEvent): void {
    const isOwn = nameKey(event.vehicle ?? "") === nameKey(this.vehicle.name);
    if (!isOwn && !this.orders.has(event.orderId ?? "")) return;
    this.advanceTo(event);
    if (event.type === "vehicle-changed") this.record(event);
    else this.followOrder(event, isOwn);
  }

  /** Whether its whereabouts kept one of its waiting orders from whoever took another order in this event. */
  keptFrom(orderId: string, taking: QueueEvent): boolean {
    const order = this.orders.get(orderId);
    if (order === undefined) return false;
    this.advanceTo(taking);
    const { site, yielded, place } = this.vehicle;
    const takenAt = taking.takenAt ?? taking.site;
    const isElsewhere = site !== undefined && takenAt !== undefined && site !== this.floor.line.site(takenAt);
    if (isCritical(order)) {
      // Only assignment keeps a critical with its truck, and it names the mechanic as the holder.
      const isKept = isElsewhere && taking.holder !== undefined && isFor(order, site);
      return isKept && site.crew.some((mechanic) => mayTake(mechanic, order.terms));
    }
    if (place.recorded === "away" || isElsewhere || (site && !isFor(order, site))) return true;
    return yielded !== undefined && isFor(order, yielded.site);
  }

  private advanceTo({ at }: QueueEvent): void {
    // An arrival that lapses has an event of its own.
    this.vehicle.place.idleSince = undefined;
    catchUp(this.vehicle, Date.parse(at));
  }

  private record({ change, site, until }: QueueEvent): void {
    const { place } = this.vehicle;
    place.recorded = change === "away" ? "away" : undefined;
    place.awayUntil = until === undefined ? NEVER : Date.parse(until);
    if (site !== undefined) arriveAt(this.vehicle, this.floor.line.site(site));
    if (change === "away") for (const stay of place.stays) stay.gone = true;
  }

  private followOrder(event: QueueEvent, isOwn: boolean): void {
    const { type, state, takenAt, at, wentBackAt = at } = event;
    const [orderId, { vehicle }, { line }] = [event.orderId as string, this, this.floor];
    const jobSite = this.jobSites.get(orderId);
    if (jobSite && (!isOwn || type === "assigned" || state !== "assigned")) {
      leaveVisit(vehicle, jobSite, Date.parse(wentBackAt));
      this.jobSites.delete(orderId);
    }
    vehicle.waiting.delete(this.orders.get(orderId) as FloorOrder);
    this.orders.delete(orderId);
    if (!isOwn) return;
    if (type === "assigned" && takenAt !== undefined) {
      this.jobSites.set(orderId, line.site(takenAt));
      joinVisit(vehicle, line.site(takenAt), 0, Date.parse(at));
    }
    const { sites, skills = [] } = this.today.get(orderId) ?? {};
    // The events of an order that names no site give its vehicle's.
    const demands = line.demands(sites?.length === 0 ? [] : sitesOfEvent(event), skills);
    const terms = { band: event.band as Band, ...demands, agesFrom: 0, deadline: 0, hardDeadline: false, dueAt: 0 };
    const order = newOrder({ orderId, sequence: 0, estimatedMinutes: null }, vehicle, terms);
    this.orders.set(orderId, order);
    if (wantsVehicle(event)) vehicle.waiting.add(order);
  }
}
