import type { Policy } from "bayline";
import type { Taker } from "../workload.ts";
import { frontOf, laneOf, type Replayed, rankedAt } from "./order.ts";
import { sitesOpenTo, type Where } from "./places.ts";

/** Orders that are alike in who may take them and in whether they are at the front, best first. */
interface Group {
  name: string;
  orders: Replayed[];
  isAtFront: boolean;
  /** Where the truck of one of them was. It makes the same difference to all. */
  where: Where;
  sites: string[] | undefined;
}

function byTieBreak(one: Replayed, other: Replayed): number {
  return one.slaDeadline - other.slaDeadline || one.sequence - other.sequence;
}

/** How many of some sorted items come first. */
export function countBefore<Item>(items: Item[], comesFirst: (item: Item) => boolean): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (comesFirst(items[middle] as Item)) low = middle + 1;
    else high = middle;
  }
  return low;
}

function positionIn({ orders, isAtFront }: Group, order: Replayed): number {
  return countBefore(orders, (one) => ((isAtFront ? 0 : one.agesFrom - order.agesFrom) || byTieBreak(one, order)) < 0);
}

/** `sites` are those that the order is open to, or undefined for any. */
export function mayTake({ site, skills = [], bands }: Taker, order: Replayed, sites: string[] | undefined): boolean {
  return (
    (sites?.some((one) => one === (site ?? one)) ?? true) &&
    (order.skills ?? []).every((skill) => skills.includes(skill)) &&
    (bands?.includes(order.band) ?? true)
  );
}

/** The claimable orders, ranked by the documented rules. It shares no code with the product, whose faults it must see. */
export class Line {
  private readonly groups = new Map<string, Group>();
  private readonly groupOf = new Map<Replayed, Group>();

  constructor(private readonly policy: Policy) {}

  /** It must be removed before it changes. */
  add(order: Replayed, where: Where, time: number): void {
    const [sites, front] = [sitesOpenTo(order, where), frontOf(order, time, this.policy)];
    const isCritical = order.band === "critical";
    if (sites?.length === 0 || (where.unsure && !isCritical)) return;
    const name = [order.band, sites, order.skills, front, isCritical && [where.site, where.unsure]].join("/");
    const group = this.groups.get(name) ?? { name, orders: [], isAtFront: front !== undefined, where, sites };
    group.orders.splice(positionIn(group, order), 0, order);
    this.groups.set(name, group);
    this.groupOf.set(order, group);
  }

  remove(order: Replayed): void {
    const group = this.groupOf.get(order);
    if (group === undefined) return;
    group.orders.splice(positionIn(group, order), 1);
    this.groupOf.delete(order);
    if (group.orders.length === 0) this.groups.delete(group.name);
  }

  /** The best order that is open to a taker at `time`, of those that `counts`. */
  best(taker: Taker, time: number, counts: (order: Replayed, where: Where) => boolean): Replayed | undefined {
    let best: Replayed | undefined;
    for (const { orders, sites, where } of this.groups.values()) {
      const head = orders[0] as Replayed;
      if (mayTake(taker, head, sites) && (!best || this.isAhead(head, best, time)) && counts(head, where)) best = head;
    }
    return best;
  }

  isAhead(one: Replayed, other: Replayed, time: number): boolean {
    const difference =
      laneOf(one, time, this.policy) - laneOf(other, time, this.policy) ||
      rankedAt(one, time, this.policy) - rankedAt(other, time, this.policy) ||
      byTieBreak(one, other);
    return difference < 0;
  }
}
