// The `sources` key: when each source has synced, and what its last sync could not do. A record's size is bounded.
import { DAY, HOUR, isAmong, MINUTE, nameKey } from "@bayline/core";
import { readInfo } from "../reads/info.ts";
import type { Store } from "../store.ts";
import { amend } from "./amend.ts";

/** One feed. A token for some sites has records of its own, since two sites may give their sources one name. */
export interface Feed {
  name: string | null;
  /** Empty for a caller who has every site. */
  sites: string[];
}

export interface Trouble {
  reason: "rejected" | "missing";
  rowId: string | null;
  message: string;
  since: number;
  /** When a sync last met it. */
  lastAt: number;
  seen?: true | undefined;
}

export interface SourceRecord extends Feed {
  firstAt: number;
  lastAt: number;
  /** Present when the last sync was by hand: when the one before those was. */
  fedAt?: number | undefined;
  /** Syncs by hand promise no next one, so they count neither here, nor in `firstAt` or `gaps`. */
  syncs: number;
  /** By the number of a day, the longest gap that ended on it. */
  gaps: Record<string, number>;
  /** A person knows of its present silence. */
  isDismissed?: true;
  troubles: Trouble[];
  /** How many more rows its last sync rejected than `troubles` has. */
  unlisted: number;
  /** When its rejected rows last became news, as they do when there is a further one. */
  newsAt: number;
}

export interface SyncAccount {
  troubles: Pick<Trouble, "reason" | "rowId" | "message">[];
  unlisted: number;
  byHand?: boolean | undefined;
  /** Whether this sync settles a row, so that any earlier trouble with it can be dropped. */
  speaksFor(rowId: string): boolean;
}

export const MOST_TROUBLES = 50;
/**
 * Names are free text, so a script could give each run its own. Past this many, some are forgotten, and regular feeds last.
 */
const MOST_SOURCES = 200;
const DAYS_KEPT = 30;
/** A source with less history than this is never called silent. It may be a one-off import, or a few tries at one. */
const LEAST_HISTORY = { syncs: 3, ms: HOUR };
/** A feed that syncs every few seconds is not silent while its program restarts. */
const LEAST_SILENCE_MS = 15 * MINUTE;
/** A feed of changes sends a row once. Its trouble must outlast the syncs that follow, or nobody would hear of it. */
const TROUBLE_STAYS_MS = 12 * HOUR;
/** A further rejected row may be a grounded truck. But a feed that sends one every minute is told of only this often. */
const NEWS_EVERY_MS = HOUR;
/** However short retention is, a monthly feed must be kept until it has been silent for a while. */
const LEAST_KEPT_MS = 3 * DAYS_KEPT * DAY;

function fieldOf({ name, sites }: Feed): string {
  return JSON.stringify([name && nameKey(name), ...sites.map(nameKey).sort()]);
}

/** With `sites`, only the feeds that are theirs alone, since another's may name other sites' orders. */
export async function readSources(store: Store, sites?: readonly string[]): Promise<SourceRecord[]> {
  const stored = await store.command((client) => client.hvals(store.key("sources")));
  return stored
    .map((json): SourceRecord => JSON.parse(json))
    .filter((source) => !sites || (source.sites.length > 0 && source.sites.every((site) => isAmong(site, sites))))
    .sort((one, other) => one.lastAt - other.lastAt);
}

export function amendSource(
  store: Store,
  feed: Feed,
  change: (source: SourceRecord | undefined) => SourceRecord | undefined,
): Promise<void> {
  return amend(store, "sources", fieldOf(feed), change);
}

/** From when it counts as silent, unless it syncs again. Undefined while it has too little history. */
export function silenceOf(source: SourceRecord): { from: number; longestGapMs: number } | undefined {
  const { firstAt, lastAt, fedAt = lastAt, syncs, gaps } = source;
  if (syncs < LEAST_HISTORY.syncs || fedAt - firstAt < LEAST_HISTORY.ms) return undefined;
  const longestGapMs = Math.max(...Object.values(gaps));
  return { from: lastAt + Math.max(2 * longestGapMs, LEAST_SILENCE_MS), longestGapMs };
}

