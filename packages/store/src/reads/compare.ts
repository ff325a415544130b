// What a sync compares its rows with.
import type { Band, Order, Report } from "@bayline/core";
import compareScript from "../lua/scripts/compare.lua";
import { irregularKeys } from "../names.ts";
import { ordersIn } from "../record.ts";
import { type LuaList, listOf, type Slice, type TimeAndPolicy } from "../reply.ts";
import type { Store } from "../store.ts";
import type { LeftOver } from "./left-over.ts";

/** An id that has an order. */
export interface KnownRow {
  orderId: string;
  severityBand: Band;
  outOfService: boolean;
  isOpen: boolean;
  /** What its source last said, or "". */
  lastRow: string;
}

export interface ComparedOrder extends TimeAndPolicy {
  order: Order;
  lastRow: string;
  leftOver: LeftOver[];
  lastEvent: string;
  /** Its deadline was given, and does not follow its band. */
  ownDeadline: boolean;
}

interface Compared {
  timeAndPolicy: TimeAndPolicy;
  owners: LuaList<[orderId: string, band: Band, outOfService: boolean, isOpen: boolean] | boolean>;
  facts: LuaList<Pick<ComparedOrder, "lastEvent" | "ownDeadline">>;
  counts: LuaList<number>;
  lastEvents: LuaList<string>;
  orders: Slice;
}

const DEFECTS_AT_ONCE = 500;
/** One order may have thousands of reports, each with an id. */
const IDS_AT_ONCE = { brief: 500, whole: 100 };

/** For each id: what is known of it, "elsewhere" if its order is another site's, or undefined if it has none. */
export async function readLastRows(
  store: Store,
  ids: readonly string[],
): Promise<{ now: number; known: (KnownRow | "elsewhere" | undefined)[] }> {
  const { result, attachments } = await store.read<Compared>(compareScript, { ids: ids.slice(0, IDS_AT_ONCE.brief) });
  const known = listOf(result.owners).map((owner, index) => {
    if (typeof owner === "boolean") return owner ? "elsewhere" : undefined;
    const [orderId, severityBand, outOfService, isOpen] = owner;
    return { orderId, severityBand, outOfService, isOpen, lastRow: attachments[index] as string };
  });
  const rest = known.length < ids.length ? (await readLastRows(store, ids.slice(known.length))).known : [];
  return { now: result.timeAndPolicy.now, known: [...known, ...rest] };
}

async function readComparedPage(store: Store, ids: readonly string[]): Promise<ComparedOrder[]> {
  const { result, attachments } = await store.read<Compared>(compareScript, { ids, whole: true });
  const orders = ordersIn(attachments, result.orders, result.timeAndPolicy);
  return listOf(result.facts).map((facts, index) => ({
    ...result.timeAndPolicy,
    ...facts,
    order: orders[index] as Order,
    lastRow: attachments[index] as string,
    leftOver: JSON.parse(attachments[ids.length + index] as string),
  }));
}

/** Each id's order, with what was kept under that id at the same instant. An earlier id is never read later. */
export async function readCompared(store: Store, ids: readonly string[]): Promise<ComparedOrder[]> {
  const found: ComparedOrder[] = [];
  for (let first = 0; first < ids.length; first += IDS_AT_ONCE.whole)
    found.push(...(await readComparedPage(store, ids.slice(first, first + IDS_AT_ONCE.whole))));
  return found;
}

/** For each defect, the orders that are open for it, without their details. */
export async function readOpenForDefects(
  store: Store,
  all: readonly Pick<Report, "vehicle" | "defectKey">[],
): Promise<{ order: Order; lastEvent: string }[][]> {
  const found: { order: Order; lastEvent: string }[][] = [];
  for (let first = 0; first < all.length; first += DEFECTS_AT_ONCE) {
    const defects = all.slice(first, first + DEFECTS_AT_ONCE).map(({ vehicle, defectKey }) => ({
      vehicle,
      vehicleKey: irregularKeys([vehicle]),
      // No defect has an empty name, so an order that has none finds nothing.
      defectKey: defectKey ?? "",
    }));
    const { result, attachments } = await store.read<Compared>(compareScript, { defects });
    const lastEvents = listOf(result.lastEvents);
    const open = ordersIn(attachments, result.orders, result.timeAndPolicy).map((order, index) => ({
      order,
      lastEvent: lastEvents[index] as string,
    }));
    for (const count of listOf(result.counts)) found.push(open.splice(0, count));
  }
  return found;
}

/**
 * The ids that are a source's, or without one, those whose rows came with none. The "open" ones are those that it last
 * called open, and whose orders still are.
 */
export async function readRowsOfSource(
  store: Store,
  source: string | undefined,
  which: "open" | "all",
): Promise<string[]> {
  const found = new Set<string>();
  const input = { source, open: which === "open", cursor: "0" };
  do {
    const { result } = await store.read<{ cursor: string; ids: LuaList<string> }>(compareScript, input);
    for (const id of listOf(result.ids)) found.add(id);
    input.cursor = result.cursor;
  } while (input.cursor !== "0");
  return [...found];
}
