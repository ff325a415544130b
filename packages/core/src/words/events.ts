// The types of event. Each is declared here, by its sentence in the shop's words.
import type { EventFields } from "../event-fields.ts";
import { changeInWords, labelOf } from "./fields.ts";
import { deferralInWords, RESOLUTION_LABELS } from "./states.ts";
import type { Times } from "./times.ts";

type Sentence = (event: EventFields, times: Times) => string;

function editInWords({ change = "", before, after }: EventFields, times: Times): string {
  const fields = change.split(",");
  // Edits from before values were recorded have only the fields' names.
  if (!before || !after) return `Edited: ${fields.map(labelOf).join(", ")}`;
  return fields.map((field) => changeInWords(field, before[field], after[field], times)).join("; ");
}

function raiseInWords({ from, band, reportId }: EventFields): string {
  return `Reported as worse${reportId ? ` in report ${reportId}` : ""}${from === band ? "" : `: ${from} → ${band}`}`;
}

function rosterChangeInWords({ mechanic, change, until }: EventFields, times: Times): string {
  if (change === "add") return `${mechanic} is on the roster`;
  if (change === "back") return `The time off of ${mechanic} was ended`;
  if (change === "remove") return `${mechanic} was taken off the roster`;
  return `${mechanic} is ${change} duty${until ? ` until ${times.moment(until)}` : ""}`;
}

function moveInWords({ vehicle, change, site, until }: EventFields, times: Times): string {
  if (change === "unknown") return `Vehicle ${vehicle} may be anywhere`;
  return `Vehicle ${vehicle} is ${change === "away" ? "away" : `at ${site}`}${until ? ` until ${times.moment(until)}` : ""}`;
}

/** What else an event did to its order is told by timeline.ts, whatever its type. */
const SENTENCES = {
  enqueued: ({ band }) => `Added as ${band}`,
  raised: raiseInWords,
  merged: ({ reportId }) => `Reported again as ${reportId}`,
  withdrawn: ({ reportId }) => `Report ${reportId} was withdrawn`,
  retuned: ({ from, band }) => `Severity: ${from} → ${band}`,
  updated: editInWords,
  promoted: ({ lane }) => `Moved up to the ${lane} lane`,
  "sla-breached": () => "Passed its deadline",
  claimed: () => "Picked to be handed out",
  assigned: ({ mechanic }) => `Given to ${mechanic}`,
  started: ({ mechanic }) => `${mechanic} started work`,
  released: () => "Put back in the queue",
  deferred: ({ until }, times) => `Put ${deferralInWords("hold", until, times)}`,
  resumed: () => "Resumed",
  failed: () => "Could not be handed out",
  "lease-expired": () => "Put back, since the program that had it stopped answering",
  parked: () => "Parked until a person resumes it",
  completed: ({ resolution = "repaired", mechanic }) =>
    RESOLUTION_LABELS[resolution] + (mechanic ? `, by ${mechanic}` : ""),
  cancelled: () => "Cancelled",
  reopened: () => "Reopened",
  noted: () => "Noted",
  "policy-changed": () => "The policy was changed",
  "roster-changed": rosterChangeInWords,
  "vehicle-changed": moveInWords,
} satisfies Record<string, Sentence>;

export type EventType = keyof typeof SENTENCES;
export const EVENT_TYPES = Object.keys(SENTENCES) as unknown as readonly [EventType, ...EventType[]];

export function eventInWords(event: EventFields & { type: EventType }, times: Times): string {
  // A later release that shares this queue may write a type that this one has not met.
  const sentence: Sentence | undefined = SENTENCES[event.type];
  return sentence?.(event, times) ?? event.type;
}
