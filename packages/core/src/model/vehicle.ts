// Where a vehicle is, and so who may take its orders. It must agree with places.lua and marks.lua.

import {
  LONGEST_IDLE_ARRIVAL_MS,
  LONGEST_TURN_MS,
  LONGEST_VISIT_MS,
  MOST_OUT_OF_TURN_MINUTES,
  VISIT_LINGERS_MS,
} from "../visits.ts";
import { NEVER } from "./agenda.ts";
import { mayTake } from "./mechanic.ts";
import { isCritical, isFor, minutesOutOfTurn } from "./order.ts";
import type { Access, FloorOrder, FloorVehicle, Place, Site, Stay } from "./records.ts";

function lastJobEnd({ jobs, leftAt }: Stay): number {
  return jobs > 0 ? NEVER : leftAt;
}

export function newVehicle(
  name: string,
  place: Place = { recorded: undefined, awayUntil: NEVER, stays: [] },
): FloorVehicle {
  const isTracked = place.recorded !== undefined;
  return {
    name,
    place,
    isTracked,
    waiting: new Set(),
    unfinished: new Set(),
    site: undefined,
    visit: undefined,
    yielded: undefined,
  };
}

export function recordedSiteOf(vehicle: FloorVehicle): Site | undefined {
  return vehicle.place.recorded === "away" ? undefined : vehicle.place.recorded;
}

/** Works out where it is, and forgets what has ended. Returns when time alone may next change that. */
export function catchUp(vehicle: FloorVehicle, now: number): number {
  const { place } = vehicle;
  if (place.awayUntil <= now) Object.assign(place, { recorded: undefined, awayUntil: NEVER });
  const recordEndsAt = Math.min(place.awayUntil, catchUpArrival(vehicle, now));
  const stay = latestStay(vehicle);
  const idleFor = stay ? now - lastJobEnd(stay) : NEVER;
  vehicle.yielded =
    stay && !recordedSiteOf(vehicle) && idleFor < LONGEST_TURN_MS && mustYield(vehicle, stay, now) ? stay : undefined;
  vehicle.visit = idleFor < (vehicle.yielded ? 0 : VISIT_LINGERS_MS) ? stay : undefined;
  vehicle.site = recordedSiteOf(vehicle) ?? vehicle.visit?.site;
  const current = vehicle.visit ?? vehicle.yielded;
  place.stays = place.stays.filter((each) => each === current || each.jobs > 0);
  if (current === undefined) return recordEndsAt;
  const endsAt = lastJobEnd(current) + (vehicle.yielded ? LONGEST_TURN_MS : VISIT_LINGERS_MS);
  const limit = current.since + LONGEST_VISIT_MS;
  return Math.min(recordEndsAt, endsAt, limit > now ? limit : NEVER);
}

/** Who may take one of its waiting orders, if anyone may. */
export function accessTo(vehicle: FloorVehicle, order: FloorOrder): Access | undefined {
  const { site, visit, yielded } = vehicle;
  const recordedAt = recordedSiteOf(vehicle);
  const { sites } = order.terms;
  if (mustBeFetchedFor(vehicle, order)) return mayBeFetched(vehicle) ? { sites, mark: "absent" } : undefined;
  if (isCritical(order)) {
    const open = sites.length === 0 && recordedAt ? [recordedAt] : sites;
    return {
      sites: open,
      mark: "in-turn",
      keptAt: open.length !== 1 && site && isFor(order, site) ? site : undefined,
    };
  }
  if ((site && !isFor(order, site)) || (yielded && isFor(order, yielded.site))) return undefined;
  const fitsVisit = visit && visit.outOfTurn + minutesOutOfTurn(order) <= MOST_OUT_OF_TURN_MINUTES;
  return { sites: site ? [site] : sites, mark: fitsVisit ? "finishing" : "in-turn" };
}

