// What is remembered of a row: enough to tell which of its fields change, without a second copy of the order.
import { hash } from "node:crypto";
import {
  type Band,
  isObject,
  isWorse,
  nameKey,
  type Report,
  type RowStatus,
  SYNCED_FIELDS,
  type SyncedField,
} from "@bayline/core";

/**
 * Its `status`, `source` and any `closedAt` and `closedBy`, and a fingerprint for each field that has a value. Each member of
 * `data` has a fingerprint of its own, under "data.NAME", so that a change to one leaves a person's correction of another.
 * It has `missing` if it was cancelled only because its row had gone.
 */
export type LastRow = Record<string, string | undefined>;

export type Severity = { severityBand: Band; outOfService?: boolean };

/** A value is its own fingerprint, unless a digest is shorter. */
const LONGEST_FINGERPRINT = 24;
const MEMBER = "data.";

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

/** Of an imported row, or a row that a sync adds. */
export function lastRowOf(report: Report, status: RowStatus, source: string | undefined): string {
  return JSON.stringify(fingerprintsOf(report, { status, source: source && nameKey(source) }));
}

export function parseLastRow(text: string): LastRow | undefined {
  return text === "" ? undefined : JSON.parse(text);
}

/** The field that a key is for; undefined for the status and its like. */
export function fieldOfKey(key: string): SyncedField | undefined {
  return key.startsWith(MEMBER) ? "data" : SYNCED_FIELDS.find((field) => field === key);
}

export function differingKeys(one: LastRow, other: LastRow): string[] {
  return Object.keys({ ...one, ...other }).filter((key) => one[key] !== other[key]);
}

export function changedFields(last: LastRow, next: LastRow): Set<SyncedField> {
  return new Set(differingKeys(last, next).flatMap((key) => fieldOfKey(key) ?? []));
}

export function changedMembers(last: LastRow, next: LastRow): string[] {
  return differingKeys(last, next).flatMap((key) => (key.startsWith(MEMBER) ? key.slice(MEMBER.length) : []));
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
