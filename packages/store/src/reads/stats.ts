import {
  BANDS,
  type Band,
  demandsOf,
  LANES,
  type Lane,
  nameKey,
  namesSchema,
  type Order,
  parse,
  toIso,
} from "@bayline/core";
import { z } from "zod";
import { countByTallies } from "../attention/read.ts";
import oldestScript from "../lua/scripts/oldest.lua";
import { ANY_SITE, scopeOf } from "../names.ts";
import type { Store } from "../store.ts";
import { walkBreached } from "./by-time.ts";
import { readList } from "./list.ts";
import { recountsOf } from "./ranked.ts";
import { readRoster } from "./roster.ts";
import { isOpenTo, readTallies, type Tallied, type Tally } from "./tallies.ts";

const statsOptionsSchema = z.strictObject({
  sites: namesSchema.optional().describe("Count only what one of these sites may take. Default: everything."),
  bySite: z.boolean().optional().describe("Also give each site's figures. Default: false."),
});
export type StatsOptions = z.input<typeof statsOptionsSchema>;

const countsSchema = z.object({
  waiting: z.int(),
  deferred: z.int(),
  claimed: z.int(),
  assigned: z.int(),
  parked: z.int(),
});
type StateCounts = z.output<typeof countsSchema>;

const bandStatsSchema = countsSchema.extend({
  oldestWaitMs: z.number().nullable().describe("The age of its oldest waiting order, or null when none waits."),
});
export type BandStats = z.output<typeof bandStatsSchema>;

const siteStatsSchema = z.object({
  site: z
    .string()
    .nullable()
    .describe("Null for the orders that any site may take. An order for several sites counts at each."),
  bands: z.record(z.enum(BANDS), bandStatsSchema),
});
export type SiteStats = z.output<typeof siteStatsSchema>;

export const statsSchema = countsSchema.extend({
  bands: z.record(z.enum(BANDS), bandStatsSchema),
  lanes: z
    .record(z.enum(LANES), z.int())
    .describe("Waiting orders. With `sites`, an order that names several of them may be counted in too good a lane."),
  outOfService: z.int(),
  breached: z.int().describe("Past their deadlines."),
  stuck: z.int().describe("Criticals that keep failing."),
  startOverdue: z.int().describe("Criticals that were handed out 30 minutes ago and have not been started."),
  unserviceable: z.int().describe("Waiting orders that nobody on the roster can take."),
  vehicleAway: z.int().describe("Waiting routine orders whose vehicles are away."),
  closed: z
    .int()
    .nullable()
    .describe("Closed orders still kept. Null with `sites`, since they are not counted by site."),
  now: z.iso.datetime(),
  sweptAt: z.iso.datetime().nullable(),
  sites: z.array(siteStatsSchema).optional().describe("With `bySite`."),
});

/** Open orders, by state and more. */
export type Stats = z.output<typeof statsSchema>;

/** What oldest.lua finds of one scope's waiting orders. */
interface Ages {
  oldest: Partial<Record<Band, number>>;
  risen: { major: number; minor: number };
}

/** The scope in `routes` of all orders that name a site. */
const ALL_SITES = "*";
/** The script does as many of these as it has time for. */
const SCOPES_A_CALL = 200;
/** No index has orders by deadline, so those that no sweep has seen are read one by one, this many with the tallies. */
const MOST_UNSWEPT = 500;

function sum(tallies: readonly Tally[], counts: (tally: Tally) => boolean = () => true): number {
  return tallies.reduce((total, tally) => total + (counts(tally) ? tally.count : 0), 0);
}

function countStates(tallies: readonly Tally[]): StateCounts {
  const counts: StateCounts = { waiting: 0, deferred: 0, claimed: 0, assigned: 0, parked: 0 };
  for (const { state, count } of tallies) counts[state] += count;
  return counts;
}

function countBands(
  tallies: readonly Tally[],
  ages: readonly (Ages | undefined)[],
  now: number,
): Record<Band, BandStats> {
  const entries = BANDS.map((band) => {
    const since = Math.min(...ages.map((scope) => scope?.oldest[band] ?? Infinity));
    const counts = countStates(tallies.filter((tally) => tally.band === band));
    return [band, { ...counts, oldestWaitMs: since === Infinity ? null : Math.max(0, now - since) }];
  });
  return Object.fromEntries(entries) as Record<Band, BandStats>;
}

function countLanes(
  { critical, major, minor }: Record<Band, BandStats>,
  ages: readonly (Ages | undefined)[],
): Record<Lane, number> {
  function risenFrom(lane: keyof Ages["risen"]): number {
    return ages.reduce((total, scope) => total + (scope?.risen[lane] ?? 0), 0);
  }
  const risenMinors = Math.min(minor.waiting, risenFrom("minor"));
  const escalated = Math.min(major.waiting + risenMinors, risenFrom("major"));
  return {
    critical: critical.waiting,
    escalated,
    major: major.waiting + risenMinors - escalated,
    minor: minor.waiting - risenMinors,
  };
}

