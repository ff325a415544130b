// What is left for a person is kept with its row, so that it can be read later, and applied once nothing is in its way.
import { isOpen, nameKey, type Objection, type Order } from "@bayline/core";
import type { LeftOver } from "@bayline/store";
import type { Row } from "./row.ts";

export function isFrom({ source }: LeftOver, named: string | undefined): boolean {
  return source === null ? named === undefined : named !== undefined && nameKey(source) === nameKey(named);
}

interface Outcome {
  row: Row;
  objections: Objection[];
  /** The row's id is not its source's. */
  isForeign: boolean;
  order: Pick<Order, "state">;
}

/** What is left under an id once a row has been planned. It outdates its source's earlier row, and so may the order's own. */
export function leftOverAfter(
  before: readonly LeftOver[],
  { row, objections, isForeign, order }: Outcome,
  source: string | undefined,
  now: number,
): LeftOver[] {
  const isOutdated = (entry: LeftOver): boolean => isFrom(entry, source) || (!isForeign && !entry.isForeign);
  const others = before.filter((entry) => !isOutdated(entry));
  if (objections.length === 0) return others;
  const isAlike = (entry: LeftOver): boolean => entry.objections.some(({ reason }) => reason === objections[0]?.reason);
  const entry: LeftOver = {
    source: source ?? null,
    isForeign,
    isOpen: isOpen(order.state),
    since: before.filter(isOutdated).find(isAlike)?.since ?? now,
    objections: objections.map(({ reason, field, message }) => ({ reason, field, message })),
    row: row.missing ? undefined : { ...row, place: null },
  };
  const said = JSON.stringify(entry.objections);
  if (before.some((one) => one.seen && isOutdated(one) && JSON.stringify(one.objections) === said)) entry.seen = true;
  return [...others, entry].sort(
    (one, other) => one.since - other.since || `${one.source}`.localeCompare(`${other.source}`),
  );
}
