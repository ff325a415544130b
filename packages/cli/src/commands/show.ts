import {
  counted,
  formatDuration,
  isOpen,
  type KeptReport,
  noSuchOrder,
  SAME_VISIT,
  timelineOf,
  unusedInWords,
} from "@bayline/core";
import type { Explanation } from "@bayline/store";
import type { Command } from "commander";
import { addCommand, type SharedOptions } from "../command.ts";
import { withQueue } from "../connection.ts";
import { printHeading, printResult } from "../terminal/output.ts";
import { printFacts } from "../terminal/table.ts";
import { figure } from "../terminal/text.ts";
import { formatTime, TIMES } from "../times.ts";
import { printTimeline } from "../views/events.ts";
import { describeState } from "../views/order.ts";
import { printReports } from "../views/reports.ts";

function when(time: string, now: string): string {
  const ms = Date.parse(time) - Date.parse(now);
  const distance = ms > 0 ? `in ${formatDuration(ms)}` : `${formatDuration(ms)} ago`;
  return `${formatTime(time)} (${Math.abs(ms) < 1000 ? "now" : distance})`;
}

function describeAhead({ ahead, aheadBySite }: Explanation): string | null {
  if (ahead === null) return null;
  const atSites = aheadBySite.map((place) => `${figure(place.ahead)} at ${place.site}`);
  return [`${counted(ahead, "order")} in the whole queue`, ...atSites].join("; ");
}

function describeStart({ expectedStart: { at, reason }, now }: Explanation): string {
  return at === null ? `can't be said, since ${reason}` : `${when(at, now)}, ${reason}`;
}

function printExplanation(explanation: Explanation, reports: KeptReport[]): void {
  const { order, laneReason, rankReason, nextRise, history, now } = explanation;
  const severity = [
    order.severityBand,
    order.severityScore !== null && `score ${order.severityScore}`,
    order.outOfService && "out of service",
    order.reportedBand !== order.severityBand && `reported as ${order.reportedBand}`,
  ];
  const back = order.vehicleAwayUntil === null ? "" : ` until ${formatTime(order.vehicleAwayUntil)}`;
  const whereabouts = order.vehicleAway
    ? `, away${back}`
    : order.vehicleSite === null
      ? ""
      : `, at ${order.vehicleSite}`;
  const visit = order.visitSite === null ? "" : `, on a visit to ${order.visitSite}`;
  printFacts([
    ["Order", order.orderId],
    ["Vehicle", order.vehicle + whereabouts + visit],
    ["Clash", order.clashSites.length > 0 && `${order.clashSites.join(" and ")} each have the vehicle`],
    ["Summary", order.summary],
    ["Severity", severity.filter(Boolean).join(", ")],
    ["State", order.state === "waiting" ? order.state : describeState(order)],
    ["Out of turn", order.sameVisit && `${SAME_VISIT}: its vehicle was in the shop`],
    ["Not started", order.startOverdue && "30 minutes after it was handed out: is its mechanic there?"],
    ["Part done", order.partDone && "a mechanic began it earlier; the history says who"],
    ["Goes back", order.goesBackAt && `${when(order.goesBackAt, now)}, when its mechanic goes off duty`],
    ["Lane", `${order.lane}. ${laneReason}`],
    ["Rank", rankReason],
    ["Ahead of it", describeAhead(explanation)],
    ["Next rise", nextRise && `to the ${nextRise.lane} lane at ${when(nextRise.at, now)}`],
    ["Expected start", isOpen(order.state) && order.startedAt === null && describeStart(explanation)],
    ["Reported", when(order.reportedAt, now)],
    ["Not before", order.notBefore && when(order.notBefore, now)],
    [order.hardDeadline ? "Hard deadline" : "Deadline", when(order.slaDeadline, now)],
    ["Sites", order.sites.join(", ") || "any"],
    ["Skills", order.skills.join(", ")],
    ["Estimate", order.estimatedMinutes !== null && `${order.estimatedMinutes} minutes`],
    ["Already worked", order.workedMinutes > 0 && `${order.workedMinutes} minutes`],
    ["Defect", order.defectKey && `${order.defectKey}, ${counted(order.reports, "report")}`],
    ["Source", order.source],
    ["Kept as text", order.unused && unusedInWords(order.unused)],
    ["Earlier order", order.previousOrderId],
    ["Failures", order.failures > 0 && `${order.failures}${order.stuck ? ": it is stuck, and needs a person" : ""}`],
    ["Data", order.data !== null && JSON.stringify(order.data)],
  ]);
  if (order.amended) {
    printHeading("Reports");
    printReports(reports);
  }
  printHeading("History");
  printTimeline(timelineOf(history, order, TIMES));
}

async function show(id: string, options: SharedOptions): Promise<void> {
  const [explanation, allReports] = await withQueue(options, (queue) =>
    Promise.all([queue.explain(id), queue.reports(id)]),
  );
  if (explanation === null) throw noSuchOrder(id);
  const { order, ...rest } = explanation;
  await printResult(options, { ...order, ...rest, allReports }, () => printExplanation(explanation, allReports));
}

export function registerShow(program: Command): void {
  addCommand(program, "show <id>", {
    summary: "say why an order stands where it does",
    description:
      "Show an order: its lane and why, how many are ahead, its next rise, expected start, reports and history.",
    examples: ["bayline show RO-1", "bayline show RO-1 --json"],
  }).action(show);
}
