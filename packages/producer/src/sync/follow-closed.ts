// What rows do to an order that is closed.
import { isClosedStatus, type Report } from "@bayline/core";
import { blankPlan, type Comparison, type Draft } from "./draft.ts";
import { correctClosing } from "./follow-status.ts";
import { isMoreSevere, severityIn } from "./last-row.ts";
import { isForOtherVehicle, planRaise, reportOf } from "./raise-only.ts";

function isReopened({ last, next }: Comparison): boolean {
  return isClosedStatus(last.status) && !isClosedStatus(next.status);
}

/** A critical must not wait on a person because its defect has a newer order. It raises that one, and is then remembered. */
function raisesRival(draft: Draft, comparison: Comparison): boolean {
  const { rival } = draft;
  const { row } = comparison;
  const report = row.report as Report;
  if (!rival || report.severityBand !== "critical" || isForOtherVehicle(row, draft.order)) return false;
  const before = { ...rival };
  if (!isMoreSevere(report, before)) return false;
  const plan = blankPlan(rival.orderId);
  planRaise(plan, rival, { ...reportOf(row), orderId: rival.orderId });
  draft.rivalRaises.push({ plan, comparison, before, after: { ...rival } });
  return true;
}

/** For a row that is open, and worse than it has been. */
export function followWorse(draft: Draft, row: Comparison): void {
  if (raisesRival(draft, row)) return;
  const { outOfService, severityBand } = row.report;
  const says = `It is ${draft.order.state} here, but the source now calls it ${outOfService ? "out of service" : severityBand}.`;
  draft.list(row, "closed-but-worse", "severityBand", `${says} Reopen it if the defect is still there.`);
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
    const { last, next } = row;
    if (isReopened(row) && !raisesRival(draft, row)) {
      const message = `The source has reopened it, but order ${rival?.orderId} is open for the same defect.`;
      draft.list(row, "defect-already-open", "state", message);
      row.withholdStatus();
    } else if (!isReopened(row) && !isClosedStatus(next.status) && isMoreSevere(severityIn(next), severityIn(last))) {
      followWorse(draft, row);
    }
    row.withhold(...row.changed);
  }
  correctClosing(draft);
  return false;
}
