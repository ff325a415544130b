import { formatDuration, noSuchOrder, rankReasonOf } from "@bayline/core";
import { openArchive, type Queue } from "@bayline/store";
import { firstTakingOf, type Stage, type Standing, stagesOf, waitStart } from "../history/stages.ts";
import { findAhead } from "./ahead.ts";
import { inQueue, periodsOf } from "./periods.ts";
import { PastRanks } from "./ranks.ts";
import type { Audit, Period } from "./schema.ts";
import { settleTies } from "./ties.ts";

const TAKEN: readonly Standing[] = ["claimed", "assigned"];
const SET_ASIDE: readonly Standing[] = ["hold", "not-due", "failure-pause", "busy-pause", "parked"];

function caveatsOf(
  { order, periods, ahead, aheadByCause }: Omit<Audit, "caveats">,
  ranks: PastRanks,
  mayBePruned: number | false,
): string[] {
  return [
    mayBePruned &&
      `Closed orders are kept for ${formatDuration(mayBePruned)}, so some that went ahead may no longer be on record.`,
    ahead.some(({ eventId }) => ranks.isBeforeHeadStarts(eventId)) &&
      "Some went ahead before the queue was migrated from Bayline 0.1.0. They are judged by the order of that time, in which majors had no head start.",
    aheadByCause["could-not-take"] &&
      "Events do not say why a claimer could not take it: its site, skills or reserved bands.",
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
  const [archive, history] = await Promise.all([openArchive(queue), queue.history(orderId)]);
  if (order === null || history[0] === undefined) throw noSuchOrder(orderId);
  const { now: asOf, policy } = archive.info;
  const [now, enqueuedAt] = [Date.parse(asOf), Date.parse(history[0].at)];
  const past = archive.withInferences({ order, events: history });
  const stages = inQueue(stagesOf(past), now);
  const periods = periodsOf(stages);
  const among = (standings: readonly Standing[]): Period[] =>
    periods.filter(({ standing }) => standings.includes(standing));
  const ranks = new PastRanks(archive);
  const ahead = await findAhead(queue, order, stages, ranks, archive);
  await settleTies(archive, order, past.events, ahead);
  const aheadByCause: Audit["aheadByCause"] = {};
  for (const { cause } of ahead) aheadByCause[cause] = (aheadByCause[cause] ?? 0) + 1;
  const taking = firstTakingOf(past);
  const waitsFrom = waitStart(order, (taking ?? (stages.at(-1) as Stage)).event);

  const answer = {
    order,
    asOf,
    rankReason: rankReasonOf(order, now, policy),
    waitedMs: taking?.waitedMs ?? Math.max(0, Date.parse(order.closedAt ?? asOf) - waitsFrom),
    firstTakenAt: taking?.event.at ?? null,
    beforeQueueMs: Math.max(0, enqueuedAt - waitsFrom),
    periods,
    lanes: ranks.lanesOf(stages.filter(({ standing }) => standing === "waiting" || SET_ASIDE.includes(standing))),
    holds: among(SET_ASIDE),
    holders: among(TAKEN),
    ahead,
    aheadByCause,
    history,
  };
  // A retention that was once shorter may have removed what today's would keep.
  const retentions = archive.policyChanges.map((event) => JSON.parse(event.policy as string).retentionMs);
  const shortest = Math.min(policy.retentionMs, ...retentions);
  return { ...answer, caveats: caveatsOf(answer, ranks, enqueuedAt <= now - shortest && shortest) };
}
