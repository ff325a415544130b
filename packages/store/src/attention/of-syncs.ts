// The kinds that follow from what the fleet's own systems have sent, or have not.
import { counted, formatDuration, MINUTE, toIso } from "@bayline/core";
import { type LeftOver, walkLeftOver } from "../reads/left-over.ts";
import { readManyOrders } from "../reads/orders.ts";
import { amendLeftOver } from "../writes/sync.ts";
import { aboutOrder, digestOf, type Found, type Kind, oneLine, type Scene, timeSince } from "./item.ts";
import { amendSource, readSources, type SourceRecord, silenceOf, type Trouble } from "./sources.ts";

const MESSAGE_CHARACTERS = 300;

function sourceInWords(name: string | null): string {
  return name === null ? "A sync with no source" : `Source ${name}`;
}

/** A sentence of a sync's, to end one of ours with. */
function quoted(message: string): string {
  return oneLine(message, MESSAGE_CHARACTERS).replace(/\.$/, "");
}

function keyOfLeft(rowId: string, { source, objections }: LeftOver): string {
  return digestOf(rowId, source, objections);
}

/** One item for each row that has left something about an order. */
async function findLeftOver({ store, sites }: Scene, most: number): Promise<Found[]> {
  const unseen = new Map<string, { rowId: string; orderId: string; entry: LeftOver }>();
  for await (const { id: rowId, orderId, isOpen, entries } of walkLeftOver(store, sites)) {
    for (const entry of entries) {
      if (entry.isOpen === isOpen && entry.objections.length > 0 && !entry.seen)
        unseen.set(keyOfLeft(rowId, entry), { rowId, orderId, entry });
    }
    if (unseen.size >= most) break;
  }
  const ids = Array.from(unseen.values(), ({ orderId }) => orderId);
  const orders = await readManyOrders(store, ids);
  return [...unseen].flatMap(([key, { rowId, orderId, entry }]) => {
    const order = orders.get(orderId);
    if (order === undefined) return [];
    const said = quoted(entry.objections.map(({ message }) => message).join(" "));
    const trouble = `was left for a person by ${entry.source ?? "a sync"}. ${said}`;
    const dismiss = (): Promise<void> =>
      amendLeftOver(store, rowId, (entries) =>
        entries.map((one) => (keyOfLeft(rowId, one) === key ? { ...one, seen: true } : one)),
      );
    return { ...aboutOrder(order, toIso(entry.since), trouble, entry.source), key, dismiss };
  });
}

/** What a source's last sync could not do. All its rejected rows make one item. */
function troublesOf(source: SourceRecord, { store }: Scene): Found[] {
  function about(troubles: Trouble[], key: unknown, trouble: string): Found {
    const messages = new Set(troubles.map(({ message }) => message));
    const seen = (one: Trouble): Trouble => (messages.has(one.message) ? { ...one, seen: true } : one);
    return {
      key: digestOf(source.name, source.sites, key),
      orderId: null,
      message: `${sourceInWords(source.name)} ${trouble}.`,
      brief: source.name ?? "a sync",
      since: toIso(Math.min(...troubles.map(({ since }) => since))),
      dismiss: () => amendSource(store, source, (now) => now && { ...now, troubles: now.troubles.map(seen) }),
    };
  }
  const found = source.troubles
    .filter(({ reason, seen }) => reason === "missing" && !seen)
    .map((one) => about([one], [one.reason, one.rowId], `closed none of its missing rows: ${quoted(one.message)}`));
  const rejected = source.troubles.filter(({ reason }) => reason === "rejected");
  const [unseen] = rejected.filter(({ seen }) => !seen).sort((one, other) => other.since - one.since);
  if (unseen === undefined) return found;
  const count = rejected.length + source.unlisted;
  // A feed that always has a bad row or two must be heard of again when it has a further one, or tens of them.
  const key = ["rejected", source.newsAt, String(count).length];
  return [...found, about(rejected, key, `had ${counted(count, "row")} rejected. ${quoted(unseen.message)}`)];
}

export const SYNC_REVIEW: Kind = {
  label: "Left by a sync",
  counts: ["change", "left for a person by a sync"],
  advice: "What a sync would not or could not do. One that is marked as seen comes back only if it changes.",
  sent: "once",
  async find(scene: Scene, most: number): Promise<Found[]> {
    const [sources, left] = await Promise.all([scene.shared(readSources), findLeftOver(scene, most)]);
    left.sort((one, other) => one.since.localeCompare(other.since) || one.brief.localeCompare(other.brief));
    return [...sources.flatMap((source) => troublesOf(source, scene)), ...left];
  },
};

export const SOURCE_SILENT: Kind = {
  label: "Silent sources",
  counts: ["source", "silent"],
  advice: "New defects may not be getting in. One that is dismissed is watched again from its next sync.",
  sent: "once",
  find: async ({ store, shared, now }) =>
    (await shared(readSources)).flatMap((source) => {
      const { name, lastAt, isDismissed } = source;
      const silence = silenceOf(source);
      if (silence === undefined || now < silence.from || isDismissed) return [];
      const usual = formatDuration(Math.ceil(silence.longestGapMs / MINUTE) * MINUTE);
      return {
        key: digestOf(name, source.sites),
        orderId: null,
        message: `${sourceInWords(name)} last came ${timeSince(lastAt, now)} ago, and its longest gap before that was ${usual}.`,
        brief: name ?? "a sync",
        since: toIso(silence.from),
        dismiss: () =>
          amendSource(
            store,
            source,
            (kept) => kept && (kept.lastAt === lastAt ? { ...kept, isDismissed: true } : kept),
          ),
      };
    }),
};
