import {
  type Band,
  isClosedStatus,
  isOpen,
  type Order,
  type Report,
  type ReviewReason,
  type SyncedField,
  type SyncResult,
  toIso,
} from "@bayline/core";
import type { ComparedOrder, SyncPlan } from "@bayline/store";
import { changedFields, type LastRow, withFingerprints } from "./last-row.ts";
import type { Past } from "./past.ts";
import type { Row } from "./row.ts";

/** A row beside what its source last said. */
export class Comparison {
  /** The fields that changed at the source, less any that have been withheld. */
  readonly changed: Set<SyncedField>;

  constructor(
    readonly row: Row,
    readonly last: LastRow,
    /** What will be remembered. */
    public next: LastRow,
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

  /** Leaves these changes unapplied and unremembered, so that each later sync meets them again. */
  withhold(...fields: SyncedField[]): void {
    this.next = withFingerprints(this.next, fields, this.last);
    for (const field of fields) this.changed.delete(field);
  }
}

/** A plan in the making, and the order as it will be once the plan is carried out. */
export class Draft {
  readonly order: Order;
  readonly after: Order;
  readonly plan: SyncPlan;
  readonly review: SyncResult["review"] = [];
  ownDeadline: boolean;

  constructor(
    readonly compared: ComparedOrder,
    readonly past: Past,
    readonly rows: Comparison[],
  ) {
    this.order = compared.order;
    this.after = { ...compared.order };
    this.ownDeadline = compared.ownDeadline;
    this.plan = {
      id: compared.order.orderId,
      lastEvent: compared.lastEvent,
      changesOrder: false,
      update: {},
      reports: [],
      notes: [],
      withdraws: [],
      lastRows: new Map(),
    };
  }

  get isMerged(): boolean {
    return this.past.reports.size > 1;
  }

  /** Who has the order, unless it is closing, which frees them. */
  get holder(): string | null {
    return isOpen(this.after.state) && !isClosedStatus(this.plan.move?.verb) ? this.after.holder : null;
  }

  rowOf(id: string): Comparison | undefined {
    return this.rows.find(({ row }) => row.id === id);
  }

  /** Where a report will stand at its source. One that came from no source is open until it is withdrawn. */
  statusOf(id: string): string {
    const [row, past] = [this.rowOf(id), this.past.reports.get(id)];
    const status = row?.next.status ?? past?.last?.status ?? "open";
    const returns = row?.statusChanged && isClosedStatus(row.last.status);
    return past?.withdrawn && !returns && !isClosedStatus(status) ? "cancelled" : status;
  }

  /** A report as it will read; undefined for one that was never kept. */
  reportOf(id: string): Report | undefined {
    const [row, kept] = [this.rowOf(id), this.past.reports.get(id)?.report];
    if (!kept || !row) return kept;
    return { ...kept, ...Object.fromEntries([...row.changed].map((field) => [field, row.report[field]])) };
  }

  /** The order's other reports that still stand. One that was never kept is taken to say what the order does. */
  othersThan(
    id: string,
  ): Pick<Report, "orderId" | "vehicle" | "severityBand" | "severityScore" | "sites" | "skills">[] {
    const ids = [...this.past.reports.keys()].filter((other) => other !== id && !isClosedStatus(this.statusOf(other)));
    return ids.map((orderId) => this.reportOf(orderId) ?? { ...this.order, orderId });
  }

  /** The deadline that a band gives, counted from `since`. */
  defaultDeadline(band: Band, since: number = Date.parse(this.order.reportedAt)): string {
    return toIso(since + this.compared.policy[`${band}SlaMs`]);
  }

  /** Leaves something to a person. Nothing needs one once the order closes. */
  list({ row }: Comparison, reason: ReviewReason, field: SyncedField | "state", message: string): void {
    if (isClosedStatus(this.plan.move?.verb)) return;
    this.review.push({ index: row.place, orderId: this.order.orderId, reason, field, message });
  }
}
