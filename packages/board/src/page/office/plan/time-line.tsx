// A shop's day: a row for each mechanic, and a bar for each job. A phone draws the same rows as lists.
import { HOUR } from "@bayline/core";
import { notesOn } from "@bayline/insight/browser";
import type { VNode } from "preact";
import { useShop } from "../../context.ts";
import { capital, timeOfDay } from "../../words.ts";
import type { Row, Span } from "./days.ts";

const MOST_TICKS = 12;

/** The whole hours in which anyone is on duty. */
function axisOf(rows: readonly Row[]): Span {
  const spans = rows.flatMap(({ onDuty, bars }) => [...onDuty, ...bars]);
  const from = new Date(Math.min(...spans.map((span) => span.from))).setMinutes(0, 0, 0);
  const hours = Math.ceil((Math.max(...spans.map((span) => span.to)) - from) / HOUR);
  return { from, to: from + hours * HOUR };
}

function ticksOf({ from, to }: Span): Span[] {
  const step = Math.ceil((to - from) / HOUR / MOST_TICKS) * HOUR;
  return Array.from({ length: Math.ceil((to - from) / step) }, (_, place) => ({
    from: from + place * step,
    to: Math.min(to, from + (place + 1) * step),
  }));
}

function placeOn(axis: Span, { from, to }: Span): Record<string, string> {
  const share = (ms: number): string => `${(100 * ms) / (axis.to - axis.from)}%`;
  return { "--at": share(from - axis.from), "--long": share(to - from) };
}

function Bar({ bar, axis }: { bar: Row["bars"][number]; axis: Span }): VNode {
  const { show } = useShop();
  const { orderId, vehicle, severityBand, startsAt } = bar.job;
  const isBegun = Date.parse(startsAt) < bar.from;
  const hours = isBegun ? `until ${timeOfDay(bar.to)}` : `${timeOfDay(bar.from)} to ${timeOfDay(bar.to)}`;
  const about = [capital(severityBand), ...notesOn(bar.job)].join(", ");
  return (
    <button
      type="button"
      class="bar"
      data-tone={severityBand}
      style={placeOn(axis, bar)}
      title={`${vehicle}, order ${orderId}, ${hours}. ${about}`}
      onClick={() => show({ kind: "order", name: orderId })}
    >
      <b>{vehicle}</b> <span class="hours">{hours}</span>{" "}
      <span>
        {about} · {orderId}
      </span>
    </button>
  );
}

function Track({ row: { onDuty, bars }, axis }: { row: Row; axis: Span }): VNode {
  return (
    <div class="track">
      {onDuty.map((spell) => (
        <span key={spell.from} class="on-duty" style={placeOn(axis, spell)} />
      ))}
      {bars.map((bar) => (
        <Bar key={`${bar.from} ${bar.job.orderId}`} bar={bar} axis={axis} />
      ))}
      {bars.length === 0 && <p class="quiet">{onDuty.length === 0 ? "Off duty" : "Nothing planned"}</p>}
    </div>
  );
}

export function TimeLine({ rows }: { rows: readonly Row[] }): VNode {
  const axis = axisOf(rows);
  return (
    <ul class="time-line">
      <li class="ticks" aria-hidden="true">
        <div class="track">
          {ticksOf(axis).map((tick) => (
            <span key={tick.from} style={placeOn(axis, tick)}>
              {new Date(tick.from).toLocaleTimeString(undefined, { hour: "numeric" })}
            </span>
          ))}
        </div>
      </li>
      {rows.map((row) => (
        <li key={row.name}>
          <b>{row.name}</b>
          <Track row={row} axis={axis} />
        </li>
      ))}
    </ul>
  );
}
