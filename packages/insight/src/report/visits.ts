import { type Band, compareEventIds, nameKey, VISIT_LINGERS_MS } from "@bayline/core";
import type { Stint, Timeline } from "./timeline.ts";

/** A truck being pulled in, for a job of this band. */
export interface Visit {
  at: number;
  site: string | undefined;
  band: Band;
}

function visitFor({ from, site, band }: Stint): Visit {
  return { at: from, site, band };
}

/** Groups one site's jobs on one vehicle into visits. */
function visitsOf(stints: readonly Stint[]): Visit[] {
  let inUntil = Number.NEGATIVE_INFINITY;
  return stints
    .toSorted((one, other) => one.from - other.from || compareEventIds(one.eventId, other.eventId))
    .flatMap((stint) => {
      const begins = stint.from >= inUntil;
      inUntil = Math.max(inUntil, stint.to + VISIT_LINGERS_MS);
      return begins ? [visitFor(stint)] : [];
    });
}

/**
 * Finds visits. The event that gives a mechanic a job says whether it began one, but not when the mechanic's site is
 * unknown. Those visits are worked out from all the vehicle's jobs, once every order has been read.
 */
export class Visits {
  private readonly unmarked = new Map<string, Stint[]>();

  /** Returns those that are known at once. */
  add({ vehicle, stints }: Timeline): Visit[] {
    for (const stint of stints) {
      if (stint.newVisit !== undefined) continue;
      const place = JSON.stringify([nameKey(vehicle), nameKey(stint.site ?? "")]);
      const known = this.unmarked.get(place) ?? [];
      known.push(stint);
      this.unmarked.set(place, known);
    }
    return stints.filter(({ newVisit }) => newVisit).map(visitFor);
  }

  rest(): Visit[] {
    return [...this.unmarked.values()].flatMap(visitsOf);
  }
}
