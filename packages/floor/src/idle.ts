import {
  counted,
  isAmong,
  type MechanicTerms,
  nameKey,
  type Order,
  refusal,
  siteOfVehicle,
  waitsForVehicle,
} from "@bayline/core";
import { callerSites, type Queue, readRoster, storeOf } from "@bayline/store";

const MOST_READ = 500;
const MOST_REASONS = 5;

/** What keeps an order from a mechanic, to follow a count of such orders. */
function obstacleTo(order: Order, { site, skills, bands }: MechanicTerms): string | undefined {
  const truckSite = siteOfVehicle(order);
  const lacking = order.skills.find((skill) => !isAmong(skill, skills));
  if (waitsForVehicle(order)) return "the truck is away";
  if (lacking !== undefined) return `the skill ${lacking} is needed`;
  if (bands.length > 0 && !bands.includes(order.severityBand)) return `they are kept for ${bands.join(" and ")} work`;
  if (truckSite !== null && !isAmong(truckSite, [site])) return `the truck is at ${truckSite}`;
  return order.vehicleDueElsewhere ? "it is another site's turn for the truck" : undefined;
}

/** Why a mechanic is given none of the open orders at their site: a sentence for each cause, the commonest first. */
export async function whyIdle(queue: Queue, name: string): Promise<string[]> {
  const store = storeOf(queue);
  const mechanic = (await readRoster(store)).find((one) => nameKey(one.name) === nameKey(name));
  if (mechanic === undefined) throw refusal("noSuchMechanic", { mechanic: name });
  if (!isAmong(mechanic.site, callerSites(store))) throw refusal("onOtherRoster", { mechanic: name });
  const sites = [mechanic.site];
  const [{ orders, next }, { deferred }] = await Promise.all([
    queue.page({ sites, limit: MOST_READ }),
    queue.stats({ sites }),
  ]);
  const counts = new Map<string, number>();
  for (const obstacle of orders.flatMap((order) => obstacleTo(order, mechanic) ?? [])) {
    counts.set(obstacle, (counts.get(obstacle) ?? 0) + 1);
  }
  const reasons = [...counts]
    .sort(([, one], [, other]) => other - one)
    .slice(0, MOST_REASONS)
    .map(([obstacle, count]) => `For ${next === null ? "" : "at least "}${counted(count, "order")}, ${obstacle}.`);
  const held = `${counted(deferred, "order")} ${deferred === 1 ? "is" : "are"} on hold or not yet due.`;
  return deferred > 0 ? [...reasons, held] : reasons;
}
