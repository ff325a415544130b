// What is left for a person is kept with its row, so that it can be read later, and applied once nothing is in its way.
import { isClosedStatus, isOpen, nameKey, type Objection, type Order } from "@bayline/core";
import type { LeftOver } from "@bayline/store";
import type { Draft } from "./draft.ts";
import { differingKeys, nextOf } from "./last-row.ts";
import type { Row } from "./row.ts";

export function isFrom({ source }: LeftOver, named: string | undefined): boolean {
  return source === null ? named === undefined : named !== undefined && nameKey(source) === nameKey(named);
}

/**
 * What is left under an id once a newer row for it has been rejected. A person can still read the entries that the row
 * would have replaced, but their rows are out of date, and must never be applied.
 */
export function leftOverAfterRejection(before: readonly LeftOver[], source: string | undefined): LeftOver[] {
  return before.flatMap((entry) => {
    const isOrdersOwn = !entry.isForeign && (source === undefined || entry.source === null);
    if (!isFrom(entry, source) && !isOrdersOwn) return entry;
    return entry.objections.length > 0 ? { ...entry, row: undefined } : [];
  });
}

interface Outcome {
  row: Row;
  objections: Objection[];
  /** The row's id belongs to another source's order, or to another vehicle's. */
  isForeign: boolean;
  order: Pick<Order, "state">;
  /**
   * The row has raised another order for its defect. It is stored, with nothing to review, to be planned again when that
   * one closes.
   */
  hasRaised?: boolean;
  blockedAt?: string | undefined;
}

/**
 * The order's latest event, if a row of it need not be planned again until there is another. Time alone can end a lease, a
 * shift, a hold or a `notBefore`, and a closed or merged order depends on other orders and rows.
 */
export function blockedAtOf({ order, compared, isMerged }: Draft, { report }: Row): string | undefined {
  const isSettled = order.state === "waiting" && !isMerged && (report?.notBefore ?? 0) <= compared.now;
  return isSettled ? compared.lastEvent : undefined;
}

/**
 * Whether an import leaves a stored entry in place. It does, unless its own row contradicts the stored one, which must then
 * never be applied.
 */
function isLeftAlone({ row: stored }: LeftOver, row: Row): boolean {
  const kept = stored as Row | undefined;
  if (!row.addsOnly || row.place === null) return false;
  if (!kept || (isClosedStatus(kept.doubted ?? kept.status) && isClosedStatus(row.status))) return true;
  return differingKeys(nextOf(kept, {}, undefined), nextOf(row, {}, undefined)).length === 0;
}

/**
 * What is left for a person under an id once a row has been planned. The row replaces its source's earlier entry. If the
 * order is its own, it also replaces any other entry for the order's own row.
 */
export function leftOverAfter(
  before: readonly LeftOver[],
  { row, objections, isForeign, order, hasRaised, blockedAt }: Outcome,
  source: string | undefined,
  now: number,
): LeftOver[] {
  const isOutdated = (entry: LeftOver): boolean => isFrom(entry, source) || (!isForeign && !entry.isForeign);
  if (objections.length === 0 && (!hasRaised || row.addsOnly))
    return before.filter((entry) => !isOutdated(entry) || isLeftAlone(entry, row));
  const others = before.filter((entry) => !isOutdated(entry));
  const isAlike = (entry: LeftOver): boolean => entry.objections.some(({ reason }) => reason === objections[0]?.reason);
  const entry: LeftOver = {
    source: source ?? null,
    isForeign,
    isOpen: isOpen(order.state),
    since: before.filter(isOutdated).find(isAlike)?.since ?? now,
    objections: objections.map(({ reason, field, message }) => ({ reason, field, message })),
    row: row.missing ? undefined : { ...row, place: null },
    blockedAt,
  };
  const said = JSON.stringify(entry.objections);
  if (before.some((one) => one.seen && isOutdated(one) && JSON.stringify(one.objections) === said)) entry.seen = true;
  return [...others, entry].sort(
    (one, other) => one.since - other.since || `${one.source}`.localeCompare(`${other.source}`),
  );
}
