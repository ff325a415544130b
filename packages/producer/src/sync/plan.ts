// Decides what a sync does to one order. It reads and writes nothing, so a dry run is this and no more.
import { type BaylineError, type FieldChange, isOpen, type Order, SYNCED_FIELDS, type SyncResult } from "@bayline/core";
import type { ComparedOrder, SyncPlan } from "@bayline/store";
import { Comparison, Draft } from "./draft.ts";
import { followClosed, followWorse } from "./follow-closed.ts";
import { followFields, followTimes, isSameValue } from "./follow-fields.ts";
import { followReports } from "./follow-reports.ts";
import { followSeverity } from "./follow-severity.ts";
import { planMove, planWaiting } from "./follow-status.ts";
import { differingKeys, nextOf, parseLastRow } from "./last-row.ts";
import { blockedAtOf, leftOverAfter } from "./left-over.ts";
import { type Past, presumeLastRow } from "./past.ts";
import { foreignAs, planForeign, planImported } from "./raise-only.ts";
import type { Row, Unusable } from "./row.ts";
import { guardCritical, noteStillOpen, wildcardMoves } from "./unseen.ts";

export interface Planning {
  by: string;
  source: string | undefined;
}

/** A row, with its order as it was read. */
export type Known = ComparedOrder & { row: Row };

/** All that is known of one order. */
export interface Situation {
  /** Its rows, worst first. */
  known: Known[];
  past: Past;
  /** For a closed order, the one that is open for its defect. */
  rival?: Order | undefined;
}

/** A row that differs from its order in a way that an import ignores and a sync would apply. */
export interface Differing {
  index: number;
  orderId: string;
  fields: string[];
}

export interface Planned {
  plan: SyncPlan;
  rows: Row[];
  outcome: "created" | "merged" | "changed";
  fields: FieldChange[];
  /** It gives its order a hard deadline, where that had none. */
  makesHard?: boolean;
  review: SyncResult["review"];
  rejected?: { place: number; error: BaylineError }[];
  differing?: Differing[];
  /** The order as the plan leaves it, if it had one. */
  after?: Order;
}

const SHOWN = ["state", ...SYNCED_FIELDS, "closedAt", "closedBy"] as const;

export function changesBetween(order: Order, after: Order): FieldChange[] {
  // A hold can begin or end without changing the state.
  const staysDeferred = order.state === "deferred" && after.state === "deferred";
  return [...(staysDeferred ? (["deferredUntil", "deferredFor"] as const) : []), ...SHOWN]
    .filter((field) => !isSameValue(order[field], after[field]))
    .map((field) => ({ field, from: order[field], to: after[field] }));
}

/** Lists for review the unusable values of a critical, which was accepted with them stored only as text. */
export function unusedIn({ place, unused = [] }: Row, orderId: string): SyncResult["review"] {
  return unused.map(({ field, message }) => ({
    index: place,
    orderId,
    reason: "unused",
    field,
    message: `It is critical, so it goes ahead, with this kept as text: ${message}.`,
  }));
}

/** Lists for review a critical that was taken as open, though a mapping's `*` calls it closed. */
export function doubtedIn({ place, doubted }: Row, orderId: string): SyncResult["review"] {
  return doubted
    ? [{ index: place, orderId, reason: "wildcard", field: "state", message: wildcardMoves(doubted) }]
    : [];
}

export function unusedSkills(text: string): Unusable {
  return { field: "skills", text, message: `it may need ${text}; edit its skills if nobody else can do it` };
}

function listUnused({ order, plan }: Draft, { row, objections }: Comparison): void {
  const isKept = (field: string): boolean =>
    typeof (plan.unused?.[field] ?? (Object.hasOwn(plan.update ?? {}, field) || order.unused?.[field])) === "string";
  const unused = [...(row.unused ?? [])];
  if (row.report?.skills?.length && !unused.some(({ field }) => field === "skills"))
    unused.push(unusedSkills(plan.unused?.skills || order.unused?.skills || ""));
  objections.push(...unusedIn({ ...row, unused: unused.filter(({ field }) => isKept(field)) }, order.orderId));
}

/** A critical is never closed only because its row has gone. */
function guardMissing(draft: Draft, row: Comparison): void {
  const { missing, id } = row.row;
  if (typeof missing === "string")
    draft.list(row, "missing-refused", "state", `It is missing from its source, but ${missing}.`);
  else if (missing && draft.order.severityBand === "critical") {
    const message = `${id} is missing from its source, but is critical. Cancel or complete it if it is done.`;
    draft.list(row, "missing-critical", "state", message);
  } else return;
  row.withholdAll();
}

