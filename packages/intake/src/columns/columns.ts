import { exportedOrderSchema, refusal } from "@bayline/core";
import type { Table } from "../formats/table.ts";
import { yesOrNo } from "../values/flags.ts";
import { knownStatus } from "../values/statuses.ts";
import { askAboutGone, askAboutTie, askAboutUnused, askForColumn, type Found } from "./doubts.ts";
import { isFixed, type Mapping } from "./mapping.ts";
import { byField, columnKey, FIELDS, type Field, rankOf, STATUS_FIELDS } from "./names.ts";
import { MappingNeededError, quoted } from "./questions.ts";
import { Samples } from "./samples.ts";
import { isTimeField, TimeColumns } from "./time-columns.ts";

/** Which columns, by position, give what. */
export interface Columns {
  names: string[];
  fields: Record<Field, number[]>;
  /** Those kept in `data`. */
  rest: number[];
  /** Those of `rest` that give no field. */
  unused: number[];
  /** In one of Bayline's own exports, the position of each stored field. */
  exported: Map<string, number> | undefined;
}

/** Fields for which every likely column is read, since a yes in any of them counts. */
const FLAGS: Field[] = ["outOfService", "complianceTags"];

function positions(names: string[], test: (name: string) => boolean): number[] {
  return names.flatMap((name, index) => (test(name) ? [index] : []));
}

function named(wanted: string, names: string[]): number[] {
  const isTwin = (name: string): boolean => columnKey(name) === columnKey(wanted);
  return names.includes(wanted) ? [names.indexOf(wanted)] : positions(names, isTwin);
}

/** The column that the mapping names at `setting`. */
export function columnNamed(wanted: string, names: string[], setting: string): number {
  const found = named(wanted, names);
  if (found.length === 1) return found[0] as number;
  throw refusal("noSuchColumn", { setting, wanted, columns: quoted(names) });
}

function mappedNames(field: Field, mapping: Mapping): string[] {
  return [mapping.columns?.[field] ?? []].flat();
}

/** The columns that the mapping gives a field, or else those whose names suggest it most. */
export function candidates(field: Field, names: string[], mapping: Mapping): number[] {
  if (mapping.columns?.[field] !== undefined) {
    return mappedNames(field, mapping).flatMap((name) => named(name, names));
  }
  // Columns that are joined into an id still give their own fields.
  const owners = FIELDS.filter((other) => other !== "orderId" || mappedNames(other, mapping).length === 1);
  const taken = new Set(owners.flatMap((other) => mappedNames(other, mapping).map(columnKey)));
  const isFree = (name: string): boolean =>
    FLAGS.includes(field) ||
    !taken.has(columnKey(name)) ||
    (field !== "status" && columnKey(name) === columnKey(field));
  const ranks = names.map((name) => (isFree(name) ? rankOf(field, name) : -1));
  const best = Math.min(...ranks.filter((rank) => rank >= 0));
  return [...ranks.keys()].filter((index) => ranks[index] === best);
}

/** The given mapping, with the columns found so far: the start of a draft. */
export function mappingWith({ names, fields }: Pick<Columns, "names" | "fields">, mapping: Mapping): Mapping {
  // Naming one column of closing dates would shut out the others.
  const found = FIELDS.filter((field) => field !== "closedAt").flatMap((field) => {
    const all = fields[field].map((index) => names[index] as string);
    return all.length === 0 ? [] : [[field, all.length > 1 ? all : all[0]]];
  });
  return { ...mapping, columns: { ...Object.fromEntries(found), ...mapping.columns } };
}

function exportedColumns(names: string[]): Map<string, number> | undefined {
  const found = new Map<string, number>();
  for (const field of Object.keys(exportedOrderSchema.shape)) {
    for (const index of named(field, names)) found.set(field, index);
  }
  return found.has("state") && found.has("reportedBand") ? found : undefined;
}

type Matching = Omit<Found, "fields" | "unused">;

/** As `candidates`, less the columns whose values belie their names. */
function likelyCandidates(field: Field, { table, mapping, samples, times }: Matching): number[] {
  function fits(name: string, index: number): boolean {
    if (rankOf(field, name) < 0) return false;
    // A bare "State" is as often a part of an address.
    if (field === "status") return columnKey(name) !== "state" || samples.anywhere(index).some(knownStatus);
    if (isTimeField(field) && times.holdsTimesOfDay(index)) return false;
    // "Completed" may hold a yes or a no.
    const values = field === "closedAt" ? samples.anywhere(index) : [];
    return values.length === 0 || values.some((text) => yesOrNo(text) === undefined);
  }
  return candidates(
    field,
    table.columns.map((name, index) => (fits(name, index) ? name : "")),
    mapping,
  );
}

