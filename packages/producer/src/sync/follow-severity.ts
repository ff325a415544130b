// How an order's band and its out-of-service flag follow its rows. A row can always make it worse, but can undo only what
// its source had set.
import { BANDS, type Band, isWorse, type Report } from "@bayline/core";
import type { Comparison, Draft } from "./draft.ts";
import { setField } from "./follow-fields.ts";
import { isMoreSevere, severityIn } from "./last-row.ts";

function worstOf(reports: readonly Pick<Report, "severityBand">[]): Band {
  return BANDS.find((band) => reports.some(({ severityBand }) => severityBand === band)) ?? "minor";
}

function keepFlag(draft: Draft, row: Comparison): void {
  const cure = "Only a person can take that off, by editing the order and saying why.";
  draft.list(row, "out-of-service", "outOfService", `The source no longer calls it out of service. ${cure}`);
  row.withhold("outOfService", "severityBand", "severityScore");
}

/** Lowers the order as far as its other reports and a person's choice allow. */
function lower(draft: Draft, row: Comparison): void {
  const { order, after, past } = draft;
  const band = row.report.severityBand;
  const says = `The source calls ${row.row.id} ${band}`;
  const others = BANDS.flatMap((one) => draft.otherWith(row, "severityBand", one) ?? []);
  const worse = [...draft.laterThan(row), ...others].filter((other) => isWorse(other.severityBand, band));
  const other = worse.find(({ orderId, severityBand }) => orderId !== row.row.id && severityBand === worstOf(worse));
  const isKept = draft.isUnseen || order.outOfService;
  // A person's choice of critical holds only until the source has called it critical too. After that the source may lower
  // it.
  const chosen = isKept ? "critical" : past.chosenBand === "major" ? "major" : "minor";
  const floor = worstOf([...worse, { severityBand: band }, { severityBand: chosen }]);
  if (isWorse(after.severityBand, floor)) after.severityBand = floor;
  if (other?.severityBand === floor) {
    // The row's own report does change, so there is nothing to withhold.
    if (!isWorse(severityIn(row.last).severityBand, band)) return;
    draft.list(row, "lower-band", "severityBand", `${says}, but report ${other.orderId} is ${floor}.`);
  } else if (floor !== band) {
    const byWhom = past.chosenBand === floor ? "a person made it" : "it has been reported as";
    const cause = order.outOfService ? "it is out of service" : `${byWhom} ${floor}`;
    draft.list(row, "lower-band", "severityBand", `${says}, but ${cause}.`);
    // A row that was lower from the first may be for another defect altogether.
    if (row.last.severityBand === undefined && !draft.isClosing) row.withholdAll();
    else row.withhold("severityBand", "severityScore");
  }
}

export function followSeverity(draft: Draft): void {
  const { order, after, plan, rows } = draft;
  for (const row of rows) {
    if (order.outOfService && row.changed.has("outOfService") && !row.report.outOfService) keepFlag(draft, row);
  }
  // The rows are worst first.
  const raiser = rows.find((row) => row.severityChanged && isMoreSevere(severityIn(row.next), order));
  if (raiser) {
    after.severityBand = raiser.report.severityBand;
    if (raiser.changed.has("outOfService") && raiser.report.outOfService) setField(draft, "outOfService", true);
    plan.raisedBy = raiser.row.id;
  } else {
    for (const row of rows) {
      if (row.changed.has("severityBand") && isWorse(order.severityBand, row.report.severityBand)) lower(draft, row);
    }
  }
  // Setting the flag makes the order critical by itself.
  if (after.severityBand !== order.severityBand && !plan.update?.outOfService) plan.band = after.severityBand;

  const row = rows.find((one) => one.severityChanged || one.changed.has("severityScore"));
  if (!row) return;
  const reports = draft.reportsWith(row);
  const scores = reports.flatMap(({ severityScore }) => severityScore ?? []);
  plan.reportedBand = after.outOfService ? "critical" : worstOf(reports);
  after.reportedBand = plan.reportedBand;
  if (!order.outOfService || rows.some((one) => one.changed.has("severityScore") && one.report.outOfService)) {
    setField(draft, "severityScore", scores.length > 0 ? scores.reduce((one, other) => Math.max(one, other)) : null);
  }
}
