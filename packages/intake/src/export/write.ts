import { Readable, type Writable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { eventSchema, exportedOrderSchema, type Order, type QueueEvent } from "@bayline/core";
import Papa from "papaparse";
import { guard } from "../formats/formula.ts";
import { isNothing } from "../values/values.ts";
import { workbookOf } from "./workbook.ts";

export const EXPORT_FORMATS = ["csv", "jsonl", "json", "xlsx"] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

type Items<Item> = AsyncIterable<Item> | Iterable<Item>;
type Flat = string | number | boolean | null;

/** One name is written plain, unless a reader could take it for several, for none, or for a broken cell. */
function flatList(names: string[]): Flat {
  const [first] = names;
  if (first === undefined) return null;
  return names.length === 1 && !/[,;|+]|^[[#]/.test(first) && !isNothing(first) ? first : JSON.stringify(names);
}

function flatten(item: object, columns: string[]): Flat[] {
  return columns.map((column) => {
    const value: unknown = (item as Record<string, unknown>)[column] ?? null;
    if (value === null) return null;
    if (column !== "data" && Array.isArray(value) && value.every((name) => typeof name === "string"))
      return flatList(value);
    return column === "data" || typeof value === "object" ? JSON.stringify(value) : (value as Flat);
  });
}

function csvLine(cells: Flat[]): string {
  return `${Papa.unparse([cells.map((cell) => (typeof cell === "string" ? guard(cell) : cell))])}\r\n`;
}

async function* csv(items: Items<object>, columns: string[]): AsyncGenerator<string> {
  yield csvLine(columns);
  for await (const item of items) yield csvLine(flatten(item, columns));
}

async function* jsonl(items: Items<object>): AsyncGenerator<string> {
  for await (const item of items) yield `${JSON.stringify(item)}\n`;
}

async function* json(items: Items<object>): AsyncGenerator<string> {
  let separator = "[\n";
  for await (const item of items) {
    yield separator + JSON.stringify(item);
    separator = ",\n";
  }
  yield separator === "[\n" ? "[]\n" : "\n]\n";
}

async function* xlsx(items: Items<object>, columns: string[]): AsyncGenerator<Buffer> {
  async function* rows(): AsyncGenerator<Flat[]> {
    yield columns;
    for await (const item of items) yield flatten(item, columns);
  }
  yield await workbookOf({ Sheet1: rows() });
}

const WRITERS = { csv, jsonl, json, xlsx };

/** Writes items and returns how many. `output` is left open. */
type Write<Item> = (
  items: Items<Item>,
  output: Writable,
  format?: ExportFormat,
  /** `asFile`: the text is to be saved. A CSV then starts with a byte-order mark, or Excel would garble its accents. */
  options?: { asFile?: boolean | undefined },
) => Promise<number>;

function writerOf(columns: string[]): Write<object> {
  return async (items, output, format = "csv", { asFile } = {}) => {
    if (asFile && format === "csv") output.write("\ufeff");
    let count = 0;
    async function* counted(): AsyncGenerator<object> {
      for await (const item of items) {
        count++;
        yield item;
      }
    }
    await pipeline(Readable.from(WRITERS[format](counted(), columns)), output, { end: false });
    return count;
  };
}

/** If the orders are given in arrival order, ties survive a later import. */
export const writeOrders: Write<Order> = writerOf(Object.keys(exportedOrderSchema.shape));
export const writeEvents: Write<QueueEvent> = writerOf(Object.keys(eventSchema.shape));
