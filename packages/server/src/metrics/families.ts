import { BANDS, type Band, EVENT_TYPES, type EventType, OPEN_STATES, SECOND } from "@bayline/core";
import type { BandStats } from "@bayline/store";
import { type BandCounts, type Counts, noCounts, WAIT_BOUNDS_MS } from "../state/counters.ts";

export interface Sample {
  labels: Record<string, string>;
  value: number;
  /** What follows the family's name, in a histogram. */
  suffix?: string;
}

export interface Family {
  /** Without the prefix. */
  name: string;
  type: "gauge" | "counter" | "histogram";
  help: string;
  samples: Sample[];
}

/** The figures of the whole queue, or of one site. */
export interface Slice<Figures> {
  labels: Record<string, string>;
  figures: Figures;
}

function perBand<Figures>(slices: Slice<Figures>[], samplesOf: (figures: Figures, band: Band) => Sample[]): Sample[] {
  return slices.flatMap(({ labels, figures }) =>
    BANDS.flatMap((band) =>
      samplesOf(figures, band).map((sample) => ({ ...sample, labels: { ...labels, band, ...sample.labels } })),
    ),
  );
}

export function gauge(name: string, help: string, value: number | Sample[]): Family {
  return { name, type: "gauge", help, samples: typeof value === "number" ? [{ labels: {}, value }] : value };
}

export function depthFamilies(slices: Slice<Record<Band, BandStats>>[]): Family[] {
  const depths = perBand(slices, (bands, band) =>
    OPEN_STATES.map((state) => ({ labels: { state }, value: bands[band][state] })),
  );
  const waits = perBand(slices, (bands, band) => [{ labels: {}, value: (bands[band].oldestWaitMs ?? 0) / SECOND }]);
  return [
    gauge("orders", "Open orders.", depths),
    gauge("oldest_wait_seconds", "The age of the oldest waiting order, or 0.", waits),
  ];
}

function histogramOf({ waits, waitedMs }: BandCounts): Sample[] {
  let total = 0;
  const buckets = waits.map((count, bucket) => {
    const bound = WAIT_BOUNDS_MS[bucket];
    total += count;
    return { suffix: "_bucket", labels: { le: bound === undefined ? "+Inf" : String(bound / SECOND) }, value: total };
  });
  return [
    ...buckets,
    { suffix: "_sum", labels: {}, value: waitedMs / SECOND },
    { suffix: "_count", labels: {}, value: total },
  ];
}

/** Each series is there from 0, since `increase` can't see a counter's first step otherwise. */
export function historyFamilies(slices: Slice<Counts>[]): Family[] {
  function counter(name: string, type: EventType, help: string): Family {
    const samples = perBand(slices, (counts, band) => [{ labels: {}, value: counts[band]?.events[type] ?? 0 }]);
    return { name, type: "counter", help, samples };
  }
  return [
    counter("sla_breaches_total", "sla-breached", "Orders that passed their deadlines."),
    counter("leases_expired_total", "lease-expired", "Claims whose leases ran out."),
    {
      name: "wait_seconds",
      type: "histogram",
      help: "How old orders were when they were claimed.",
      samples: perBand(slices, (counts, band) => histogramOf(counts[band] ?? noCounts())),
    },
  ];
}

export function eventsFamily(slices: Slice<Counts>[]): Family {
  const types = EVENT_TYPES.filter((type) => !type.endsWith("-changed"));
  const samples = perBand(slices, (counts, band) =>
    types.map((type) => ({ labels: { type }, value: counts[band]?.events[type] ?? 0 })),
  );
  return { name: "events_total", type: "counter", help: "Events of orders.", samples };
}
