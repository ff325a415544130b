// What rows do to an order that is closed.
import { isClosedStatus } from "@bayline/core";
import { blankPlan, type Comparison, type Draft } from "./draft.ts";
import { setTime } from "./follow-fields.ts";
import { correctClosing } from "./follow-status.ts";
import { isMoreSevere, severityIn } from "./last-row.ts";
import { isForOtherVehicle, planRaise, reportOf } from "./raise-only.ts";

function isReopened({ last, next }: Comparison): boolean {
  return isClosedStatus(last.status) && !isClosedStatus(next.status);
}

/**
 * When a closed order's row is critical and its defect has a newer open order, this raises that order, so that the critical
 * does not wait for a review. It does so only once, so that a person may lower it again. Returns whether the row is dealt
 * with.
 */
function raisesRival(draft: Draft, comparison: Comparison): boolean {
  const { rival } = draft;
  const { row, last, report } = comparison;
  if (!rival || report.severityBand !== "critical" || isForOtherVehicle(row, draft.order)) return false;
  const raised = `${report.outOfService ? "out of service" : "critical"}: ${rival.orderId}`;
  if (last.raised !== raised) {
    if (!isMoreSevere(report, rival)) return false;
    const [plan, before] = [blankPlan(rival.orderId), { ...rival }];
    planRaise(plan, rival, { ...reportOf(row), orderId: rival.orderId });
    comparison.rivalRaise = { plan, before, after: { ...rival } };
  }
  comparison.next.raised = raised;
  return true;
}

/** For a closed order whose row is open and has become worse. If the row raises no other order, it is listed for a person. */
export function followWorse(draft: Draft, row: Comparison): void {
  if (raisesRival(draft, row)) return;
  row.next.raised = row.last.raised;
  const { outOfService, severityBand } = row.report;
  const says = `It is ${draft.order.state} here, but the source now calls it ${outOfService ? "out of service" : severityBand}.`;
  draft.list(row, "closed-but-worse", "severityBand", `${says} Reopen it if the defect is still there.`);
}

function isWorseAndOpen({ last, next }: Comparison): boolean {
  const isStillCritical = last.raised !== undefined && next.severityBand === "critical";
  return !isClosedStatus(next.status) && (isStillCritical || isMoreSevere(severityIn(next), severityIn(last)));
}

/** A closed order's downtime counts from its report, so that one field still follows its row, up to the closing. */
function correctReportTime(draft: Draft): void {
  const { order, after, correctedReportTimes: times } = draft;
  if (times.length === 0) return;
  const latest = Date.parse(draft.isMerged ? order.reportedAt : (after.closedAt as string));
  setTime(
    draft,
    "reportedAt",
    times.reduce((one, other) => Math.min(one, other), latest),
  );
}

/** Only a source that had closed the job can reopen it. Returns whether the order will be open. */
export function followClosed(draft: Draft): boolean {
  const { after, rows, rival } = draft;
  if (!rival && rows.some(isReopened)) {
    draft.plan.reopens = true;
    Object.assign(after, { state: "waiting", closedAt: null, closedBy: null });
    return true;
  }
  for (const row of rows) {
    if (!isReopened(row)) {
      if (isWorseAndOpen(row)) followWorse(draft, row);
    } else if (!raisesRival(draft, row)) {
      const message = `The source has reopened it, but order ${rival?.orderId} is open for the same defect.`;
      draft.list(row, "defect-already-open", "state", message);
      row.withholdStatus();
    }
    const keeps = isClosedStatus(row.next.status) && row.last.reportedAt !== undefined ? "reportedAt" : undefined;
    row.withhold(...[...row.changed].filter((field) => field !== keeps));
  }
  correctClosing(draft);
  correctReportTime(draft);
  return false;
}