/** Begins or joins a site's visit with a job. True if the visit is new, so the truck must be brought in. */
export function joinVisit(vehicle: FloorVehicle, site: Site, outOfTurn: number, now: number): boolean {
  const known = stayAt(vehicle, site);
  // A site whose visit lasted too long may get the truck back for a critical, but its time limit does not start again.
  const isNew = !known || known.gone || (known === vehicle.yielded && lastJobEnd(known) < now);
  const stay = known ?? { site, since: now, jobs: 0, leftAt: 0, outOfTurn: 0, gone: true };
  if (stay.gone) {
    vehicle.place.stays = [...vehicle.place.stays.filter((other) => other !== stay), stay];
    Object.assign(stay, { gone: false, outOfTurn: 0, since: now });
  }
  stay.jobs++;
  stay.outOfTurn += outOfTurn;
  return isNew;
}

export function leaveVisit(vehicle: FloorVehicle, site: Site, now: number): void {
  const stay = stayAt(vehicle, site) as Stay;
  stay.jobs--;
  stay.leftAt = now;
}

/**
 * Whether a job at a site needs the vehicle's arrival there to be recorded first. One that is away until a set time is not
 * called in: a critical on it is done on the road.
 */
export function needsCallTo(vehicle: FloorVehicle, site: Site): boolean {
  return vehicle.isTracked && recordedSiteOf(vehicle) !== site && vehicle.place.awayUntil === NEVER;
}

export function arriveAt(vehicle: FloorVehicle, site: Site): void {
  Object.assign(vehicle.place, { recorded: site, idleSince: undefined });
  for (const stay of vehicle.place.stays) stay.gone = stay.site !== site;
}

export function stayAt(vehicle: FloorVehicle, site: Site): Stay | undefined {
  return vehicle.place.stays.find((stay) => stay.site === site);
}

function mayBeFetched(vehicle: FloorVehicle): boolean {
  return vehicle.place.awayUntil === NEVER && vehicle.place.stays.length === 0;
}

/** Whether the order can't be done until someone records the vehicle as somewhere else. */
function mustBeFetchedFor(vehicle: FloorVehicle, order: FloorOrder): boolean {
  const { recorded } = vehicle.place;
  if (recorded === undefined || (isCritical(order) && order.terms.sites.length > 0)) return false;
  if (recorded === "away") return !isCritical(order);
  return !isFor(order, recorded) || !recorded.crew.some((mechanic) => mayTake(mechanic, order.terms));
}

/**
 * The stay of the first site that has a job on it, or else of the last that had one. If it is recorded at a site, no other
 * counts.
 */
function latestStay(vehicle: FloorVehicle): Stay | undefined {
  let latest: Stay | undefined;
  for (const stay of vehicle.place.stays) {
    if (stay.gone || stay.site !== (recordedSiteOf(vehicle) ?? stay.site)) continue;
    if (stay.jobs > 0) return stay;
    if (!latest || stay.leftAt >= latest.leftAt) latest = stay;
  }
  return latest;
}

function mustYield(vehicle: FloorVehicle, stay: Stay, now: number): boolean {
  const limit = stay.since + LONGEST_VISIT_MS;
  if (limit > now || limit >= lastJobEnd(stay) + VISIT_LINGERS_MS) return false;
  return waitingElsewhere(vehicle, stay.site).some(couldUseTurn);
}

function waitingElsewhere(vehicle: FloorVehicle, site: Site): FloorOrder[] {
  return [...vehicle.waiting].filter((order) => !isCritical(order) && !isFor(order, site));
}

/** A site with no roster may be served by a program. Its twin in Lua is turns.lua. */
function couldUseTurn({ terms }: FloorOrder): boolean {
  return terms.sites.some(({ crew }) => crew.length === 0 || crew.some((mechanic) => mayTake(mechanic, terms)));
}

/** Drops a recorded arrival that has kept another site waiting too long for nothing. Returns when that may next happen. */
function catchUpArrival(vehicle: FloorVehicle, now: number): number {
  const [{ place }, site] = [vehicle, recordedSiteOf(vehicle)];
  const { idleSince = now } = place;
  place.idleSince = undefined;
  if (!site || waitingElsewhere(vehicle, site).length === 0) return NEVER;
  if (stayAt(vehicle, site)?.jobs || [...vehicle.unfinished].some((order) => isFor(order, site))) return NEVER;
  const endsAt = idleSince + LONGEST_IDLE_ARRIVAL_MS;
  if (endsAt <= now) {
    place.recorded = undefined;
    return NEVER;
  }
  place.idleSince = idleSince;
  return endsAt;
}
