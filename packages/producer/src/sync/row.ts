// A row of the fleet's own system, checked.
import { inspect } from "node:util";
import {
  BANDS,
  type Band,
  BaylineError,
  CRITICAL_SCORE,
  causeForPeople,
  type Earned,
  isClosedStatus,
  LATEST_TIME,
  nameSchema,
  parse,
  parseOrder,
  type Refusal,
  type Report,
  type RowStatus,
  rowStatusSchema,
  type SyncRow,
  ValidationError,
} from "@bayline/core";
import { encodeDetails, type Store, withinSites } from "@bayline/store";

export type Severity = { severityBand: Band; outOfService?: boolean | undefined };

/** A value that can't be used as its field. */
export interface Unusable {
  field: string;
  text: string;
  message: string;
  refusal?: Refusal | undefined;
}

/** What the reader of a file knows of a row besides its fields. */
export interface Hints {
  unreadable?: Unusable[] | undefined;
  /** The values that a mapping understood only through its catch-all `*`. */
  byWildcard?: ("status" | "severity")[] | undefined;
  /** Its closing date has no time of day. */
  dateOnly?: true | undefined;
  /** From an export: the band that it had been retuned to. */
  retuneTo?: Band | undefined;
  /** From an export: the time from which it aged, and the work done on it, which both affect its rank. */
  earned?: Earned | undefined;
  /** Only an export gives a hold an end. */
  hold?: { reason: string; until: string | null } | undefined;
}

/** What a source does not export, which is therefore never taken to be empty. */
export interface Absent {
  fields: readonly string[];
  /** Where `data` is made of a file's other columns, their names. Any other member is absent. */
  dataExcept?: readonly string[] | undefined;
}

/** A checked row. One that is left for a person is stored in this form, as JSON. */
export interface Row extends Pick<Hints, "byWildcard" | "dateOnly" | "hold" | "earned"> {
  /** Its index or line; null if it was not sent this time. */
  place: number | null;
  id: string;
  status: RowStatus;
  absent: Absent;
  /** Absent from a closed row that does not have a whole order's fields. */
  report?: Report | undefined;
  /** Absent from a closed row that does not even have that. */
  vehicle?: string | undefined;
  /** From an export, where `report` is in the band that it had been retuned to: the report as it first came. */
  original?: Report | undefined;
  /** A critical's unusable values, which are kept as text so that the critical is not refused. */
  unused?: Unusable[] | undefined;
  closedAt?: number | undefined;
  closedBy?: string | undefined;
  /** The closed status that only a mapping's `*` gave it. It is a critical, so it is taken as open. */
  doubted?: RowStatus;
  /** It stands for a row that has gone from its source. If its order could not be cancelled, this is why. */
  missing?: true | string;
  /** It may add or raise an order and no more, as in an import. */
  addsOnly?: boolean | undefined;
  /** The sites to use if the row names none: those of the sender's token, if it is limited to some. */
  anySite: string[];
  /** A closed row's fields, which are checked only if it has an order. Most are history. */
  unchecked?: Given;
}

type Fields = Record<string, unknown>;

interface Given {
  fields: Fields;
  hints: Hints;
}

/** Enough for the longest list of skills. */
const MOST_UNUSED_CHARACTERS = 2200;

function saysCritical(fields: Fields, { retuneTo }: Hints): boolean {
  const { outOfService, severityBand, severityScore } = fields;
  const hasCriticalScore = typeof severityScore === "number" && severityScore >= CRITICAL_SCORE;
  return outOfService === true || (retuneTo ?? severityBand) === "critical" || (!retuneTo && hasCriticalScore);
}

function asText(value: unknown): string {
  const isNames = Array.isArray(value) && value.every((item) => typeof item === "string");
  return isNames
    ? value.join(", ")
    : typeof value === "object"
      ? inspect(value, { breakLength: Infinity })
      : String(value);
}

/** The row without one of its fields, which it keeps as text. That field then changes nothing. */
export function without(row: Row, { field, text, ...fault }: Unusable): Row {
  const unused = { field, text: text.slice(0, MOST_UNUSED_CHARACTERS).toWellFormed(), message: causeForPeople(fault) };
  const isGiven = (row.report as Fields | undefined)?.[field] !== undefined;
  const absent = isGiven ? row.absent : { ...row.absent, fields: [...row.absent.fields, field] };
  return { ...row, absent, unused: [...(row.unused ?? []), unused] };
}

