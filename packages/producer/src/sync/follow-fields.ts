// How an order's own fields follow its rows.
import {
  COPIED_FIELDS,
  isClosedStatus,
  isObject,
  LIMITS,
  nameKey,
  type Report,
  type SyncedField,
  type TIME_FIELDS,
  toIso,
} from "@bayline/core";
import type { Comparison, Draft } from "./draft.ts";
import { changedUnder, UNUSED } from "./last-row.ts";

type TimeField = (typeof TIME_FIELDS)[number];

export function isSameValue(one: unknown, other: unknown): boolean {
  return JSON.stringify(one ?? null) === JSON.stringify(other ?? null);
}

export function setField(draft: Draft, field: Exclude<SyncedField, "severityBand" | TimeField>, value: unknown): void {
  if (isSameValue(draft.after[field], value)) return;
  Object.assign(draft.after, { [field]: value ?? null });
  draft.plan.update = { ...draft.plan.update, [field]: value ?? null };
}

/** A deadline of null is the default one. */
export function setTime(draft: Draft, field: TimeField, time: number | null): void {
  const [iso, isDefault] = [time === null ? null : toIso(time), field === "slaDeadline" && !draft.compared.ownDeadline];
  if (iso === (isDefault ? null : draft.order[field])) return;
  Object.assign(draft.after, { [field]: iso });
  draft.plan.update = { ...draft.plan.update, [field]: time };
}

function lacking(names: readonly string[], from: readonly string[]): string[] {
  const keys = new Set(from.map(nameKey));
  return names.filter((name) => !keys.has(nameKey(name)));
}

/** The order's sites or skills after this row. A name that the row drops stays if another of the order's reports has it. */
function listAfter(draft: Draft, row: Comparison, field: "sites" | "skills"): string[] {
  const [own, present, later] = [row.report[field] ?? [], draft.after[field], draft.laterThan(row)];
  if (!draft.isMerged && later.length === 0) return own;
  if (field === "sites" && (own.length === 0 || present.length === 0)) return present;
  const wanted = [...own, ...later.flatMap((other) => other[field] ?? [])];
  const dropped = lacking(draft.ownReportOf(row)?.report[field] ?? [], wanted);
  const kept = lacking(
    present,
    dropped.filter((name) => !draft.otherWith(row, field, name)),
  );
  // As when a report merges, those past the limit can be read in the report.
  return [...kept, ...lacking(own, kept)].slice(0, field === "sites" ? LIMITS.sitesPerOrder : LIMITS.skillsPerOrder);
}

function leaveWithMechanic(draft: Draft, row: Comparison, field: "sites" | "skills" | "vehicle", to: string): void {
  draft.list(row, "with-mechanic", field, `The source has changed its ${field} to ${to}, but ${draft.holder} has it.`);
  row.withhold(field);
}

/** A change that takes a site away from a job in hand is left to a person, since its mechanic may work there. */
function followSites(draft: Draft, row: Comparison): void {
  const [present, given] = [draft.after.sites, listAfter(draft, row, "sites")];
  const sites = given.length === 0 ? row.row.anySite : given;
  const narrows = sites.length > 0 && (present.length === 0 || lacking(present, sites).length > 0);
  if (draft.holder !== null && narrows) leaveWithMechanic(draft, row, "sites", sites.join(", "));
  else setField(draft, "sites", sites);
}

/** A further skill could leave a critical, or a job in hand, with nobody to do it. Only a worse row gives a critical one. */
function followSkills(draft: Draft, row: Comparison, leads: boolean): void {
  const { order, after, plan, holder } = draft;
  const skills = listAfter(draft, row, "skills");
  const further = lacking(skills, after.skills);
  const staysCritical = after.severityBand === "critical" && plan.raisedBy !== row.row.id;
  if (further.length > 0 && holder !== null && leads) {
    leaveWithMechanic(draft, row, "skills", skills.join(", "));
    return;
  }
  const setAside = holder !== null || staysCritical ? further : [];
  setField(draft, "skills", lacking(skills, setAside));
  // Skills that were not added can be read in a merged report. Those of the report that describes the order are shown on
  // the order itself, as text.
  if (leads && (setAside.length > 0 || order.unused?.skills))
    plan.unused = { ...plan.unused, skills: setAside.join(", ") || false };
}

function reportForOtherVehicle(draft: Draft, row: Comparison): Report | undefined {
  for (const key of draft.standingBy("vehicle").keys()) {
    const other = key !== nameKey(row.report.vehicle) && draft.otherWith(row, "vehicle", key);
    if (other) return other;
  }
  return undefined;
}

