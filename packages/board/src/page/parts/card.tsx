import { isOpen, nextRiseOf, type Order, rankFactsOf, siteOfVehicle, waitsForVehicle } from "@bayline/core";
import type { VNode } from "preact";
import { useShop } from "../context.ts";
import { capital, dueOf, isLate, since, sitesOf, span, standingOf } from "../words.ts";

interface Props {
  order: Order;
  /** In its lane, the heading already gives its state, and its band unless it has risen. */
  inLane?: boolean;
  tabIndex?: number;
}

/** A longer name, such as a VIN, needs smaller type or more room, or it would be broken. */
export function hasLongName({ vehicle }: Order): boolean {
  return vehicle.length > 12;
}

export function VehicleName({ order }: Props): VNode {
  return (
    <b class="vehicle" data-long={hasLongName(order)}>
      {order.vehicle}
    </b>
  );
}

export function BandTag({ order, inLane = false }: Props): VNode {
  const band = `${capital(order.severityBand)}${inLane && order.lane !== order.severityBand ? ", moved up" : ""}`;
  return (
    <span class="tag" data-tone={order.outOfService && isOpen(order.state) ? "solid" : order.severityBand}>
      {order.outOfService ? "Out of service" : band}
    </span>
  );
}

export function GroundedTag({ order }: Props): VNode | null {
  if (!order.groundedElsewhere) return null;
  return (
    <span class="tag grounded" data-tone="solid">
      Out of service: another site's order
    </span>
  );
}

export function Flags({ order }: Props): VNode {
  const flags: [text: string, tone: string | undefined, applies: boolean][] = [
    ["Stuck", "critical", order.stuck],
    ["Not started in time", "critical", order.startOverdue],
    ["Hard deadline", order.front === "hard-deadline" ? "major" : undefined, order.hardDeadline],
    ["Part done", "major", order.partDone],
    [`Truck is in at ${siteOfVehicle(order)}`, undefined, siteOfVehicle(order) !== null && order.state !== "assigned"],
    [`Clash: ${order.clashSites.join(" and ")}`, "warning", order.clashSites.length > 0],
    ["Another site's turn", undefined, order.vehicleDueElsewhere],
    ["Nobody can take", "warning", order.unserviceable],
    [waitsForVehicle(order) ? "Vehicle away" : "Road call", undefined, order.vehicleAway],
  ];
  return (
    <>
      {flags
        .filter(([, , applies]) => applies && isOpen(order.state))
        .map(([text, tone]) => (
          <span key={text} class="tag" data-tone={tone}>
            {text}
          </span>
        ))}
    </>
  );
}

/** The job and then the order's number, on one line. If they don't fit, the number is what is cut. */
export function JobLine({ order }: Props): VNode {
  return (
    <span class="summary">
      {order.summary} <span class="number">{order.orderId}</span>
    </span>
  );
}

/** Planned work has no age yet. */
function isStillPlanned({ agesFrom, reportedAt }: Order, now: number): boolean {
  return agesFrom !== reportedAt && Date.parse(agesFrom) > now;
}

function Clocks({ order }: Props): VNode {
  const { now, policy } = useShop().snapshot;
  const rise = nextRiseOf(rankFactsOf(order), now, policy);
  return (
    <>
      <span class={isLate(order, now) ? "late" : undefined}>{dueOf(order, now)}</span>
      <Flags order={order} />
      {rise && <span class="rise">Moves up in {span(rise.at - now)}</span>}
    </>
  );
}

export function OrderCard({ order, inLane = false, tabIndex }: Props): VNode {
  const { snapshot, site, show } = useShop();
  const open = isOpen(order.state);
  return (
    <button
      type="button"
      class="card"
      data-order={order.orderId}
      data-lane={open ? order.lane : undefined}
      tabIndex={tabIndex}
      onClick={() => show({ kind: "order", name: order.orderId })}
    >
      <span class="line wraps">
        <VehicleName order={order} />
        <span class="line rest">
          {(!inLane || order.outOfService || order.lane !== order.severityBand) && (
            <BandTag order={order} inLane={inLane} />
          )}
          {open && !isStillPlanned(order, snapshot.now) && (
            <span class="age">
              <span class="unseen">age </span>
              {since(order.agesFrom, snapshot.now)}
            </span>
          )}
        </span>
      </span>
      <GroundedTag order={order} />
      {order.summary && <span class="defect">{order.summary}</span>}
      <span class="line wraps">
        <span class="number">{order.orderId}</span>
        {!(inLane && site) && <span class="where">{sitesOf(order)}</span>}
      </span>
      {!inLane && <span class="standing">{standingOf(order, snapshot.now)}</span>}
      {open && (
        <span class="line wraps clocks">
          <Clocks order={order} />
        </span>
      )}
    </button>
  );
}

export function Cards({ orders }: { orders: readonly Order[] }): VNode {
  return (
    <ol class="cards">
      {orders.map((order) => (
        <li key={order.orderId}>
          <OrderCard order={order} />
        </li>
      ))}
    </ol>
  );
}
