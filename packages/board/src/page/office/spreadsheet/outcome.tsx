// What a file would do to the queue, or has done.
import { counted, type OrderInput } from "@bayline/core";
import type { VNode } from "preact";
import { useShop } from "../../context.ts";
import { refusalOnBoard } from "../../data/refusals.ts";
import { Facts } from "../../panels/facts.tsx";
import { Table } from "../../parts/table.tsx";
import { paragraphs } from "../../parts/text.tsx";
import { capital, changeInWords, count, LABELS, labelOf, timesAt, valueInWords } from "../../words.ts";
import type { Answer, Result } from "./upload.ts";

const MOST_ROWS = 50;
const PREVIEW_ROWS = 8;

const OUTCOMES: Record<string, string> = {
  created: "New orders",
  merged: "Reports added to an open order for the same defect",
  raised: "Known orders whose severity goes up",
  changed: "Known orders that change",
  duplicate: "Known orders, left as they are",
  unchanged: "Known orders, left as they are",
  skipped: "Closed rows, left out",
  rejected: "Rows that can't be read, left out",
};

function countsOf(result: Result): Record<string, string> {
  const counts: [string | undefined, number][] = [
    ...Object.entries(result.outcomes).map(([outcome, rows]): [string | undefined, number] => [
      OUTCOMES[outcome],
      rows,
    ]),
    ["Orders that get a hard deadline", result.hardDeadlines],
    [OUTCOMES.skipped, result.closed],
    ["Rows that a filter leaves out", result.filtered],
  ];
  return Object.fromEntries(counts.filter(([, rows]) => rows > 0).map(([name, rows]) => [name, count(rows)]));
}

interface ListProps<Row> {
  heading: string;
  rows: readonly Row[];
  total?: number | undefined;
  columns: Record<string, (row: Row) => string | number | null>;
}

function List<Row>({ heading, rows, total = rows.length, columns }: ListProps<Row>): VNode | null {
  if (rows.length === 0) return null;
  return (
    <>
      <h3>{heading}</h3>
      <Table label={heading} rows={rows.slice(0, MOST_ROWS)} columns={columns} />
      {total > MOST_ROWS && (
        <p class="quiet">
          These are the first {MOST_ROWS} of {counted(total, "row")}.
        </p>
      )}
    </>
  );
}

function Reading({ result: { columns, preview, timezone } }: { result: Result }): VNode {
  const { now } = useShop().snapshot;
  const orders = preview.slice(0, PREVIEW_ROWS);
  const fields = (Object.keys(LABELS) as (keyof OrderInput)[]).filter(
    (field) => field !== "data" && orders.some((order) => order[field]),
  );
  const cells = fields.map((field) => [
    LABELS[field],
    (order: OrderInput) => valueInWords(field, order[field], timesAt(now)),
  ]);
  const uses = (readAs: string[]): string =>
    readAs.map((use) => (use === "only" ? "A filter" : labelOf(use))).join(", ");
  return (
    <>
      {orders.length > 0 && !fields.includes("summary") && (
        <p class="late">
          No column says what is wrong, so cards will have only a number. You can choose one at the foot of this page.
        </p>
      )}
      <List heading="The first orders, as they are read" rows={orders} columns={Object.fromEntries(cells)} />
      <List
        heading="What each column is taken for"
        rows={columns}
        columns={{ Column: ({ column }) => column, "Read as": ({ readAs }) => uses(readAs) || "Not used" }}
      />
      <p class="quiet">Its times are read as those of {timezone.name}.</p>
    </>
  );
}

function Changes({ result, totals }: { result: Result; totals: Answer["totals"] }): VNode {
  const { now } = useShop().snapshot;
  const changed = result.changes.filter(
    ({ outcome, fields }) => outcome === "changed" || fields.some(({ from }) => from !== null),
  );
  return (
    <>
      <List
        heading="Left for a person to decide"
        rows={result.review}
        total={totals.review}
        columns={{
          Line: ({ line }) => line,
          Order: ({ orderId }) => orderId,
          Why: ({ message }) => message,
        }}
      />
      <List
        heading="Changes to known orders"
        rows={changed}
        total={Math.max(changed.length, result.outcomes.changed ?? result.outcomes.raised ?? 0)}
        columns={{
          Order: ({ orderId }) => orderId,
          Change: ({ outcome, fields }) =>
            fields
              .filter(({ from }) => outcome === "changed" || from !== null)
              .map(({ field, from, to }) => changeInWords(field, from, to, timesAt(now)))
              .join(". "),
        }}
      />
    </>
  );
}

export function Counts({ result }: { result: Result }): VNode {
  return (
    <>
      <Facts facts={countsOf(result)} wide />
      {paragraphs(result.notices.map(capital), "late")}
    </>
  );
}

export function Rows({ result, totals }: { result: Result; totals: Answer["totals"] }): VNode {
  return (
    <>
      <List
        heading="Rows that can't be read"
        rows={result.badRows}
        total={totals.badRows}
        columns={{
          Line: ({ line }) => line,
          Why: ({ message, refusal }) => refusalOnBoard(refusal) ?? capital(message),
        }}
      />
      <Changes result={result} totals={totals} />
      <List
        heading="Rows that differ from their orders, which only a sync would change"
        rows={result.differing}
        total={totals.differing}
        columns={{
          Line: ({ line }) => line,
          Order: ({ orderId }) => orderId,
          "Differs in": ({ fields }) => fields.map(labelOf).join(", "),
        }}
      />
      {result.dryRun && <Reading result={result} />}
    </>
  );
}
