import type { Mapping } from "../columns/mapping.ts";
import { columnKey, FIELDS, type Field, hintsAtDeadline, holdsHours } from "../columns/names.ts";
import { quoted } from "../columns/questions.ts";
import type { Sheet } from "../columns/sheet.ts";
import type { Form, Table } from "../formats/table.ts";
import type { DateOrder } from "../values/dates.ts";
import { hasLostLetter } from "../values/values.ts";
import { type Notice, notice } from "./notice.ts";
import type { Conventions } from "./survey.ts";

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
  /** The sites that have a zone of their own. */
  timezones: Record<string, string>;
  /** Null where no date needs one. */
  dateOrder: { order: DateOrder; from: "mapping" | "file" } | null;
  /** The rows given out, good and bad. */
  total: number;
  /** The rows that `only` left out. */
  filtered: number;
  /** The closed rows that are skipped. */
  closed: number;
  /** The values for which the mapping's `*` stood. */
  met: { bands: string[]; statuses: string[] };
  /** What the person importing should know. */
  notices: string[];
}

const RESTORED = [
  "state",
  "reportedBand",
  "deferredFor",
  "deferredUntil",
  "reason",
  "agesFrom",
  "criticalAt",
  "partDone",
  "workedMinutes",
];

export function describeColumns({ columns, filters, hardValues }: Sheet, { scoresInBand }: Conventions): ColumnUse[] {
  return columns.names.map((column, index) => {
    function label(field: Field): string {
      if (field === "severityBand" && scoresInBand) return "severityScore";
      return field === "estimatedMinutes" && holdsHours(column) ? "estimatedMinutes (from hours)" : field;
    }
    const readAs = [
      ...FIELDS.filter((field) => columns.fields[field].includes(index)).map(label),
      ...RESTORED.filter((field) => columns.exported?.get(field) === index),
      ...(hardValues.has(index) ? ["hardDeadline"] : []),
      ...(filters.has(index) ? ["only"] : []),
      ...(columns.rest.includes(index) ? ["data"] : []),
    ];
    return { column, readAs };
  });
}

/** Naming the encoding ends this notice, except in an upload, whose answer may be remembered from another file. */
function encodingNotices({ form, wordsToCheck = [] }: Table, mapping: Mapping): Notice[] {
  if (wordsToCheck.length === 0 || (mapping.encoding !== undefined && mapping.newValues !== "ask")) return [];
  const says = `the file's letters are read as ${form.encoding}, giving ${quoted(wordsToCheck)}: if that is misspelt,`;
  return [
    notice(
      `${says} save it as UTF-8, or name its encoding, such as windows-1250, macintosh or cp850`,
      `${says} choose how its letters were saved under “Change an answer”`,
    ),
  ];
}

/** What there is to know of how any file was read, whatever its rows are for. */
export function fileNotices(table: Table, mapping: Mapping, sums: number): Notice[] {
  const { columns, notices = [] } = table;
  const damaged = columns.filter(hasLostLetter);
  const texts = [
    ...notices,
    ...(columns.length === 0 ? ["the file holds no orders"] : []),
    ...(damaged.length > 0 ? [`a letter is lost in the names of these columns: ${quoted(damaged)}`] : []),
    ...(sums > 0 ? [`rows of totals passed over: ${sums}`] : []),
  ];
  return [...texts.map((text) => notice(text)), ...encodingNotices(table, mapping)];
}

/**
 * What the person importing should know of the times in a file. `undated` rows have no report time, and `hardUndated`
 * rows no deadline, though the mapping would make it hard.
 */
export function timeNotices(sheet: Sheet, undated: number, hardUndated: number): Notice[] {
  const { names, fields, unused } = sheet.columns;
  if (names.length === 0) return [];
  const notices: Notice[] = [];
  function add(forProgram: string, forPerson: string): void {
    notices.push(notice(forProgram, forPerson));
  }
  if (!sheet.gives("reportedAt")) {
    add(
      "no column gives reportedAt, so every order starts waiting now: the mapping's columns can name one",
      "no column says when an order was reported, so every new order starts waiting now",
    );
  } else if (undated > 0) {
    add(
      `rows with no reportedAt, which start waiting now: ${undated}`,
      `rows with no time reported, which start waiting now: ${undated}`,
    );
  }
  if (hardUndated > 0) {
    add(
      `rows that the mapping's hardDeadlines names, but that have no deadline: ${hardUndated}`,
      `rows whose kind has a hard deadline, but that have no date for it: ${hardUndated}`,
    );
  }
  for (const name of unused.map((index) => names[index] as string)) {
    const [column, key] = [JSON.stringify(name), columnKey(name)];
    if (/^(?:timezone|tz)$/.test(key)) {
      const says = `${column} is not used`;
      add(
        `${says}: a time with no offset is in the mapping's "timezone", or its site's in "timezones"`,
        `${says}: all times are read in one zone`,
      );
    } else if (key === "time" && fields.reportedAt.length === 1) {
      const says = `${column} is not read as a time of day`;
      add(`${says}: the mapping's columns.reportedAt can list it after the date`, says);
    } else if (hintsAtDeadline(name) && !sheet.gives("slaDeadline")) {
      add(
        `${column} is not read as a deadline, so each order has its band's: the mapping's columns.slaDeadline names a column of dates`,
        `${column} is not read as a deadline, so each order has the usual one for its severity`,
      );
    }
  }
  return notices;
}
