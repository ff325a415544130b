import { counted } from "@bayline/core";
import type { ColumnUse, FileSummary, ImportResult } from "@bayline/intake";
import { print, say } from "../terminal/output.ts";
import { printFacts, printTable } from "../terminal/table.ts";
import { figure } from "../terminal/text.ts";

function describeForm({ format, encoding, separator, sheet, isExport }: FileSummary): string {
  const parts = [
    format,
    encoding,
    separator && `separated by ${separator === "\t" ? "tabs" : `"${separator}"`}`,
    sheet && `sheet "${sheet}"`,
    isExport && "a Bayline export",
  ];
  return parts.filter(Boolean).join(", ");
}

function describeUse({ readAs }: ColumnUse): string {
  const names: Record<string, string> = { data: "kept in data", only: "chooses rows" };
  return readAs.map((field) => names[field] ?? field).join(", ") || "not used";
}

function describeOutcomes({ dryRun, total, accepted, outcomes }: ImportResult): string {
  const rows = counted(total, "row");
  const bad = `${figure(outcomes.rejected)} rejected`;
  if (dryRun) return `Dry run of ${rows}: ${figure(accepted)} good, ${bad}. Nothing was written.`;
  const rest = { "already known": outcomes.duplicate, raised: outcomes.raised, merged: outcomes.merged };
  const some = Object.entries(rest).flatMap(([name, total]) => (total ? [`${figure(total)} ${name}`] : []));
  const changed = outcomes.created + outcomes.raised + outcomes.merged > 0;
  return `Read ${rows}: ${[`${figure(outcomes.created)} added`, ...some, bad].join(", ")}.${changed ? "" : " Nothing changed."}`;
}

/** How a file was read. */
export function printReading(result: FileSummary): void {
  const { columns, timezone, timezones, dateOrder, filtered, closed } = result;
  if (columns.length > 0) {
    printTable(columns, [
      { title: "COLUMN", value: ({ column }) => column, shrinksTo: 20 },
      { title: "READ AS", value: describeUse },
    ]);
    print("");
  }
  printFacts([
    ["File", describeForm(result)],
    [
      "Time zone",
      `${timezone.name} (${timezone.from === "machine" ? "this machine's" : "as given"}), where a time has no offset`,
    ],
    [
      "Sites' zones",
      Object.entries(timezones)
        .map(([site, zone]) => `${site}: ${zone}`)
        .join(", ") || false,
    ],
    [
      "Date order",
      dateOrder && `${dateOrder.order} (${dateOrder.from === "file" ? "from the file's dates" : "as given"})`,
    ],
    ["Left out", filtered > 0 && `${counted(filtered, "row")}, by the mapping's "only"`],
    ["Skipped", closed > 0 && counted(closed, "closed row")],
  ]);
  print("");
}

const MOST_DIFFERING = 20;

export function printImport(result: ImportResult): void {
  printReading(result);
  say(describeOutcomes(result));
  const { differing } = result;
  if (differing.length === 0) return;
  print("");
  printTable(differing.slice(0, MOST_DIFFERING), [
    { title: "LINE", value: ({ line }) => line },
    { title: "ORDER", value: ({ orderId }) => orderId },
    { title: "DIFFERS IN", value: ({ fields }) => fields.join(", "), shrinksTo: 20 },
  ]);
  if (differing.length > MOST_DIFFERING) print(`… and ${figure(differing.length - MOST_DIFFERING)} more`);
  const differ = differing.length === 1 ? "differs from its order" : "differ from their orders";
  say(
    `${counted(differing.length, "row")} ${differ}. An import only adds and raises: "bayline sync" makes the queue follow the file.`,
  );
}
