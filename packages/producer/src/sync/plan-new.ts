// Decides what a sync does with rows that have no order yet. Like plan.ts, it reads and writes nothing.
import type { FieldChange, Order, Report } from "@bayline/core";
import { prepareReport, type SyncPlan } from "@bayline/store";
import { blankPlan } from "./draft.ts";
import { shownIn } from "./follow-reports.ts";
import { HELD_AT_SOURCE } from "./follow-status.ts";
import { isMoreSevere, nextOf } from "./last-row.ts";
import { leftOverAfter } from "./left-over.ts";
import { changesBetween, doubtedIn, type Planned, type Planning, unusedIn, unusedSkills } from "./plan.ts";
import { reportOf, takeSeverity } from "./raise-only.ts";
import type { Row } from "./row.ts";

/** The open order for a defect. */
export interface Target {
  order: Order;
  lastEvent: string | undefined;
  /** It is on hold, and a sync or an import put it there. */
  isHeldBySync: boolean;
}

function fieldsOf(report: Report, reportId: string | undefined): FieldChange[] {
  const fields: FieldChange[] = [];
  for (const field in report) {
    const to = field === "orderId" ? null : shownIn(report, field as keyof Report);
    if (to !== null && to !== false)
      fields.push(reportId ? { field, from: null, to, reportId } : { field, from: null, to });
  }
  return fields;
}

/** A row's own plan, which makes the order `orderId` if that is its id, and otherwise joins it. Throws if it is too large. */
export function planRow(row: Row, orderId: string, { source }: Planning, now: number): Planned {
  const isFirst = row.id === orderId;
  const plan = blankPlan(orderId);
  const report = row.report as Report;
  plan.adds = prepareReport(reportOf(row, isFirst ? row.original : undefined));
  if (isFirst) plan.adds.wire.earned = row.earned;
  plan.lastRows.set(row.id, JSON.stringify(nextOf(row, {}, source)));
  if (isFirst && row.original && !report.outOfService) plan.band = report.severityBand;
  if (row.unused) plan.unused = Object.fromEntries(row.unused.map(({ field, text }) => [field, text]));
  const review = unusedIn(row, orderId).concat(doubtedIn(row, orderId));
  if (review.length > 0) {
    const outcome = { row, objections: review, isForeign: false, order: { state: "waiting" } } as const;
    plan.leftOver = new Map([[row.id, leftOverAfter([], outcome, source, now)]]);
  }
  const fields = fieldsOf(report, isFirst ? undefined : row.id);
  return { plan, rows: [row], outcome: isFirst ? "created" : "merged", fields, review };
}

/** What came of the plan for a new critical, whose skills turned out to be one combination too many. */
export function withoutSkills(planned: Planned): Planned {
  const { plan, rows, fields, review } = planned;
  const [row] = rows as [Row];
  const unused = [unusedSkills(row.report?.skills?.join(", ") ?? "")];
  return {
    ...planned,
    fields: fields.filter(({ field }) => field !== "skills"),
    review: review.concat(unusedIn({ ...row, unused }, plan.id)),
  };
}

function holdOf({ hold }: Row, now: number): SyncPlan["move"] {
  const until = hold?.until ? Date.parse(hold.until) : undefined;
  return until === undefined || until > now
    ? { verb: "hold", reason: hold?.reason ?? HELD_AT_SOURCE, until }
    : undefined;
}

/** Completes the first of a defect's plans, which are worst first. Their order is held only while all its open rows are. */
export function planArrival(all: readonly Planned[], target: Target | undefined, now: number): void {
  const first = all[0] as Planned;
  const [row] = first.rows as [Row];
  const areAllHeld = all.every(({ rows }) => rows[0]?.status === "on-hold");
  first.makesHard = !target?.order.hardDeadline && all.some(({ rows }) => rows[0]?.report?.hardDeadline);
  if (!target) {
    first.plan.move = areAllHeld ? holdOf(row, now) : undefined;
    if (first.plan.move) first.fields.unshift({ field: "state", from: null, to: "deferred" });
    return;
  }
  const after = { ...target.order };
  takeSeverity(after, row.report as Report);
  if (target.isHeldBySync && !areAllHeld) {
    first.plan.move = { verb: "resume" };
    first.fields.push({ field: "deferredFor", from: "hold", to: null });
    // Becoming critical ends any hold, so the source's hold is put on again.
  } else if (target.isHeldBySync && isMoreSevere(after, target.order)) first.plan.move = holdOf(row, now);
  if (first.plan.move) first.plan.lastEvent = target.lastEvent;
  first.fields.push(...changesBetween(target.order, after));
}
