// The rules again, as plainly as they can be put: an array, a filter and a sort. It shares no code with the product.
const HOUR = 3_600_000;
const DAY = 24 * HOUR;
const SEVERITY = { minor: 0, major: 1, critical: 2 };
const SLA = { critical: 4 * HOUR, major: 3 * DAY, minor: 30 * DAY };
const LANE_NAMES = ["critical", "escalated", "major", "minor"];

export class Refused extends Error {}

export function refuseUnless(allowed, code) {
  if (!allowed) throw new Refused(code);
}

const isOpen = (order) => order.state !== "completed" && order.state !== "cancelled";
const isHeld = (order) => order.state === "claimed" || order.state === "assigned";

/** What concerns mechanics is in floor.ts, which gives `recheck` and `handOver`. */
export class Model {
  orders = [];
  ids = new Map();
  defects = new Map();
  whereabouts = new Map();
  policy = {
    minorRisesAfterMs: 5 * DAY,
    minorEscalatesAfterMs: 30 * DAY,
    majorEscalatesAfterMs: DAY,
    hardDeadlineLeadMs: 7 * DAY,
  };

  constructor(public now) {}

  front({ band, hard, deadline, partDone }) {
    if (band === "critical") return null;
    if (hard && deadline - this.now <= this.policy.hardDeadlineLeadMs) return "hard-deadline";
    return partDone ? "part-done" : null;
  }

  lane(order) {
    const [band, age] = [order.band, this.now - order.agesFrom];
    if (band === "critical") return 0;
    if (this.front(order)) return 1;
    if (band === "major") return age >= this.policy.majorEscalatesAfterMs ? 1 : 2;
    if (age >= this.policy.minorEscalatesAfterMs) return 1;
    return age >= this.policy.minorRisesAfterMs ? 2 : 3;
  }

  rankedAt(order) {
    const { band, agesFrom } = order;
    if (this.front(order)) return this.front(order) === "hard-deadline" ? 0 : 1;
    const { majorEscalatesAfterMs: a, minorEscalatesAfterMs: b } = this.policy;
    const age = this.now - agesFrom;
    if (band !== "major" || age < a) return agesFrom;
    const k = Math.floor(age / a).toString(2).length - 1;
    return agesFrom - Math.min(Math.max(0, 2 ** k * (b - a)), 20 * 365 * DAY);
  }

  sorted(orders) {
    return orders.toSorted(
      (a, b) =>
        this.lane(a) - this.lane(b) ||
        this.rankedAt(a) - this.rankedAt(b) ||
        a.deadline - b.deadline ||
        a.sequence - b.sequence,
    );
  }

  /** The open orders as reads should show them, best first. */
  view() {
    const orders = structuredClone(this.orders.filter(isOpen));
    for (const order of orders) this.lapse(order);
    return this.sorted(orders).map((order) => ({
      orderId: order.id,
      state: order.state,
      lane: LANE_NAMES[this.lane(order)],
      front: this.front(order),
      agesFrom: new Date(order.agesFrom).toISOString(),
      hardDeadline: order.hard,
      rankedAt: new Date(this.rankedAt(order)).toISOString(),
      severityBand: order.band,
      outOfService: order.oos,
      slaDeadline: new Date(order.deadline).toISOString(),
      mechanic: order.mechanic ?? null,
      sites: this.sitesOf(order),
    }));
  }

  sitesOf(order) {
    const where = this.whereabouts.get(order.vehicle);
    return order.sites.length === 0 && typeof where === "object" ? [where.at] : order.sites;
  }

  fits(taker, order, sites = this.sitesOf(order)) {
    return (
      (!taker.site || sites.length === 0 || sites.includes(taker.site)) &&
      order.skills.every((skill) => taker.skills.includes(skill))
    );
  }

  mayTake(taker, order) {
    const away = this.whereabouts.get(order.vehicle) === "away" && order.band !== "critical";
    return order.state === "waiting" && !away && this.fits(taker, order) && (taker.bands?.includes(order.band) ?? true);
  }

