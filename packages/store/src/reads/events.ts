import {
  ConnectionError,
  compareEventIds,
  eventSchema,
  nameKey,
  parse,
  type QueueEvent,
  toIso,
  wholeNumber,
} from "@bayline/core";
import { z } from "zod";
import type { Link } from "../connection/link.ts";
import { unlessRefused } from "../connection/server.ts";
import historyScript from "../lua/scripts/history.lua";
import { type LuaList, listOf } from "../reply.ts";
import type { Store } from "../store.ts";

type RawEvent = Record<string, string> & { id: string };
type Entry = [id: string, fields: string[]];

export const eventIdSchema: z.ZodString = z.string().regex(/^\d{1,15}(-\d{1,15})?$/, "must be the id of an event");

export const eventsOptionsSchema = z.strictObject({
  after: eventIdSchema.default("0").describe("The id of the last event already read. Default: from the start."),
  limit: wholeNumber(1, 10_000).default(1000),
});
export type EventsOptions = z.input<typeof eventsOptionsSchema>;

export const followOptionsSchema = z.strictObject({
  after: eventIdSchema.optional(),
  signal: z.instanceof(AbortSignal).optional(),
});

/** Shorter than the silence after which a link is taken for dead. */
const BLOCK_MS = 2000;

const NOTICES_A_CALL = 500;

/** The stream holds text: a time as epoch milliseconds, and whatever else is not text as JSON. */
function decoderFor(schema: z.ZodType): (text: string) => unknown {
  const { type, format } = z.toJSONSchema(schema);
  if (format === "date-time") return (text) => toIso(Number(text));
  return type === "string" ? String : JSON.parse;
}

const DECODERS = new Map(Object.entries(eventSchema.shape).map(([name, schema]) => [name, decoderFor(schema)]));

function decodeEvent(raw: RawEvent): QueueEvent {
  const fields: Record<string, unknown> = {};
  for (const name in raw) {
    const decode = DECODERS.get(name);
    if (decode) fields[name] = decode(raw[name] as string);
  }
  const event = fields as QueueEvent;
  if (event.type === "completed") event.resolution ??= "repaired";
  if (raw.reportedAt !== undefined)
    event.waitedMs = Math.max(0, Number(raw.at) - Number(raw.agesFrom ?? raw.reportedAt));
  for (const values of [event.before, event.after]) {
    for (const name of ["slaDeadline", "reportedAt", "notBefore"]) {
      if (typeof values?.[name] === "number") values[name] = toIso(values[name]);
    }
  }
  return event;
}

function decodeEntry([id, fields]: Entry): QueueEvent {
  const raw: RawEvent = { id };
  for (let index = 0; index < fields.length; index += 2) raw[fields[index] as string] = fields[index + 1] as string;
  return decodeEvent(raw);
}

/** The whole chains that history.lua starts from these heads, or from that of this order or the policy. */
async function followChains(store: Store, start: { id?: string; heads?: readonly string[] }): Promise<QueueEvent[][]> {
  type Result = { chains: LuaList<LuaList<RawEvent>>; from?: string };
  const chains: QueueEvent[][] = [];
  let unfinished: QueueEvent[] = [];
  for (let input = start; ; ) {
    const { result } = await store.read<Result>(historyScript, input);
    for (const page of listOf(result.chains)) {
      for (const event of listOf(page)) unfinished.push(decodeEvent(event));
      chains.push(unfinished);
      unfinished = [];
    }
    if (result.from === undefined) return chains.map((chain) => chain.reverse());
    input = { heads: [result.from, ...(start.heads?.slice(chains.length) ?? [])] };
    unfinished = chains.pop() as QueueEvent[];
  }
}

/** For each of some events, that event and all of its order's before it, oldest first. */
export function readChains(store: Store, heads: readonly string[]): Promise<QueueEvent[][]> {
  return followChains(store, { heads });
}

