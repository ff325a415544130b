import type { TimelineEntry } from "@bayline/core";
import { say } from "../terminal/output.ts";
import { paint } from "../terminal/text.ts";
import { formatTime } from "../times.ts";

function describeEntry({ event, headline, effects, remarks, who }: TimelineEntry): string {
  const why = remarks.length > 0 ? `: ${remarks.join("; ")}` : "";
  return [`${headline} (${who}${event.override ? ", as an override" : ""})${why}`, ...effects].join(" · ");
}

export function printDated(time: string, text: string): void {
  say(text, `  ${paint("dim", formatTime(time))}  `);
}

export function printTimeline(entries: readonly TimelineEntry[]): void {
  for (const entry of entries) printDated(entry.event.at, describeEntry(entry));
}
