import { isOpen, MINUTE, type Order, timelineOf, unusedInWords } from "@bayline/core";
import type { Explanation } from "@bayline/store";
import type { VNode } from "preact";
import { useReading, useShop } from "../context.ts";
import { pathTo } from "../data/api.ts";
import { ShowButton, TaskButton } from "../parts/button.tsx";
import { BandTag, Flags } from "../parts/card.tsx";
import { addTask } from "../tasks/add.ts";
import { tasksFor } from "../tasks/order.ts";
import type { Task } from "../tasks/task.ts";
import {
  capital,
  count,
  dataInWords,
  dateAndTime,
  dueOf,
  LABELS,
  since,
  sitesOf,
  span,
  standingOf,
  timesAt,
  WHY_SAME_VISIT,
} from "../words.ts";
import { Facts } from "./facts.tsx";
import { Pending } from "./pending.tsx";
import { Reports } from "./reports.tsx";
import { Timeline } from "./timeline.tsx";
import { ElsewhereSign, OpenOrders, useVehicle } from "./vehicle.tsx";

/** A token that is limited to some sites is not told the place in the whole queue. */
function placeOf({ ahead, aheadBySite }: Explanation, seesAll: boolean): string {
  const bySite = aheadBySite.map((place) => `${count(place.ahead)} ahead at ${place.site}`);
  return [...bySite, ...(seesAll && ahead !== null ? [`${count(ahead)} ahead in the whole queue`] : [])].join("; ");
}

function startOf({ order, expectedStart: { at, reason } }: Explanation, now: number): string {
  if (order.state === "assigned") return `When ${order.mechanic} begins`;
  if (order.deferredUntil) return `Not before ${dateAndTime(order.deferredUntil, now)}`;
  if (at === null) return `Unknown: ${reason}`;
  const wait = Date.parse(at) - now;
  return `${wait < MINUTE ? "Now" : `In ${span(wait)} (${dateAndTime(at, now)})`}, ${reason}`;
}

function Place({ explanation, now }: { explanation: Explanation; now: number }): VNode {
  const { session } = useShop();
  const { order, nextRise, laneReason, rankReason } = explanation;
  return (
    <>
      <h3>Why it stands here</h3>
      <p>
        {laneReason} {rankReason}
      </p>
      <Facts
        facts={{
          Lane: capital(order.lane),
          Place: placeOf(explanation, !session.sites),
          "Expected start": order.startedAt === null && startOf(explanation, now),
          "Out of turn": order.sameVisit && WHY_SAME_VISIT,
          "Goes back": order.goesBackAt && `${dateAndTime(order.goesBackAt, now)}, unless it is finished by then`,
          "Moves up": nextRise && `To the ${nextRise.lane} lane in ${span(Date.parse(nextRise.at) - now)}`,
        }}
      />
    </>
  );
}

function Details({ order, now }: { order: Order; now: number }): VNode {
  const deadline = dateAndTime(order.slaDeadline, now);
  return (
    <Facts
      facts={{
        Reported: `${since(order.reportedAt, now)} ago (${dateAndTime(order.reportedAt, now)})`,
        [LABELS.notBefore]: order.notBefore && dateAndTime(order.notBefore, now),
        [order.hardDeadline ? LABELS.hardDeadline : LABELS.slaDeadline]: isOpen(order.state)
          ? `${dueOf(order, now)} (${deadline})`
          : deadline,
        [LABELS.sites]: sitesOf(order) || "Any",
        [LABELS.skills]: order.skills.join(", "),
        Estimate: order.estimatedMinutes !== null && span(order.estimatedMinutes * MINUTE),
        "Already worked": order.workedMinutes > 0 && span(order.workedMinutes * MINUTE),
        [LABELS.severityScore]: order.severityScore !== null && String(order.severityScore),
        [LABELS.defectKey]: order.defectKey,
        Source: order.source,
        "Kept as text": order.unused && unusedInWords(order.unused),
        [LABELS.data]: order.data !== null && dataInWords(order.data),
      }}
    />
  );
}

/** What the job is and where it stands, with its buttons. */
export function OrderLead({ order, tasks }: { order: Order; tasks: Task[] }): VNode {
  const { now } = useShop().snapshot;
  return (
    <>
      <div class="lead">
        <p class="line wraps">
          <b class="vehicle">{order.vehicle}</b>
          <BandTag order={order} />
          <Flags order={order} />
        </p>
        {order.summary && <p>{order.summary}</p>}
        <p class="standing">{standingOf(order, now)}</p>
      </div>
      <div class="actions">
        {tasks.map((task, index) => (
          <TaskButton key={task.verb} task={task} primary={index === 0 && isOpen(order.state)} />
        ))}
      </div>
    </>
  );
}

function OneOrder({ explanation }: { explanation: Explanation }): VNode {
  const shop = useShop();
  const { order, history } = explanation;
  const vehicle = useVehicle(order.vehicle);
  const now = Date.parse(explanation.now);
  return (
    <>
      <OrderLead order={order} tasks={tasksFor(order, shop)} />
      <ElsewhereSign report={vehicle.value} />
      {isOpen(order.state) && <Place explanation={explanation} now={now} />}
      {order.amended && <Reports order={order} />}
      <h3>Details</h3>
      <Details order={order} now={now} />
      <div class="links">
        <ShowButton panel={{ kind: "vehicle", name: order.vehicle }}>Vehicle and past repairs</ShowButton>
        <ShowButton panel={{ kind: "audit", name: order.orderId }}>Audit</ShowButton>
        {order.previousOrderId !== null && (
          <ShowButton panel={{ kind: "order", name: order.previousOrderId }}>Earlier order for this defect</ShowButton>
        )}
      </div>
      <h3>Also open on this vehicle</h3>
      <OpenOrders reading={vehicle} except={order.orderId} />
      {shop.rights.add && (
        <div class="links">
          <TaskButton task={addTask(shop, order.vehicle)} />
        </div>
      )}
      <h3>Timeline</h3>
      <Timeline entries={timelineOf(history, order, timesAt(now))} now={now} />
    </>
  );
}

export function OrderPanel({ orderId }: { orderId: string }): VNode {
  const reading = useReading((api): Promise<Explanation> => api.get(pathTo("orders", orderId, "explanation")));
  return (
    <>
      <Pending reading={reading} />
      {reading.value && <OneOrder key={reading.value.order.vehicle} explanation={reading.value} />}
    </>
  );
}
