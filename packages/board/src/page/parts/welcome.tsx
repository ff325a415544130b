import { OPEN_STATES } from "@bayline/core";
import type { VNode } from "preact";
import { useShop } from "../context.ts";
import type { Snapshot } from "../data/snapshot.ts";
import { addTask } from "../tasks/add.ts";
import { anyOf } from "../words.ts";
import { ShowButton, TaskButton } from "./button.tsx";

export function hasNoOrders({ stats }: Snapshot): boolean {
  return OPEN_STATES.every((state) => stats[state] === 0);
}

/** In place of four empty lanes. */
export function Welcome(): VNode {
  const shop = useShop();
  const sites = shop.site ? [shop.site] : shop.session.sites;
  return (
    <section class="lanes welcome" aria-label="No open orders" tabIndex={-1}>
      <h2>No open orders{sites && ` at ${anyOf(sites)}`}</h2>
      {shop.rights.orders && (
        <>
          <p>
            Bring the list that you keep now, from a spreadsheet or an export. You will see how it reads before anything
            is added.
          </p>
          <div class="actions">
            <ShowButton panel={{ kind: "office", name: "spreadsheet" }} primary>
              Bring a spreadsheet
            </ShowButton>
            <TaskButton task={{ ...addTask(shop), verb: "Add one order", title: "Add one order" }} />
          </div>
        </>
      )}
    </section>
  );
}
