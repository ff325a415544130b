import { type BaylineError, type FieldChange, SYNC_OUTCOMES, type SyncOutcome, type SyncResult } from "@bayline/core";
import type { Row } from "./row.ts";

function byPlace(one: { index: number | null }, other: { index: number | null }): number {
  return (one.index ?? Number.MAX_SAFE_INTEGER) - (other.index ?? Number.MAX_SAFE_INTEGER);
}

/** Gathers a sync's result. */
export class Tally {
  readonly result: SyncResult;
  private rows = 0;
  private readonly rejected = new Set<number>();

  constructor(dryRun: boolean) {
    const outcomes = Object.fromEntries(SYNC_OUTCOMES.map((outcome) => [outcome, 0])) as SyncResult["outcomes"];
    this.result = { dryRun, outcomes, changes: [], review: [], badRows: [], missing: null };
  }

  /** Each row is unchanged until it is counted as something else. */
  addRow(): void {
    this.rows++;
  }

  count(outcome: SyncOutcome): void {
    this.result.outcomes[outcome]++;
  }

  /** Keeps only a row's first fault, and as a plain object, since a million errors' stack traces would outweigh the rows. */
  reject(index: number, { code, field, message }: Pick<BaylineError, "code" | "field" | "message">): void {
    if (this.rejected.has(index)) return;
    this.rejected.add(index);
    this.count("rejected");
    this.result.badRows.push({ index, code, field, message });
  }

  /** Leaves to a person an order whose row is missing from its source. */
  listMissing(orderId: string, reason: "missing-refused" | "missing-critical", message: string): void {
    this.result.review.push({ index: null, orderId, reason, field: "state", message });
  }

  change(rows: Row[], orderId: string, outcome: "created" | "merged" | "changed", fields: FieldChange[]): void {
    const present = rows.filter(({ place }) => place !== null);
    this.result.outcomes[outcome] += present.length;
    this.result.changes.push({ index: present[0]?.place ?? null, orderId, outcome, fields });
  }

  finish(): SyncResult {
    const { outcomes, changes, review, badRows } = this.result;
    outcomes.unchanged = Object.values(outcomes).reduce((left, count) => left - count, this.rows);
    for (const list of [changes, review, badRows]) list.sort(byPlace);
    return this.result;
  }
}
