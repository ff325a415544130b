import { counted, formatDuration } from "@bayline/core";
import { type Audit, CAUSES, type PassingCause, type Standing } from "@bayline/insight";
import { notice, print, printHeading, say } from "../terminal/output.ts";
import { printFacts, printTable } from "../terminal/table.ts";
import { figure } from "../terminal/text.ts";
import { formatTime } from "../times.ts";

const STANDINGS: Partial<Record<Standing, string>> = {
  hold: "on hold",
  "not-due": "not due",
  "failure-pause": "pausing after a failure",
};

function printSummary({ order, rankReason, waitedMs, firstTakenAt, beforeQueueMs, holds }: Audit): void {
  const retuned = order.severityBand === order.reportedBand ? "" : ` (reported ${order.reportedBand})`;
  const end = firstTakenAt ? "until it was first taken" : order.closedAt ? "until it closed, never taken" : "so far";
  const setAsideMs = holds.reduce((total, { ms }) => total + ms, 0);
  printFacts([
    ["Order", `${order.orderId}, vehicle ${order.vehicle}, ${order.severityBand}${retuned}, ${order.state}`],
    ["Reported", formatTime(order.reportedAt)],
    ["Waited", `${formatDuration(waitedMs)} ${end}`],
    ["Of which", beforeQueueMs >= 1000 && `${formatDuration(beforeQueueMs)} before it reached the queue`],
    ["Rank", rankReason],
    ["Set aside", holds.length > 0 && `${formatDuration(setAsideMs)}, in ${counted(holds.length, "period")}`],
  ]);
}

function printAhead({ ahead, aheadByCause }: Audit, limit: number): void {
  printHeading(`Went ahead while it waited: ${counted(ahead.length, "order")}`);
  if (ahead.length === 0) return;
  for (const [cause, orders] of Object.entries(aheadByCause)) {
    say(`${cause}: ${CAUSES[cause as PassingCause]}`, `${figure(orders).padStart(figure(ahead.length).length)}  `);
  }
  // Overrides are what an auditor looks for, so none is left out.
  const shown = ahead.filter(({ override }, index) => limit === 0 || index < limit || override);
  print("");
  printTable(shown, [
    { title: "AT", value: ({ at }) => formatTime(at) },
    { title: "ORDER", value: ({ orderId }) => orderId },
    { title: "LANE", value: ({ lane }) => lane },
    { title: "TAKEN BY", value: ({ takenBy }) => takenBy, shrinksTo: 10 },
    {
      title: "WHY",
      value: ({ cause, override }) =>
        override ? `${cause === "override" ? cause : `${cause}, given`} by ${override.by}: ${override.reason}` : cause,
    },
  ]);
  if (shown.length < ahead.length)
    notice(`${figure(ahead.length - shown.length)} more are not shown. --limit 0 shows all.`);
}

export function printAudit(answer: Audit, limit: number): void {
  printSummary(answer);
  printHeading("Where it stood");
  printTable(answer.periods, [
    { title: "FROM", value: ({ from }) => formatTime(from) },
    { title: "FOR", value: ({ standing, ms }) => (standing === "closed" ? "" : formatDuration(ms)) },
    { title: "STANDING", value: ({ standing }) => STANDINGS[standing] ?? standing },
    { title: "HOLDER", value: ({ holder }) => holder },
    { title: "BY", value: ({ by, override }) => (override ? `${by} (override)` : by), shrinksTo: 10 },
    { title: "REASON", value: ({ reason }) => reason },
  ]);
  if (answer.lanes.length > 0) {
    printHeading("Lanes while it had no holder");
    printTable(answer.lanes, [
      { title: "FROM", value: ({ from }) => formatTime(from) },
      { title: "FOR", value: ({ ms }) => formatDuration(ms) },
      { title: "LANE", value: ({ lane }) => lane },
      { title: "BAND", value: ({ band }) => band },
    ]);
  }
  printAhead(answer, limit);
  if (answer.caveats.length > 0) print("");
  for (const caveat of answer.caveats) say(caveat);
}
