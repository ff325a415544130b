// The one list of what needs a person. It is worked out from the queue, so an item goes when its cause does.
import {
  boundedList,
  counted,
  NotFoundError,
  nameKey,
  namesSchema,
  type OpenState,
  type Order,
  parse,
  toIso,
  wholeNumber,
} from "@bayline/core";
import { z } from "zod";
import { readList } from "../reads/list.ts";
import { readDuties } from "../reads/roster.ts";
import { isOpenTo, readTallies } from "../reads/tallies.ts";
import type { Store } from "../store.ts";
import { digestOf, type Found, type Kind, MOST_OF_A_KIND, type Scene, type Watching } from "./item.ts";
import { ATTENTION_KINDS, type AttentionKind, kindOf } from "./kinds.ts";

const kindSchema = z.enum(ATTENTION_KINDS, `must be one of ${ATTENTION_KINDS.join(", ")}`);

export const attentionOptionsSchema = z.strictObject({
  sites: namesSchema.optional().describe("Only what concerns these sites. Default: everything."),
  kinds: boundedList(z.array(kindSchema, "must be a list")).optional().describe("Default: all."),
  limit: wholeNumber(0, MOST_OF_A_KIND)
    .default(100)
    .describe("How many items of each kind. Default: 100. 0 is the most, which is 1,000."),
});
export type AttentionOptions = z.input<typeof attentionOptionsSchema>;

const itemSchema = z.object({
  id: z.string().describe("The same for as long as it is the same matter."),
  kind: kindSchema,
  orderId: z.string().nullable(),
  message: z.string().describe("What is wrong, in a sentence."),
  brief: z.string().describe("A few words that name it among several."),
  since: z.iso.datetime(),
  dismissible: z.boolean().describe("A person may mark it as seen, which takes it off the list."),
});
export type AttentionItem = z.output<typeof itemSchema>;

const totalSchema = z.object({
  kind: kindSchema,
  total: z.int(),
  isPartial: z.boolean().describe("There are more than `total`, at which counting stopped."),
  isPending: z.boolean().describe("It is still being worked out, so `total` says nothing yet. Ask again soon."),
  heading: z.string().describe("The total in words."),
  label: z.string(),
  advice: z.string(),
  isUrgent: z.boolean(),
  list: z
    .custom<Kind["list"]>()
    .nullable()
    .describe("The options with which `list` gives all its orders, if there are such."),
});
export type AttentionTotal = z.output<typeof totalSchema>;

export const attentionSchema = z.object({
  now: z.iso.datetime(),
  items: z.array(itemSchema).describe("Worst first."),
  kinds: z.array(totalSchema).describe("Each kind that was asked for, worst first."),
});
export type Attention = z.output<typeof attentionSchema>;

async function readScene(store: Store, sites: string[] | undefined, watching: Watching = {}): Promise<Scene> {
  const [tallied, roster] = await Promise.all([readTallies(store), readDuties(store)]);
  const siteKeys = sites?.map(nameKey);
  const tallies = tallied.tallies.filter((tally) => isOpenTo(tally, siteKeys));
  const read = new Map<unknown, Promise<unknown>>();
  function once<Value>(key: unknown, reader: () => Promise<Value>): Promise<Value> {
    if (!read.has(key)) read.set(key, reader());
    return read.get(key) as Promise<Value>;
  }
  async function readCriticals(state: OpenState): Promise<Order[]> {
    if (!tallies.some((tally) => tally.band === "critical" && tally.state === state)) return [];
    const limit = watching.everyCritical ? 0 : MOST_OF_A_KIND + 1;
    return (await readList(store, { state, bands: ["critical"], sites, limit })).orders;
  }
  return {
    ...watching,
    store,
    now: tallied.timeAndPolicy.now,
    sites,
    tallies,
    roster,
    criticals: (state) => once(state, () => readCriticals(state)),
    shared: (reader) => once(reader, () => reader(store, sites)),
  };
}

/** How many items a kind has, where the tallies say. */
export function countByTallies(
  name: AttentionKind,
  scene: Parameters<Required<Kind>["tallied"]>[0],
): number | undefined {
  return kindOf(name)
    .tallied?.(scene)
    .reduce((total, { count }) => total + count, 0);
}

export function headingOf(name: AttentionKind, total: number, isPartial: boolean = false): string {
  const [noun, trouble] = kindOf(name).counts;
  return `${isPartial ? "over " : ""}${counted(total, noun)} ${trouble}`;
}

function itemOf(kind: AttentionKind, { key, dismiss, ...found }: Found): AttentionItem {
  return { id: digestOf(kind, key), kind, ...found, dismissible: dismiss !== undefined };
}

async function readKind(kind: AttentionKind, scene: Scene, limit: number): Promise<[AttentionTotal, AttentionItem[]]> {
  const { label, advice, isUrgent = false, list = null, find } = kindOf(kind);
  const tallied = countByTallies(kind, scene);
  const [counts, lists] = isUrgent && scene.everyCritical ? [Infinity, Infinity] : [MOST_OF_A_KIND, limit];
  const known = tallied === 0 ? [] : await find(scene, tallied === undefined ? counts + 1 : lists);
  const [found, isPending] = [known ?? [], known === undefined];
  const total = tallied ?? Math.min(found.length, counts);
  const isPartial = tallied === undefined && found.length > total;
  return [
    { kind, total, isPartial, isPending, heading: headingOf(kind, total, isPartial), label, advice, isUrgent, list },
    found.slice(0, lists).map((one) => itemOf(kind, one)),
  ];
}

export async function readAttention(
  store: Store,
  options: AttentionOptions = {},
  watching?: Watching,
): Promise<Attention> {
  const { sites, kinds = ATTENTION_KINDS, limit } = parse(attentionOptionsSchema, options, "the options");
  const scene = await readScene(store, sites, watching);
  const wanted = ATTENTION_KINDS.filter((kind) => kinds.includes(kind));
  const read = await Promise.all(wanted.map((kind) => readKind(kind, scene, limit || MOST_OF_A_KIND)));
  return { now: toIso(scene.now), items: read.flatMap(([, items]) => items), kinds: read.map(([total]) => total) };
}

export const itemIdsSchema = boundedList(
  z
    .array(z.string("must be an item's id").max(64, "must be an item's id"), "must be a list of items' ids")
    .min(1, "must name an item"),
  MOST_OF_A_KIND,
);

/** Takes items off the list. One that has gone or changed meanwhile is passed over, unless all have. */
export async function dismissItems(store: Store, ids: readonly string[], sites: string[] | undefined): Promise<number> {
  const wanted = new Set(parse(itemIdsSchema, ids, "ids"));
  const scene = await readScene(store, sites);
  let count = 0;
  for (const kind of ["sync-review", "source-silent"] as const) {
    for (const found of (await kindOf(kind).find(scene, Infinity)) ?? []) {
      if (!wanted.has(itemOf(kind, found).id)) continue;
      await found.dismiss?.();
      count++;
    }
  }
  if (count > 0) return count;
  const message = "no such item can be dismissed: it has gone or changed, or it goes only when its cause does";
  throw new NotFoundError(message, { field: "ids" });
}
