// The model of the floor: what the shops will do, worked out in memory. The plan, expected starts and the what-if all run on it.
// It must make the very choices that the scripts make, and test/plan holds it to that.

import { type Calendar, calendars } from "../calendar.ts";
import type { Policy } from "../policy.ts";
import type { MechanicTerms } from "../roster.ts";
import type { Shift } from "../shift.ts";
import { DAY } from "../time.ts";
import { Agenda, NEVER } from "./agenda.ts";
import { Assignment } from "./assignment.ts";
import { Line } from "./line.ts";
import { byName } from "./matching.ts";
import {
  followDuty,
  hasSkills,
  mayKeep,
  newMechanic,
  nextChangeOf,
  putDownTools,
  resumeWork,
  takeFrom,
  USUAL_DUTY,
} from "./mechanic.ts";
import { minutesOutOfTurn, rerank } from "./order.ts";
import type { Pace } from "./pace.ts";
import type { Duty, FloorMechanic, FloorOrder, FloorVehicle, Job, OrderTerms, Place, Site } from "./records.ts";
import { arriveAt, catchUp, joinVisit, leaveVisit, needsCallTo } from "./vehicle.ts";

/** Shifts repeat weekly. So if nothing but changes of shift has happened for this long, nothing else ever will. */
const LONGEST_LULL = 8 * DAY;

/** A vehicle that was recorded as elsewhere is asked for, and arrives. */
export interface Call {
  order: FloorOrder;
  site: Site;
  at: number;
}

function setMember<Item>(set: Set<Item>, item: Item, isMember: boolean): void {
  if (isMember) set.add(item);
  else set.delete(item);
}

/**
 * To play one moment, call `advanceTo`, then any `add` or `revise`, and then `assign`. Mechanics start each job as soon as
 * they can.
 */
export class Floor {
  readonly line: Line;
  readonly mechanics: FloorMechanic[] = [];
  /** Every job and call so far, in order. */
  readonly jobs: Job[] = [];
  readonly calls: Call[] = [];
  private readonly mechanicTimes = new Agenda<FloorMechanic>();
  private readonly vehicleTimes = new Agenda<FloorVehicle>();
  private readonly orderTimes = new Agenda<FloorOrder>();
  /** Those whose jobs or duty have changed in this moment. */
  private readonly changed = new Set<FloorMechanic>();
  private readonly offDutyWithJobs = new Set<FloorMechanic>();
  private isHandingOut = true;
  private hasTrackedVehicles = false;
  private busyUntil: number;

  constructor(
    policy: Policy,
    now: number,
    private readonly calendarOf: (shifts: readonly Shift[]) => Calendar = calendars(),
  ) {
    this.line = new Line(policy, now);
    this.busyUntil = now;
  }

  get now(): number {
    return this.line.now;
  }

  /** The next moment at which anything can happen, or NEVER. */
  get next(): number {
    const { next } = this.mechanicTimes;
    return Math.min(this.orderTimes.next, this.vehicleTimes.next, next > this.busyUntil + LONGEST_LULL ? NEVER : next);
  }

  /** Add them all before any order. One with no capacity is not on the roster, and only finishes what they hold. */
  addMechanic(terms: MechanicTerms, duty: Duty = USUAL_DUTY): FloorMechanic {
    const site = this.line.site(terms.site);
    const mechanic = newMechanic(terms, site, this.calendarOf(terms.shifts), duty, this.now);
    if (terms.capacity > 0) for (const crew of [this.mechanics, site.crew, this.line.anySite.crew]) crew.push(mechanic);
    for (const time of [duty.onUntil, duty.offUntil]) this.keepBusyUntil(time);
    this.followMechanic(mechanic);
    return mechanic;
  }

  /** Adds orders that are all on one vehicle. Any that has a `job` is in that mechanic's hands. */
  add(vehicle: FloorVehicle, orders: readonly FloorOrder[]): void {
    this.hasTrackedVehicles ||= vehicle.isTracked;
    for (const order of orders) {
      if (order.job === undefined) this.putBack(order);
      else {
        this.jobs.push(order.job);
        order.job.mechanic.jobs.push(order.job);
        this.followMechanic(order.job.mechanic);
      }
    }
    this.followVehicle(vehicle);
  }

  /** Changes an open order. It leaves a mechanic who may no longer have it. */
  revise(order: FloorOrder, terms: OrderTerms): void {
    this.line.remove(order);
    order.terms = terms;
    const { job } = order;
    if (job === undefined) this.putBack(order);
    else if (!hasSkills(job.mechanic, terms.skills) || !mayKeep(job.mechanic, job, this.now)) this.takeBack(job);
    this.followVehicle(order.vehicle);
  }

  /** Moves on to a time no later than `next`, and does what time alone does. */
  advanceTo(now: number): void {
    this.line.now = now;
    for (const vehicle of this.vehicleTimes.takeDue(now)) this.followVehicle(vehicle);
    const mechanics = this.mechanicTimes.takeDue(now).sort(byName);
    for (const mechanic of mechanics) {
      const done = putDownTools(mechanic, now);
      if (done) this.complete(done);
    }
    for (const mechanic of mechanics) {
      followDuty(mechanic, now);
      for (const job of mechanic.jobs.filter((held) => !mayKeep(mechanic, held, now))) this.takeBack(job);
      this.followMechanic(mechanic);
    }
    for (const order of this.orderTimes.takeDue(now)) this.revise(order, order.terms);
  }

