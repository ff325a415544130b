// What a file would do to the queue, or has done. Every count is the server's.
import { BANDS, counted, type OrderInput } from "@bayline/core";
import type { FileOverview } from "@bayline/intake";
import type { VNode } from "preact";
import { useShop } from "../../context.ts";
import { refusalOnBoard } from "../../data/refusals.ts";
import { Facts } from "../../panels/facts.tsx";
import { Table } from "../../parts/table.tsx";
import { paragraphs } from "../../parts/text.tsx";
import { anyOf, capital, changeInWords, count, LABELS, labelOf, since, timesAt, valueInWords } from "../../words.ts";
import { List } from "./list.tsx";
import type { Answer, Result } from "./upload.ts";

type Counts = FileOverview["total"];
type Named = FileOverview["missing"]["orders"][number];

const PREVIEW_ROWS = 8;
const FIRST_SITES = 30;
const EFFECTS: Record<keyof Counts, string> = {
  added: "Added",
  changed: "Changed",
  closed: "Closed",
  left: "Left for a person",
};
const USES: Record<string, string> = { only: "A filter", "estimatedMinutes (from hours)": "Hours of work" };

const COUNT_COLUMNS = Object.fromEntries(
  Object.entries(EFFECTS).map(([effect, heading]) => [
    heading,
    ({ counts }: { counts: Counts }) => count(counts[effect as keyof Counts]),
  ]),
);

function orderColumns(now: number): Record<string, (order: Named) => string | null> {
  return {
    Order: ({ orderId }) => orderId,
    Vehicle: ({ vehicle }) => vehicle,
    Severity: ({ severityBand }) => capital(severityBand),
    Age: ({ reportedAt }) => since(reportedAt, now),
    [LABELS.summary]: ({ summary }) => summary,
    Site: ({ sites }) => anyOf(sites) || "Any",
  };
}

/** The counts and warnings that a person should see before they press Sync. */
export function Summary({ result }: { result: Result }): VNode {
  const { overview, outcomes, preview, dryRun } = result;
  const { total, olderThanDays } = overview.oldCriticals;
  const bands = BANDS.map((band) => ({ name: capital(band), counts: overview.byBand[band] }));
  const others = {
    "Rows that change nothing": outcomes.unchanged,
    "Rows that join another's order for the same defect": outcomes.merged,
    "Closed rows, left out": outcomes.skipped,
    "Rows that a filter leaves out": result.filtered,
    "Orders that get a hard deadline": result.hardDeadlines,
  };
  const warnings = [
    outcomes.rejected &&
      `${counted(outcomes.rejected, "row")} can't be read, so the board can't follow the whole file. See below.`,
    total &&
      `Criticals over ${olderThanDays} days old: ${count(total)}. They will go first, so check below that they are still open.`,
    overview.sourceless.total &&
      `Open orders that came with no source, and are not in this file: ${count(overview.sourceless.total)}. See below.`,
    dryRun &&
      preview.length > 0 &&
      !preview.some(({ summary }) => summary) &&
      "No column says what is wrong, so cards will have only a number. Choose one under “Change an answer”.",
    ...overview.notices.map((notice) => `${capital(notice)}.`),
  ];
  return (
    <>
      <Table
        label="By severity"
        rows={[...bands, { name: "All orders", counts: overview.total }]}
        columns={{ Severity: ({ name }) => name, ...COUNT_COLUMNS }}
      />
      <Facts
        facts={Object.fromEntries(Object.entries(others).map(([name, rows]) => [name, rows ? count(rows) : null]))}
        wide
      />
      {paragraphs(
        warnings.filter((text) => typeof text === "string"),
        "late",
      )}
    </>
  );
}

function Missing({ result: { overview, dryRun, missing } }: { result: Result }): VNode {
  const { now } = useShop().snapshot;
  const isClosing = missing?.refused === null;
  const fate = isClosing
    ? `${dryRun ? "They will be" : "They were"} cancelled, but for any that is left for a person.`
    : "They stay open.";
  return (
    <List
      heading="Open orders that have left the file"
      about={fate}
      rows={overview.missing.orders}
      total={overview.missing.total}
      columns={orderColumns(now)}
    />
  );
}

function Reading({ result: { columns, preview, timezone, badRows } }: { result: Result }): VNode {
  const { now } = useShop().snapshot;
  const refused = new Set(badRows.map(({ orderId }) => orderId));
  const orders = preview.filter(({ orderId }) => !refused.has(orderId)).slice(0, PREVIEW_ROWS);
  const fields = (Object.keys(LABELS) as (keyof OrderInput)[]).filter(
    (field) => field !== "data" && orders.some((order) => order[field]),
  );
  const cells = fields.map((field) => [
    LABELS[field],
    (order: OrderInput) => (order[field] === undefined ? null : valueInWords(field, order[field], timesAt(now))),
  ]);
  const uses = (readAs: string[]): string => readAs.map((use) => USES[use] ?? labelOf(use)).join(", ");
  return (
    <>
      <List heading="The first orders, as they are read" rows={orders} columns={Object.fromEntries(cells)} />
      <List
        heading="What each column is taken for"
        rows={columns}
        first={columns.length}
        columns={{ Column: ({ column }) => column, "Read as": ({ readAs }) => uses(readAs) || "Not used" }}
      />
      <p class="quiet">Its times are read as those of {timezone.name}.</p>
    </>
  );
}

export function Details({ result, totals }: { result: Result; totals: Answer["totals"] }): VNode {
  const { now } = useShop().snapshot;
  const { oldCriticals, sourceless, bySites, changesToKnown } = result.overview;
  return (
    <>
      <List
        heading="Rows that can't be read"
        rows={result.badRows}
        total={totals.badRows}
        columns={{
          Line: ({ line }) => line,
          Order: ({ orderId }) => orderId,
          Vehicle: ({ vehicle }) => vehicle,
          Why: ({ message, refusal }) => refusalOnBoard(refusal) ?? capital(message),
        }}
      />
      <List
        heading="Left for a person to decide"
        rows={result.review}
        total={totals.review}
        columns={{ Line: ({ line }) => line, Order: ({ orderId }) => orderId, Why: ({ message }) => message }}
      />
      <Missing result={result} />
      <List
        heading="Open orders that came with no source"
        about="They have no row in this file, and stay open. If they have left it, a foreman can hand them over to its source, and then cancel them."
        rows={sourceless.orders}
        total={sourceless.total}
        columns={orderColumns(now)}
      />
      <List
        heading="Old criticals, which go first"
        rows={oldCriticals.orders}
        total={oldCriticals.total}
        columns={orderColumns(now)}
      />
      <List
        heading="By site"
        first={FIRST_SITES}
        rows={bySites}
        columns={{ Site: ({ sites }) => anyOf(sites) || "Any site", ...COUNT_COLUMNS }}
      />
      <List
        heading="Changes to known orders"
        rows={changesToKnown.orders}
        total={changesToKnown.total}
        columns={{
          Order: ({ orderId }) => orderId,
          Vehicle: ({ vehicle }) => vehicle,
          Change: ({ fields }) =>
            fields.map(({ field, from, to }) => changeInWords(field, from, to, timesAt(now))).join(". "),
        }}
      />
      {result.dryRun && <Reading result={result} />}
    </>
  );
}
