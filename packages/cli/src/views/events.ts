import type { QueueEvent } from "@bayline/core";
import { say } from "../terminal/output.ts";
import { paint } from "../terminal/text.ts";
import { formatTime } from "../times.ts";

function describeChanges({ change, before, after }: QueueEvent): string | undefined {
  if (before === undefined || after === undefined) return change;
  const shown = (value: unknown): string => (value === null ? "nothing" : JSON.stringify(value));
  return Object.keys(after)
    .map((name) => (name === "data" ? name : `${name} from ${shown(before[name])} to ${shown(after[name])}`))
    .join(", ");
}

function whatHappened(event: QueueEvent): string {
  const { type, band, from, lane, mechanic } = event;
  switch (type) {
    case "enqueued":
      return `enqueued as ${band}`;
    case "raised":
    case "retuned":
      return `${type} from ${from} to ${band}`;
    case "merged":
      return `report ${event.reportId} merged in${from && from !== band ? `, raising it to ${band},` : ""}`;
    case "withdrawn":
      return `report ${event.reportId} withdrawn`;
    case "promoted":
      return `rose to the ${lane} lane`;
    case "sla-breached":
      return "passed its deadline";
    case "assigned":
      return `assigned to ${mechanic}${from ? ` from ${from}` : ""}`;
    case "deferred":
      return event.until ? `deferred until ${formatTime(event.until)}` : "deferred";
    case "completed":
      return `completed as ${event.resolution}${mechanic ? ` (${mechanic})` : ""}`;
    case "updated":
      return `updated (${describeChanges(event)})`;
    default:
      return mechanic ? `${type} (${mechanic})` : type;
  }
}

function describeEvent(event: QueueEvent): string {
  const who = ["promoted", "sla-breached"].includes(event.type) ? "" : ` by ${event.by}`;
  const why = [event.reason, event.note].filter(Boolean).join("; ");
  return `${whatHappened(event)}${who}${event.override ? ", as an override" : ""}${why && `: ${why}`}`;
}

export function printDated(time: string, text: string): void {
  say(text, `  ${paint("dim", formatTime(time))}  `);
}

export function printEvents(events: readonly QueueEvent[]): void {
  for (const event of events) printDated(event.at, describeEvent(event));
}
