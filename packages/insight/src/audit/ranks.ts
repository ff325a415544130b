import {
  type Band,
  compareEventIds,
  firstPolicyOf,
  headStartOf,
  type Lane,
  laneOf,
  type Policy,
  type QueueEvent,
  risesOf,
} from "@bayline/core";
import type { Archive } from "@bayline/store";
import type { Stage } from "../history/stages.ts";
import { type Interval, intervalOf } from "./periods.ts";

export interface LaneInterval extends Interval {
  lane: Lane;
  band: Band;
}

export interface Rank {
  lane: Lane;
  rankedAt: number;
}

/** What ranked an order at some moment: the facts in its event, and its report time. */
type Facts = Pick<Stage, "event" | "reportedAt">;

type PolicyChange = { at: number; id: string; policy: Policy };

/** Ranks an order at any past moment, by the policy and the release of that time. It needs no `promoted` event. */
export class PastRanks {
  private readonly policies: PolicyChange[];
  private readonly firstPolicy: Policy;

  constructor(private readonly archive: Archive) {
    this.firstPolicy = firstPolicyOf(archive.info);
    this.policies = archive.policyChanges.map(({ at, id, policy }) => ({
      at: Date.parse(at),
      id,
      policy: JSON.parse(policy as string),
    }));
  }

  /** An order's rank at the moment of any event. Ids order what happened within one millisecond. */
  at({ id, at }: QueueEvent, facts: Facts): Rank {
    const policy = this.policies.findLast((change) => compareEventIds(change.id, id) < 0)?.policy ?? this.firstPolicy;
    const [band, age] = [facts.event.band as Band, Date.parse(at) - facts.reportedAt];
    const headStart = this.isBeforeHeadStarts(id) ? 0 : headStartOf(band, age, policy);
    return { lane: laneOf(band, age, policy), rankedAt: facts.reportedAt - headStart };
  }

  /** Until a queue was migrated from format 1, no major had a head start. */
  isBeforeHeadStarts(eventId: string): boolean {
    const { migratedAfter } = this.archive.info;
    return migratedAfter !== null && compareEventIds(eventId, migratedAfter) <= 0;
  }

  /** An order's lanes through some of its stages. */
  lanesOf(stages: readonly Stage[]): LaneInterval[] {
    const lanes: LaneInterval[] = [];
    for (const stage of stages) {
      for (let from = stage.from; from < stage.to; ) {
        const { lane, until } = this.laneFrom(from, stage);
        const [to, last, { band }] = [Math.min(stage.to, until), lanes.at(-1), stage];
        if (last?.lane === lane && last.band === band && Date.parse(last.to) === from) {
          Object.assign(last, intervalOf(Date.parse(last.from), to));
        } else lanes.push({ lane, band, ...intervalOf(from, to) });
        from = to;
      }
    }
    return lanes;
  }

  /** `until` is the next moment at which the lane could differ. */
  private laneFrom(time: number, { band, reportedAt }: Stage): { lane: Lane; until: number } {
    const policy = this.policies.findLast(({ at }) => at <= time)?.policy ?? this.firstPolicy;
    const changes = [...this.policies.map(({ at }) => at), ...risesOf(band, policy).map(({ age }) => reportedAt + age)];
    return { lane: laneOf(band, time - reportedAt, policy), until: Math.min(...changes.filter((at) => at > time)) };
  }
}
