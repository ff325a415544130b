import {
  type BaylineError,
  isClosedStatus,
  isOpen,
  type Order,
  type Report,
  type ReviewReason,
  type SyncedField,
  type SyncResult,
} from "@bayline/core";
import type { ComparedOrder, LeftOver, SyncPlan } from "@bayline/store";
import { changedFields, isMoreSevere, isUnseenBy, type LastRow, severityIn, withFingerprints } from "./last-row.ts";
import type { Past, PastReport } from "./past.ts";
import type { Row } from "./row.ts";

/**
 * A row, compared with what its source said last time. To withhold a change is to leave it unapplied and unremembered, so
 * that the next sync finds it again.
 */
export class Comparison {
  /** The fields that changed at the source, less any that have been withheld. */
  readonly changed: Set<SyncedField>;
  readonly objections: SyncResult["review"] = [];
  /** Why it is a bad row, if its order shows it to be one. */
  error: BaylineError | undefined;
  /** Set when the row's own order is closed, and it raises the order that is now open for the same defect. */
  rivalRaise: { plan: SyncPlan; before: Order; after: Order } | undefined;

  constructor(
    readonly row: Row,
    readonly last: LastRow,
    /** What will be remembered. */
    public next: LastRow,
    /** What earlier syncs have left for a person under its id. */
    readonly leftOver: readonly LeftOver[],
  ) {
    this.changed = changedFields(last, next);
  }

  /** The row's fields. Any row with a changed field has them. */
  get report(): Report {
    return this.row.report as Report;
  }

  get statusChanged(): boolean {
    return this.last.status !== this.next.status;
  }

  get severityChanged(): boolean {
    return this.changed.has("severityBand") || this.changed.has("outOfService");
  }

  withhold(...fields: SyncedField[]): void {
    this.next = withFingerprints(this.next, fields, this.last);
    for (const field of fields) this.changed.delete(field);
  }

  withholdStatus(): void {
    const { status, closedAt, closedBy, missing } = this.last;
    this.next = { ...this.next, status, closedAt, closedBy, missing };
  }

  withholdAll(): void {
    this.next = { ...this.last };
    this.changed.clear();
  }
}

export function blankPlan(id: string, lastEvent?: string): SyncPlan {
  return { id, lastEvent, lastRows: new Map() };
}

/** A plan in the making, and the order as the plan leaves it. */
export class Draft {
  readonly order: Order;
  readonly after: Order;
  readonly plan: SyncPlan;
  /** By id, oldest first: the reports that have it. */
  readonly reportsById: Map<string, PastReport[]> = new Map();
  private readonly rowsById: Map<string, Comparison>;
  private readonly wasUnseen: boolean;

  constructor(
    readonly compared: ComparedOrder,
    readonly past: Past,
    /** Worst first. */
    readonly rows: Comparison[],
    /** Who syncs. */
    readonly by: string,
    /** For a closed order, the one that is open for its defect, as the rows so far leave it. */
    readonly rival: Order | undefined,
  ) {
    this.order = compared.order;
    this.after = { ...compared.order };
    this.plan = blankPlan(compared.order.orderId, compared.lastEvent);
    this.rowsById = new Map(rows.map((row) => [row.row.id, row]));
    const sources = new Set(rows.map(({ last }) => last.source));
    const remembered = [...past.lastRows.values()].filter(({ source }) => sources.has(source));
    this.wasUnseen = isUnseenBy(this.order, remembered.map(severityIn));
    for (const kept of past.reports) {
      const id = kept.report.orderId;
      if (!this.reportsById.get(id)?.push(kept)) this.reportsById.set(id, [kept]);
    }
  }

  get isMerged(): boolean {
    return this.reportsById.size > 1;
  }

  get isClosing(): boolean {
    return isClosedStatus(this.plan.move?.verb);
  }

  /** Who has the order, unless it is closing, which frees them. */
  get holder(): string | null {
    return isOpen(this.after.state) && !this.isClosing ? this.after.holder : null;
  }

  /** Whether the source does not know how bad this critical is: no row of its, earlier or now, has been as severe. */
  get isUnseen(): boolean {
    return this.wasUnseen && this.rows.every(({ next }) => isMoreSevere(this.order, severityIn(next)));
  }

  /** The report times that have changed at the source. */
  get correctedReportTimes(): number[] {
    return this.rows.flatMap(({ changed, report }) => (changed.has("reportedAt") && report.reportedAt) || []);
  }

  /** What will be remembered under an id. It is empty for a report that came from no source. */
  lastRowOf(id: string): LastRow {
    return this.rowsById.get(id)?.next ?? this.past.lastRows.get(id) ?? {};
  }

  /** The status that a report will have at its source. One that came from no source is open until it is withdrawn. */
  statusOf(id: string): string {
    const [row, { status = "open" }] = [this.rowsById.get(id), this.lastRowOf(id)];
    const returns = row?.statusChanged && isClosedStatus(row.last.status);
    return this.reportsById.get(id)?.at(-1)?.withdrawn && !returns && !isClosedStatus(status) ? "cancelled" : status;
  }

  /**
   * The stored report that came from this row. A report with the same id that is worse than the row has ever been came from
   * someone else.
   */
  ownReportOf({ row, last, next }: Comparison): PastReport | undefined {
    const isShown = ({ report }: PastReport): boolean =>
      !isMoreSevere(report, severityIn(last)) || !isMoreSevere(report, severityIn(next));
    return this.reportsById.get(row.id)?.findLast(isShown);
  }

  /** A stored report, with its row's changes applied. */
  revised(kept: PastReport): Report {
    const row = this.rowsById.get(kept.report.orderId);
    if (!row || this.ownReportOf(row) !== kept) return kept.report;
    const changes = [...row.changed].map((field) => [field, row.report[field]]);
    return { ...kept.report, ...Object.fromEntries(changes) };
  }

  /**
   * The order's other reports that will still be open, with their rows' changes. Those older than a row's own report, under
   * the same id, are left out.
   */
  othersThan(row: Comparison): Report[] {
    return [...this.reportsById].flatMap(([id, all]) => {
      const itsRow = this.rowsById.get(id);
      const own = itsRow && this.ownReportOf(itsRow);
      if (itsRow !== row && isClosedStatus(this.statusOf(id))) return [];
      const current = itsRow ? all.slice(own ? all.indexOf(own) : 0) : all.slice(-1);
      return current.flatMap((kept) => (itsRow === row && kept === own ? [] : this.revised(kept)));
    });
  }

  /** The row's own report, followed by `othersThan`. */
  reportsWith(row: Comparison): Report[] {
    const own = this.ownReportOf(row);
    return [own ? this.revised(own) : row.report, ...this.othersThan(row)];
  }

  /** Lists a change for a person to review. */
  list(row: Comparison, reason: ReviewReason, field: string, message: string): void {
    row.objections.push({ index: row.row.place, orderId: this.order.orderId, reason, field, message });
  }
}
