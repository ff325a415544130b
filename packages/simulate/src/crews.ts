// Adding mechanics to a site, and taking them away.
import { type BaylineError, type Demands, invalid, type MechanicTerms, matcherFor, nameKey } from "@bayline/core";
import type { Planned } from "./arrivals.ts";
import { checkSize, demandsOfReport, kindsOf } from "./staff.ts";

type Staff = readonly MechanicTerms[];

export function crewAt(staff: Staff, site: string): MechanicTerms[] {
  return staff.filter((mechanic) => nameKey(mechanic.site) === nameKey(site));
}

/** A crew's mechanics by the shift that they work, the smallest shift first. */
export function shiftsOf(crew: Staff): MechanicTerms[][] {
  const shifts = new Map<string, MechanicTerms[]>();
  for (const mechanic of crew) {
    const key = JSON.stringify(mechanic.shifts);
    shifts.set(key, [...(shifts.get(key) ?? []), mechanic]);
  }
  return [...shifts.values()].sort((one, other) => one.length - other.length);
}

/** Changes the staff so that the orders of one replay can all still be done. */
export class Crews {
  /** Each kind that some order makes. */
  readonly demands: Demands[];
  private readonly skills: string[];

  constructor(arrivals: readonly Planned[]) {
    this.demands = kindsOf(arrivals).map(demandsOfReport);
    this.skills = [...new Set(this.demands.flatMap(({ skills }) => skills.map(nameKey)))];
  }

  /** The new mechanic has every skill, takes every band, and joins the site's smallest shift. */
  add(staff: Staff, site: string): MechanicTerms[] {
    checkSize(staff.length + 1);
    const colleague = shiftsOf(crewAt(staff, site))[0]?.[0];
    if (colleague === undefined) throw noSuch("site", site, staff);
    const taken = new Set(staff.map(({ name }) => nameKey(name)));
    let number = staff.length + 1;
    while (taken.has(`new-${number}`)) number++;
    return [...staff, { ...colleague, name: `new-${number}`, skills: this.skills, bands: [], capacity: 1 }];
  }

  /** The one who goes is on the site's largest shift, with the fewest skills. Undefined if nobody can be spared. */
  spare(staff: Staff, site: string): MechanicTerms[] | undefined {
    const crew = crewAt(staff, site);
    if (crew.length < 2) return undefined;
    const candidates = shiftsOf(crew)
      .reverse()
      .flatMap((shift) => shift.toReversed().sort((one, other) => one.skills.length - other.skills.length));
    for (const candidate of candidates) {
      const rest = staff.filter((mechanic) => mechanic !== candidate);
      const takersOf = matcherFor(rest);
      if (this.demands.every((demands) => takersOf(demands).length > 0)) return rest;
    }
    return undefined;
  }

  /** Takes away the mechanic of this name, or else one from the site of this name. */
  remove(staff: Staff, name: string): MechanicTerms[] {
    const rest = staff.filter((mechanic) => nameKey(mechanic.name) !== nameKey(name));
    if (rest.length < staff.length) return rest;
    const last = crewAt(staff, name).at(-1);
    if (last === undefined) throw noSuch("mechanic or site", name, staff);
    // If nobody can be spared, the scenario's own check then names the orders that would be left.
    return this.spare(staff, name) ?? staff.filter((mechanic) => mechanic !== last);
  }

  /** The staff with `count` at a site, or with as few there as can still take every order. */
  resize(staff: Staff, site: string, count: number): MechanicTerms[] {
    let resized = [...staff];
    for (let size = crewAt(staff, site).length; size < count; size++) resized = this.add(resized, site);
    for (let size = crewAt(staff, site).length; size > count; size--) resized = this.spare(resized, site) ?? resized;
    return resized;
  }
}

export function sitesOfStaff(staff: Staff): string[] {
  return [...new Map(staff.toReversed().map(({ site }) => [nameKey(site), site])).values()].reverse();
}

function noSuch(what: string, name: string, staff: Staff): BaylineError {
  const problem = `names ${JSON.stringify(name)}, and the replay has no such ${what}: its sites are ${sitesOfStaff(staff).join(", ")}`;
  return invalid("compare", problem);
}
