import { LIMITS, nameSchema, syncOptionsSchema, syncResultSchema, zoneSchema } from "@bayline/core";
import { mappingSchema, overviewSchema, questionSchema } from "@bayline/intake";
import { z } from "zod";

const BASE64 = "must be the file's bytes in base64";

/** A mapping holds names and a few hundred values at most. */
export const MOST_MAPPING_CHARACTERS = 64 * 1024;

export const importBodySchema = z.strictObject({
  file: z
    .string(BASE64)
    .min(1, "is empty")
    .refine((text) => !/[^\w+/=\s-]/.test(text), BASE64)
    .describe(
      `The file's bytes in base64: up to ${(LIMITS.httpBodyBytes * 3) / 4 / 2 ** 20} MiB of any kind that an import reads.`,
    ),
  mapping: z
    .unknown()
    .optional()
    .describe(
      `A mapping, with any of ${Object.keys(mappingSchema.shape).join(", ")}. Default: the one last used for a file with these columns.`,
    ),
  timezone: zoneSchema.optional().describe("For a mapping that names none. Default: the service's own."),
  source: nameSchema
    .optional()
    .describe("Names the system that the file comes from. Default: the one that is remembered with the mapping."),
  dryRun: syncOptionsSchema.shape.dryRun,
});

export const syncBodySchema = importBodySchema.extend(syncOptionsSchema.omit({ by: true, source: true }).shape);

const { changes, review, badRows, outcomes, hardDeadlines, missing } = syncResultSchema.shape;
const line = z.int().nullable().describe("Null for a row that is missing, or that an earlier sync left.");
const setBy = z.enum(["mapping", "machine", "file"]);

const readingSchema = z.object({
  format: z.string(),
  encoding: z.string().optional(),
  separator: z.string().optional(),
  sheet: z.string().optional(),
  isExport: z.boolean(),
  columns: z.array(z.object({ column: z.string(), readAs: z.array(z.string()) })),
  timezone: z.object({ name: z.string(), from: setBy }),
  timezones: z.record(z.string(), z.string()),
  dateOrder: z.object({ order: z.string(), from: setBy }).nullable(),
  total: z.int().describe("The rows that were read, good and bad."),
  filtered: z.int().describe("The rows that the mapping's `only` left out."),
  closed: z.int().describe("The closed rows that an import skipped."),
  met: z.record(z.enum(["bands", "statuses"]), z.array(z.string())).describe("The values for which a `*` stood."),
  notices: z.array(z.string()),
  preview: z.array(z.unknown()).describe("The first open orders, as they were read."),
  dryRun: z.boolean(),
  accepted: z.int().describe("The rows that were not rejected."),
  hardDeadlines,
  changes: z.array(changes.element.omit({ index: true }).extend({ line })),
  review: z.array(review.element.omit({ index: true }).extend({ line })),
  badRows: z.array(
    badRows.element
      .omit({ index: true })
      .extend({ line: z.int(), orderId: z.string().optional(), vehicle: z.string().optional() }),
  ),
  overview: overviewSchema,
  missing,
  differing: z
    .array(z.object({ line: z.int(), orderId: z.string(), fields: z.array(z.string()) }))
    .describe("The rows that an import leaves, and a sync would act on."),
});

function answerOf(result: z.ZodObject): z.ZodType<object> {
  return z.object({
    mapping: z.record(z.string(), z.unknown()).describe("The mapping that was used."),
    remembered: z.boolean().describe("No mapping was given, and an earlier file's was used."),
    source: z.string().nullable().describe("The source that was given or remembered."),
    knownSources: z.array(z.string()).describe("The sources that have synced before, the latest first."),
    answered: z
      .array(questionSchema)
      .describe("With a result, how the file was read. Each `suggested` is the present answer."),
    questions: z
      .array(questionSchema)
      .describe("If there are any, nothing was written. Answer them in `mapping`, and send it again."),
    draft: z
      .record(z.string(), z.unknown())
      .nullable()
      .describe("With questions, a mapping that has blanks for the answers."),
    result: result.nullable().describe("Each of its lists is cut at 1,000 items."),
    totals: z.record(z.string(), z.int()).describe("The full length of each of those lists."),
  });
}

export const importAnswerSchema = answerOf(
  readingSchema.extend({
    outcomes: z.record(z.enum(["created", "duplicate", "raised", "merged", "rejected"]), z.int()),
  }),
);

export const syncAnswerSchema = answerOf(readingSchema.extend({ outcomes }));
