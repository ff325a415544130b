import { formatDuration, noSuchOrder, type Order, type QueueEvent, rankReasonOf } from "@bayline/core";
import type { Queue } from "@bayline/store";
import { findAhead } from "./ahead.ts";
import { LaneHistory, type LaneSpan } from "./lanes.ts";
import type { Cause, Passing } from "./passing.ts";
import { type Period, type PeriodKind, periodsOf, stagesOf } from "./periods.ts";
import { settleTies } from "./ties.ts";

/** What happened to one order, and why others went first. */
export interface Audit {
  order: Order;
  asOf: string;
  /** What decides its place within its lane, in a sentence or two. */
  rankReason: string;
  /** From its report until it first had a holder, or else until it closed, or else until now. */
  waitedMs: number;
  firstTakenAt: string | null;
  /** The part of that wait that had passed when the queue was told of the order. */
  beforeQueueMs: number;
  /** Its whole time in the queue, period by period. */
  periods: Period[];
  /** Its lanes while it was open and had no holder. */
  lanes: LaneSpan[];
  /** The periods in which it could not be claimed: on hold, not due, pausing after a failure, or parked. */
  holds: Period[];
  holders: Period[];
  ahead: Passing[];
  aheadByCause: Partial<Record<Cause, number>>;
  /** What the record cannot show. */
  caveats: string[];
  history: QueueEvent[];
}

const TAKEN: readonly PeriodKind[] = ["claimed", "assigned"];
const SET_ASIDE: readonly PeriodKind[] = ["hold", "not-due", "failure-pause", "busy-pause", "parked"];

function caveatsOf(
  { order, periods, ahead, aheadByCause }: Omit<Audit, "caveats">,
  lanes: LaneHistory,
  mayBePruned: number | false,
): string[] {
  return [
    mayBePruned &&
      `Closed orders are kept for ${formatDuration(mayBePruned)}, so some that went ahead may no longer be on record.`,
    ahead.some(({ eventId }) => lanes.isBeforeMigration(eventId)) &&
      "Some went ahead before the queue was migrated from Bayline 0.1.0. They are judged by the order of that time, in which majors had no head start.",
    aheadByCause["could-not-take"] &&
      "Events do not say why a claimer could not take it: its site, skills or reserved bands, a visit to another site, or where the vehicle was before this order arrived.",
    order.sites.length > 0 &&
      ahead.some(({ sites }) => sites.length !== 1) &&
      "An order that was open to several sites is listed even though another site may have taken it.",
    periods.at(-1)?.standing === "claimed" &&
      order.state !== "claimed" &&
      "Its last lease has run out, and no event records when.",
  ].filter((caveat): caveat is string => typeof caveat === "string");
}

/** The auditor's answer for one order, from the events. It writes nothing. Throws `NOT_FOUND`. */
export async function audit(queue: Queue, orderId: string): Promise<Audit> {
  const order = await queue.get(orderId);
  const info = await queue.info();
  const { now: asOf, policy, lastEventId } = info;
  const [history, policyEvents] = await Promise.all([queue.history(orderId), queue.policyHistory()]);
  if (order === null || history[0] === undefined) throw noSuchOrder(orderId);
  const now = Date.parse(asOf);
  const reportedAt = Date.parse(order.reportedAt);
  const enqueuedAt = Date.parse(history[0].at);
  const stages = stagesOf(order, history);
  const periods = periodsOf(stages, now);
  const among = (standings: readonly PeriodKind[]): Period[] =>
    periods.filter(({ standing }) => standings.includes(standing));
  const lanes = new LaneHistory(reportedAt, history, policyEvents, info);
  const ahead = await findAhead(queue, order, stages, lanes, lastEventId);
  await settleTies(queue, order, history, ahead);
  const aheadByCause: Audit["aheadByCause"] = {};
  for (const { cause } of ahead) aheadByCause[cause] = (aheadByCause[cause] ?? 0) + 1;
  const firstTakenAt = among(TAKEN)[0]?.from ?? null;

  const answer = {
    order,
    asOf,
    rankReason: rankReasonOf(order, now, policy),
    waitedMs: Math.max(0, Date.parse(firstTakenAt ?? order.closedAt ?? asOf) - reportedAt),
    firstTakenAt,
    beforeQueueMs: Math.max(0, enqueuedAt - reportedAt),
    periods,
    lanes: lanes.spans(among(["waiting", ...SET_ASIDE])),
    holds: among(SET_ASIDE),
    holders: among(TAKEN),
    ahead,
    aheadByCause,
    history,
  };
  // A retention that was once shorter may have removed what today's would keep.
  const retentions = policyEvents.map((event) => JSON.parse(event.policy as string).retentionMs);
  const shortest = Math.min(policy.retentionMs, ...retentions);
  return { ...answer, caveats: caveatsOf(answer, lanes, enqueuedAt <= now - shortest && shortest) };
}
