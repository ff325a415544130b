import {
  ABOUT_BRACKETS,
  bandTable,
  changedSiteTable,
  hardDeadlineTable,
  type Simulation,
  staffingTable,
  visitTable,
  whyNoneIsEnough,
} from "@bayline/simulate";
import { printDeclared } from "../terminal/declared-table.ts";
import { print, printHeading, say } from "../terminal/output.ts";

function printStaffing(staffing: NonNullable<Simulation["staffing"]>): void {
  printHeading(`The fewest mechanics with whom ${staffing.percent}% of every band is on time`);
  printDeclared(staffingTable(staffing));
  const reasons = whyNoneIsEnough(staffing.sites);
  if (reasons.length > 0) say(ABOUT_BRACKETS);
  for (const sentence of reasons) say(sentence, "- ");
}

export function printSimulation({ runs, staffing, assumptions }: Simulation): void {
  printDeclared(bandTable(runs));
  print("Waits are in hours.", "");
  printDeclared(visitTable(runs));
  for (const table of [hardDeadlineTable(runs), changedSiteTable(runs)].filter(({ rows }) => rows.length > 0)) {
    print("");
    printDeclared(table);
  }
  if (staffing) printStaffing(staffing);
  printHeading("Assumptions");
  for (const sentence of assumptions) say(sentence, "- ");
}