  move(order, state, fields = {}) {
    const partDone = state !== "completed" && (order.partDone || order.started);
    const cleared = { token: null, until: null, cause: null, mechanic: null, takenAt: null, started: false };
    Object.assign(order, { state, partDone, wentBack: null, ...cleared }, fields);
  }

  putBack(order) {
    if (order.notBefore > this.now) this.move(order, "deferred", { cause: "not-due", until: order.notBefore });
    else this.move(order, "waiting");
  }

  fail(order, pauses) {
    const count = ++order.failures;
    const pause = order.band === "critical" ? Math.min(30_000, 1000 * 2 ** count) : 2000 * 5 ** (count - 1);
    if (count >= 5 && order.band !== "critical") this.move(order, "parked");
    else if (pauses) this.move(order, "deferred", { cause: "failure", until: this.now + pause });
    else this.putBack(order);
  }

  lapse(order) {
    if (order.until === null || order.until > this.now) return;
    if (order.state === "claimed") this.fail(order, false);
    else this.putBack(order);
  }

  wake() {
    for (const order of this.orders) this.lapse(order);
  }

  named(id) {
    refuseUnless(this.ids.has(id), "NOT_FOUND");
    this.lapse(this.ids.get(id));
    return this.ids.get(id);
  }

  namedOpen(id) {
    refuseUnless(isOpen(this.named(id)), "INVALID_STATE");
    return this.named(id);
  }

  /** An order never comes to age from a later time, once it has begun to. */
  ageFrom(order, time) {
    const agesFrom = Math.max(order.reportedAt, order.agesFrom > this.now ? time : Math.min(order.agesFrom, time));
    if (agesFrom !== order.agesFrom && !order.ownDeadline) order.deadline = agesFrom + SLA[order.band];
    order.agesFrom = agesFrom;
  }

  /** 0 is no date. */
  setNotBefore(order, notBefore) {
    order.notBefore = notBefore;
    this.ageFrom(order, notBefore || this.now);
  }

  setBand(order, band, notBefore = 0) {
    const rises = SEVERITY[band] > SEVERITY[order.band];
    Object.assign(order, { band, wentBack: null });
    if (band === "critical") this.endDelays(order, notBefore);
    if (!order.ownDeadline) order.deadline = Math.max(rises ? this.now : 0, order.agesFrom) + SLA[band];
  }

  endDelays(order, notBefore) {
    this.setNotBefore(order, notBefore > this.now ? Math.min(order.notBefore, notBefore) : 0);
    if (order.cause === "hold" && notBefore > this.now) order.until = Math.min(order.until ?? Infinity, notBefore);
    else if (order.state === "parked" || order.state === "deferred") this.putBack(order);
  }

  isWorse(report, { band, oos }) {
    return SEVERITY[report.band] > SEVERITY[band] || (report.oos && !oos);
  }

  /** Makes a change that may turn the order critical, which ends a claim on it. */
  revise(order, change) {
    const before = order.band;
    order.wentBack = null;
    change();
    this.recheck(order);
    if (order.state === "claimed" && order.band === "critical" && before !== "critical") this.putBack(order);
  }

  takeIn(order, report, raises) {
    order.reports.push({ ...report });
    if (this.isWorse(report, order) || (order.band !== "critical" && !isHeld(order))) {
      order.skills = [...new Set([...order.skills, ...report.skills])];
    }
    if (SEVERITY[report.band] > SEVERITY[order.reportedBand]) order.reportedBand = report.band;
    const dueAt = Math.max(report.reportedAt, report.notBefore);
    order.reportedAt = Math.min(order.reportedAt, report.reportedAt);
    order.agesFrom = Math.max(order.reportedAt, Math.min(order.agesFrom, dueAt));
    const goesFirst = report.hard === order.hard ? report.deadline < order.deadline : report.hard;
    if (report.deadline && (!order.ownDeadline || goesFirst)) {
      Object.assign(order, { deadline: report.deadline, ownDeadline: true, hard: report.hard });
    } else if (!order.ownDeadline) order.deadline = Math.min(order.deadline, dueAt + SLA[report.band]);
    if (!raises) return;
    if (SEVERITY[report.band] > SEVERITY[order.band]) this.setBand(order, report.band, report.notBefore);
    else if (report.oos && !order.oos) this.endDelays(order, report.notBefore);
    if (order.sites.length > 0) order.sites = [...new Set([...order.sites, ...report.sites])];
    order.oos ||= report.oos;
    order.raisedByAnother ||= report.id !== order.id;
  }

