import {
  type Band,
  bandSchema,
  type CancelOptions,
  type CauseOptions,
  type Completion,
  type CompletionOptions,
  cancelOptionsSchema,
  causeSchema,
  completionSchema,
  type Enqueued,
  type EnqueueResult,
  type HolderOptions,
  type HoldOptions,
  holderSchema,
  holdSchemas,
  invalid,
  LIMITS,
  LimitError,
  nameKey,
  nameSchema,
  ORDER_FIELDS,
  type Order,
  type OrderInput,
  type OrderUpdate,
  orderIdSchema,
  parse,
  parseOrder,
  parseUpdate,
  type ReasonedOptions,
  type RetuneResult,
  reasonedSchema,
  refusal,
  remarkSchema,
  type SourceChange,
  type SyncOptions,
  type SyncResult,
  type SyncRow,
  sourceChangeSchema,
  syncOptionsSchema,
  type TraceHeaders,
  timeSchema,
  traceEnqueue,
  type UpdateOptions,
  updateOptionsSchema,
  ValidationError,
} from "@bayline/core";
import {
  callerSites,
  correctOrder,
  dismissItems,
  encodeUpdate,
  enqueueReport,
  forgetSource,
  locateVehicle,
  named,
  PROCESS_NAME,
  prepareReport,
  type Queue,
  readOrders,
  readRowsOfSource,
  retuneOrders,
  type Step,
  type Store,
  setSources,
  storeOf,
  takeStepAndRead,
  withinSites,
} from "@bayline/store";
import { z } from "zod";
import { enqueueMany } from "./enqueue-many.ts";
import { syncEntries } from "./sync/sync.ts";

export interface ProducerOptions {
  /** Recorded as `by` in events. Default: the host's name and the process id. */
  name?: string | undefined;
  /** The trace that its enqueues continue when no span is active, such as a request's `traceparent` header. */
  trace?: TraceHeaders | undefined;
}

export const retuningSchema = z.strictObject({ orderId: orderIdSchema, severityBand: bandSchema });
export type Retuning = z.input<typeof retuningSchema>;

const placeSchema = z
  .strictObject({ at: nameSchema.optional(), awayUntil: timeSchema(0).optional() })
  .refine(({ at, awayUntil }) => (at === undefined) !== (awayUntil === undefined), "must have either at or awayUntil");
export const whereaboutsSchema = z.union([z.enum(["away", "unknown"]), placeSchema], {
  error: 'must be "away", "unknown", { at: site } or { awayUntil: time }',
});
export type Whereabouts = z.input<typeof whereaboutsSchema>;

const optionsSchema = z.strictObject({
  name: nameSchema.default(PROCESS_NAME),
  trace: ORDER_FIELDS.trace.output.unwrap().optional(),
});
const retuningsSchema = z.array(retuningSchema, "must be a list of { orderId, severityBand }");
const noteSchema = causeSchema.pick({ by: true }).extend({ note: remarkSchema });

function requireReasonWithForce({ force, reason }: UpdateOptions): void {
  if (force && reason === undefined) {
    throw refusal("requiredWith", { field: "reason", other: "force", why: "since an override is logged" });
  }
}

function idOf(orderId: string): string {
  return parse(orderIdSchema, orderId, "orderId");
}

/** Puts orders in, and acts on them by id. */
export class Producer<Data = unknown> {
  private readonly trace: TraceHeaders | undefined;
  private readonly queue: Queue<Data>;
  private readonly store: Store;
  private readonly name: string;

  constructor(queue: Queue<Data>, options: ProducerOptions = {}) {
    this.queue = queue;
    this.store = storeOf(queue);
    const settings = parse(optionsSchema, options, "the options");
    this.name = settings.name;
    this.trace = settings.trace;
  }

  /** With `joins`, it is merged into that open order of the same vehicle, as a report with the same `defectKey` is. */
  async enqueue(order: OrderInput<Data>, options?: { joins?: string | undefined }): Promise<Enqueued> {
    const joins = options?.joins === undefined ? undefined : parse(orderIdSchema, options.joins, "joins");
    const report = withinSites(this.store, parseOrder(order, this.store.clock));
    return this.traced(report.orderId, (trace) =>
      enqueueReport(this.store, prepareReport(report, trace, joins), this.name),
    );
  }

