// The questions that a file's columns raise.

import { isClosedStatus, labelOf } from "@bayline/core";
import type { Table } from "../formats/table.ts";
import { yesOrNo } from "../values/flags.ts";
import { knownStatus } from "../values/statuses.ts";
import { uniqueTogether } from "./id-columns.ts";
import { isFixed, type Mapping } from "./mapping.ts";
import { type Field, hintsAtClosing, hintsAtDeadline, hintsAtStatus, isDueOrDone } from "./names.ts";
import { mayHoldFlag } from "./oos-columns.ts";
import { type Question, quoted } from "./questions.ts";
import type { Samples } from "./samples.ts";
import type { TimeColumns } from "./time-columns.ts";

/** What is known of a file once its columns have been matched by name. */
export interface Found {
  table: Table;
  mapping: Mapping;
  samples: Samples;
  times: TimeColumns;
  fields: Record<Field, number[]>;
  /** The columns that give no field. */
  unused: number[];
}

/** Columns by position; none for the answer "no column". */
type Choice = number[];

const SAMPLES_SHOWN = 3;
const NOUNS: Partial<Record<Field, string>> = {
  orderId: "the order's number",
  vehicle: "the vehicle",
  severityBand: "the severity",
};

function nounOf(field: Field): string {
  return NOUNS[field] ?? `“${labelOf(field)}”`;
}

function namesOf({ table }: Found, indexes: number[]): string[] {
  return indexes.map((index) => table.columns[index] as string);
}

interface Doubt {
  message: string;
  cure: string;
  choices: Choice[];
  /** The draft holds the first choice, and not a blank. */
  suggests?: boolean;
  canFix?: boolean;
}

function ask(found: Found, field: Field, { message, cure, choices, suggests, canFix = false }: Doubt): Question {
  const named = choices.map((choice) => namesOf(found, choice)).map((all) => (all.length > 1 ? all : (all[0] ?? null)));
  const samples = choices.flat().map((index) => {
    const values = [...new Set(found.samples.anywhere(index))].slice(0, SAMPLES_SHOWN);
    return [found.table.columns[index], values.map((text) => text.slice(0, 60))];
  });
  const suggested = suggests ? named[0] : undefined;
  return {
    kind: "column",
    field,
    message,
    cure,
    choices: named,
    suggested,
    canFix,
    samples: Object.fromEntries(samples),
  };
}

export function askAboutTie(found: Found, field: Field, choices: Choice[]): Question {
  const message = `${nounOf(field)} could be any of ${quoted(namesOf(found, choices.flat()))}`;
  return ask(found, field, { message, cure: `choose one as the mapping's columns.${field}`, choices, suggests: true });
}

export function askForColumn(found: Found, field: Field): Question {
  const { table, fields, unused } = found;
  const message = `no column gives ${nounOf(field)}`;
  const choices = unused.map((index) => [index]);
  const naming = unused.length > 0 ? [`set columns.${field} to one of ${quoted(namesOf(found, unused))}`] : [];
  if (field !== "orderId") {
    const cure = [...naming, `give every row the same one in fixed.${field}`].join(", or ");
    return ask(found, field, { message, cure, choices, canFix: true });
  }
  const joined = uniqueTogether(table, fields, unused);
  if (!joined) return ask(found, field, { message, cure: naming[0] ?? "add a column of ids", choices });
  const cure = [`join ${quoted(namesOf(found, joined))}, which together are unique, as the draft does`, ...naming];
  return ask(found, field, { message, cure: cure.join(", or "), choices: [joined, ...choices], suggests: true });
}

/** `gone` gave the field in an earlier file. Its other columns, if it had several, are still there. */
export function askAboutGone(found: Found, field: Field, gone: string[], isNeeded: boolean): Question {
  const rest = found.fields[field];
  const others = found.unused.map((index) => [...rest, index]);
  return ask(found, field, {
    message: `${quoted(gone)} gave ${nounOf(field)} before, and this file has no such column`,
    cure: `set the mapping's columns.${field} to its new name`,
    choices: isNeeded && rest.length === 0 ? others : [...others, rest],
    canFix: isNeeded && field !== "orderId",
  });
}

interface Sign {
  field: Field;
  /** What such a column may say. */
  says: string;
  isIn(found: Found, index: number, name: string): boolean;
}

function saysClosed({ samples, table }: Found, index: number, name: string): boolean {
  if (hintsAtClosing(name) && samples.anywhere(index).some((text) => yesOrNo(text) === true)) {
    return samples.anywhere(index).every((text) => yesOrNo(text) !== undefined);
  }
  if (!hintsAtStatus(name)) return false;
  for (const { cells } of table.rows()) if (isClosedStatus(knownStatus(cells[index]))) return true;
  return false;
}

