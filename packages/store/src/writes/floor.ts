import { type Band, type Claim, nameKey, type Order, type RosterChange } from "@bayline/core";
import { ITEM, type Named, named, skillKeysOf } from "../names.ts";
import { claimsIn, ordersIn } from "../record.ts";
import type { Moment, Span } from "../reply.ts";
import type { Store } from "../store.ts";
import type { IdleHint } from "./dispatch.ts";

export interface Cause {
  by: string;
  reason?: string | undefined;
}

async function writeRoster(store: Store, verb: string, mechanic: Named, cause: Cause): Promise<RosterChange> {
  const input = { ...cause, verb, mechanic };
  const { result, attachments } = await store.write<{ moment: Moment; released: Span; kept: Span }>("roster", input);
  return {
    released: ordersIn(attachments, result.released, result.moment),
    kept: ordersIn(attachments, result.kept, result.moment),
  };
}

export function addMechanic(
  store: Store,
  mechanic: { name: string; site: string; skills: string[]; bands: Band[]; capacity: number },
  cause: Cause,
): Promise<RosterChange> {
  const entry = {
    ...named(mechanic.name),
    site: mechanic.site,
    siteKey: nameKey(mechanic.site),
    skills: mechanic.skills.join(ITEM),
    skillKeys: skillKeysOf(mechanic.skills),
    bands: mechanic.bands.join(ITEM),
    capacity: mechanic.capacity,
  };
  return writeRoster(store, "add", entry, cause);
}

export function changeDuty(
  store: Store,
  verb: "on" | "off" | "remove",
  name: string,
  cause: Cause,
): Promise<RosterChange> {
  return writeRoster(store, verb, named(name), cause);
}

export interface Assigned {
  claims: Claim[];
  again: boolean;
  idle: IdleHint;
}

/** Hands out work to the whole roster, to that of some sites, or to one mechanic. */
export async function assignOrders(
  store: Store,
  by: string,
  only: { mechanic?: string; sites?: string[] | undefined; site?: string; skills?: string[]; bands?: Band[] },
): Promise<Assigned> {
  const { result, attachments } = await store.write<{ moment: Moment; orders: Span; again: boolean; idle: IdleHint }>(
    "assign",
    {
      by,
      tokenPrefix: store.uniquePrefix(),
      mechanic: only.mechanic && named(only.mechanic),
      rosterSites: only.sites?.map(nameKey).join(ITEM),
      siteKey: only.site && nameKey(only.site),
      skillKeys: only.skills && skillKeysOf(only.skills),
      bands: only.bands?.join(ITEM),
    },
  );
  return { claims: claimsIn(attachments, result.orders, result.moment), again: result.again, idle: result.idle };
}

export async function overrideOrder(
  store: Store,
  override: { id: string; mechanic: string; by: string; reason: string; interrupt?: string },
): Promise<Claim & { interrupted: Order | undefined }> {
  const input = { ...override, mechanic: named(override.mechanic), token: store.uniquePrefix() };
  const { result, attachments } = await store.write<{ moment: Moment; order: Span; interrupted?: Span }>(
    "override",
    input,
  );
  return {
    ...(claimsIn(attachments, result.order, result.moment)[0] as Claim),
    interrupted: result.interrupted && ordersIn(attachments, result.interrupted, result.moment)[0],
  };
}

export async function locateVehicle(
  store: Store,
  vehicle: string,
  where: "away" | "unknown" | { at: string },
  cause: Cause,
): Promise<void> {
  const place = typeof where === "string" ? { where } : { where: "at", site: where.at, siteKey: nameKey(where.at) };
  await store.write("locate", { ...cause, ...place, vehicle, vehicleKey: nameKey(vehicle) });
}
