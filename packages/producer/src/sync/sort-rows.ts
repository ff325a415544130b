// The first pass of a sync, which writes nothing: most rows are as they were last night, and go no further.
import { BaylineError, type Fault, isClosedStatus, MOST_AHEAD_MS, refusal, toIso } from "@bayline/core";
import { type KnownRow, readLastRows, type Store } from "@bayline/store";
import { differingKeys, isMoreSevere, isUnseenBy, nextOf, parseLastRow, severityIn } from "./last-row.ts";
import type { Outcomes } from "./outcomes.ts";
import { Repeats } from "./repeats.ts";
import {
  asOpen,
  checkRow,
  doubtedSeverityOf,
  type Hints,
  type Row,
  type Severity,
  type Terms,
  withClosedFields,
  without,
} from "./row.ts";

export type Entry =
  /** A row. An import counts none that is `closedOnly`, and only says whether its order is still open. */
  | { place: number; row: unknown; hints?: Hints | undefined; closedOnly?: true }
  /** Why one could not be read. */
  | { place: number; error: Fault; id?: string | undefined }
  /** The id of one that is at the source, but is not to be synced. */
  | { leftOut: string };

export type Chunks = AsyncIterable<readonly Entry[]> | Iterable<readonly Entry[]>;

export interface Sorting {
  source: string | undefined;
  terms: Terms;
  /** What an entry's place is called in a message. */
  placeNoun: "row" | "line";
  /**
   * The ids that an earlier sync left for a person. Their rows are planned even if unchanged, since what blocked them may
   * have gone.
   */
  leftOver: ReadonlyMap<string, unknown>;
}

/** Rows read by one script call. */
const PAGE_SIZE = 500;

export class RowSorter {
  /** Every id that the source has a row for, and whether a row calls it open. */
  readonly present = new Map<string, boolean>();
  /** By id, the rows that have no order. */
  readonly added = new Map<string, Row>();
  /** By id, the rows that may change an order. */
  readonly changed = new Map<string, { row: Row; known: KnownRow }>();
  private readonly doubted = new Map<string, Severity>();
  private readonly repeats: Repeats;

  constructor(
    private readonly store: Store,
    private readonly sorting: Sorting,
    private readonly outcomes: Outcomes,
  ) {
    this.repeats = new Repeats(sorting.placeNoun, (place, error) => outcomes.reject(place, error));
  }

  async add(chunks: Chunks): Promise<void> {
    let reading: Promise<void> | undefined;
    for await (const entries of chunks) {
      for (let first = 0; first < entries.length; first += PAGE_SIZE) {
        // One page is checked while Redis reads for the last.
        const rows = entries.slice(first, first + PAGE_SIZE).flatMap((entry) => this.check(entry) ?? []);
        await reading;
        reading = this.sort(rows);
        // A failure is thrown at the next `await`. Until then it must not count as an unhandled rejection.
        reading.catch(() => {});
      }
    }
    await reading;
  }

  /**
   * Sorts rows that are checked already: stored or missing ones, and those to be planned again. None is skipped as
   * unchanged.
   */
  async addChecked(rows: readonly Row[]): Promise<void> {
    for (let first = 0; first < rows.length; first += PAGE_SIZE)
      await this.sort(rows.slice(first, first + PAGE_SIZE), true);
  }

  private async sort(rows: Row[], plansAll: boolean = false): Promise<void> {
    const { now, known } = await readLastRows(
      this.store,
      rows.map(({ id }) => id),
    );
    for (const [index, given] of rows.entries()) {
      // `check` has chosen this row over any earlier one with its id.
      this.added.delete(given.id);
      this.changed.delete(given.id);
      const found = known[index];
      const isDoubted = isDoubtedNews(given, found);
      // An import has counted none of its closed rows.
      if (isDoubted && given.addsOnly) this.outcomes.addRow();
      try {
        const row = isDoubted ? asOpen(this.store, given) : given;
        if (typeof found === "object" && plansAll) this.changed.set(row.id, { row, known: found });
        else if (typeof found === "object") this.sortKnown(row, found, now);
        else if (row.place === null) continue;
        else if (isClosedStatus(row.status)) this.skip(row);
        else if (found === "elsewhere") throw refusal("idInUseElsewhere", { id: row.id });
        else this.added.set(row.id, reportedBy(row, now));
      } catch (error) {
        if (!(error instanceof BaylineError)) throw error;
        this.outcomes.reject(given.place as number, error);
      }
    }
  }

