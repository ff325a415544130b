// A live queue's orders, policy and roster, as the input of a replay. It only reads.
import {
  counted,
  DAY,
  DEFAULT_POLICY,
  demandsOf,
  isAmong,
  LimitError,
  type MechanicInput,
  matcherFor,
  nameKey,
  type Order,
  Pace,
  type Policy,
} from "@bayline/core";
import { selectOrders } from "@bayline/insight";
import { type Archive, isOpenTo, openArchive, type Queue } from "@bayline/store";
import type { Arrival } from "./options.ts";
import { minutesTaken } from "./time-taken.ts";

export interface LiveFleet {
  arrivals: Arrival[];
  policy: Policy;
  /** Undefined if it is empty, or was not asked for. */
  roster: MechanicInput[] | undefined;
  assumptions: string[];
  /** Why the orders may be far less work than the fleet had. It is among the assumptions too. */
  caveat: string | null;
}

/** A few orders from before the record began change no answer. */
const MOST_INHERITED = 1 / 10;

function neededWork({ state, resolution }: Order): boolean {
  return state !== "cancelled" && (resolution ?? "repaired") === "repaired";
}

/** The order as it ended up. Its reports have been merged already, so it has no defect key. */
function arrivalOf(order: Order, policies: readonly Policy[], taken: number | undefined): Arrival {
  const {
    orderId,
    vehicle,
    severityBand,
    outOfService,
    reportedAt,
    notBefore,
    hardDeadline,
    sites,
    skills,
    estimatedMinutes,
  } = order;
  // A deadline that a policy gave is left to the replay's policy, so that other SLAs can be tried.
  const allowedMs = Date.parse(order.slaDeadline) - Date.parse(order.agesFrom);
  const isDefault = !hardDeadline && policies.some((policy) => policy[`${severityBand}SlaMs`] === allowedMs);
  const facts = {
    orderId,
    vehicle,
    severityBand,
    outOfService,
    sites,
    skills,
    estimatedMinutes: taken ?? estimatedMinutes,
  };
  return {
    order: { ...facts, reportedAt, notBefore, slaDeadline: isDefault ? null : order.slaDeadline, hardDeadline },
  };
}

function leftOut(count: number, why: string): string[] {
  return count > 0 ? [`Left out: ${counted(count, "order")} that ${why}.`] : [];
}

/** A queue that began with a backlog has none of the work that was done before, so a replay finds the shops idle. */
async function backlogCaveat(archive: Archive, orders: readonly Order[]): Promise<string[]> {
  if (orders.length === 0) return [];
  const first = orders.reduce((one, other) => (other.sequence < one.sequence ? other : one));
  const [history] = await archive.histories(await archive.heads([first.orderId]));
  const began = Date.parse(history?.events[0]?.at ?? first.reportedAt);
  const inherited = orders.filter(({ reportedAt }) => Date.parse(reportedAt) < began - DAY).length;
  if (inherited <= orders.length * MOST_INHERITED) return [];
  return [
    `Of these ${counted(orders.length, "order")}, ${inherited.toLocaleString("en-US")} came in as a backlog, and the work that was finished before then is not on record. So you likely need more mechanics than this says.`,
  ];
}

export interface LiveOptions {
  /** Keeps to the orders reported from then on. */
  since: number | undefined;
  /** Without it, the replay brings its own mechanics. */
  withRoster: boolean;
  /** Keeps to their mechanics, and to the orders that they may take and no other site's mechanic has had. */
  sites?: readonly string[] | undefined;
  /** It refuses as soon as it has found more orders than this. */
  most?: number;
  signal?: AbortSignal | undefined;
}

export async function readLiveFleet(
  queue: Queue,
  { since, withRoster, sites, most = Infinity, signal }: LiveOptions,
): Promise<LiveFleet> {
  const archive = await openArchive(queue);
  const policies: Policy[] = [
    DEFAULT_POLICY,
    ...archive.policyChanges.map((event) => JSON.parse(event.policy as string)),
  ];
  const entries = withRoster ? archive.roster.filter(({ site }) => isAmong(site, sites)) : [];
  const others = new Set(archive.roster.flatMap(({ name, site }) => (isAmong(site, sites) ? [] : nameKey(name))));
  const siteKeys = sites?.map(nameKey);
  let count = 0;
  function keep(order: Order): boolean {
    if (!isOpenTo(demandsOf(order), siteKeys) || others.has(nameKey(order.mechanic ?? ""))) return false;
    if (++count <= most) return true;
    const cure = "ask for fewer, or use bayline simulate --from-queue";
    throw new LimitError(`those days have over ${counted(most, "order")}: ${cure}`, { field: "days" });
  }
  const orders = await selectOrders(queue, { from: since }, { keep, withReports: false, ...(signal && { signal }) });
  const worked = orders.filter(neededWork);
  // The fleet may since have lost a site or a skill, and there is no file from which to strike those orders.
  const takersOf = matcherFor(entries);
  const takeable = worked.filter(
    ({ sites, skills, severityBand: band }) => entries.length === 0 || takersOf({ sites, skills, band }).length > 0,
  );
  const taken = await minutesTaken(archive, takeable);
  const caveats = [
    ...leftOut(worked.length - takeable.length, "nobody on today's roster could take, and the mechanics for that work"),
    ...(await backlogCaveat(archive, takeable)),
  ];
  const roster = entries.toSorted((one, other) => (one.name < other.name ? -1 : 1));
  return {
    arrivals: await new Pace(signal).map(takeable, (order) => arrivalOf(order, policies, taken.get(order.orderId))),
    policy: archive.info.policy,
    roster: roster.length > 0 ? roster : undefined,
    caveat: caveats.join(" ") || null,
    assumptions: [
      ...caveats,
      `The orders are those that the queue "${queue.name}" keeps, open and completed, each with the band, sites and skills that it has now.`,
      `A job that was started and completed takes the time on duty that it really took, in place of its estimate (${taken.size.toLocaleString("en-US")} of ${takeable.length.toLocaleString("en-US")}).`,
      ...leftOut(orders.length - worked.length, "needed no work here (cancelled, not needed or repaired elsewhere)"),
    ],
  };
}
