import {
  type Band,
  type Interruption,
  isAmong,
  LANES,
  type Lane,
  type Mechanic,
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
  /** Those of the token that no order or mechanic names. */
  unheardOf: string[];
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
async function readBackground(api: Api, session: Session, asked: string, last?: Background): Promise<Background> {
  // The site that is shown stays known for as long as the page is open, however long ago its last order closed.
  const shown = last?.site ? [last.site] : [];
  const including = session.sites ?? (asked === "" || last?.site ? [] : [asked]);
  const [known, { mechanics }] = await Promise.all([
    api.get<{ sites: string[] }>("sites", { including }),
    api.get<{ mechanics: Mechanic[] }>("mechanics"),
  ]);
  const sites = session.sites ?? [...known.sites, ...shown.filter((name) => !isAmong(name, known.sites))];
  const site = sites.find((name) => isAmong(name, [asked])) ?? "";
  const unheardOf = session.sites?.filter((name) => !isAmong(name, known.sites)) ?? [];
  const trends = await api.get<Trends>("trends", { site });
  return { readAt: performance.now(), trends, sites, site, unheardOf, hasRoster: mechanics.length > 0 };
}

/** What changes slowly is taken from `last`, while that is fresh. */
export async function readSnapshot(api: Api, session: Session, asked: string, last?: Snapshot): Promise<Snapshot> {
  const isFresh = last && performance.now() - last.background.readAt < BACKGROUND_MS;
  const background = isFresh ? last.background : await readBackground(api, session, asked, last?.background);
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
