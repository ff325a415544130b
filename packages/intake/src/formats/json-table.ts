import { isObject, messageOf, ValidationError } from "@bayline/core";
import { columnKey } from "../columns/names.ts";
import { parseJson } from "./json-values.ts";
import { type Cell, checkWidth, type IsKnown, type Row, type Table } from "./table.ts";

interface Item {
  line: number;
  value?: unknown;
  problem?: string;
}

function isNoValue(line: string): boolean {
  return line === "" || line.startsWith("//") || line.startsWith("#");
}

/** Whether objects follow one another, a line each. One of the first two lines may be broken. */
function isJsonLines(text: string): boolean {
  const head = text.slice(0, 256 * 1024).trim();
  const [first = "", second = ""] = head
    .split(/[\r\n]+/)
    .map((line) => line.trim())
    .filter((line) => !isNoValue(line));
  if (!first.startsWith("{") || second === "") return false;
  return first.endsWith("}") || (second.startsWith("{") && !first.endsWith("["));
}

function* lineItems(text: string): Generator<Item> {
  let line = 0;
  for (const [raw] of text.matchAll(/[^\r\n]*(?:\r\n?|\n|$)/g)) {
    line++;
    const json = raw.trim();
    if (isNoValue(json)) continue;
    try {
      yield { line, value: parseJson(json, line).value };
    } catch (error) {
      yield { line, problem: messageOf(error) };
    }
  }
}

/** A list of orders, one order, or an object around a list, such as `{ "orders": […] }`. */
function documentItems(text: string, isKnown: IsKnown): Item[] {
  const { value, lines } = parseJson(text);
  let list = value;
  if (isObject(value)) {
    const holdsOrders = (member: unknown): boolean => Array.isArray(member) && member.some(isObject);
    const isOrder = Object.keys(value).filter((key) => !holdsOrders(value[key]) && isKnown(key));
    const lists = Object.keys(value).filter((key) => holdsOrders(value[key]));
    if (Array.isArray(value.orders)) list = value.orders;
    else if (lists.length === 0 || isOrder.length > 2) return [{ line: 1, value }];
    else if (lists.length === 1) list = value[lists[0] as string];
    else throw new ValidationError(`the JSON holds several lists (${lists.join(", ")}): name the right one "orders"`);
  }
  const starts = lines.get(list) as number[];
  return (list as unknown[]).map((item, index) => ({ line: starts[index] ?? 1, value: item }));
}

export function readJson(text: string, encoding: string, isKnown: IsKnown): Table {
  const format = isJsonLines(text) ? "jsonl" : "json";
  const document = format === "json" ? documentItems(text, isKnown) : undefined;
  const items = (): Iterable<Item> => document ?? lineItems(text);

  const columns: string[] = [];
  const indexes = new Map<string, number>();
  for (const { value } of items()) {
    if (!isObject(value)) continue;
    for (const name of Object.keys(value)) {
      if (indexes.has(name)) continue;
      // Objects may spell one field in different ways, as long as no object uses two of them.
      const twin = isKnown(name) ? columns.findIndex((other) => columnKey(other) === columnKey(name)) : -1;
      indexes.set(name, twin >= 0 ? twin : columns.push(name) - 1);
      checkWidth(indexes.size);
    }
  }

  function toRow({ line, value, problem }: Item): Row {
    const cells: Cell[] = [];
    if (!isObject(value)) return { line, cells, problem: problem ?? "an order must be a JSON object, in { }" };
    for (const name of Object.keys(value)) {
      const index = indexes.get(name) as number;
      if (index in cells) return { line, cells, problem: `"${name}" is given twice, in two spellings: remove one` };
      cells[index] = value[name];
    }
    return { line, cells };
  }

  function* rows(): Generator<Row> {
    for (const item of items()) yield toRow(item);
  }
  return { form: { format, encoding }, columns, rows };
}
