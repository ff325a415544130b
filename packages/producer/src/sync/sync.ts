// Makes the queue follow the fleet's own system. Each order is remembered as its source last gave it, in the step that
// changes it, so a sync that is cut short is finished by running it again.
import {
  ConflictError,
  ConnectionError,
  counted,
  isClosedStatus,
  nameKey,
  OutcomeUnknownError,
  type Report,
  refusal,
  type SyncOptions,
  type SyncResult,
} from "@bayline/core";
import {
  amendLeftOver,
  type LeftOver,
  type Queue,
  readLeftOver,
  readRowsOfSource,
  recordSync,
  withinSites,
} from "@bayline/store";
import { notingIds, troublesIn } from "./account.ts";
import { addOrders } from "./add-orders.ts";
import { changeOrders } from "./change-orders.ts";
import { isFrom, leftOverAfterRejection } from "./left-over.ts";
import { Outcomes } from "./outcomes.ts";
import type { Differing, Planned } from "./plan.ts";
import type { Absent, Row } from "./row.ts";
import { Run } from "./run.ts";
import { type Chunks, RowSorter } from "./sort-rows.ts";

export interface SyncSettings extends SyncOptions {
  by: string;
  /** It only adds and raises orders, as an import does. */
  addsOnly?: boolean;
  /** Default: only the end of a hold, which a program's row can't give. */
  absent?: Absent;
  /** What an entry's place is called in a message. */
  placeNoun: "row" | "line";
  /** Finds the source's missing rows even where they are not to be closed, and the missing rows that have no source. */
  findsMissing?: boolean | undefined;
  /** Is shown each plan that has been carried out, or that a dry run would carry out. */
  onPlanned?: ((planned: Planned) => void) | undefined;
}

/**
 * If more than this share of a source's open orders are missing, a broken export is likelier than their all having closed.
 */
const MOST_MISSING = 1 / 5;
const MOST_TRIES = 5;

function refusalOf(missing: number, open: number, badRows: number): string | null {
  if (badRows > 0) return `the sync has ${counted(badRows, "bad row")}, and a bad row may be one of the missing`;
  if (missing <= open * MOST_MISSING) return null;
  return `${missing} of the source's ${counted(open, "open order")} are missing, which is over a fifth, so the rows may be incomplete`;
}

function absentAmong(ids: readonly string[], sorter: RowSorter): string[] {
  return ids.filter((id) => !sorter.present.has(id)).sort();
}

async function findMissing(
  { store, outcomes }: Run,
  sorter: RowSorter,
  { source, force }: SyncSettings,
): Promise<SyncResult["missing"]> {
  const open = await readRowsOfSource(store, nameKey(source as string), "open");
  const ids = absentAmong(open, sorter);
  const refused = force || ids.length === 0 ? null : refusalOf(ids.length, open.length, outcomes.result.badRows.length);
  return { orderIds: ids, of: open.length, refused };
}

/** The rows that this source's earlier syncs left for a person, unless it has now said something else of them. */
function rowsLeft(leftOver: Map<string, LeftOver[]>, { planning, outcomes }: Run, sorter: RowSorter): Row[] {
  const missing = new Set(outcomes.result.missing?.orderIds);
  return [...leftOver].flatMap(([id, entries]) => {
    const row = entries.find((entry) => isFrom(entry, planning.source))?.row as Row | undefined;
    return row && !sorter.present.has(id) && (!missing.has(id) || isClosedStatus(row.status)) ? row : [];
  });
}

/** `ids` has each row's id at its place. A row that is rejected for repeating an id leaves the one that was taken. */
async function outdateRejected(
  { store, outcomes, planning }: Run,
  ids: readonly unknown[],
  leftOver: ReadonlyMap<string, unknown>,
): Promise<void> {
  const outdated = new Set(
    outcomes.result.badRows.map(({ index }) => ids[index] as string).filter((id) => leftOver.has(id)),
  );
  for (const [place, id] of outdated.size > 0 ? ids.entries() : []) {
    if (!outcomes.rejected.has(place)) outdated.delete(id as string);
  }
  for (const id of outdated)
    await amendLeftOver(store, id, (entries) => leftOverAfterRejection(entries, planning.source));
}

