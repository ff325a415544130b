import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Panel } from "../address.ts";
import type { Shop } from "../context.ts";
import type { Session } from "../data/session.ts";
import { CLOSED } from "../listings.ts";
import { officePagesFor } from "../office/pages.ts";
import { switchTheme } from "../theme.ts";
import { ROLES } from "../words.ts";
import { Button } from "./button.tsx";
import { Modal } from "./modal.tsx";

interface Props {
  session: Session;
  /** Undefined until the first read is in. Signing out must work even so. */
  shop: Shop | undefined;
  onSignOut(): void;
}

function Places({ shop, onGo }: { shop: Shop; onGo(): void }): VNode {
  const places: [title: string, panel: Panel][] = [
    [CLOSED.name, { kind: "list", name: CLOSED.id }],
    ...officePagesFor(shop.rights).map(({ id, title }): [string, Panel] => [title, { kind: "office", name: id }]),
  ];
  function go(panel: Panel): void {
    onGo();
    shop.show(panel);
  }
  return (
    <nav class="places" aria-label="More of the board">
      {places.map(([title, panel]) => (
        <Button key={title} onClick={() => go(panel)}>
          {title}
        </Button>
      ))}
    </nav>
  );
}

export function Menu({ session, shop, onSignOut }: Props): VNode {
  const [isOpen, setOpen] = useState(false);
  const close = (): void => setOpen(false);
  return (
    <>
      <Button aria-haspopup="dialog" onClick={() => setOpen(true)}>
        Menu
      </Button>
      {isOpen && (
        <Modal kind="sheet" label="Menu" onClose={close}>
          <h2>Menu</h2>
          {shop && session.role !== "mechanic" && <Places shop={shop} onGo={close} />}
          <p>
            Signed in as <b>{session.name}</b>, who {ROLES[session.role].can}
            {session.sites && ` at ${session.sites.join(" and ")}`}. The queue is <b>{session.queue}</b>.
          </p>
          <p class="quiet keys">
            <kbd>/</kbd> searches, <kbd>a</kbd> adds an order, and the arrow keys move through the lanes.
          </p>
          <div class="actions">
            <Button onClick={switchTheme}>Switch light and dark</Button>
            <Button onClick={onSignOut}>Sign out</Button>
            <Button onClick={close}>Close</Button>
          </div>
        </Modal>
      )}
    </>
  );
}
