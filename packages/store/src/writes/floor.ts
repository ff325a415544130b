import {
  type Band,
  type BaylineError,
  type Claim,
  clockChangesOf,
  type MechanicTerms,
  nameKey,
  type Order,
  type Person,
  type RosterChange,
} from "@bayline/core";
import assignScript from "../lua/scripts/assign.lua";
import locateScript from "../lua/scripts/locate.lua";
import overrideScript from "../lua/scripts/override.lua";
import rosterScript from "../lua/scripts/roster.lua";
import { described, ITEM, named, stamp } from "../names.ts";
import { decodeMechanic, encodeShifts, type StoredMechanic } from "../reads/roster.ts";
import { claimsIn, ordersIn } from "../record.ts";
import type { Slice, TimeAndPolicy } from "../reply.ts";
import type { Store } from "../store.ts";
import type { IdleHint } from "./dispatch.ts";

export interface Cause {
  by: string;
  reason?: string | undefined;
}

async function writeRoster(store: Store, input: object): Promise<RosterChange> {
  type Result = { timeAndPolicy: TimeAndPolicy; mechanic: StoredMechanic; released: Slice; kept: Slice };
  const { result, attachments } = await store.write<Result>(rosterScript, input);
  const kept = ordersIn(attachments, result.kept, result.timeAndPolicy);
  return {
    mechanic: decodeMechanic(result.mechanic, kept),
    released: ordersIn(attachments, result.released, result.timeAndPolicy),
    kept,
  };
}

/** By zone. Working one out takes about a tenth of a second. */
const encodedZones = new Map<string, string>();

/** A zone's changes of clock, as calendar.lua reads them. */
function encodeZone(zone: string): string {
  const text =
    encodedZones.get(zone) ??
    clockChangesOf(zone)
      .map(({ wall, offset }) => stamp(wall) + String(offset).padStart(9))
      .join("");
  encodedZones.set(zone, text);
  return text;
}

/** `zonesSent` spares sending a zone again, for one who adds many mechanics in turn. */
export function addMechanic(
  store: Store,
  { name, site, skills, bands, capacity, shifts }: MechanicTerms,
  { zonesSent = new Set(), ...options }: Cause & { zonesSent?: Set<string> },
): Promise<RosterChange> {
  const mechanic = {
    ...described({ mechanic: name, site, skills }),
    skills: skills.join(ITEM),
    bands: bands.join(ITEM),
    capacity,
    shift: encodeShifts(shifts),
  };
  const zone = shifts[0]?.timezone;
  const isNewZone = zone !== undefined && zonesSent.size < zonesSent.add(zone).size;
  const zoneRules = isNewZone ? { changes: encodeZone(zone), version: process.versions.tz ?? "" } : undefined;
  return writeRoster(store, { ...options, verb: "add", mechanic, zoneRules });
}

export function changeDuty(
  store: Store,
  verb: "on" | "off" | "back" | "remove",
  name: string,
  options: Cause & { until?: number | undefined },
): Promise<RosterChange> {
  return writeRoster(store, { ...options, verb, mechanic: named(name) });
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
  only: { sites?: string[] | undefined } | (Person & { bands?: Band[] | undefined }),
): Promise<Assigned> {
  const takers =
    "mechanic" in only
      ? { mechanic: described(only), bands: only.bands?.join(ITEM) }
      : { rosterSites: only.sites?.map(nameKey).join(ITEM) };
  type Result = { timeAndPolicy: TimeAndPolicy; orders: Slice; again: boolean; idle: IdleHint };
  const input = { by, tokenPrefix: store.uniquePrefix(), ...takers };
  const { result, attachments } = await store.write<Result>(assignScript, input);
  return { claims: claimsIn(attachments, result.orders, result.timeAndPolicy), again: result.again, idle: result.idle };
}

/** `interrupted` are the jobs that went back, in a swap. */
export async function overrideOrder(
  store: Store,
  override:
    | { id: string; person: Person; by: string; reason: string; interrupt?: string; knownFree?: string[] | undefined }
    | { id: string; refusal: BaylineError },
): Promise<Claim & { interrupted: Order[] }> {
  const input =
    "refusal" in override ? override : { ...override, person: described(override.person), token: store.uniquePrefix() };
  type Result = { timeAndPolicy: TimeAndPolicy; order: Slice; interrupted: Slice };
  const { result, attachments } = await store.write<Result>(overrideScript, input);
  return {
    ...(claimsIn(attachments, result.order, result.timeAndPolicy)[0] as Claim),
    interrupted: ordersIn(attachments, result.interrupted, result.timeAndPolicy),
  };
}

type Destination = "away" | "unknown" | { at?: string | undefined; awayUntil?: number | undefined };

function moveTo(where: Destination): object {
  if (typeof where === "string") return { where };
  const { at, awayUntil } = where;
  return at === undefined ? { where: "away", awayUntil } : { where: "at", site: at, siteKey: nameKey(at) };
}

export async function locateVehicle(store: Store, vehicle: string, where: Destination, cause: Cause): Promise<void> {
  await store.write(locateScript, { ...cause, ...moveTo(where), vehicle, vehicleKey: nameKey(vehicle) });
}