/** Plans what the rows that are the order's own do to it. Returns the changes to its merged reports. */
function followRows(draft: Draft): FieldChange[] {
  const { order, rows } = draft;
  if (rows.length === 0 || (!isOpen(order.state) && !followClosed(draft))) return [];
  for (const row of rows) guardMissing(draft, row);
  for (const row of rows) guardCritical(draft, row);
  planMove(draft);
  followSeverity(draft);
  for (const row of rows) followFields(draft, row);
  followTimes(draft);
  const reportChanges = followReports(draft);
  planWaiting(draft);
  for (const row of rows) {
    // Nothing needs a person once the order closes.
    if (draft.isClosing) row.objections.length = 0;
    else listUnused(draft, row);
    noteStillOpen(draft, row);
  }
  return reportChanges;
}

function plannedFor(plan: SyncPlan, before: Order, after: Order): Planned {
  const makesHard = after.hardDeadline && !before.hardDeadline;
  const fields = changesBetween(before, after);
  return { plan, rows: [], outcome: "changed", fields, makesHard, review: [], rejected: [], after };
}

/**
 * The plan for an order and, if it is closed, any for the open order with the same defect. Throws if a row would make a
 * report too large.
 */
export function planOrder({ known, past, rival }: Situation, { source, by }: Planning): Planned[] {
  const compared = known[0] as Known;
  const { order, now } = compared;
  const all = known.map(({ row, lastRow, leftOver }) => {
    const stored = parseLastRow(lastRow);
    const foreign = foreignAs(row, stored, order, source);
    const isPresumed = stored.status === undefined && !foreign && !row.addsOnly;
    const last = isPresumed ? { ...presumeLastRow(row, order, past), source: stored.source } : stored;
    return { comparison: new Comparison(row, last, nextOf(row, last, source), leftOver), stored, foreign };
  });
  const own = all.flatMap(({ comparison, foreign }) => (foreign || comparison.row.addsOnly ? [] : comparison));
  const draft = new Draft(compared, past, own, by, rival && { ...rival });
  const reportChanges = followRows(draft);
  for (const { comparison, foreign } of all) {
    const { row, objections } = comparison;
    if (foreign) planForeign(draft, comparison, foreign, source);
    else if (row.addsOnly && planImported(draft, comparison)) followWorse(draft, comparison);
    if (foreign || !isOpen(draft.after.state)) continue;
    // An import's kept row is still listed for as long as its order has the text.
    if (row.addsOnly && row.place === null) listUnused(draft, comparison);
    objections.push(...doubtedIn(row, order.orderId));
  }

  const main = plannedFor(draft.plan, order, draft.after);
  main.fields = main.fields.concat(reportChanges);
  const plans = [main];
  for (const { comparison, stored, foreign } of all) {
    const { row, next, objections, error, leftOver, rivalRaise } = comparison;
    // A row is remembered in the step that applies it, so that a sync which is cut short loses no raise.
    const planned = rivalRaise ? plannedFor(rivalRaise.plan, rivalRaise.before, rivalRaise.after) : main;
    const { plan } = planned;
    if (rivalRaise) plans.push(planned);
    planned.rows.push(row);
    if (differingKeys(stored, next).length > 0) plan.lastRows.set(row.id, JSON.stringify(next));
    if (row.id === order.orderId && next.source !== stored.source) main.plan.adopts = true;
    if (error && row.place !== null) planned.rejected?.push({ place: row.place, error });
    if (row.place !== null || row.missing) planned.review.push(...objections);
    const [isForeign, hasRaised, blockedAt] = [
      foreign !== undefined,
      next.raised !== undefined,
      blockedAtOf(draft, row),
    ];
    const outcome = { row, objections, isForeign, order: draft.after, hasRaised, blockedAt };
    const left = leftOverAfter(leftOver, outcome, source, now);
    if (isSameValue(left, leftOver)) continue;
    plan.leftOver ??= new Map();
    plan.leftOver.set(row.id, left);
  }
  return plans;
}

/** What a sync would do with an import's rows, beyond what the import has `planned`. */
export function differingOf(situation: Situation, planning: Planning, planned: Planned): Differing[] {
  const done = new Set([...planned.fields.map(({ field }) => field), "closedAt", "closedBy"]);
  if (planned.plan.raises) for (const field of ["summary", "severityScore"]) done.add(field);
  const listed = new Set([...planned.review.map(({ reason }) => reason), "unused"]);
  const known = situation.known.map((one) => ({ ...one, row: { ...one.row, addsOnly: false } }));
  const { fields, review, plan } = planOrder({ ...situation, known }, planning)[0] as Planned;
  const places = new Map(known.map(({ row }) => [row.id, row.place]));
  // A change to the order as a whole is put down to the first row that differs.
  const first = fields.find(({ reportId }) => reportId)?.reportId ?? known[0]?.row.id;
  const all = [
    ...fields.map(({ field, reportId = first }) => ({ field, index: places.get(reportId as string) })),
    ...review.filter(({ reason }) => !listed.has(reason)),
  ];
  const byPlace = new Map<number, Set<string>>();
  for (const { field, index } of all) {
    if (!done.has(field)) byPlace.set(index as number, (byPlace.get(index as number) ?? new Set<string>()).add(field));
  }
  return Array.from(byPlace, ([index, names]) => ({ index, orderId: plan.id, fields: [...names] }));
}
