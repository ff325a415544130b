import { PassThrough, Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import writeWorkbook from "write-excel-file/node";
import { readOrders, syncFile } from "../src/index.ts";

export const streamOf = (content) => Readable.from([Buffer.from(content)]);

export const importOrders = (queue, source, options = {}) => syncFile(queue, source, { ...options, way: "import" });

function withIsoTimes(row) {
  for (const [field, value] of Object.entries(row.order ?? {}))
    if (value instanceof Date) row.order[field] = value.toISOString();
  return row;
}

/** Reads a whole file, in UTC unless the mapping says otherwise. */
export async function read(content, mapping = {}) {
  const file = await readOrders(streamOf(content), { mapping: { timezone: "UTC", ...mapping } });
  const rows = [];
  for await (const chunk of file.chunks()) rows.push(...chunk.map(withIsoTimes));
  return {
    summary: file.summary,
    rows,
    orders: rows.filter((row) => row.order).map((row) => row.order),
    errors: rows.filter((row) => row.error).map((row) => `${row.line}: ${row.error.message}`),
  };
}

/** What each value of one column becomes: the field's value, or the row's error. */
export async function column(name, values, field, mapping) {
  const lines = values.map((value, index) => `RO-${index},7,minor,"${value.replaceAll('"', '""')}"`);
  const { rows } = await read([`orderId,vehicle,severityBand,${name}`, ...lines].join("\n"), mapping);
  return rows.map((row) => (row.error ? row.error.message : row.order[field]));
}

export function workbook(sheets) {
  return writeWorkbook(Object.entries(sheets).map(([sheet, data]) => ({ sheet, data }))).toBuffer();
}

export async function written(write, items, format) {
  const output = new PassThrough();
  const bytes = buffer(output);
  await write(items, output, format);
  output.end();
  return bytes;
}
