// What is remembered of a row: enough to tell which of its fields change, without a second copy of the order.
import { hash } from "node:crypto";
import { type Band, isObject, isWorse, nameKey, type Report, SYNCED_FIELDS, type SyncedField } from "@bayline/core";
import type { Row, Severity } from "./row.ts";

/**
 * A fingerprint for each field that has a value, and these:
 * - `status`, and any `closedAt` and `closedBy`. A row that has only been handed over to a source has no status.
 * - `source`, the key of the source whose row it is.
 * - `data.NAME` for each member of `data`, so that a change to one leaves a person's correction of another.
 * - `unused.FIELD` for each value that could not be used.
 * - `missing`, if it was cancelled only because its row had gone.
 * - `raised`, if its order is closed and it has raised the open order for the same defect: how severe, and that order's id.
 * - `openAfter`, for a critical that its source does not know to be one: the order's latest event when a sync last had
 *   the row open.
 */
export type LastRow = Record<string, string | undefined>;

/** A value is its own fingerprint, unless a digest is shorter. */
const LONGEST_FINGERPRINT = 24;
const MEMBER = "data.";
export const UNUSED = "unused.";

function fingerprintOf(value: unknown): string {
  const text = JSON.stringify(value);
  return text.length <= LONGEST_FINGERPRINT ? text : hash("sha1", text, "base64url").slice(0, 16);
}

/** Adds them to `fingerprints`. */
export function fingerprintsOf(report: Report, fingerprints: LastRow = {}): LastRow {
  for (const field of SYNCED_FIELDS) {
    const value = report[field];
    if (value === undefined || value === null || value === false) continue;
    if (field === "severityBand") fingerprints[field] = value as Band;
    else if (field === "data" && isObject(value)) {
      for (const name of Object.keys(value))
        if (value[name] !== undefined) fingerprints[MEMBER + name] = fingerprintOf(value[name]);
    } else if (field === "sites" || field === "skills") {
      if ((value as string[]).length > 0) fingerprints[field] = fingerprintOf((value as string[]).toSorted());
    } else fingerprints[field] = fingerprintOf(value);
  }
  return fingerprints;
}

/** With no status, a row is known to be open only if it had gone missing, or if its closing date has been emptied. */
function keepsStatus({ status, absent: { fields } }: Row, last: LastRow): boolean {
  if (last.status === undefined || status !== "open" || !fields.includes("status") || last.missing) return false;
  return last.closedAt === undefined || fields.includes("closedAt");
}

function isAbsent(key: string, { absent: { fields, dataExcept } }: Row): boolean {
  const field = fieldOfKey(key);
  if (field === "data" && dataExcept && !dataExcept.includes(key.slice(MEMBER.length))) return true;
  // An order always has a report time, so one that is taken away is no correction.
  return field !== undefined && (field === "reportedAt" || fields.includes(field));
}

/** What will be remembered of a row, once all of it has been applied. `source` is the one that the call names, if any. */
export function nextOf(row: Row, last: LastRow, source: string | undefined): LastRow {
  const { status, closedAt, closedBy } = keepsStatus(row, last) ? last : row;
  const next: LastRow = {
    status,
    source: source ? nameKey(source) : last.source,
    closedAt: closedAt?.toString(),
    closedBy,
    missing: row.missing ? "true" : undefined,
    openAfter: last.openAfter,
  };
  if (!row.report) return { ...last, ...next };
  fingerprintsOf(row.report, next);
  for (const { field, text } of row.unused ?? []) next[UNUSED + field] = fingerprintOf(text);
  for (const key in last) if (next[key] === undefined && isAbsent(key, row)) next[key] = last[key];
  return next;
}

export function parseLastRow(text: string): LastRow {
  return text === "" ? {} : JSON.parse(text);
}

/** The field that a key is for; undefined for the status and its like. */
function fieldOfKey(key: string): SyncedField | undefined {
  return key.startsWith(MEMBER) ? "data" : SYNCED_FIELDS.find((field) => field === key);
}

export function differingKeys(one: LastRow, other: LastRow): string[] {
  const keys: string[] = [];
  for (const key in one) if (one[key] !== other[key]) keys.push(key);
  for (const key in other) if (other[key] !== undefined && !(key in one)) keys.push(key);
  return keys;
}

export function changedFields(last: LastRow, next: LastRow): Set<SyncedField> {
  return new Set(differingKeys(last, next).flatMap((key) => fieldOfKey(key) ?? []));
}

/** The names after `prefix` of the keys that differ. */
export function changedUnder(prefix: "data." | typeof UNUSED, last: LastRow, next: LastRow): string[] {
  return differingKeys(last, next).flatMap((key) => (key.startsWith(prefix) ? key.slice(prefix.length) : []));
}

/** `row`, but with the fingerprints that `from` has for these fields. */
export function withFingerprints(row: LastRow, fields: readonly SyncedField[], from: LastRow): LastRow {
  const isTaken = ([key]: [string, unknown]): boolean => fields.includes(fieldOfKey(key) as SyncedField);
  const own = Object.entries(row).filter((entry) => !isTaken(entry));
  return Object.fromEntries([...own, ...Object.entries(from).filter(isTaken)]);
}

export function severityIn(row: LastRow): Severity {
  return { severityBand: (row.severityBand ?? "minor") as Band, outOfService: row.outOfService !== undefined };
}

export function isMoreSevere(one: Severity, other: Severity): boolean {
  return isWorse(one.severityBand, other.severityBand) || (one.outOfService === true && !other.outOfService);
}

/**
 * Whether an order is a critical that is more severe than each of some rows. Someone other than their source then made it
 * so.
 */
export function isUnseenBy(order: Severity, shown: readonly Severity[]): boolean {
  return order.severityBand === "critical" && shown.every((severity) => isMoreSevere(order, severity));
}