/** Known rows go before new ones, so that none of those merges into an order that the source has just closed. */
async function apply(run: Run, sorter: RowSorter): Promise<void> {
  for (let tries = 1; ; tries++) {
    // Missing rows go first. If other orders closed first and the sync were killed, the missing could be over MOST_MISSING
    // of those left, and the next run would refuse them.
    const changed = [...sorter.changed.values()].sort(
      ({ row: one }, { row: other }) => +!one.missing - +!other.missing,
    );
    sorter.changed.clear();
    await changeOrders(run, changed);
    if (run.again.length === 0 || tries === MOST_TRIES) {
      const added = [...sorter.added.values()];
      sorter.added.clear();
      await addOrders(run, added);
    }
    const again = run.again.splice(0);
    if (again.length === 0) return;
    if (tries === MOST_TRIES)
      return run.refuse(again, new ConflictError("its order kept changing during the sync: sync again"));
    await sorter.addChecked(again);
  }
}

export async function syncEntries(
  queue: Queue,
  chunks: Chunks,
  settings: SyncSettings,
): Promise<{ result: SyncResult; differing: Differing[]; missing: SyncResult["missing"]; sourceless: string[] }> {
  const {
    source,
    closeMissing,
    by,
    byHand,
    addsOnly,
    dryRun = false,
    absent = { fields: ["deferredUntil"] },
    placeNoun,
  } = settings;
  if (closeMissing && source === undefined) {
    throw refusal("requiredWith", {
      field: "source",
      other: "closeMissing",
      why: "so that no other system's orders are closed",
    });
  }
  const run = new Run(queue, { by, source }, new Outcomes(dryRun, settings.onPlanned));
  const { store, outcomes } = run;
  const terms = { absent, addsOnly, anySite: withinSites(store, {} as Report).sites ?? [] };
  const leftOver = await readLeftOver(store);
  const sorter = new RowSorter(store, { source, terms, placeNoun, leftOver }, outcomes);
  const ids: unknown[] = [];
  await sorter.add(notingIds(chunks, ids));
  const seeksMissing = source !== undefined && (closeMissing || settings.findsMissing);
  const missing = seeksMissing ? await findMissing(run, sorter, settings) : null;
  // They may have left this file before it had a source, or be another file's. Only a person knows which.
  const sourceless =
    missing && settings.findsMissing ? absentAmong(await readRowsOfSource(store, undefined, "open"), sorter) : [];
  if (closeMissing) outcomes.result.missing = missing;
  if (closeMissing && missing?.refused === null) {
    // They are planned as rows that the source has cancelled.
    await sorter.addChecked(
      missing.orderIds.map((id) => ({ ...terms, place: null, id, status: "cancelled", missing: true })),
    );
  }
  if (!addsOnly) await sorter.addChecked(rowsLeft(leftOver, run, sorter));
  try {
    await apply(run, sorter);
    outcomes.finish();
    if (!dryRun) await outdateRejected(run, ids, leftOver);
    // An import that names no source is no feed: whoever runs it reads its result.
    if (!dryRun && (source !== undefined || !addsOnly)) {
      const troubles = troublesIn(outcomes.result, ids);
      const speaksFor = (id: string): boolean => closeMissing === true || sorter.present.has(id);
      await recordSync(store, { name: source ?? null, sites: [...terms.anySite] }, { ...troubles, byHand, speaksFor });
    }
  } catch (error) {
    if (dryRun || !(error instanceof ConnectionError)) throw error;
    throw new OutcomeUnknownError(`it was cut short, and running it again will finish it: ${error.message}`);
  }
  return { result: outcomes.result, differing: outcomes.differing, missing, sourceless };
}
