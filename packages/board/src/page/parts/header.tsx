import type { TargetedEvent, VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Navigation } from "../address.ts";
import type { Shop } from "../context.ts";
import type { View } from "../data/feed.ts";
import type { Session } from "../data/session.ts";
import { addTask } from "../tasks/add.ts";
import { timeOfDay } from "../words.ts";
import { Button } from "./button.tsx";
import { Menu } from "./menu.tsx";

interface Props {
  session: Session;
  /** Undefined until the first read is in. */
  shop: Shop | undefined;
  address: Navigation;
  view: View;
  onSignOut(): void;
}

export function Brand(): VNode {
  return (
    <h1 class="brand">
      <img src="icon.svg" alt="" />
      <span>Bayline</span>
    </h1>
  );
}

function SiteFilter({ session, shop, address }: Props): VNode {
  // The choices stay while another site loads, so that arrow keys can run through them.
  const known = useRef<string[]>(session.sites ?? []);
  if (shop) known.current = shop.snapshot.background.sites;
  const [only, ...others] = session.sites ?? [];
  if (only !== undefined && others.length === 0) return <b class="site">{only}</b>;
  return (
    <select
      class="site"
      aria-label="Site"
      value={shop?.site ?? address.site}
      onChange={(event) => address.amend({ site: event.currentTarget.value })}
    >
      <option value="">{session.sites ? "All my sites" : "All sites"}</option>
      {known.current.map((name) => (
        <option key={name} value={name}>
          {name}
        </option>
      ))}
    </select>
  );
}

function Search({ address }: Props): VNode {
  function search(event: TargetedEvent<HTMLFormElement>): void {
    event.preventDefault();
    const name = String(new FormData(event.currentTarget).get("find")).trim();
    if (name === "") return;
    address.show({ kind: "find", name });
    event.currentTarget.reset();
  }
  return (
    <form class="search" onSubmit={search}>
      <input
        type="search"
        name="find"
        aria-label="Find an order or a vehicle"
        aria-keyshortcuts="/"
        placeholder="Order or vehicle"
        autocomplete="off"
        enterkeyhint="search"
      />
    </form>
  );
}

export function Header(props: Props): VNode {
  const { session, shop, view, onSignOut } = props;
  const isStale = view.trouble !== undefined;
  const state = isStale ? "Not live" : view.snapshot ? "Live" : "Loading";
  const criticals = view.snapshot?.stats.bands.critical.waiting;
  const title = `${isStale ? "(not live) " : criticals ? `(${criticals} critical) ` : ""}${shop?.site || session.queue}`;
  useEffect(() => {
    document.title = `${title} · Bayline`;
    return () => {
      document.title = "Bayline";
    };
  }, [title]);
  return (
    <header class="top">
      <Brand />
      <SiteFilter {...props} />
      <Search {...props} />
      {shop?.rights.add && (
        <Button aria-keyshortcuts="a" onClick={() => shop.tasks.begin(addTask(shop))} primary>
          Add order
        </Button>
      )}
      <p class="pulse" data-state={state}>
        <span>{state}</span>
        {view.snapshot && <time>{timeOfDay(view.snapshot.now)}</time>}
      </p>
      <Menu session={session} shop={shop} onSignOut={onSignOut} />
    </header>
  );
}
