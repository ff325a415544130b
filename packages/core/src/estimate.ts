import { z } from "zod";
import { type Calendar, calendars } from "./calendar.ts";
import type { Order } from "./order.ts";
import { demandsOf, type Mechanic, matcherFor, siteOfVehicle, waitsForVehicle } from "./roster.ts";
import { nameKey } from "./text.ts";
import { MINUTE, toIso } from "./time.ts";
import { MOST_OUT_OF_TURN_MINUTES } from "./visits.ts";

/** The length of a job that has no estimate. */
export const DEFAULT_JOB_MINUTES = 120;

const NEVER = Number.POSITIVE_INFINITY;

export const expectedStartSchema = z.object({ at: z.iso.datetime().nullable(), reason: z.string() });

/** When work should begin and on what that rests, or why it can't be said. */
export type ExpectedStart = z.output<typeof expectedStartSchema>;

function lengthOf(job: Order): number {
  return Math.max(0, (job.estimatedMinutes ?? DEFAULT_JOB_MINUTES) - job.workedMinutes) * MINUTE;
}

/** A mechanic's coming hours on duty, as work fills them: the present spell, if any, and then their shift. */
class Timetable {
  /** When they could begin one more job. */
  freeAt: number;
  private readonly leaves: number;
  private readonly returns: number;

  constructor(
    { onDuty, onUntil, offUntil, shifts, jobs }: Mechanic,
    private readonly calendar: Calendar,
    now: number,
  ) {
    this.leaves = onDuty ? (onUntil ? Date.parse(onUntil) : NEVER) : now;
    this.returns = offUntil ? Date.parse(offUntil) : NEVER;
    if (shifts.length > 0 && onUntil) {
      const { opens, closes } = calendar.spellFrom(this.leaves);
      this.returns = opens >= this.leaves ? opens : closes;
    }
    this.freeAt = now;
    // The first job counts from its start, or else from its assignment.
    const current = jobs.find((job) => job.startedAt !== null) ?? jobs[0];
    const done = calendar.dutyBetween(Date.parse(current?.startedAt ?? current?.assignedAt ?? toIso(now)), now);
    this.add(jobs.reduce((ms, job) => ms + Math.max(0, lengthOf(job) - (job === current ? done : 0)), 0));
  }

  add(workMs: number): void {
    const beforeLeaving = Math.max(0, this.leaves - this.freeAt);
    const from = Math.max(this.freeAt, this.returns);
    if (workMs < beforeLeaving) this.freeAt += workMs;
    else
      this.freeAt = from === NEVER ? NEVER : this.calendar.nextOpen(this.calendar.finish(from, workMs - beforeLeaving));
  }
}

/** Why a waiting order can't be given out while its vehicle is where it is, if that is so. */
function vehicleObstacleTo(order: Order): string | undefined {
  const { vehicleAwayUntil: back } = order;
  if (waitsForVehicle(order)) return `its vehicle is away${back === null ? "" : ` until ${back}`}`;
  if (order.elsewhereSince !== null) return `its vehicle is in the shop at ${siteOfVehicle(order)}`;
  return order.vehicleDueElsewhere ? "another site has the next turn for its vehicle" : undefined;
}

/** Why no start can be expected for the order, if that is so whatever is ahead of it. */
export function obstacleTo(order: Order, roster: readonly Mechanic[]): string | undefined {
  if (order.state === "deferred") {
    return order.deferredUntil === null
      ? "it is on hold with no end date"
      : `it is deferred until ${order.deferredUntil}`;
  }
  if (order.state === "parked") return "it is parked until someone resumes it";
  if (order.state !== "waiting") return `it is already ${order.state}`;
  if (vehicleObstacleTo(order)) return vehicleObstacleTo(order);
  if (roster.length === 0) return "the roster is empty";
  const takers = matcherFor(roster)(demandsOf(order));
  if (takers.length === 0) return "nobody on the roster has its site, skills and band";
  return takers.some(({ onDuty, offUntil }) => onDuty || offUntil)
    ? undefined
    : "everyone who could take it is off duty";
}

/** Whether an order that ranks ahead still goes first, when the truck of this one is in the shop and is being finished. */
function staysAhead(other: Order, order: Order): boolean {
  const isEscalatedMajor = other.severityBand === "major" && other.lane === "escalated";
  return (
    other.severityBand === "critical" ||
    other.front !== null ||
    other.visitSite !== null ||
    (isEscalatedMajor && order.severityBand === "minor")
  );
}

/** Plays out the work `ahead`, best first, each job going to whoever can take it soonest. The order has no obstacle. */
export function expectStart(
  order: Order,
  ahead: readonly Order[],
  roster: readonly Mechanic[],
  { now, finishVisits }: { now: number; finishVisits: boolean },
): ExpectedStart {
  const calendarOf = calendars();
  const takersOf = matcherFor(
    roster.map((mechanic) => ({ ...mechanic, timetable: new Timetable(mechanic, calendarOf(mechanic.shifts), now) })),
  );
  function soonestFor(job: Order): Timetable | undefined {
    const demands = demandsOf(job);
    const site = siteOfVehicle(job);
    const all = takersOf(demands);
    const near = site === null ? all : all.filter((taker) => nameKey(taker.site) === nameKey(site));
    const mayLeave = job.severityBand === "critical" && !near.some(({ onDuty }) => onDuty);
    let soonest: Timetable | undefined;
    for (const { timetable } of mayLeave ? all : near) {
      if (timetable.freeAt < (soonest?.freeAt ?? NEVER)) soonest = timetable;
    }
    return soonest;
  }
  const isFinishing = finishVisits && order.visitSite !== null && lengthOf(order) <= MOST_OUT_OF_TURN_MINUTES * MINUTE;
  for (const job of ahead) {
    const goesFirst = !vehicleObstacleTo(job) && (!isFinishing || staysAhead(job, order));
    if (goesFirst) soonestFor(job)?.add(lengthOf(job));
  }
  const at = soonestFor(order)?.freeAt;
  if (at === undefined) return { at: null, reason: "nobody who could take it is on duty for long enough" };
  return {
    at: toIso(at),
    reason: `if the mechanics work their hours on duty without a break, nothing new passes it, and a job with no estimate takes ${DEFAULT_JOB_MINUTES / 60} hours`,
  };
}
