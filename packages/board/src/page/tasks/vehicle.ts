import type { Shop } from "../context.ts";
import { pathTo, type Query } from "../data/api.ts";
import type { Attempt } from "../data/attempt.ts";
import { likeliestSite } from "./details.ts";
import type { Field, Values } from "./fields.ts";
import type { Task } from "./task.ts";

function locate(attempt: Attempt, vehicle: string, body: unknown): Promise<unknown> {
  return attempt.call("PUT", pathTo("vehicles", vehicle, "whereabouts"), { body });
}

export function arrivalTask(vehicle: string, shop: Shop): Task {
  async function send(attempt: Attempt, { at }: Values): Promise<string> {
    await locate(attempt, vehicle, { at });
    return `${vehicle} is at ${at}.`;
  }
  const fields = [
    { name: "at", label: "Site", initial: likeliestSite(shop), suggestions: shop.snapshot.background.sites },
  ];
  const about =
    "No other site is given its routine orders until someone records that it has left, or it stands idle for a week.";
  const intent = ({ at }: Values): Query => ({ site: at as string });
  return { verb: "It has arrived", confirm: "Save", title: `It has arrived: ${vehicle}`, about, fields, intent, send };
}

export function leavingTask(vehicle: string): Task {
  async function send(attempt: Attempt, { awayUntil }: Values): Promise<string> {
    await locate(attempt, vehicle, awayUntil ? { awayUntil } : "away");
    return `${vehicle} is away.`;
  }
  const about =
    "Its routine orders keep their places, but nobody is given them until it is back, and those not started go back. A critical still goes out.";
  const hint = "Blank: until someone records its arrival.";
  const fields: Field[] = [{ name: "awayUntil", label: "Back by", type: "datetime-local", optional: true, hint }];
  return { verb: "It has left", confirm: "Save", title: `It has left: ${vehicle}`, about, fields, send };
}
