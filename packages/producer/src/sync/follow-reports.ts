// How an order's stored reports follow their rows.
import { counted, type FieldChange, isClosedStatus, type Report, TIME_FIELDS, toIso } from "@bayline/core";
import { prepareReport } from "@bayline/store";
import type { Comparison, Draft } from "./draft.ts";
import { isSameValue } from "./follow-fields.ts";

/** Each note is an event, and one script writes them all. */
const MOST_NOTES = 50;

/** A report's field, as an order would show it. */
export function shownIn(report: Report, field: keyof Report): unknown {
  const value = report[field] ?? null;
  return value !== null && (TIME_FIELDS as readonly string[]).includes(field) ? toIso(value as number) : value;
}

/**
 * Updates the stored report that came from a row. For a merged order, it returns the changes and notes them in the history.
 */
function followReport(draft: Draft, row: Comparison): FieldChange[] {
  const { plan } = draft;
  const { id: reportId } = row.row;
  const kept = draft.ownReportOf(row);
  if (!kept) return [];
  const [was, report] = [kept.report, draft.revised(kept)];
  const fields = [...row.changed].filter((field) => !isSameValue(was[field], report[field]));
  const stands = kept.withdrawn && !isClosedStatus(draft.statusOf(reportId));
  if (fields.length > 0 || stands) {
    plan.revises ??= [];
    plan.revises.push({
      number: kept.number,
      report: prepareReport(report),
      stands,
      raises: plan.raisedBy === reportId,
    });
  }
  if (!draft.isMerged) return [];

  const changes = fields.map((field) => ({ reportId, field, from: shownIn(was, field), to: shownIn(report, field) }));
  plan.notes ??= [];
  if (fields.length > 0) plan.notes.push(`Report ${reportId} changed at its source: ${fields.join(", ")}.`);
  if (!row.statusChanged) return changes;
  const { status } = row.next;
  const isWithdrawn = draft.reportsById.get(reportId)?.at(-1)?.withdrawn;
  if (status === "cancelled" && !isWithdrawn && reportId !== plan.id) {
    plan.withdraws ??= [];
    plan.withdraws.push({ reportId, among: draft.past.reports.length });
  } else plan.notes.push(`Report ${reportId} is now ${status?.replace("-", " ")} at its source.`);
  return [...changes, { reportId, field: "status", from: row.last.status, to: status }];
}

export function followReports(draft: Draft): FieldChange[] {
  const changes = draft.rows.flatMap((row) => followReport(draft, row));
  const untold = draft.plan.notes?.splice(MOST_NOTES).length;
  if (untold) draft.plan.notes?.push(`Its reports had ${counted(untold, "further change")} at their source.`);
  return changes;
}
