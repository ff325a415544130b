import {
  type Band,
  compareOrders,
  type Duty,
  demandsOf,
  LATEST_TIME,
  type Mechanic,
  type MechanicTerms,
  MINUTE,
  matcherFor,
  nameKey,
  type Order,
  type Shift,
  toIso,
  waitsForVehicle,
  weeklyHoursOf,
} from "@bayline/core";
import mechanicsScript from "../lua/scripts/mechanics.lua";
import swapsScript from "../lua/scripts/swaps.lua";
import { FIELD, ITEM, skillKeysOf, splitList } from "../names.ts";
import { type LuaList, listOf } from "../reply.ts";
import type { Store } from "../store.ts";
import { readAll } from "./orders.ts";

/** An entry of the roster; see mechanics.lua. A script adds `duty`, since that follows from the queue's clock. */
export interface StoredMechanic {
  name: string;
  site: string;
  skills: string;
  bands: string;
  capacity: number;
  shift?: string;
  onDuty?: boolean;
  onUntil?: number;
  offUntil?: number;
  workedMs: number;
  workedFrom?: number;
  duty: { on: boolean; changesAt?: number; hasTimeOff: boolean };
}

function encodeShift(shift: Shift): string {
  const { from, to, startsOn } = weeklyHoursOf(shift);
  return [shift.timezone, shift.hours, shift.days, from, to, startsOn.map(Number).join("")].join(ITEM);
}

/** As calendar.lua reads them. */
export function encodeShifts(shifts: readonly Shift[]): string | undefined {
  return shifts.map(encodeShift).join(FIELD) || undefined;
}

function decodeShift(text: string): Shift {
  const [timezone, hours, days] = splitList(text) as [string, string, string];
  return { hours, days, timezone };
}

function decodeTerms({ name, site, skills, bands, capacity, shift }: StoredMechanic): MechanicTerms {
  return {
    name,
    site,
    skills: splitList(skills),
    bands: splitList(bands) as Band[],
    capacity,
    shifts: shift?.split(FIELD).map(decodeShift) ?? [],
  };
}

export function decodeMechanic(stored: StoredMechanic, jobs: Order[]): Mechanic {
  const { on, changesAt, hasTimeOff } = stored.duty;
  const until = changesAt === undefined ? null : toIso(changesAt);
  const terms = decodeTerms(stored);
  return {
    ...terms,
    shift: terms.shifts[0] ?? null,
    onDuty: on,
    onUntil: on ? until : null,
    offUntil: on ? null : until,
    hasTimeOff,
    minutesWorked: Math.round(stored.workedMs / MINUTE),
    jobs,
  };
}

/** Who is on the roster, without their duty or their jobs. */
export async function readRoster(store: Store): Promise<MechanicTerms[]> {
  const entries = await store.command((client) => client.hvals(store.key("roster")));
  return entries.map((json) => decodeTerms(JSON.parse(json)));
}

async function readEntries(store: Store): Promise<StoredMechanic[]> {
  return listOf((await store.read<{ mechanics: LuaList<StoredMechanic> }>(mechanicsScript, {})).result.mechanics);
}

/** The roster with everyone's duty, and no jobs. */
export async function readDuties(store: Store): Promise<Mechanic[]> {
  return (await readEntries(store)).map((stored) => decodeMechanic(stored, []));
}

/** The roster with all that decides its coming duty. Lua's NEVER is past the latest time that there can be. */
export async function readShifts(store: Store): Promise<{ terms: MechanicTerms; duty: Duty }[]> {
  return (await readEntries(store)).map((stored) => {
    const { onDuty: staysOn = false, onUntil = 0, offUntil = 0, workedMs, workedFrom = 0 } = stored;
    const duty = { staysOn, onUntil, offUntil: offUntil > LATEST_TIME ? Infinity : offUntil, workedMs, workedFrom };
    return { terms: decodeTerms(stored), duty };
  });
}

/** The roster by site and name, with each mechanic's jobs. */
export async function readMechanics(store: Store): Promise<Mechanic[]> {
  const [entries, { orders }] = await Promise.all([readDuties(store), readAll(store, { source: "jobs" })]);
  const mechanics = new Map(entries.map((entry) => [nameKey(entry.name), entry]));
  for (const job of orders.sort(compareOrders)) mechanics.get(nameKey(job.mechanic ?? ""))?.jobs.push(job);
  const { compare } = new Intl.Collator("en", { numeric: true });
  return entries.sort((one, other) => compare(one.site, other.site) || compare(one.name, other.name));
}

/** For each critical, the key of the mechanic to interrupt among the `busy`, if nobody on the `roster` is free for it. */
export async function matchSwaps(
  store: Store,
  criticals: readonly Order[],
  roster: readonly Mechanic[],
  busy: readonly string[],
): Promise<(string | false)[]> {
  const { result } = await store.read<LuaList<string | false>>(swapsScript, {
    criticals: criticals.map((critical) => ({
      vehicleKey: nameKey(critical.vehicle),
      siteKeys: demandsOf(critical).sites.map(nameKey).join(ITEM),
      skillKeys: skillKeysOf(critical.skills),
    })),
    jobs: Object.fromEntries(roster.map(({ name, jobs }) => [nameKey(name), jobs.length])),
    busy,
  });
  return listOf(result);
}

/** Marks the waiting orders that nobody on the roster can take. A fleet that keeps no roster has none. */
export async function flagUnserviceable(store: Store, orders: readonly Order[]): Promise<void> {
  const waiting = orders.filter((order) => order.state === "waiting" && !waitsForVehicle(order));
  const roster = waiting.length === 0 ? [] : await readRoster(store);
  if (roster.length === 0) return;
  const takersOf = matcherFor(roster);
  for (const order of waiting) order.unserviceable = takersOf(demandsOf(order)).length === 0;
}