function followVehicle(draft: Draft, row: Comparison): void {
  const { vehicle } = row.report;
  const left = reportForOtherVehicle(draft, row);
  if (nameKey(draft.after.vehicle) === nameKey(vehicle) || (!left && draft.holder === null))
    setField(draft, "vehicle", vehicle);
  else if (!left) leaveWithMechanic(draft, row, "vehicle", vehicle);
  else {
    const moved = `The source has moved ${row.row.id} to vehicle ${vehicle}`;
    draft.list(row, "other-reports", "vehicle", `${moved}, but report ${left.orderId} is for ${left.vehicle}.`);
    row.withhold("vehicle");
  }
}

function earliest(times: readonly (number | null | undefined)[]): number | null {
  return times.reduce<number | null>((least, time) => (time == null ? least : Math.min(least ?? time, time)), null);
}

/** Also true when a withdrawn report's row is open again, since withdrawing it had removed its hard deadline. */
function changesHardness(draft: Draft, row: Comparison): boolean {
  const own = draft.ownReportOf(row);
  const returns = own?.withdrawn && own.report.hardDeadline && !isClosedStatus(draft.statusOf(row.row.id));
  return row.changed.has("hardDeadline") || returns === true;
}

/** An order has the earliest of its reports' times. A hard deadline wins, and one report with no `notBefore` lets work begin. */
export function followTimes(draft: Draft): void {
  function reportsIf(isChanged: (row: Comparison) => boolean): Report[] | undefined {
    const row = draft.rows.findLast(isChanged);
    return row && draft.reportsWith(row);
  }
  const reportTimes = reportsIf(({ changed }) => changed.has("reportedAt"))?.map(({ reportedAt }) => reportedAt);
  if (reportTimes) setTime(draft, "reportedAt", earliest(reportTimes));
  const starts = reportsIf(({ changed }) => changed.has("notBefore"))?.map(({ notBefore }) => notBefore ?? null);
  if (starts) setTime(draft, "notBefore", starts.includes(null) ? null : earliest(starts));

  const reports = reportsIf((row) => row.changed.has("slaDeadline") || changesHardness(draft, row));
  if (!reports) return;
  const hard = reports.filter(({ hardDeadline, slaDeadline }) => hardDeadline && slaDeadline != null);
  const deadline = earliest((hard.length > 0 ? hard : reports).map(({ slaDeadline }) => slaDeadline));
  setTime(draft, "slaDeadline", deadline);
  if (deadline === null || draft.rows.some((row) => changesHardness(draft, row)))
    setField(draft, "hardDeadline", hard.length > 0);
}

function dataAfter({ after }: Draft, { last, next, report }: Comparison): unknown {
  const [present, given] = [after.data ?? {}, report.data ?? {}];
  if (!isObject(present) || !isObject(given)) return report.data;
  const members = new Map(Object.entries(present));
  for (const name of changedUnder("data.", last, next)) {
    if (next[`data.${name}`] === undefined) members.delete(name);
    else members.set(name, given[name]);
  }
  return members.size > 0 ? Object.fromEntries(members) : null;
}

function followUnused(draft: Draft, { row, last, next }: Comparison): void {
  for (const name of changedUnder(UNUSED, last, next)) {
    const text = row.unused?.find(({ field }) => field === name)?.text;
    draft.plan.unused = { ...draft.plan.unused, [name]: text ?? false };
  }
}

/**
 * A row changes only what its report gave the order: the first report gave all, one that raised it gave its summary and
 * sites, and any other its skills.
 */
export function followFields(draft: Draft, row: Comparison): void {
  const { changed, report } = row;
  const { raisedBy } = draft.plan;
  const own = draft.ownReportOf(row);
  const raisesNow = raisedBy === row.row.id;
  const isFirst = row.row.id === draft.order.orderId;
  const leads = raisedBy ? raisesNow : own === draft.past.leader;

  // A unit that could not be read for sure moves no order.
  if (row.row.unused?.some(({ field }) => field === "vehicle")) row.withhold("vehicle");
  if (changed.has("vehicle")) followVehicle(draft, row);
  if (changed.has("skills") || (raisesNow && draft.isMerged)) followSkills(draft, row, leads);
  if ((raisesNow && draft.isMerged) || (changed.has("sites") && (isFirst || own?.raised))) followSites(draft, row);
  if (leads && (changed.has("summary") || (raisesNow && report.summary))) setField(draft, "summary", report.summary);
  for (const field of COPIED_FIELDS) if (isFirst && changed.has(field)) setField(draft, field, report[field]);
  if (isFirst && changed.has("data")) setField(draft, "data", dataAfter(draft, row));
  followUnused(draft, row);
}
