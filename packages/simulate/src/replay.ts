import {
  BaylineError,
  DAY,
  demandsOf,
  type Enqueued,
  isOpen,
  LATEST_TIME,
  LimitError,
  type MechanicTerms,
  type OrderInput,
  type Shift,
} from "@bayline/core";
import { Assigner, Roster } from "@bayline/floor";
import { Producer } from "@bayline/producer";
import { type Queue, storeOf, takeStep } from "@bayline/store";
import type { Planned, Refused, Timed } from "./arrivals.ts";
import { Floor } from "./floor.ts";
import { type FinishedJob, type Job, jobOf, reportAgain } from "./job.ts";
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

const BY = "simulate";
/** Every shift comes round in a week. Orders that nobody has taken by then, with nothing else going on, never will be. */
const LONGEST_LULL = 8 * DAY;
const NEVER = Number.POSITIVE_INFINITY;

function blinded(report: Timed): OrderInput {
  return {
    ...report,
    severityBand: "minor",
    severityScore: null,
    outOfService: false,
    slaDeadline: null,
    hardDeadline: false,
  };
}

function refusalOf(error: unknown): BaylineError {
  if (error instanceof BaylineError && (error.code === "CONFLICT" || error.code === "LIMIT")) return error;
  throw error;
}

/** One scenario on one new queue with a manual clock. The queue and its `Assigner` make every choice. */
export class Replay {
  private readonly producer: Producer;
  private readonly assigner: Assigner;
  private readonly staff: MechanicTerms[];
  private readonly floor: Floor;
  private readonly jobs = new Map<string, Job>();
  private readonly outcome: Outcome = { jobs: [], repeats: 0, visits: 0, refused: [] };
  private arrived = 0;

  constructor(
    private readonly queue: Queue,
    private readonly scenario: Scenario,
    private readonly arrivals: readonly Planned[],
    /** For those with no shift of their own. */
    shift: Shift,
  ) {
    this.producer = new Producer(queue, { name: BY });
    this.assigner = new Assigner(queue, { name: BY });
    this.staff = scenario.staff.map((mechanic) => ({ ...mechanic, shifts: shiftsWorkedBy(mechanic, shift) }));
    this.floor = new Floor(this.staff);
  }

  /** Jumps from each moment at which something happens to the next, until every order is done. */
  async run(): Promise<Outcome> {
    await this.queue.setPolicy(this.scenario.policy);
    await new Roster(this.queue).import(this.staff);
    // Latest first, so that the next is at the end.
    const dueTimes = this.arrivals.flatMap(({ report }) => (report.notBefore ? [report.notBefore] : []));
    dueTimes.sort((one, other) => other - one);

    for (let lastBusy = 0; ; ) {
      const arrival = this.arrivals[this.arrived]?.report.reportedAt ?? NEVER;
      const busy = Math.min(arrival, this.floor.nextEnd, dueTimes.at(-1) ?? NEVER);
      const now = Math.min(busy, this.floor.nextChangeOfShift);
      if (busy === NEVER && now > lastBusy + LONGEST_LULL) return this.conclude();
      if (now > LATEST_TIME) throw new LimitError("the work would go on past the year 2200: add mechanics or hours");
      if (busy !== NEVER) lastBusy = now;
      while ((dueTimes.at(-1) ?? NEVER) <= now) dueTimes.pop();
      await this.step(now);
    }
  }

  /** Calls reach Redis in the order made, so a whole moment mostly takes one round trip. */
  private async step(now: number): Promise<void> {
    const first = this.arrived;
    while (this.arrivals[this.arrived]?.report.reportedAt === now) this.arrived++;
    const arriving = this.arrivals.slice(first, this.arrived);
    for (const { report } of arriving) this.floor.countWaiting(report.sites ?? [], 1);
    const { done, left } = this.floor.advanceTo(now);
    const { mayAssign } = this.floor;
    if (!mayAssign && arriving.length + done.length + left.length === 0) return;

    const clock = this.queue.setClock(now);
    const completions = done.map((job) => this.tell("complete", job));
    const results = arriving.map(({ report }) =>
      this.producer.enqueue(this.scenario.blind ? blinded(report) : report).catch(refusalOf),
    );
    // With jobs left at a shift's end, the floor must first learn which of them have gone back.
    const pass = mayAssign && left.length === 0 ? this.assigner.pass() : undefined;
    const [enqueued, assigned] = await Promise.all([Promise.all(results), pass, clock, Promise.all(completions)]);

    for (const [index, result] of enqueued.entries()) this.record(arriving[index] as Planned, result);
    if (left.length > 0) await this.followShiftEnd(left);
    for (const order of assigned ?? (this.floor.mayAssign ? await this.assigner.pass() : [])) {
      this.floor.give(this.jobs.get(order.orderId) as Job, order.mechanic as string);
    }
    const begun = this.floor.longJobs.splice(0).filter(({ mechanic }) => mechanic !== undefined);
    await Promise.all(begun.map((job) => this.tell("start", job)));
  }

  private async followShiftEnd(left: readonly Job[]): Promise<void> {
    const assigned = new Set((await this.queue.list({ state: "assigned", limit: 0 })).map(({ orderId }) => orderId));
    for (const job of left) if (job.mechanic !== undefined && !assigned.has(job.orderId)) this.floor.takeBack(job);
  }

  /** With force, since a job that is done just as the shift ends has by then gone back. A `Producer` would also read the order. */
  private tell(verb: "start" | "complete", { orderId }: Job): Promise<unknown> {
    return takeStep(storeOf(this.queue), { verb, id: orderId, by: BY, force: true });
  }

  /** A report may add a skill that the order's mechanic lacks. The order then waits again, to be started afresh. */
  private record({ report, line }: Planned, result: Enqueued | BaylineError): void {
    const { policy } = this.scenario;
    if (!(result instanceof BaylineError) && result.outcome === "created") {
      this.jobs.set(report.orderId, jobOf(report, policy));
      return;
    }
    this.floor.countWaiting(report.sites ?? [], -1);
    if (result instanceof BaylineError) {
      this.outcome.refused.push({ line, error: result });
      return;
    }
    this.outcome.repeats++;
    const job = this.jobs.get(result.orderId) as Job;
    if (isOpen(result.state)) reportAgain(job, report, policy);
    if (result.state !== "waiting" || job.mechanic === undefined) return;
    this.floor.takeBack(job);
    Object.assign(job, { doneMs: 0, startedAt: undefined });
  }

  private async conclude(): Promise<Outcome> {
    // Merged reports unite their skills, so an order can outgrow every mechanic after the first check.
    const left = await this.queue.list({ limit: 0 });
    if (left.length > 0) {
      throw nobodyCanTake(
        left.map((order) => ({ ...demandsOf(order), orderId: order.orderId })),
        this.scenario.name,
      );
    }
    return { ...this.outcome, visits: this.floor.visits.count, jobs: [...this.jobs.values()] as FinishedJob[] };
  }
}
