import { BANDS, type Band, counted, formatDuration } from "@bayline/core";
import type { VNode } from "preact";
import { useShop } from "../context.ts";
import type { Bucket } from "../data/snapshot.ts";
import { capital, count, span } from "../words.ts";

/** Each band has a chart and a scale of its own: beside ten thousand minors, five criticals would be a flat line. */
function Backlog({ band }: { band: Band }): VNode {
  const { now, stats, background } = useShop().snapshot;
  const { waiting } = stats.bands[band];
  const points = background.trends.backlog
    .map((sample): [number, number] => [new Date(sample.at).getTime(), sample[band]])
    .filter(([at]) => at < now);
  const [from, first] = points[0] ?? [now - 1, waiting];
  points.push([from, first], [now, waiting]);
  points.sort(([one], [other]) => one - other);
  const peak = Math.max(...points.map(([, value]) => value));
  const line = points.map(([at, value]) => `${(100 * (at - from)) / (now - from)},${100 - (96 * value) / (peak || 1)}`);
  return (
    <figure data-lane={band}>
      <figcaption>
        {capital(band)} <b>{count(waiting)}</b>
        <span>peak {count(peak)}</span>
      </figcaption>
      <svg viewBox="0 0 100 100" preserveAspectRatio="none" role="img" aria-label={`From ${first} to ${waiting}`}>
        <polygon points={`0,100 ${line.join(" ")} 100,100`} />
        <polyline points={line.join(" ")} />
      </svg>
      <p class="axis">
        <span>{span(now - from)} ago</span>
        <span>now</span>
      </p>
    </figure>
  );
}

function boundOf(buckets: readonly Bucket[], index: number): string {
  const upToMs = buckets[index]?.upToMs ?? null;
  return upToMs === null ? `>${formatDuration(buckets.at(-2)?.upToMs ?? 0)}` : `≤${formatDuration(upToMs)}`;
}

function Waits({ band }: { band: Band }): VNode {
  const buckets = useShop().snapshot.background.trends.waits[band];
  const counts = buckets.map((bucket) => bucket.count);
  const total = counts.reduce((sum, one) => sum + one, 0);
  let passed = 0;
  const median = counts.findIndex((one) => {
    passed += one;
    return passed >= total / 2;
  });
  const told = counts.map((one, index) => `${boundOf(buckets, index)}: ${counted(one, "order")}`);
  return (
    <figure data-lane={band}>
      <figcaption>
        {capital(band)} {total > 0 && <b>{boundOf(buckets, median)}</b>}
        <span>{total > 0 ? `${count(total)} taken` : "none taken"}</span>
      </figcaption>
      <svg viewBox={`0 0 ${counts.length} 100`} preserveAspectRatio="none" role="img" aria-label={told.join(", ")}>
        {counts.map((one, index) => {
          const height = one === 0 ? 0 : Math.max(3, (96 * one) / Math.max(...counts));
          return (
            <rect key={index} x={index + 0.1} width={0.8} y={100 - height} height={height}>
              <title>{told[index]}</title>
            </rect>
          );
        })}
      </svg>
      <p class="axis">
        <span>{boundOf(buckets, 0)}</span>
        <span>{boundOf(buckets, Math.floor(buckets.length / 2))}</span>
        <span>{boundOf(buckets, buckets.length - 1)}</span>
      </p>
    </figure>
  );
}

export function Charts(): VNode {
  return (
    <div class="charts">
      <section aria-label="Backlog">
        <h2>Backlog by severity</h2>
        {BANDS.map((band) => (
          <Backlog key={band} band={band} />
        ))}
      </section>
      <section aria-label="Waits">
        <h2>Wait until taken: median and spread</h2>
        {BANDS.map((band) => (
          <Waits key={band} band={band} />
        ))}
      </section>
    </div>
  );
}