  /** One result for each order. A bad one is rejected, and the others go in. */
  async enqueueMany(orders: readonly OrderInput<Data>[]): Promise<EnqueueResult[]> {
    if (!Array.isArray(orders)) throw invalid("orders", "must be a list");
    return this.traced(orders.length, (trace) => enqueueMany(this.store, orders, this.name, trace));
  }

  /**
   * Makes the queue follow the rows of your own system: it adds, changes, holds, closes and reopens orders. Only what has
   * changed since a row was last synced is applied. A bad row is listed, and the others go in.
   */
  async sync(rows: readonly SyncRow[], options: SyncOptions = {}): Promise<SyncResult> {
    if (!Array.isArray(rows)) throw invalid("rows", "must be a list");
    const settings = { ...this.signed(syncOptionsSchema, options), placeNoun: "row" } as const;
    return (await syncEntries(this.queue as Queue, [rows.map((row, place) => ({ place, row }))], settings)).result;
  }

  /** Hands orders over to a source, whose rows may then change them, as when one is renamed. */
  async setSource(source: string, orders: SourceChange, options: CauseOptions = {}): Promise<{ handedOver: number }> {
    const [to, cause] = [parse(nameSchema, source, "source"), this.signed(causeSchema, options)];
    const { orderIds, from } = parse(sourceChangeSchema, orders, "the orders");
    const ids = orderIds ?? (await readRowsOfSource(this.store, nameKey(from as string), "all"));
    const givers = orderIds ? (await readOrders(this.store, orderIds)).orders.map(({ source }) => source) : [from];
    const handedOver = await setSources(this.store, ids, to, cause);
    // A source that has given up all its open orders is not expected to sync again.
    for (const giver of new Set(givers)) {
      if (!giver || nameKey(giver) === nameKey(to)) continue;
      const kept = orderIds ? await readRowsOfSource(this.store, nameKey(giver), "open") : [];
      if (kept.length === 0) await forgetSource(this.store, giver, callerSites(this.store));
    }
    return { handedOver };
  }

  /** Takes items off `queue.attention()`: what a sync left, until that changes, and a silent source, until it next syncs. */
  async dismiss(ids: readonly string[]): Promise<{ dismissed: number }> {
    return { dismissed: await dismissItems(this.store, ids, callerSites(this.store)) };
  }

  /** Changes orders' bands all at once. Each keeps its age. */
  async retune(changes: readonly Retuning[], options: ReasonedOptions): Promise<RetuneResult> {
    if (changes?.length > LIMITS.retunePairs) {
      throw new LimitError(
        `this retune has ${changes.length} orders, and the limit is ${LIMITS.retunePairs}: split it`,
      );
    }
    const cause = this.signed(reasonedSchema, options);
    const bands = new Map<string, Band>();
    for (const { orderId, severityBand } of parse(retuningsSchema, changes, "the changes")) {
      if ((bands.get(orderId) ?? severityBand) !== severityBand) {
        throw new ValidationError(`order ${orderId} is given two different bands: keep one`, { field: "severityBand" });
      }
      bands.set(orderId, severityBand);
    }
    return retuneOrders(this.store, bands, cause);
  }

  /**
   * Closes any open order, whoever has it. It needs `force` if a merged report raised the order. The id of a merged
   * report withdraws that report alone, and its order stays open.
   */
  async cancel(orderId: string, options: CancelOptions): Promise<Order<Data>> {
    return this.correct({
      ...this.signed(cancelOptionsSchema, options),
      verb: "cancel",
      id: idOf(orderId),
    });
  }

  /** Completes an order by id: a mechanic's job, or an outside repair. */
  async complete(orderId: string, options: CompletionOptions & HolderOptions = {}): Promise<Completion<Data>> {
    return this.act("complete", orderId, completionSchema, options);
  }

  /** Puts a claimed or assigned order back in its old place. */
  async release(orderId: string, options: CauseOptions & HolderOptions = {}): Promise<Order<Data>> {
    return (await this.act("release", orderId, causeSchema, options)).order;
  }

