import { SWAP, type Taker } from "../workload.ts";
import type { Evidence, Report, StreamEvent } from "./evidence.ts";
import { mayTake } from "./line.ts";
import { frontOf, isFor, laneOf, type Replayed } from "./order.ts";
import { sitesOpenTo, type Where } from "./places.ts";
import { isSameVisit, type Shop } from "./shop.ts";

const MOST_MINUTES_OUT_OF_TURN = 8 * 60;
const ESCALATED = 1;

/** An event, with its order and that order's truck as they were before it. */
export interface Step {
  order: Replayed;
  event: StreamEvent;
  time: number;
  where: Where;
  /** How a finding names it. */
  what: string;
}

/** Checks that each order goes out in its turn, to a site that may have it and a mechanic who may do it. */
export class Turns {
  /** How often each rule was put to the test. */
  readonly seen = {
    "claims with a rival order waiting": 0,
    "claims during a visit": 0,
    "claims near a hard deadline": 0,
    "claims of part-done work": 0,
    "claims of planned work": 0,
    "claims by the roster's assignment": 0,
    "jobs out of turn in a visit": 0,
    "jobs for a mechanic on a shift": 0,
  };

  constructor(
    private readonly shop: Shop,
    private readonly evidence: Evidence,
    private readonly report: Report,
  ) {}

  checkClaim(step: Step): void {
    const { order, event, where, what } = step;
    const mechanic = this.shop.crew.get(event.holder ?? "");
    const taker = mechanic?.terms ?? (this.evidence.profileOf(event.by) as Taker);
    if (!mayTake(taker, order, where.unsure ? undefined : sitesOpenTo(order, where))) {
      this.report("out of order", `${what}, who may not take it`);
    }
    this.count(step, mechanic !== undefined);
    if (order.band !== "critical") this.checkNoJobOverdue(step);
    const passed = this.passedBy(step, taker, mechanic !== undefined);
    if (passed === undefined) return;
    const kind = passed.band === "critical" && order.band !== "critical" ? "critical passed" : "out of order";
    this.report(kind, `${what} ahead of ${passed.band} ${passed.orderId}`);
  }

  checkJob(step: Step): void {
    const { order, event, time, what } = step;
    const isOverride = event.override !== undefined && event.reason !== SWAP;
    const mechanic = this.shop.crew.get(event.mechanic ?? "");
    if (!isOverride) this.checkPlace(step);
    if (mechanic === undefined) return;
    const { name, site, skills, capacity, shifts } = mechanic.terms;
    if (shifts.length > 0) this.seen["jobs for a mechanic on a shift"]++;
    const faults = [
      this.shop.clockWasTrue(time) && !mechanic.isOnDuty(time) && "is off duty",
      !isOverride && mechanic.jobs.size >= capacity && "has no room",
      !(isFor(order.sites, site) && mayTake({ skills }, order, undefined)) && "has not its site or skills",
    ];
    for (const fault of faults) if (fault) this.report("wrong mechanic", `${what} to ${name}, who ${fault}`);
  }

  /** For the visit as the job has left it. */
  checkVisit({ order, time, what }: Step): void {
    const { visit, unsure } = this.shop.truckOf(order).where(time);
    this.seen["jobs out of turn in a visit"]++;
    if (!unsure && visit && visit.minutesOutOfTurn > MOST_MINUTES_OUT_OF_TURN) {
      this.report("visit too long", `${what}, which makes ${visit.minutesOutOfTurn} minutes out of turn`);
    }
  }

  private count({ order, time, where }: Step, isByRoster: boolean): void {
    const front = frontOf(order, time, this.evidence.policy);
    if (where.visit) this.seen["claims during a visit"]++;
    if (front === 0) this.seen["claims near a hard deadline"]++;
    if (front === 1) this.seen["claims of part-done work"]++;
    if (order.agesFrom > order.reportedAt) this.seen["claims of planned work"]++;
    if (isByRoster) this.seen["claims by the roster's assignment"]++;
  }

  /** An order that should have gone first. */
  private passedBy({ order, event, time, where }: Step, taker: Taker, isByRoster: boolean): Replayed | undefined {
    const [{ line }, { policy }] = [this.shop, this.evidence];
    const mayFinish = isSameVisit(event) && (where.unsure || where.visit?.site === taker.site);
    const counts = (rival: Replayed, its: Where): boolean => {
      if (rival.band === "critical") return !(isByRoster && this.mayBeKept(rival, its, taker.site, time));
      const holdsBackMinor =
        order.band === "minor" && rival.band === "major" && laneOf(rival, time, policy) === ESCALATED;
      return !mayFinish || holdsBackMinor || frontOf(rival, time, policy) !== undefined;
    };
    const rival = line.best(taker, time, counts);
    if (rival === undefined) return undefined;
    this.seen["claims with a rival order waiting"]++;
    // Criticals are planned together, so one that was then kept for a site stays behind, though another has now moved its truck.
    const wasPlannedFirst = isByRoster && order.band === "critical" && this.shop.truckOf(rival).movedAt === time;
    return !wasPlannedFirst && line.isAhead(rival, order, time) ? rival : undefined;
  }

  /** Whether the truck's site is another, and has someone for whom the critical must wait. */
  private isKept(critical: Replayed, { site }: Where, from: string | undefined, onDutyAt: number | undefined): boolean {
    if (site === undefined || site === from || !isFor(critical.sites, site)) return false;
    return [...this.shop.crew.values()].some(
      (mechanic) => mechanic.couldDo(critical, site) && (onDutyAt === undefined || mechanic.isOnDuty(onDutyAt)),
    );
  }

  private mayBeKept(critical: Replayed, where: Where, from: string | undefined, time: number): boolean {
    return where.unsure || this.isKept(critical, where, from, this.shop.clockWasTrue(time) ? time : undefined);
  }

  private checkPlace({ order, event, time, where, what }: Step): void {
    const site = event.takenAt;
    if (site === undefined || where.unsure) return;
    const there = `${what} at ${site}, while its vehicle was`;
    if (order.band === "critical") {
      const isByClaimer = this.evidence.profileOf(event.by) !== undefined;
      if (!isByClaimer && this.shop.clockWasTrue(time) && this.isKept(order, where, site, time)) {
        this.report("two places", `${there} at ${where.site}, where someone on duty could take it`);
      }
    } else if (where.away || (where.site ?? site) !== site) {
      this.report("two places", `${there} ${where.away ? "away" : `in the shop at ${where.site}`}`);
    } else if (where.yieldedBy && isFor(order.sites, where.yieldedBy) && !order.job) {
      this.report("visit too long", `${there} due at another site`);
    }
  }

  /** Such a job belongs in the queue, where it might have gone first. */
  private checkNoJobOverdue({ time, what }: Step): void {
    for (const { jobs } of this.shop.crew.values()) {
      for (const { orderId, job } of jobs) {
        if (job && job.goesBackAt <= time && this.shop.clockWasTrue(job.givenAt, time)) {
          this.report("wrong mechanic", `${what}, while ${orderId} was still with ${job.mechanic}, who is off duty`);
        }
      }
    }
  }
}
