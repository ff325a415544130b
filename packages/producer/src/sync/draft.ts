import {
  type BaylineError,
  isClosedStatus,
  isOpen,
  nameKey,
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

/** A field that an order has from all its reports together. */
type SharedField = "severityBand" | "vehicle" | "sites" | "skills";

/** A plan in the making, and the order as the plan leaves it. */
export class Draft {
  readonly order: Order;
  readonly after: Order;
  readonly plan: SyncPlan;
  /** By id, oldest first: the reports that have it. */
  readonly reportsById: Map<string, PastReport[]> = new Map();
  private readonly rowsById: Map<string, Comparison>;
  private readonly indexes = new Map<SharedField, Map<string, Report[]>>();
  private readonly wasUnseen: boolean;
  /** The rows that may be as severe as the order, which depends on what is withheld. */
  private readonly severeRows: Comparison[];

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
    this.severeRows = rows.filter(({ last, next }) => !isUnseenBy(this.order, [last, next].map(severityIn)));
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
    return this.wasUnseen && this.severeRows.every(({ next }) => isMoreSevere(this.order, severityIn(next)));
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

  /** The reports that have a row's id and came after its own, such as a driver's. */
  laterThan(row: Comparison): Report[] {
    const [all = [], own] = [this.reportsById.get(row.row.id), this.ownReportOf(row)];
    return all.slice(own ? all.indexOf(own) + 1 : 0).map(({ report }) => report);
  }

  /** The reports that will still be open, with their rows' changes. Those older than a row's own report are left out. */
  private standing(): Report[] {
    return [...this.reportsById].flatMap(([id, all]) => {
      if (isClosedStatus(this.statusOf(id))) return [];
      const row = this.rowsById.get(id);
      if (!row) return (all.at(-1) as PastReport).report;
      const own = this.ownReportOf(row);
      return [...(own ? [this.revised(own)] : []), ...this.laterThan(row)];
    });
  }

  /**
   * Those reports by the key of each value that they have for a field. It is made once, since each of an order's thousands of
   * rows may ask. So what one row then withholds does not alter what another is told.
   */
  standingBy(field: SharedField): ReadonlyMap<string, Report[]> {
    const made = this.indexes.get(field);
    if (made) return made;
    const index = new Map<string, Report[]>();
    for (const report of this.standing()) {
      for (const key of [report[field] ?? []].flat().map(nameKey)) {
        if (!index.get(key)?.push(report)) index.set(key, [report]);
      }
    }
    this.indexes.set(field, index);
    return index;
  }

  /** The oldest of those that has a value, and an id other than the row's. */
  otherWith({ row }: Comparison, field: SharedField, value: string): Report | undefined {
    return this.standingBy(field)
      .get(nameKey(value))
      ?.find(({ orderId }) => orderId !== row.id);
  }

  /** The row's own report, followed by all the others that will still be open. */
  reportsWith(row: Comparison): Report[] {
    const own = this.ownReportOf(row);
    const others = this.standing().filter(({ orderId }) => orderId !== row.row.id);
    return [own ? this.revised(own) : row.report, ...this.laterThan(row), ...others];
  }

  /** Lists a change for a person to review. */
  list(row: Comparison, reason: ReviewReason, field: string, message: string): void {
    row.objections.push({ index: row.row.place, orderId: this.order.orderId, reason, field, message });
  }
}
