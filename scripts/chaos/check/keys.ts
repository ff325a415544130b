import type { Evidence, Report } from "./evidence.ts";
import { isClosed, nearAt, type Replayed, rankedAt } from "./order.ts";
import type { Shop } from "./shop.ts";

type Contents = Map<string, string | number>;

const LANES = ["critical", "escalated", "major", "minor"];

function compare(key: string, stored: Contents, expected: Contents, report: Report): void {
  for (const name of new Set([...stored.keys(), ...expected.keys()])) {
    const [has, should] = [stored.get(name) ?? "absent", expected.get(name) ?? "absent"];
    if (has !== should) report("keys disagree", `${key}: ${name} is ${has}, and the stream makes it ${should}`);
  }
}

/**
 * The scores that a waiting order may have. A step of a head start writes no event, nor does a move to the front from within
 * the escalated lane. The score must have those up to its last change and the last whole sweep, and a sweep that was cut short may have given it later ones.
 */
function scoresOf(order: Replayed, { sweptAt, now, policy }: Evidence): number[] {
  const since = Math.max(Number(order.last.at), sweptAt);
  const steps = [nearAt(order, policy)];
  for (let age = policy.majorEscalatesAfterMs; order.agesFrom + age <= now; age *= 2) steps.push(order.agesFrom + age);
  const times = [since, ...steps.filter((time) => time > since && time <= now)];
  return times.map((time) => LANES.indexOf(order.lane) * 1e13 + rankedAt(order, time, policy));
}

/** Compares the keys that dashboards read with what the stream says that they should hold. */
export function checkKeys(evidence: Evidence, shop: Shop, report: Report): void {
  const { orders } = shop;
  const [status, queue, counts] = [new Map(), new Map(), new Map()] as [Contents, Contents, Map<string, number>];
  const storedQueue = new Map(evidence.queue);
  for (const order of orders.values()) {
    const { orderId, state, band, reportedAt, slaDeadline, sequence } = order;
    if (!evidence.orderIds.has(orderId)) report("lost", `${orderId} is in the stream, and not in orders`);
    if (isClosed(state)) continue;
    status.set(orderId, `${state} ${band} ${reportedAt}`);
    if (state === "waiting") {
      const member = `${slaDeadline}:${String(sequence + 1).padStart(15, "0")}:${orderId}`;
      const scores = scoresOf(order, evidence);
      queue.set(member, scores.find((score) => score === storedQueue.get(member)) ?? (scores[0] as number));
    }
    const { arrivedAt } = shop.truckOf(order).where(evidence.now);
    const sites = order.sites?.length || !arrivedAt ? (order.sites ?? []) : [arrivedAt];
    for (const field of [`${state}:${band}`, ...sites.map((site): string => `${state}:${band}:${site}`)]) {
      counts.set(field, (counts.get(field) ?? 0) + 1);
    }
  }
  for (const orderId of evidence.orderIds) {
    if (!orders.has(orderId)) report("keys disagree", `orders: ${orderId} is not in the stream`);
  }
  for (const { type, orderId = "", reportId = "" } of evidence.events) {
    const kept = type === "merged" ? evidence.reportIds.get(orderId) : undefined;
    if (kept && !kept.includes(reportId)) report("lost", `${orderId} has not kept the report ${reportId}`);
  }
  const storedStatus = Object.entries(evidence.status).map(([orderId, json]): [string, string] => {
    const { state, band, reportedAt } = JSON.parse(json);
    return [orderId, `${state} ${band} ${reportedAt}`];
  });
  const storedCounts = Object.entries(evidence.counts).map(([field, count]): [string, number] => [
    field,
    Number(count),
  ]);
  compare("status", new Map(storedStatus), status, report);
  compare("queue", storedQueue, queue, report);
  compare("counts", new Map(storedCounts), counts, report);
  for (const disagreement of evidence.disagreements) report("keys disagree", disagreement);
}
