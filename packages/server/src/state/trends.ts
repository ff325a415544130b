import { BANDS, type Band, byBand, HOUR, MINUTE, SECOND, toIso } from "@bayline/core";
import { type BandStats, type Queue, readStats, type Store, scopeOf, storeOf } from "@bayline/store";
import { MOST_SITES, scopesFor, WHOLE_QUEUE } from "./scopes.ts";
import trendsScript from "./trends.lua";

export const SAMPLE_EVERY_MS: number = 10 * SECOND;

/** Rings of samples, coarser as they reach further back: 10 minutes, 6 hours and 7 days. A slot is written over in its turn. */
const RINGS: readonly { stepMs: number; slots: number }[] = [
  { stepMs: SAMPLE_EVERY_MS, slots: 60 },
  { stepMs: 5 * MINUTE, slots: 72 },
  { stepMs: HOUR, slots: 168 },
];

interface Sample {
  at: number;
  /** For each scope, how many wait in each band, worst first. */
  waiting: Record<string, number[]>;
}

export type BacklogPoint = { at: string } & Record<Band, number>;

function waitingIn(bands: Record<Band, BandStats>): number[] {
  return BANDS.map((band) => bands[band].waiting);
}

async function takeSample(store: Store, sites?: readonly string[]): Promise<Sample> {
  const stats = await readStats(store, { sites, bySite: true });
  const bySite = (stats.sites ?? []).slice(0, MOST_SITES);
  const entries = bySite.map(({ site, bands }) => [scopeOf(site), waitingIn(bands)]);
  return {
    at: Date.parse(stats.now),
    waiting: { [WHOLE_QUEUE]: waitingIn(stats.bands), ...Object.fromEntries(entries) },
  };
}

/** Any number of instances may do this: the latest sample takes the slot. */
export async function sampleBacklog(queue: Queue): Promise<void> {
  const store = storeOf(queue);
  const sample = await takeSample(store);
  const slots = RINGS.map(({ stepMs, slots }, ring) => `${ring}:${Math.floor(sample.at / stepMs) % slots}`);
  await store.write(trendsScript, { slots, json: JSON.stringify(sample) });
}

/** How many waited over time, oldest first, ending with the present. An order for several of `sites` counts at each. */
export async function readBacklog(store: Store, sites?: readonly string[]): Promise<BacklogPoint[]> {
  const [present, stored] = await Promise.all([
    takeSample(store, sites),
    store.command((client) => client.hgetall(store.key("trends"))),
  ]);
  const samples = new Map([[present.at, present]]);
  for (const [slot, json] of Object.entries(stored)) {
    const sample: Sample = JSON.parse(json);
    const ring = RINGS[Number.parseInt(slot, 10)];
    const age = present.at - sample.at;
    if (ring && age > 0 && age <= ring.stepMs * ring.slots) samples.set(sample.at, sample);
  }
  const scopes = scopesFor(sites);
  return [...samples.values()]
    .sort((one, other) => one.at - other.at)
    .map(({ at, waiting }) => ({
      at: toIso(at),
      ...byBand((band) => scopes.reduce((total, scope) => total + (waiting[scope]?.[BANDS.indexOf(band)] ?? 0), 0)),
    }));
}
