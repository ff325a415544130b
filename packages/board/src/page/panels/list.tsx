import { counted } from "@bayline/core";
import type { Page } from "@bayline/store";
import type { TargetedEvent, VNode } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Cursors } from "../address.ts";
import { useReading, useShop } from "../context.ts";
import type { Api, Query } from "../data/api.ts";
import type { Listing } from "../listings.ts";
import { Button } from "../parts/button.tsx";
import { Cards } from "../parts/card.tsx";
import { count } from "../words.ts";
import { Items } from "./items.tsx";
import { Pending } from "./pending.tsx";

const PAGE_SIZE = 50;

interface Props {
  queries: Query[];
  /** What to say when there are no orders. */
  none: string;
}

type CountedPage = Page & { total?: number | null };

/** The card that was last opened from a list, so that Back can return to it. */
let opened: { list: string; orderId: string | undefined } | undefined;

function placeInWords(page: number, read: CountedPage[]): string {
  const totals = read.map(({ total }) => total ?? Number.NaN);
  const total = totals.reduce((sum, one) => sum + one, 0);
  if (Number.isNaN(total)) return `Page ${page}`;
  return `Page ${page} of ${count(Math.max(page, Math.ceil(Math.max(...totals) / PAGE_SIZE)))} · ${counted(total, "order")}`;
}

/** Orders a page at a time. The page is part of the address, so it is still there after Back or a reload. */
export function PagedOrders({ queries, none }: Props): VNode {
  const { address, snapshot } = useShop();
  const { pages, amend } = address;
  async function read(api: Api, query: Query, after: Cursors[number]): Promise<CountedPage> {
    if (typeof after === "object") return { ...after, orders: [], next: null };
    return api.get("orders", { ...query, after, limit: PAGE_SIZE, total: true });
  }
  const reading = useReading(
    async (api) => ({
      page: pages.length,
      parts: await Promise.all(queries.map((query, index) => read(api, query, pages.at(-1)?.[index]))),
    }),
    useMemo(() => ({}), [snapshot, pages.length]),
  );
  const { page, parts } = reading.value ?? {};
  const next = parts?.some((part) => part.next) ? parts.map((part) => part.next ?? { total: part.total }) : undefined;
  const orders = parts?.flatMap((part) => part.orders);

  const list = `${address.depth} ${page} ${JSON.stringify(queries)}`;
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const cards = [...(box.current?.querySelectorAll<HTMLElement>(".card") ?? [])];
    if (opened?.list !== list) return;
    cards.find((card) => card.dataset.order === opened?.orderId)?.focus();
    opened = undefined;
  }, [list]);
  function noteOpened({ target }: TargetedEvent<HTMLElement>): void {
    const card = (target as Element).closest<HTMLElement>(".card");
    if (card) opened = { list, orderId: card.dataset.order };
  }

  /** At either end the button stays, doing nothing, so that it keeps the focus. */
  function turn(label: string, to: Cursors[] | false): VNode {
    const isReady = to && page === pages.length;
    function onClick(): void {
      if (!isReady) return;
      amend({ pages: to });
      box.current?.scrollIntoView();
    }
    return (
      <Button aria-label={`${label} page`} aria-disabled={!isReady} onClick={onClick}>
        {label}
      </Button>
    );
  }
  return (
    <div ref={box} onClickCapture={noteOpened}>
      <Pending reading={reading} />
      {page && parts && (page > 1 || next) && (
        <div class="pager">
          {turn("Previous", page > 1 && pages.slice(0, -1))}
          <p aria-live="polite">{placeInWords(page, parts)}</p>
          {turn("Next", next !== undefined && [...pages, next])}
        </div>
      )}
      {orders?.length === 0 ? <p>{none}</p> : <Cards orders={orders ?? []} />}
    </div>
  );
}

export function ListPanel({ listing: { about, source } }: { listing: Listing }): VNode {
  const { snapshot, site } = useShop();
  return (
    <>
      <p class="quiet">{about}</p>
      {typeof source === "string" ? (
        <Items kind={source} />
      ) : Array.isArray(source) ? (
        <PagedOrders queries={source.map((query) => ({ ...query, site }))} none="None." />
      ) : source(snapshot).length > 0 ? (
        <Cards orders={source(snapshot)} />
      ) : (
        <p>None.</p>
      )}
    </>
  );
}
