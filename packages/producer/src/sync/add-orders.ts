import {
  type Band,
  type EnqueueResult,
  type FieldChange,
  isOpen,
  nameKey,
  type Order,
  type Report,
} from "@bayline/core";
import { type PreparedReport, prepareReport, readMergeTargets, type Store, withinSites } from "@bayline/store";
import { enqueuePrepared } from "../enqueue-many.ts";
import { lastRowOf } from "./last-row.ts";
import { HOLD_REASON } from "./past.ts";
import { shownIn } from "./plan.ts";
import type { Row } from "./row.ts";
import type { Tally } from "./tally.ts";

type Outcome = Extract<EnqueueResult, { outcome: "rejected" }> | { orderId: string; outcome: string };

/** A row from a file or a sync, which the queue remembers if it adds it. */
export interface NewRow {
  report: Report;
  status: "open" | "on-hold";
  /** The band and hold that a new order starts with. */
  standing?: Parameters<typeof prepareReport>[1];
}

const PAGE_SIZE = 500;

/** A row of Bayline's own export stands for its order in the band that it had been retuned to, if any. */
export function asRetuned<Fields extends object>(fields: Fields, band: Band | undefined): Fields {
  return band ? { ...fields, severityBand: band, severityScore: null } : fields;
}

/** Enqueues rows. One whose id is known raises its order or does nothing, as any report would. */
export function addRows(
  store: Store,
  rows: readonly NewRow[],
  by: string,
  source: string | undefined,
): Promise<EnqueueResult[]> {
  function prepare(report: Report, index: number): PreparedReport {
    const { status, standing } = rows[index] as NewRow;
    const prepared = prepareReport(withinSites(store, report), standing);
    prepared.wire.lastRow = lastRowOf(asRetuned(report, standing?.severityBand), status, source);
    return prepared;
  }
  return enqueuePrepared(
    store,
    rows.map(({ report }) => report),
    by,
    prepare,
  );
}

function defectOf({ vehicle, defectKey }: Pick<Report, "vehicle" | "defectKey">): string {
  return `${nameKey(vehicle)}\n${defectKey}`;
}

/** Foresees which new rows would merge, given the orders that the same sync would have closed, reopened or moved. */
export class MergeForecast {
  private readonly moved: Set<string>;
  private readonly open: Map<string, string>;

  constructor(
    private readonly store: Store,
    refiled: Order[],
  ) {
    this.moved = new Set(refiled.map(({ orderId }) => orderId));
    this.open = new Map(refiled.filter(({ state }) => isOpen(state)).map((order) => [defectOf(order), order.orderId]));
  }

  async outcomesOf(rows: NewRow[]): Promise<Outcome[]> {
    const reports = rows.map(({ report }) => report);
    const mergeable = reports.filter(({ defectKey }) => defectKey);
    const targets = (await readMergeTargets(this.store, mergeable)).values();
    return reports.map((report) => {
      if (!report.defectKey) return { orderId: report.orderId, outcome: "created" };
      const stored = targets.next().value;
      const into = stored && !this.moved.has(stored) ? stored : this.open.get(defectOf(report));
      if (into === undefined) this.open.set(defectOf(report), report.orderId);
      return { orderId: into ?? report.orderId, outcome: into === undefined ? "created" : "merged" };
    });
  }
}

function fieldsOf({ report, status }: NewRow, outcome: "created" | "merged"): FieldChange[] {
  const given = (Object.keys(report) as (keyof Report)[]).filter(
    (field) => field !== "orderId" && (report[field] ?? false) !== false,
  );
  const fields = given.map((field) => ({ field: field as string, from: null, to: shownIn(report, field) }));
  if (outcome === "merged") return fields.map((change) => ({ ...change, reportId: report.orderId }));
  return status === "on-hold" ? [{ field: "state", from: null, to: "deferred" }, ...fields] : fields;
}

/** Adds a sync's new rows with `add`, which in a dry run only foresees. */
export async function addOrders(rows: Row[], add: (rows: NewRow[]) => Promise<Outcome[]>, tally: Tally): Promise<void> {
  for (let first = 0; first < rows.length; first += PAGE_SIZE) {
    const page = rows.slice(first, first + PAGE_SIZE);
    const added = page.map(({ report, status }): NewRow => {
      const standing = status === "on-hold" ? { hold: { reason: HOLD_REASON } } : undefined;
      return { report: report as Report, status: standing ? "on-hold" : "open", standing };
    });
    for (const [index, result] of (await add(added)).entries()) {
      const row = page[index] as Row;
      if ("error" in result) tally.reject(row.place as number, result.error);
      else if (result.outcome === "created" || result.outcome === "merged") {
        tally.change([row], result.orderId, result.outcome, fieldsOf(added[index] as NewRow, result.outcome));
      }
    }
  }
}
