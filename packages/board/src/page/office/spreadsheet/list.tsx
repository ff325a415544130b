import type { VNode } from "preact";
import { Table } from "../../parts/table.tsx";
import { count } from "../../words.ts";

const MOST_ROWS = 50;

interface Props<Row> {
  heading: string;
  about?: string | undefined;
  rows: readonly Row[];
  /** Where the server has cut the rows short. */
  total?: number | undefined;
  columns: Record<string, (row: Row) => string | number | null | undefined>;
}

export function List<Row>({ heading, about, rows, total = rows.length, columns }: Props<Row>): VNode | null {
  if (rows.length === 0) return null;
  const shown = rows.slice(0, MOST_ROWS);
  return (
    <>
      <h3>{heading}</h3>
      {about && <p>{about}</p>}
      <Table label={heading} rows={shown} columns={columns} />
      {total > shown.length && (
        <p class="quiet">
          These are the first {shown.length} of {count(total)}.
        </p>
      )}
    </>
  );
}
