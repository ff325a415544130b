// The rules of the floor, as plainly as they can be put: shifts are followed hour by hour, and visits by looking at every job.
import { Model, refuseUnless } from "./model.ts";

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;

/** In UTC. Time zones have a test of their own. Each tells from the day (Sunday is 0) and the hour whether it is being worked. */
export const SHIFTS = {
  days: { hours: "06:00-14:00", days: "mon-fri", works: (day, hour) => day % 6 > 0 && hour >= 6 && hour < 14 },
  nights: { hours: "22:00-02:00", days: "mon-sun", works: (_, hour) => hour >= 22 || hour < 2 },
  midweek: { hours: "00:00-24:00", days: "wed-thu", works: (day) => day === 3 || day === 4 },
};

function inShift({ shift }, time) {
  return SHIFTS[shift].works(new Date(time).getUTCDay(), new Date(time).getUTCHours());
}

function firstHourAfter(time, matches) {
  let hour = (Math.floor(time / HOUR) + 1) * HOUR;
  while (!matches(hour)) hour += HOUR;
  return hour;
}

function isFor(site, { sites }) {
  return sites.length === 0 || sites.includes(site);
}

export class FloorModel extends Model {
  roster = new Map();
  /** Each is { vehicle, site, since, leftAt, outOfTurn (minutes), gone }, in order of arrival. `leftAt` is null while the site has a job. */
  stays = [];
  /** By vehicle, when one that is away is due back. */
  returns = new Map();
  /** By vehicle, since when its recorded arrival has kept another site waiting for nothing. */
  idleSince = new Map();
  finishVisits = true;

  onDuty(mechanic, time = this.now) {
    if (time < mechanic.onUntil || time < mechanic.offUntil) return time < mechanic.onUntil;
    return mechanic.shift ? inShift(mechanic, time) : mechanic.staysOn;
  }

  /** When someone who is off duty is next due. */
  dueAt(mechanic) {
    const from = Math.max(this.now, mechanic.offUntil);
    if (from === Infinity || this.onDuty(mechanic, from)) return from;
    return mechanic.shift ? firstHourAfter(from, (hour) => inShift(mechanic, hour)) : Infinity;
  }

  advance(ms) {
    const end = this.now + ms;
    while (this.now < end) {
      const changes = [...this.roster.values()].flatMap(({ onUntil, offUntil }) => [onUntil, offUntil]);
      const later = [...changes, firstHourAfter(this.now, () => true), end].filter((time) => time > this.now);
      const next = Math.min(...later);
      for (const job of this.orders.filter(({ started }) => started)) {
        const mechanic = this.roster.get(job.mechanic);
        if (!mechanic || this.onDuty(mechanic)) job.spentMs += next - this.now;
      }
      this.now = next;
      for (const [vehicle, time] of this.returns) if (time <= this.now) this.locate(vehicle, "unknown");
      for (const order of this.orders) {
        const { mechanic, state } = order;
        this.recheck(order);
        // Whatever next happens to the order takes this away.
        if (state === "assigned" && order.state === "waiting") order.wentBack = { mechanic, at: this.now };
      }
      this.followVisits();
    }
  }

  wake() {
    super.wake();
    this.followVisits();
  }

  recheck(order) {
    const mechanic = order.state === "assigned" && this.roster.get(order.mechanic);
    if (!mechanic) return;
    order.takenAt = mechanic.site;
    const due = this.onDuty(mechanic) ? this.now : this.dueAt(mechanic);
    const mayWait = order.started && order.band !== "critical" && (due - this.now <= DAY || due === Infinity);
    if (!this.fits(mechanic, order, order.sites) || (due > this.now && !mayWait)) this.putBack(order);
  }

  actById(id, verb, options) {
    const order = this.namedOpen(id);
    const { mechanic, at } = order.wentBack ?? {};
    const isInTime = mechanic === options.mechanic && this.roster.has(mechanic) && this.now - at < HOUR;
    if (verb === "complete" && isInTime) this.act(order, verb);
    else super.actById(id, verb, options);
  }

