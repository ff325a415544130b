import {
  anOrderSchema,
  demandsOf,
  type ExpectedStart,
  eventSchema,
  expectedStartSchema,
  formatDuration,
  isAmong,
  isOpen,
  LANES,
  type Mechanic,
  nameKey,
  nextRiseOf,
  type Order,
  obstacleTo,
  Pace,
  playToStart,
  type QueueEvent,
  type Rise,
  rankFactsOf,
  rankReasonOf,
  risesOf,
  toIso,
} from "@bayline/core";
import { z } from "zod";
import aheadScript from "../lua/scripts/ahead.lua";
import type { TimeAndPolicy } from "../reply.ts";
import type { Store } from "../store.ts";
import { readHistory } from "./events.ts";
import { FloorReader } from "./floor.ts";
import { readOrders, readOverdue } from "./orders.ts";
import { rankText, rankTextAt, recountsOf } from "./ranked.ts";
import { flagUnserviceable, readDuties } from "./roster.ts";
import { isOpenTo } from "./tallies.ts";

export const explanationSchema = z.object({
  order: anOrderSchema,
  laneReason: z.string().describe("Why it is in its lane, as a sentence."),
  rankReason: z.string().describe("What decides its place within that lane, in a sentence or two."),
  ahead: z
    .int()
    .nullable()
    .describe("How many waiting orders go before it, in the whole queue. Null unless it is waiting."),
  aheadBySite: z
    .array(z.object({ site: z.string(), ahead: z.int() }))
    .describe("The same among the orders that each of its sites may take."),
  nextRise: z.object({ lane: z.enum(LANES), at: z.iso.datetime() }).nullable(),
  expectedStart: expectedStartSchema,
  history: z.array(eventSchema) as z.ZodType<QueueEvent[]>,
  now: z.iso.datetime(),
});

/** Why an order stands where it does. */
export interface Explanation<Data = unknown> extends z.output<typeof explanationSchema> {
  order: Order<Data>;
}

/** An expected start plays the whole fleet forward, so it is not given for an order that comes after more jobs than this. */
const MOST_JOBS_BEFORE = 5000;

function laneReasonOf(order: Order, { now, policy }: TimeAndPolicy): string {
  if (order.outOfService) return "It is an out-of-service defect, which is always critical.";
  const band = order.severityBand;
  const is = band === order.reportedBand ? `It is ${band}` : `It was retuned from ${order.reportedBand} to ${band}`;
  if (band === "critical") return `${is}, and criticals go first.`;
  if (!isOpen(order.state)) return `${is}, and was in the ${order.lane} lane when it closed.`;
  if (order.front === "part-done") return `${is} and part-done, which puts it at the front of the escalated lane.`;
  if (order.front === "hard-deadline") {
    const left = Date.parse(order.slaDeadline) - now;
    const when = left > 0 ? `is ${formatDuration(left)} away` : "has passed";
    return `${is}, and its hard deadline ${when}, which puts it at the front of the escalated lane.`;
  }
  const rises = risesOf(band, policy);
  const age = now - Date.parse(order.agesFrom);
  const isPlanned = order.agesFrom !== order.reportedAt;
  const waited =
    isPlanned && age < 0
      ? `${is}, and does not age until it comes due`
      : `${is}, and has waited ${formatDuration(Math.max(0, age))}${isPlanned ? " since it came due" : ""}`;
  const rise = (order.lane === band ? rises[0] : rises.find(({ lane }) => lane === order.lane)) as Rise;
  return `${waited}; a ${band} ${order.lane === band ? "first rises" : `joins the ${rise.lane} lane`} after ${formatDuration(rise.age)}.`;
}

function nextRiseFor(order: Order, { now, policy }: TimeAndPolicy): Explanation["nextRise"] {
  const rise = nextRiseOf(rankFactsOf(order), now, policy);
  return rise && isOpen(order.state) ? { lane: rise.lane, at: toIso(rise.at) } : null;
}

async function countAhead(
  store: Store,
  order: Order,
  timeAndPolicy: TimeAndPolicy,
): Promise<Pick<Explanation, "ahead" | "aheadBySite">> {
  if (order.state !== "waiting") return { ahead: null, aheadBySite: [] };
  const { sites } = demandsOf(order);
  const { now, policy } = timeAndPolicy;
  const rank = rankTextAt(order, now, policy);
  // A call for each site, since an order may name many, and each costs a search.
  const countAt = async (siteKeys?: string[]): Promise<number> =>
    (await store.read<number>(aheadScript, { rank, asOf: now, siteKeys })).result;
  const [overdue, all, ...bySite] = await Promise.all([
    readOverdue(store),
    countAt(),
    ...sites.map((site) => countAt([nameKey(site)])),
  ]);
  const recounts = overdue
    .flatMap((stored) => recountsOf(stored, timeAndPolicy))
    .filter((other) => rankText(other.order, other.rank) < rank);
  const recountAt = (siteKeys?: string[]): number =>
    recounts.reduce((sum, other) => sum + (isOpenTo(demandsOf(other.order), siteKeys) ? other.count : 0), 0);
  return {
    ahead: all + recountAt(),
    aheadBySite: sites.map((site, index) => ({
      site,
      ahead: (bySite[index] ?? 0) + recountAt([nameKey(site)]),
    })),
  };
}

/** About how many jobs the fleet will do before an order. Other sites work too while its own get through those ahead of it. */
async function jobsBefore(store: Store, order: Order, ahead: number, roster: readonly Mechanic[]): Promise<number> {
  const { sites } = demandsOf(order);
  const own = roster.filter(({ site }) => sites.length === 0 || isAmong(site, sites));
  const waiting = await store.command((client) => client.zcard(store.key("queue")));
  return Math.min(waiting, (ahead * roster.length) / own.length);
}

async function expectedStartOf(store: Store, order: Order, mostAhead: number): Promise<ExpectedStart> {
  if (order.startedAt !== null) return { at: order.startedAt, reason: "work has begun" };
  const roster = order.state === "waiting" ? await readDuties(store) : [];
  const obstacle = obstacleTo(order, roster);
  if (obstacle !== undefined) return { at: null, reason: obstacle };
  if ((await jobsBefore(store, order, mostAhead, roster)) > MOST_JOBS_BEFORE)
    return { at: null, reason: `the fleet has more than ${MOST_JOBS_BEFORE} jobs to do before it` };
  const pace = new Pace();
  const reader = await FloorReader.open(store, pace);
  return reader.play({ until: reader.now, vehicle: order.vehicle }, ({ floor, orders }) =>
    playToStart(floor, orders.get(order.orderId)?.modelled, pace),
  );
}

export async function explainOrder(store: Store, id: string): Promise<Explanation | null> {
  const { orders, timeAndPolicy } = await readOrders(store, [id]);
  const [order] = orders;
  if (order === undefined) return null;
  const [place, history] = await Promise.all([
    countAhead(store, order, timeAndPolicy),
    readHistory(store, id),
    flagUnserviceable(store, orders),
  ]);
  const atItsSites = place.aheadBySite.reduce((total, { ahead }) => total + ahead, 0);
  const mostAhead = place.aheadBySite.length === 0 ? (place.ahead ?? 0) : Math.min(atItsSites, place.ahead ?? 0);
  return {
    order,
    laneReason: laneReasonOf(order, timeAndPolicy),
    rankReason: rankReasonOf(order, timeAndPolicy.now, timeAndPolicy.policy),
    ...place,
    nextRise: nextRiseFor(order, timeAndPolicy),
    expectedStart: await expectedStartOf(store, order, mostAhead),
    history,
    now: toIso(timeAndPolicy.now),
  };
}
