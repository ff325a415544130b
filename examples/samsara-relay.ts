// Follows Samsara's defects into a queue and, if told to, resolves each of them there once its order is repaired. It was written
// from Samsara's SDK, and has never met the real service. docs/sync.md has its settings. In a checkout of Bayline, this runs it:
//
//   SAMSARA_TOKEN=... node scripts/run.mjs program examples/samsara-relay.ts

import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { setTimeout as delay } from "node:timers/promises";
import { connect, Producer, type QueueEvent, type SyncRow } from "bayline";

type Item = { id: string; updatedAtTime?: string; vehicle?: { id: string }; trailer?: { id: string } };
type Inspection = Item & { safetyStatus?: string; defectIds?: string[]; dvirSubmissionTime?: string };
type Defect = Item & { dvirId: string; comment: string; isResolved: boolean } & Partial<Record<DefectText, string>>;
type DefectText = "defectTypeId" | "defectSafetyStatus" | "createdAtTime" | "resolvedAtTime" | "mechanicNotes";
type Page<Entry> = { data: Entry[]; pagination: { endCursor: string; hasNextPage: boolean } };
/** How far a stream has been read. A cursor expires, so the time of the latest update is kept too. */
type Place = { startTime: string; after?: string; latest?: string };
type State = { defects: Place; dvirs: Place; eventId: string };

const { SAMSARA_TOKEN, SAMSARA_RESOLVE_AS, SAMSARA_URL = "https://api.samsara.com" } = process.env;
const { STATE_FILE = "samsara-relay.json", POLL_MS = "10000", REDIS_URL = "redis://127.0.0.1:6379" } = process.env;
if (!SAMSARA_TOKEN) throw new Error("set SAMSARA_TOKEN to an API token");
const SOURCE = "samsara";
/** Begins the note on each defect that is resolved from here, which is how its echo is known. */
const SIGNATURE = "Repaired under Bayline order";
/** These refuse one defect, which must not hold up the rest. Any other failure may pass, or be the token's, and is tried again. */
const REFUSED_FOR_GOOD = [400, 404, 409, 410, 413, 422];

class Refusal extends Error {
  constructor(
    readonly status: number,
    path: string,
  ) {
    super(`Samsara answered ${status} to ${path.split("?")[0]}`);
  }
}

/** Gives `otherwise` in place of a refusal with one of these statuses. */
function tolerate<Value>(statuses: number[], otherwise: (refusal: Refusal) => Value): (error: unknown) => Value {
  return (error) => {
    if (error instanceof Refusal && statuses.includes(error.status)) return otherwise(error);
    throw error;
  };
}

async function call<Answer>(path: string, patch?: object): Promise<Answer> {
  const headers = { authorization: `Bearer ${SAMSARA_TOKEN}`, "x-samsara-version": "2025-06-11" };
  for (;;) {
    // An organisation may make five requests a second.
    await delay(200);
    const response = await fetch(SAMSARA_URL + path, {
      ...(patch && { method: "PATCH", body: JSON.stringify(patch) }),
      headers: { ...headers, "content-type": "application/json" },
      redirect: "error",
      signal: AbortSignal.timeout(30_000),
    });
    const text = await response.text();
    if (response.ok) return JSON.parse(text);
    if (response.status !== 429) throw new Refusal(response.status, path);
    await delay(1000 * (Number(response.headers.get("retry-after")) || 1));
  }
}

/** Look-ups are shared by the entries of one page. What Samsara no longer has must not keep a defect out. */
const known = new Map<string, unknown>();
async function lookUp<Answer>(path: string): Promise<Answer | undefined> {
  if (!known.has(path)) known.set(path, await call(path).catch(tolerate([404], () => undefined)));
  return known.get(path) as Answer | undefined;
}

async function typeOf({ defectTypeId }: Defect): Promise<{ label: string; severity?: string } | undefined> {
  for (let query = ""; defectTypeId; ) {
    const page = await lookUp<Page<{ id: string; label: string; severity?: string }>>(`/defect-types${query}`);
    const type = page?.data.find(({ id }) => id === defectTypeId);
    if (type || !page?.pagination.hasNextPage) return type;
    query = `?after=${encodeURIComponent(page.pagination.endCursor)}`;
  }
}

async function unitOf({ vehicle, trailer }: Partial<Item>): Promise<string> {
  const id = (vehicle ?? trailer)?.id;
  if (id === undefined) return "unknown";
  const [asset] = (await lookUp<Page<{ name?: string; vin?: string }>>(`/assets?ids=${id}`))?.data ?? [];
  return asset?.name || asset?.vin || id;
}

async function rowOfDefect(defect: Defect): Promise<SyncRow | undefined> {
  const { id, dvirId, comment, isResolved, defectSafetyStatus } = defect;
  const orderId = `samsara-${id}`;
  // The echo of a repair must not close an order that a person has reopened since.
  const echoed = isResolved && defect.mechanicNotes?.startsWith(SIGNATURE) && (await queue.get(orderId));
  if (echoed && echoed.closedAt === null) return undefined;
  const [type, inspection] = [await typeOf(defect), await lookUp<Inspection>(`/dvirs/${dvirId}`)];
  return {
    orderId,
    vehicle: await unitOf(defect.vehicle || defect.trailer ? defect : (inspection ?? {})),
    summary: [type?.label, comment].filter(Boolean).join(": ") || undefined,
    // Reports of one type on one unit make one order, but two that are "Other" need have nothing in common.
    defectKey: type && !/^other/i.test(type.label) ? type.label : undefined,
    severityBand: type?.severity === "minor" || type?.severity === "notApplicable" ? "minor" : "major",
    outOfService: (defectSafetyStatus ?? inspection?.safetyStatus) === "unsafe",
    reportedAt: defect.createdAtTime,
    status: isResolved ? "completed" : "open",
    closedAt: isResolved ? defect.resolvedAtTime : undefined,
    data: { defectId: id, dvirId, isResolved },
  };
}