  changeRoster(verb, entry, until) {
    const known = this.roster.get(entry.name);
    refuseUnless(known || verb === "add", "NOT_FOUND");
    refuseUnless(verb === "add" || verb === "remove" || until === null || until > this.now, "VALIDATION");
    if (verb === "add") {
      const { onUntil = 0, offUntil = 0, staysOn = true } = known ?? {};
      const staysOff = entry.shift && !staysOn && onUntil <= this.now;
      const duty = { staysOn: staysOn || Boolean(entry.shift), onUntil, offUntil: staysOff ? Infinity : offUntil };
      this.roster.set(entry.name, { ...entry, ...duty });
    } else if (verb !== "remove") Object.assign(known, this.dutyAfter(verb, known, until));
    for (const job of this.jobsOf(entry.name)) verb === "remove" ? this.putBack(job) : this.recheck(job);
    if (verb === "remove") this.roster.delete(entry.name);
  }

  dutyAfter(verb, mechanic, until) {
    const duty = { onUntil: 0, offUntil: 0, [`${verb}Until`]: until ?? 0 };
    if (!mechanic.shift) return { ...duty, staysOn: (verb === "on") === (until === null) };
    const isInShift = inShift(mechanic, this.now);
    const shiftEnds = firstHourAfter(this.now, (hour) => inShift(mechanic, hour - 1) && !inShift(mechanic, hour));
    if (verb === "on" && until !== null) return { ...duty, offUntil: isInShift && until < shiftEnds ? shiftEnds : 0 };
    if (verb === "on") return { ...duty, onUntil: isInShift ? 0 : Math.max(mechanic.onUntil, this.now + 4 * HOUR) };
    const endsOvertime = !isInShift && this.onDuty(mechanic);
    return until !== null || endsOvertime ? duty : { ...duty, offUntil: Math.max(mechanic.offUntil, shiftEnds) };
  }

  /** Where a vehicle is: its `site`, any `visit` there, and any stay that has `yielded` to another site. */
  placeOf(vehicle) {
    const where = this.whereabouts.get(vehicle);
    const recorded = typeof where === "object" ? where.at : undefined;
    const stays = this.stays.filter(
      (stay) => stay.vehicle === vehicle && !stay.gone && stay.site === (recorded ?? stay.site),
    );
    const stay = stays.find(({ leftAt }) => leftAt === null) ?? stays.toSorted((a, b) => a.leftAt - b.leftAt).at(-1);
    if (!stay) return { site: recorded };
    const leftAt = stay.leftAt ?? Infinity;
    const hasLasted3Days = this.now - stay.since >= 3 * DAY && leftAt + 30 * MINUTE - stay.since > 3 * DAY;
    const yields =
      !recorded &&
      hasLasted3Days &&
      this.now - leftAt < 3 * DAY &&
      this.isWantedBeyond(stay, (order) => this.couldUseTurn(order));
    const visit = this.now - leftAt < (yields ? 0 : 30 * MINUTE) ? stay : undefined;
    return { site: recorded ?? visit?.site, visit, yielded: yields ? stay : undefined };
  }

  couldUseTurn(order) {
    const couldDo = (mechanic) => this.fits(mechanic, order) && (mechanic.bands?.includes(order.band) ?? true);
    const crews = order.sites.map((site) => [...this.roster.values()].filter((mechanic) => mechanic.site === site));
    return crews.some((crew) => crew.length === 0 || crew.some(couldDo));
  }

  isWantedBeyond({ vehicle, site }, test = (_) => true) {
    const waits = ({ state, cause }) => ["waiting", "claimed"].includes(state) || ["busy", "failure"].includes(cause);
    return this.orders.some(
      (order) =>
        order.vehicle === vehicle && order.band !== "critical" && waits(order) && !isFor(site, order) && test(order),
    );
  }

  clashOn(vehicle) {
    const { site } = this.placeOf(vehicle);
    const others = this.stays.filter((stay) => stay.vehicle === vehicle && stay.site !== site && stay.leftAt === null);
    return site && others.length > 0 ? [site, ...others.map((stay) => stay.site)] : [];
  }

  stayOf({ vehicle, takenAt }) {
    return this.stays.find((stay) => stay.vehicle === vehicle && stay.site === takenAt);
  }