/** An order's events, or with no id the policy's, oldest first. */
export async function readHistory(store: Store, id?: string): Promise<QueueEvent[]> {
  return (await followChains(store, id === undefined ? {} : { id }))[0] ?? [];
}

/** The last time before an event that a vehicle's whereabouts were recorded. It reads back through the fleet's `notices`. */
export async function readMoveBefore(
  store: Store,
  vehicle: string,
  { id, at }: QueueEvent,
): Promise<QueueEvent | undefined> {
  const isMove = (event: QueueEvent): boolean =>
    event.type === "vehicle-changed" &&
    nameKey(event.vehicle as string) === nameKey(vehicle) &&
    compareEventIds(event.id, id) < 0;
  const key = store.key("notices");
  // A read-only user need not be given this key.
  const count = await store.command((client) => client.zcount(key, 0, Date.parse(at)).catch(unlessRefused));
  let last: QueueEvent | undefined;
  for (let end = count ?? 0; end > 0; end -= NOTICES_A_CALL) {
    const ids = await store.command((client) => client.zrange(key, Math.max(0, end - NOTICES_A_CALL), String(end - 1)));
    const notices = (await readChains(store, ids)).flat();
    for (const move of notices.filter(isMove)) if (!last || compareEventIds(move.id, last.id) > 0) last = move;
    // Those of one millisecond are in no order, so all of them must be read.
    if (last && notices.some((notice) => notice.at < (last as QueueEvent).at)) break;
  }
  return last;
}

export async function readEvents(store: Store, input: EventsOptions): Promise<QueueEvent[]> {
  const { after, limit } = parse(eventsOptionsSchema, input, "the options");
  const entries = await store.command((client) => client.xrange(store.key("events"), `(${after}`, "+", "COUNT", limit));
  return entries.map(decodeEntry);
}

/**
 * Pages of the events at or after a time, newest first. An event's id can't say where they begin, since it follows Redis's clock
 * and not the queue's. But the queue's time never goes back, so the first earlier event ends the walk.
 */
export async function* walkEventsBack(store: Store, since: number, count: number): AsyncGenerator<QueueEvent[]> {
  for (let from = "+"; ; ) {
    const entries = await store.command((client) => client.xrevrange(store.key("events"), from, "-", "COUNT", count));
    const events = entries.map(decodeEntry).filter(({ at }) => Date.parse(at) >= since);
    yield events;
    if (events.length < count) return;
    from = `(${events.at(-1)?.id}`;
  }
}

/** Waits a short while for events after an id, on a link of its own. */
export async function awaitEvents(store: Store, link: Link, after: string, count: number): Promise<QueueEvent[]> {
  const blockMs = Math.ceil(Math.min(BLOCK_MS, store.settings.timeoutMs / 2));
  const streams = await link.call((client) =>
    client.xread("COUNT", count, "BLOCK", blockMs, "STREAMS", store.key("events"), after),
  );
  return (streams?.[0]?.[1] ?? []).map(decodeEntry);
}

/** Every event after an id as it happens, until `signal` aborts or the queue closes. An outage throws `CONNECTION`. */
export async function* followEvents(
  store: Store,
  after: string,
  signal: AbortSignal | undefined,
): AsyncGenerator<QueueEvent> {
  if (store.closing.aborted) throw new ConnectionError("the queue is closed: connect again");
  const link = store.openLink();
  const signals = signal ? [store.closing, signal] : [store.closing];
  const hasEnded = (): boolean => signals.some(({ aborted }) => aborted);
  const end = (): void => {
    link.close();
    for (const each of signals) each.removeEventListener("abort", end);
  };
  for (const each of signals) each.addEventListener("abort", end);
  try {
    for (let cursor = after; !hasEnded(); ) {
      const events = await awaitEvents(store, link, cursor, 500);
      cursor = events.at(-1)?.id ?? cursor;
      yield* events;
    }
  } catch (error) {
    if (!hasEnded()) throw error;
  } finally {
    end();
  }
}
