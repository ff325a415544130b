// A shop's day: a row for each mechanic, and a bar for each job. A phone draws the same rows as lists.
import { HOUR, SECOND } from "@bayline/core";
import { notesOn } from "@bayline/insight/browser";
import type { VNode } from "preact";
import { useShop } from "../../context.ts";
import { capital, timeOfDay } from "../../words.ts";
import type { Row, Span } from "./days.ts";

const MOST_TICKS = 12;

/** The whole hours in which anyone is on duty. */
function axisOf(spans: readonly Span[]): Span {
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

/** Every moment at which a span begins or ends, in order. The rows share a grid with a line at each. */
function edgesOf(spans: readonly Span[]): number[] {
  return [...new Set(spans.flatMap(({ from, to }) => [from, to]))].sort((one, other) => one - other);
}

/** Widths follow time, but a column grows to fit a short job's label. The hours above it grow with it, and so stay true. */
function columnsBetween(edges: readonly number[]): string {
  return edges
    .slice(1)
    .map((edge, place) => `${(edge - (edges[place] as number)) / SECOND}fr`)
    .join(" ");
}

function placeOn(edges: readonly number[], { from, to }: Span): Record<string, string> {
  return { "--place": `${edges.indexOf(from) + 1} / ${edges.indexOf(to) + 1}` };
}

function Bar({ bar, edges }: { bar: Row["bars"][number]; edges: number[] }): VNode {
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
      style={placeOn(edges, bar)}
      title={`${vehicle}, order ${orderId}, ${hours}. ${about}`}
      onClick={() => show({ kind: "order", name: orderId })}
    >
      <b>{vehicle}</b> <span class="hours">{hours}</span>{" "}
      <span>
        {about} <span class="number">{orderId}</span>
      </span>
    </button>
  );
}

function Track({ row: { onDuty, bars }, edges }: { row: Row; edges: number[] }): VNode {
  return (
    <div class="track">
      {onDuty.map((spell) => (
        <span key={spell.from} class="on-duty" style={placeOn(edges, spell)} />
      ))}
      {bars.map((bar) => (
        <Bar key={`${bar.from} ${bar.job.orderId}`} bar={bar} edges={edges} />
      ))}
      {bars.length === 0 && <p class="quiet">{onDuty.length === 0 ? "Off duty" : "Nothing planned"}</p>}
    </div>
  );
}

export function TimeLine({ rows }: { rows: readonly Row[] }): VNode {
  const spans = rows.flatMap(({ onDuty, bars }) => [...onDuty, ...bars]);
  const ticks = ticksOf(axisOf(spans));
  const edges = edgesOf([...ticks, ...spans]);
  return (
    <ul class="time-line" style={{ "--columns": columnsBetween(edges) }}>
      <li class="ticks" aria-hidden="true">
        <div class="track">
          {ticks.map((tick) => (
            <span key={tick.from} style={placeOn(edges, tick)}>
              {new Date(tick.from).toLocaleTimeString(undefined, { hour: "numeric" })}
            </span>
          ))}
        </div>
      </li>
      {rows.map((row) => (
        <li key={row.name}>
          <b class="row-name">{row.name}</b>
          <Track row={row} edges={edges} />
        </li>
      ))}
    </ul>
  );
}
