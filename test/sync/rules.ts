// The rules of docs/sync.md, each as a check of one step of a history. They share no code with the planner.
import { expect } from "vitest";
import { checkAgreement } from "../support/agreement.ts";
import { CALLER, isClosed, openFleet, severityOf, stepsOf } from "./histories.ts";

const pickOf = (order, names) => Object.fromEntries(names.map((name) => [name, order[name]]));
const isCritical = (one) => severityOf(one) >= severityOf({ severityBand: "critical" });
/** Without what does depend on the order of rows. */
const comparable = (orders) =>
  [...orders].map(([id, { sequence: _s, version: _v, data: _d, ...order }]) => [id, order]);
const STANDING = ["state", "vehicle", "severityBand", "outOfService", "skills", "summary", "reportedAt", "source"];

/** What the test itself has seen of the sources. */
class Seen {
  /** By id, the source that first gave it or that it was handed to; "" for one that was added by hand. */
  owners = new Map();
  /** Every row that was sent, with its step's source, kind and time. */
  rows = [];
  /** By order, when it last got worse. */
  raisedAt = new Map();
  /** By id, when its order was last seen closed, which settles whatever was withheld. */
  closedAt = new Map();
  /** The ids that a person has handed to a source. */
  handedOver = new Set();
  /** The ids under which a driver has reported. */
  reported = new Set();

  /** Before the rules are checked, which count the step's own rows. */
  noteSent(step, result, after) {
    for (const [place, row] of (step.rows ?? []).entries()) {
      const wasListed = result.review.some((item) => item.index === place && after.has(item.orderId));
      this.rows.push({ ...row, source: step.source, kind: step.kind, now: step.now, wasListed });
    }
    if (step.report) this.reported.add(step.report.orderId);
    if (step.verb === "handOver") this.handedOver.add(step.id);
  }

  /** After they are checked, since they go by how things stood before the step. */
  noteOutcome(step, before, after) {
    for (const [id, order] of after) {
      if (isClosed(order.state)) this.closedAt.set(id, step.now);
      if (!before.has(id)) this.owners.set(id, step.rows ? step.source : "");
      if (severityOf(order) > (before.has(order.orderId) ? severityOf(before.get(order.orderId)) : -1))
        this.raisedAt.set(order.orderId, step.now);
    }
    for (const { orderId: id, vehicle } of step.kind === "import" ? [] : (step.rows ?? [])) {
      // The source may have taken over an order that was added by hand, and the test then can't tell whose it is.
      if (this.owners.get(id) === "" && before.get(id)?.vehicle === vehicle) this.owners.set(id, undefined);
    }
    if (step.verb === "handOver" && after.has(step.id)) this.owners.set(step.id, step.source);
  }

  /** The rows that a source has ever sent for an order, and any that it may have taken over from the other. */
  rowsFor(source, order, orders) {
    return this.rows.filter(
      (row) =>
        orders.get(row.orderId)?.orderId === order.orderId &&
        (row.source === source || this.handedOver.has(row.orderId)),
    );
  }
}

/**
 * Each takes one order as it `was` before a step and `is` after it, with the `ids` that led to it. It returns whether the
 * rule had anything to say of that order.
 */
