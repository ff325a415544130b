// A live queue's orders, policy and roster, as the input of a replay. It only reads.
import { counted, DEFAULT_POLICY, type MechanicInput, matcherFor, type Order, type Policy } from "@bayline/core";
import { selectOrders } from "@bayline/insight";
import { openArchive, type Queue } from "@bayline/store";
import type { Arrival } from "./options.ts";

export interface LiveFleet {
  arrivals: Arrival[];
  policy: Policy;
  /** Undefined if it is empty, or was not asked for. */
  roster: MechanicInput[] | undefined;
  assumptions: string[];
}

function neededWork({ state, resolution }: Order): boolean {
  return state !== "cancelled" && (resolution ?? "repaired") === "repaired";
}

/** The order as it ended up. Its reports have been merged already, so it has no defect key. */
function arrivalOf(order: Order, policies: readonly Policy[]): Arrival {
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
  const facts = { orderId, vehicle, severityBand, outOfService, sites, skills, estimatedMinutes };
  return {
    order: { ...facts, reportedAt, notBefore, slaDeadline: isDefault ? null : order.slaDeadline, hardDeadline },
  };
}

function leftOut(count: number, why: string): string[] {
  return count > 0 ? [`Left out: ${counted(count, "order")} that ${why}.`] : [];
}

/** `since` keeps to the orders reported from then on. Without `withRoster`, the replay brings its own mechanics. */
export async function readLiveFleet(
  queue: Queue,
  { since, withRoster }: { since: number | undefined; withRoster: boolean },
): Promise<LiveFleet> {
  const archive = await openArchive(queue);
  const policies: Policy[] = [
    DEFAULT_POLICY,
    ...archive.policyChanges.map((event) => JSON.parse(event.policy as string)),
  ];
  const entries = withRoster ? archive.roster : [];
  const orders = await selectOrders(queue, { from: since });
  const worked = orders.filter(neededWork);
  // The fleet may since have lost a site or a skill, and there is no file from which to strike those orders.
  const takersOf = matcherFor(entries);
  const takeable = worked.filter(
    ({ sites, skills, severityBand: band }) => entries.length === 0 || takersOf({ sites, skills, band }).length > 0,
  );
  const roster = entries.toSorted((one, other) => (one.name < other.name ? -1 : 1));
  return {
    arrivals: takeable.map((order) => arrivalOf(order, policies)),
    policy: archive.info.policy,
    roster: roster.length > 0 ? roster : undefined,
    assumptions: [
      `The orders are those that the queue "${queue.name}" keeps, open and completed, each with the band, sites and skills that it has now.`,
      ...leftOut(orders.length - worked.length, "needed no work here (cancelled, not needed or repaired elsewhere)"),
      ...leftOut(worked.length - takeable.length, "nobody on today's roster could take"),
    ],
  };
}
