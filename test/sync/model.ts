// What a sync should do to orders that have one report each, as plainly as it can be said.
const RANK = { minor: 0, major: 1, critical: 2 };
const CLOSED = ["completed", "cancelled"];

export const isClosed = (state) => CLOSED.includes(state);

export class Model {
  /** By id. Beside its fields, an order has `seen`, its row as last applied, and `chosen`, a band that a person gave it. */
  orders = new Map();
  /** The last sync's "id reason" for each thing left to a person. */
  review = [];

  add(row) {
    const { status, closedAt: _at, closedBy: _by, ...fields } = row;
    const state = status === "on-hold" ? "deferred" : "waiting";
    this.orders.set(row.orderId, { ...fields, state, closedAt: null, closedBy: null, seen: { ...row } });
  }

  setBand(order, band) {
    if (band === "critical" && order.severityBand !== band && order.state === "deferred") order.state = "waiting";
    order.severityBand = band;
  }

  sync(rows, now, by) {
    this.review = [];
    const present = new Set(rows.map(({ orderId }) => orderId));
    for (const [id, order] of this.orders) {
      if (present.has(id) || isClosed(order.state) || isClosed(order.seen.status)) continue;
      if (order.severityBand === "critical") this.review.push(`${id} missing-critical`);
      else {
        Object.assign(order, { state: "cancelled", closedAt: now, closedBy: by });
        order.seen.status = "cancelled";
      }
    }
    for (const row of rows) {
      const order = this.orders.get(row.orderId);
      if (order) this.follow(order, row, now, by);
      else if (!isClosed(row.status)) this.add(row);
    }
  }

  /** Whether a row would undo a person's making its order critical. Every date here is a whole day. */
  undoes(order, row, now) {
    order.wasOpenSince ||= !isClosed(row.status);
    if (row.vehicle !== order.seen.vehicle && row.vehicle !== order.vehicle) return true;
    if (!isClosed(row.status))
      return row.status === "on-hold" && order.seen.status !== "on-hold" && order.state !== "deferred";
    const closedAt = row.closedAt <= now ? row.closedAt : order.raisedAt;
    return closedAt < order.raisedAt || (closedAt === order.raisedAt && !order.wasOpenSince);
  }

  follow(order, row, now, by) {
    const { seen } = order;
    const [was, closes] = [seen.status, isClosed(row.status)];
    const list = (reason) => closes || this.review.push(`${row.orderId} ${reason}`);
    if (closes && was === row.status) return;
    const isUnseen =
      [order, seen, row].map(({ severityBand }) => severityBand === "critical").join() === "true,false,false";
    if (isUnseen && (!isClosed(order.state) || (isClosed(was) && !closes)) && this.undoes(order, row, now)) {
      this.review.push(`${row.orderId} unseen-critical`);
      if (isClosed(order.state)) Object.assign(order, { state: "waiting", closedAt: null, closedBy: null });
      return;
    }
    seen.status = row.status;
    if (isClosed(order.state)) {
      if (closes || !isClosed(was)) {
        if (RANK[row.severityBand] > RANK[seen.severityBand]) list("closed-but-worse");
        return;
      }
      Object.assign(order, { state: "waiting", closedAt: null, closedBy: null });
    }
    const isTaken = order.state === "assigned" && !closes;

    for (const field of ["vehicle", "site", "summary", "hours"]) {
      if (row[field] === seen[field]) continue;
      if (isTaken && (field === "vehicle" || field === "site") && row[field] !== order[field]) list("with-mechanic");
      else order[field] = seen[field] = row[field];
    }
    if (row.severityBand !== seen.severityBand) {
      const isLower = RANK[order.severityBand] > RANK[row.severityBand];
      // Only the mapping's `*` makes a row minor.
      const byWildcard =
        order.severityBand === "critical" && seen.severityBand === "critical" && row.severityBand === "minor";
      const floor = isUnseen || byWildcard ? "critical" : order.chosen === "major" ? "major" : "minor";
      const isKept = isLower && RANK[floor] > RANK[row.severityBand];
      if (!isKept) seen.severityBand = row.severityBand;
      else list(byWildcard ? "wildcard" : "lower-band");
      this.setBand(order, isKept ? floor : row.severityBand);
    }

    if (row.status === was) return;
    if (closes) {
      const closedAt = Math.min(Math.max(row.closedAt ?? now, order.reportedAt, isUnseen ? order.raisedAt : 0), now);
      Object.assign(order, { state: row.status, closedAt, closedBy: row.closedBy ?? by });
    } else if (row.status === "on-hold" && isTaken) {
      list("with-mechanic");
      seen.status = was;
    } else if (row.status === "on-hold") order.state = "deferred";
    else if (was === "on-hold" && order.state === "deferred") order.state = "waiting";
  }
}