const ORDER_RULES = {
  "a source changes only its own orders"({ step, seen, was, is, ids, result }) {
    const isForeign = (id) => ![undefined, step.source].includes(seen.owners.get(id));
    const rows = step.rows?.filter(({ orderId }) => ids.includes(orderId)) ?? [];
    const mayAdopt = (row) => seen.owners.get(row.orderId) === "" && row.vehicle === was.vehicle;
    const hasTakenOver = seen.rows.some(
      (row) => row.source === step.source && ids.includes(row.orderId) && seen.owners.get(row.orderId) === "",
    );
    if (rows.length === 0 || !ids.every(isForeign) || rows.some(mayAdopt) || is.reports > was.reports) return false;
    if (severityOf(is) > severityOf(was))
      expect(pickOf(is, ["vehicle", "source"])).toEqual(pickOf(was, ["vehicle", "source"]));
    else if (!hasTakenOver || is.source === was.source) expect(pickOf(is, STANDING)).toEqual(pickOf(was, STANDING));
    for (const row of rows.filter(({ vehicle, status }) => vehicle !== was.vehicle && !isClosed(status))) {
      expect(
        result.review.map(({ orderId }) => orderId),
        `row ${row.orderId} is listed`,
      ).toContain(was.orderId);
    }
    return true;
  },

  "a row never undoes what its source has not seen"({ step, seen, was, is, after }) {
    const rows = seen.rowsFor(step.source, was, after);
    if (!step.rows || !isCritical(was) || isClosed(was.state)) return false;
    if (rows.length === 0 || rows.some((row) => severityOf(row) >= severityOf(was))) return false;
    expect(severityOf(is)).toBeGreaterThanOrEqual(severityOf(was));
    expect(is.vehicle).toBe(was.vehicle);
    if (was.state !== "deferred") expect(is.state).not.toBe("deferred");
    const raisedAt = seen.raisedAt.get(was.orderId);
    const isLater = (row) =>
      isClosed(row.status) ? row.closedAt > raisedAt : row.now > raisedAt && row.now < step.now;
    if (isClosed(is.state)) expect(rows.filter(isLater)).not.toEqual([]);
    return true;
  },

  "a report that is no worse takes no job, and adds no skills to one or to a critical"({ step, was, is }) {
    if (!(step.rows || step.report) || severityOf(is) > severityOf(was) || isClosed(is.state) || isClosed(was.state))
      return false;
    const isInHand = was.state === "assigned";
    if (isInHand) expect(is.mechanic).toBe("m-1");
    if (!isInHand && (!isCritical(was) || !isCritical(is))) return false;
    expect(was.skills).toEqual(expect.arrayContaining(is.skills));
    return true;
  },

  async "a merged order has its reports' earliest times"({ queue, was, is, ids }) {
    if (is.reports === was.reports) return false;
    const added = (await queue.reports(is.orderId)).filter(({ orderId }) => !ids.includes(orderId));
    for (const { reportedAt, slaDeadline } of added) {
      expect(is.reportedAt <= reportedAt).toBe(true);
      expect(is.slaDeadline <= (slaDeadline ?? is.slaDeadline)).toBe(true);
    }
    return true;
  },

  "a source holds an order only while all its open rows are on hold"({ step, was, is, after, before }) {
    if (!step.rows || is.deferredFor !== "hold" || !is.reason.includes(" its ")) return false;
    const joined = step.rows.filter(
      ({ orderId }) => !before.has(orderId) && after.get(orderId)?.orderId === was.orderId,
    );
    for (const { status } of joined) expect(status).toBe("on-hold");
    return true;
  },

  "a source's corrections of its own order are followed"({ step, seen, was, is, result }) {
    const [last, row] = seen.rowsFor(step.source, was, new Map([[was.orderId, was]])).slice(-2);
    const isListed = result?.review.some(({ orderId }) => orderId === was.orderId);
    const isSyncedAgain = step.kind === "sync" && row?.now === step.now && last.kind === "sync";
    if (!isSyncedAgain || isListed || last.wasListed) return false;
    const isOnlyTheSources =
      was.source === step.source && last.source === row.source && !seen.reported.has(was.orderId);
    const wasReopened = seen.closedAt.get(was.orderId) >= last.now && !isClosed(was.state);
    if (!isOnlyTheSources || wasReopened || is.reports > 1) return false;

    if (isClosed(last.status) && isClosed(row.status) && was.closedBy === CALLER && !isCritical(was)) {
      expect(is.state).toBe(row.status);
      if (row.closedAt) expect(Date.parse(is.closedAt)).toBe(row.closedAt);
      return last.status !== row.status || last.closedAt !== row.closedAt;
    }
    if (isClosed(was.state) || isClosed(is.state) || severityOf(is) > severityOf(was)) return false;
    const changed = ["reportedAt", "notBefore"].filter((name) => last[name] !== row[name]);
    for (const name of changed) expect(is[name] && Date.parse(is[name])).toBe(row[name] ?? null);
    return changed.length > 0;
  },

  "a wildcard never closes or lowers a critical"({ step, was, is, ids, pending }) {
    if (step.kind !== "wildcard" || !isCritical(was) || isClosed(was.state) || pending.has(was.orderId)) return false;
    const rows = step.rows.filter(({ orderId }) => ids.includes(orderId));
    expect(isClosed(is.state)).toBe(false);
    if (rows.every(({ severityBand }) => severityBand !== "major")) expect(is.severityBand).toBe("critical");
    return rows.length > 0;
  },
};

