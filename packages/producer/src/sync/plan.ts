// Decides what a sync does to one order. It reads and writes nothing, so a dry run is this and no more.
import {
  type FieldChange,
  isClosedStatus,
  type Order,
  type Report,
  SYNCED_FIELDS,
  type SyncResult,
  toIso,
} from "@bayline/core";
import { type ComparedOrder, encodeDetails, type SyncPlan } from "@bayline/store";
import { Comparison, Draft } from "./draft.ts";
import { followFields, isSameValue } from "./follow-fields.ts";
import { followSeverity, foreseeBand } from "./follow-severity.ts";
import { followReopening, foreseeMove, planMove } from "./follow-status.ts";
import { differingKeys, type LastRow, parseLastRow } from "./last-row.ts";
import { type Past, presumeLastRow } from "./past.ts";
import { nextOf, type Reading, type Row } from "./row.ts";

export interface Planning extends Reading {
  by: string;
  /** The sites of a row that names none: the caller's, if it is limited to some. */
  anySite: string[];
}

/** A row, with its order as it was read. */
export type Known = ComparedOrder & { row: Row };

export interface Planned {
  plan: SyncPlan;
  fields: FieldChange[];
  review: SyncResult["review"];
  /** The order as it will be. */
  after: Order;
}

const SHOWN = ["state", ...SYNCED_FIELDS, "closedAt", "closedBy"] as const;

/** A report's field, as an order would show it. */
export function shownIn(report: Report, field: keyof Report): unknown {
  const value = report[field] ?? null;
  const isTime = field === "slaDeadline" || field === "reportedAt" || field === "notBefore";
  return isTime && value !== null ? toIso(value as number) : value;
}

/** Brings a row's kept report into line. In a merged order, returns the changes and notes them in its history. */
function followReport(draft: Draft, row: Comparison): FieldChange[] {
  const { plan, past } = draft;
  const { id: reportId } = row.row;
  const [{ report: was, withdrawn } = {}, report] = [past.reports.get(reportId), draft.reportOf(reportId)];
  const fields = was && report ? [...row.changed].filter((field) => !isSameValue(was[field], report[field])) : [];
  const stands = withdrawn && !isClosedStatus(draft.statusOf(reportId));
  if (report && (fields.length > 0 || stands))
    plan.reports.push({ report, stands, raises: plan.raisedBy === reportId || undefined });
  if (!draft.isMerged) return [];

  const changes = fields.map((field) => ({
    reportId,
    field,
    from: shownIn(was as Report, field),
    to: shownIn(report as Report, field),
  }));
  if (fields.length > 0) plan.notes.push(`Report ${reportId} changed at its source: ${fields.join(", ")}.`);
  if (!row.statusChanged) return changes;
  const { status } = row.next;
  if (status === "cancelled" && was && !withdrawn && reportId !== plan.id) plan.withdraws.push(reportId);
  else plan.notes.push(`Report ${reportId} is now ${status?.replace("-", " ")} at its source.`);
  return [...changes, { reportId, field: "status", from: row.last.status, to: status }];
}

/** `known` are one order's rows. Throws if they would make it too large. */
export function planOrder(known: Known[], past: Past, planning: Planning): Planned {
  const compared = known[0] as Known;
  const remembered = known.map(({ lastRow }) => parseLastRow(lastRow));
  const rows = known.map(({ row }, index) => {
    const last = remembered[index] ?? presumeLastRow(row, compared.order, past);
    return new Comparison(row, last, nextOf(row, last, planning));
  });
  const draft = new Draft(compared, past, rows);
  const { order, after, plan } = draft;
  const reportChanges: FieldChange[] = [];

  if (followReopening(draft)) {
    planMove(draft, planning.absent);
    followSeverity(draft);
    for (const row of rows) followFields(draft, row, planning.anySite);
    for (const row of rows) reportChanges.push(...followReport(draft, row));
    foreseeBand(draft);
    foreseeMove(draft, planning.by);
  }
  for (const report of [after, ...plan.reports.map(({ report }) => report)]) encodeDetails(report as Report);
  for (const [index, { row, next }] of rows.entries()) {
    const stored: LastRow = remembered[index] ?? {};
    if (differingKeys(stored, next).length > 0) plan.lastRows.set(row.id, JSON.stringify(next));
  }
  const changed = SHOWN.filter((field) => !isSameValue(order[field], after[field]));
  const fields = [...changed.map((field) => ({ field, from: order[field], to: after[field] })), ...reportChanges];
  // A hold can begin or end without changing the state.
  if (order.state === "deferred" && after.deferredFor !== order.deferredFor)
    fields.unshift({ field: "deferredFor", from: order.deferredFor, to: after.deferredFor });
  if (order.deferredFor === "hold" && after.deferredUntil !== order.deferredUntil)
    fields.unshift({ field: "deferredUntil", from: order.deferredUntil, to: after.deferredUntil });
  plan.changesOrder = fields.length > 0 || plan.reports.length > 0 || Object.keys(plan.update).length > 0;
  return { plan, fields, review: draft.review, after };
}
