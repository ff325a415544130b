import { type Fault, SYNC_OUTCOMES, type SyncResult } from "@bayline/core";
import type { Differing, Planned } from "./plan.ts";

function byPlace(one: { index: number | null }, other: { index: number | null }): number {
  return (one.index ?? Number.MAX_SAFE_INTEGER) - (other.index ?? Number.MAX_SAFE_INTEGER);
}

/** Gathers a sync's result. */
export class Outcomes {
  readonly result: SyncResult;
  readonly differing: Differing[] = [];
  /** The places of the bad rows. */
  readonly rejected = new Set<number>();
  private rows = 0;

  constructor(
    dryRun: boolean,
    private readonly onPlanned?: (planned: Planned) => void,
  ) {
    const outcomes = Object.fromEntries(SYNC_OUTCOMES.map((outcome) => [outcome, 0])) as SyncResult["outcomes"];
    this.result = { dryRun, outcomes, hardDeadlines: 0, changes: [], review: [], badRows: [], missing: null };
  }

  /** Each row is unchanged until it is counted as something else. */
  addRow(): void {
    this.rows++;
  }

  skip(): void {
    this.result.outcomes.skipped++;
  }

  /** Keeps only a row's first fault, and as a plain object, since a million errors' stack traces would outweigh the rows. */
  reject(index: number, { code, field, message, refusal }: Fault): void {
    if (this.rejected.has(index)) return;
    this.rejected.add(index);
    this.result.outcomes.rejected++;
    this.result.badRows.push({ index, code, field, message, ...(refusal && { refusal }) });
  }

  /** Takes in a plan that has been carried out, or that a dry run would carry out. */
  add(planned: Planned): void {
    const { plan, rows, outcome, fields, makesHard, review, rejected = [], differing = [] } = planned;
    this.onPlanned?.(planned);
    for (const item of review) this.result.review.push(item);
    for (const item of differing) this.differing.push(item);
    for (const { place, error } of rejected) this.reject(place, error);
    if (makesHard) this.result.hardDeadlines++;
    if (fields.length === 0) return;
    let index: number | null = null;
    for (const { place } of rows) {
      if (place === null) continue;
      index = Math.min(index ?? place, place);
      if (!this.rejected.has(place)) this.result.outcomes[outcome]++;
    }
    this.result.changes.push({ index, orderId: plan.id, outcome, fields });
  }

  finish(): void {
    const { outcomes, changes, review, badRows } = this.result;
    outcomes.unchanged = Object.values(outcomes).reduce((left, count) => left - count, this.rows);
    for (const list of [changes, review, badRows, this.differing]) list.sort(byPlace);
  }
}
