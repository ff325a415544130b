// What a token that is limited to some sites may see and touch. For any other token, each check passes without a read.
import { demandsOf, NotFoundError, nameKey, type Order, type RosterEntry } from "@bayline/core";
import { isOpenTo, readRoster } from "@bayline/store";
import { forbidden } from "../http/problem.ts";
import type { Call } from "../http/route.ts";
import type { Caller } from "./gate.ts";

/** Whether `site` is one of `sites`, which when undefined are all. */
export function isAmong(site: string, sites: readonly string[] | undefined): boolean {
  return sites?.some((own: string): boolean => nameKey(own) === nameKey(site)) ?? true;
}

/** The sites asked for, or else all of the caller's. */
export function sitesFor(
  caller: Caller,
  asked: readonly string[] | null | undefined,
  field: string,
): string[] | undefined {
  const foreign = asked?.find((site: string): boolean => !isAmong(site, caller.sites));
  if (foreign !== undefined) {
    throw forbidden(
      `token ${caller.name} is limited to ${caller.sites?.join(", ")}, and can't act for ${foreign}`,
      field,
    );
  }
  return asked?.length ? [...asked] : caller.sites;
}

/** Whether one of the caller's sites may take the order. */
export function isFor({ sites }: Caller, order: Order): boolean {
  return isOpenTo(demandsOf(order), sites?.map(nameKey));
}

/** The same words whether the order is missing or another site's. */
export function noSuchOrder(orderId: string): NotFoundError {
  return new NotFoundError(`there is no order ${orderId}: check the id and the queue`, { field: "orderId" });
}

export async function findMechanic({ store }: Call, name: string | null | undefined): Promise<RosterEntry | undefined> {
  if (!name) return undefined;
  return (await readRoster(store)).find((entry: RosterEntry): boolean => nameKey(entry.name) === nameKey(name));
}

/** A site keeps sight of work that it holds, even when the vehicle moves on or the order is sent elsewhere. */
export async function maySee(call: Call, order: Order): Promise<boolean> {
  const { caller, queue } = call;
  if (isFor(caller, order)) return true;
  const mechanic = await findMechanic(call, order.mechanic);
  if (mechanic) return isAmong(mechanic.site, caller.sites);
  if (order.holder === null) return false;
  const history = await queue.history(order.orderId);
  return history.findLast(({ type }): boolean => type === "claimed" || type === "assigned")?.by === caller.name;
}

export async function visibleOrder(call: Call, orderId: string): Promise<Order> {
  const order = await call.queue.get(orderId);
  if (order === null || !(await maySee(call, order))) throw noSuchOrder(orderId);
  return order;
}

/** An order that several sites share stops being this one's to change once another's mechanic has it. */
export async function requireOwnOrder(call: Call): Promise<void> {
  const { caller, subject } = call;
  if (caller.sites === undefined) return;
  const order = await visibleOrder(call, subject);
  const mechanic = await findMechanic(call, order.mechanic);
  if (mechanic && !isAmong(mechanic.site, caller.sites)) {
    throw forbidden(`order ${order.orderId} is with a mechanic of another site: ask that site`, "orderId");
  }
}

/** A name that is not on the roster belongs to no site, and passes. */
export async function requireOwnMechanic(call: Call, name: string | undefined, field: string): Promise<void> {
  const mechanic = call.caller.sites && (await findMechanic(call, name));
  if (mechanic && !isAmong(mechanic.site, call.caller.sites)) {
    throw forbidden(`${name} is on another site's roster: ask that site, or use another name`, field);
  }
}
