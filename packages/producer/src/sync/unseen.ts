// Protects criticals. A source that does not know that an order has become critical (it is "unseen") can't close, hold or
// move it with an older row. Nor can a value that a mapping understood only through its `*` close, hold or lower a
// critical.
import {
  compareEventIds,
  DAY,
  isClosedStatus,
  MOST_AHEAD_MS,
  nameKey,
  type QueueEvent,
  type RowStatus,
} from "@bayline/core";
import type { Comparison, Draft } from "./draft.ts";
import { isMoreSevere, severityIn } from "./last-row.ts";
import type { Row } from "./row.ts";

/** The event that last made the order critical or out of service, or by which a person reopened it. */
export function raisingOf({ past }: Draft): QueueEvent | undefined {
  return past.history.findLast(
    ({ type, source, band, outOfService }, index, events) =>
      outOfService === true ||
      (type === "reopened" && source === undefined) ||
      (band === "critical" && events[index - 1]?.band !== "critical"),
  );
}

/** Whether an earlier sync has left the same closing time to a person. */
function wasDoubted({ row, leftOver }: Comparison): boolean {
  return leftOver.some(
    ({ row: kept, objections }) =>
      (kept as Row | undefined)?.closedAt === row.closedAt &&
      objections.some(({ reason }) => reason === "unseen-critical"),
  );
}

/** Whether the source closed a row after the order became critical, or was reopened. */
export function isClosedLater(draft: Draft, comparison: Comparison): boolean {
  const { row, last } = comparison;
  const raising = raisingOf(draft);
  if (!raising) return false;
  const raisedAt = Date.parse(raising.at);
  // A closing time in the future is a mistake, and proves nothing. `wasDoubted` keeps it from counting once that time has
  // passed.
  const closedAt = (row.closedAt ?? Infinity) <= draft.compared.now + MOST_AHEAD_MS ? row.closedAt : undefined;
  if (closedAt !== undefined && closedAt > raisedAt && !wasDoubted(comparison)) return true;
  if (closedAt !== undefined && closedAt + (row.dateOnly ? DAY : 0) <= raisedAt) return false;
  return last.openAfter !== undefined && compareEventIds(last.openAfter, raising.id) >= 0;
}

/** Leaves a whole row to a person, since all that it says is from before the order became critical. */
export function leaveAsUnseen(
  draft: Draft,
  row: Comparison,
  field: "state" | "vehicle" | "notBefore",
  did: string,
): void {
  const severity = draft.order.outOfService ? "out of service" : "critical";
  const unseen = draft.isUnseen ? severity : "open again";
  draft.list(row, "unseen-critical", field, `The source has ${did}, and has not seen that it is ${unseen}.`);
  row.withholdAll();
}

const WILDCARD_CURE = "Say what that value means.";

export function wildcardMoves(status: RowStatus): string {
  return `It is critical, and only the catch-all "*" makes its status ${status}. ${WILDCARD_CURE}`;
}

/** Keeps a critical from being closed, held or lowered by a value that only a mapping's `*` gave a meaning. */
function distrustWildcards(draft: Draft, row: Comparison): void {
  const { byWildcard = [], status } = row.row;
  const isCritical = draft.order.severityBand === "critical";
  const saysCritical = row.next.severityBand === "critical";
  if (byWildcard.includes("status") && row.statusChanged && status !== "open" && (isCritical || saysCritical)) {
    draft.list(row, "wildcard", "state", wildcardMoves(status));
    if (isMoreSevere(severityIn(row.next), draft.order)) row.withholdStatus();
    else row.withholdAll();
  } else if (
    byWildcard.includes("severity") &&
    isCritical &&
    !saysCritical &&
    severityIn(row.last).severityBand === "critical"
  ) {
    const message = `It is critical, and only the catch-all "*" makes its severity ${row.next.severityBand}. ${WILDCARD_CURE}`;
    draft.list(row, "wildcard", "severityBand", message);
    row.withhold("severityBand", "severityScore", "outOfService");
  }
}

/** Comes before anything else is planned. Whether the rows may hold or close the order is judged with that move. */
export function guardCritical(draft: Draft, row: Comparison): void {
  const { order, compared } = draft;
  const { vehicle = order.vehicle, report } = row.row;
  distrustWildcards(draft, row);
  if (!draft.isUnseen) return;
  if (nameKey(vehicle) !== nameKey(order.vehicle) && (row.changed.has("vehicle") || !report)) {
    leaveAsUnseen(draft, row, "vehicle", `moved it to vehicle ${vehicle}`);
  } else if (row.changed.has("notBefore") && (row.report.notBefore ?? 0) > compared.now) {
    leaveAsUnseen(draft, row, "notBefore", "put it off");
  }
}

/**
 * Remembers that the row was still open after the order became critical, which shows that any later closing came after that
 * too.
 */
export function noteStillOpen(draft: Draft, { row, next }: Comparison): void {
  const isSentOpen = row.place !== null && !isClosedStatus(row.status) && !isClosedStatus(next.status);
  if (isSentOpen && draft.isUnseen) next.openAfter = draft.compared.lastEvent;
}
