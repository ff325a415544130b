import { BANDS, byBand } from "@bayline/core";
import { key } from "../page/document.ts";
import { html, type Markup } from "../page/markup.ts";
import { Plot, stacked, type Tick } from "../page/plot.ts";
import type { FleetReport } from "./schema.ts";

type Days = FleetReport["days"];

/** Past this many, a day's bars would be too thin to read. */
const MOST_BARS = 62;

function dayLabel(day: string | undefined): string {
  return new Date(day as string).toLocaleDateString("en-US", { month: "short", day: "numeric", timeZone: "UTC" });
}

/** The two periods lie end to end. `turn` is the place where the later one begins. */
function ticksOf({ previous, days }: FleetReport, turn: number): Tick[] {
  const first: Tick = { share: 0, label: dayLabel(previous.days[0]?.day), anchor: "start" };
  const last: Tick = { share: 1, label: dayLabel(days.at(-1)?.day), anchor: "end" };
  const hasRoom = days.length > 1 && turn < 0.8;
  return hasRoom ? [first, { share: turn, label: dayLabel(days[0]?.day), anchor: "start" }, last] : [first, last];
}

export function backlogChart(report: FleetReport): Markup {
  const days = [...report.previous.days, ...report.days];
  const turn = report.previous.days.length / days.length;
  const open = byBand((band) => days.map(({ bands }) => bands[band].openAtEnd));
  const late = days.map(({ lateAtEnd }) => lateAtEnd);
  const plot = new Plot(Math.max(...stacked(open)));
  const marks = [...plot.bands(open), plot.line("late", late), plot.veil(turn)];
  return html`<figure><figcaption>Open at the end of each day</figcaption>
    ${plot.draw("Open orders by band, and how many were late, for each day", ticksOf(report, turn), marks)}
    <p>${BANDS.map((band) => key(band))}${key("late")}</p></figure>`;
}

/** Sums of `size` days each. The last may be of fewer. */
function sumsOf(days: Days, size: number): { opened: number; completed: number; days: number }[] {
  return Array.from({ length: Math.ceil(days.length / size) }, (_, index) => {
    const some = days.slice(index * size, (index + 1) * size);
    const sum = (figure: "opened" | "completed"): number => some.reduce((total, day) => total + day[figure], 0);
    return { opened: sum("opened"), completed: sum("completed"), days: some.length };
  });
}

export function flowChart(report: FleetReport): Markup {
  const length = report.previous.days.length + report.days.length;
  const size = length <= MOST_BARS ? 1 : 7 * Math.ceil(length / 7 / MOST_BARS);
  const sums = [...sumsOf(report.previous.days, size), ...sumsOf(report.days, size)];
  const turn = report.previous.days.length / length;
  const plot = new Plot(Math.max(...sums.flatMap(({ opened, completed }) => [opened, completed])));
  let passed = 0;
  const bars = sums.flatMap(({ opened, completed, days }) => {
    const at = (share: number): number => (passed + share * days) / length;
    const [left, middle, right] = [at(0.12), at(0.5), at(0.88)];
    passed += days;
    return [plot.bar("opened", left, middle, opened), plot.bar("completed", middle, right, completed)];
  });
  const caption = `Opened and completed ${size === 1 ? "each day" : `in each ${size} days`}`;
  return html`<figure><figcaption>${caption}</figcaption>
    ${plot.draw(caption, ticksOf(report, turn), [...bars, plot.veil(turn)])}
    <p>${key("opened")}${key("completed")}</p></figure>`;
}
