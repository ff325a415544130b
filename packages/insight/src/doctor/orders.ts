import { counted, type Demands, isAmong, type MechanicTerms, nameKey, type Order } from "@bayline/core";
import { type ListOptions, readList, readRoster, type Stats, type Store } from "@bayline/store";
import { readTallies, unserviceableAmong } from "@bayline/store/inspection";
import { MOST_EXAMPLES, ok, type Remark, trouble } from "./finding.ts";

function describe({ orderId, vehicle, reason }: Order): string {
  return `${orderId} on ${vehicle}${reason === null ? "" : `: ${reason}`}`;
}

async function warnOf(store: Store, which: ListOptions, message: string, cure: string): Promise<Remark> {
  const { orders } = await readList(store, { ...which, limit: MOST_EXAMPLES });
  return trouble("warning", message, cure, orders.map(describe));
}

/** What the roster lacks, for work that nobody on it can take. */
function lackOf({ sites, skills, band }: Demands, roster: readonly MechanicTerms[]): string {
  const near = roster.filter(({ site }) => sites.length === 0 || isAmong(site, sites));
  const where = sites.length === 0 ? "" : ` at ${sites.join(" or ")}`;
  if (near.length === 0) return `nobody works${where}`;
  const needed = skills.map(nameKey);
  const skillSets = near.map((mechanic) => mechanic.skills.map(nameKey));
  const missing = needed.filter((skill) => !skillSets.some((own) => own.includes(skill)));
  if (missing.length > 0) return `nobody${where} has the skill ${missing.join(" or ")}`;
  if (!skillSets.some((own) => needed.every((skill) => own.includes(skill)))) {
    return `no one mechanic${where} has ${needed.join(" and ")}`;
  }
  return `all${where} who have the skills are reserved for bands other than ${band}`;
}

async function warnOfUnserviceable(store: Store, count: number): Promise<Remark> {
  const [{ tallies }, roster] = await Promise.all([readTallies(store), readRoster(store)]);
  const lacks = new Map<string, number>();
  for (const tally of unserviceableAmong(tallies, roster)) {
    const lack = lackOf(tally, roster);
    lacks.set(lack, (lacks.get(lack) ?? 0) + tally.count);
  }
  const examples = [...lacks]
    .sort(([, one], [, other]) => other - one)
    .map(([lack, orders]) => `${lack} (${counted(orders, "order")})`);
  const cure =
    "correct a misspelt site or skill with bayline update, or add a mechanic with bayline roster add; " +
    "bayline list --only unserviceable shows the orders";
  return trouble("warning", `${counted(count, "waiting order")} that nobody on the roster can take`, cure, examples);
}

export function countOpen({ waiting, deferred, claimed, assigned, parked }: Stats): number {
  return waiting + deferred + claimed + assigned + parked;
}

/** The orders that will go nowhere until a person acts. */
export async function checkOrders(store: Store, stats: Stats): Promise<Remark[]> {
  const remarks: Remark[] = [];
  if (stats.stuck > 0) {
    const message = `${counted(stats.stuck, "critical order")} stuck, failing again and again`;
    const cure = "bayline show ID gives the failures: mend their cause, or assign the order by hand";
    remarks.push(await warnOf(store, { only: "stuck" }, message, cure));
  }
  if (stats.unserviceable > 0) remarks.push(await warnOfUnserviceable(store, stats.unserviceable));
  if (stats.parked > 0) {
    const message = `${counted(stats.parked, "order")} parked after failing again and again`;
    const cure = "mend the cause, then bayline resume ID; bayline list --state parked shows them all";
    remarks.push(await warnOf(store, { state: "parked" }, message, cure));
  }
  if (remarks.length > 0) return remarks;
  return [ok(`${counted(countOpen(stats), "open order")}, none parked, stuck or beyond the roster`)];
}
