// What a sync must know of an order besides how it stands: its reports, and what people have done to it.
import {
  type Band,
  type KeptReport,
  nameKey,
  type Order,
  type QueueEvent,
  type Report,
  SYNCED_FIELDS,
} from "@bayline/core";
import type { ComparedOrder } from "@bayline/store";
import { fingerprintsOf, isMoreSevere, type LastRow, withFingerprints } from "./last-row.ts";
import type { Row } from "./row.ts";

export interface PastReport {
  /** Its place among the order's reports, from 1. */
  number: number;
  report: Report;
  raised: boolean;
  withdrawn: boolean;
  /** The key of the source whose row it was. */
  source: string | undefined;
}

const REPORT_FIELDS = ["orderId", "defectKey", ...SYNCED_FIELDS] as const;

function timeOf(iso: string | null): number | null {
  return iso === null ? null : Date.parse(iso);
}

export function pastReportOf(kept: KeptReport, index: number): PastReport {
  const report = {
    ...(Object.fromEntries(REPORT_FIELDS.map((field) => [field, kept[field]])) as Report),
    reportedAt: timeOf(kept.reportedAt),
    slaDeadline: timeOf(kept.slaDeadline),
    notBefore: timeOf(kept.notBefore),
    data: kept.data ?? undefined,
  };
  const source = kept.source === null ? undefined : nameKey(kept.source);
  return { number: index + 1, report, raised: kept.raised, withdrawn: kept.withdrawnAt !== null, source };
}

/** The one report of an order that has not been amended. */
export function onlyReportOf({ order, ownDeadline }: ComparedOrder): PastReport {
  const slaDeadline = ownDeadline ? order.slaDeadline : null;
  return pastReportOf({ ...order, severityBand: order.reportedBand, slaDeadline, raised: false, withdrawnAt: null }, 0);
}

export class Past {
  /**
   * Reading a history costs a call, and most plans need none. So a plan is first made without it, and made again if it set
   * this.
   */
  isHistoryWanted = false;
  /** The report that describes the order: the last to raise it, or else the first. */
  readonly leader: PastReport | undefined;

  constructor(
    /** Oldest first. An id that has been reported again has several. */
    readonly reports: readonly PastReport[],
    /** By id, what is remembered of each report's row. Empty for one that no sync or import gave. */
    readonly lastRows: ReadonlyMap<string, LastRow>,
    private readonly events?: readonly QueueEvent[],
  ) {
    this.leader = reports.findLast(({ raised, number }) => raised || number === 1);
  }

  get history(): readonly QueueEvent[] {
    this.isHistoryWanted = this.events === undefined;
    return this.events ?? [];
  }

  /** The band that a person last chose. */
  get chosenBand(): Band | undefined {
    return this.history.findLast(({ type, source }) => type === "retuned" && source === undefined)?.band;
  }

  /** Whether the latest event of some types was a sync's. */
  wasLastBySync(...types: QueueEvent["type"][]): boolean {
    return this.history.findLast(({ type }) => types.includes(type))?.source !== undefined;
  }
}

/**
 * A guess at what the source last said, for an order that no import or sync has touched. It is the order's own report,
 * except where a difference from that would not prove a change at the source. There it is the row itself, so that a
 * person's edit stays, and a blank clears nothing.
 */
export function presumeLastRow(row: Row, order: Order, past: Past): LastRow {
  const did = (type: string): boolean => past.history.some((event) => event.type === type && event.by !== "clock");
  const status = row.status !== "open" && did(row.status === "on-hold" ? "resumed" : "reopened") ? row.status : "open";
  const reported = past.reports.findLast(({ report }) => report.orderId === row.id)?.report;
  if (!row.report || !reported) return { status };

  const [given, was] = [fingerprintsOf(row.report), fingerprintsOf(reported)];
  const last: LastRow = { ...Object.fromEntries(Object.keys(given).map((key) => [key, was[key]])), status };
  const updates = order.amended ? past.history.filter(({ type }) => type === "updated") : [];
  const stands = new Set(updates.flatMap(({ change = "" }) => change.split(",")));
  // A defect is often reported here before the office opens its work order, and keeps that age.
  if ((row.report.reportedAt ?? 0) > (reported.reportedAt as number)) stands.add("reportedAt");
  // A row that is worse than its report is news, whatever has been corrected.
  stands.delete("outOfService");
  if (order.severityBand === "critical" && row.report.severityBand !== "critical") {
    // The source has shown no severity yet, and must not be taken to have seen this one.
    last.severityBand = undefined;
  } else if (last.severityBand !== given.severityBand && !isMoreSevere(row.report, reported) && past.chosenBand) {
    stands.add("severityBand").add("severityScore");
  }
  return withFingerprints(
    last,
    SYNCED_FIELDS.filter((field) => stands.has(field)),
    given,
  );
}
