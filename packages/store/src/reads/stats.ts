import { BANDS, type Band, demandsOf, nameKey, namesSchema, type OpenState, parse, toIso } from "@bayline/core";
import { z } from "zod";
import type { Store } from "../store.ts";
import { readRoster } from "./roster.ts";
import { isOpenTo, readTallies, type Tallied, type Tally, unserviceableAmong } from "./tallies.ts";

export const statsOptionsSchema = z.strictObject({
  sites: namesSchema.optional().describe("Count only what one of these sites may take. Default: everything."),
  bySite: z.boolean().optional().describe("Also give each site's figures. Default: false."),
});
export type StatsOptions = z.input<typeof statsOptionsSchema>;

export type StateCounts = Record<OpenState, number>;

export interface BandStats extends StateCounts {
  /** The age of its oldest waiting order, or null when none waits. */
  oldestWaitMs: number | null;
}

export interface SiteStats {
  /** Null for the orders that any site may take. An order for several sites counts at each. */
  site: string | null;
  bands: Record<Band, BandStats>;
}

/** Open orders, by state and more. */
export interface Stats extends StateCounts {
  bands: Record<Band, BandStats>;
  outOfService: number;
  /** Past their deadlines, as of `sweptAt`. */
  breached: number;
  /** Criticals that keep failing. */
  stuck: number;
  /** Waiting orders that nobody on the roster can take. */
  unserviceable: number;
  /** Waiting routine orders whose vehicles are away. */
  vehicleAway: number;
  /** Closed orders still kept. Null with `sites`, since they are not counted by site. */
  closed: number | null;
  now: string;
  sweptAt: string | null;
  /** With `bySite`. */
  sites?: SiteStats[];
}

type Oldest = Partial<Record<Band, number>>;

/** The scopes of indexes.lua. */
const ANY_SITE = "-";
const ALL_SITES = "*";
/** Each scope costs a seek for each of its groups. */
const SCOPES_A_CALL = 20;

function scopeOf(site: string): string {
  return `=${nameKey(site)}`;
}

function sum(tallies: readonly Tally[], counts: (tally: Tally) => boolean = (): boolean => true): number {
  return tallies.reduce((total: number, tally: Tally): number => total + (counts(tally) ? tally.count : 0), 0);
}

function countStates(tallies: readonly Tally[]): StateCounts {
  const counts: StateCounts = { waiting: 0, deferred: 0, claimed: 0, assigned: 0, parked: 0 };
  for (const { state, count } of tallies) counts[state] += count;
  return counts;
}

function countBands(
  tallies: readonly Tally[],
  oldest: readonly (Oldest | undefined)[],
  now: number,
): Record<Band, BandStats> {
  const entries = BANDS.map((band: Band): [Band, BandStats] => {
    const since = Math.min(...oldest.map((scope): number => scope?.[band] ?? Infinity));
    const counts = countStates(tallies.filter((tally: Tally): boolean => tally.band === band));
    return [band, { ...counts, oldestWaitMs: since === Infinity ? null : Math.max(0, now - since) }];
  });
  return Object.fromEntries(entries) as Record<Band, BandStats>;
}

async function readOldest(store: Store, scopes: string[], { overdue }: Tallied): Promise<Map<string, Oldest>> {
  const oldest = new Map<string, Oldest>();
  for (let first = 0; first < scopes.length; first += SCOPES_A_CALL) {
    const some = scopes.slice(first, first + SCOPES_A_CALL);
    const { result } = await store.read<Oldest[]>("oldest", { scopes: some });
    for (const [index, scope] of some.entries()) oldest.set(scope, result[index] ?? {});
  }
  for (const { order } of overdue) {
    const { sites, band } = demandsOf(order);
    for (const scope of sites.length === 0 ? [ANY_SITE] : [ALL_SITES, ...sites.map(scopeOf)]) {
      const found = oldest.get(scope);
      if (found && order.state === "waiting")
        found[band] = Math.min(found[band] ?? Infinity, Date.parse(order.reportedAt));
    }
  }
  return oldest;
}

function groupBySite(
  tallies: readonly Tally[],
  allowed: string[] | undefined,
): Map<string, { site: string | null; tallies: Tally[] }> {
  const groups = new Map<string, { site: string | null; tallies: Tally[] }>();
  for (const tally of tallies) {
    for (const site of tally.sites.length === 0 ? [null] : tally.sites) {
      const scope = site === null ? ANY_SITE : scopeOf(site);
      if (allowed && !allowed.includes(scope)) continue;
      const group = groups.get(scope) ?? { site, tallies: [] };
      group.tallies.push(tally);
      groups.set(scope, group);
    }
  }
  return new Map([...groups].sort(([one], [other]): number => (one < other ? -1 : 1)));
}

export async function readStats(store: Store, input: StatsOptions): Promise<Stats> {
  const { sites, bySite } = parse(statsOptionsSchema, input, "the options");
  const [tallied, roster] = await Promise.all([readTallies(store), readRoster(store)]);
  const { now } = tallied.moment;
  const siteKeys = sites?.map(nameKey);
  const tallies = tallied.tallies.filter((tally: Tally): boolean => isOpenTo(tally, siteKeys));
  const scopes = [ANY_SITE, ...(sites?.map(scopeOf) ?? [ALL_SITES])];
  const groups = groupBySite(bySite ? tallies : [], sites && scopes);
  const oldest = await readOldest(store, [...new Set([...scopes, ...groups.keys()])], tallied);
  const stats: Stats = {
    ...countStates(tallies),
    bands: countBands(
      tallies,
      scopes.map((scope: string) => oldest.get(scope)),
      now,
    ),
    outOfService: sum(tallies, (tally: Tally): boolean => tally.outOfService),
    breached: sum(tallies, (tally: Tally): boolean => tally.breached),
    stuck: sum(tallies, (tally: Tally): boolean => tally.stuck),
    unserviceable: sum(unserviceableAmong(tallies, roster)),
    vehicleAway: sum(tallies, (tally: Tally): boolean => tally.away && tally.state === "waiting"),
    closed: sites ? null : tallied.closed,
    now: toIso(now),
    sweptAt: tallied.sweptAt === undefined ? null : toIso(tallied.sweptAt),
  };
  if (bySite) {
    stats.sites = Array.from(
      groups,
      ([scope, group]): SiteStats => ({ site: group.site, bands: countBands(group.tallies, [oldest.get(scope)], now) }),
    );
  }
  return stats;
}
