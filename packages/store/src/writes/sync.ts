import { type Band, type BaylineError, nameKey, type Update } from "@bayline/core";
import checkPlansScript from "../lua/scripts/check-plans.lua";
import setSourceScript from "../lua/scripts/set-source.lua";
import syncScript from "../lua/scripts/sync.lua";
import type { LeftOver } from "../reads/left-over.ts";
import { errorFrom, isRefusal, type Refusal } from "../reply.ts";
import type { Store } from "../store.ts";
import { encodeUpdate } from "./correct.ts";
import { CHUNK_WEIGHT, type PreparedReport } from "./enqueue.ts";

/** All that a sync does to one order, in the order in which it is done. */
export interface SyncPlan {
  id: string;
  /** The order's latest event when the plan was made, if the plan depends on more than its being open. */
  lastEvent: string | undefined;
  /** A new row. It makes the order if the plan's id is its own, and otherwise merges into it. */
  adds?: PreparedReport;
  reopens?: boolean;
  update?: Update & { severityScore?: number | null };
  /** New contents for stored reports. One that `stands` is no longer withdrawn. */
  revises?: { number: number; report: PreparedReport; raises: boolean; stands: boolean }[];
  notes?: string[];
  withdraws?: string[];
  /** The id of the row that raises the order. */
  raisedBy?: string;
  band?: Band;
  reportedBand?: Band;
  /** The order becomes that of the sync's source. */
  adopts?: boolean;
  /** By field, what to keep as text, or false for what no longer is. */
  unused?: Record<string, string | false>;
  move?:
    | { verb: "hold"; reason: string; until?: number | undefined }
    | { verb: "resume" }
    | ({ verb: "completed" | "cancelled"; reason: string } & Partial<Closing>)
    | undefined;
  /** Further reports under ids that lead to the order. */
  raises?: PreparedReport[];
  /** By id, what the source is now remembered to have said. */
  lastRows: Map<string, string>;
  /** By id, all that is now left for a person. */
  leftOver?: Map<string, LeftOver[]>;
}

interface Closing {
  closedAt: number | undefined;
  closedBy: string | undefined;
  dateOnly: true | undefined;
}

/** See sync.lua. */
export type PlanResult = "done" | "without-skills" | "stale" | BaylineError;

/** Whether it changes an order as a person's correction would, and so may be refused as one may. */
function corrects({ adds, reopens, update, revises, notes, withdraws, band, move }: SyncPlan): boolean {
  return !adds && Boolean(reopens || update || revises || notes?.length || withdraws || band || move);
}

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
      adds: adds && this.wireOf(adds),
      update: update && encodeUpdate(update),
      revises: revises?.map((revision) => ({ ...revision, report: this.wireOf(revision.report) })),
      raises: raises?.map((report) => this.wireOf(report)),
      lastRows,
      leftOver: left && Object.fromEntries(left),
    });
    this.plans.push(encoded);
    if (!adds || left) this.weight += 2 + (JSON.stringify(encoded).length >> 10);
  }

  private wireOf({ wire, details, weight }: PreparedReport): object {
    this.weight += weight;
    wire.text = this.texts.push(details);
    return wire;
  }
}

/** Sends the chunks at once, so that those of calls which overlap still reach Redis in their order. */
async function inChunks(
  plans: readonly SyncPlan[],
  send: (chunk: Chunk) => Promise<{ result: (Exclude<PlanResult, BaylineError> | Refusal)[] }>,
): Promise<PlanResult[]> {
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
  send: Parameters<typeof inChunks>[1],
): Promise<PlanResult[]> {
  const results = (await inChunks(plans.filter(isSent), send)).values();
  return plans.map((plan) => (isSent(plan) ? (results.next().value as PlanResult) : "done"));
}

export function carryOutPlans(
  store: Store,
  plans: readonly SyncPlan[],
  { by, source = "" }: { by: string; source: string | undefined },
): Promise<PlanResult[]> {
  return sendSome(
    plans,
    (plan) => Boolean(plan.lastRows.size > 0 || plan.leftOver || plan.raises || corrects(plan)),
    (chunk) => store.write(syncScript, { by, source, plans: chunk.plans }, chunk.texts),
  );
}

/** Finds the refusals that carrying them out would meet for what they change, and writes nothing. */
export function checkPlans(store: Store, plans: readonly SyncPlan[]): Promise<PlanResult[]> {
  return sendSome(plans, corrects, (chunk) => store.read(checkPlansScript, { plans: chunk.plans }));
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
