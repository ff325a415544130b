import type { Sent } from "../workload.ts";
import { Mechanic } from "./crew.ts";
import type { Evidence, StreamEvent } from "./evidence.ts";
import { countBefore, Line } from "./line.ts";
import { dueAt, isClosed, nearAt, type Replayed, revise } from "./order.ts";
import { Truck } from "./places.ts";

/** What a job with no estimate counts for in a visit. */
const DEFAULT_MINUTES = 120;

export function isSameVisit({ reason }: StreamEvent): boolean {
  return reason === "same-visit";
}

export function isTakenBackByClock({ type, by }: StreamEvent): boolean {
  return type === "released" && by === "clock";
}

function claimableFrom({ state, deferredUntil = Infinity, notBefore = 0 }: Replayed): number {
  return state === "waiting" ? 0 : Math.max(deferredUntil, notBefore);
}

/** The orders, trucks and mechanics as the events so far have left them. */
export class Shop {
  readonly orders = new Map<string, Replayed>();
  readonly crew: Map<string, Mechanic>;
  readonly line: Line;
  private readonly trucks = new Map<string, Truck>();
  private readonly sent: Map<string, Sent>;
  /** When time alone may change a truck or its orders, latest first. */
  private readonly timers: { time: number; truck: Truck }[] = [];

  constructor(private readonly evidence: Evidence) {
    this.sent = new Map(evidence.orders.map((order) => [order.orderId, order]));
    this.crew = new Map(evidence.roster?.map((terms) => [terms.name, new Mechanic(terms)]));
    this.line = new Line(evidence.policy);
  }

  truckOf({ vehicle = "" }: { vehicle?: string }): Truck {
    const truck = this.trucks.get(vehicle) ?? new Truck((order) => this.couldUseTurn(order));
    this.trucks.set(vehicle, truck);
    return truck;
  }

  clockWasTrue(first: number, last: number = first): boolean {
    return this.evidence.clockUpset.every(({ from, to }) => last < from || first > to);
  }

  advanceTo(time: number): void {
    while ((this.timers.at(-1)?.time ?? Infinity) <= time) this.refile(this.timers.pop()?.truck as Truck, time);
  }

  /** Follows an event that belongs to no order. */
  notice(event: StreamEvent): void {
    const [time, mechanic] = [Number(event.at), this.crew.get(event.mechanic ?? "")];
    if (event.type === "vehicle-changed") {
      this.truckOf(event).record(event);
      this.refile(this.truckOf(event), time);
    } else if (mechanic && event.change === "off") {
      mechanic.offUntil = Number(event.until);
      for (const job of mechanic.jobs) mechanic.timeReturn(job, time);
    }
  }

  create(orderId: string, event: StreamEvent): Replayed {
    const [sent, { band, state, lane }] = [this.reportOf(orderId), event];
    const [agesFrom, sequence] = [dueAt(sent), this.orders.size];
    const order: Replayed = { ...sent, band, state, lane, agesFrom, sequence, partDone: false, last: event };
    this.truckOf(order).orders.push(order);
    this.orders.set(orderId, order);
    return order;
  }

  follow(order: Replayed, event: StreamEvent): void {
    const { type, state, band, lane, deferredFor, until, reportId = order.orderId } = event;
    const [time, wasBand] = [Number(event.at), order.band];
    this.line.remove(order);
    revise(order, event, type === "merged" || type === "raised" ? this.reportOf(reportId) : undefined);
    Object.assign(order, { state, band, lane, deferredFor, last: event });
    const isHandOver = type === "assigned" && event.by === order.claim?.by;
    if (type === "claimed") order.claim = event;
    else if ((state !== "claimed" && state !== "assigned") || (type === "assigned" && !isHandOver)) {
      order.claim = undefined;
    }
    // A pause lasts for a length of time, which a wrong clock hides.
    const isTimed = deferredFor === "hold" || deferredFor === "not-due" || this.clockWasTrue(time);
    order.deferredUntil = until && isTimed ? Number(until) : undefined;
    if (type === "assigned" || state !== "assigned") this.moveJob(order, event);
    if (order.job && (type === "assigned" || type === "started" || band !== wasBand)) {
      order.job.started ||= type === "started";
      this.crew.get(order.job.mechanic)?.timeReturn(order, time);
    }
    this.refile(this.truckOf(order), time);
  }

  /** A site that has a roster gets no turn with a truck for work that nobody there could do. */
  private couldUseTurn(order: Replayed): boolean {
    return (order.sites ?? []).some((site) => {
      const crew = [...this.crew.values()].filter(({ terms }) => terms.site === site);
      return crew.length === 0 || crew.some((mechanic) => mechanic.couldDo(order, site));
    });
  }

  private reportOf(id: string): Sent {
    const sent = this.sent.get(id);
    if (sent === undefined) throw new Error(`the stream has a report ${id}, which nobody sent`);
    return sent;
  }

  private moveJob(order: Replayed, event: StreamEvent): void {
    const { type, mechanic = "", takenAt: site } = event;
    const [time, truck, old] = [Number(event.at), this.truckOf(order), order.job];
    if (old) {
      order.partDone ||= old.started;
      this.crew.get(old.mechanic)?.jobs.delete(order);
      if (old.site) truck.end(order, old.site, isTakenBackByClock(event) ? Math.min(time, old.goesBackAt) : time, time);
      order.takenBack = type === "released" && old.goesBackAt <= time ? old : undefined;
    }
    order.job =
      type === "assigned" ? { mechanic, site, givenAt: time, started: false, goesBackAt: Infinity } : undefined;
    if (!order.job) return;
    this.crew.get(mechanic)?.jobs.add(order);
    const visit = site ? truck.begin(order, site, time) : undefined;
    if (visit && isSameVisit(event)) visit.minutesOutOfTurn += order.estimatedMinutes ?? DEFAULT_MINUTES;
  }

  /** Puts a truck's orders in line as they now stand, and sets a timer for when that may next change. */
  private refile(truck: Truck, time: number): void {
    const [where, open] = [truck.where(time), truck.orders.filter(({ state }) => !isClosed(state))];
    const times = truck.turningPoints;
    for (const order of open) {
      this.line.remove(order);
      if (claimableFrom(order) <= time) this.line.add(order, where, time);
      times.push(claimableFrom(order), nearAt(order, this.evidence.policy), order.job?.goesBackAt ?? Infinity);
    }
    const next = Math.min(...times.filter((one) => one > time));
    if (next === Infinity || next === truck.timer) return;
    truck.timer = next;
    this.timers.splice(
      countBefore(this.timers, (timer) => timer.time > next),
      0,
      { time: next, truck },
    );
  }
}
