import type { Mechanic, Order, Plan } from "@bayline/core";
import type { VNode } from "preact";
import { isOwn, useReading, useShop } from "../context.ts";
import { pathTo } from "../data/api.ts";
import { usePlan } from "../data/plan.ts";
import { dateAndTime } from "../words.ts";
import { OrderCard } from "./card.tsx";

/** Enough to see past a weekend. */
const DAYS = 3;
const MOST_JOBS = 3;

/** The plan may be some minutes old, so the order is read afresh, and is left out once someone has taken or closed it. */
function LikelyJob({ job: { orderId, startsAt }, plan }: { job: Plan["jobs"][number]; plan: Plan }): VNode | null {
  const { now } = useShop().snapshot;
  const order = useReading((api): Promise<Order> => api.get(pathTo("orders", orderId))).value;
  if (order?.state !== "waiting" && order?.state !== "deferred") return null;
  // The plan counts on a truck coming as soon as it is called, but its job is not handed out before it has.
  const isElsewhere = plan.bringIn.some(({ orderIds, away, from }) => orderIds.includes(orderId) && (away || from));
  const soonest = isElsewhere ? "Once its truck is here" : "Now";
  return (
    <li>
      <p class="quiet">{Date.parse(startsAt) <= now ? soonest : `About ${dateAndTime(startsAt, now)}`}</p>
      <OrderCard order={order} />
    </li>
  );
}

export function LikelyNext({ me }: { me: Mechanic }): VNode | null {
  const { session } = useShop();
  const inHand = me.jobs.map(({ orderId }) => orderId);
  const plan = usePlan({ site: me.site, days: DAYS }, JSON.stringify([inHand, me.onDuty])).value;
  const coming = plan?.jobs.filter((job) => isOwn(session, job.mechanic) && !job.inHand) ?? [];
  // A job that goes back at a shift's end may be planned for them twice.
  const jobs = coming.filter((job) => job === coming.find(({ orderId }) => orderId === job.orderId));
  if (plan === undefined || jobs.length === 0) return null;
  return (
    <section class="own-job likely-next" aria-label="Likely next">
      <h3>Likely next</h3>
      <ol class="cards">
        {jobs.slice(0, MOST_JOBS).map((job) => (
          <LikelyJob key={job.orderId} job={job} plan={plan} />
        ))}
      </ol>
      <p class="quiet">These are not yours yet, and a new critical will move them.</p>
    </section>
  );
}
