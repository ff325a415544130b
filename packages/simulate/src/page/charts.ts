import { type Band, DAY, toIso } from "@bayline/core";
import { html, key, type Markup, Plot, stacked, wait } from "@bayline/insight";
import type { Backlog } from "../backlog.ts";
import type { Run } from "../schema.ts";

/** For each run, nested bars to the median, the 95th percentile and the longest wait of one band. */
export function waitChart(band: Band, runs: readonly Run[]): Markup {
  const longest = Math.max(...runs.map((run) => run.bands[band].maxWaitHours ?? 0));
  const bar = (hours: number | null, shade: string): Markup =>
    html`<i class="${shade}" style="width:${(((hours ?? 0) / (longest || 1)) * 100).toFixed(1)}%"></i>`;
  const rows = runs.map(({ name, kind, bands }) => {
    const { p50WaitHours: p50, p95WaitHours: p95, maxWaitHours: max } = bands[band];
    return html`<div class="row ${kind}"><span>${name}</span>
      <div class="track" aria-hidden="true">${bar(max, "max")}${bar(p95, "p95")}${bar(p50, "p50")}</div>
      <small>median ${wait(p50)} · 95% ${wait(p95)} · longest ${wait(max)}</small></div>`;
  });
  return html`<figure class="${band}"><figcaption>${key(band)}</figcaption>${rows}</figure>`;
}

/** One chart a run, all to one scale, of the orders waiting over time. */
export function backlogCharts({ from, stepMs, runs: series }: Backlog, runs: readonly Run[]): Markup[] {
  const plot = new Plot(Math.max(...series.flatMap((counts) => stacked(counts))));
  const spanMs = stepMs * (series[0]?.minor.length ?? 0);
  const ticks = (["start", "middle", "end"] as const).map((anchor, index) => {
    const iso = toIso(from + (index / 2) * spanMs);
    return {
      anchor,
      share: index / 2,
      label: spanMs > 4 * DAY ? iso.slice(0, 10) : iso.slice(5, 16).replace("T", " "),
    };
  });
  return series.map((counts, index) => {
    const { name } = runs[index] as Run;
    const chart = plot.draw(`Orders waiting over time under ${name}`, ticks, plot.bands(counts));
    return html`<figure><figcaption>${name}</figcaption>${chart}</figure>`;
  });
}
