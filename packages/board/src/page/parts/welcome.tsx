import { OPEN_STATES } from "@bayline/core";
import type { VNode } from "preact";
import { useShop } from "../context.ts";
import type { Snapshot } from "../data/snapshot.ts";
import { handedOver, useDroppedFile } from "../office/spreadsheet/dropped.ts";
import { addTask } from "../tasks/add.ts";
import { anyOf } from "../words.ts";
import { ShowButton, TaskButton } from "./button.tsx";

export function hasNoOrders({ stats }: Snapshot): boolean {
  return OPEN_STATES.every((state) => stats[state] === 0);
}

const SPREADSHEET = { kind: "office", name: "spreadsheet" } as const;

/** In place of four empty lanes. */
export function Welcome(): VNode {
  const shop = useShop();
  const sites = shop.site ? [shop.site] : shop.session.sites;
  function onFile(file: File): void {
    handedOver.file = file;
    shop.show(SPREADSHEET);
  }
  useDroppedFile(shop.rights.orders && !shop.address.panel && !shop.tasks.form ? onFile : undefined);
  return (
    <section class="lanes welcome" aria-label="No open orders" tabIndex={-1}>
      <h2>No open orders{sites && ` at ${anyOf(sites)}`}</h2>
      {shop.rights.orders && (
        <>
          <p>
            Drop your list of work orders here, as a spreadsheet or an export. You will see a preview before anything is
            added.
          </p>
          <div class="actions">
            <ShowButton panel={SPREADSHEET} primary>
              Bring a spreadsheet
            </ShowButton>
            <TaskButton task={{ ...addTask(shop), verb: "Add one order", title: "Add one order" }} />
          </div>
        </>
      )}
    </section>
  );
}
