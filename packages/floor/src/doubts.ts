// A program's writes are taken at their word. A person is first asked about what looks like a slip, or would surprise them.
import {
  bandOfScore,
  bandSchema,
  boundedList,
  type Doubt,
  formatDuration,
  isAmong,
  isOpen,
  isWorse,
  MINUTE,
  nameKey,
  nameSchema,
  type Order,
  orderIdSchema,
  wholeNumber,
} from "@bayline/core";
import { callerSites, type Queue, searchOrders, storeOf } from "@bayline/store";
import { z } from "zod";
import { readSites } from "./sites.ts";

export const intentSchema = z.strictObject({
  site: boundedList(z.array(nameSchema), 64).optional().describe("The sites that the write names."),
  slaDeadline: wholeNumber(0, Number.MAX_SAFE_INTEGER).optional().describe("The deadline that it sets, in epoch ms."),
  newId: orderIdSchema.optional().describe("The id of the order that it adds."),
  vehicle: nameSchema.optional().describe("The vehicle of the report that it adds."),
  defectKey: nameSchema.optional().describe("That report's defect."),
  joins: orderIdSchema.optional().describe("The order that the report joins."),
  changes: orderIdSchema.optional().describe("The order that it updates or retunes."),
  severityBand: bandSchema.optional(),
  severityScore: wholeNumber(0, 100).optional(),
  outOfService: z.boolean().optional(),
  cancels: orderIdSchema.optional().describe("The order that it cancels."),
});

/** The parts of a write that the checks below look at. */
export type Intent = z.output<typeof intentSchema>;

const MOST_SITES_NAMED = 8;

/**
 * Whether two names differ only by one letter, or by the order of two. Another number or first letter is seldom a slip, as
 * with "Bay 1" and "Bay 2", or "Tire shop" and "Fire shop".
 */
function areAlike(name: string, other: string, distance: (one: string, two: string) => number): boolean {
  const [one, two] = [nameKey(name), nameKey(other)];
  if (one[0] !== two[0] || one.replace(/\D/g, "") !== two.replace(/\D/g, "")) return false;
  const apart = distance(one, two);
  return apart === 1 || (apart === 2 && [...one].sort().join("") === [...two].sort().join(""));
}

function newSite(site: string, message: string): Doubt {
  return { kind: "new-site", message, consent: `“${site}” is a new site` };
}

/** In an empty queue every site is new, so the only sign of a slip is a name that is almost one named before it. */
async function lookalikes(named: readonly string[]): Promise<Doubt[]> {
  // Loaded here, since a program that only imports the library has no use for it.
  const { distance } = await import("fastest-levenshtein");
  return named.flatMap((site, place) => {
    const like = named.slice(0, place).find((other) => areAlike(site, other, distance));
    return like === undefined ? [] : newSite(site, `“${site}” is spelt almost like “${like}”.`);
  });
}

async function newSites(queue: Queue, { site: named = [] }: Intent): Promise<Doubt[]> {
  // A caller who is kept to some sites can name only the sites that an admin gave them.
  if (named.length === 0 || callerSites(storeOf(queue))) return [];
  const known = await readSites(queue, named);
  if (known.length === 0) return lookalikes(named);
  const offer = known.length > MOST_SITES_NAMED ? "Check its spelling" : `The sites are ${known.join("; ")}`;
  return named
    .filter((site) => !isAmong(site, known))
    .map((site) => {
      const parts = site.split(/[,;/]/);
      const isSeveral = parts.length > 1 && parts.every((part) => isAmong(part, known));
      const advice = isSeveral ? "For several sites, give each its own box" : offer;
      return newSite(site, `No order or mechanic is at “${site}”. ${advice}.`);
    });
}

async function pastDeadline(queue: Queue, { slaDeadline }: Intent): Promise<Doubt[]> {
  if (slaDeadline === undefined) return [];
  const late = Date.parse((await queue.info()).now) - slaDeadline;
  if (late <= 0) return [];
  const message = `That deadline passed ${formatDuration(Math.ceil(late / MINUTE) * MINUTE)} ago.`;
  return [{ kind: "past-deadline", message, consent: "It is overdue already" }];
}

async function similarId(queue: Queue, { newId }: Intent): Promise<Doubt[]> {
  if (newId === undefined) return [];
  const store = storeOf(queue);
  const search = { match: newId, limit: 100, sites: callerSites(store), signal: new AbortController().signal };
  const { open, closed } = await searchOrders(store, search);
  const like = [...open, ...closed].find(({ orderId }) => orderId !== newId && nameKey(orderId) === nameKey(newId));
  if (like === undefined) return [];
  const message = `There is already an order ${like.orderId}, on ${like.vehicle}.`;
  return [{ kind: "similar-id", message, consent: `${newId} is a different order` }];
}

async function orderActedOn(queue: Queue, { joins, changes, vehicle, defectKey }: Intent): Promise<Order | null> {
  const named = joins ?? changes;
  if (named !== undefined) return queue.get(named);
  if (vehicle === undefined || defectKey === undefined) return null;
  const orders = await queue.list({ vehicle, sites: callerSites(storeOf(queue)), state: "open", limit: 0 });
  return orders.find((order) => order.defectKey === defectKey) ?? null;
}

/** Foretells what `raise` in merges.lua and `endDelays` in bands.lua will do, and must be changed with them. */
async function worsening(queue: Queue, intent: Intent): Promise<Doubt[]> {
  const { outOfService, severityScore, changes } = intent;
  const order = await orderActedOn(queue, intent);
  const band = outOfService ? "critical" : (intent.severityBand ?? bandOfScore(severityScore ?? 0));
  if (order === null || !isOpen(order.state)) return [];
  if (!isWorse(band, order.severityBand) && !(outOfService && !order.outOfService)) return [];
  const raises = `This raises order ${order.orderId} from ${order.severityBand} to ${outOfService ? "out of service" : band}`;
  if (band === "critical" && order.deferredFor === "hold") {
    const message = `${raises}, and ends its hold (${order.reason}), so it goes to the next free mechanic.`;
    return [{ kind: "ends-hold", message, consent: "Raise it, and end its hold" }];
  }
  // Whoever changes an order's severity means to. Whoever adds a report may not know that it does.
  return changes === undefined ? [{ kind: "raises", message: `${raises}.`, consent: "Raise it" }] : [];
}

async function otherReports(queue: Queue, { cancels }: Intent): Promise<Doubt[]> {
  if (cancels === undefined) return [];
  // Several reports may share an id, and the latest of them says whether that id has been withdrawn.
  const latest = new Map((await queue.reports(cancels)).map((report) => [report.orderId, report]));
  const standing = [...latest.values()].filter(({ withdrawnAt }) => withdrawnAt === null);
  if (standing.length < 2) return [];
  const grave = standing.some((report) => report.outOfService) ? ", and one puts the vehicle out of service" : "";
  const message = `It has ${standing.length} reports${grave}. If only a later one is wrong, withdraw that instead.`;
  return [{ kind: "other-reports", message, consent: `Cancel all ${standing.length} of its reports` }];
}

const CHECKS = [newSites, pastDeadline, similarId, worsening, otherReports];

export async function findDoubts(queue: Queue, intent: Intent): Promise<Doubt[]> {
  return (await Promise.all(CHECKS.map((check) => check(queue, intent)))).flat();
}
