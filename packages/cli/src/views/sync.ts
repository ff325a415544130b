import { counted, type FieldChange } from "@bayline/core";
import type { SyncFileResult } from "@bayline/intake";
import { notice, print, say } from "../terminal/output.ts";
import { printTable } from "../terminal/table.ts";
import { figure, harmless } from "../terminal/text.ts";
import { printReading } from "./import.ts";

type Change = SyncFileResult["changes"][number];
type Line = Pick<Change, "line" | "orderId"> & { field: string; from?: unknown; to?: unknown };

/** After a real sync, each order's history has the rest. */
const MOST_SHOWN = 50;

function describe(value: unknown): string {
  if (value === undefined) return "";
  if (value === null || (Array.isArray(value) && value.length === 0)) return "(none)";
  if (Array.isArray(value) && value.every((item) => typeof item === "string")) return value.join(", ");
  return typeof value === "string" ? value : JSON.stringify(value);
}

/** A change of `data` is shown by the members that differ. */
function partsOf({ field, from, to, reportId }: FieldChange): Omit<Line, "line" | "orderId">[] {
  const name = reportId === undefined ? field : `report ${reportId}: ${field}`;
  const isRecord = (value: unknown): boolean => typeof value === "object" && !Array.isArray(value);
  if (field !== "data" || !isRecord(from) || !isRecord(to)) return [{ field: name, from, to }];
  const [old, next] = [new Map(Object.entries(from ?? {})), new Map(Object.entries(to ?? {}))];
  return [...new Set([...old.keys(), ...next.keys()])]
    .map((member) => ({ field: `${name}.${member}`, from: old.get(member) ?? null, to: next.get(member) ?? null }))
    .filter((part) => JSON.stringify(part.from) !== JSON.stringify(part.to));
}

function linesOf({ line, orderId, outcome, fields }: Change): Line[] {
  if (outcome === "changed") return fields.flatMap(partsOf).map((part) => ({ line, orderId, ...part }));
  const shown = ["state", "vehicle", "severityBand", "summary"].flatMap((name) =>
    fields.filter(({ field }) => field === name),
  );
  const field = outcome === "created" ? "(new order)" : `(new report ${fields[0]?.reportId})`;
  return [{ line, orderId, field, to: shown.map(({ to }) => to) }];
}

function describeOutcomes({ dryRun, total, outcomes, changes, missing }: SyncFileResult): string {
  const { created, merged, changed, unchanged, skipped, rejected } = outcomes;
  const always = [`${figure(created)} added`, `${figure(changed)} changed`, `${figure(unchanged)} unchanged`];
  const rare = Object.entries({ merged, "closed with no order here": skipped, rejected }).filter(
    ([, rows]) => rows > 0,
  );
  const counts = [...always, ...rare.map(([name, rows]) => `${figure(rows)} ${name}`)].join(", ");
  const gone = missing
    ? ` Missing from the file: ${figure(missing.orderIds.length)} of ${counted(missing.of, "open order")}.`
    : "";
  const end = dryRun ? " Nothing was written." : changes.length === 0 ? " Nothing changed." : "";
  return `${dryRun ? "Dry run of" : "Synced"} ${counted(total, "row")}: ${counts}.${gone}${end}`;
}

export function printSync(result: SyncFileResult): void {
  const { changes, dryRun } = result;
  printReading(result);
  const shown = dryRun ? changes : changes.slice(0, MOST_SHOWN);
  if (shown.length > 0) {
    printTable(shown.flatMap(linesOf), [
      { title: "LINE", value: ({ line }) => line ?? "missing" },
      { title: "ORDER", value: ({ orderId }) => orderId },
      { title: "FIELD", value: ({ field }) => field },
      { title: "FROM", value: ({ from }) => describe(from), shrinksTo: 12 },
      { title: "TO", value: ({ to }) => describe(to), shrinksTo: 12 },
    ]);
    if (changes.length > shown.length) print(`… and ${counted(changes.length - shown.length, "more order")}`);
    print("");
  }
  say(describeOutcomes(result));
}

/** On standard error, which is what cron mails when the output goes to a log. */
export function printReview({ review, missing }: SyncFileResult): void {
  if (missing?.refused) notice(`No missing order is closed: ${missing.refused}. Add --force if the file is right.`);
  if (review.length > 0) notice(`Left for a person: ${counted(review.length, "change")}.`);
  for (const { line, orderId, message } of review) {
    notice(harmless(`order ${orderId}${line === null ? "" : ` (line ${line})`}: ${message}`));
  }
}