/** Each takes a step that sent rows, and returns the same. */
const STEP_RULES = {
  "a critical gets in"({ step, before, after }) {
    const isOpen = ({ status }) => !isClosed(status) || step.kind === "wildcard";
    const rows = step.rows.filter((row) => isCritical(row) && isOpen(row) && !before.has(row.orderId));
    for (const { orderId, status, notBefore, defectKey, estimatedMinutes } of rows) {
      const order = after.get(orderId);
      expect(order).toMatchObject({ severityBand: "critical", closedAt: null });
      if (status === "open" && !notBefore && !defectKey) expect(order.state).toBe("waiting");
      if (step.kind === "sync" && typeof estimatedMinutes === "string")
        expect(order.unused).toMatchObject({ estimatedMinutes });
    }
    return rows.length > 0;
  },

  async "what is left for a person is kept"({ queue, step, result }) {
    const kept = (await queue.review()).filter(({ source }) => source === step.source);
    const listed = result.review;
    const keyOf = ({ orderId, reason }) => `${orderId} ${reason}`;
    expect(kept.map(keyOf)).toEqual(expect.arrayContaining(listed.map(keyOf)));
    return listed.length > 0;
  },

  "history names the caller"({ step, events }) {
    const own = events.filter(({ by }) => by !== "clock");
    for (const { by, source } of own) expect({ by, source }).toEqual({ by: CALLER, source: step.source });
    return own.length > 0;
  },

  async "a withheld change needs no second sending"({ fleet, step, seen }) {
    if (step.kind !== "sync" || step.closeMissing) return false;
    const latest = new Map(seen.rows.filter(({ source }) => source === step.source).map((row) => [row.orderId, row]));
    const withheld = [...latest.values()].filter(
      (row) =>
        row.wasListed && row.now < step.now && row.kind === "sync" && !(seen.closedAt.get(row.orderId) > row.now),
    );
    const rows = withheld.map(({ source: _s, kind: _k, now: _n, wasListed: _w, ...row }) => row);
    const { changes } = await fleet.send({ kind: "sync", source: step.source, rows }, true);
    const { changes: byReplay } = await fleet.send({ kind: "sync", source: step.source, rows: [] }, true);
    const shown = (all) =>
      all.map(({ orderId, fields }) => ({ orderId, fields })).sort((a, b) => a.orderId - b.orderId);
    expect(shown(byReplay)).toEqual(shown(changes));
    return rows.length > 0;
  },
};

export const RULES = [...Object.keys(ORDER_RULES), ...Object.keys(STEP_RULES)];

/**
 * Runs a history, holding every step to every rule. A twin queue gets each step's rows in reverse. Adds to `met` the rules
 * that had something to say.
 */
export async function checkHistory(seed, length, met) {
  const [fleet, twin, seen] = [await openFleet(), await openFleet(), new Seen()];
  const { queue } = fleet;
  let before = new Map();
  for (const [index, step] of stepsOf(seed, length).entries()) {
    await Promise.all([queue.setClock(step.now), twin.queue.setClock(step.now)]);
    const { lastEventId } = await queue.info();
    const pending = new Set((await queue.review()).map(({ orderId }) => orderId));
    const foreseen = step.rows && (await fleet.send(step, true));
    const [result] = await Promise.all([fleet.take(step), twin.take({ ...step, rows: step.rows?.toReversed() })]);
    const [after, twins, events] = await Promise.all([
      fleet.orders(),
      twin.orders(),
      queue.events({ after: lastEventId }),
    ]);
    seen.noteSent(step, result, after);

    const context = { fleet, queue, step, seen, before, after, result, events, pending };
    let rule = "a dry run is the real run, and the order of rows does not matter";
    try {
      if (step.rows) expect(foreseen).toEqual({ ...result, dryRun: true });
      expect(comparable(twins)).toEqual(comparable(after));
      for (const [id, was] of before) {
        if (id !== was.orderId) continue;
        const ids = [...before].flatMap(([other, order]) => (order.orderId === id ? other : []));
        for (rule of Object.keys(ORDER_RULES)) {
          if (await ORDER_RULES[rule]({ ...context, was, is: after.get(id), ids })) met.add(rule);
        }
      }
      for (rule of step.rows ? Object.keys(STEP_RULES) : []) if (await STEP_RULES[rule](context)) met.add(rule);
    } catch (error) {
      error.message = `seed ${seed}, step ${index}, ${rule}: ${error.message}\n${JSON.stringify(step)}\n${JSON.stringify(events)}`;
      throw error;
    }
    seen.noteOutcome(step, before, after);
    before = after;
  }
  expect(await checkAgreement(queue)).toEqual([]);
}
