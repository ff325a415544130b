import { type BaylineError, DEFAULT_POLICY, errorFor, type Policy } from "@bayline/core";

/** A script's answer; see call.lua. */
export interface Reply<Result> {
  result: Result;
  attachments: string[];
  /** Redis keeps it for a resend, as it does for any write that changed something. */
  kept: boolean;
}

export interface Refusal {
  refused: NonNullable<BaylineError["refusal"]>;
}

/** Where some attachments lie. Each of the `count` items takes two lines. */
export interface Slice {
  /** On a page of overdue orders, the present time, if it may also have changed where some vehicles are. */
  movesDueBy?: number;
  from: number;
  count: number;
  /** The orders were too large for one reply, which has none of them. This many fit. */
  fits?: number;
  /** For those orders that have any, by their place. */
  liveFacts?: Record<number, Partial<LiveFacts>>;
}

/** Where a vehicle is now; see places.lua. */
export interface PlaceFacts {
  whereabouts: string;
  awayUntil?: number;
  visitSite?: string;
  clash?: string;
}

/** The facts about an order that time alone changes; see live-facts.lua. */
export interface LiveFacts extends PlaceFacts {
  isElsewhere?: true;
  isYielded?: true;
  offDuty?: true;
  isGrounded?: true;
  workedMinutes?: number;
  workingMinutes?: number;
}

/** The time and policy by which a script worked. */
export interface TimeAndPolicy {
  now: number;
  rawTime: number;
  /** What to take from the end of a lease or a pause, to have it as the clock reads; see queue.lua. */
  lostMs: number;
  policy: Policy;
}

/** Lua can't tell an empty list from an empty object. */
export type LuaList<Item> = Item[] | Record<string, never>;

export function listOf<Item>(list: LuaList<Item>): Item[] {
  return Array.isArray(list) ? list : [];
}

export function isRefusal(result: unknown): result is Refusal {
  return typeof result === "object" && result !== null && "refused" in result;
}

export function errorFrom({ refused }: Refusal): BaylineError {
  return errorFor(refused);
}

/** The policy is nearly always the one that the last reply had. */
let latest: { json: string; policy: Policy } | undefined;

function decodeTimeAndPolicy(text: string): TimeAndPolicy {
  const [now, rawTime, lostMs, json] = text.split(" ") as [string, string, string, string];
  if (latest?.json !== json)
    latest = { json, policy: json === "" ? DEFAULT_POLICY : { ...DEFAULT_POLICY, ...JSON.parse(json) } };
  return { now: Number(now), rawTime: Number(rawTime), lostMs: Number(lostMs), policy: { ...latest.policy } };
}

export function decodeReply<Result>(text: string): Reply<Result> {
  const start = text.indexOf("\n") + 1;
  const end = text.indexOf("\n", start);
  const attachments = end < 0 ? [] : text.slice(end + 1).split("\n");
  const result: { timeAndPolicy?: string | TimeAndPolicy } | null = JSON.parse(
    text.slice(start, end < 0 ? undefined : end),
  );
  if (isRefusal(result)) throw errorFrom(result);
  if (typeof result?.timeAndPolicy === "string") result.timeAndPolicy = decodeTimeAndPolicy(result.timeAndPolicy);
  return { result: result as Result, attachments, kept: start > 1 };
}