/** These fields have defaults, so a column of theirs that was left unread would pass unseen. */
const SIGNS: Sign[] = [
  {
    field: "outOfService",
    says: "that a vehicle is out of service",
    isIn: ({ table }, index) => mayHoldFlag(table, index),
  },
  { field: "reportedAt", says: "when an order was reported", isIn: ({ times }, index) => times.mayBeReportTime(index) },
  {
    field: "slaDeadline",
    says: "when an order is due",
    isIn: ({ times }, index, name) => hintsAtDeadline(name) && times.holdsDates(index),
  },
  { field: "status", says: "that an order is closed", isIn: saysClosed },
  {
    field: "closedAt",
    says: "when an order was closed",
    isIn: ({ fields, samples, times }, index, name) =>
      fields.status.length === 0 &&
      (isDueOrDone(name) || (hintsAtClosing(name) && !hintsAtDeadline(name))) &&
      (times.holdsDates(index) || (/date/i.test(name) && samples.anywhere(index).length > 0)),
  },
];

function datedFlags({ fields, times }: Found): number[] {
  return fields.outOfService.filter((index) => times.holdsDates(index));
}

/** A time under "Out of service" may be that of an outage that has since ended. */
function askAboutDatedFlag(found: Found): Question[] {
  const dated = datedFlags(found);
  if (dated.length === 0) return [];
  const others = found.fields.outOfService.filter((index) => !dated.includes(index));
  return [
    ask(found, "outOfService", {
      message: `${quoted(namesOf(found, dated))} holds times, each of which may be a yes for out of service`,
      cure: "set the mapping's columns.outOfService to it if a time there means yes, or to null if it does not",
      choices: [found.fields.outOfService, others],
    }),
  ];
}

function askAboutSign(found: Found, { field, says, isIn }: Sign): Question[] {
  // When a vehicle went out of service is as good as when its defect was reported.
  const free = field === "reportedAt" ? [...found.unused, ...datedFlags(found)] : found.unused;
  const suspects = free.filter((index) => isIn(found, index, found.table.columns[index] as string));
  if (suspects.length === 0) return [];
  const isFlag = field === "outOfService";
  const inverted = isFlag ? ' (with "yesNo": { "no": true, "yes": false } if a no means that)' : "";
  const withTime = (index: number): Choice => [
    index,
    ...(isFlag || field === "status" ? [] : found.times.timeOfDayFor(field, index)),
  ];
  const choices = suspects.map(withTime);
  if (field === "reportedAt" && choices[0]?.length === 1)
    choices.unshift(...found.times.possibleTimesFor(suspects[0] as number, found.unused));
  return [
    ask(found, field, {
      message: `${quoted(namesOf(found, suspects))} may say ${says}`,
      cure: `set the mapping's columns.${field} to it${inverted}, or to null if it does not`,
      choices: [...choices, []],
      // A guess could turn "Drivable" upside down, or make a finished job a late one.
      suggests: !isFlag && !namesOf(found, suspects).some(isDueOrDone),
    }),
  ];
}

/** A report's date has no time of day, and a column elsewhere in the file may be that time, or a time spent. */
function askAboutTimeOfDay(found: Found): Question[] {
  const [date, time] = found.fields.reportedAt;
  const joins = date === undefined || time !== undefined ? [] : found.times.possibleTimesFor(date, found.unused);
  if (joins.length === 0) return [];
  const times = quoted(
    namesOf(
      found,
      joins.map((join) => join[1] as number),
    ),
  );
  return [
    ask(found, "reportedAt", {
      message: `${times} may be the time of day of ${quoted(namesOf(found, [date as number]))}`,
      cure: "list both in the mapping's columns.reportedAt, as the draft does, or the date alone if it is not",
      choices: [...joins, [date as number]],
      suggests: true,
    }),
  ];
}

/** With no status beside it, a "Completion date" that is only planned would make every open row a closed one. */
function askAboutPlannedClosing(found: Found): Question[] {
  const { status, closedAt } = found.fields;
  const [date] = closedAt;
  if (status.length > 0 || date === undefined || !found.times.holdsDayToCome(date)) return [];
  return [
    ask(found, "closedAt", {
      message: `${quoted(namesOf(found, [date]))} has dates in the future, so it may not say when an order was closed`,
      cure: "set the mapping's columns.closedAt to it if it does, or to null if it is only a plan",
      choices: [closedAt, []],
    }),
  ];
}

/** Asks about each unused column that may hold one of `wanted`, unless the mapping has settled that field. */
export function askAboutUnused(found: Found, wanted: Field[]): Question[] {
  const { mapping, fields } = found;
  const isOpen = (field: Field): boolean =>
    wanted.includes(field) && mapping.columns?.[field] === undefined && !isFixed(mapping, field);
  const signs = SIGNS.filter(({ field }) => isOpen(field) && fields[field].length === 0);
  return [
    ...(isOpen("outOfService") ? askAboutDatedFlag(found) : []),
    ...signs.flatMap((sign) => askAboutSign(found, sign)),
    ...(isOpen("reportedAt") ? askAboutTimeOfDay(found) : []),
    ...(isOpen("closedAt") ? askAboutPlannedClosing(found) : []),
  ];
}