  /** Does what a pass of the `Assigner` would, and sets everyone to work. */
  assign(): void {
    if (this.isHandingOut) this.handOut();
    this.setToWork();
  }

  /** From now on, mechanics only finish what they hold. */
  stopHandingOut(): void {
    this.isHandingOut = false;
  }

  /** Goes from moment to moment with nothing arriving, for as long as `goesOn` and anything can still happen. */
  async playWhile(goesOn: () => boolean, pace: Pace): Promise<void> {
    while (this.next < NEVER && goesOn()) {
      this.advanceTo(this.next);
      this.assign();
      if (pace.isDue) await pace.pause();
    }
  }

  setToWork(): void {
    for (const mechanic of this.changed) {
      resumeWork(mechanic, this.now);
      this.mechanicTimes.set(mechanic, nextChangeOf(mechanic));
      if (mechanic.jobs.length > 0) this.keepBusyUntil(nextChangeOf(mechanic));
    }
    this.changed.clear();
  }

  private handOut(): void {
    if (this.hasTrackedVehicles) this.callIn();
    const assignment = new Assignment(this.line, (order, mechanic, outOfTurn) => {
      this.jobs.push(this.give(order, mechanic, outOfTurn));
    });
    assignment.handOut();
    assignment.takeOver(this.offDutyWithJobs);
  }

  /**
   * Finds which trucks to call in. It tries the assignment as if every truck were in the shop, undoes it, and records the
   * arrival of each truck that it used. The real assignment that follows is then the one that a queue would make if a
   * person had recorded those arrivals.
   */
  private callIn(): void {
    const calls = new Map<FloorVehicle, Call>();
    const rehearsed: { job: Job; before: Place }[] = [];
    const rehearse = (order: FloorOrder, mechanic: FloorMechanic, outOfTurn: boolean): void => {
      const [{ vehicle }, { site }] = [order, mechanic];
      const before = { ...vehicle.place, stays: vehicle.place.stays.map((stay) => ({ ...stay })) };
      if (needsCallTo(vehicle, site) && !calls.has(vehicle)) {
        calls.set(vehicle, { order, site, at: this.now });
        arriveAt(vehicle, site);
      }
      rehearsed.push({ job: this.give(order, mechanic, outOfTurn), before });
    };
    new Assignment(this.line, rehearse, true).handOut();
    for (const { job, before } of rehearsed.reverse()) {
      this.release(job);
      job.order.vehicle.place = before;
      this.putBack(job.order);
      this.followVehicle(job.order.vehicle);
    }
    for (const [vehicle, call] of calls) {
      this.calls.push(call);
      arriveAt(vehicle, call.site);
      this.followVehicle(vehicle);
    }
  }

  private give(order: FloorOrder, mechanic: FloorMechanic, outOfTurn: boolean): Job {
    const { vehicle } = order;
    if (order.job) this.release(order.job);
    this.line.remove(order);
    this.orderTimes.set(order, NEVER);
    vehicle.waiting.delete(order);
    vehicle.unfinished.delete(order);
    const isNewVisit = joinVisit(vehicle, mechanic.site, outOfTurn ? minutesOutOfTurn(order) : 0, this.now);
    order.job = {
      order,
      mechanic,
      givenAt: this.now,
      isNewVisit,
      workMs: order.leftMs,
      startedAt: undefined,
      spentMs: 0,
      endedAt: undefined,
    };
    mechanic.jobs.push(order.job);
    this.followMechanic(mechanic);
    this.followVehicle(vehicle);
    return order.job;
  }

  private release(job: Job): void {
    takeFrom(job.mechanic, job, this.now);
    leaveVisit(job.order.vehicle, job.mechanic.site, this.now);
    this.followMechanic(job.mechanic);
  }

  private complete(job: Job): void {
    this.release(job);
    job.order.completedAt = this.now;
    this.followVehicle(job.order.vehicle);
  }

  private takeBack(job: Job): void {
    this.release(job);
    this.putBack(job.order);
    this.followVehicle(job.order.vehicle);
  }

  /**
   * Makes an order wait from when it is due, and sets a timer for when its hard deadline comes near. Call `followVehicle`
   * next, which puts it in its groups.
   */
  private putBack(order: FloorOrder): void {
    const { dueAt, deadline, hardDeadline } = order.terms;
    const { now, policy } = this.line;
    const nearAt = hardDeadline ? deadline - policy.hardDeadlineLeadMs : NEVER;
    order.job = undefined;
    rerank(order, now, policy);
    if (dueAt <= now) order.vehicle.waiting.add(order);
    if (order.partDone) order.vehicle.unfinished.add(order);
    this.orderTimes.set(order, dueAt > now ? dueAt : nearAt > now ? nearAt : NEVER);
  }

  private followVehicle(vehicle: FloorVehicle): void {
    this.vehicleTimes.set(vehicle, catchUp(vehicle, this.now));
    for (const order of vehicle.waiting) this.line.file(order);
    this.keepBusyUntil(this.now);
  }

  private followMechanic(mechanic: FloorMechanic): void {
    const { onDuty, jobs, site, terms } = mechanic;
    const isFree = onDuty && jobs.length < terms.capacity;
    setMember(site.free, mechanic, isFree);
    setMember(this.line.anySite.free, mechanic, isFree);
    setMember(this.offDutyWithJobs, mechanic, !onDuty && jobs.length > 0);
    this.changed.add(mechanic);
  }

  private keepBusyUntil(time: number): void {
    if (time < NEVER) this.busyUntil = Math.max(this.busyUntil, time);
  }
}
