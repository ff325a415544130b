import { type QueueEvent, SAME_VISIT } from "@bayline/core";
import type { VNode } from "preact";
import { capital, changeInWords, dateAndTime, labelOf, RESOLUTIONS, WHY_SAME_VISIT, whoIs } from "../words.ts";

function editOf({ change = "", before, after }: QueueEvent, now: number): string {
  const fields = change.split(",");
  // Edits from before values were recorded have only the fields' names.
  if (!before || !after) return `Edited: ${fields.map(labelOf).join(", ")}`;
  return fields.map((field) => changeInWords(field, before[field], after[field], now)).join(". ");
}

function headlineOf(event: QueueEvent, now: number): string {
  switch (event.type) {
    case "enqueued":
      return `Added as ${event.band}`;
    case "raised":
      return `Reported as worse: ${event.from} → ${event.band}`;
    case "retuned":
      return `Severity: ${event.from} → ${event.band}`;
    case "merged":
      return `Reported again as ${event.reportId}`;
    case "updated":
      return editOf(event, now);
    case "withdrawn":
      return `Report ${event.reportId} was withdrawn`;
    case "promoted":
      return `Moved up to the ${event.lane} lane`;
    case "sla-breached":
      return "Passed its deadline";
    case "claimed":
      return "Picked to be handed out";
    case "assigned":
      return `Given to ${event.mechanic}`;
    case "released":
      return "Put back in the queue";
    case "deferred":
      return event.until ? `Put on hold until ${dateAndTime(event.until, now)}` : "Put on hold";
    case "failed":
      return "Could not be handed out";
    case "lease-expired":
      return "Put back, since the program that had it stopped answering";
    case "completed":
      return RESOLUTIONS[event.resolution ?? "repaired"];
    default:
      return capital(event.type.replaceAll("-", " "));
  }
}

export function Timeline({ events, now }: { events: readonly QueueEvent[]; now: number }): VNode {
  // To the shop, an order that is picked and then handed over has simply been given to someone.
  const told = events.filter(({ type }, index) => type !== "claimed" || events[index + 1]?.type !== "assigned");
  return (
    <ol class="timeline">
      {told.map((event) => (
        <li key={event.id}>
          <b>{headlineOf(event, now)}</b> {event.override && <span class="tag">Override</span>}
          {event.reason && <p>{event.reason === SAME_VISIT ? WHY_SAME_VISIT : event.reason}</p>}
          {event.note && <p>{event.note}</p>}
          <p class="quiet">
            {dateAndTime(event.closedAt ?? event.at, now)} · <span>{whoIs(event.by)}</span>
          </p>
        </li>
      ))}
    </ol>
  );
}
