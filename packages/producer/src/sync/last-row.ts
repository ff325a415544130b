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
 * Its `status`, `source` and any `closedAt` and `closedBy`, and a mark for each field that has a value. Each member of
 * `data` has a mark of its own, under "data.NAME", so that a change to one leaves a person's correction of another.
 * It has `missing` if it was cancelled only because its row had gone.
 */
export type LastRow = Record<string, string | undefined>;

export type Severity = { severityBand: Band; outOfService?: boolean };

/** A value is its own mark, unless a digest is shorter. */
const LONGEST_MARK = 24;
const MEMBER = "data.";

function markOf(value: unknown): string {
  const text = JSON.stringify(value);
  return text.length <= LONGEST_MARK ? text : hash("sha1", text, "base64url").slice(0, 16);
}

/** Adds them to `marks`. */
export function marksOf(report: Report, marks: LastRow = {}): LastRow {
  for (const field of SYNCED_FIELDS) {
    const value = report[field];
    if (value === undefined || value === null || value === false) continue;
    if (field === "severityBand") marks[field] = value as Band;
    else if (field === "data" && isObject(value)) {
      for (const name of Object.keys(value)) if (value[name] !== undefined) marks[MEMBER + name] = markOf(value[name]);
    } else if (field === "sites" || field === "skills") {
      if ((value as string[]).length > 0) marks[field] = markOf((value as string[]).toSorted());
    } else marks[field] = markOf(value);
  }
  return marks;
}

/** Of an imported row, or a row that a sync adds. */
export function lastRowOf(report: Report, status: RowStatus, source: string | undefined): string {
  return JSON.stringify(marksOf(report, { status, source: source && nameKey(source) }));
}

export function parseLastRow(text: string): LastRow | undefined {
  return text === "" ? undefined : JSON.parse(text);
}

/** The field that a key marks; undefined for the status and its like. */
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

/** `row`, but with the marks that `from` has for these fields. */
export function withMarks(row: LastRow, fields: readonly SyncedField[], from: LastRow): LastRow {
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
