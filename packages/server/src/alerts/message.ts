// The words of an alert.
import { capital } from "@bayline/core";
import { type Attention, type AttentionItem, headingOf, oneLine } from "@bayline/store";
import type { Line } from "./forms.ts";

const MOST_NAMED = 10;
/** With a heading and a last line, this fits the 4,096 bytes that ntfy takes, which is the least of any receiver. */
const MOST_NAMED_BYTES = 3000;
const MOST_CHARACTERS = 500;

function linkTo(boardUrl: string, query: Record<string, string>): string {
  return `${boardUrl.replace(/\/+$/, "")}/?${new URLSearchParams(query)}`;
}

function lineOf({ kind, orderId, message }: AttentionItem, boardUrl: string): Line {
  const link = linkTo(boardUrl, orderId === null ? { list: kind } : { order: orderId });
  // A mark that turns the direction of writing would garble the rest of the sentence.
  return { text: oneLine(message.replace(/[\p{Cc}\p{Bidi_Control}]/gu, " "), MOST_CHARACTERS), link };
}

/** Those of the items that are still on the list, in the order given. An order is named once, for the worst of its troubles. */
function stillListed(itemIds: readonly string[], items: readonly AttentionItem[]): AttentionItem[] {
  const wanted = new Set(itemIds);
  const worst = new Map<string, AttentionItem>();
  for (const item of items) {
    const subject = item.orderId === null || item.dismissible ? `item ${item.id}` : `order ${item.orderId}`;
    if (wanted.has(item.id) && !worst.has(subject)) worst.set(subject, item);
  }
  const byId = new Map(Array.from(worst.values(), (item) => [item.id, item]));
  return itemIds.flatMap((id) => byId.get(id) ?? []);
}

function headingFor(items: readonly AttentionItem[], { kinds, items: all }: Attention): string {
  const counts = kinds.flatMap(({ kind, total, isPartial }) => {
    const count = items.filter((item) => item.kind === kind).length;
    const listed = all.filter((item) => item.kind === kind).length;
    return count === 0 ? [] : headingOf(kind, count, count === listed && (isPartial || total > listed));
  });
  return `${capital(counts.join("; "))}.`;
}

/** None, once all that it was for has been dealt with. */
export function messageFor(itemIds: readonly string[], attention: Attention, boardUrl: string): Line[] {
  const items = stillListed(itemIds, attention.items);
  const lines = items.slice(0, MOST_NAMED).map((item) => lineOf(item, boardUrl));
  if (items.length <= 1) return lines;
  while (lines.length > 1 && Buffer.byteLength(JSON.stringify(lines)) > MOST_NAMED_BYTES) lines.pop();
  const next = items[lines.length];
  const rest = next && {
    text: `And ${(items.length - lines.length).toLocaleString("en-US")} more.`,
    link: linkTo(boardUrl, { list: next.kind }),
  };
  return [{ text: headingFor(items, attention) }, ...lines, ...(rest ? [rest] : [])];
}

export function testMessage(name: string, sites: readonly string[] | null, boardUrl: string | undefined): Line[] {
  const where = sites === null ? "" : ` at ${oneLine(sites.join(" and "))}`;
  return [
    { text: `This is a test of Bayline's alerts to ${name}. What needs a person${where} comes here.`, link: boardUrl },
  ];
}