function habitAfter(
  last: SourceRecord | undefined,
  { byHand }: SyncAccount,
  now: number,
): Pick<SourceRecord, "firstAt" | "fedAt" | "syncs" | "gaps"> {
  if (!last?.syncs) return { firstAt: now, syncs: byHand ? 0 : 1, gaps: {} };
  const { firstAt, lastAt, fedAt = lastAt, syncs, gaps } = last;
  if (byHand) return { firstAt, fedAt, syncs, gaps };
  const today = Math.floor(now / DAY);
  const recent = Object.entries(gaps).filter(([day]) => today - Number(day) <= DAYS_KEPT);
  return {
    firstAt,
    syncs: Math.min(syncs + 1, LEAST_HISTORY.syncs),
    gaps: { ...Object.fromEntries(recent), [today]: Math.max(gaps[today] ?? 0, now - fedAt) },
  };
}

function troublesAfter(last: SourceRecord | undefined, sync: SyncAccount, now: number): Trouble[] {
  const before = last?.troubles ?? [];
  const hasGrown = sync.unlisted > (last?.unlisted ?? 0);
  const met = sync.troubles.map((trouble): Trouble => {
    const same = before.find(({ reason, rowId }) => reason === trouble.reason && rowId === trouble.rowId);
    const isAsSeen = before.some(({ message, seen }) => seen && message === trouble.message) && !hasGrown;
    return { ...trouble, since: same?.since ?? now, lastAt: now, seen: isAsSeen || undefined };
  });
  const unanswered = before.filter(
    ({ rowId, lastAt }) => rowId !== null && !sync.speaksFor(rowId) && now - lastAt < TROUBLE_STAYS_MS,
  );
  return [...met, ...unanswered].slice(0, MOST_TROUBLES);
}

function newsAtAfter(last: SourceRecord | undefined, troubles: readonly Trouble[], now: number): number {
  const newsAt = last?.newsAt ?? 0;
  const hasNews = troubles.some(({ reason, since, seen }) => reason === "rejected" && since > newsAt && !seen);
  return hasNews && now - newsAt >= NEWS_EVERY_MS ? now : newsAt;
}

/** One that has synced since it was read stays. */
async function forgetUnheard(store: Store, sources: readonly SourceRecord[]): Promise<void> {
  for (const source of sources)
    await amendSource(store, source, (kept) => (kept?.lastAt === source.lastAt ? undefined : kept));
}

export async function recordSync(store: Store, feed: Feed, sync: SyncAccount): Promise<void> {
  const now = Date.parse((await readInfo(store)).now);
  let isNew = false;
  await amendSource(store, feed, (last) => {
    isNew = last === undefined;
    const troubles = troublesAfter(last, sync, now);
    return {
      ...feed,
      ...habitAfter(last, sync, now),
      lastAt: now,
      troubles,
      newsAt: newsAtAfter(last, troubles, now),
      unlisted: sync.unlisted,
    };
  });
  if (!isNew) return;
  const hasHabit = (source: SourceRecord): number => Number(silenceOf(source) !== undefined);
  const others = (await readSources(store)).filter((source) => fieldOf(source) !== fieldOf(feed));
  await forgetUnheard(store, others.sort((one, other) => hasHabit(one) - hasHabit(other)).slice(0, 1 - MOST_SOURCES));
}

/** Forgets the feeds that have not synced for as long as closed orders are kept, counting back from `time`. */
export async function pruneSources(store: Store, time: number): Promise<void> {
  const [sources, { policy }] = await Promise.all([readSources(store), readInfo(store)]);
  const cutoff = time - Math.max(policy.retentionMs, LEAST_KEPT_MS);
  await forgetUnheard(
    store,
    sources.filter(({ lastAt }) => lastAt <= cutoff),
  );
}

/** For a source that is to sync no more. `sites` are those of the caller. */
export async function forgetSource(store: Store, name: string, sites: readonly string[] | undefined): Promise<void> {
  for (const source of await readSources(store, sites)) {
    if (source.name !== null && nameKey(source.name) === nameKey(name))
      await amendSource(store, source, () => undefined);
  }
}
