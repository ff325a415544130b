import { BaylineError, ConflictError, isOpen, type Order } from "@bayline/core";
import { carryOutPlans, type Queue, readCompared, storeOf } from "@bayline/store";
import { plainPast, readPast, SYNC_REASON } from "./past.ts";
import { type Known, type Planned, type Planning, planOrder } from "./plan.ts";
import type { Row } from "./row.ts";
import type { Tally } from "./tally.ts";

/** Orders read and planned together. The fewer, the less likely that one changes on the floor before it is written. */
const ORDERS_AT_ONCE = 50;
const MOST_TRIES = 5;

/** Plans first as if the order had no past, since reading that costs two calls, and most plans don't depend on it. */
async function planWithPast(queue: Queue, known: Known[], planning: Planning): Promise<Planned> {
  const first = known[0] as Known;
  const { order } = first;
  if (order.reports === 1) {
    const planned = planOrder(known, plainPast(first), planning);
    const isRemembered = first.lastRow !== "";
    const mayDepend = order.amended || !isRemembered || planned.plan.reportedBand !== undefined;
    if (!mayDepend || (!order.amended && !planned.plan.changesOrder && planned.review.length === 0)) return planned;
  }
  return planOrder(known, await readPast(queue, order), planning);
}

/** Changes the orders that a sync's rows already have. */
export class OrderChanger {
  /** The orders that this sync closes, reopens or moves to another vehicle, as they will be. */
  readonly refiled: Order[] = [];

  constructor(
    private readonly queue: Queue,
    private readonly planning: Planning & { dryRun: boolean },
    private readonly tally: Tally,
  ) {}

  /** Each group is the rows of one order. */
  async change(groups: Row[][]): Promise<void> {
    for (let first = 0; first < groups.length; first += ORDERS_AT_ONCE) {
      let left = groups.slice(first, first + ORDERS_AT_ONCE);
      for (let tries = 0; left.length > 0 && tries < MOST_TRIES; tries++) left = await this.attempt(left);
      for (const rows of left)
        this.reject(rows, new ConflictError("its order kept changing during the sync: sync again"));
    }
  }

  private reject(rows: Row[], error: BaylineError): void {
    for (const { place } of rows) if (place !== null) this.tally.reject(place, error);
    if (rows.every(({ place }) => place === null)) {
      const message = `It is missing from its source, but ${error.message}.`;
      this.tally.listMissing((rows[0] as Row).id, "missing-refused", message);
    }
  }

  /** A critical is never closed only because its row has gone. */
  private withoutMissingCriticals(known: Known[]): Known[] {
    const isListed = ({ row, order }: Known): boolean => row.place === null && order.severityBand === "critical";
    for (const { row, order } of known.filter(isListed)) {
      const message = `${row.id} is missing from its source, but is critical. Cancel or complete it if it is done.`;
      this.tally.listMissing(order.orderId, "missing-critical", message);
    }
    return known.filter((one) => !isListed(one));
  }

  /** Returns the groups whose orders changed between being read and being written. */
  private async attempt(groups: Row[][]): Promise<Row[][]> {
    const store = storeOf(this.queue);
    const rows = groups.flat();
    const compared = (
      await readCompared(
        store,
        rows.map(({ id }) => id),
      )
    ).values();
    const planned: (Planned & { rows: Row[]; order: Order })[] = [];
    await Promise.all(
      groups.map(async (group) => {
        const known = this.withoutMissingCriticals(group.map((row) => ({ ...compared.next().value, row }) as Known));
        if (!known[0]) return;
        try {
          const plan = await planWithPast(this.queue, known, this.planning);
          planned.push({ ...plan, rows: known.map(({ row }) => row), order: known[0].order });
        } catch (error) {
          if (!(error instanceof BaylineError) || error.code !== "LIMIT") throw error;
          this.reject(group, error);
        }
      }),
    );
    const { dryRun, by } = this.planning;
    const written = planned.filter(({ plan }) => !dryRun && (plan.changesOrder || plan.lastRows.size > 0));
    const results = await carryOutPlans(
      store,
      written.map(({ plan }) => plan),
      { by, reason: SYNC_REASON },
    );
    const again: Row[][] = [];
    for (const one of planned) {
      const { rows, order, after, fields, review } = one;
      const result = results[written.indexOf(one)] ?? true;
      if (result === false) again.push(rows);
      else if (result !== true) this.reject(rows, result);
      else {
        if (fields.length > 0) this.tally.change(rows, order.orderId, "changed", fields);
        if (isOpen(after.state) !== isOpen(order.state) || after.vehicle !== order.vehicle) this.refiled.push(after);
        this.tally.result.review.push(...review);
      }
    }
    return again;
  }
}
