import {
  BaylineError,
  isClosedStatus,
  nameKey,
  type OrderInput,
  parse,
  parseOrder,
  type Report,
  type RowStatus,
  rowStatusSchema,
  type SyncedField,
  type SyncRow,
} from "@bayline/core";
import { type Store, withinSites } from "@bayline/store";
import { fieldOfKey, fingerprintsOf, type LastRow } from "./last-row.ts";

/** A checked row. */
export interface Row {
  /** Its index or line; null for a row that is missing from its source. */
  place: number | null;
  id: string;
  status: RowStatus;
  closedAt?: number | undefined;
  closedBy?: string | undefined;
  /** Absent from a closed row that does not have a whole order's fields. */
  report?: Report | undefined;
  /** A closed row's fields, which are checked only if its order has yet to be closed. Most are history. */
  unchecked?: unknown;
}

/** What a source does not export, which is therefore never taken to be empty. */
export interface Absent {
  fields: readonly (SyncedField | "status" | "closedAt" | "deferredUntil")[];
  /** Where `data` is made of a file's other columns, their names. Any other member is absent. */
  dataExcept?: readonly string[] | undefined;
}

export interface Reading {
  source: string | undefined;
  absent: Absent;
}

function checkedReport(store: Store, fields: unknown): Report {
  const report = parseOrder(fields as OrderInput, store.clock);
  // Only for its refusal: a caller's sites fill a blank when an order is written, and are no change at the source.
  withinSites(store, report);
  return report;
}

export function checkRow(store: Store, place: number, input: unknown): Row {
  const { orderId: id, status: given, closedAt, closedBy } = parse(rowStatusSchema, input, "a row");
  const { status: _status, closedAt: _closedAt, closedBy: _closedBy, ...fields } = input as SyncRow;
  const status = given ?? (typeof closedAt === "number" ? "completed" : "open");
  if (!isClosedStatus(status)) return { place, id, status, report: checkedReport(store, fields) };
  return { place, id, status, closedAt: closedAt ?? undefined, closedBy: closedBy ?? undefined, unchecked: fields };
}

/** A fault in a closed row's other fields must not leave a finished job open. */
export function withClosedFields(store: Store, row: Row): Row {
  try {
    return row.unchecked ? { ...row, report: checkedReport(store, row.unchecked) } : row;
  } catch (error) {
    if (error instanceof BaylineError) return row;
    throw error;
  }
}

/** With no status, a row is known to be open only if it had gone missing, or if its closing date has been emptied. */
function keepsStatus(row: Row, last: LastRow, { fields }: Absent): boolean {
  if (row.status !== "open" || !fields.includes("status") || last.missing) return false;
  return last.closedAt === undefined || fields.includes("closedAt");
}

function isAbsent(key: string, { fields, dataExcept }: Absent): boolean {
  const field = fieldOfKey(key);
  if (field === "data") return dataExcept !== undefined && !dataExcept.includes(key.slice("data.".length));
  return field !== undefined && fields.includes(field);
}

/** What will be remembered of a row, once all of it has been applied. */
export function nextOf(row: Row, last: LastRow, { source, absent }: Reading): LastRow {
  const { report } = row;
  const { status, closedAt, closedBy } = keepsStatus(row, last, absent) ? last : row;
  const statusPart = {
    status,
    source: source ? nameKey(source) : last.source,
    closedAt: closedAt?.toString(),
    closedBy,
    missing: row.place === null ? "true" : undefined,
  };
  if (!report) return { ...last, ...statusPart };
  const next = fingerprintsOf(report, statusPart);
  for (const key of Object.keys(last)) if (isAbsent(key, absent)) next[key] = last[key];
  return next;
}
