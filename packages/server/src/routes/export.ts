import type { PassThrough } from "node:stream";
import { setImmediate as letOthersRun } from "node:timers/promises";
import { invalid, type Order, type QueueEvent, refusal, zoneSchema } from "@bayline/core";
import { selectEvents, selectionSchema, selectOrders } from "@bayline/insight";
import {
  EXPORT_FORMATS,
  type ExportFormat,
  eventsForPeople,
  ordersForPeople,
  writeEvents,
  writeOrders,
} from "@bayline/intake";
import { sitesFor } from "@bayline/store";
import { z } from "zod";
import { isFor } from "../access/bounds.ts";
import { eventsFor } from "../access/events.ts";
import { tellOfDeletions } from "../http/deletions.ts";
import { sendDownload } from "../http/download.ts";
import { type Call, type Route, route, untilHungUp } from "../http/route.ts";
import { siteQuerySchema } from "../schemas/inputs.ts";

export const MEDIA_TYPES: Record<ExportFormat, string> = {
  csv: "text/csv; charset=utf-8",
  jsonl: "application/jsonl",
  json: "application/json",
  xlsx: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
};

/** Orders are sorted in memory, and a workbook's bytes are held until it is whole. Only events as text have no limit. */
const MOST_ROWS = 100_000;
const ROWS_A_TURN = 200;

const timeSchema = z.iso.datetime({ offset: true, error: 'must be a time such as "2026-03-01T08:00:00Z"' }).optional();

const querySchema = selectionSchema.pick({ vehicle: true }).extend({
  from: timeSchema.describe("Orders reported, or events written, at or after this time."),
  before: timeSchema.describe("The same, before this time."),
  changedSince: timeSchema.describe("Orders that have had an event at or after this time."),
  ...siteQuerySchema.shape,
  state: selectionSchema.shape.states,
  events: z.boolean("must be true or false").optional().describe("Every change, in place of the orders."),
  format: z.enum(EXPORT_FORMATS, `must be one of ${EXPORT_FORMATS.join(", ")}`).default("csv"),
  timezone: zoneSchema
    .optional()
    .describe("With xlsx, gives a sheet for people: the board's columns, with real dates in this zone."),
});
type Export = Call<unknown, z.output<typeof querySchema>>;

/** Counts a row, and refuses the one that is too many. */
function counterFor({ query: { format, events } }: Export): () => true {
  const most = events && format !== "xlsx" ? Infinity : MOST_ROWS;
  let rows = 0;
  return () => {
    if (++rows <= most) return true;
    throw refusal("exportTooLarge", { most, fitsCsv: events === true });
  };
}

async function* inTurns<Row>(rows: Iterable<Row> | AsyncIterable<Row>): AsyncGenerator<Row> {
  let given = 0;
  for await (const row of rows) {
    if (++given % ROWS_A_TURN === 0) await letOthersRun();
    yield row;
  }
}

async function writeExport(call: Export, output: PassThrough): Promise<void> {
  const { queue, caller, query } = call;
  const { from, before, changedSince, vehicle, state: states, format, timezone } = query;
  if (timezone !== undefined && format !== "xlsx") throw invalid("timezone", "is only for the format xlsx");
  const selection = { from, before, changedSince, vehicle, states };
  const sites = sitesFor(caller, query.site, "site");
  await tellOfDeletions(call, selection, query.events);
  const count = counterFor(call);
  const signal = untilHungUp(call);
  async function* events(): AsyncGenerator<QueueEvent> {
    for await (const event of await selectEvents(queue, selection, { signal })) {
      if ((await eventsFor(queue, [event], sites)).length > 0 && count()) yield event;
    }
  }
  const keep = (order: Order): boolean => isFor({ ...caller, sites }, order) && count();
  if (query.events) {
    if (timezone) output.write(await eventsForPeople(events(), timezone));
    else await writeEvents(inTurns(events()), output, format, { asFile: true });
    return;
  }
  const orders = await selectOrders(queue, selection, { keep, signal });
  if (timezone) output.write(await ordersForPeople(orders, timezone));
  else await writeOrders(inTurns(orders), output, format, { asFile: true });
}

export const EXPORT_ROUTE: Route = route({
  at: "GET /v1/export",
  name: "exportOrders",
  summary: `Orders or events as a file: up to ${MOST_ROWS} orders, or as many events in a workbook.`,
  role: "viewer",
  query: querySchema,
  answers: { 200: "text/csv" },
  handle: (call) => {
    const { events, format } = call.query;
    const file = { name: `${events ? "events" : "orders"}.${format}`, type: MEDIA_TYPES[format] };
    return sendDownload(call.reply, file, (output) => writeExport(call, output));
  },
});
