import type { DateOrder } from "./dates.ts";
import { FIELDS, type Field } from "./mapping.ts";
import { holdsHours } from "./names.ts";
import type { Sheet } from "./sheet.ts";
import type { Conventions } from "./survey.ts";
import type { Form } from "./table.ts";

export interface ColumnUse {
  column: string;
  /** The fields that it gives, `data` where it is kept there, and `only` where it filters. Empty if it is unused. */
  readAs: string[];
}

/** How a file is read. */
export interface FileSummary extends Form {
  /** It is one of Bayline's own exports. */
  isExport: boolean;
  columns: ColumnUse[];
  /** The zone of times that have no offset. */
  timezone: { name: string; from: "mapping" | "machine" };
  /** Null where no date needs one. */
  dateOrder: { order: DateOrder; from: "mapping" | "file" } | null;
  /** The rows given out, good and bad. */
  total: number;
  /** The rows that `only` left out. */
  filtered: number;
  /** An export's closed orders, which are skipped. */
  closed: number;
  /** What the person importing should know. */
  notices: string[];
}

const RESTORED = ["state", "reportedBand", "deferredFor", "deferredUntil", "reason"];

export function describeColumns({ columns, filters }: Sheet, { scoresInBand }: Conventions): ColumnUse[] {
  return columns.names.map((column: string, index: number): ColumnUse => {
    function label(field: Field): string {
      if (field === "severityBand" && scoresInBand) return "severityScore";
      return field === "estimatedMinutes" && holdsHours(column) ? "estimatedMinutes (from hours)" : field;
    }
    const readAs = [
      ...FIELDS.filter((field: Field): boolean => columns.fields[field].includes(index)).map(label),
      ...RESTORED.filter((field: string): boolean => columns.exported?.get(field) === index),
      ...(filters.has(index) ? ["only"] : []),
      ...(columns.rest.includes(index) ? ["data"] : []),
    ];
    return { column, readAs };
  });
}

export function noticesOf({ columns: { names, fields } }: Sheet, saysClosed: Set<number>, sums: number): string[] {
  const notices = [...saysClosed].map(
    (index: number): string =>
      `${JSON.stringify(names[index])} calls some rows closed, and they are read as open orders: the mapping's "only" leaves them out`,
  );
  if (names.length > 0 && fields.reportedAt.length === 0) {
    notices.push("no column gives reportedAt, so every order starts waiting now: the mapping's columns can name one");
  }
  if (sums > 0) notices.push(`rows of totals passed over: ${sums}`);
  return notices;
}
