import type { ComponentChildren, RefObject, VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

interface Props<Row> {
  label: string;
  rows: readonly Row[];
  /** Each column's heading, and what it shows of a row. */
  columns: Record<string, (row: Row) => ComponentChildren>;
}

/** A number, a time or a name is shorter than this, and stays on one line. */
const PROSE_FROM = 20;

/** A row's own name may wrap between its words, to leave room for its figures. */
function wrappingOf(content: ComponentChildren, isFirst: boolean): string | undefined {
  if (typeof content !== "string") return undefined;
  if (isFirst && content.includes(" ")) return "words";
  return content.length >= PROSE_FROM ? "prose" : undefined;
}

/** Whether the columns need more width than the box has. */
function useIsTooWide(box: RefObject<HTMLElement | null>): boolean {
  const [isTooWide, setTooWide] = useState(false);
  const needed = useRef(0);
  useLayoutEffect(() => {
    function measure(): void {
      if (box.current === null) return;
      const { scrollWidth, clientWidth } = box.current;
      // Once its rows are stacked, the columns are no longer there to be measured.
      if (!isTooWide) needed.current = scrollWidth;
      setTooWide(needed.current > clientWidth);
    }
    measure();
    addEventListener("resize", measure);
    return () => removeEventListener("resize", measure);
  });
  return isTooWide;
}

/** With no rows, nothing is drawn. Where the columns don't fit, each row's values are stacked under its name. */
export function Table<Row>({ label, rows, columns }: Props<Row>): VNode | null {
  const box = useRef<HTMLElement>(null);
  const isStacked = useIsTooWide(box);
  if (rows.length === 0) return null;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: one whose height is limited must scroll by keyboard too
    <section ref={box} class="table" data-stacked={isStacked} aria-label={label} tabIndex={0}>
      <table>
        <thead>
          <tr>
            {Object.keys(columns).map((heading) => (
              <th key={heading}>{heading}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, place) => (
            <tr key={place}>
              {Object.entries(columns).map(([heading, cell], column) => {
                const content = cell(row);
                return (
                  <td key={heading} class={wrappingOf(content, column === 0)} data-heading={heading}>
                    {content}
                  </td>
                );
              })}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
