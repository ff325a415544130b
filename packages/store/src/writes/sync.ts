import { type BaylineError, nameKey } from "@bayline/core";
import { amend } from "../attention/amend.ts";
import checkPlansScript from "../lua/scripts/check-plans.lua";
import setSourceScript from "../lua/scripts/set-source.lua";
import syncScript from "../lua/scripts/sync.lua";
import type { LeftOver } from "../reads/left-over.ts";
import { errorFrom, isRefusal, type Refusal } from "../reply.ts";
import type { Store } from "../store.ts";
import { encodeUpdate } from "./correct.ts";
import { CHUNK_WEIGHT, type PreparedReport } from "./enqueue.ts";
import { partsOf, type SyncPlan, weightOfWithdrawal } from "./sync-plan.ts";

/** See sync.lua. */
export type PlanResult = "done" | "without-skills" | "stale" | BaylineError;

type Answer = Exclude<PlanResult, BaylineError> | Refusal;

/** See check-plans.lua. */
interface Checked {
  results: Answer[];
  groups: object;
}

/** Whether it changes an order as a person's correction would, and so may be refused as one may. */
function corrects({ adds, reopens, update, revises, notes, withdraws, band, move }: SyncPlan): boolean {
  return !adds && Boolean(reopens || update || revises || notes?.length || withdraws || band || move);
}

/** A first import is all new orders, and Redis waits for the disk after each call. So a call takes twice as many of those. */
const NEW_ORDERS_SHARE = 1 / 2;

/** Plans for one script call. */
class Chunk {
  readonly plans: object[] = [];
  readonly texts: string[] = [];
  weight = 0;

  add(plan: SyncPlan): void {
    const { adds, update, revises, raises, leftOver } = plan;
    const lastRows: (string | number)[] = [];
    for (const [id, text] of plan.lastRows) lastRows.push(id, this.texts.push(text));
    const left = leftOver && [...leftOver].map(([id, entries]) => [id, entries.length > 0 && JSON.stringify(entries)]);
    const encoded = Object.assign({}, plan, {
      corrects: corrects(plan) || undefined,
      adds: adds && this.wireOf(adds, adds.wire.id === plan.id ? NEW_ORDERS_SHARE : 1),
      update: update && encodeUpdate(update),
      revises: revises?.map((revision) => ({ ...revision, report: this.wireOf(revision.report) })),
      raises: raises?.map((report) => this.wireOf(report)),
      lastRows,
      leftOver: left && Object.fromEntries(left),
    });
    this.plans.push(encoded);
    if (!adds || left) this.weight += 2 + (JSON.stringify(encoded).length >> 10);
    for (const withdrawal of plan.withdraws ?? []) this.weight += weightOfWithdrawal(withdrawal);
  }

  private wireOf({ wire, details, weight }: PreparedReport, share: number = 1): object {
    this.weight += weight * share;
    wire.text = this.texts.push(details);
    return wire;
  }
}

type Send = (chunk: Chunk) => Promise<{ result: Answer[] }>;

/** Sends the chunks at once, so that those of calls which overlap still reach Redis in their order. */
async function inChunks(plans: readonly SyncPlan[], send: Send): Promise<PlanResult[]> {
  const chunks: Chunk[] = [];
  for (const plan of plans) {
    if ((chunks.at(-1)?.weight ?? CHUNK_WEIGHT) >= CHUNK_WEIGHT) chunks.push(new Chunk());
    chunks.at(-1)?.add(plan);
  }
  const replies = await Promise.all(chunks.map(send));
  return replies.flatMap(({ result }) => result.map((item) => (isRefusal(item) ? errorFrom(item) : item)));
}

/** The results of the plans that `isSent` picks, and "done" for the rest. */
async function sendSome(
  plans: readonly SyncPlan[],
  isSent: (plan: SyncPlan) => boolean,
  send: Send,
): Promise<PlanResult[]> {
  const results = (await inChunks(plans.filter(isSent), send)).values();
  return plans.map((plan) => (isSent(plan) ? (results.next().value as PlanResult) : "done"));
}

export async function carryOutPlans(
  store: Store,
  plans: readonly SyncPlan[],
  { by, source = "" }: { by: string; source: string | undefined },
): Promise<PlanResult[]> {
  const send: Send = (chunk) => store.write(syncScript, { by, source, plans: chunk.plans }, chunk.texts);
  const parts = plans.map(partsOf);
  const results = await sendSome(
    parts.map(([first]) => first as SyncPlan),
    (plan) => Boolean(plan.lastRows.size > 0 || plan.leftOver || plan.raises || corrects(plan)),
    send,
  );
  // One at a time, so that other callers get their turns. A part that is refused leaves its rows to the next sync.
  for (const [index, all] of parts.entries()) {
    if (all.length > 1 && results[index] === "done") for (const part of all.slice(1)) await inChunks([part], send);
  }
  return results;
}

/** Stands in for `carryOutPlans` through one dry run. It finds the refusals that plans would meet, and writes nothing. */
export class PlanChecker {
  /** Each call waits for the one before, whose new groups of skills count towards their limit. */
  private last: Promise<Checked> = Promise.resolve({ results: [], groups: { prefixes: {}, count: 0 } });

  constructor(private readonly store: Store) {}

  check(plans: readonly SyncPlan[]): Promise<PlanResult[]> {
    const needsSkills = ({ id, adds }: SyncPlan): boolean => adds?.wire.id === id && adds.wire.skillKeys !== undefined;
    return sendSome(
      plans,
      (plan) => corrects(plan) || needsSkills(plan),
      async (chunk) => {
        this.last = this.last.then(
          async ({ groups }) =>
            (await this.store.read<Checked>(checkPlansScript, { plans: chunk.plans, groups })).result,
        );
        return { result: (await this.last).results };
      },
    );
  }
}

export function amendLeftOver(store: Store, id: string, change: (entries: LeftOver[]) => LeftOver[]): Promise<void> {
  return amend<LeftOver[]>(store, "leftOver", id, (entries = []) => {
    const after = change(entries);
    return after.length > 0 ? after : undefined;
  });
}

/** Returns how many of the ids were not that source's before. */
export async function setSources(
  store: Store,
  ids: readonly string[],
  to: string,
  cause: { by: string; reason?: string | undefined },
): Promise<number> {
  let count = 0;
  for (let first = 0; first < ids.length; first += CHUNK_WEIGHT) {
    const input = { ...cause, ids: ids.slice(first, first + CHUNK_WEIGHT), to, toKey: nameKey(to) };
    count += (await store.write<number>(setSourceScript, input)).result;
  }
  return count;
}