  /** A closed row with no order is history. */
  private skip({ addsOnly }: Row): void {
    if (!addsOnly) this.outcomes.skip();
  }

  private notePresent(id: unknown): void {
    if (typeof id === "string" && !this.present.has(id)) this.present.set(id, false);
  }

  /** The checked row, unless it is bad or an earlier row with its id is to be used. An open row wins over a closed one. */
  private check(entry: Entry): Row | undefined {
    if ("leftOut" in entry) return void this.notePresent(entry.leftOut);
    if ("error" in entry || !entry.closedOnly) this.outcomes.addRow();
    if ("error" in entry) {
      this.notePresent(entry.id);
      return void this.outcomes.reject(entry.place, entry.error);
    }
    try {
      const row = checkRow(this.store, entry.place, entry.row, this.sorting.terms, entry.hints);
      const speaks = this.speaks(entry.place, row);
      if (speaks) this.present.set(row.id, row.report !== undefined);
      return speaks ? row : undefined;
    } catch (error) {
      if (!(error instanceof BaylineError)) throw error;
      this.notePresent((entry.row as { orderId?: unknown } | null)?.orderId);
      return void (entry.closedOnly || this.outcomes.reject(entry.place, error));
    }
  }

  /** Whether this is now the row to use for its id. A critical that only a `*` closes wins over any lesser row. */
  private speaks(place: number, row: Row): boolean {
    const earlier = this.doubted.get(row.id);
    if (row.report) return this.repeats.check(place, row.report) && !(earlier && isMoreSevere(earlier, row.report));
    const severity = doubtedSeverityOf(row);
    if (!severity) return !earlier && !this.present.get(row.id);
    if (!isUnseenBy(severity, [earlier ?? [], this.repeats.severityOf(row.id) ?? []].flat())) return false;
    this.doubted.set(row.id, severity);
    return true;
  }

  private sortKnown(given: Row, known: KnownRow, now: number): void {
    const { source, leftOver } = this.sorting;
    const isPlain = given.report && !leftOver.has(given.id) && !isUnseenBy(known, [given.report]);
    if (isPlain && JSON.stringify(nextOf(given, {}, source)) === known.lastRow) return;
    const last = parseLastRow(known.lastRow);
    // The fields of a row that stays closed are history, and are checked only if its report time has changed.
    const reportedAt = new Date(given.unchecked?.fields.reportedAt as string).getTime() || last.reportedAt;
    const isHistory =
      isClosedStatus(given.status) && isClosedStatus(last.status) && `${reportedAt}` === `${last.reportedAt}`;
    const row = isHistory ? given : reportedBy(withClosedFields(this.store, given), now);
    const isOpenAndUnseen = !isClosedStatus(row.status) && isUnseenBy(known, [severityIn(last)]);
    if (isOpenAndUnseen || leftOver.has(row.id) || differingKeys(last, nextOf(row, last, source)).length > 0) {
      this.changed.set(row.id, { row: reportedBy(withClosedFields(this.store, row), now), known });
    }
  }
}

/**
 * Whether only a mapping's `*` closes a critical that the queue has not had: a new one, or one that is worse than its order
 * and its earlier row. Any other stays closed, so that a further word for "done" reopens no finished job.
 */
function isDoubtedNews(row: Row, found: KnownRow | "elsewhere" | undefined): boolean {
  const severity = doubtedSeverityOf(row);
  if (!severity) return false;
  return typeof found !== "object" || isUnseenBy(severity, [found, severityIn(parseLastRow(found.lastRow))]);
}

/** Refuses a row whose report time is in the future. A critical or a closed row is accepted without that time. */
function reportedBy(row: Row, now: number): Row {
  const { report, original } = row;
  if (!report?.reportedAt || report.reportedAt <= now + MOST_AHEAD_MS) return row;
  const error = refusal("reportedAhead", {});
  const undated = {
    ...row,
    report: { ...report, reportedAt: undefined },
    original: original && { ...original, reportedAt: undefined },
  };
  if (isClosedStatus(row.status)) return undated;
  if (report.severityBand !== "critical") throw error;
  return without(undated, {
    field: "reportedAt",
    text: toIso(report.reportedAt),
    message: error.message,
    refusal: error.refusal,
  });
}
