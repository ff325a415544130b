// A queue as it stands, and the floor that is set up from it.

import type { Calendar } from "../calendar.ts";
import { NEVER } from "../model/agenda.ts";
import { Floor } from "../model/floor.ts";
import { USUAL_DUTY } from "../model/mechanic.ts";
import { goesBefore, newOrder, rankAt } from "../model/order.ts";
import type { Pace } from "../model/pace.ts";
import type { Duty, FloorMechanic, FloorOrder, Job, OrderTerms, Stay } from "../model/records.ts";
import { joinVisit, newVehicle, stayAt } from "../model/vehicle.ts";
import type { Order } from "../order.ts";
import type { Policy } from "../policy.ts";
import type { MechanicTerms } from "../roster.ts";
import type { Shift } from "../shift.ts";
import { nameKey } from "../text.ts";

/** A vehicle with all its open orders. */
export interface VehicleSnapshot {
  away: boolean;
  awayUntil: number | undefined;
  recordedAt: string | undefined;
  idleSince?: number | undefined;
  stays: (Omit<Stay, "site" | "jobs"> & { site: string })[];
  orders: Order[];
}

export interface Snapshot {
  now: number;
  policy: Policy;
  roster: { terms: MechanicTerms; duty: Duty }[];
  /** By their keys. */
  vehicles: Map<string, VehicleSnapshot>;
  /** By a started job's id, how long its mechanic has worked on it. */
  spentMs: Map<string, number>;
  calendarOf(shifts: readonly Shift[]): Calendar;
}

/** An order on the floor, with how it and its vehicle stood at the start. */
export interface Restored {
  modelled: FloorOrder;
  order: Order;
  vehicle: VehicleSnapshot;
  leftMs: number;
  inHand: Job | undefined;
}

export interface RestoredFloor {
  floor: Floor;
  /** By id. */
  orders: Map<string, Restored>;
}

function timeOr(time: string | null, otherwise: number): number {
  return time === null ? otherwise : Date.parse(time);
}

/** One that is parked, claimed or on hold with no end never comes due: only a person or a process can bring it back. */
function dueAtOf({ state, deferredUntil, notBefore }: Order): number {
  if (state === "deferred") return Math.max(timeOr(deferredUntil, NEVER), timeOr(notBefore, 0));
  return state === "waiting" || state === "assigned" ? 0 : NEVER;
}

function termsOf(order: Order, { line }: Floor): OrderTerms {
  return {
    band: order.severityBand,
    ...line.demands(order.sites, order.skills),
    agesFrom: Date.parse(order.agesFrom),
    deadline: Date.parse(order.slaDeadline),
    hardDeadline: order.hardDeadline,
    dueAt: dueAtOf(order),
  };
}

/** What is started comes first, and the rest as they were handed out. */
function inWorkingOrder(one: Job, other: Job): number {
  const byTime = (one.startedAt ?? NEVER) - (other.startedAt ?? NEVER) || one.givenAt - other.givenAt;
  return byTime || (goesBefore(one.order, other.order) ? -1 : 1);
}

class Restoration {
  readonly floor: Floor;
  readonly orders = new Map<string, Restored>();
  private readonly mechanics = new Map<string, FloorMechanic>();

  constructor(private readonly snapshot: Snapshot) {
    this.floor = new Floor(snapshot.policy, snapshot.now, snapshot.calendarOf);
    for (const { terms, duty } of snapshot.roster) {
      this.mechanics.set(nameKey(terms.name), this.floor.addMechanic(terms, duty));
    }
  }

  addVehicle(stood: VehicleSnapshot): void {
    const { floor } = this;
    const vehicle = newVehicle(stood.orders[0]?.vehicle ?? "", {
      recorded: stood.away ? "away" : stood.recordedAt === undefined ? undefined : floor.line.site(stood.recordedAt),
      awayUntil: stood.awayUntil ?? NEVER,
      idleSince: stood.idleSince,
      stays: stood.stays.map((stay) => ({ ...stay, site: floor.line.site(stay.site), jobs: 0 })),
    });
    const orders = stood.orders.map((order) => {
      const modelled = newOrder(order, vehicle, termsOf(order, floor));
      if (order.state === "assigned") this.restoreJob(order, modelled);
      this.orders.set(order.orderId, {
        modelled,
        order,
        vehicle: stood,
        leftMs: modelled.leftMs,
        inHand: modelled.job,
      });
      return modelled;
    });
    floor.add(vehicle, orders);
  }

  /** Many shops record no starts, so a job with none counts from its assignment, unless it may have waited behind another. */
  begin(): void {
    const { floor } = this;
    for (const { jobs, calendar, onDuty, terms } of this.mechanics.values()) {
      const [first] = jobs.sort(inWorkingOrder);
      if (first === undefined || first.startedAt !== undefined || !onDuty || terms.capacity > 1) continue;
      first.order.leftMs = Math.max(0, first.order.leftMs - calendar.dutyBetween(first.givenAt, floor.now));
      first.startedAt = first.givenAt;
    }
    floor.setToWork();
    floor.advanceTo(floor.now);
    floor.assign();
  }

  private restoreJob(order: Order, modelled: FloorOrder): void {
    const { now, policy, spentMs } = this.snapshot;
    const mechanic = this.holderOf(order);
    if (mechanic === undefined) {
      modelled.terms.dueAt = NEVER;
      return;
    }
    const spent = spentMs.get(order.orderId) ?? 0;
    modelled.leftMs = Math.max(0, modelled.leftMs - spent);
    const job: Job = {
      order: rankAt(modelled, now, policy),
      mechanic,
      givenAt: timeOr(order.assignedAt, now),
      isNewVisit: false,
      workMs: modelled.leftMs,
      startedAt: order.startedAt === null ? undefined : Date.parse(order.startedAt),
      spentMs: spent,
      endedAt: undefined,
    };
    modelled.job = job;
    const stay = stayAt(modelled.vehicle, mechanic.site);
    if (stay) stay.jobs++;
    else joinVisit(modelled.vehicle, mechanic.site, 0, now);
  }

  /** Someone who is not on the roster finishes what they hold, if their site is known, and is given nothing more. */
  private holderOf({ mechanic: name, takenAt: site }: Order): FloorMechanic | undefined {
    if (name === null || site === null) return undefined;
    const rostered = this.mechanics.get(nameKey(name));
    if (rostered) return rostered;
    const key = `${nameKey(name)}\n${nameKey(site)}`;
    const terms = { name, site, skills: [], bands: [], capacity: 0, shifts: [] };
    const stranger = this.mechanics.get(key) ?? this.floor.addMechanic(terms, USUAL_DUTY);
    this.mechanics.set(key, stranger);
    return stranger;
  }
}

/** The floor after the first moment's assignment. */
export async function restoreFloor(snapshot: Snapshot, pace: Pace): Promise<RestoredFloor> {
  const restoration = new Restoration(snapshot);
  await pace.map(snapshot.vehicles.values(), (vehicle) => restoration.addVehicle(vehicle));
  restoration.begin();
  return restoration;
}
