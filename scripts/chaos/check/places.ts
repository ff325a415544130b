import { DAY, MINUTE } from "../../../packages/core/src/index.ts";
import type { StreamEvent } from "./evidence.ts";
import { isFor, type Replayed } from "./order.ts";

const LINGERS_MS = 30 * MINUTE;
const LONGEST_VISIT_MS = 3 * DAY;
const LONGEST_TURN_MS = 3 * DAY;

export interface Visit {
  site: string;
  since: number;
  jobs: Set<Replayed>;
  /** When its last job left. */
  leftAt: number;
  minutesOutOfTurn: number;
  /** The truck is known to have left, though jobs remain. */
  gone: boolean;
}

export interface Where {
  away: boolean;
  /** By a recorded arrival. */
  arrivedAt: string | undefined;
  /** By that, or by a visit. */
  site: string | undefined;
  /** A site whose visit has had to give way. */
  yieldedBy: string | undefined;
  visit: Visit | undefined;
  /** The stream does not tell which visit counts. */
  unsure: boolean;
}

function waitsForTruck({ state, band, deferredFor }: Replayed): boolean {
  const isPausing = deferredFor === "failure" || deferredFor === "busy";
  return band !== "critical" && (state === "waiting" || state === "claimed" || isPausing);
}

/** The sites that an order may be given to, or undefined for any. */
export function sitesOpenTo(order: Replayed, { away, arrivedAt, site, yieldedBy }: Where): string[] | undefined {
  const own = order.sites?.length ? order.sites : undefined;
  if (order.band === "critical") return own ?? (arrivedAt ? [arrivedAt] : undefined);
  if (away || (yieldedBy && isFor(own, yieldedBy))) return [];
  return site ? [site].filter(() => isFor(own, site)) : own;
}

/** One truck, and where it is by the documented rules. It shares no code with the product. */
export class Truck {
  readonly orders: Replayed[] = [];
  /** When a job on it last began or ended. */
  movedAt = 0;
  /** When it is next to be looked at. */
  timer = 0;
  /** In order of arrival. */
  private visits: Visit[] = [];
  private arrivedAt: string | undefined;
  private awayUntil = 0;
  private lastEnd: { site: string; at: number } | undefined;
  private unsureUntil = 0;

  constructor(private readonly couldUseTurn: (order: Replayed) => boolean) {}

  record({ change, site, until }: StreamEvent): void {
    this.arrivedAt = site;
    this.awayUntil = change === "away" ? Number(until ?? Infinity) : 0;
    if (change !== "unknown") for (const visit of this.visits) visit.gone = visit.site !== site;
  }

  begin(job: Replayed, site: string, at: number): Visit {
    let visit = this.visits.find((one) => one.site === site);
    if (!visit && this.lastEnd?.site === site && this.lastEnd.at === at) this.unsureUntil = at + LINGERS_MS;
    if (!visit || visit.gone) {
      visit = { site, since: at, jobs: visit?.jobs ?? new Set(), leftAt: 0, minutesOutOfTurn: 0, gone: false };
      this.visits = [...this.visits.filter((one) => one.site !== site), visit];
    }
    visit.jobs.add(job);
    this.movedAt = at;
    return visit;
  }

  /** `leftAt` is before `at` for a job that a shift's end took back, since its event comes later. */
  end(job: Replayed, site: string, leftAt: number, at: number): void {
    const visit = this.visits.find((one) => one.site === site) as Visit;
    visit.jobs.delete(job);
    visit.leftAt = Math.max(visit.leftAt, leftAt);
    // Of two sites' jobs that end together, either may have been the last.
    if (this.lastEnd && this.lastEnd.site !== site && this.lastEnd.at >= leftAt) this.unsureUntil = at + LINGERS_MS;
    [this.lastEnd, this.movedAt] = [{ site, at }, at];
  }

  /** It also forgets the visits that are over, so `time` must never go back. */
  where(time: number): Where {
    const { arrivedAt } = this;
    const present = this.visits.filter(({ gone, site }) => !gone && site === (arrivedAt ?? site));
    const latest = present.find(({ jobs }) => jobs.size > 0) ?? present.toSorted((a, b) => a.leftAt - b.leftAt).at(-1);
    const yieldedBy = latest && !arrivedAt && this.mustYield(latest, time) ? latest.site : undefined;
    const isThere = latest && (latest.jobs.size > 0 || (!yieldedBy && time < latest.leftAt + LINGERS_MS));
    this.visits = this.visits.filter((one) => one.jobs.size > 0 || (one === latest && (isThere || yieldedBy)));
    const visit = isThere ? latest : undefined;
    const unsure = time < this.unsureUntil || this.orders.some(({ job }) => job && job.goesBackAt <= time);
    return { away: time < this.awayUntil, arrivedAt, site: arrivedAt ?? visit?.site, yieldedBy, visit, unsure };
  }

  /** The times at which `where` may change with no event. */
  get turningPoints(): number[] {
    return [
      this.awayUntil,
      this.unsureUntil,
      ...this.visits.flatMap(({ since, leftAt }) => [
        since + LONGEST_VISIT_MS,
        leftAt + LINGERS_MS,
        leftAt + LONGEST_TURN_MS,
      ]),
    ];
  }

  private mustYield({ site, since, jobs, leftAt }: Visit, time: number): boolean {
    const [limit, busyUntil] = [since + LONGEST_VISIT_MS, jobs.size > 0 ? time : leftAt];
    const isLong = limit <= time && limit < busyUntil + LINGERS_MS && time < busyUntil + LONGEST_TURN_MS;
    return (
      isLong &&
      this.orders.some((order) => waitsForTruck(order) && !isFor(order.sites, site) && this.couldUseTurn(order))
    );
  }
}
