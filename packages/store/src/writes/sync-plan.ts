import type { Band, Update } from "@bayline/core";
import type { LeftOver } from "../reads/left-over.ts";
import { CHUNK_WEIGHT, type PreparedReport } from "./enqueue.ts";

/** All that a sync does to one order, in the order in which it is done. */
export interface SyncPlan {
  id: string;
  /** The order's latest event when the plan was made, if the plan depends on more than its being open. */
  lastEvent: string | undefined;
  /** A new row. It makes the order if the plan's id is its own, and otherwise merges into it. */
  adds?: PreparedReport;
  reopens?: boolean;
  update?: Update & { severityScore?: number | null };
  /** New contents for stored reports. One that `stands` is no longer withdrawn. */
  revises?: { number: number; report: PreparedReport; raises: boolean; stands: boolean }[];
  notes?: string[];
  /** `among` is how many reports the order has, which a withdrawal may have to read. */
  withdraws?: { reportId: string; among: number }[];
  /** The id of the row that raises the order. */
  raisedBy?: string;
  band?: Band;
  reportedBand?: Band;
  /** The order becomes that of the sync's source. */
  adopts?: boolean;
  /** By field, what to keep as text, or false for what no longer is. */
  unused?: Record<string, string | false>;
  move?:
    | { verb: "hold"; reason: string; until?: number | undefined }
    | { verb: "resume" }
    | ({ verb: "completed" | "cancelled"; reason: string } & Partial<Closing>)
    | undefined;
  /** Further reports under ids that lead to the order. */
  raises?: PreparedReport[];
  /** By id, what the source is now remembered to have said. */
  lastRows: Map<string, string>;
  /** By id, all that is now left for a person. */
  leftOver?: Map<string, LeftOver[]>;
  /** It is a later part of a plan that has been carried out; see `partsOf`. */
  continues?: true;
}

interface Closing {
  closedAt: number | undefined;
  closedBy: string | undefined;
  dateOnly: true | undefined;
}

/** Reading this many stored reports takes Redis as long as adding one order. */
const REPORTS_PER_WEIGHT = 5;

export function weightOfWithdrawal({ among }: { among: number }): number {
  return 1 + among / REPORTS_PER_WEIGHT;
}

/** By a row's id, the share of a script's time that the plan spends on it. The worst of the raises comes first. */
function weightsOf({ raises = [], revises = [], withdraws = [], lastRows, leftOver }: SyncPlan): Map<string, number> {
  const weights = new Map<string, number>();
  function add(id: string, weight: number): void {
    weights.set(id, (weights.get(id) ?? 0) + weight);
  }
  for (const { wire, weight } of [...raises, ...revises.map(({ report }) => report)]) add(wire.id, weight);
  for (const withdrawal of withdraws) add(withdrawal.reportId, weightOfWithdrawal(withdrawal));
  for (const id of lastRows.keys()) add(id, 1);
  for (const [id, entries] of leftOver ?? []) add(id, 1 + (JSON.stringify(entries).length >> 10));
  return weights;
}

/**
 * An order may have more rows than one script has time for. So the first part of its plan changes the order itself, and the
 * others only bring further reports into line. A row is remembered in the same part as its report, so the next sync
 * finishes one that was cut short.
 */
export function partsOf(plan: SyncPlan): SyncPlan[] {
  if (plan.adds) return [plan];
  const { raises, revises, withdraws, lastRows, leftOver, ...forOrder } = plan;
  const parts: SyncPlan[] = [{ ...forOrder, lastRows: new Map() }];
  const byRow = new Map<string, SyncPlan>();
  let filled = 0;
  for (const [id, weight] of weightsOf(plan)) {
    if (filled >= CHUNK_WEIGHT) {
      parts.push({ id: plan.id, lastEvent: undefined, lastRows: new Map(), continues: true });
      filled = 0;
    }
    filled += weight;
    byRow.set(id, parts.at(-1) as SyncPlan);
  }
  if (parts.length === 1) return [plan];

  const partFor = (id: string): SyncPlan => byRow.get(id) as SyncPlan;
  function share<List extends "raises" | "revises" | "withdraws">(
    list: List,
    id: string,
    item: Required<SyncPlan>[List][number],
  ): void {
    Object.assign(partFor(id), { [list]: [...(partFor(id)[list] ?? []), item] });
  }
  for (const report of raises ?? []) share("raises", report.wire.id, report);
  for (const revision of revises ?? []) share("revises", revision.report.wire.id, revision);
  for (const withdrawal of withdraws ?? []) share("withdraws", withdrawal.reportId, withdrawal);
  for (const [id, text] of lastRows) partFor(id).lastRows.set(id, text);
  for (const [id, entries] of leftOver ?? [])
    partFor(id).leftOver = (partFor(id).leftOver ?? new Map()).set(id, entries);
  return parts;
}
