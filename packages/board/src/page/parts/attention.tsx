import type { Order } from "@bayline/core";
import type { RefObject, VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useShop } from "../context.ts";
import { LANE_HEAD } from "../data/snapshot.ts";
import { CASES, type Concern, casesIn, concernsIn } from "../listings.ts";
import { swapTask } from "../tasks/floor.ts";
import { count, dueOf, isLate, standingOf } from "../words.ts";
import { ShowButton, TaskButton } from "./button.tsx";
import { BandTag, VehicleName } from "./card.tsx";

/** A case is one order in the row beneath the counts. These are its least width, and that of the button for the rest. */
const CASE_REMS = 19;
const MORE_REMS = 6;

function Tile({ concern }: { concern: Concern }): VNode | null {
  const { snapshot, show } = useShop();
  const number = concern.count(snapshot);
  if (number === undefined || (number === 0 && !concern.always)) return null;
  return (
    <button
      type="button"
      class="tile"
      data-tone={number === 0 ? "none" : concern.tone}
      onClick={() => show({ kind: "list", name: concern.id })}
    >
      <b>{count(number) + (concern.isPartial ? "+" : "")}</b> <span>{concern.name}</span>
    </button>
  );
}

function Case({ order }: { order: Order }): VNode {
  const { snapshot, rights, show } = useShop();
  const { now } = snapshot;
  const offer = snapshot.interruptions.find(({ critical }) => critical === order);
  // There is no room here to say whose order puts the truck out of service. The drawer says it.
  const outOfService = order.outOfService || order.groundedElsewhere;
  return (
    <li class="case" data-tone={order.severityBand === "critical" ? "alarm" : "warning"}>
      <button type="button" onClick={() => show({ kind: "order", name: order.orderId })}>
        <span class="line">
          <VehicleName order={order} />
          <BandTag order={{ ...order, outOfService }} />
          {!offer && <span class={isLate(order, now) ? "due late" : "due"}>{dueOf(order, now)}</span>}
        </span>
        <span class="standing">
          {offer ? `All busy: ${offer.mechanic} could leave ${offer.interrupt.vehicle}` : standingOf(order, now)}
        </span>
      </button>
      {offer && rights.floor && <TaskButton task={swapTask(offer)} primary />}
    </li>
  );
}

function useWidthInRems(element: RefObject<HTMLElement | null>): number {
  const [rems, setRems] = useState(0);
  useLayoutEffect(() => {
    const measured = element.current as HTMLElement;
    const measure = (): void =>
      setRems(measured.clientWidth / Number.parseFloat(getComputedStyle(document.documentElement).fontSize));
    measure();
    const observer = new ResizeObserver(measure);
    observer.observe(measured);
    return () => observer.disconnect();
  }, []);
  return rems;
}

/** Nobody scrolls a wall, so the row shows as many as fit, and counts the rest. */
function Cases(): VNode {
  const { snapshot } = useShop();
  const row = useRef<HTMLUListElement>(null);
  const rems = useWidthInRems(row);
  const orders = casesIn(snapshot);
  const room = orders.length * CASE_REMS <= rems ? orders.length : Math.floor((rems - MORE_REMS) / CASE_REMS);
  const shown = orders.slice(0, Math.max(1, room));
  const isCut = snapshot.criticals.length >= LANE_HEAD;
  return (
    <ul class="cases" ref={row}>
      {shown.map((order) => (
        <Case key={`${order.state} ${order.orderId}`} order={order} />
      ))}
      {shown.length < orders.length && (
        <li class="rest-of-cases">
          <ShowButton panel={{ kind: "list", name: CASES.id }}>
            {orders.length - shown.length}
            {isCut && "+"} more
          </ShowButton>
        </li>
      )}
      {orders.length === 0 && <li class="empty">No critical is on hold or in hand</li>}
    </ul>
  );
}

/** Counts of all that may need a person; then the swaps on offer, and the cases that no lane shows. */
export function Attention(): VNode {
  return (
    <section class="attention" aria-label="Needs a person" tabIndex={-1}>
      <div class="tiles">
        {concernsIn(useShop().snapshot).map((concern) => (
          <Tile key={concern.id} concern={concern} />
        ))}
      </div>
      <Cases />
    </section>
  );
}
