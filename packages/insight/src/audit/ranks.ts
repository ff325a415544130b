import {
  type Band,
  compareEventIds,
  DEFAULT_POLICY,
  firstPolicyOf,
  type Lane,
  NEVER,
  type Policy,
  type QueueEvent,
  type Rank,
  type RankFacts,
  rankOf,
  risesOf,
} from "@bayline/core";
import type { Archive } from "@bayline/store";
import type { Stage } from "../history/stages.ts";
import { intervalOf } from "./periods.ts";
import type { LaneInterval } from "./schema.ts";

/** An order at some moment: its latest event, and its report time. */
type Subject = Pick<Stage, "event" | "reportedAt">;

export type PastRank = Rank & RankFacts;

type PolicyChange = { at: number; id: string; policy: Policy };

/** Before Bayline 0.3.0, an order was ranked by its band and report time alone. */
function factsOf({ event, reportedAt }: Subject, isBeforeUpgrade: boolean): RankFacts {
  const { agesFrom, hardDeadline, partDone } = event;
  const band = event.band as Band;
  if (isBeforeUpgrade) return { band, agesFrom: reportedAt };
  return {
    band,
    agesFrom: agesFrom === undefined ? reportedAt : Date.parse(agesFrom),
    hardDeadline: hardDeadline === undefined ? undefined : Date.parse(hardDeadline),
    partDone,
  };
}

/** Ranks an order at any past moment, by the policy and the release of that time. It needs no `promoted` event. */
export class PastRanks {
  private readonly policies: PolicyChange[];
  private readonly firstPolicy: Policy;

  constructor(private readonly archive: Archive) {
    this.firstPolicy = firstPolicyOf(archive.info);
    this.policies = archive.policyChanges.map(({ at, id, policy }) => ({
      at: Date.parse(at),
      id,
      // A policy that an older release set lacks the newer fields.
      policy: { ...DEFAULT_POLICY, ...JSON.parse(policy as string) },
    }));
  }

  /** An order's rank at the moment of any event. Ids order what happened within one millisecond. */
  at({ id, at }: QueueEvent, subject: Subject): PastRank {
    const policy = this.policies.findLast((change) => compareEventIds(change.id, id) < 0)?.policy ?? this.firstPolicy;
    const facts = factsOf(subject, this.isBeforeUpgrade(id));
    const rank = rankOf(facts, Date.parse(at), policy);
    return { ...facts, ...rank, rankedAt: this.isBeforeHeadStarts(id) ? facts.agesFrom : rank.rankedAt };
  }

  private isBeforeUpgrade(eventId: string): boolean {
    const { upgrade } = this.archive;
    return upgrade !== undefined && compareEventIds(eventId, upgrade.after) <= 0;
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
  private laneFrom(time: number, stage: Stage): { lane: Lane; until: number } {
    const policy = this.policies.findLast(({ at }) => at <= time)?.policy ?? this.firstPolicy;
    const upgradedAt = this.archive.upgrade?.at ?? 0;
    const facts = factsOf(stage, time < upgradedAt);
    const changes = [
      ...this.policies.map(({ at }) => at),
      ...risesOf(facts.band, policy).map(({ age }) => facts.agesFrom + age),
      (facts.hardDeadline ?? NEVER) - policy.hardDeadlineLeadMs,
      upgradedAt,
    ];
    return { lane: rankOf(facts, time, policy).lane, until: Math.min(...changes.filter((at) => at > time)) };
  }
}
