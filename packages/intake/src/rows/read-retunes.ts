import { type Band, orderIdSchema, parse, ValidationError } from "@bayline/core";
import { type MappingInput, parseMapping } from "../columns/mapping.ts";
import { type Field, holdsNewBand } from "../columns/names.ts";
import { Sheet } from "../columns/sheet.ts";
import { openTable } from "../formats/open-table.ts";
import type { Source } from "../formats/source.ts";
import type { Row } from "../formats/table.ts";
import { codeOf } from "../values/codes.ts";
import { byValue, readBand } from "../values/values.ts";
import { attempt, type BadRow } from "./read-orders.ts";
import { fileNotices } from "./summary.ts";

export interface RetuneFile {
  /** One for each order, in file order. */
  changes: { orderId: string; severityBand: Band }[];
  badRows: BadRow[];
  /** What the person retuning should know of how the file was read. */
  notices: string[];
}

const NEEDED: Field[] = ["orderId", "severityBand"];

/** Reads a file of order ids and their new bands, in any form that `readOrders` reads. */
export async function readRetunes(
  source: Source,
  options: { mapping?: MappingInput | undefined } = {},
): Promise<RetuneFile> {
  const mapping = parseMapping(options.mapping);
  const table = await openTable(source, mapping, NEEDED);
  // Beside a "New band", a plain "Band" is the old one.
  const newBand = table.columns.find(holdsNewBand);
  const columns = { ...(newBand !== undefined && { severityBand: newBand }), ...mapping.columns };
  const sheet = new Sheet(table, { ...mapping, columns }, NEEDED, [["orderId"], ["severityBand"]]);
  const bands = byValue(mapping.bands);
  const seen = new Map<string, { line: number; severityBand: Band }>();
  const badRows: BadRow[] = [];

  function add(row: Row): undefined {
    const orderId = parse(orderIdSchema, codeOf(sheet, row, "orderId"), "orderId");
    const severityBand = readBand(sheet.cell(row, "severityBand"), bands);
    const earlier = seen.get(orderId);
    if (!earlier) seen.set(orderId, { line: row.line, severityBand });
    else if (earlier.severityBand !== severityBand) {
      const message = `line ${earlier.line} already makes this order ${earlier.severityBand}: remove one of the two`;
      throw new ValidationError(message, { field: "severityBand" });
    }
  }

  let sums = 0;
  for (const row of table.rows()) {
    if (sheet.isTotals(row)) sums++;
    else if (sheet.passes(row)) {
      const bad = attempt(row, add);
      if (bad) badRows.push(bad);
    }
  }
  const changes = Array.from(seen, ([orderId, { severityBand }]) => ({ orderId, severityBand }));
  return { changes, badRows, notices: fileNotices(table, mapping, sums).map(({ forProgram }) => forProgram) };
}