  /** Puts an order on hold. It keeps aging. */
  async defer(orderId: string, options: HoldOptions & HolderOptions): Promise<Order<Data>> {
    return (await this.act("defer", orderId, holdSchemas[this.store.clock], options)).order;
  }

  /** Records that the mechanic has begun an assigned order. */
  async start(orderId: string, options: CauseOptions & HolderOptions = {}): Promise<Order<Data>> {
    return (await this.act("start", orderId, causeSchema, options)).order;
  }

  /** Ends a hold, a pause, parking or a `notBefore`. */
  async resume(orderId: string, options: CauseOptions = {}): Promise<Order<Data>> {
    return this.correct({ ...this.signed(causeSchema, options), verb: "resume", id: idOf(orderId) });
  }

  async reopen(orderId: string, options: CauseOptions = {}): Promise<Order<Data>> {
    return this.correct({ ...this.signed(causeSchema, options), verb: "reopen", id: idOf(orderId) });
  }

  /** Adds a note to the history of an open or closed order. */
  async note(
    orderId: string,
    note: string | { note: string; by?: string | undefined },
    options: Pick<CauseOptions, "by"> = {},
  ): Promise<Order<Data>> {
    const signed = this.signed(noteSchema, { ...options, ...(typeof note === "string" ? { note } : note) });
    return this.correct({ ...signed, verb: "note", id: idOf(orderId) });
  }

  /**
   * Changes the fields given; `null` returns one to its default. Changing `reportedAt` or `notBefore` needs a reason, and
   * taking off `outOfService` needs `force` too.
   */
  async update(orderId: string, update: OrderUpdate<Data>, options: UpdateOptions = {}): Promise<Order<Data>> {
    const correction = { ...this.signed(updateOptionsSchema, options), id: idOf(orderId) };
    requireReasonWithForce(correction);
    const changes = parseUpdate(update, this.store.clock);
    const other = (["reportedAt", "notBefore"] as const).find((field) => changes[field] !== undefined);
    if (other && correction.reason === undefined) {
      throw refusal("requiredWith", { field: "reason", other, why: "since it changes the order's turn" });
    }
    return this.correct({ ...correction, verb: "update", changes: encodeUpdate(changes) });
  }

  /** Records where a vehicle is, which limits where its orders are given out. Going away puts back its unstarted routine jobs. */
  async locate(vehicle: string, where: Whereabouts, options: CauseOptions = {}): Promise<void> {
    const name = parse(nameSchema, vehicle, "vehicle");
    await locateVehicle(this.store, name, parse(whereaboutsSchema, where, "where"), this.signed(causeSchema, options));
  }

  private traced<Result>(
    orders: string | number,
    send: (trace: TraceHeaders | undefined) => Promise<Result>,
  ): Promise<Result> {
    return traceEnqueue({ queue: this.store.settings.name, orders, parent: this.trace }, send);
  }

  private correct(correction: Parameters<typeof correctOrder>[1]): Promise<Order<Data>> {
    return correctOrder(this.store, correction) as Promise<Order<Data>>;
  }

  private signed<Options extends { by?: string | undefined }>(
    schema: z.ZodType<Options>,
    options: unknown,
  ): Options & { by: string } {
    const parsed = parse(schema, options ?? {}, "the options");
    return { ...parsed, by: parsed.by ?? this.name };
  }

  private act(
    verb: Step["verb"],
    orderId: string,
    schema: z.ZodType<CompletionOptions & { until?: number | null | undefined }>,
    options: HolderOptions | undefined,
  ): Promise<Completion<Data>> {
    const { mechanic: givenMechanic, force: givenForce, ...rest } = options ?? {};
    const { mechanic, force } = parse(holderSchema, { mechanic: givenMechanic, force: givenForce }, "the options");
    const { until, ...fields } = this.signed(schema, rest);
    requireReasonWithForce({ force, reason: fields.reason });
    const step: Step = { ...fields, verb, id: idOf(orderId), until: until ?? undefined, force };
    return takeStepAndRead(
      this.store,
      mechanic === undefined ? step : { ...step, mechanic: named(mechanic) },
    ) as Promise<Completion<Data>>;
  }
}