/** An inspection can call a unit unsafe and name no defect. It is then an order by itself. */
async function rowOfInspection(inspection: Inspection): Promise<SyncRow | undefined> {
  const { id, safetyStatus, defectIds = [], dvirSubmissionTime: reportedAt } = inspection;
  const orderId = `samsara-dvir-${id}`;
  if (safetyStatus === "resolved") return { orderId, status: "completed" };
  if (safetyStatus !== "unsafe" || defectIds.length > 0) return undefined;
  const summary = "Inspected as unsafe, with no defect named";
  return { orderId, vehicle: await unitOf(inspection), outOfService: true, summary, reportedAt, data: { dvirId: id } };
}

/** Always after the work that it records, so a kill can only make some work happen twice, which changes nothing. */
function save(change: Partial<State>): void {
  writeFileSync(`${STATE_FILE}.new`, JSON.stringify(Object.assign(state, change)), { flush: true });
  renameSync(`${STATE_FILE}.new`, STATE_FILE);
}

async function follow<Entry extends Item>(
  stream: "defects" | "dvirs",
  rowOf: (entry: Entry) => Promise<SyncRow | undefined>,
): Promise<void> {
  for (let hasMore = true; hasMore; ) {
    const { startTime, after, latest = startTime } = state[stream];
    const query = new URLSearchParams({ startTime, limit: "200", ...(after && { after }) });
    const page = await call<Page<Entry>>(`/${stream}/stream?${query}`).catch(tolerate(after ? [400] : [], () => null));
    if (page === null) return save({ [stream]: { startTime: latest } });
    known.clear();
    // A sync takes one row for an id, so an entry that comes twice counts as it last was.
    const entries = new Map(page.data.map((entry) => [entry.id, entry]));
    const rows: SyncRow[] = [];
    for (const entry of entries.values()) rows.push(...[await rowOf(entry)].filter((row) => row !== undefined));
    const { changes, review, badRows } = await producer.sync(rows, { source: SOURCE });
    for (const { orderId, outcome } of changes) console.log(JSON.stringify({ event: outcome, orderId }));
    for (const { orderId, message } of review) console.error(`${orderId} needs a person: ${message}`);
    for (const { index, message } of badRows) console.error(`${rows[index]?.orderId} was refused: ${message}`);
    const times = [latest, ...page.data.map(({ updatedAtTime = latest }) => updatedAtTime)].map(Date.parse);
    const reached = new Date(Math.max(...times)).toISOString();
    save({ [stream]: { startTime, after: page.pagination.endCursor || after, latest: reached } });
    hasMore = page.pagination.hasNextPage;
  }
}

async function resolveReports({ type, source, orderId = "" }: QueueEvent): Promise<void> {
  if (type !== "completed" || source === SOURCE) return;
  const order = await queue.get(orderId);
  if (order?.state !== "completed" || order.resolution === "not-needed") return;
  const mechanicNotes = `${SIGNATURE} ${orderId}, by ${order.mechanic ?? order.closedBy}. ${order.note ?? ""}`.trim();
  const patch = { isResolved: true, mechanicNotes, resolvedBy: { id: SAMSARA_RESOLVE_AS, type: "mechanic" } };
  for (const { orderId: reportId, source, withdrawnAt, data } of await queue.reports(orderId)) {
    if (source !== SOURCE || withdrawnAt || !data?.defectId || data.isResolved) continue;
    const answer = await call(`/fleet/defects/${data.defectId}`, patch).catch(tolerate(REFUSED_FOR_GOOD, (why) => why));
    if (answer instanceof Refusal) {
      console.error(`${reportId} needs a person: it was repaired, but ${answer.message}`);
      continue;
    }
    // If the defect is opened again before its echo has been read, the sync must still see that as a change.
    await producer.sync([{ orderId: reportId, status: "completed" }], { source: SOURCE });
  }
}

/** Repairs that are made while writing back is off are passed over for good. */
async function writeBack(): Promise<void> {
  if (!SAMSARA_RESOLVE_AS) return save({ eventId: (await queue.info()).lastEventId });
  for (;;) {
    const events = await queue.events({ after: state.eventId });
    for (const event of events) {
      await resolveReports(event);
      state.eventId = event.id;
    }
    if (events.length === 0) return;
    save({});
  }
}

type Data = { defectId?: string; isResolved?: boolean } | null;
const queue = await connect<Data>({ redis: REDIS_URL, queue: process.env.QUEUE });
const producer = new Producer(queue, { name: "samsara-relay" });
const start = { startTime: new Date(process.env.SAMSARA_SINCE ?? Date.now() - 30 * 24 * 3_600_000).toISOString() };
const state: State = existsSync(STATE_FILE)
  ? JSON.parse(readFileSync(STATE_FILE, "utf8"))
  : { defects: start, dvirs: start, eventId: (await queue.info()).lastEventId };
save({});

// Each step fails by itself, so a token that may not write still brings defects in.
for (;;) {
  for (const step of [() => follow("defects", rowOfDefect), () => follow("dvirs", rowOfInspection), writeBack]) {
    await step().catch((error: Error) => console.error(`${error.message}; it will be tried again`));
  }
  console.log(JSON.stringify({ event: "polled" }));
  await delay(Number(POLL_MS));
}
