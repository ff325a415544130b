// The kinds that follow from how orders stand.
import {
  compareOrders,
  counted,
  DEFERRAL_WORDS,
  type Demands,
  demandsOf,
  isAmong,
  type Mechanic,
  type MechanicTerms,
  MINUTE,
  matcherFor,
  nameKey,
  type Order,
  siteOfVehicle,
} from "@bayline/core";
import { type ListOptions, readList } from "../reads/list.ts";
import { readAll } from "../reads/orders.ts";
import { unserviceableAmong } from "../reads/tallies.ts";
import { aboutOrder, type Found, type Kind, oneLine, type Scene, timeSince } from "./item.ts";

const UNATTENDED_AFTER_MS = 15 * MINUTE;

/** What the roster lacks, for work that nobody on it can take. */
export function lackOf({ sites, skills, band }: Demands, roster: readonly MechanicTerms[]): string {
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

function criticalSince({ criticalAt, agesFrom }: Order): string {
  return criticalAt !== null && criticalAt > agesFrom ? criticalAt : agesFrom;
}

function because({ reason }: Order): string {
  return reason === null ? "" : `: ${oneLine(reason)}`;
}

async function listed({ store, sites }: Scene, which: ListOptions, limit: number): Promise<Order[]> {
  return (await readList(store, { ...which, sites, limit })).orders;
}

function unattendedAs(order: Order, takers: readonly Mechanic[], { now, roster }: Scene): Found | undefined {
  const since = criticalSince(order);
  const waited = `has waited ${timeSince(since, now)} as a critical`;
  if (order.state === "assigned") {
    const { startOverdue, mechanic, assignedAt } = order;
    const trouble = `${waited}: ${mechanic} was given it ${timeSince(assignedAt as string, now)} ago, and has not started`;
    return startOverdue ? aboutOrder(order, since, trouble, `not started by ${mechanic}`) : undefined;
  }
  if (order.state === "claimed") {
    // A program that hangs on every try has it nearly all the time, and takes over an hour to make it stuck.
    const isFailing = order.failures > 0 && now - Date.parse(since) >= UNATTENDED_AFTER_MS;
    const trouble = `${waited}, and ${order.holder} is trying again after ${counted(order.failures, "failure")}`;
    return isFailing ? aboutOrder(order, since, trouble, `waited ${timeSince(since, now)}`) : undefined;
  }
  if (roster.length > 0 && !takers.some(({ onDuty }) => onDuty)) {
    const lack = takers.length > 0 ? "nobody who could take it is on duty" : lackOf(demandsOf(order), roster);
    return aboutOrder(order, since, `${waited}, and ${lack}`, takers.length > 0 ? "nobody on duty" : lack);
  }
  if (now - Date.parse(since) < UNATTENDED_AFTER_MS) return undefined;
  return aboutOrder(order, since, `${waited}, and nobody has taken it`, `waited ${timeSince(since, now)}`);
}

export const CRITICAL_UNATTENDED: Kind = {
  label: "Unattended",
  counts: ["critical", "unattended"],
  advice:
    "Criticals that nobody on duty could take, that have waited 15 minutes, or that were handed out 30 minutes ago and not started.",
  isUrgent: true,
  sent: "repeatedly",
  isOfOrders: true,
  async find(scene: Scene): Promise<Found[]> {
    const open = await Promise.all((["waiting", "deferred", "claimed", "assigned"] as const).map(scene.criticals));
    const takersOf = matcherFor(scene.roster);
    return (
      open
        .flat()
        // One that pauses between a program's tries is still waiting for someone.
        .filter(({ deferredFor }) => deferredFor !== "hold" && deferredFor !== "not-due")
        .flatMap((order) => {
          const found = unattendedAs(order, takersOf(demandsOf(order)), scene);
          return found ? { ...found, key: `${order.orderId} ${order.criticalAt}` } : [];
        })
        .sort((one, other) => one.since.localeCompare(other.since))
    );
  },
};

export const STUCK: Kind = {
  label: "Stuck",
  counts: ["critical", "stuck, after failing many times"],
  advice: "Criticals that a program keeps failing to hand out. They go on being offered, and you can assign them.",
  isUrgent: true,
  sent: "once",
  isOfOrders: true,
  list: { only: "stuck" },
  tallied: ({ tallies }) => tallies.filter(({ stuck }) => stuck),
  async find(scene: Scene): Promise<Found[]> {
    const states = new Set(scene.tallies.flatMap(({ stuck, state }) => (stuck ? state : [])));
    const criticals = (await Promise.all([...states].map(scene.criticals))).flat();
    return criticals
      .filter(({ stuck }) => stuck)
      .map((order) => {
        const since = criticalSince(order);
        const trouble = `has waited ${timeSince(since, scene.now)} as a critical, and failed ${order.failures} times`;
        return aboutOrder(order, since, trouble + because(order), order.reason ?? order.holder);
      });
  },
};

export const UNSERVICEABLE: Kind = {
  label: "Nobody can take",
  counts: ["order", "unserviceable by anyone on the roster"],
  advice: "No mechanic on the roster has the site and skills for these. Look for a misspelt site or skill.",
  sent: "once",
  isOfOrders: true,
  list: { only: "unserviceable" },
  tallied: ({ tallies, roster }) => unserviceableAmong(tallies, roster),
  find: async (scene, most) =>
    (await listed(scene, { only: "unserviceable" }, most)).map((order) => {
      const { agesFrom, sites, skills } = order;
      const trouble = `has waited ${timeSince(agesFrom, scene.now)}, and ${lackOf(demandsOf(order), scene.roster)}`;
      return aboutOrder(order, agesFrom, trouble, [sites.join(" or "), ...skills].filter(Boolean).join(", "));
    }),
};

export const TRUCK_ELSEWHERE: Kind = {
  label: "Truck elsewhere",
  counts: ["order", "kept waiting 3 days by a truck at another site, or on a truck that two sites have"],
  advice:
    "Orders kept waiting 3 days because their truck is at another site, and jobs on a truck that two sites have. Record where each truck is.",
  sent: "once",
  isOfOrders: true,
  list: { only: "truck-elsewhere" },
  find: async (scene, most) =>
    (await listed(scene, { only: "truck-elsewhere" }, most)).map((order) => {
      const since = order.elsewhereSince as string;
      const trouble =
        order.state === "assigned"
          ? `is with ${order.mechanic}, but ${order.clashSites.join(" and ")} each have the truck`
          : `has waited ${timeSince(since, scene.now)} for the truck to leave ${siteOfVehicle(order)}`;
      return aboutOrder(order, since, trouble, order.holder);
    }),
};

export const PARKED: Kind = {
  label: "Parked",
  counts: ["order", "parked until resumed"],
  advice: "A program kept failing to hand these out. They stay out of the lanes until someone resumes them.",
  sent: "once",
  isOfOrders: true,
  list: { state: "parked" },
  tallied: ({ tallies }) => tallies.filter(({ state }) => state === "parked"),
  find: async (scene, most) =>
    (await listed(scene, { state: "parked" }, most)).map((order) => {
      const trouble = `has waited ${timeSince(order.agesFrom, scene.now)}, and is parked${because(order)}`;
      return aboutOrder(order, order.setAsideAt ?? order.agesFrom, trouble, order.reason);
    }),
};

export const CRITICAL_ON_HOLD: Kind = {
  label: "Criticals on hold",
  counts: ["critical", "on hold or deferred"],
  advice: "On hold, not yet due, or pausing after a failure.",
  isUrgent: true,
  sent: "never",
  isOfOrders: true,
  list: { state: "deferred", bands: ["critical"] },
  tallied: ({ tallies }) => tallies.filter(({ state, band }) => state === "deferred" && band === "critical"),
  find: async ({ criticals }) =>
    (await criticals("deferred")).map((order) => {
      const trouble = `is critical, and ${DEFERRAL_WORDS[order.deferredFor ?? "hold"]}${because(order)}`;
      return aboutOrder(order, order.setAsideAt ?? order.reportedAt, trouble, order.reason);
    }),
};

export const MECHANIC_OFF_DUTY: Kind = {
  label: "Left mid-job",
  counts: ["job", "left with someone who is off duty"],
  advice: "Work began, and the mechanic then went off duty. Reassign or put back what cannot wait.",
  sent: "never",
  isOfOrders: true,
  async find({ store, sites, roster, tallies }: Scene): Promise<Found[]> {
    const off = new Set(
      roster.flatMap(({ name, onDuty, site }) => (!onDuty && isAmong(site, sites) ? nameKey(name) : [])),
    );
    if (off.size === 0 || !tallies.some(({ state }) => state === "assigned")) return [];
    const { orders } = await readAll(store, { source: "jobs" });
    const jobs = orders.filter(({ mechanic }) => off.has(nameKey(mechanic ?? "")));
    return jobs.sort(compareOrders).map((job) => {
      const since = (job.startedAt ?? job.assignedAt) as string;
      return aboutOrder(job, since, `is left with ${job.mechanic}, who is off duty`, job.mechanic);
    });
  },
};
