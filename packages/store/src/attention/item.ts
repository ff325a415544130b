// What the list of things that need a person is made of.
import { hash } from "node:crypto";
import {
  formatDuration,
  type Mechanic,
  type MechanicTerms,
  MINUTE,
  type OpenState,
  type Order,
  siteOfVehicle,
} from "@bayline/core";
import type { ListOptions } from "../reads/list.ts";
import type { Tally } from "../reads/tallies.ts";
import type { Store } from "../store.ts";

/** No kind reads, counts or lists more items than this, so the list's cost does not grow with the queue. But see `everyCritical`. */
export const MOST_OF_A_KIND = 1000;

const SUMMARY_CHARACTERS = 120;

/** How a program that reads the list again and again wants it. */
export interface Watching {
  /** A slow kind gives what it last found, or else is pending, so that it holds up no other. */
  inHaste?: boolean;
  /** Urgent kinds have no limit. Alerts need that, or a truck grounded now would be hidden by a thousand older ones. */
  everyCritical?: boolean;
}

/** What all kinds look at, read once for them. */
export interface Scene extends Watching {
  store: Store;
  now: number;
  sites: string[] | undefined;
  /** Of the orders that `sites` may take. */
  tallies: Tally[];
  /** The whole roster, with duty and without jobs. */
  roster: Mechanic[];
  /** The best criticals in a state, up to one more than MOST_OF_A_KIND, or else `everyCritical`. */
  criticals(state: OpenState): Promise<Order[]>;
  /** What `reader` gives for `sites`. It is read once, however many kinds ask. */
  shared<Value>(reader: (store: Store, sites: string[] | undefined) => Promise<Value>): Promise<Value>;
}

/** An item as its kind finds it. */
export interface Found {
  /** Tells it from the others of its kind. One whose key changes is a new item, and is alerted anew. */
  key: string;
  orderId: string | null;
  message: string;
  /** A few words that name it among several. */
  brief: string;
  since: string;
  /** Only for an item that a person may take off the list without mending its cause. */
  dismiss?: () => Promise<unknown>;
}

export interface Kind {
  /** Its name on the board. */
  label: string;
  /** What follows its count in a line of text: the noun, and what is wrong. */
  counts: [noun: string, trouble: string];
  /** What it means, and what a person can do. */
  advice: string;
  /** Whether a truck may be standing for it. */
  isUrgent?: true;
  /** Whether alerts send it once, or until it goes. One that is normal is only listed. */
  sent: "once" | "repeatedly" | "never";
  /** It is about orders, and cheap to find with the keys that `list` reads. */
  isOfOrders?: true;
  /** The list that has all its orders, where there is one. */
  list?: Pick<ListOptions, "only" | "state" | "bands">;
  /** The tallies that count it, where some do. Its total is then exact, and when that is 0 nothing is read. */
  tallied?(scene: Pick<Scene, "tallies"> & { roster: readonly MechanicTerms[] }): Tally[];
  /** Its items, worst first. It need give no more than `most`. Undefined, only for a scene `inHaste`, while they are not known. */
  find(scene: Scene, most: number): Promise<Found[] | undefined>;
}

export function digestOf(...parts: unknown[]): string {
  return hash("sha1", JSON.stringify(parts)).slice(0, 12);
}

/** To the minute, since a message is read some time after it is written. */
export function timeSince(time: string | number, now: number): string {
  const ms = now - new Date(time).getTime();
  return ms < MINUTE ? "under a minute" : formatDuration(ms - (ms % MINUTE));
}

/** Users' text on one line, and cut to a length. */
export function oneLine(text: string, most: number = SUMMARY_CHARACTERS): string {
  const characters = [...text.replace(/\s+/g, " ").trim()];
  return characters.length > most ? `${characters.slice(0, most - 1).join("")}…` : characters.join("");
}

/** An item whose sentence names the truck, the site and the defect, and goes on with `trouble`. */
export function aboutOrder(order: Order, since: string, trouble: string, detail?: string | null): Found {
  const { orderId, vehicle, sites, summary, defectKey, outOfService } = order;
  const site = order.takenAt ?? (sites.length === 0 ? siteOfVehicle(order) : sites.join(" or "));
  const truck = `${vehicle}${site === null ? "" : ` at ${oneLine(site)}`}${outOfService ? ", out of service" : ""}`;
  const defect = oneLine(summary ?? defectKey ?? "");
  return {
    key: orderId,
    orderId,
    message: `${truck}: ${defect ? `${defect} (${orderId})` : `order ${orderId}`} ${trouble}.`,
    brief: detail ? `${orderId} (${oneLine(detail)})` : orderId,
    since,
  };
}
