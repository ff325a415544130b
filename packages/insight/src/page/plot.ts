import { BANDS, type Band } from "@bayline/core";
import { number } from "../tables/table.ts";
import { html, type Markup } from "./markup.ts";

const BOX = { width: 480, left: 44, top: 8, height: 140, right: 4, bottom: 24 };

/** The least of 2, 4, 6, 8, 10, 20, 40… that reaches `value`, so that half of it is whole too. */
function roundUp(value: number): number {
  const unit = 2 * 10 ** Math.floor(Math.log10(Math.max(1, value / 2)));
  return Math.max(1, Math.ceil(value / unit)) * unit;
}

/** At each step, the sum of some bands' counts. */
export function stacked(counts: Record<Band, number[]>, bands: readonly Band[] = BANDS): number[] {
  return counts.minor.map((_, step) => bands.reduce((sum, band) => sum + (counts[band][step] as number), 0));
}

/** A label under the plot, at a share of its width. */
export interface Tick {
  share: number;
  label: string;
  anchor: "start" | "middle" | "end";
}

/** A chart of counts over time. Places across it are shares of its width, from 0 to 1. */
export class Plot {
  private readonly most: number;

  constructor(highest: number) {
    this.most = roundUp(highest);
  }

  /** Equal steps, with the bands stacked and criticals on the axis. */
  bands(counts: Record<Band, number[]>): Markup[] {
    // The whole is drawn first, and each worse band over it.
    return BANDS.map((band, place) => {
      const tops = stacked(counts, BANDS.slice(0, place + 1));
      return html`<path class="area ${band}" d="M${this.x(0)} ${this.y(0)}${this.steps(tops)}V${this.y(0)}Z"/>`;
    }).reverse();
  }

  /** A line along the tops of equal steps. */
  line(series: string, counts: readonly number[]): Markup {
    return html`<path class="line ${series}" d="M${this.x(0)} ${this.y(counts[0] ?? 0)}${this.steps(counts)}"/>`;
  }

  bar(series: string, from: number, to: number, count: number): Markup {
    return html`<path class="area ${series}" d="M${this.x(from)} ${this.y(0)}V${this.y(count)}H${this.x(to)}V${this.y(0)}Z"/>`;
  }

  /** Fades all that lies to the left of a place. */
  veil(share: number): Markup {
    return html`<path class="veil" d="M${this.x(0)} ${this.y(0)}V0H${this.x(share)}V${this.y(0)}Z"/>`;
  }

  draw(description: string, ticks: readonly Tick[], marks: Markup | readonly Markup[]): Markup {
    const height = BOX.top + BOX.height + BOX.bottom;
    const grid = [0, this.most / 2, this.most].map(
      (count) =>
        html`<path class="grid" d="M${this.x(0)} ${this.y(count)}H${this.x(1)}"/><text x="${BOX.left - 6}" y="${this.y(count)}" dy="4" text-anchor="end">${number(count)}</text>`,
    );
    const labels = ticks.map(
      ({ share, label, anchor }) =>
        html`<text x="${this.x(share)}" y="${height - 6}" text-anchor="${anchor}">${label}</text>`,
    );
    return html`<svg viewBox="0 0 ${BOX.width} ${height}" role="img" aria-label="${description}">${grid}${labels}${marks}</svg>`;
  }

  private steps(counts: readonly number[]): string[] {
    return counts.map((count, step) => `V${this.y(count)}H${this.x((step + 1) / counts.length)}`);
  }

  private x(share: number): string {
    return (BOX.left + (BOX.width - BOX.left - BOX.right) * share).toFixed(1);
  }

  private y(count: number): string {
    return (BOX.top + BOX.height * (1 - count / this.most)).toFixed(1);
  }
}
