// What has been done to a mechanic's jobs, and said of them. The server decides what counts.
import { eventInWords, type JobChange, type Mechanic, type QueueEvent } from "@bayline/core";
import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { useShop } from "../context.ts";
import { pathTo } from "../data/api.ts";
import type { Attempt } from "../data/attempt.ts";
import type { Task } from "../tasks/task.ts";
import { capital, dateAndTime, timesAt, whoIs } from "../words.ts";
import { TaskButton } from "./button.tsx";

function Byline({ event: { by, at, wentBackAt } }: { event: QueueEvent }): VNode {
  const { now } = useShop().snapshot;
  return (
    <p class="byline">
      {wentBackAt ? "Your shift ended" : capital(`by ${whoIs(by)}`)} · {dateAndTime(wentBackAt ?? at, now)}
    </p>
  );
}

function Change({ change: { event, lost } }: { change: JobChange }): VNode {
  const { type, band, vehicle, orderId, reason, note, outOfService, wentBackAt } = event;
  const what = eventInWords(event, timesAt(useShop().snapshot.now));
  const why = wentBackAt ? undefined : (reason ?? note);
  return (
    <li>
      <b>{lost ? `${vehicle} is no longer your job` : vehicle}</b>
      <p>
        Order {orderId}: {what}
        {type === "merged" && `. It is ${band}`}
        {outOfService && ", out of service"}
      </p>
      {why && <q>{why}</q>}
      <Byline event={event} />
    </li>
  );
}

/** It marks no more than was shown, so a change that comes during the tap gets a sign of its own. */
function seenTask({ name }: Mechanic, { id }: QueueEvent): Task {
  async function send(attempt: Attempt): Promise<string> {
    await attempt.post(pathTo("mechanics", name, "news/seen"), { upTo: id });
    return "Marked as seen.";
  }
  return { verb: "Got it", title: "Got it", send };
}

/** The caller keys it by its newest change, so that each new one is brought into view. */
export function ChangeSign({ me, changes }: { me: Mechanic; changes: [JobChange, ...JobChange[]] }): VNode {
  const sign = useRef<HTMLElement>(null);
  useEffect(() => sign.current?.scrollIntoView({ block: "nearest" }), []);
  const jobs = me.jobs.map(({ vehicle, orderId, summary }) => `${vehicle} (${summary ?? `order ${orderId}`})`);
  return (
    <section ref={sign} class="sign job-changes" role="alert" aria-label="Changes to your work">
      <ol>
        {changes.map((change) => (
          <Change key={change.event.id} change={change} />
        ))}
      </ol>
      <strong>{jobs.length > 0 ? `You now have ${jobs.join(" and ")}.` : "You now have no job."}</strong>
      <TaskButton task={seenTask(me, changes[0].event)} primary />
    </section>
  );
}

function remarkOf({ type, note, reason }: QueueEvent): string {
  if (type === "deferred") return `It was on hold until it became critical, for: ${reason}`;
  return note ?? `Given to you out of turn: ${reason}`;
}

export function Remarks({ events }: { events: QueueEvent[] }): VNode | null {
  if (events.length === 0) return null;
  return (
    <>
      <h3>Notes</h3>
      <ol class="remarks">
        {events.map((event) => (
          <li key={event.id}>
            <p>{remarkOf(event)}</p>
            <Byline event={event} />
          </li>
        ))}
      </ol>
    </>
  );
}
