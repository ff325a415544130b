import type { KeptReport } from "@bayline/core";
import { formatTime } from "../times.ts";
import { printDated } from "./events.ts";

function describeReport(report: KeptReport): string {
  const facts = [
    report.outOfService ? "out of service" : report.severityBand,
    report.severityScore !== null && `score ${report.severityScore}`,
    `vehicle ${report.vehicle}`,
    report.sites.length > 0 && `for ${report.sites.join(" or ")}`,
    report.skills.length > 0 && `needs ${report.skills.join(" and ")}`,
    report.slaDeadline !== null && `due ${formatTime(report.slaDeadline)}`,
    report.notBefore !== null && `not before ${formatTime(report.notBefore)}`,
    report.estimatedMinutes !== null && `${report.estimatedMinutes} minutes`,
    report.withdrawnAt !== null && "withdrawn",
  ];
  const said = [report.summary, report.data !== null && JSON.stringify(report.data)].filter(Boolean).join(" ");
  return `${report.orderId} (${facts.filter(Boolean).join(", ")})${said && `: ${said}`}`;
}

export function printReports(reports: readonly KeptReport[]): void {
  for (const report of reports) printDated(report.reportedAt, describeReport(report));
}
