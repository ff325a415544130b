import { counted } from "@bayline/core";
import type { ColumnUse, FileSummary } from "@bayline/intake";
import { print } from "../terminal/output.ts";
import { printFacts, printTable } from "../terminal/table.ts";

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
