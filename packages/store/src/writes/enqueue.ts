import type { BaylineError, Earned, Enqueued, Report, State, TraceHeaders } from "@bayline/core";
import { encodeDetails } from "../kept-fields.ts";
import enqueueScript from "../lua/scripts/enqueue.lua";
import { ITEM, irregularKeys, skillKeysOf, stamp } from "../names.ts";
import type { Batch, Waiter } from "../outbox.ts";
import { errorFrom, isRefusal, type Refusal } from "../reply.ts";
import type { Store } from "../store.ts";

/** A report as enqueue.lua takes it. */
interface WireReport {
  id: string;
  /** Among the `raises` of a sync's plan: the order takes only its hard deadline. */
  onlyDeadline?: true;
  band: string;
  vehicle: string;
  vehicleKey?: string;
  sites?: string;
  siteKeys?: string;
  skillKeys?: string;
  outOfService?: "1";
  reportedAt?: string;
  deadline?: string;
  hardDeadline?: true;
  earned?: Earned | undefined;
  notBefore?: number;
  defectKey?: string;
  givenSkillKeys?: string;
  /** The id of the order that it is a further report on. */
  joins?: string | undefined;
  trace?: TraceHeaders;
  /** In a sync, the place of its details among the call's texts. */
  text?: number;
}

export interface PreparedReport {
  wire: WireReport;
  details: string;
  /** Its share of a script's time, where a small order for one site is 1. */
  weight: number;
}

/** The most that one script call takes: a few milliseconds of Redis time, and few enough arguments for Lua's `unpack`. */
export const CHUNK_WEIGHT = 200;

/** Small enough that, with many calls in flight, Node prepares one batch while Redis runs another. */
const BATCH_WEIGHT = 32;

/** Does in Node all the work that would otherwise cost Redis time. */
export function prepareReport(report: Report, trace?: TraceHeaders, joins?: string): PreparedReport {
  const { sites, skills, reportedAt, slaDeadline, notBefore, defectKey } = report;
  const wire: WireReport = {
    id: report.orderId,
    band: report.severityBand,
    vehicle: report.vehicle,
    vehicleKey: irregularKeys([report.vehicle]),
    sites: sites?.length ? sites.join(ITEM) : undefined,
    siteKeys: sites ? irregularKeys(sites) : undefined,
    skillKeys: skills?.length ? skillKeysOf(skills) : undefined,
    outOfService: report.outOfService ? "1" : undefined,
    reportedAt: typeof reportedAt === "number" ? stamp(reportedAt) : undefined,
    deadline: typeof slaDeadline === "number" ? stamp(slaDeadline) : undefined,
    hardDeadline: report.hardDeadline || undefined,
    notBefore: notBefore ?? undefined,
    defectKey: defectKey ?? undefined,
    givenSkillKeys: skills ? irregularKeys(skills) : undefined,
    trace,
    joins,
  };
  const details = encodeDetails(report);
  return { wire, details, weight: Math.max(1, (sites?.length ?? 0) / 3) + (details.length >> 12) };
}

/** One script call. A report that is refused gets its error in place of a result. */
export async function enqueueReports(
  store: Store,
  reports: readonly PreparedReport[],
  by: string,
): Promise<(Enqueued | BaylineError)[]> {
  const { result } = await store.write<(State | Enqueued | Refusal)[]>(
    enqueueScript,
    { by, reports: reports.map(({ wire }) => wire) },
    reports.map(({ details }) => details),
  );
  return result.map((item, index) => {
    if (typeof item === "string")
      return { orderId: (reports[index] as PreparedReport).wire.id, outcome: "created", state: item };
    return isRefusal(item) ? errorFrom(item) : { orderId: item.orderId, outcome: item.outcome, state: item.state };
  });
}

class EnqueueBatch implements Batch {
  readonly reports: PreparedReport[] = [];
  readonly waiters: Waiter<Enqueued>[] = [];
  weight = 0;

  constructor(
    private readonly store: Store,
    readonly by: string,
  ) {}

  send(): void {
    enqueueReports(this.store, this.reports, this.by).then(
      (results) => {
        this.waiters.forEach((waiter, index) => {
          const result = results[index] as Enqueued | BaylineError;
          if (result instanceof Error) waiter.reject(result);
          else waiter.resolve(result);
        });
      },
      (error: unknown) => {
        for (const waiter of this.waiters) waiter.reject(error);
      },
    );
  }
}

/** Enqueues one report, in one script call with the others of this tick. */
export function enqueueReport(store: Store, report: PreparedReport, by: string): Promise<Enqueued> {
  const { outbox } = store;
  const { open } = outbox;
  const batch = open instanceof EnqueueBatch && open.by === by ? open : outbox.start(new EnqueueBatch(store, by));
  return new Promise((resolve, reject) => {
    batch.reports.push(report);
    batch.waiters.push({ resolve, reject });
    batch.weight += report.weight;
    if (batch.weight >= BATCH_WEIGHT) outbox.flush();
  });
}
