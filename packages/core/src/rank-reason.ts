import { type HeadStartStep, headStartStepsOf } from "./head-start.ts";
import type { Front } from "./lanes.ts";
import type { Order } from "./order.ts";
import type { Policy } from "./policy.ts";
import { isOpen } from "./states.ts";
import { formatDuration } from "./time.ts";

const BY_REPORT = "In its lane, the earliest report goes first.";
const COUNTS_FOR_MORE = "A major's wait counts for more";

const FRONT_REASONS: Record<Front, { open: string; closed: string }> = {
  "hard-deadline": {
    open: "It goes ahead of other routine work. Among hard deadlines, the earliest goes first.",
    closed: "It ranked by its hard deadline.",
  },
  "part-done": {
    open: "It goes ahead of all other routine work but near hard deadlines. Among part-done orders, the earliest deadline goes first.",
    closed: "It ranked as part-done work.",
  },
};

/** The least wait at which a major ranks no later than an escalated minor that has waited `minorAge`. */
function majorAgeLevelWith(minorAge: number, steps: readonly HeadStartStep[]): number {
  return Math.min(...steps.map(({ age, headStart }) => Math.max(age, minorAge - headStart)));
}

/** What decides an order's place within its lane, in a sentence or two. */
export function rankReasonOf(order: Order, now: number, policy: Policy): string {
  if (order.front) return FRONT_REASONS[order.front][isOpen(order.state) ? "open" : "closed"];
  const byAge = rankReasonByAge(order, now, policy);
  if (!order.hardDeadline || order.severityBand === "critical" || !isOpen(order.state)) return byAge;
  const lead = formatDuration(policy.hardDeadlineLeadMs);
  return `${byAge} From ${lead} before its hard deadline, it goes ahead of other routine work.`;
}

function rankReasonByAge(order: Order, now: number, policy: Policy): string {
  const age = now - Date.parse(order.agesFrom);
  const headStart = Date.parse(order.agesFrom) - Date.parse(order.rankedAt);
  const isPlanned = order.agesFrom !== order.reportedAt;
  const byTime = isPlanned ? "It is planned work, and ranks as if reported when it comes due." : BY_REPORT;
  if (!isOpen(order.state)) {
    if (headStart === 0) return `It ranked by ${isPlanned ? "the time that it came due" : "its report time"}.`;
    return `${COUNTS_FOR_MORE}, so when it closed it ranked as if reported ${formatDuration(headStart)} earlier.`;
  }
  const steps = headStartStepsOf(policy);
  if (steps.length > 0 && order.severityBand === "minor" && order.lane === "escalated") {
    const level = formatDuration(majorAgeLevelWith(age, steps));
    return `${isPlanned ? byTime : "It ranks by its report time."} ${COUNTS_FOR_MORE}, so majors that have waited over ${level} go before it.`;
  }
  if (order.severityBand !== "major") return byTime;
  const present =
    headStart === 0
      ? byTime
      : `${COUNTS_FOR_MORE}, so it ranks level with a minor that has waited ${formatDuration(age + headStart)}.`;
  const next = steps.find((step) => step.age > age);
  if (next === undefined) return present;
  const level = formatDuration(next.age + next.headStart);
  return `${present} Once it has waited ${formatDuration(next.age)}, it will rank with a minor that has waited ${level}.`;
}