async function countBreached(store: Store, tallied: Tallied, siteKeys: string[] | undefined): Promise<number> {
  const { tallies, overdue, unswept, timeAndPolicy } = tallied;
  const late = new Set<string>();
  function count(orders: readonly Order[]): void {
    for (const order of orders) if (isOpenTo(demandsOf(order), siteKeys)) late.add(order.orderId);
  }
  if (unswept.length > MOST_UNSWEPT) {
    // A sweep may add orders to the tallies between two pages, so the tallies can't be used.
    for await (const orders of walkBreached(store)) count(orders);
    return late.size;
  }
  const unannounced = [...overdue, ...unswept].flatMap(({ order, breached }) => (breached ? [] : order));
  count(unannounced.filter(({ slaDeadline }) => Date.parse(slaDeadline) <= timeAndPolicy.now));
  return late.size + sum(tallies, (tally) => tally.breached && isOpenTo(tally, siteKeys));
}

async function readAges(
  store: Store,
  scopes: string[],
  { overdue, timeAndPolicy }: Tallied,
): Promise<Map<string, Ages>> {
  const ages = new Map<string, Ages>();
  while (ages.size < scopes.length) {
    const some = scopes.slice(ages.size, ages.size + SCOPES_A_CALL);
    const { result } = await store.read<Ages[]>(oldestScript, { scopes: some });
    for (const [index, found] of result.entries()) ages.set(some[index] as string, found);
  }
  for (const { order, rank, count } of overdue.flatMap((stored) => recountsOf(stored, timeAndPolicy))) {
    const { sites, band } = demandsOf(order);
    for (const scope of sites.length === 0 ? [ANY_SITE] : [ALL_SITES, ...sites.map(scopeOf)]) {
      const found = ages.get(scope);
      if (found === undefined) continue;
      found.oldest[band] = Math.min(found.oldest[band] ?? Infinity, Date.parse(order.agesFrom));
      if (rank.lane === "escalated") found.risen.major += count;
      if (band === "minor" && rank.lane !== "minor") found.risen.minor += count;
    }
  }
  return ages;
}

type SiteTallies = { site: string | null; tallies: Tally[] };

function groupBySite(tallies: readonly Tally[], allowed: string[] | undefined): Map<string, SiteTallies> {
  const groups = new Map<string, SiteTallies>();
  for (const tally of tallies) {
    for (const site of tally.sites.length === 0 ? [null] : tally.sites) {
      const scope = scopeOf(site);
      if (allowed && !allowed.includes(scope)) continue;
      const group = groups.get(scope) ?? { site, tallies: [] };
      group.tallies.push(tally);
      groups.set(scope, group);
    }
  }
  return new Map([...groups].sort(([one], [other]) => (one < other ? -1 : 1)));
}

/**
 * Criticals that were handed out and not started in time. No stored count has them, since time alone makes them so, and
 * they are few enough to list.
 */
async function countStartOverdue(store: Store, sites: string[] | undefined): Promise<number> {
  return (await readList(store, { only: "start-overdue", sites, limit: 0 })).orders.length;
}

/** The stats without `breached`, which takes long to count when the scheduler is far behind. */
export type Counts = Omit<Stats, "breached">;

export async function readStats(store: Store, input: StatsOptions): Promise<Stats> {
  const options = parse(statsOptionsSchema, input, "the options");
  const tallied = await readTallies(store, MOST_UNSWEPT + 1);
  const [counts, breached] = await Promise.all([
    readCounts(store, tallied, options),
    countBreached(store, tallied, options.sites?.map(nameKey)),
  ]);
  return { ...counts, breached };
}

export async function readCounts(
  store: Store,
  tallied: Tallied,
  { sites, bySite }: z.output<typeof statsOptionsSchema>,
): Promise<Counts> {
  const { now } = tallied.timeAndPolicy;
  const siteKeys = sites?.map(nameKey);
  const tallies = tallied.tallies.filter((tally) => isOpenTo(tally, siteKeys));
  const scopes = [ANY_SITE, ...(sites?.map(scopeOf) ?? [ALL_SITES])];
  const groups = groupBySite(bySite ? tallies : [], sites && scopes);
  const [ages, roster] = await Promise.all([
    readAges(store, [...new Set([...scopes, ...groups.keys()])], tallied),
    readRoster(store),
  ]);
  const agesInScope = scopes.map((scope) => ages.get(scope));
  const bands = countBands(tallies, agesInScope, now);
  const stats: Counts = {
    ...countStates(tallies),
    bands,
    lanes: countLanes(bands, agesInScope),
    outOfService: sum(tallies, (tally) => tally.outOfService),
    stuck: countByTallies("stuck", { tallies, roster }) as number,
    startOverdue: bands.critical.assigned === 0 ? 0 : await countStartOverdue(store, sites),
    unserviceable: countByTallies("unserviceable", { tallies, roster }) as number,
    vehicleAway: sum(tallies, (tally) => tally.away && tally.state === "waiting"),
    closed: sites ? null : tallied.closed,
    now: toIso(now),
    sweptAt: tallied.sweptAt === undefined ? null : toIso(tallied.sweptAt),
  };
  if (bySite) {
    stats.sites = Array.from(groups, ([scope, group]) => ({
      site: group.site,
      bands: countBands(group.tallies, [ages.get(scope)], now),
    }));
  }
  return stats;
}
