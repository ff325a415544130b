import { isDeepStrictEqual } from "node:util";
import {
  type MechanicTerms,
  machineZone,
  mechanicFieldsSchema,
  mechanicSchema,
  nameKey,
  parse,
  type Shift,
  shiftSchema,
  ValidationError,
} from "@bayline/core";
import { parseMapping } from "../columns/mapping.ts";
import { columnKey } from "../columns/names.ts";
import { quoted } from "../columns/questions.ts";
import { SUMS_LABEL } from "../columns/sheet.ts";
import { asMeant } from "../formats/formula.ts";
import { openTable } from "../formats/open-table.ts";
import type { Source } from "../formats/source.ts";
import { type Cell, isFilled, type Row, textOf } from "../formats/table.ts";
import { intactText } from "../values/codes.ts";
import { withoutMarks } from "../values/number-marks.ts";
import { readNumber } from "../values/numbers.ts";
import { isNothing, jsonList, split, wholeText } from "../values/values.ts";
import { attempt } from "./read-orders.ts";
import { fileNotices } from "./summary.ts";

const COLUMNS = {
  name: ["name", "mechanic", "mechanic name", "mechanic id", "technician", "id"],
  site: ["site", "shop", "depot", "garage", "location"],
  skills: ["skills", "skill"],
  bands: ["bands", "band", "reserved for"],
  capacity: ["capacity"],
  hours: ["hours", "shift hours"],
  days: ["days", "shift days"],
  timezone: ["timezone", "time zone"],
};

/** A row's cells, by field. A field is absent if the file has no column for it. */
type Cells = Partial<Record<keyof typeof COLUMNS, Cell>>;

export interface RosterFileOptions {
  /** For shifts that name none. Default: the mechanic's own so far, or else this machine's. */
  timezone?: string | undefined;
  /** The roster as it stands, which gives what the file has no column for. */
  known?: readonly MechanicTerms[];
  /** Default: detected. */
  encoding?: string | undefined;
}

export interface RosterFile {
  mechanics: MechanicTerms[];
  /** What the person importing should know of how the file was read. */
  notices: string[];
}

/** A mechanic as the rows so far give them, and the first of those rows. */
interface Entry {
  terms: MechanicTerms;
  line: number;
}

function listOf(cell: Cell): unknown[] {
  return isNothing(cell) ? [] : (jsonList(cell) ?? split(textOf(cell), /[,;|\n]/));
}

function textIn(cell: Cell): string | undefined {
  return isNothing(cell) ? undefined : textOf(cell);
}

/** A mechanic or a site, either of which may go by a number. */
function nameIn(field: "name" | "site", cell: Cell): string {
  return withoutMarks(field, intactText(field, cell));
}

/** How to read each cell that is about the mechanic, and not about one of their shifts. */
const TERMS = {
  site: (cell: Cell): string => nameIn("site", cell),
  skills: listOf,
  bands: (cell: Cell): string[] => listOf(cell).map((band) => textOf(band).toLowerCase()),
  capacity: (cell: Cell): unknown => (isNothing(cell) ? undefined : readNumber("capacity", cell, ".")),
};
const TERM_NAMES = Object.keys(TERMS) as (keyof typeof TERMS)[];

/** The shifts that a row gives to someone who has had `known`. */
function shiftsIn(cells: Cells, known: readonly Shift[], defaultZone: string | undefined): Shift[] {
  const timezone = textIn(cells.timezone) ?? defaultZone ?? known[0]?.timezone ?? machineZone();
  const [hours, days] = (["hours", "days"] as const).map((part) => {
    if (part in cells) return textIn(cells[part]);
    if (known.every((shift) => shift[part] === known[0]?.[part])) return known[0]?.[part];
    throw new ValidationError(`this mechanic has shifts with different ${part}: add the column ${part}`);
  });
  return (hours ?? days) === undefined ? [] : [parse(shiftSchema, { hours, days, timezone }, "a shift")];
}

/** What a row says of a mechanic's shifts. With no column for hours or days, it can only move them to another zone. */
function shiftsAfter(cells: Cells, known: readonly Shift[], defaultZone: string | undefined): Shift[] {
  if ("hours" in cells || "days" in cells) return shiftsIn(cells, known, defaultZone);
  return known.map((shift) => ({ ...shift, timezone: textIn(cells.timezone) ?? shift.timezone }));
}

