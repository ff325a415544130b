import { counted } from "@bayline/core";
import type { Audit, Period, Standing } from "@bayline/insight";
import type { VNode } from "preact";
import { useReading } from "../context.ts";
import { pathTo, patiently } from "../data/api.ts";
import { ShowButton } from "../parts/button.tsx";
import { Table } from "../parts/table.tsx";
import { paragraphs } from "../parts/text.tsx";
import { capital, dateAndTime, span, whoIs } from "../words.ts";
import { Facts } from "./facts.tsx";
import { Pending } from "./pending.tsx";

/** The service adds what each cause means. */
type Answer = Audit & { causes: Record<string, string> };

const STANDINGS: Record<Standing, string> = {
  waiting: "Waiting",
  hold: "On hold",
  "not-due": "Not due",
  "failure-pause": "Paused after a failure",
  "busy-pause": "Paused for a busy mechanic",
  parked: "Parked",
  claimed: "Being handed out",
  assigned: "With",
  closed: "Closed",
};

function periodInWords({ standing, holder, reason }: Period): string {
  return `${STANDINGS[standing]}${standing === "assigned" ? ` ${holder}` : ""}${reason ? `: ${reason}` : ""}`;
}

function Ahead({ answer: { ahead, aheadByCause, causes }, now }: { answer: Answer; now: number }): VNode {
  const counts = Object.entries(aheadByCause);
  const total = counts.reduce((sum, [, number]) => sum + number, 0);
  if (total === 0) return <p>No order was taken while it waited.</p>;
  return (
    <>
      <Facts
        facts={Object.fromEntries(counts.map(([cause, n]) => [capital(causes[cause] ?? cause), counted(n, "order")]))}
        wide
      />
      <Table
        label="Orders that went ahead"
        rows={ahead}
        columns={{
          When: ({ at }) => dateAndTime(at, now),
          Order: ({ orderId }) => <ShowButton panel={{ kind: "order", name: orderId }}>{orderId}</ShowButton>,
          "Taken by": ({ takenBy }) => whoIs(takenBy),
          Why: ({ cause, override }) =>
            override
              ? `${cause === "override" ? "Out of turn," : "A critical, given"} by ${whoIs(override.by)}: ${override.reason}`
              : capital(causes[cause] ?? cause),
        }}
      />
      {ahead.length < total && (
        <p class="quiet">{counted(total - ahead.length, "more order")} went ahead, and are not listed.</p>
      )}
    </>
  );
}

/** An audit reads every event of the order's wait, so it is read once. */
export function AuditPanel({ orderId }: { orderId: string }): VNode {
  const reading = useReading(
    (api): Promise<Answer> => api.get(pathTo("orders", orderId, "audit"), {}, patiently()),
    orderId,
  );
  const answer = reading.value;
  if (answer === undefined) return <Pending reading={reading} />;
  const { order, waitedMs, firstTakenAt, beforeQueueMs, holds, periods, lanes, caveats } = answer;
  const now = Date.parse(answer.asOf);
  const end = firstTakenAt ? "until it was first taken" : order.closedAt ? "until it closed, never taken" : "so far";
  return (
    <>
      <Facts
        facts={{
          Order: [order.vehicle, order.summary, order.severityBand].filter(Boolean).join(", "),
          Reported: dateAndTime(order.reportedAt, now),
          Waited: `${span(waitedMs)} ${end}`,
          "Of which": beforeQueueMs > 0 && `${span(beforeQueueMs)} before it reached the queue`,
          "Set aside": holds.length > 0 && span(holds.reduce((total, { ms }) => total + ms, 0)),
          "As of": dateAndTime(now, now),
        }}
      />
      <h3>Where it stood</h3>
      <Table
        label="Where it stood"
        rows={periods}
        columns={{
          From: ({ from }) => dateAndTime(from, now),
          For: ({ standing, ms }) => standing !== "closed" && span(ms),
          Standing: periodInWords,
          By: ({ by }) => whoIs(by),
        }}
      />
      {lanes.length > 0 && <h3>Its lanes while nobody had it</h3>}
      <Table
        label="Lanes"
        rows={lanes}
        columns={{
          From: ({ from }) => dateAndTime(from, now),
          For: ({ ms }) => span(ms),
          Lane: ({ lane }) => capital(lane),
        }}
      />
      <h3>What went ahead of it, and why</h3>
      <Ahead answer={answer} now={now} />
      {paragraphs(caveats, "quiet")}
    </>
  );
}