  openWithDefect(vehicle, defectKey) {
    const open = (this.defects.get(`${vehicle}/${defectKey}`) ?? []).filter(isOpen);
    return defectKey ? open.toSorted((a, b) => a.reportedAt - b.reportedAt)[0] : undefined;
  }

  fileUnderDefect(order) {
    for (const [defect, orders] of this.defects) {
      this.defects.set(
        defect,
        orders.filter((other) => other !== order),
      );
    }
    const defect = `${order.vehicle}/${order.defectKey}`;
    this.defects.set(defect, [...(this.defects.get(defect) ?? []), order]);
  }

  enqueue(report) {
    const known = this.ids.get(report.id);
    if (known) {
      this.lapse(known);
      const before = known.reports.findLast(({ id }) => id === report.id);
      refuseUnless([known.vehicle, before.vehicle].includes(report.vehicle), "CONFLICT");
      const hasWorsened = this.isWorse(report, before);
      if (!hasWorsened || (!this.isWorse(report, known) && SEVERITY[report.band] <= SEVERITY[known.reportedBand])) {
        const isSoonerThan = ({ hard, deadline }) =>
          isOpen(known) && report.hard && (!hard || report.deadline < deadline);
        if (hasWorsened || isSoonerThan(before)) known.reports.push({ ...report });
        if (!isSoonerThan(before) || !isSoonerThan(known)) return "duplicate";
        this.revise(known, () => Object.assign(known, { deadline: report.deadline, ownDeadline: true, hard: true }));
        return "raised";
      }
      refuseUnless(isOpen(known), "CONFLICT");
      this.revise(known, () => this.takeIn(known, report, true));
      return "raised";
    }
    const same = this.openWithDefect(report.vehicle, report.defectKey);
    if (same) {
      this.lapse(same);
      this.ids.set(report.id, same);
      this.revise(same, () => {
        this.takeIn(same, report, this.isWorse(report, same));
        same.notBefore = Math.min(same.notBefore, report.notBefore);
        if (same.cause === "not-due") this.putBack(same);
      });
      return "merged";
    }
    const agesFrom = Math.max(report.reportedAt, report.notBefore);
    const deadline = report.deadline ?? agesFrom + SLA[report.band];
    const order = {
      ...report,
      reports: [{ ...report }],
      agesFrom,
      deadline,
      ownDeadline: Boolean(report.deadline),
      reportedBand: report.band,
      failures: 0,
    };
    order.sequence = this.orders.push(order);
    this.ids.set(order.id, order);
    this.fileUnderDefect(order);
    this.putBack(order);
    return "created";
  }

  claim(claimer) {
    this.wake();
    const [best] = this.sorted(this.orders.filter((order) => this.mayTake(claimer, order)));
    const takenAt = best?.sites.length === 1 ? null : claimer.site;
    if (best) this.move(best, "claimed", { until: this.now + claimer.leaseMs, leaseMs: claimer.leaseMs, takenAt });
    return best;
  }

  settle(id, token, verb, { until, mechanic }) {
    const order = this.ids.get(id);
    refuseUnless(order.token === token, "STALE_TOKEN");
    if (verb === "fail" || verb === "assign") refuseUnless(order.state === "claimed", "INVALID_STATE");
    if (verb === "fail") this.fail(order, true);
    else if (verb === "renew") order.until &&= this.now + order.leaseMs;
    else if (verb === "assign") this.handOver(order, mechanic);
    else this.act(order, verb, until);
  }

