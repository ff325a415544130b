import type { Page } from "@bayline/store";
import type { VNode } from "preact";
import type { Cursors } from "../address.ts";
import { useReading, useShop } from "../context.ts";
import type { Api, Query } from "../data/api.ts";
import type { Listing } from "../listings.ts";
import { Button } from "../parts/button.tsx";
import { Cards } from "../parts/card.tsx";
import { Items } from "./items.tsx";
import { Pending } from "./pending.tsx";

const PAGE_SIZE = 50;

interface Props {
  queries: Query[];
  /** What to say when there are no orders. */
  none: string;
  /** For a costly list. Default: it is read again whenever the board is. */
  pace?: unknown;
}

function OnePage({ queries, none, pace }: Props): VNode {
  const { pages, amend } = useShop().address;
  async function read(api: Api, query: Query, after: Cursors[number]): Promise<Page> {
    return after === null ? { orders: [], next: null } : api.get("orders", { ...query, after, limit: PAGE_SIZE });
  }
  const reading = useReading(
    (api) => Promise.all(queries.map((query, index) => read(api, query, pages.at(-1)?.[index]))),
    pace,
  );
  const orders = reading.value?.flatMap((page) => page.orders);
  const next = reading.value?.map((page) => page.next) ?? [];
  return (
    <>
      <Pending reading={reading} />
      {pages.length > 1 && <p class="quiet">Page {pages.length}</p>}
      {orders?.length === 0 ? <p>{none}</p> : <Cards orders={orders ?? []} />}
      <div class="actions pager">
        {pages.length > 1 && <Button onClick={() => amend({ pages: pages.slice(0, -1) })}>Previous page</Button>}
        {next.some(Boolean) && <Button onClick={() => amend({ pages: [...pages, next] })}>Next page</Button>}
      </div>
    </>
  );
}

/** Orders a page at a time. The page is part of the address, so it is still there after Back or a reload. */
export function PagedOrders(props: Props): VNode {
  return <OnePage key={useShop().address.pages.length} {...props} />;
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
