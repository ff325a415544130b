// What the board shows is in its address, so that it can be bookmarked, sent to someone, reloaded and left with Back.
import { useEffect, useState } from "preact/hooks";

const PANEL_KINDS = ["order", "audit", "vehicle", "find", "mechanic", "list", "office"] as const;

/** What the drawer shows. Its address is `?KIND=NAME`. */
export interface Panel {
  kind: (typeof PANEL_KINDS)[number];
  name: string;
}

/** One cursor for each of a list's queries: undefined before its first page, and its total after its last. */
export type Cursors = (string | { total: number | null | undefined } | undefined)[];

const CHOICE_NAMES = ["from", "to", "shop"] as const;

/** What has been chosen within a panel, such as a report's period. */
export type Choices = { [Name in (typeof CHOICE_NAMES)[number]]?: string | undefined };

export interface Address {
  /** Empty for every site. */
  site: string;
  panel: Panel | undefined;
  choices: Choices;
  /** How many panels have been opened, one from another, on the way here. */
  depth: number;
  /** The cursors of each page of a list so far. The last is shown. */
  pages: Cursors[];
}

export interface Navigation extends Address {
  /** With no panel, closes the drawer. */
  show(panel?: Panel): void;
  /** Changes the address without adding a step for Back. */
  amend(change: Partial<Address>): void;
}

function read(): Address {
  const query = new URLSearchParams(location.search);
  const kind = PANEL_KINDS.find((one) => query.get(one));
  const panel = kind && { kind, name: query.get(kind) as string };
  const choices = Object.fromEntries(CHOICE_NAMES.map((name) => [name, query.get(name) ?? undefined]));
  return { site: query.get("site")?.trim() ?? "", panel, choices, depth: 0, pages: [[]], ...history.state };
}

function write(how: "pushState" | "replaceState", { site, panel, choices, depth, pages }: Address): Address {
  const query = new URLSearchParams({ ...(site && { site }), ...(panel && { [panel.kind]: panel.name }) });
  for (const [name, value] of Object.entries(choices)) if (panel && value !== undefined) query.set(name, value);
  history[how]({ depth, pages }, "", String(query) ? `?${query}` : location.pathname);
  return read();
}

function push(panel: Panel | undefined, choices: Choices = {}): Address {
  const { site, depth } = read();
  return write("pushState", { site, panel, choices, depth: panel ? depth + 1 : 0, pages: [[]] });
}

/** A drawer that was opened by its address gets the board beneath it, so that Back closes that one too. */
function arrive(): Address {
  const address = read();
  if (address.panel === undefined || address.depth > 0) return address;
  write("replaceState", { ...address, panel: undefined });
  return push(address.panel, address.choices);
}

export function useAddress(): Navigation {
  const [address, setAddress] = useState(arrive);
  useEffect(() => {
    const follow = (): void => setAddress(read());
    addEventListener("popstate", follow);
    return () => removeEventListener("popstate", follow);
  }, []);
  return {
    ...address,
    show: (panel) => setAddress(push(panel)),
    amend: (change) => setAddress(write("replaceState", { ...read(), ...change })),
  };
}

/** The next person at this screen starts from the whole board. */
export function forgetAddress(): void {
  history.replaceState(null, "", location.pathname);
}
