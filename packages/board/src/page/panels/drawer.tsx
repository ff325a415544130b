import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Panel } from "../address.ts";
import { type Shop, useShop } from "../context.ts";
import { findListing } from "../listings.ts";
import { officePagesFor } from "../office/pages.ts";
import { Button } from "../parts/button.tsx";
import { Modal } from "../parts/modal.tsx";
import { AuditPanel } from "./audit.tsx";
import { ListPanel } from "./list.tsx";
import { MechanicPanel } from "./mechanic.tsx";
import { OrderPanel } from "./order.tsx";
import { SearchPanel } from "./search.tsx";
import { VehiclePanel } from "./vehicle.tsx";

interface Props {
  panel: Panel;
  /** Signs that must stay in sight while the drawer covers the board. */
  children: ComponentChildren;
}

interface Content {
  title: string;
  body: VNode;
  isWide?: boolean | undefined;
}

const NOWHERE: Content = { title: "Not found", body: <p>The board has no such page, or none for this sign-in.</p> };

function contentOf({ kind, name }: Panel, { snapshot, rights }: Shop): Content {
  switch (kind) {
    case "order":
      return { title: `Order ${name}`, body: <OrderPanel orderId={name} /> };
    case "audit":
      return { title: `Audit of order ${name}`, body: <AuditPanel orderId={name} /> };
    case "vehicle":
      return { title: `Vehicle ${name}`, body: <VehiclePanel vehicle={name} /> };
    case "find":
      return { title: `Search for ${name}`, body: <SearchPanel match={name} /> };
    case "mechanic":
      return { title: `Mechanic ${name}`, body: <MechanicPanel name={name} /> };
    case "list": {
      const listing = findListing(name, snapshot);
      return listing ? { title: listing.name, body: <ListPanel listing={listing} /> } : NOWHERE;
    }
    case "office": {
      const page = officePagesFor(rights).find(({ id }) => id === name);
      return page ? { title: page.title, body: <page.Body />, isWide: page.isWide } : NOWHERE;
    }
  }
}

export function Drawer({ panel, children }: Props): VNode {
  const shop = useShop();
  const { title, body, isWide } = contentOf(panel, shop);
  const key = `${shop.address.depth} ${title}`;
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => heading.current?.focus(), [key]);
  const close = (): void => shop.show();
  return (
    <Modal kind="drawer" label={title} isWide={isWide} onClose={close}>
      <div class="heading">
        <h2 ref={heading} tabIndex={-1}>
          {title}
        </h2>
        {shop.address.depth > 1 && <Button onClick={() => history.back()}>Back</Button>}
        <Button onClick={close}>Close</Button>
      </div>
      {children}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a panel with no button in it must still scroll by keyboard */}
      <div key={key} class="panel" tabIndex={0}>
        {body}
      </div>
    </Modal>
  );
}
