import { BANDS, isZone, messageOf, parse, ROW_STATUSES, ValidationError } from "@bayline/core";
import iconv from "iconv-lite";
import { z } from "zod";
import { parseJson } from "../formats/json-values.ts";
import { decode, readBytes } from "../formats/source.ts";
import { byField, FIELDS, type Field } from "./names.ts";

const column = z
  .union([z.string(), z.array(z.string()).min(1), z.null()], {
    error: "must be a column's name, a list of names, or null for none",
  })
  .optional();

const columnsSchema = z.strictObject(byField(() => column));

const BAND = 'must be "minor", "major" or "critical"';
const STATUS = 'must be "open", "on-hold", "completed" or "cancelled"';
const value = z.union([z.string(), z.number(), z.boolean()]);
const zone = z.string().refine(isZone, 'must be a time zone, such as "America/New_York" or "UTC"');

type Value = z.output<typeof value>;

function valuesByColumn(example: string): z.ZodRecord<z.ZodString, z.ZodType<Value | Value[], Value | Value[]>> {
  return z.record(
    z.string(),
    z.union([value, z.array(value).min(1)], { error: `must be a list, such as ["${example}"]` }),
  );
}

/** Every field but those that tell one row from another. */
const fixedSchema = z.partialRecord(
  columnsSchema.keyof().exclude(["orderId", "data", "closedAt"]),
  z.union([value, z.array(z.string())], { error: "must be one value, as a cell would hold it" }),
);

export const mappingSchema = z.strictObject(
  {
    columns: columnsSchema.optional(),
    fixed: fixedSchema.optional(),
    statuses: z.record(z.string(), z.string(STATUS).trim().toLowerCase().pipe(z.enum(ROW_STATUSES, STATUS))).optional(),
    bands: z.record(z.string(), z.string(BAND).trim().toLowerCase().pipe(z.enum(BANDS, BAND))).optional(),
    yesNo: z.record(z.string(), z.boolean("must be true or false")).optional(),
    newValues: z.enum(["ask", "reject"], 'must be "ask" or "reject"').optional(),
    met: z.partialRecord(z.enum(["bands", "statuses"]), z.array(z.string())).optional(),
    had: z.partialRecord(columnsSchema.keyof(), z.array(z.string())).optional(),
    only: valuesByColumn("OPEN").optional(),
    hardDeadlines: valuesByColumn("Annual inspection").optional(),
    timezone: zone.optional(),
    timezones: z.record(z.string(), zone).optional(),
    dateOrder: z.enum(["MDY", "DMY", "YMD"], 'must be "MDY", "DMY" or "YMD"').optional(),
    repeatedHour: z.enum(["earlier", "later"], 'must be "earlier" or "later"').optional(),
    decimal: z.enum([".", ","], 'must be "." or ","').optional(),
    numberMarks: z.enum(["drop", "keep"], 'must be "drop" or "keep"').optional(),
    listSeparator: z.string('must be text, such as ",", or "" for none').optional(),
    sheet: z.string("must be a sheet's name").optional(),
    encoding: z
      .string()
      .refine(iconv.encodingExists, 'must be an encoding, such as "utf-8" or "windows-1252"')
      .optional(),
  },
  { error: "must be a JSON object" },
);

/** How to read one kind of file. Every key is optional. */
export type MappingInput = z.input<typeof mappingSchema>;
export type Mapping = z.output<typeof mappingSchema>;

/** What a draft has where a person must choose. One that is left as it is answers nothing, and is asked again. */
export const BLANKS = {
  column: "<column>",
  fixed: "<one value for every row>",
  bands: "<minor, major or critical>",
  statuses: "<open, on-hold, completed or cancelled>",
  yesNo: "<true or false>",
  dateOrder: "<MDY or DMY>",
  decimal: "<. or ,>",
  numberMarks: "<drop or keep>",
  listSeparator: "<, or ;>",
  sheet: "<sheet>",
  encoding: "<encoding>",
};

function withoutBlanks(input: unknown, depth: number): unknown {
  if (depth === 0 || typeof input !== "object" || input === null || Array.isArray(input)) return input;
  const filled = Object.entries(input).filter(([, value]) => !Object.values(BLANKS).includes(value));
  return Object.fromEntries(filled.map(([key, value]) => [key, withoutBlanks(value, depth - 1)]));
}

export function fixedValue({ fixed }: Mapping, field: Field): unknown {
  return (fixed as Partial<Record<Field, unknown>> | undefined)?.[field];
}

export function isFixed(mapping: Mapping, field: Field): boolean {
  return fixedValue(mapping, field) !== undefined;
}

export function parseMapping(input: unknown): Mapping {
  const { mapping } = parse(
    z.object({ mapping: mappingSchema }),
    { mapping: withoutBlanks(input ?? {}, 2) },
    "a mapping",
  );
  // A value whose blank was left is asked about again, and not taken for a new one in a feed.
  const given = (input ?? {}) as Record<string, object | undefined>;
  const isUnfinished = (setting: "bands" | "statuses" | "yesNo"): boolean =>
    Object.values(given[setting] ?? {}).includes(BLANKS[setting]);
  if ((["bands", "statuses", "yesNo"] as const).some(isUnfinished)) mapping.newValues = "ask";
  const twice = FIELDS.find((field) => isFixed(mapping, field) && mapping.columns?.[field]);
  if (twice === undefined) return mapping;
  throw new ValidationError(`the mapping gives ${twice} both a column and a fixed value: remove one`, {
    field: `mapping.fixed.${twice}`,
  });
}

/** Reads and checks a mapping file. */
export async function loadMapping(path: string): Promise<Mapping> {
  const decoded = decode(await readBytes(path), undefined);
  try {
    if (!decoded) throw new ValidationError("it is not text: a mapping is a JSON file");
    return parseMapping(parseJson(decoded.text).value);
  } catch (error) {
    throw new ValidationError(`${path}: ${messageOf(error)}`, { field: "mapping", cause: error });
  }
}