function firstRow(cells: Cells, known: MechanicTerms | undefined, shifts: Shift[]): MechanicTerms {
  const terms = TERM_NAMES.map((term) => [term, term in cells ? TERMS[term](cells[term]) : known?.[term]]);
  return parse(
    mechanicSchema,
    { name: nameIn("name", cells.name), ...Object.fromEntries(terms), shifts },
    "a mechanic",
  );
}

/** A further row adds a shift. It may leave the other cells blank, but not contradict them. */
function furtherRow(cells: Cells, { terms, line }: Entry, shifts: Shift[]): MechanicTerms {
  for (const term of TERM_NAMES.filter((name) => !isNothing(cells[name]))) {
    if (!isDeepStrictEqual(parse(mechanicFieldsSchema.shape[term], TERMS[term](cells[term]), term), terms[term])) {
      const what = term === "site" || term === "capacity" ? `another ${term}` : `other ${term}`;
      throw new ValidationError(`it gives ${terms.name} ${what} than line ${line} does: make them agree`);
    }
  }
  const added = shifts.filter((shift) => !terms.shifts.some((had) => isDeepStrictEqual(had, shift)));
  return parse(mechanicSchema, { ...terms, shifts: [...terms.shifts, ...added] }, "a mechanic");
}

/** Reads a file of mechanics, in any form that `readOrders` reads. One bad row refuses it, since half a roster misleads. */
export async function readRoster(
  source: Source,
  { timezone, known = [], encoding }: RosterFileOptions,
): Promise<RosterFile> {
  // The header is the row that holds most of the names that a mapping mentions.
  const mapping = parseMapping({ columns: { data: Object.values(COLUMNS).flat() }, encoding });
  const table = await openTable(source, mapping, []);
  const keys = table.columns.map(columnKey);
  const places = Object.entries(COLUMNS).flatMap(([field, names]) => {
    const name = names.map(columnKey).find((key) => keys.includes(key));
    return name === undefined ? [] : [{ field, place: keys.indexOf(name) }];
  });
  if (!["name", "site"].every((needed) => places.some(({ field }) => field === needed))) {
    const message = `the roster needs the columns name and site, and has ${JSON.stringify(table.columns)}`;
    throw new ValidationError(message, { field: "roster" });
  }
  const knownByKey = new Map(known.map((mechanic) => [nameKey(mechanic.name), mechanic]));
  const entries = new Map<string, Entry>();

  function cellsOf(row: Row): Cells {
    const meant = row.cells.map((cell) => (typeof cell === "string" ? asMeant(cell) : cell));
    return Object.fromEntries(places.map(({ field, place }) => [field, meant[place]]));
  }

  function isTotals(row: Row): boolean {
    const { name, site } = cellsOf(row);
    return !(isFilled(name) && isFilled(site)) && SUMS_LABEL.test(textOf(row.cells.find(isFilled)));
  }

  function read(row: Row): Entry {
    const cells = cellsOf(row);
    for (const [field, cell] of Object.entries(cells)) wholeText(field, cell);
    const key = nameKey(nameIn("name", cells.name));
    const [before, earlier] = [knownByKey.get(key), entries.get(key)];
    const shifts = shiftsAfter(cells, before?.shifts ?? [], earlier?.terms.shifts[0]?.timezone ?? timezone);
    const terms = earlier ? furtherRow(cells, earlier, shifts) : firstRow(cells, before, shifts);
    return { terms, line: earlier?.line ?? row.line };
  }

  let sums = 0;
  for (const row of table.rows()) {
    if (isTotals(row)) {
      sums++;
      continue;
    }
    const entry = attempt(row, read);
    if ("error" in entry) {
      throw new ValidationError(`line ${entry.line} of the roster: ${entry.error.message}`, { field: "roster" });
    }
    entries.set(nameKey(entry.terms.name), entry);
  }
  // Shifts under a name such as "Start" would otherwise leave everyone on duty around the clock, with nothing said.
  const unused = table.columns.filter((_, index) => !places.some(({ place }) => place === index));
  const notices = fileNotices(table, mapping, sums).map(({ forProgram }) => forProgram);
  if (unused.length > 0)
    notices.push(`these columns are not used: ${quoted(unused)}; a roster has ${Object.keys(COLUMNS).join(", ")}`);
  return { mechanics: Array.from(entries.values(), ({ terms }) => terms), notices };
}
