import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../../parts/button.tsx";
import { Table } from "../../parts/table.tsx";
import { count } from "../../words.ts";

const FIRST_ROWS = 10;

interface Props<Row> {
  heading: string;
  about?: string | undefined;
  rows: readonly Row[];
  /** Where the server has cut the rows short. */
  total?: number | undefined;
  /** How many are shown until more are asked for. */
  first?: number;
  columns: Record<string, (row: Row) => string | number | null | undefined>;
}

export function List<Row>({
  heading,
  about,
  rows,
  total = rows.length,
  first = FIRST_ROWS,
  columns,
}: Props<Row>): VNode | null {
  const [showsAll, setShowsAll] = useState(false);
  if (rows.length === 0) return null;
  const shown = showsAll ? rows : rows.slice(0, first);
  return (
    <>
      <h3>{heading}</h3>
      {about && <p>{about}</p>}
      <Table label={heading} rows={shown} columns={columns} />
      {total > shown.length && (
        <p class="line wraps quiet">
          These are the first {shown.length} of {count(total)}.
          {rows.length > shown.length && <Button onClick={() => setShowsAll(true)}>Show more</Button>}
        </p>
      )}
    </>
  );
}
