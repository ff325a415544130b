// The kind that follows from the plan.
import { setTimeout as delay } from "node:timers/promises";
import { type AtRisk, DAY, demandsOf, isOpen, MINUTE, nameKey, OPEN_STATES } from "@bayline/core";
import { readManyOrders } from "../reads/orders.ts";
import { readPlan } from "../reads/plan.ts";
import { isOpenTo } from "../reads/tallies.ts";
import type { StoreSettings } from "../store.ts";
import firstHardDeadlineScript from "./first-hard-deadline.lua";
import { aboutOrder, type Found, type Kind, oneLine, type Scene, timeSince } from "./item.ts";

const DAYS = 7;

/** A reader in haste waits only for a plan that is done this soon after it began, as a small queue's is. */
const PATIENCE_MS = 500;
/** While a plan is being made, the one before serves such a reader, unless it is as old as this. */
const STALE_MS = 10 * MINUTE;

interface Planning {
  /** When it began, by the queue's clock and by this process's. */
  now: number;
  startedAt: number;
  atRisk: Promise<AtRisk[]>;
  isDone: boolean;
  /** Its own once it is done, and until then those of the plan before. */
  latest: AtRisk[] | undefined;
}

/** A plan costs far more than the rest of the list, so one serves for a minute. A connection's views share its settings. */
const plannings = new WeakMap<StoreSettings, Planning>();

function planningFor({ store, now, inHaste }: Scene): Planning {
  const kept = plannings.get(store.settings);
  const age = kept ? Math.max(Math.abs(now - kept.now), performance.now() - kept.startedAt) : Infinity;
  if (kept && (age < MINUTE || (inHaste && !kept.isDone))) return kept;
  const atRisk = readPlan(store, { days: DAYS }, store.closing).then((plan) => plan.atRisk);
  const latest = age < STALE_MS ? kept?.latest : undefined;
  const planning: Planning = { now, startedAt: performance.now(), atRisk, isDone: false, latest };
  plannings.set(store.settings, planning);
  atRisk.then(
    (risks) => Object.assign(planning, { isDone: true, latest: risks }),
    () => plannings.delete(store.settings),
  );
  return planning;
}

/** In haste, not even a plan that fails keeps the other kinds from their reader. */
async function recentlyAtRisk(scene: Scene): Promise<AtRisk[] | undefined> {
  const planning = planningFor(scene);
  if (!scene.inHaste) return planning.atRisk;
  const patienceMs = Math.max(0, planning.startedAt + PATIENCE_MS - performance.now());
  await Promise.race([planning.atRisk.catch(() => {}), delay(patienceMs, undefined, { ref: false })]);
  return planning.latest;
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
  async find(scene: Scene, most: number): Promise<Found[] | undefined> {
    const { store, now, sites } = scene;
    if (!(await hasHardDeadlines(scene))) return [];
    const siteKeys = sites?.map(nameKey);
    const risks = (await recentlyAtRisk(scene))?.filter((risk) => isOpenTo(risk, siteKeys)).slice(0, most);
    if (risks === undefined) return undefined;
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
