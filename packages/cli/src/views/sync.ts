import { counted, type FieldChange } from "@bayline/core";
import type { FileResult, Way } from "@bayline/intake";
import { notice, print, say } from "../terminal/output.ts";
import { printTable } from "../terminal/table.ts";
import { figure, harmless } from "../terminal/text.ts";
import { withCommands } from "./command-line.ts";
import { printReading } from "./reading.ts";

type Change = FileResult["changes"][number];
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
  const isOfRow = ({ from }: FieldChange): boolean => outcome !== "changed" && from === null;
  const toOrder = fields
    .filter((change) => !isOfRow(change))
    .flatMap(partsOf)
    .map((part) => ({ line, orderId, ...part }));
  if (outcome === "changed") return toOrder;
  const shown = ["state", "vehicle", "severityBand", "summary"].flatMap((name) =>
    fields.filter((change) => change.field === name && isOfRow(change)),
  );
  const field = outcome === "created" ? "(new order)" : `(new report ${fields[0]?.reportId})`;
  return [{ line, orderId, field, to: shown.map(({ to }) => to) }, ...toOrder];
}

/** An import and a sync each have some of these. Those that are `always` told are told even when there are none. */
const OUTCOMES: Record<keyof FileResult["outcomes"], { words: string; always?: Way[] }> = {
  created: { words: "added", always: ["import", "sync"] },
  changed: { words: "changed", always: ["sync"] },
  unchanged: { words: "unchanged", always: ["sync"] },
  duplicate: { words: "already known" },
  raised: { words: "raised" },
  merged: { words: "merged" },
  skipped: { words: "closed with no order here" },
  rejected: { words: "rejected", always: ["import"] },
};

function describeOutcomes({ dryRun, total, outcomes, hardDeadlines, changes, missing }: FileResult, way: Way): string {
  const counts = Object.entries(OUTCOMES).flatMap(([outcome, { words, always }]) => {
    const rows = outcomes[outcome as keyof typeof OUTCOMES] ?? 0;
    return rows > 0 || always?.includes(way) ? `${figure(rows)} ${words}` : [];
  });
  const gone = missing
    ? ` Missing from the file: ${figure(missing.orderIds.length)} of ${counted(missing.of, "open order")}.`
    : "";
  const hard = hardDeadlines > 0 ? ` Given a hard deadline: ${counted(hardDeadlines, "order")}.` : "";
  const end = dryRun ? " Nothing was written." : changes.length === 0 ? " Nothing changed." : "";
  const did = dryRun ? "Dry run of" : way === "sync" ? "Synced" : "Read";
  return `${did} ${counted(total, "row")}: ${counts.join(", ")}.${hard}${gone}${end}`;
}

const MOST_DIFFERING = 20;

function printDiffering({ differing }: FileResult, source: string | undefined): void {
  if (differing.length === 0) return;
  print("");
  printTable(differing.slice(0, MOST_DIFFERING), [
    { title: "LINE", value: ({ line }) => line },
    { title: "ORDER", value: ({ orderId }) => orderId },
    { title: "DIFFERS IN", value: ({ fields }) => fields.join(", "), shrinksTo: 20 },
  ]);
  if (differing.length > MOST_DIFFERING) print(`… and ${figure(differing.length - MOST_DIFFERING)} more`);
  const differ = differing.length === 1 ? "differs from its order" : "differ from their orders";
  // With no source, that sync would count as the orders' own, and could close another source's.
  const same = source === undefined ? "" : " with the same --source";
  say(
    `${counted(differing.length, "row")} ${differ}. An import only adds and raises: ${withCommands("`bayline sync FILE`")}${same} makes the queue follow the file.`,
  );
}

export function printSync(result: FileResult, way: Way, source: string | undefined): void {
  printReading(result);
  // An import is nearly all new orders, so it names only the known ones that it raises.
  const changes =
    way === "sync" ? result.changes : result.changes.filter(({ fields }) => fields.some(({ from }) => from !== null));
  const shown = result.dryRun ? changes : changes.slice(0, MOST_SHOWN);
  if (shown.length > 0) {
    printTable(shown.flatMap(linesOf), [
      { title: "LINE", value: ({ line }) => line ?? "none" },
      { title: "ORDER", value: ({ orderId }) => orderId },
      { title: "FIELD", value: ({ field }) => field },
      { title: "FROM", value: ({ from }) => describe(from), shrinksTo: 12 },
      { title: "TO", value: ({ to }) => describe(to), shrinksTo: 12 },
    ]);
    if (changes.length > shown.length) print(`… and ${counted(changes.length - shown.length, "more order")}`);
    print("");
  }
  say(describeOutcomes(result, way));
  printDiffering(result, source);
}

/** On standard error, which is what cron mails when the output goes to a log. */
export function printReview({ review, missing }: FileResult): void {
  if (missing?.refused) notice(`No missing order is closed: ${missing.refused}. Add --force if the file is right.`);
  if (review.length > 0) notice(`Left for a person: ${counted(review.length, "change")}.`);
  for (const { line, orderId, message } of review) {
    notice(harmless(`order ${orderId}${line === null ? "" : ` (line ${line})`}: ${message}`));
  }
}
