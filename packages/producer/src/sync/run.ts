// Carries plans out, or in a dry run only has them checked, and keeps what later plans must know of them.
import { type BaylineError, isOpen, nameKey, type Order, type Report } from "@bayline/core";
import {
  type Archive,
  carryOutPlans,
  openArchive,
  PlanChecker,
  type Queue,
  readOpenForDefects,
  type Store,
  storeOf,
} from "@bayline/store";
import { isMoreSevere } from "./last-row.ts";
import type { Outcomes } from "./outcomes.ts";
import type { Planned, Planning } from "./plan.ts";
import { type Target, withoutSkills } from "./plan-new.ts";
import type { Row } from "./row.ts";

type Defect = Pick<Report, "vehicle" | "defectKey">;
type Stored = Pick<Target, "order" | "lastEvent">;

export function keyOfDefect({ vehicle, defectKey }: Defect): string {
  return `${nameKey(vehicle)}\n${defectKey}`;
}

export class Run {
  readonly store: Store;
  /** The rows that must be planned again. */
  readonly again: Row[] = [];
  /** By id, orders with a defect key as their plans will leave them, until those are written. In a dry run they never are. */
  private readonly unwritten = new Map<string, Stored & Partial<Target>>();
  private readonly unwrittenByDefect = new Map<string, Set<string>>();
  /** Why a row that was to make an order was refused. Those that would have joined it share the cause. */
  private readonly unmade = new Map<string, BaylineError>();
  private readonly checker: PlanChecker;
  private opened: Promise<Archive> | undefined;

  constructor(
    readonly queue: Queue,
    readonly planning: Planning,
    readonly outcomes: Outcomes,
  ) {
    this.store = storeOf(queue);
    this.checker = new PlanChecker(this.store);
  }

  /** It knows which of an earlier release's events were a sync's. */
  archive(): Promise<Archive> {
    this.opened ??= openArchive(this.queue);
    return this.opened;
  }

  /** For each defect, the orders that Redis has open for it. */
  readOpen(defects: readonly Defect[]): Promise<Stored[][]> {
    return readOpenForDefects(this.store, defects);
  }

  /** The order that a report of a defect joins: the oldest that is open once the plans so far are carried out. */
  targetAmong(stored: readonly Stored[], defect: Defect): (Stored & Partial<Target>) | undefined {
    const key = keyOfDefect(defect);
    const planned = [...(this.unwrittenByDefect.get(key) ?? [])]
      .flatMap((id) => this.unwritten.get(id) ?? [])
      .filter(({ order }) => isOpen(order.state) && keyOfDefect(order) === key);
    return [...stored.filter(({ order }) => !this.unwritten.has(order.orderId)), ...planned].sort(
      ({ order: one }, { order: other }) =>
        one.reportedAt.localeCompare(other.reportedAt) || one.sequence - other.sequence,
    )[0];
  }

  /** Lets later plans count on this one. */
  expect({ plan, after }: Planned): void {
    if (!after?.defectKey) return;
    const isHeldBySync = plan.move?.verb === "hold" || (this.unwritten.get(plan.id)?.isHeldBySync && !plan.raises);
    this.unwritten.set(plan.id, { order: after, lastEvent: undefined, ...(isHeldBySync && { isHeldBySync }) });
    const key = keyOfDefect(after);
    this.unwrittenByDefect.set(key, (this.unwrittenByDefect.get(key) ?? new Set<string>()).add(plan.id));
  }

  /**
   * Rejects rows. One that would also raise its order is planned again for the raise alone, so that a bad field can't hide
   * a critical.
   */
  refuse(rows: readonly Row[], error: BaylineError, order?: Order): void {
    for (const row of rows) {
      if (row.place !== null) this.outcomes.reject(row.place, error);
      if (row.missing === true) this.again.push({ ...row, missing: error.message });
      else if (order && row.report && !row.addsOnly && isMoreSevere(row.report, order))
        this.again.push({ ...row, addsOnly: true });
    }
  }

  /** `before` has the orders as they were read, by id. */
  async carryOut(all: readonly Planned[], before?: ReadonlyMap<string, Order>): Promise<void> {
    const { dryRun } = this.outcomes.result;
    const plans = all.map(({ plan }) => plan);
    const results = await (dryRun ? this.checker.check(plans) : carryOutPlans(this.store, plans, this.planning));
    for (const [index, planned] of all.entries()) {
      const { plan, rows, outcome } = planned;
      const result = (outcome === "merged" && this.unmade.get(plan.id)) || results[index];
      if (typeof result === "object") {
        if (outcome === "created") this.unmade.set(plan.id, result);
        this.refuse(rows, result, before?.get(plan.id));
      } else if (result === "stale") for (const row of rows) this.again.push(row);
      else if (result === "without-skills") {
        this.outcomes.add(withoutSkills(planned));
        // Planning it again, like a row that an earlier sync left, keeps it for review.
        this.again.push({ ...(rows[0] as Row), place: null });
      } else this.outcomes.add(planned);
      if (!dryRun || result !== "done") this.unwritten.delete(plan.id);
    }
  }
}
