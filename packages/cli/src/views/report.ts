import { coverageOf, daysLabel, type FleetReport, reportTables } from "@bayline/insight";
import { printDeclared } from "../terminal/declared-table.ts";
import { print, say } from "../terminal/output.ts";
import { paint } from "../terminal/text.ts";

export function printReport(report: FleetReport): void {
  print(paint("bold", `Fleet report, ${daysLabel(report)}`));
  for (const sentence of [coverageOf(report), ...report.notices]) say(sentence);
  for (const table of Object.values(reportTables(report))) {
    if (table.rows.length === 0) continue;
    print("");
    printDeclared(table);
  }
}
