// Rows from the fleet's own system: as JSON from a program, or as a file from a person.
import {
  causeSchema,
  counted,
  LimitError,
  nameKey,
  parse,
  refusal,
  reviewItemSchema,
  type SyncRow,
  sourceChangeSchema,
  syncOptionsSchema,
  syncResultSchema,
  syncRowSchema,
} from "@bayline/core";
import { type MappingInput, parseMapping, syncRows, type Way } from "@bayline/intake";
import { readSources, sitesFor } from "@bayline/store";
import { z } from "zod";
import { producerFor } from "../access/actors.ts";
import { withFileReader } from "../files/file-reader.ts";
import { type Call, type Route, route } from "../http/route.ts";
import {
  importAnswerSchema,
  importBodySchema,
  MOST_MAPPING_CHARACTERS,
  syncAnswerSchema,
  syncBodySchema,
} from "../schemas/files.ts";
import { BY, siteQuerySchema } from "../schemas/inputs.ts";
import { limitWildcards, recall, remember } from "../state/mappings.ts";

const MOST_ROWS = 100_000;
/** Writing out longer lists would hold up other requests. A person reads fewer than a program does. */
const MOST_LISTED = { rows: 10_000, file: 1000 };
const LISTS = ["badRows", "changes", "review", "differing"];

const optionsSchema = syncOptionsSchema.omit({ by: true });
const rowsSchema = z.array(syncRowSchema).max(MOST_ROWS);
const rowsBodySchema = optionsSchema.extend({ rows: z.custom<SyncRow[]>(Array.isArray, "must be a list of rows") });

type FileBody = z.output<typeof syncBodySchema>;

function shortened<Result extends object>(
  result: Result,
  most: number,
): { result: Result; totals: Record<string, number> } {
  const lists = Object.entries(result).filter(([name]) => LISTS.includes(name));
  return {
    result: { ...result, ...Object.fromEntries(lists.map(([name, list]) => [name, list.slice(0, most)])) },
    totals: Object.fromEntries(lists.map(([name, list]) => [name, list.length])),
  };
}

function checkedMapping(given: unknown): MappingInput {
  const mapping = parseMapping(given);
  if (JSON.stringify(mapping).length <= MOST_MAPPING_CHARACTERS) return mapping;
  throw refusal("tooManyAnswers", { kibibytes: MOST_MAPPING_CHARACTERS / 1024 });
}

/** The names of the sources that have synced for this caller's sites, the latest first. */
async function knownSources({ store, caller }: Call<FileBody>): Promise<string[]> {
  const names = (await readSources(store, caller.sites)).flatMap(({ name }) => name ?? []);
  return [...new Map(names.map((name) => [nameKey(name), name])).values()].reverse();
}

function takeFile(call: Call<FileBody>, way: Way): Promise<object> {
  const { body, queue, store, caller } = call;
  const { file: base64, mapping: sent, timezone, ...options } = body;
  const given = sent === undefined || sent === null ? undefined : checkedMapping(sent);
  return withFileReader(Buffer.from(base64, "base64"), async (reader) => {
    const layoutKey = given && options.dryRun ? undefined : await reader.layoutKey();
    const kind = { layoutKey, source: options.source, sites: caller.sites };
    const recalled = given ? undefined : await recall(store, kind);
    // Orders are closed only for a source that the caller has named.
    const source = options.source ?? (options.closeMissing ? undefined : recalled?.source);
    const mapping = { timezone, ...(given ?? recalled?.mapping) };
    const answer = {
      mapping,
      remembered: recalled !== undefined,
      source: source ?? null,
      knownSources: await knownSources(call),
      questions: [],
      answered: [],
      draft: null,
      result: null,
      totals: {},
    };
    const file = await reader.open(way, { newValues: "ask", ...mapping });
    if ("questions" in file) return { ...answer, ...file };
    const { answered, had } = file.forPerson;
    const result = await syncRows(queue, file, { ...options, source, by: caller.name, withOverview: true });
    // The orders are in, whether or not there is room to remember how they were read.
    if (!options.dryRun)
      await remember(store, { ...kind, source }, limitWildcards({ ...mapping, had }, file.summary.met)).catch(() => {});
    return { ...answer, answered, ...shortened({ ...result, preview: file.preview }, MOST_LISTED.file) };
  });
}

export const SYNC_ROUTES: Route[] = [
  route({
    at: "POST /v1/sync",
    name: "sync",
    summary:
      "Make the queue follow the rows of your own system. Bad rows are listed in the answer, and the others are applied.",
    role: "producer",
    plansAfresh: true,
    passes: z.union([rowsSchema, optionsSchema.extend({ rows: rowsSchema })]),
    answers: {
      200: syncResultSchema.extend({
        totals: z.record(z.string(), z.int()).describe("The full length of each list, which is cut at 10,000."),
      }),
    },
    handle: async (call) => {
      const { body } = call;
      const { rows, ...options } = parse(rowsBodySchema, Array.isArray(body) ? { rows: body } : body, "the body");
      if (rows.length > MOST_ROWS) {
        throw new LimitError(
          `there are more than ${counted(MOST_ROWS, "row")}: leave out those long closed, or send a file`,
          { field: "rows" },
        );
      }
      const whole = await producerFor(call).sync(rows, options);
      const { result, totals } = shortened(whole, MOST_LISTED.rows);
      return { ...result, totals };
    },
  }),
  route({
    at: "GET /v1/review",
    name: "getReview",
    summary: "What syncs and imports have left for a person, oldest first.",
    role: "viewer",
    query: siteQuerySchema,
    answers: {
      200: z.object({ items: z.array(reviewItemSchema), total: z.int().describe("`items` is cut at 10,000.") }),
    },
    handle: async ({ queue, caller, query }) => {
      const items = await queue.review({ sites: query.site && sitesFor(caller, query.site, "site") });
      return { items: items.slice(0, MOST_LISTED.rows), total: items.length };
    },
  }),
  route({
    at: "POST /v1/sources/{name}",
    name: "setSource",
    summary: "Hand orders over to a source, whose rows may then change them.",
    role: "shop",
    plansAfresh: true,
    body: sourceChangeSchema.safeExtend(causeSchema.omit(BY).shape),
    answers: { 200: z.object({ handedOver: z.int() }) },
    handle: (call) => {
      const { reason, ...orders } = call.body;
      return producerFor(call).setSource(call.subject, orders, { reason });
    },
  }),
  route({
    at: "POST /v1/files/import",
    name: "importFile",
    summary: "Import a spreadsheet or other file of orders, or learn what is unclear about it.",
    role: "producer",
    plansAfresh: true,
    body: importBodySchema,
    answers: { 200: importAnswerSchema },
    handle: (call) => takeFile(call, "import"),
  }),
  route({
    at: "POST /v1/files/sync",
    name: "syncFile",
    summary: "Make the queue follow a file, or learn what is unclear about it.",
    role: "producer",
    plansAfresh: true,
    body: syncBodySchema,
    answers: { 200: syncAnswerSchema },
    handle: (call) => takeFile(call, "sync"),
  }),
];