  /** Brings the stays into line with the jobs. */
  followVisits() {
    const jobs = this.orders.filter((order) => order.state === "assigned" && order.takenAt);
    for (const job of jobs) {
      if (!this.stayOf(job))
        this.stays.push({ vehicle: job.vehicle, site: job.takenAt, since: this.now, outOfTurn: 0 });
    }
    for (const stay of this.stays) {
      stay.leftAt = jobs.some((job) => this.stayOf(job) === stay) ? null : (stay.leftAt ?? this.now);
    }
    this.stays = this.stays.filter((stay) => {
      const { visit, yielded } = this.placeOf(stay.vehicle);
      return stay.leftAt === null || stay === (visit ?? yielded);
    });
    for (const [vehicle, where] of this.whereabouts) {
      const site = typeof where === "object" && where.at;
      const since = this.idleSince.get(vehicle) ?? this.now;
      if (!site || this.isWorkedOn(vehicle, site) || !this.isWantedBeyond({ vehicle, site }))
        this.idleSince.delete(vehicle);
      else if (this.now - since < 7 * DAY) this.idleSince.set(vehicle, since);
      else this.locate(vehicle, "unknown");
    }
  }

  isWorkedOn(vehicle, site) {
    return this.orders.some(
      (order) =>
        order.vehicle === vehicle &&
        (order.state === "assigned"
          ? order.takenAt === site
          : order.partDone && order.state !== "cancelled" && isFor(site, order)),
    );
  }

  locate(vehicle, given) {
    const where = given.awayUntil ? "away" : given;
    this.whereabouts.set(vehicle, where);
    this.idleSince.delete(vehicle);
    this.returns.set(vehicle, given.awayUntil ?? Infinity);
    for (const job of this.orders.filter((order) => order.vehicle === vehicle && order.state === "assigned"))
      if (where === "away" && job.band !== "critical" && !job.started) this.putBack(job);
    for (const stay of this.stays)
      if (stay.vehicle === vehicle && where !== "unknown") stay.gone = stay.site !== where.at;
  }

  /** What keeps a routine order from a site, or with none from every site that it is for. */
  obstacleTo(order, site?) {
    if (order.band === "critical") return undefined;
    if (this.whereabouts.get(order.vehicle) === "away") return "away";
    const place = this.placeOf(order.vehicle);
    if (place.site && !(site ? site === place.site : isFor(place.site, order))) return "elsewhere";
    return place.yielded && isFor(place.yielded.site, order) ? "yielded" : undefined;
  }

  /** Whether assignment and swaps keep a critical from a mechanic, for someone on duty where its truck is. */
  staysWithTruck(order, mechanic) {
    const { site } = this.placeOf(order.vehicle);
    const couldTake = (other) => other.site === site && this.onDuty(other) && this.mayTake(other, order);
    return order.band === "critical" && mechanic.site !== site && [...this.roster.values()].some(couldTake);
  }

  mayTake(taker, order) {
    return super.mayTake(taker, order) && !this.obstacleTo(order, taker.site);
  }

  view() {
    return super.view().map((shown) => {
      const order = this.ids.get(shown.orderId);
      const mechanic = shown.state === "assigned" && this.roster.get(order.mechanic);
      return {
        ...shown,
        visitSite: this.placeOf(order.vehicle).visit?.site ?? null,
        vehicleAway: this.whereabouts.get(order.vehicle) === "away",
        vehicleDueElsewhere: shown.state === "waiting" && this.obstacleTo(order) === "yielded",
        clashSites: this.clashOn(order.vehicle),
        mechanicOffDuty: Boolean(mechanic) && !this.onDuty(mechanic),
        partDone: Boolean(order.partDone),
      };
    });
  }

  give(order, mechanic, site, { token = null, outOfTurn = false } = {}) {
    this.move(order, "assigned", { mechanic, token, takenAt: site, busyPauses: 0 });
    const before = this.stayOf(order);
    if (before?.gone) {
      Object.assign(before, { gone: false, outOfTurn: 0, since: this.now });
      this.stays = [...this.stays.filter((stay) => stay !== before), before];
    }
    this.followVisits();
    if (outOfTurn) this.stayOf(order).outOfTurn += this.minutesOf(order);
  }

  move(order, state, fields) {
    const worked = (order.workedMinutes ?? 0) + Math.floor((order.spentMs ?? 0) / MINUTE);
    Object.assign(order, { workedMinutes: state === "completed" ? 0 : worked, spentMs: 0 });
    super.move(order, state, fields);
  }

  minutesOf({ estimate, workedMinutes }) {
    return estimate ? Math.max(0, estimate - workedMinutes) : 120;
  }

  jobsOf(name) {
    return this.orders.filter((order) => order.state === "assigned" && order.mechanic === name);
  }

