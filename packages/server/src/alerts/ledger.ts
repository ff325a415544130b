// The ledger records which alerts one webhook has sent, and so decides what it sends next.
// There is no I/O here, and every time is the queue's.
import { DAY, HOUR, MINUTE } from "@bayline/core";
import { type Attention, type AttentionItem, type AttentionKind, kindOf } from "@bayline/store";

interface Told {
  kind: AttentionKind;
  at: number;
  /** How often, since it last came onto the list. */
  times: number;
  /** When it left the list, if it has since it was told. */
  goneAt?: number | undefined;
}

/** One message, as the items that it is for. Its words are found when it is sent. */
export interface Alert {
  type: "alert";
  id: string;
  /** When its items were counted as told. */
  at: number;
  itemIds: string[];
}

export interface Ledger {
  /** By an item's id. */
  told: Record<string, Told>;
  /** For each kind that had more items than the list holds, when that was told. */
  overflowedAt: Partial<Record<AttentionKind, number>>;
  /** A message that is counted as told, and may not be among the deliveries yet. */
  unsent?: Alert | undefined;
}

const FIRST_REPEAT_MS = 15 * MINUTE;
const LONGEST_REPEAT_MS = 4 * HOUR;
/** An item that is back within this time never left, as when a program takes an order and puts it back. */
const FLICKER_MS = MINUTE;

/** How long after it was told it may be told again. */
function pauseAfter({ kind, times, goneAt }: Told): number {
  if (kindOf(kind).sent === "once") return goneAt === undefined ? Infinity : DAY;
  return goneAt === undefined ? Math.min(FIRST_REPEAT_MS * 2 ** (times - 1), LONGEST_REPEAT_MS) : FIRST_REPEAT_MS;
}

function pendingIn(kinds: Attention["kinds"]): Set<AttentionKind> {
  return new Set(kinds.flatMap(({ kind, isPending }) => (isPending ? kind : [])));
}

/** What has been told, with the comings and goings since. */
function broughtUpToDate({ told, overflowedAt }: Ledger, { items, kinds }: Attention, now: number): Ledger["told"] {
  const pending = pendingIn(kinds);
  const listed = new Set(items.map(({ id }) => id));
  const after: Ledger["told"] = {};
  for (const [id, entry] of Object.entries(told)) {
    const { goneAt = now } = entry;
    const isFlicker = now - goneAt < FLICKER_MS;
    if (pending.has(entry.kind)) after[id] = entry;
    else if (listed.has(id)) after[id] = isFlicker ? { ...entry, goneAt: undefined } : entry;
    else if (isFlicker || now - entry.at < DAY) after[id] = { ...entry, goneAt };
  }
  // One that only now fits on the list was among the "more" of an earlier message.
  for (const { id, kind, since } of items) {
    if (Date.parse(since) <= (overflowedAt[kind] ?? -Infinity)) after[id] ??= { kind, at: now, times: 1 };
  }
  return after;
}

/** The items to tell now, news before reminders, and the ledger as it is once they have been. */
export function reckon(before: Ledger, attention: Attention): { due: string[]; after: Ledger } {
  const { items, kinds } = attention;
  const now = Date.parse(attention.now);
  const told = broughtUpToDate(before, attention, now);
  function hasWaited({ id }: AttentionItem, share: number): boolean {
    const entry = told[id];
    return entry === undefined || now - entry.at >= share * pauseAfter(entry);
  }
  const isNews = ({ id }: AttentionItem): boolean => told[id] === undefined || told[id].goneAt !== undefined;
  const news = items.filter((item) => isNews(item) && hasWaited(item, 1));
  const standing = items.filter((item) => !isNews(item));
  // A reminder takes along those that are halfway to their own, so several trucks soon share one.
  const reminders = standing.some((item) => hasWaited(item, 1)) ? standing.filter((item) => hasWaited(item, 0.5)) : [];
  for (const { id, kind } of news) told[id] = { kind, at: now, times: 1 };
  for (const { id, kind } of reminders) told[id] = { kind, at: now, times: (told[id] as Told).times + 1 };
  const overflowing = kinds.filter(({ kind, total, isPartial, isPending }) =>
    isPending ? kind in before.overflowedAt : isPartial || total > items.filter((item) => item.kind === kind).length,
  );
  const overflowedAt = Object.fromEntries(overflowing.map(({ kind }) => [kind, before.overflowedAt[kind] ?? now]));
  return { due: [...news, ...reminders].map(({ id }) => id), after: { told, overflowedAt } };
}

/** The items for which this is still the latest message. After a receiver's outage, earlier ones would only say the same again. */
export function stillOwed({ told }: Ledger, { at, itemIds }: Alert): string[] {
  return itemIds.filter((id) => (told[id]?.at ?? at) <= at);
}

/** Forgets that a message named these items, so that any which is still on the list is sent again. */
export function withoutTold(ledger: Ledger, { at }: Alert, itemIds: readonly string[]): Ledger {
  const untold = new Set(itemIds);
  const kept = Object.entries(ledger.told).filter(([id, entry]) => !untold.has(id) || entry.at !== at);
  return { ...ledger, told: Object.fromEntries(kept) };
}
