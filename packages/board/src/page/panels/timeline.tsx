import type { TimelineEntry } from "@bayline/core";
import type { VNode } from "preact";
import { dateAndTime } from "../words.ts";

export function Timeline({ entries, now }: { entries: readonly TimelineEntry[]; now: number }): VNode {
  return (
    <ol class="timeline">
      {entries.map(({ event, headline, effects, remarks, who }) => (
        <li key={event.id}>
          <b>{headline}</b> {event.override && <span class="tag">Override</span>}
          {remarks.map((remark) => (
            <p key={remark}>{remark}</p>
          ))}
          {effects.map((effect) => (
            <p key={effect} class="effect">
              {effect}
            </p>
          ))}
          <p class="quiet">
            {dateAndTime(event.at, now)} · <span>{who}</span>
          </p>
        </li>
      ))}
    </ol>
  );
}
