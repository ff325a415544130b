// The waiting orders, in groups as `routes` has them. A group's first order is always its best, so no choice needs a scan.

import type { Policy } from "../policy.ts";
import { nameKey } from "../text.ts";
import { Heap } from "./heap.ts";
import { goesBefore, rankAt, winsTie } from "./order.ts";
import type { Access, FloorOrder, Group, OrderTerms, Site } from "./records.ts";
import { accessTo } from "./vehicle.ts";

/** Time never reorders a group, except when a hard deadline comes near. That order is then taken out and put in again. */
function leadsGroup(one: FloorOrder, other: FloorOrder): boolean {
  if (one.front || other.front) return one.front && other.front ? goesBefore(one, other) : one.front !== null;
  return one.terms.agesFrom === other.terms.agesFrom ? winsTie(one, other) : one.terms.agesFrom < other.terms.agesFrom;
}

function isSameAccess(one: Access | undefined, other: Access | undefined): boolean {
  if (one === undefined || other === undefined) return one === other;
  const hasSameSites = one.sites.length === other.sites.length && one.sites[0] === other.sites[0];
  return hasSameSites && one.mark === other.mark && one.keptAt === other.keptAt;
}

function distinct<Item>(items: Item[]): Item[] {
  return items.filter((item, index) => items.indexOf(item) === index);
}

function newSite(name: string): Site {
  return { name, crew: [], free: new Set(), groups: new Map(), supply: new Map() };
}

export class Line {
  readonly anySite: Site = newSite("");
  private readonly sites: Site[] = [this.anySite];
  /** By each name that has been asked for, and by its key. */
  private readonly named = new Map<string, Site>();

  constructor(
    readonly policy: Policy,
    public now: number,
  ) {}

  site(name: string): Site {
    let site = this.named.get(name) ?? this.named.get(nameKey(name));
    if (site === undefined) {
      site = newSite(name);
      this.sites.push(site);
      this.named.set(nameKey(name), site);
    }
    this.named.set(name, site);
    return site;
  }

  /** An order's sites and skills, from their names. */
  demands(sites: readonly string[], skills: readonly string[]): Pick<OrderTerms, "sites" | "skills"> {
    return { sites: distinct(sites.map((name) => this.site(name))), skills: distinct(skills.map(nameKey)).sort() };
  }

  /** Those whose mechanics may take an order that is in line. */
  sitesOf({ access }: FloorOrder): readonly Site[] {
    return access?.sites.length ? access.sites : [this.anySite];
  }

  /** Puts a waiting order in the groups of the sites that may take it, given where its vehicle is. */
  file(order: FloorOrder): void {
    const access = accessTo(order.vehicle, order);
    if (isSameAccess(access, order.access)) return;
    this.remove(order);
    if (access === undefined) return;
    order.access = access;
    const sites = this.sitesOf(order);
    // A backlog's orders move at every visit of their truck, so new objects each time would outweigh all else.
    for (const [index, site] of sites.entries()) {
      const group = this.groupFor(order, access, site);
      const filing = order.filings[index];
      const entry = group.orders.add(order, filing?.entry);
      if (filing) filing.group = group;
      else order.filings.push({ group, entry });
    }
    order.filings.length = sites.length;
  }

  remove(order: FloorOrder): void {
    if (order.access === undefined) return;
    for (const { group, entry } of order.filings) {
      group.orders.remove(entry);
      if (group.orders.first === undefined) group.site.groups.delete(group.key);
    }
    order.access = undefined;
  }

  headOf(group: Group): FloorOrder {
    return rankAt(group.orders.first as FloorOrder, this.now, this.policy);
  }

  /** The group with the best head, among those that pass `test` at sites where someone is free. */
  best(test: (group: Group) => boolean): Group | undefined {
    let best: Group | undefined;
    for (const site of this.sites) {
      if (site.free.size === 0 || site.groups.size === 0) continue;
      for (const group of site.groups.values()) {
        if (test(group) && (!best || goesBefore(this.headOf(group), this.headOf(best)))) best = group;
      }
    }
    return best;
  }

  private groupFor({ terms: { band, skills } }: FloorOrder, { mark, keptAt }: Access, site: Site): Group {
    const key = `${band}\n${mark}\n${keptAt?.name ?? ""}\n${skills.join("\n")}`;
    let group = site.groups.get(key);
    if (group === undefined) {
      group = { key, site, band, skills, mark, keptAt, orders: new Heap(leadsGroup) };
      site.groups.set(key, group);
    }
    return group;
  }
}