  hasRoom(mechanic) {
    return this.onDuty(mechanic) && this.jobsOf(mechanic.name).length < mechanic.capacity;
  }

  /** What a free mechanic gets next, and how pressing that is: a critical, a truck to finish, the next in turn, or a colleague's job. */
  choiceOf(mechanic) {
    const open = this.sorted(
      this.orders.filter((order) => this.mayTake(mechanic, order) && !this.staysWithTruck(order, mechanic)),
    );
    const escalatedMajor = open.some((order) => order.band === "major" && this.lane(order) === 1);
    const fitsVisit = (order) => this.placeOf(order.vehicle).visit?.outOfTurn + this.minutesOf(order) <= 8 * 60;
    const mayGoFirst = (order) =>
      this.front(open[0]) ? order === open[0] : !(order.band === "minor" && escalatedMajor);
    const ofVisit = open.find((order) => fitsVisit(order) && mayGoFirst(order));
    if (open[0]?.band === "critical") return { order: open[0], step: 0 };
    if (ofVisit && this.finishVisits) return { order: ofVisit, step: 1, outOfTurn: ofVisit !== open[0] };
    if (open[0]) return { order: open[0], step: 2 };
    const [left] = this.leftOver(this.orders.filter((job) => this.mayTakeOver(mechanic, job)));
    return left && { order: left, step: 3 };
  }

  leftOver(jobs) {
    return jobs.toSorted((a, b) => a.band.localeCompare(b.band) || a.agesFrom - b.agesFrom || a.sequence - b.sequence);
  }

  mayTakeOver(mechanic, job) {
    const holder = job.state === "assigned" && this.roster.get(job.mechanic);
    return (
      holder?.site === mechanic.site &&
      !this.onDuty(holder) &&
      this.dueAt(holder) < Infinity &&
      this.jobsOf(mechanic.name).length === 0 &&
      (this.placeOf(job.vehicle).site ?? mechanic.site) === mechanic.site &&
      super.mayTake(mechanic, { ...job, state: "waiting" })
    );
  }

  /** The order that goes out next, and the choice of each mechanic who may be given it. */
  nextAssignment(mechanics = [...this.roster.values()]) {
    const choices = mechanics.flatMap((mechanic) => {
      const choice = this.hasRoom(mechanic) && this.choiceOf(mechanic);
      return choice ? [{ ...choice, mechanic }] : [];
    });
    const step = Math.min(...choices.map((choice) => choice.step));
    const first = choices.filter((choice) => choice.step === step);
    const [order] = this[step === 3 ? "leftOver" : "sorted"](first.map((choice) => choice.order));
    return order && { order, choices: first.filter((choice) => choice.order === order) };
  }

  /** The roster's entry, if there is one, and the site where the job would be done. */
  whoIs(name, order, allowed = this.sitesOf(order)) {
    const listed = this.roster.get(name);
    const sites = this.sitesOf(order);
    const hasRoster = [...this.roster.values()].some(({ site }) => sites.length === 0 || sites.includes(site));
    refuseUnless(listed || !hasRoster, "NOT_FOUND");
    refuseUnless(!listed || this.fits(listed, order, allowed), "INVALID_STATE");
    const claimedAt = order.state === "claimed" ? order.takenAt : null;
    return { listed, site: listed?.site ?? claimedAt ?? (sites.length === 1 ? sites[0] : null) };
  }

  handOver(order, name) {
    const { listed, site } = this.whoIs(name, order);
    refuseUnless(listed?.bands?.includes(order.band) ?? true, "INVALID_STATE");
    const isKept = this.obstacleTo(order, site) && (site || this.obstacleTo(order) !== "elsewhere");
    if (isKept) {
      const pause = Math.min(15 * MINUTE, 30_000 * 2 ** (order.busyPauses ?? 0));
      this.move(order, "deferred", { cause: "busy", until: this.now + pause, busyPauses: (order.busyPauses ?? 0) + 1 });
    }
    refuseUnless(!isKept && (!listed || this.hasRoom(listed)), "INVALID_STATE");
    this.give(order, name, site, { token: order.token });
  }

  override(id, name) {
    const order = this.namedOpen(id);
    const { listed, site } = this.whoIs(name, order, order.sites);
    refuseUnless(!listed || this.onDuty(listed), "INVALID_STATE");
    if (order.mechanic === name) return order;
    this.setNotBefore(order, 0);
    this.give(order, name, site);
    return order;
  }
}