  act(order, verb, until) {
    if (verb === "complete") this.move(order, "completed");
    else if (verb === "defer") this.move(order, "deferred", { cause: "hold", until });
    else if (verb === "release") {
      refuseUnless(isHeld(order), "INVALID_STATE");
      this.putBack(order);
    } else {
      refuseUnless(order.state === "assigned", "INVALID_STATE");
      order.started = true;
    }
  }

  actById(id, verb, { mechanic, force, until }) {
    const order = this.namedOpen(id);
    refuseUnless(force || (isHeld(order) ? mechanic && order.mechanic === mechanic : !mechanic), "INVALID_STATE");
    refuseUnless(verb !== "defer" || until === null || until > this.now, "VALIDATION");
    this.act(order, verb, until);
  }

  retune(id, band) {
    const order = this.ids.get(id);
    if (!order || !isOpen(order) || (order.oos && band !== "critical")) return false;
    if (band !== order.band) this.setBand(order, band);
    this.recheck(order);
    return true;
  }

  note(id) {
    this.named(id).wentBack = null;
  }

  resume(id) {
    const order = this.named(id);
    refuseUnless(order.state === "deferred" || order.state === "parked", "INVALID_STATE");
    if (order.cause === "not-due") this.setNotBefore(order, 0);
    order.failures = 0;
    this.putBack(order);
  }

  reopen(id) {
    const order = this.named(id);
    refuseUnless(!isOpen(order), "INVALID_STATE");
    refuseUnless(!this.openWithDefect(order.vehicle, order.defectKey), "CONFLICT");
    this.fileUnderDefect(order);
    order.failures = 0;
    this.putBack(order);
  }

  cancel(id, force) {
    const order = this.namedOpen(id);
    const report = order.reports.findLast((report) => report.id === id);
    refuseUnless(id === order.id ? force || !order.raisedByAnother : !report.withdrawn, "INVALID_STATE");
    if (id === order.id) return this.move(order, "cancelled");
    report.withdrawn = true;
    order.wentBack = null;
    const others = order.reports.filter((other) => !other.withdrawn && other.id !== id);
    const wanted = [...(order.chosenSkills ?? []), ...others.flatMap(({ skills }) => skills)];
    order.skills = order.skills.filter((skill) => !report.skills.includes(skill) || wanted.includes(skill));

    const since = order.reports.slice(order.chosenDeadline?.afterReport ?? 0);
    const stands = ({ id }, at) => !since.slice(at).some((other) => other.id === id && other.withdrawn);
    if (!order.hard || !since.some((one) => one.id === id && one.hard && one.deadline === order.deadline)) return;
    const dated = [order.chosenDeadline, ...since.filter(stands)].filter((one) => one?.deadline);
    const [best] = dated.toSorted(
      (one, other) => Number(other.hard) - Number(one.hard) || one.deadline - other.deadline,
    );
    const deadline = best?.deadline ?? order.agesFrom + SLA[order.band];
    Object.assign(order, { deadline, ownDeadline: Boolean(best), hard: best?.hard ?? false });
  }

  replan(id, notBefore) {
    const order = this.namedOpen(id);
    this.setNotBefore(order, notBefore);
    if (order.state === "waiting" || order.cause === "not-due") this.putBack(order);
  }

  update(id, { sites, skills, deadline, hard, vehicle, oos, force }) {
    const order = this.namedOpen(id);
    refuseUnless(force || oos !== false || !order.oos, "INVALID_STATE");
    refuseUnless(!hard || deadline !== null, "VALIDATION");
    const isFlagged = oos && !order.oos;
    this.revise(order, () => {
      Object.assign(order, {
        sites,
        skills,
        chosenSkills: skills,
        ownDeadline: deadline !== null,
        deadline: deadline ?? order.agesFrom + SLA[order.band],
        hard: deadline !== null && (hard ?? order.hard),
        oos: oos ?? order.oos,
      });
      order.chosenDeadline = { deadline, hard: order.hard, afterReport: order.reports.length };
      if (vehicle && vehicle !== order.vehicle) this.fileUnderDefect(Object.assign(order, { vehicle }));
      if (oos && order.band !== "critical") this.setBand(order, "critical");
      else if (isFlagged) this.endDelays(order, 0);
    });
  }
}
