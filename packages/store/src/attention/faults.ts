// The `faults` key: what the service has found wrong with its own work, for those who may not read the keys that would show it.
import { toIso } from "@bayline/core";
import { readInfo } from "../reads/info.ts";
import type { Store } from "../store.ts";
import { amend } from "./amend.ts";
import type { Found, Kind } from "./item.ts";

interface Fault {
  kind: string;
  /** Which one of its kind, such as a webhook's name. */
  subject: string;
  message: string;
  since: number;
}

type Which = Pick<Fault, "kind" | "subject">;

function fieldOf({ kind, subject }: Which): string {
  return `${kind} ${subject}`;
}

/** Puts a fault on the list until it is cleared. Any viewer may read its message. */
export async function raiseFault(store: Store, which: Which, message: string): Promise<void> {
  const now = Date.parse((await readInfo(store)).now);
  await amend<Fault>(store, "faults", fieldOf(which), (known) => ({ ...which, message, since: known?.since ?? now }));
}

export function clearFault(store: Store, which: Which): Promise<void> {
  return amend(store, "faults", fieldOf(which), () => undefined);
}

/** They are the whole fleet's, and no one site's. */
async function readFaults(store: Store, sites: string[] | undefined): Promise<Fault[]> {
  const stored = sites ? [] : await store.command((client) => client.hvals(store.key("faults")));
  return stored.map((json) => JSON.parse(json));
}

/** The `find` of a kind whose items are raised and cleared. */
export function faultsOf(kind: string): Kind["find"] {
  return async ({ shared }): Promise<Found[]> => {
    return (await shared(readFaults))
      .filter((fault) => fault.kind === kind)
      .sort((one, other) => one.since - other.since)
      .map(({ subject, message, since }) => ({
        key: subject,
        orderId: null,
        message,
        brief: subject,
        since: toIso(since),
      }));
  };
}
