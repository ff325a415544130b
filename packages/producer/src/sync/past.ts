// What a sync must know of an order besides how it stands: its reports, and what people have done to it.
import {
  type Band,
  isWorse,
  type KeptReport,
  type Order,
  type QueueEvent,
  type Report,
  SYNCED_FIELDS,
} from "@bayline/core";
import { type ComparedOrder, type Queue, readLastRows, storeOf } from "@bayline/store";
import { fingerprintsOf, isMoreSevere, type LastRow, parseLastRow, withFingerprints } from "./last-row.ts";
import type { Row } from "./row.ts";

/** The reason in the events that a sync writes, which tells its retunes from a person's. */
export const SYNC_REASON = "it changed at its source";
export const HOLD_REASON = "it is on hold at its source";

export interface PastReport {
  /** Absent for a report that was merged before reports were kept. */
  report?: Report;
  raised?: boolean;
  withdrawn?: boolean;
  last?: LastRow | undefined;
}

export interface Past {
  /** By id, oldest first. */
  reports: Map<string, PastReport>;
  history: QueueEvent[];
}

const REPORT_FIELDS = ["orderId", "defectKey", ...SYNCED_FIELDS] as const;

function reportOf(from: KeptReport | Order, severityBand: Band, slaDeadline: string | null): Report {
  return {
    ...(Object.fromEntries(REPORT_FIELDS.map((field) => [field, from[field]])) as Report),
    severityBand,
    slaDeadline: slaDeadline === null ? null : Date.parse(slaDeadline),
    data: from.data ?? undefined,
  };
}

/** The past of an order that has one report, and that nobody has touched. */
export function plainPast({ order, ownDeadline }: ComparedOrder): Past {
  const report = reportOf(order, order.reportedBand, ownDeadline ? order.slaDeadline : null);
  return { reports: new Map([[order.orderId, { report }]]), history: [] };
}

export async function readPast(queue: Queue, { orderId }: Order): Promise<Past> {
  const [kept, history] = await Promise.all([queue.reports(orderId), queue.history(orderId)]);
  const reports = new Map<string, PastReport>();
  for (const one of kept) {
    const raised = one.raised || reports.get(one.orderId)?.raised;
    const report = reportOf(one, one.severityBand, one.slaDeadline);
    reports.set(one.orderId, { report, raised, withdrawn: one.withdrawnAt !== null });
  }
  for (const { type, reportId } of history) {
    if (type === "merged" && reportId && !reports.has(reportId)) reports.set(reportId, {});
  }
  if (reports.size > 1) {
    const { lastRows } = await readLastRows(storeOf(queue), [...reports.keys()]);
    for (const [index, past] of [...reports.values()].entries()) past.last = parseLastRow(lastRows[index] ?? "");
  }
  return { reports, history };
}

/** The band that a person last chose. */
export function chosenBand({ history }: Past): Band | undefined {
  return history.findLast(({ type, reason }) => type === "retuned" && reason !== SYNC_REASON)?.band;
}

/**
 * Stands in for the last row of an order that no import or sync has remembered. It is the order's report, but wherever
 * that can't show that the source has changed, it is the row itself: so a person's change wins, and a blank clears nothing.
 */
export function presumeLastRow(row: Row, order: Order, past: Past): LastRow {
  const did = (type: string): boolean => past.history.some((event) => event.type === type && event.by !== "clock");
  const overruled = row.status === "on-hold" ? did("resumed") : did("reopened");
  const status = overruled ? row.status : "open";
  if (!row.report) return { status };

  const fingerprints = fingerprintsOf(row.report);
  const isWhole = [...past.reports.values()].every(({ report }) => report);
  const reported = (isWhole && past.reports.get(row.id)?.report) || {
    ...row.report,
    severityBand: isWorse(row.report.severityBand, order.reportedBand) ? order.reportedBand : row.report.severityBand,
    outOfService: row.report.outOfService && order.outOfService,
  };
  const was = fingerprintsOf(reported);
  const last: LastRow = { ...Object.fromEntries(Object.keys(fingerprints).map((key) => [key, was[key]])), status };
  last.outOfService = was.outOfService;

  const updates = past.history.filter(({ type }) => type === "updated");
  const corrected = new Set(updates.flatMap(({ change = "" }) => change.split(",")));
  // A row that is worse than its report is news, whatever has been corrected.
  corrected.delete("outOfService");
  if (chosenBand(past) && !isMoreSevere(row.report, reported)) corrected.add("severityBand").add("severityScore");
  return withFingerprints(
    last,
    SYNCED_FIELDS.filter((field) => corrected.has(field)),
    fingerprints,
  );
}
