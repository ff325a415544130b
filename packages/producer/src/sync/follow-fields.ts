// How an order's own fields follow its rows.
import { COPIED_FIELDS, isObject, nameKey, type Report, type SyncedField, toIso } from "@bayline/core";
import type { Comparison, Draft } from "./draft.ts";
import { changedMembers } from "./last-row.ts";

type Editable = Exclude<SyncedField, "severityBand" | "slaDeadline">;

export function isSameValue(one: unknown, other: unknown): boolean {
  return JSON.stringify(one ?? null) === JSON.stringify(other ?? null);
}

export function setField(draft: Draft, field: Editable, value: unknown): void {
  if (isSameValue(draft.after[field], value)) return;
  Object.assign(draft.after, { [field]: value ?? null });
  Object.assign(draft.plan.update, { [field]: value ?? null });
}

function lacking(names: readonly string[], from: readonly string[]): string[] {
  const keys = new Set(from.map(nameKey));
  return names.filter((name) => !keys.has(nameKey(name)));
}

/** In a merged order, a report gives up only those of its names that no other report has. */
function listAfter(draft: Draft, { row, report }: Comparison, field: "sites" | "skills"): string[] {
  const [own, present] = [report[field] ?? [], draft.after[field]];
  if (!draft.isMerged) return own;
  if (field === "sites" && (own.length === 0 || present.length === 0)) return present;
  const wanted = [...own, ...draft.othersThan(row.id).flatMap((other) => other[field] ?? [])];
  const kept = lacking(present, lacking(draft.past.reports.get(row.id)?.report?.[field] ?? [], wanted));
  return [...kept, ...lacking(own, kept)];
}

/** Whoever has the job stays fit for it as long as it loses no site and gains no skill. */
function followList(draft: Draft, row: Comparison, field: "sites" | "skills", anySite: string[]): void {
  const [present, given] = [draft.after[field], listAfter(draft, row, field)];
  const names = field === "sites" && given.length === 0 ? anySite : given;
  const narrows =
    field === "skills"
      ? lacking(names, present).length > 0
      : names.length > 0 && (present.length === 0 || lacking(present, names).length > 0);
  if (draft.holder === null || !narrows) {
    setField(draft, field, names);
    return;
  }
  draft.list(
    row,
    "with-mechanic",
    field,
    `The source has changed its ${field} to ${names.join(", ")}, but ${draft.holder} has it.`,
  );
  row.withhold(field);
}

function followVehicle(draft: Draft, row: Comparison): void {
  const { vehicle } = row.report;
  const isSame = (other: { vehicle: string }): boolean => nameKey(other.vehicle) === nameKey(vehicle);
  const left = draft.othersThan(row.row.id).find((other) => !isSame(other));
  if (isSame(draft.after) || (!left && draft.holder === null)) {
    setField(draft, "vehicle", vehicle);
    return;
  }
  const moved = `The source has moved ${row.row.id} to vehicle ${vehicle}`;
  if (left) draft.list(row, "other-reports", "vehicle", `${moved}, but report ${left.orderId} is for ${left.vehicle}.`);
  else draft.list(row, "with-mechanic", "vehicle", `${moved}, but ${draft.holder} has it.`);
  row.withhold("vehicle");
}

function followDeadline(draft: Draft, { slaDeadline = null }: Report): void {
  const deadline = slaDeadline === null ? draft.defaultDeadline(draft.order.severityBand) : toIso(slaDeadline);
  if (slaDeadline === null ? !draft.ownDeadline : draft.ownDeadline && deadline === draft.after.slaDeadline) return;
  draft.plan.update.slaDeadline = slaDeadline;
  draft.after.slaDeadline = deadline;
  draft.ownDeadline = slaDeadline !== null;
}

function dataAfter({ after }: Draft, { last, next, report }: Comparison): unknown {
  const [present, given] = [after.data ?? {}, report.data ?? {}];
  if (!isObject(present) || !isObject(given)) return report.data;
  const members = new Map(Object.entries(present));
  for (const name of changedMembers(last, next)) {
    if (next[`data.${name}`] === undefined) members.delete(name);
    else members.set(name, given[name]);
  }
  return members.size > 0 ? Object.fromEntries(members) : null;
}

/**
 * A row changes only what its report gave the order: the first report gave all, one that raised it gave its summary,
 * deadline and sites, and any other its skills. `anySite` is what naming no site means for this caller.
 */
export function followFields(draft: Draft, row: Comparison, anySite: string[]): void {
  const { changed, report } = row;
  const { id } = row.row;
  const raisers = [...draft.past.reports].flatMap(([other, { raised }]) => (raised ? other : []));
  const raisesNow = draft.plan.raisedBy === id;
  const isFirst = id === draft.order.orderId;
  const leads = id === (draft.plan.raisedBy ?? raisers.at(-1) ?? draft.order.orderId);

  if (changed.has("vehicle")) followVehicle(draft, row);
  if (changed.has("skills")) followList(draft, row, "skills", anySite);
  if (raisesNow || (changed.has("sites") && (isFirst || raisers.includes(id))))
    followList(draft, row, "sites", anySite);
  if (leads && (changed.has("summary") || (raisesNow && report.summary))) setField(draft, "summary", report.summary);
  if (leads && changed.has("slaDeadline")) followDeadline(draft, report);
  for (const field of COPIED_FIELDS) if (isFirst && changed.has(field)) setField(draft, field, report[field]);
  if (isFirst && changed.has("data")) setField(draft, "data", dataAfter(draft, row));
}
