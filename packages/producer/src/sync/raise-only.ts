// Rows that may raise an order and do no more: an import's, and those for an order that is not their source's.
import { isClosedStatus, isOpen, nameKey, type Order, type Report, refusal, toIso } from "@bayline/core";
import { prepareReport, type SyncPlan } from "@bayline/store";
import type { Comparison, Draft } from "./draft.ts";
import { isMoreSevere, type LastRow, severityIn, withFingerprints } from "./last-row.ts";
import type { Row, Severity } from "./row.ts";

/** The fields that a raise gives the order. They are remembered, so that a later sync does not find them changed again. */
const RAISED_FIELDS = ["severityBand", "severityScore", "outOfService", "summary"] as const;

export function isForOtherVehicle({ vehicle }: Row, order: Order): boolean {
  return vehicle !== undefined && nameKey(vehicle) !== nameKey(order.vehicle);
}

/** Why a row's id is not its source's to change, if it is not. A call that names no source counts as the order's own. */
export function foreignAs(
  row: Row,
  last: LastRow,
  order: Order,
  source: string | undefined,
): "other-source" | "other-vehicle" | undefined {
  if (source !== undefined && last.source !== undefined && last.source !== nameKey(source)) return "other-source";
  const isGiven = last.status !== undefined || last.source !== undefined;
  return !isGiven && isForOtherVehicle(row, order) ? "other-vehicle" : undefined;
}

/** A row's report as the queue takes it. */
export function reportOf({ report, anySite }: Row, given: Report = report as Report): Report {
  return anySite.length > 0 && !given.sites?.length ? { ...given, sites: anySite } : given;
}

/** Gives `order` a further report, as an enqueue would, and makes it as severe as that is. */
export function planRaise(plan: SyncPlan, order: Order, report: Report): void {
  plan.raises ??= [];
  plan.raises.push(prepareReport(report));
  // Becoming critical ends any hold or later start date that was set before.
  if (report.severityBand === "critical" && isMoreSevere(report, order) && !report.notBefore) {
    order.notBefore = null;
    if (order.state === "deferred" || order.state === "parked")
      Object.assign(order, { state: "waiting", deferredFor: null, deferredUntil: null });
  }
  takeSeverity(order, report);
  order.hardDeadline ||= report.hardDeadline === true;
}

export function takeSeverity(order: Order, report: Severity): void {
  if (!isMoreSevere(report, order)) return;
  order.severityBand = report.severityBand;
  order.outOfService ||= report.outOfService === true;
}

/** A row counts only if it is worse than what its source said `before`, so a nightly feed undoes no retune. */
function raiseIfNews(draft: Draft, { row }: Comparison, before: Severity | undefined): boolean {
  const isNews = before === undefined || isMoreSevere(row.report as Report, before);
  if (isNews) planRaise(draft.plan, draft.after, reportOf(row));
  return isNews;
}

export function planForeign(
  draft: Draft,
  comparison: Comparison,
  reason: "other-source" | "other-vehicle",
  source: string | undefined,
): void {
  const { row, last } = comparison;
  const { order, after } = draft;
  comparison.withholdAll();
  if (isClosedStatus(row.status) && (row.addsOnly || !isOpen(after.state))) return;
  const { report } = row;
  if (report && !isClosedStatus(row.status) && isOpen(after.state) && !isForOtherVehicle(row, order)) {
    const said = draft.reportsById.get(row.id)?.findLast((kept) => kept.source === nameKey(source as string))?.report;
    if (isMoreSevere(report, after) && raiseIfNews(draft, comparison, said)) return;
    if (said && !isMoreSevere(said, report) && !isMoreSevere(report, said)) return;
  }
  const cure = "If it is the same job, hand the order over to this source. If not, give the row an id of its own.";
  const cause =
    reason === "other-source"
      ? `${row.id} is an order of the source "${row.id === order.orderId ? (order.source ?? last.source) : last.source}"`
      : `The row is for vehicle ${row.vehicle}, but ${row.id} was added here for ${order.vehicle}`;
  draft.list(comparison, reason, reason === "other-source" ? "source" : "vehicle", `${cause}. ${cure}`);
}

/** A hard deadline counts if it is earlier than any that was reported under the row's id, so no correction is undone. */
function hardenIfNews({ plan, after, reportsById }: Draft, row: Row): void {
  const report = reportOf(row);
  const deadline = report.slaDeadline;
  if (!report.hardDeadline || typeof deadline !== "number") return;
  const said = reportsById.get(row.id)?.map((kept) => kept.report) ?? [];
  if (said.some(({ hardDeadline, slaDeadline }) => hardDeadline && (slaDeadline as number) <= deadline)) return;
  if (after.hardDeadline && Date.parse(after.slaDeadline) <= deadline) return;
  const prepared = prepareReport(report);
  plan.raises ??= [];
  plan.raises.push({ ...prepared, wire: { ...prepared.wire, onlyDeadline: true } });
  Object.assign(after, { hardDeadline: true, slaDeadline: toIso(deadline) });
}

/** Returns whether the row is worse than it has been, and its order is closed. */
export function planImported(draft: Draft, comparison: Comparison): boolean {
  const { row, last, next, changed } = comparison;
  const { order } = draft;
  const movesVehicle = changed.has("vehicle") && isForOtherVehicle(row, order);
  comparison.withholdAll();
  if (!row.report || isClosedStatus(row.status)) return false;
  if (movesVehicle) {
    comparison.error = refusal("otherVehicle", { id: row.id, vehicle: order.vehicle, given: row.vehicle as string });
    return false;
  }
  const isRemembered = last.severityBand !== undefined;
  const before = isRemembered ? severityIn(last) : draft.reportsById.get(row.id)?.at(-1)?.report;
  if (!isOpen(draft.after.state)) return isMoreSevere(row.report, before ?? order) && isMoreSevere(row.report, order);
  if (!raiseIfNews(draft, comparison, before)) hardenIfNews(draft, row);
  else if (isRemembered) comparison.next = withFingerprints(last, RAISED_FIELDS, next);
  return false;
}