/** Each way to read a field. More than one is a tie. A date is joined by its time of day, where that has a column. */
function choicesFor(field: Field, matching: Matching): number[][] {
  const { table, mapping, times } = matching;
  if (mapping.columns?.[field] !== undefined || FLAGS.includes(field))
    return [candidates(field, table.columns, mapping)];
  if (isFixed(mapping, field)) return [];
  return likelyCandidates(field, matching).map((index) => [
    index,
    ...(isTimeField(field) ? times.timeOfDayFor(field, index) : []),
  ]);
}

/** The columns that gave a field in an earlier file, and that this one lacks, unless another is found by its name. */
function goneFrom(names: string[], field: Field, found: number[], mapping: Mapping): string[] {
  const isOpen = mapping.columns?.[field] === undefined && !isFixed(mapping, field) && found.length === 0;
  const before = isOpen ? (mapping.had?.[field] ?? []) : mappedNames(field, mapping);
  return before.filter((name) => named(name, names).length === 0);
}

/** Finds the columns of `wanted`, or refuses with a draft mapping. Each group of `needed` must have one found. */
export function findColumns(table: Table, mapping: Mapping, wanted: Field[], needed: Field[][]): Columns {
  const names = table.columns;
  const fields = byField<number[]>(() => []);
  // A file with no orders in it may have no columns to miss.
  if (names.length === 0) return { names, fields, rest: [], unused: [], exported: undefined };
  const samples = new Samples(table);
  const matching = { table, mapping, samples, times: new TimeColumns(table, samples) };
  const exported = exportedColumns(names);
  const ties = new Map<Field, number[][]>();

  for (const field of wanted) {
    for (const name of mappedNames(field, mapping)) {
      // Where somebody is there to answer, a column that has gone is asked about below.
      if (mapping.newValues !== "ask" || named(name, names).length > 0) columnNamed(name, names, `columns.${field}`);
    }
    // An export's state is exact, and is read apart.
    const choices = exported && field === "status" ? [] : choicesFor(field, matching);
    fields[field] = choices[0] ?? [];
    // Of "Date Completed" and "Date Closed", either tells a closed row, so that tie stops nothing.
    if (choices.length > 1 && field !== "closedAt" && field !== "closedBy") ties.set(field, choices);
  }
  // Beside a score, a "priority" is the shop's own scale, unless the mapping gives its bands.
  const isPriority = columnKey(names[fields.severityBand[0] ?? -1] ?? "") === "priority";
  if (isPriority && fields.severityScore.length > 0 && !mapping.bands && !mapping.columns?.severityBand) {
    fields.severityBand = [];
  }

  // An order has no field for the source's own tags and status words, so `data` keeps them too.
  const consumers = FIELDS.filter((field) => field !== "complianceTags" && !STATUS_FIELDS.includes(field));
  const used = new Set([...consumers.flatMap((field) => fields[field]), ...(exported?.values() ?? [])]);
  const rest = [...names.keys()].filter((index) => !used.has(index));
  const unused = rest.filter((index) => !STATUS_FIELDS.some((field) => fields[field].includes(index)));
  const found = { ...matching, fields, unused };
  const missing = needed.filter((group) => !group.some((field) => fields[field].length > 0 || isFixed(mapping, field)));
  const renamed = wanted.flatMap((field) => {
    const gone = goneFrom(names, field, fields[field], mapping);
    const isNeeded = missing.some(([first]) => first === field);
    return gone.length > 0 ? [{ field, question: askAboutGone(found, field, gone, isNeeded) }] : [];
  });
  const others = [
    ...[...ties].map(([field, choices]) => askAboutTie(found, field, choices)),
    ...missing.map(([field]) => askForColumn(found, field as Field)),
    ...askAboutUnused(found, exported ? wanted.filter((field) => !STATUS_FIELDS.includes(field)) : wanted),
  ];
  const questions = [
    ...renamed.map(({ question }) => question),
    ...others.filter((other) => !renamed.some(({ field }) => other.kind === "column" && other.field === field)),
  ];
  if (questions.length > 0) throw new MappingNeededError(questions, mappingWith({ names, fields }, mapping));
  // The bands hide what a column such as "repair reason" said, so its own words are kept.
  if (mapping.bands && !exported) rest.push(...fields.severityBand.filter((index) => !fields.summary.includes(index)));
  return { names, fields, rest, unused, exported };
}
