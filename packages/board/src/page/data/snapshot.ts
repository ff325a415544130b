import {
  type Band,
  type Interruption,
  LANES,
  type Lane,
  type Mechanic,
  nameKey,
  type Order,
  type Policy,
} from "@bayline/core";
import type { Attention, Page, Stats } from "@bayline/store";
import type { Api, Query } from "./api.ts";
import { countVehiclesOut } from "./out-of-service.ts";
import type { Session } from "./session.ts";

export interface Bucket {
  upToMs: number | null;
  count: number;
}

interface Trends {
  backlog: (Record<Band, number> & { at: string })[];
  waits: Record<Band, Bucket[]>;
}

/** What changes slowly, and is read less often. */
interface Background {
  readAt: number;
  trends: Trends;
  /** Those of the token, or else those that an open order or a mechanic names. */
  sites: string[];
  /** The one of them that was asked for. Empty when none was, or when it is not among them. */
  site: string;
  /** Whether any site has a mechanic. */
  hasRoster: boolean;
}

/** All that the board shows. Its size does not grow with the backlog. */
export interface Snapshot {
  /** The queue's clock. Every age and countdown is worked out from it, never from the browser's. */
  now: number;
  site: string;
  stats: Stats;
  policy: Policy;
  lanes: Record<Lane, Order[]>;
  /** Open criticals that are not waiting. */
  criticals: Order[];
  attention: Pick<Attention, "items" | "kinds">;
  mechanics: Mechanic[];
  interruptions: Interruption[];
  /** Undefined when there are too many orders to tell. */
  vehiclesOut: number | undefined;
  background: Background;
}

export const LANE_HEAD = 20;
const BACKGROUND_MS = 9000;

/** A misspelt site would have no criticals, and look calm. So a site that is not known gives every site's orders. */
async function readBackground(api: Api, session: Session, asked: string): Promise<Background> {
  const [stats, { mechanics }] = await Promise.all([
    api.get<Stats>("stats", { bySite: true }),
    api.get<{ mechanics: Mechanic[] }>("mechanics"),
  ]);
  const names = session.sites ?? [...(stats.sites ?? []), ...mechanics].flatMap(({ site }) => site || []);
  const byKey = new Map(names.map((name) => [nameKey(name), name]));
  const site = byKey.get(nameKey(asked)) ?? "";
  const sites = [...byKey.values()].sort(new Intl.Collator(undefined, { numeric: true }).compare);
  const trends = await api.get<Trends>("trends", { site });
  return { readAt: performance.now(), trends, sites, site, hasRoster: mechanics.length > 0 };
}

/** What changes slowly is taken from `last`, while that is fresh. */
export async function readSnapshot(api: Api, session: Session, asked: string, last?: Snapshot): Promise<Snapshot> {
  const isFresh = last && performance.now() - last.background.readAt < BACKGROUND_MS;
  const background = isFresh ? last.background : await readBackground(api, session, asked);
  const { site } = background;
  // A shop has many phones, and none of them shows the lanes.
  const hasLanes = session.role !== "mechanic";
  async function head(query: Query): Promise<Order[]> {
    if (!hasLanes) return [];
    return (await api.get<Page>("orders", { ...query, site, limit: LANE_HEAD })).orders;
  }
  const [stats, policy, heads, criticals, attention, { mechanics }, { interruptions }] = await Promise.all([
    api.get<Stats>("stats", { site }),
    api.get<Policy>("policy"),
    Promise.all(LANES.map(async (lane) => [lane, await head({ lane })])),
    Promise.all(["deferred", "assigned", "claimed"].map((state) => head({ state, band: "critical" }))),
    hasLanes ? api.get<Attention>("attention", { site }) : { items: [], kinds: [] },
    api.get<{ mechanics: Mechanic[] }>("mechanics", { site }),
    hasLanes ? api.get<{ interruptions: Interruption[] }>("interruptions", { site }) : { interruptions: [] },
  ]);
  const isSettled = isFresh && last.stats.outOfService === stats.outOfService;
  return {
    now: Date.parse(stats.now),
    site,
    stats,
    policy,
    lanes: Object.fromEntries(heads),
    criticals: criticals.flat(),
    attention,
    mechanics,
    interruptions,
    vehiclesOut: isSettled ? last.vehiclesOut : await countVehiclesOut(api, site, stats),
    background,
  };
}