/** Leaves out, and adds to `unused`, each field that is refused, for as long as the rest is a critical. */
function parseSparing(store: Store, { fields, hints }: Given, unused: Unusable[]): Report {
  try {
    const report = parseOrder(fields, store.clock);
    if (report.severityBand === "critical") encodeDetails(report);
    return report;
  } catch (error) {
    if (!(error instanceof BaylineError)) throw error;
    const [named = ""] = (error.field ?? "").split(".");
    // An order that is too large is said to have too much data, even if it has none.
    const field = named === "data" && fields.data === undefined ? "summary" : named;
    const { [field]: value, ...rest } = fields;
    if (value === undefined || field === "orderId" || field === "vehicle" || !saysCritical(rest, hints)) throw error;
    unused.push({ field, text: asText(value), message: error.message, refusal: error.refusal });
    return parseSparing(store, { fields: rest, hints }, unused);
  }
}

function withFields(store: Store, row: Row, given: Given): Row {
  const { unreadable = [], retuneTo } = given.hints;
  const [first] = unreadable;
  const isSpared = isClosedStatus(row.status) || saysCritical(given.fields, given.hints);
  if (first && !isSpared) throw new ValidationError(first.message, { field: first.field, refusal: first.refusal });
  const unused = [...unreadable];
  const report = parseSparing(store, given, unused);
  // Called only to refuse another site's row. The caller's sites are filled in later, or they would look like a change at
  // the source.
  withinSites(store, report);
  row.vehicle = report.vehicle;
  row.report = retuneTo ? { ...report, severityBand: retuneTo, severityScore: null } : report;
  if (retuneTo) row.original = report;
  if (row.status === "on-hold" && row.report.severityBand === "critical" && row.byWildcard?.includes("status")) {
    const message = `its status means "on hold" only by the catch-all "*", which holds no critical`;
    unused.push({ field: "status", text: row.hold?.reason ?? row.status, message });
    row.status = "open";
  }
  return unused.reduce(without, row);
}

/** The settings that all the rows of one call share. */
export type Terms = Pick<Row, "absent" | "addsOnly" | "anySite">;

export function checkRow(store: Store, place: number, input: unknown, terms: Terms, hints: Hints = {}): Row {
  const { orderId: id, status: given, closedAt, closedBy } = parse(rowStatusSchema, input, "a row");
  const { status: _status, closedAt: _closedAt, closedBy: _closedBy, ...fields } = input as SyncRow;
  const status = given ?? (typeof closedAt === "number" ? "completed" : "open");
  const { byWildcard, dateOnly, hold, earned } = hints;
  const row: Row = { place, id, status, byWildcard, hold, earned, ...terms };
  if (!isClosedStatus(status)) return withFields(store, row, { fields, hints });
  return {
    ...row,
    closedAt: closedAt ?? undefined,
    closedBy: closedBy ?? undefined,
    dateOnly,
    unchecked: { fields, hints },
  };
}

/** A fault in a closed row's other fields must not leave a finished job open. */
export function withClosedFields(store: Store, { unchecked, ...row }: Row): Row {
  if (!unchecked) return row;
  try {
    return { ...withFields(store, { ...row }, unchecked), unused: undefined };
  } catch (error) {
    if (!(error instanceof BaylineError)) throw error;
    return { ...row, vehicle: nameSchema.safeParse(unchecked.fields.vehicle).data };
  }
}

/** How severe a row is, if it is a critical that nothing but a mapping's `*` calls closed. */
export function doubtedSeverityOf({ unchecked, byWildcard, closedAt }: Row): Severity | undefined {
  if (!unchecked || !byWildcard?.includes("status") || closedAt !== undefined) return undefined;
  const { fields, hints } = unchecked;
  return saysCritical(fields, hints)
    ? { severityBand: "critical", outOfService: fields.outOfService === true }
    : undefined;
}

/** Such a row, taken as open. */
export function asOpen(store: Store, { unchecked, closedBy: _closedBy, ...row }: Row): Row {
  return withFields(store, { ...row, status: "open", doubted: row.status }, unchecked as Given);
}

/** Worst first, and then as they were reported, so that the order in which rows come decides nothing. */
export function compareRows(one: Row, other: Row): number {
  function rankOf({ report }: Row): number {
    return report?.outOfService ? -1 : BANDS.indexOf(report?.severityBand ?? "minor");
  }
  return (
    rankOf(one) - rankOf(other) ||
    (one.report?.reportedAt ?? LATEST_TIME) - (other.report?.reportedAt ?? LATEST_TIME) ||
    one.id.length - other.id.length ||
    (one.id < other.id ? -1 : 1)
  );
}
