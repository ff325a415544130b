import {
  compareOrders,
  demandsOf,
  type Interruption,
  isAmong,
  type Mechanic,
  matcherFor,
  nameKey,
  type Order,
  refusal,
  siteOfVehicle,
} from "@bayline/core";
import { matchSwaps, type Store } from "@bayline/store";

/** Unstarted work loses nothing by being set aside. After that, the job that the queue values least. */
function compareLoss(one: Order, other: Order): number {
  return Number(one.startedAt !== null) - Number(other.startedAt !== null) || compareOrders(other, one);
}

/** Whether a swap would free them: they have no room, and only routine work. */
export function isInterruptible({ onDuty, jobs, capacity }: Mechanic): boolean {
  return onDuty && jobs.length >= capacity && jobs.every((job) => job.severityBand !== "critical");
}

/**
 * Pairs each of some waiting criticals, best first, with one of the mechanics `among`, unless an assignment would give it to
 * someone on the `roster` who is free. A swap takes all of a mechanic's jobs, so the costliest of them is what counts.
 */
export async function findInterruptions(
  store: Store,
  criticals: readonly Order[],
  { roster, among }: { roster: readonly Mechanic[]; among: readonly Mechanic[] },
): Promise<Interruption[]> {
  const offers = among
    .filter(isInterruptible)
    .map(({ name, jobs }) => {
      const [interrupt, ...alsoInterrupt] = jobs.toSorted((one, other) => compareLoss(other, one));
      return { mechanic: name, interrupt: interrupt as Order, alsoInterrupt };
    })
    .sort((one, other) => compareLoss(one.interrupt, other.interrupt));
  if (criticals.length === 0 || offers.length === 0) return [];
  const offerBy = new Map(offers.map((offer) => [nameKey(offer.mechanic), offer]));
  const chosen = await matchSwaps(store, criticals, roster, [...offerBy.keys()]);
  return criticals.flatMap((critical, index) => {
    const offer = offerBy.get(chosen[index] || "");
    return offer ? [{ critical, ...offer }] : [];
  });
}

/** The mechanic, the job or the sites that a caller keeps a swap to. */
export type Allowed = { mechanic?: string; interrupt?: string; sites?: readonly string[] };

/** A caller who names a mechanic or a job gets that swap, even if someone else is free. */
export function namesItsChoice({ mechanic, interrupt }: Allowed): boolean {
  return (mechanic ?? interrupt) !== undefined;
}

/** The swap for one critical, among those that the caller allows. If there is none, the error says why. */
export async function chooseInterruption(
  store: Store,
  critical: Order,
  roster: readonly Mechanic[],
  allowed: Allowed,
): Promise<Interruption> {
  const { mechanic, interrupt, sites } = allowed;
  const named = roster.filter(({ name, site }) => isAmong(site, sites) && nameKey(name) === nameKey(mechanic ?? name));
  if (mechanic !== undefined && named.length === 0) {
    throw refusal(sites ? "notOnOwnRoster" : "noSuchMechanic", { mechanic });
  }
  const { orderId: id, state, severityBand: band } = critical;
  if (state !== "waiting" || band !== "critical") throw refusal("notAWaitingCritical", { id, state, band });
  const among = named.filter(({ jobs }) => interrupt === undefined || jobs.some((job) => job.orderId === interrupt));
  if (interrupt !== undefined && among.length === 0) throw refusal("noSuchJob", { id: interrupt, mechanic });
  const [best] = await findInterruptions(store, [critical], {
    roster: namesItsChoice(allowed) ? among : roster,
    among,
  });
  if (best !== undefined) return best;
  const site = siteOfVehicle(critical);
  const able = matcherFor(roster)(demandsOf(critical));
  if (
    site !== null &&
    able.some((one) => one.onDuty && isAmong(one.site, [site])) &&
    !among.some((one) => isAmong(one.site, [site]))
  ) {
    throw refusal("criticalStaysWithVehicle", { vehicle: critical.vehicle, site });
  }
  throw refusal("noSwapNeeded", { id });
}
