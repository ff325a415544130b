import type { EventType } from "bayline";
import { HOUR } from "../../../packages/core/src/index.ts";
import { readMark } from "../told.ts";
import type { Profile } from "../workload.ts";
import type { Evidence, Report, StreamEvent } from "./evidence.ts";
import { isClosed, type Replayed } from "./order.ts";
import { isSameVisit, isTakenBackByClock, type Shop } from "./shop.ts";
import type { Step, Turns } from "./turns.ts";

/** What only an order's holder may do, among claimers and mechanics. */
const HOLDERS_STEPS: EventType[] = ["completed", "released", "deferred", "failed", "assigned", "started"];

/** The one thing that a former holder may do: complete, within the hour, a job that the end of their duty took back. */
function isLateCompletion({ order: { takenBack, state }, event, time }: Step): boolean {
  const isFree = state !== "claimed" && state !== "assigned";
  return (
    event.type === "completed" && isFree && takenBack?.mechanic === event.by && time <= takenBack.goesBackAt + HOUR
  );
}

function checkHolder(step: Step, shop: Shop, evidence: Evidence, report: Report): void {
  const { order, event, time, what } = step;
  const [{ state, claim, job }, { type, by }] = [order, event];
  if (type === "enqueued" || (isClosed(state) && type !== "noted")) {
    report("doubled", `${what} when it was already ${state}`);
  } else if (type === "claimed" && state !== "waiting") {
    const holder = claim?.by ?? job?.mechanic;
    report(holder ? "two holders" : "out of order", `${what} while ${state}${holder ? ` by ${holder}` : ""}`);
  } else if (HOLDERS_STEPS.includes(type) && evidence.profileOf(by)) {
    const claimedAt = Number(claim?.at);
    const earlierClaim = shop.clockWasTrue(claimedAt) && (readMark(event.reason)?.leaseEnd ?? Infinity) <= claimedAt;
    if (claim?.by !== by || earlierClaim) report("two holders", `${what}, whose claim had ended`);
  } else if (HOLDERS_STEPS.includes(type) && shop.crew.has(by)) {
    if (job?.mechanic !== by && !isLateCompletion(step)) report("two holders", `${what}, who had lost the job`);
  } else if (type === "lease-expired" && claim && shop.clockWasTrue(Number(claim.at), time)) {
    const leaseEnd = Number(claim.at) + (evidence.profileOf(claim.by) as Profile).leaseMs;
    if (time < leaseEnd) report("two holders", `${what} before the lease of ${claim.by} had run out`);
  }
}

/** A job leaves its mechanic for the end of their duty only when that has come, and never for a report that is no worse. */
function checkTakenBack({ order: { job, last }, event, time, what }: Step, shop: Shop, report: Report): void {
  if (!job || event.type !== "released" || job.goesBackAt <= time || !shop.clockWasTrue(job.givenAt, time)) return;
  if (isTakenBackByClock(event)) report("wrong mechanic", `${what}, though ${job.mechanic} could keep it`);
  else if (last.type === "merged" && last.from === last.band && last.by === event.by && last.at === event.at) {
    report("wrong mechanic", `${what}, for a report that is no worse`);
  }
}

/** Compares what an event says of an open order with what its reports and its past make of it. */
function checkFacts({ order, event, time, what }: Step, skillsBefore: string[] | undefined, report: Report): void {
  const { reportedAt, agesFrom, slaDeadline, hardDeadline, partDone, skills = [], notBefore = 0 } = order;
  const skillsSaid: string[] = JSON.parse(event.after ?? "{}").skills ?? skillsBefore ?? [];
  const facts = [
    ["agesFrom", Number(event.agesFrom ?? reportedAt), agesFrom],
    ["hardDeadline", Number(event.hardDeadline ?? 0), hardDeadline ? slaDeadline : 0],
    ["partDone", event.partDone === "true", partDone],
    ["skills", String(skillsSaid.toSorted()), String(skills.toSorted())],
  ];
  for (const [name, said, should] of facts) {
    if (said !== should) report("wrong facts", `${what} with ${name} ${said}, which should be ${should}`);
  }
  if (event.state === "waiting" && notBefore > time) report("wrong facts", `${what}, and is waiting before its date`);
}

/** Follows the stream from its start, and checks each event against the state that the earlier ones made. */
export function replay(shop: Shop, turns: Turns, evidence: Evidence, report: Report): void {
  function follow(order: Replayed, event: StreamEvent, isKnown: boolean): void {
    const [time, skills] = [Number(event.at), order.skills];
    const what = `event ${event.id}: ${order.orderId} was ${event.type} by ${event.by}`;
    const step = { order, event, time, what, where: shop.truckOf(order).where(time) };
    if (isKnown) checkHolder(step, shop, evidence, report);
    else if (event.type !== "enqueued") report("lost", `${what}, and its enqueue is not in the stream`);
    shop.line.remove(order);
    checkTakenBack(step, shop, report);
    if (event.type === "claimed") turns.checkClaim(step);
    if (event.type === "assigned") turns.checkJob(step);
    shop.follow(order, event);
    if (event.type === "assigned" && isSameVisit(event)) turns.checkVisit(step);
    if (!isClosed(order.state)) checkFacts(step, skills, report);
  }
  for (const event of evidence.events) {
    shop.advanceTo(Number(event.at));
    const known = shop.orders.get(event.orderId ?? "");
    if (event.orderId === undefined) shop.notice(event);
    else follow(known ?? shop.create(event.orderId, event), event, known !== undefined);
  }
}
