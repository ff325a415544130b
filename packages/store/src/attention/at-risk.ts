// The kind that follows from the plan.
import { type AtRisk, DAY, demandsOf, isOpen, MINUTE, nameKey, OPEN_STATES } from "@bayline/core";
import { readManyOrders } from "../reads/orders.ts";
import { readPlan } from "../reads/plan.ts";
import { isOpenTo } from "../reads/tallies.ts";
import type { StoreSettings } from "../store.ts";
import firstHardDeadlineScript from "./first-hard-deadline.lua";
import { aboutOrder, type Found, type Kind, oneLine, type Scene, timeSince } from "./item.ts";

const DAYS = 7;

/** A plan costs far more than the rest of the list, so one serves for a minute. A connection's views share its settings. */
const plans = new WeakMap<StoreSettings, { now: number; startedAt: number; atRisk: Promise<AtRisk[]> }>();

function recentlyAtRisk({ store, now }: Scene): Promise<AtRisk[]> {
  const kept = plans.get(store.settings);
  if (kept && Math.max(Math.abs(now - kept.now), performance.now() - kept.startedAt) < MINUTE) return kept.atRisk;
  const atRisk = readPlan(store, { days: DAYS }).then((plan) => plan.atRisk);
  plans.set(store.settings, { now, startedAt: performance.now(), atRisk });
  atRisk.catch(() => plans.delete(store.settings));
  return atRisk;
}

async function hasHardDeadlines({ store, now, criticals }: Scene): Promise<boolean> {
  const { result: first } = await store.read<number>(firstHardDeadlineScript, {});
  if (first <= now + DAYS * DAY) return true;
  return (await Promise.all(OPEN_STATES.map(criticals))).flat().some(({ hardDeadline }) => hardDeadline);
}

export const AT_RISK: Kind = {
  label: "At risk",
  counts: ["hard deadline", "at risk"],
  advice: "The plan says that these hard deadlines will be missed, or they have been.",
  sent: "once",
  async find(scene: Scene, most: number): Promise<Found[]> {
    const { store, now, sites } = scene;
    if (!(await hasHardDeadlines(scene))) return [];
    const siteKeys = sites?.map(nameKey);
    const risks = (await recentlyAtRisk(scene)).filter((risk) => isOpenTo(risk, siteKeys)).slice(0, most);
    const orders = await readManyOrders(
      store,
      risks.map(({ orderId }) => orderId),
    );
    return risks.flatMap(({ orderId, deadline, reason }) => {
      const order = orders.get(orderId);
      const isStillDue = order?.hardDeadline && isOpen(order.state) && order.slaDeadline === deadline;
      if (!isStillDue || !isOpenTo(demandsOf(order), siteKeys)) return [];
      const due = Date.parse(deadline);
      const trouble =
        due <= now
          ? `missed its hard deadline ${timeSince(due, now)} ago`
          : `will miss its hard deadline, in ${timeSince(now, due)}: ${oneLine(reason, 200)}`;
      // The plan does not say since when it has been at risk, so one that is not yet late gives the time of its report.
      return { ...aboutOrder(order, due <= now ? deadline : order.reportedAt, trouble), key: `${orderId} ${deadline}` };
    });
  },
};
