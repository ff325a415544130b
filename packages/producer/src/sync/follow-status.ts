// How an order's state follows its rows' statuses.
import { isClosedStatus, isOpen, toIso } from "@bayline/core";
import type { Comparison, Draft } from "./draft.ts";
import { isMoreSevere, type LastRow, severityIn } from "./last-row.ts";
import { HOLD_REASON, SYNC_REASON } from "./past.ts";
import type { Absent } from "./row.ts";

function isReopened({ last, next }: Comparison): boolean {
  return isClosedStatus(last.status) && !isClosedStatus(next.status);
}

function isEarly({ order, compared }: Draft): boolean {
  return order.notBefore !== null && Date.parse(order.notBefore) > compared.now;
}

/** Only a source that had closed the job can reopen it. Returns whether the order is, or will be, open. */
export function followReopening(draft: Draft): boolean {
  const { order, after, rows, compared } = draft;
  if (isOpen(order.state)) return true;
  const reopened = rows.filter(isReopened);
  if (reopened.length > 0 && compared.rival === undefined) {
    draft.plan.reopens = true;
    Object.assign(after, { state: isEarly(draft) ? "deferred" : "waiting", closedAt: null, closedBy: null });
    return true;
  }
  for (const row of rows) {
    const { last, next } = row;
    if (reopened.includes(row)) {
      draft.list(
        row,
        "defect-already-open",
        "state",
        `The source has reopened it, but order ${compared.rival} is open for the same defect.`,
      );
      next.status = last.status;
    } else if (!isClosedStatus(next.status) && isMoreSevere(severityIn(next), severityIn(last))) {
      const severity = next.outOfService ? "out of service" : next.severityBand;
      draft.list(
        row,
        "closed-but-worse",
        "severityBand",
        `It is ${order.state} here, but the source now calls it ${severity}. Reopen it if the defect is still there.`,
      );
    }
    row.withhold(...row.changed);
  }
  return false;
}

/** The order is completed if any report was, at the time of the last of them. */
function close(draft: Draft): void {
  const { order, compared, past, rows } = draft;
  const lasts = [...past.reports].map(([id, { last }]) => draft.rowOf(id)?.next ?? last ?? {});
  const verb = lasts.some(({ status }) => status === "completed") ? "completed" : "cancelled";
  const timeOf = ({ closedAt }: LastRow): number => Number(closedAt ?? compared.now);
  const latest = lasts.filter(({ status }) => status === verb).sort((one, other) => timeOf(other) - timeOf(one))[0];
  const closedAt = latest?.closedAt && Math.min(Math.max(timeOf(latest), Date.parse(order.reportedAt)), compared.now);
  const isMissing = rows.every(({ row }) => row.place === null);
  const reason = isMissing ? "it is missing from its source" : `it was ${verb} at its source`;
  draft.plan.move = {
    verb,
    reason,
    by: latest?.closedBy,
    closedAt: typeof closedAt === "number" ? closedAt : undefined,
  };
}

/** That ends any hold, so one that the source gives at the same time has to be made anew. */
function becomesCritical({ order, rows }: Draft): boolean {
  const rises = ({ changed, next }: Comparison): boolean =>
    (changed.has("severityBand") || changed.has("outOfService")) && next.severityBand === "critical";
  return order.severityBand !== "critical" && rows.some(rises);
}

/** An order closes, or is held, only when that goes for every one of its reports. */
export function planMove(draft: Draft, absent: Absent): void {
  const moved = draft.rows.filter((row) => row.statusChanged);
  const [first] = moved;
  if (!first) return;
  const openIds = [...draft.past.reports.keys()].filter((id) => !isClosedStatus(draft.statusOf(id)));
  const isHeld = draft.order.deferredFor === "hold";
  // A source's hold has no end, so it outlasts a timed one. An export of Bayline's own only repeats the timed hold.
  const endsTooSoon = draft.order.deferredUntil !== null && absent.fields.includes("deferredUntil");
  if (openIds.length === 0) close(draft);
  else if (openIds.every((id) => draft.statusOf(id) === "on-hold")) {
    if (draft.holder !== null) {
      draft.list(first, "with-mechanic", "state", `The source has put it on hold, but ${draft.holder} has it.`);
      for (const { last, next } of moved) if (next.status === "on-hold") next.status = last.status;
    } else if (!isHeld || endsTooSoon || becomesCritical(draft))
      draft.plan.move = { verb: "hold", reason: HOLD_REASON };
  } else if (isHeld && moved.some(({ last, next }) => last.status === "on-hold" && next.status === "open")) {
    draft.plan.move = { verb: "resume", reason: SYNC_REASON };
  } else if (
    isClosedStatus(first.next.status) &&
    openIds.every((id) => !draft.rowOf(id) && !draft.past.reports.get(id)?.last)
  ) {
    draft.list(
      first,
      "other-reports",
      "state",
      `The source has closed ${first.row.id}, but it has no row for ${openIds.join(", ")}, so the order stays open.`,
    );
  }
}

/** The move is carried out last, so it decides the state that the order ends in. */
export function foreseeMove(draft: Draft, by: string): void {
  const { plan, after, compared } = draft;
  const { move } = plan;
  if (!move) return;
  if (move.verb === "hold") Object.assign(after, { state: "deferred", deferredFor: "hold", deferredUntil: null });
  else if (move.verb === "resume" && after.state === "deferred" && isEarly(draft)) after.deferredFor = "not-due";
  else if (move.verb === "resume") after.state = "waiting";
  else
    Object.assign(after, { state: move.verb, closedAt: toIso(move.closedAt ?? compared.now), closedBy: move.by ?? by });
}
