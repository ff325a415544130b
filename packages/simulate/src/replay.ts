import {
  type BaylineError,
  type Calendar,
  Floor,
  type FloorOrder,
  type FloorVehicle,
  LATEST_TIME,
  LimitError,
  MINUTE,
  NEVER,
  nameKey,
  newOrder,
  newVehicle,
  type OrderTerms,
  type Pace,
  refusal,
  type Shift,
} from "@bayline/core";
import type { Planned, Refused, Timed } from "./arrivals.ts";
import { afterReport, type FinishedJob, type Reported, raises, reportedIn } from "./job.ts";
import type { Scenario } from "./scenarios.ts";
import { nobodyCanTake, shiftsWorkedBy } from "./staff.ts";

export interface Outcome {
  jobs: FinishedJob[];
  /** Reports that joined or repeated an order. */
  repeats: number;
  /** Trucks pulled in. */
  visits: number;
  refused: Refused[];
}

/** What the replays of one what-if share. */
export interface Bench {
  /** For those with no shift of their own. */
  shift: Shift;
  calendarOf(shifts: readonly Shift[]): Calendar;
  pace: Pace;
}

interface Replayed {
  order: FloorOrder;
  truth: Reported;
  /** What the queue knows of that. */
  told: Reported;
  workMs: number;
}

function blinded(report: Timed): Timed {
  return { ...report, severityBand: "minor", outOfService: false, slaDeadline: null, hardDeadline: false };
}

/** One scenario, on the model of the floor. */
export class Replay {
  readonly floor: Floor;
  private readonly orders: Replayed[] = [];
  /** By the id of each of their reports, and by their vehicle and defect. */
  private readonly byId = new Map<string, Replayed>();
  private readonly byDefect = new Map<string, Replayed>();
  private readonly vehicles = new Map<string, FloorVehicle>();
  private readonly refused: Refused[] = [];
  private repeats = 0;

  constructor(
    private readonly scenario: Scenario,
    private readonly arrivals: readonly Planned[],
    private readonly bench: Bench,
  ) {
    this.floor = new Floor(scenario.policy, arrivals[0]?.report.reportedAt ?? 0, bench.calendarOf);
    for (const mechanic of scenario.staff) {
      this.floor.addMechanic({ ...mechanic, shifts: shiftsWorkedBy(mechanic, bench.shift) });
    }
  }

  /** Jumps from each moment at which something happens to the next, until every order is done. */
  async run(): Promise<Outcome> {
    const { floor, arrivals, bench } = this;
    for (let arrived = 0; ; ) {
      const now = Math.min(floor.next, arrivals[arrived]?.report.reportedAt ?? NEVER);
      if (now === NEVER) return this.conclude();
      if (now > LATEST_TIME) throw new LimitError("the work would go on past the year 2200: add mechanics or hours");
      floor.advanceTo(now);
      for (; arrivals[arrived]?.report.reportedAt === now; arrived++) {
        this.take(arrivals[arrived] as Planned);
        if (arrived % 1000 === 0 && bench.pace.isDue) await bench.pace.pause();
      }
      floor.assign();
      if (bench.pace.isDue) await bench.pace.pause();
    }
  }

  private take({ report, line }: Planned): void {
    const { vehicleKey, defect } = report;
    const truth = reportedIn(report, this.scenario.policy);
    const told = this.scenario.blind ? reportedIn(blinded(report), this.scenario.policy) : truth;
    const known = this.byId.get(report.orderId);
    const sameDefect = defect ? this.byDefect.get(defect) : undefined;
    if (known) {
      const error = this.conflictOf(report, told, known);
      if (error) this.refused.push({ line, error });
      else this.reportAgain(known, { truth, told }, false);
    } else if (sameDefect && sameDefect.order.completedAt === undefined) {
      this.byId.set(report.orderId, sameDefect);
      this.reportAgain(sameDefect, { truth, told }, true);
    } else {
      const vehicle = this.vehicles.get(vehicleKey) ?? newVehicle(report.vehicle);
      const { orderId, estimatedMinutes } = report;
      const order = newOrder({ orderId, estimatedMinutes, sequence: this.orders.length }, vehicle, this.termsOf(told));
      const replayed = { order, truth, told, workMs: Math.round(estimatedMinutes * MINUTE) };
      this.vehicles.set(vehicleKey, vehicle);
      this.orders.push(replayed);
      this.byId.set(orderId, replayed);
      if (defect) this.byDefect.set(defect, replayed);
      this.floor.add(vehicle, [order]);
    }
  }

  private conflictOf(
    { orderId: id, vehicle }: Timed,
    report: Reported,
    { order, told }: Replayed,
  ): BaylineError | undefined {
    if (nameKey(vehicle) !== nameKey(order.vehicle.name)) {
      return refusal("otherVehicle", { id, vehicle: order.vehicle.name, given: vehicle });
    }
    const isTooLate = order.completedAt !== undefined && raises(report, told);
    return isTooLate ? refusal("closedButWorse", { id, state: "completed" }) : undefined;
  }

  /** A known id counts only if it says worse than before, or brings a hard deadline. */
  private reportAgain(replayed: Replayed, report: Pick<Replayed, "truth" | "told">, merges: boolean): void {
    const { order } = replayed;
    this.repeats++;
    if (order.completedAt !== undefined) return;
    const terms = { now: this.floor.now, policy: this.scenario.policy, isTaken: order.job !== undefined, merges };
    for (const side of ["truth", "told"] as const) replayed[side] = afterReport(replayed[side], report[side], terms);
    this.floor.revise(order, this.termsOf(replayed.told));
  }

  private termsOf({ band, sites, skills, agesFrom, deadline, hardDeadline, dueAt }: Reported): OrderTerms {
    const demands = this.floor.line.demands(sites, skills);
    return { band, sites: demands.sites, skills: demands.skills, agesFrom, deadline, hardDeadline, dueAt };
  }

  private conclude(): Outcome {
    // Merged reports unite their skills, so an order can outgrow every mechanic after the first check.
    const left = this.orders.filter(({ order }) => order.completedAt === undefined);
    if (left.length > 0) {
      throw nobodyCanTake(
        left.map(({ order, truth }) => ({ ...truth, orderId: order.orderId })),
        this.scenario.name,
      );
    }
    const jobs = this.orders.map(({ order, truth: { band, agesFrom, deadline, hardDeadline }, workMs }) => ({
      orderId: order.orderId,
      band,
      agesFrom,
      deadline,
      hardDeadline,
      workMs,
      site: order.job?.mechanic.site.name as string,
      startedAt: order.firstStartedAt as number,
      finishedAt: order.completedAt as number,
    }));
    const visits = this.floor.jobs.filter(({ isNewVisit }) => isNewVisit).length;
    return { jobs, visits, repeats: this.repeats, refused: this.refused };
  }
}
