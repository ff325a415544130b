import { LANES, type Lane } from "@bayline/core";
import type { VNode } from "preact";
import { useShop } from "../context.ts";
import { laneListing } from "../listings.ts";
import { count } from "../words.ts";
import { ShowButton } from "./button.tsx";
import { OrderCard } from "./card.tsx";

function LaneColumn({ lane }: { lane: Lane }): VNode {
  const { snapshot } = useShop();
  const orders = snapshot.lanes[lane];
  const waiting = snapshot.stats.lanes[lane];
  const { id, name, about } = laneListing(lane, snapshot.policy);
  return (
    <section class="lane" data-lane={lane} data-empty={orders.length === 0} aria-label={name} tabIndex={-1}>
      <header>
        <h2>{name}</h2>
        <b class="total">
          {count(waiting)}
          <span class="unseen"> waiting</span>
        </b>
        <p>{about}</p>
      </header>
      <ol class="cards">
        {orders.map((order, index) => (
          <li key={order.orderId}>
            <OrderCard order={order} inLane tabIndex={index === 0 ? 0 : -1} />
          </li>
        ))}
        {orders.length === 0 && <li class="empty">Nothing waiting</li>}
        {orders.length > 0 && waiting > orders.length && (
          <li class="more">
            <ShowButton panel={{ kind: "list", name: id }}>See all {count(waiting)}</ShowButton>
          </li>
        )}
      </ol>
    </section>
  );
}

/** An upright tablet has a row for each pair. */
const PAIRS = [LANES.slice(0, 2), LANES.slice(2)];

export function Lanes(): VNode {
  return (
    <div class="lanes">
      {PAIRS.map((pair) => (
        <div key={pair[0]} class="lane-pair">
          {pair.map((lane) => (
            <LaneColumn key={lane} lane={lane} />
          ))}
        </div>
      ))}
    </div>
  );
}
