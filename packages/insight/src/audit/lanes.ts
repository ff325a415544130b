import {
  type Band,
  firstPolicyOf,
  headStartOf,
  type Lane,
  laneOf,
  type Policy,
  type QueueEvent,
  risesOf,
} from "@bayline/core";
import { compareEventIds, type QueueInfo } from "@bayline/store";
import { type Period, type Span, spanOf } from "./periods.ts";

export interface LaneSpan extends Span {
  lane: Lane;
  band: Band;
}

type BandChange = { at: number; band: Band };
type PolicyChange = { at: number; id: string; policy: Policy };

/** Works out an order's lane and rank at any time, from its own events and the policy's. It needs no `promoted` event. */
export class LaneHistory {
  private readonly bands: BandChange[];
  private readonly policies: PolicyChange[];
  private readonly firstPolicy: Policy;

  constructor(
    private readonly reportedAt: number,
    history: readonly QueueEvent[],
    policyEvents: readonly QueueEvent[],
    private readonly info: QueueInfo,
  ) {
    this.firstPolicy = firstPolicyOf(info);
    this.bands = history
      .filter((event, index) => event.band !== history[index - 1]?.band)
      .map(({ at, band }) => ({ at: Date.parse(at), band: band as Band }));
    this.policies = policyEvents.map(({ at, id, policy }) => ({
      at: Date.parse(at),
      id,
      policy: JSON.parse(policy as string),
    }));
  }

  /** Its lane in `band` at the moment of another order's event. Ids order what happened within one millisecond. */
  laneAt(event: QueueEvent, band: Band): Lane {
    return laneOf(band, Date.parse(event.at) - this.reportedAt, this.policyAt(event));
  }

  /** The `rankedAt` at that moment of an order in `band`: this one, unless another report time is given. */
  rankedAt(event: QueueEvent, band: Band, reportedAt: number = this.reportedAt): number {
    if (this.isBeforeMigration(event.id)) return reportedAt;
    return reportedAt - headStartOf(band, Date.parse(event.at) - reportedAt, this.policyAt(event));
  }

  /** Until a queue was migrated from format 1, no major had a head start. */
  isBeforeMigration(eventId: string): boolean {
    return this.info.migratedAfter !== null && compareEventIds(eventId, this.info.migratedAfter) <= 0;
  }

  /** Its lanes through `periods`. */
  spans(periods: readonly Period[]): LaneSpan[] {
    const spans: LaneSpan[] = [];
    for (const period of periods) {
      const end = Date.parse(period.to);
      for (let from = Date.parse(period.from); from < end; ) {
        const { band, lane, until } = this.laneFrom(from);
        const to = Math.min(end, until);
        const last = spans.at(-1);
        if (last?.lane === lane && last.band === band && Date.parse(last.to) === from) {
          Object.assign(last, spanOf(Date.parse(last.from), to));
        } else spans.push({ lane, band, ...spanOf(from, to) });
        from = to;
      }
    }
    return spans;
  }

  private policyAt(event: QueueEvent): Policy {
    return this.policies.findLast(({ id }) => compareEventIds(id, event.id) < 0)?.policy ?? this.firstPolicy;
  }

  /** `until` is the next moment at which the band or lane could differ. */
  private laneFrom(time: number): { band: Band; lane: Lane; until: number } {
    const { band } = this.bands.findLast(({ at }) => at <= time) ?? (this.bands[0] as { band: Band });
    const policy = this.policies.findLast(({ at }) => at <= time)?.policy ?? this.firstPolicy;
    const changes = [
      ...[...this.bands, ...this.policies].map(({ at }) => at),
      ...risesOf(band, policy).map(({ age }) => this.reportedAt + age),
    ];
    const until = Math.min(...changes.filter((at) => at > time));
    return { band, lane: laneOf(band, time - this.reportedAt, policy), until };
  }
}
