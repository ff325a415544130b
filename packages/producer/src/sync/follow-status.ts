// How an order's state follows its rows' statuses.
import { isClosedStatus, isOpen, toIso } from "@bayline/core";
import type { Comparison, Draft } from "./draft.ts";
import { isMoreSevere, type LastRow, severityIn } from "./last-row.ts";
import { isClosedLater, leaveAsUnseen, raisingOf } from "./unseen.ts";

export const HELD_AT_SOURCE = "it is on hold at its source";

/**
 * The earliest time at which the order can have closed, which is its report. A closing date with no time of day is also put
 * after the start of work, and after a raise to critical that the source has not seen.
 */
function earliestClosingOf(draft: Draft): number {
  const { order, past, rows, correctedReportTimes: corrected } = draft;
  const reportedAt = draft.isMerged
    ? Math.min(Date.parse(order.reportedAt), ...corrected)
    : (corrected[0] ?? Date.parse(order.reportedAt));
  if (!rows.some(({ row }) => row.dateOnly)) return reportedAt;
  const mayBeBegun = order.startedAt !== null || order.partDone || !isOpen(order.state);
  const start = mayBeBegun ? past.history.findLast(({ type }) => type === "started") : undefined;
  const before = [start, draft.isUnseen ? raisingOf(draft) : undefined];
  return Math.max(reportedAt, ...before.flatMap((event) => (event ? Date.parse(event.at) : [])));
}

/** The order is completed if any report was, at the time of the last of them. */
function close(draft: Draft): void {
  const { order, after, compared, rows } = draft;
  const lasts = [...draft.reportsById.keys()].map((id) => draft.lastRowOf(id));
  const verb = lasts.some(({ status }) => status === "completed") ? "completed" : "cancelled";
  const otherwise = order.closedAt === null ? compared.now : Date.parse(order.closedAt);
  const timeOf = ({ closedAt }: LastRow): number => Number(closedAt ?? otherwise);
  const latest =
    lasts.filter(({ status }) => status === verb).sort((one, other) => timeOf(other) - timeOf(one))[0] ?? {};
  const closedAt = Math.min(Math.max(timeOf(latest), earliestClosingOf(draft)), compared.now);
  // A correction that names nobody leaves whoever was named.
  const closedBy = latest.closedBy ?? (verb === order.state ? (order.closedBy as string) : undefined);
  const isDated = latest.closedAt !== undefined || order.closedAt !== null;
  const dateOnly = rows.find(({ next }) => next === latest)?.row.dateOnly;
  const reason = rows.every(({ row }) => row.missing)
    ? "it is missing from its source"
    : `it was ${verb} at its source`;
  draft.plan.move = { verb, reason, closedBy, closedAt: isDated ? closedAt : undefined, dateOnly };
  Object.assign(after, { state: verb, closedAt: toIso(closedAt), closedBy: closedBy ?? draft.by });
}

/** The source may correct a closing that was its own. One that was made here stands. */
export function correctClosing(draft: Draft): void {
  const { order, after, plan, past, rows } = draft;
  const isCorrected = ({ last, next }: Comparison): boolean =>
    isClosedStatus(last.status) && ["status", "closedAt", "closedBy"].some((key) => last[key] !== next[key]);
  const areAllClosed = [...draft.reportsById.keys()].every((id) => isClosedStatus(draft.statusOf(id)));
  if (!areAllClosed || !rows.some(isCorrected) || !past.wasLastBySync("completed", "cancelled")) return;
  close(draft);
  if ((["state", "closedAt", "closedBy"] as const).every((field) => after[field] === order[field]))
    plan.move = undefined;
}

function planHold(draft: Draft, moved: Comparison[]): void {
  const { order, after, rows, holder } = draft;
  const [first] = moved as [Comparison];
  // A source's hold has no end, so it outlasts a timed one. An export of Bayline's own only repeats the timed hold.
  const endsTooSoon = order.deferredUntil !== null && first.row.absent.fields.includes("deferredUntil");
  const rises = (row: Comparison): boolean => row.severityChanged && isMoreSevere(severityIn(row.next), order);
  // Becoming critical ends any hold, so a hold that the source gives in the same sync has to be put on again.
  if (order.deferredFor === "hold" && !endsTooSoon && !rows.some(rises)) return;
  for (const row of draft.isUnseen ? moved : []) leaveAsUnseen(draft, row, "state", "put it on hold");
  if (!first.statusChanged) return;
  if (holder !== null) {
    draft.list(first, "with-mechanic", "state", `The source has put it on hold, but ${holder} has it.`);
    for (const row of moved) row.withholdStatus();
    return;
  }
  draft.plan.move = { verb: "hold", reason: first.row.hold?.reason ?? HELD_AT_SOURCE };
  Object.assign(after, { state: "deferred", deferredFor: "hold", deferredUntil: null });
}

/** An order closes only when every one of its reports has, and is held only while every one of its open rows is. */
export function planMove(draft: Draft): void {
  const moved = draft.rows.filter((row) => row.statusChanged);
  if (moved.length === 0) return;
  const openIds = [...draft.reportsById.keys()].filter((id) => !isClosedStatus(draft.statusOf(id)));
  const openRows = openIds.flatMap((id) => draft.lastRowOf(id).status ?? []);
  const closed = moved.filter(({ next }) => isClosedStatus(next.status));
  if (openIds.length === 0) {
    // Rows that only correct an old closing say nothing of a critical that a person has reopened since.
    const isReopened =
      draft.order.severityBand === "critical" && moved.every(({ last }) => isClosedStatus(last.status));
    if (!(draft.isUnseen || isReopened) || closed.some((row) => isClosedLater(draft, row))) close(draft);
    else for (const row of moved) leaveAsUnseen(draft, row, "state", `called it ${row.next.status}`);
  } else if (openRows.length === 0) {
    for (const row of closed) {
      const message = `The source has closed ${row.row.id}, but it has no row for ${openIds.join(", ")}, so the order stays open.`;
      draft.list(row, "other-reports", "state", message);
      row.withholdAll();
    }
  } else if (openRows.every((status) => status === "on-hold")) planHold(draft, moved);
  else if (draft.order.deferredFor === "hold") {
    const opened = moved.filter(({ next }) => next.status === "open");
    const ends = opened.some(({ last }) => last.status === "on-hold" || draft.past.wasLastBySync("deferred"));
    if (ends) draft.plan.move = { verb: "resume" };
  }
}

/** Settles when an order that nobody has may be taken, once its severity and its `notBefore` are planned. */
export function planWaiting(draft: Draft): void {
  const { order, after, plan, compared } = draft;
  if (draft.isClosing) return;
  const worsens = after.severityBand === "critical" && isMoreSevere(after, order);
  // Becoming critical ends any hold or later start date that was set before.
  if (worsens && Date.parse(after.notBefore ?? "") > compared.now) {
    after.notBefore = null;
    plan.update = { ...plan.update, notBefore: null };
  }
  if (worsens && !plan.move && (after.state === "deferred" || after.state === "parked")) plan.move = { verb: "resume" };
  const goesByDate = after.state === "waiting" || after.deferredFor === "not-due" || plan.move?.verb === "resume";
  if (!goesByDate) return;
  const isEarly = Date.parse(after.notBefore ?? "") > compared.now;
  after.state = isEarly ? "deferred" : "waiting";
  after.deferredFor = isEarly ? "not-due" : null;
}
