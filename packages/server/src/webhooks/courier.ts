import { setMaxListeners } from "node:events";
import { setTimeout as delay } from "node:timers/promises";
import { compareEventIds, DAY, HOUR, messageOf, type QueueEvent, SECOND, wholeNumber } from "@bayline/core";
import { type Background, openBackground } from "@bayline/runtime";
import { clearFault, type Log, type Queue, raiseFault, type Store } from "@bayline/store";
import type { Job, JobsOptions } from "bullmq";
import { z } from "zod";
import { inForm } from "../alerts/forms.ts";
import type { Alert } from "../alerts/ledger.ts";
import { Lookout, wordAlert } from "../alerts/lookout.ts";
import type { Feed } from "../feed.ts";
import { advanceWebhookCursor, readWebhookCursor, type StoredWebhook, settleWebhook } from "../state/webhooks.ts";
import { bodyFor } from "./body.ts";
import { deliver, Rejection } from "./deliver.ts";
import { selectEvents } from "./selection.ts";

export const deliverySchema = z.strictObject({
  attempts: wholeNumber(1, 30).default(16).describe("Default: 16, which take about 9 hours."),
  firstRetryMs: wholeNumber(1, HOUR).default(SECOND).describe("Each later pause is twice the last. Default: 1 second."),
  timeoutMs: wholeNumber(1, HOUR)
    .default(10 * SECOND)
    .describe("How long a receiver has to answer. Default: 10 seconds."),
  lookEveryMs: wholeNumber(1, HOUR)
    .default(5 * SECOND)
    .describe("How often alerts read what needs a person, and events note what is still owed. Default: 5 seconds."),
});
export type DeliverySettings = z.output<typeof deliverySchema>;

export interface Depot {
  queue: Queue;
  store: Store;
  feed: Feed;
  logger: Log | undefined;
  /** Where browsers find the board. */
  url: string;
}

/** What one delivery is of. */
export type Parcel = QueueEvent | Alert;

/** With this many undelivered, the cursor waits: later events stay in the stream, and take no more of Redis. */
const MOST_PENDING = 10_000;
const FAILURES_KEPT = 10_000;
/** A restore goes back for a delivery that was given up only if it is this recent, since it repeats every later event too. */
const FAILURE_OWED_MS = 7 * DAY;
/** Each move of the cursor is a durable write, so a trickle of events is gathered up. */
const GATHER_MS = 100;
/** A courier that is held up tries about once a second, and warns on one try in this many. */
const WARN_EVERY = 60;
/** A delivery that has failed this often, which by default takes half a minute, needs a person. */
const FAILURES_BORNE = 6;
const LONGEST_REST_MS = 10 * SECOND;
const STOPPED = "it has stopped, after a 410 Gone or a restore, until an admin tries it again";

export function faultOf({ name }: StoredWebhook): { kind: "webhook-failing"; subject: string } {
  return { kind: "webhook-failing", subject: name };
}

export function queueNameOf({ id }: StoredWebhook): string {
  return `webhook-${id}`;
}

/**
 * Turns one webhook's events or alerts into BullMQ jobs, and delivers them. Each webhook has its own, so a dead receiver delays no
 * other. The cursor moves only after the jobs exist, so a crash or a failover can repeat a delivery but can't lose one.
 */
export class Courier {
  readonly background: Promise<Background<Parcel>>;
  private readonly stopping = new AbortController();
  private readonly sending = new Set<Promise<unknown>>();
  private settled = { at: -Infinity, standing: "" };

  constructor(
    private readonly depot: Depot,
    readonly webhook: StoredWebhook,
    private readonly settings: DeliverySettings,
  ) {
    setMaxListeners(0, this.stopping.signal);
    // A delivery that died with its instance is taken up by another within the lock's time and two checks.
    const options = { concurrency: 8, lockDuration: 8 * SECOND, stalledInterval: 2 * SECOND, maxStalledCount: 100 };
    this.background = openBackground(depot.store, queueNameOf(webhook), (job) => this.send(job), {
      ...options,
      settings: { backoffStrategy: (attempts, _type, error) => this.pauseAfter(attempts, error) },
    });
    void this.follow();
  }

  async close(): Promise<void> {
    await Promise.race([Promise.allSettled(this.sending), delay(SECOND, undefined, { ref: false })]);
    this.stopping.abort();
    await (await this.background).close();
  }

  private async send({ data: parcel, attemptsMade }: Job<Parcel>): Promise<void> {
    const { webhook, depot, settings, stopping } = this;
    const sent = this.attempt(parcel);
    this.sending.add(sent);
    try {
      // The receiver has it, so nothing that fails from here on may cause another attempt.
      if (await sent) await clearFault(depot.store, faultOf(webhook)).catch(() => {});
    } catch (error) {
      // By name, since a URL may hold a secret.
      const facts = { webhook: webhook.name, event: parcel.id, attempt: attemptsMade + 1, cause: messageOf(error) };
      depot.logger?.[facts.attempt === 1 || facts.attempt === settings.attempts ? "warn" : "debug"](
        facts,
        "a delivery failed",
      );
      if (error instanceof Rejection && error.gone) await this.stop();
      else if (facts.attempt >= Math.min(FAILURES_BORNE, settings.attempts) && !stopping.signal.aborted) {
        // Any viewer reads this, and another error may name the receiver's address.
        await this.report(
          error instanceof Rejection
            ? `its receiver keeps answering ${error.message}`
            : "its receiver can't be reached",
        );
      }
      throw error;
    } finally {
      this.sending.delete(sent);
    }
  }

  /** Whether there was anything to send. */
  private async attempt(parcel: Parcel): Promise<boolean> {
    const { webhook, depot, settings, stopping } = this;
    const post = (body: object | string): Promise<void> =>
      deliver({ webhook, id: parcel.id, body, timeoutMs: settings.timeoutMs, signal: stopping.signal });
    if (parcel.type !== "alert") {
      await post(await bodyFor(depot.queue, webhook, parcel));
      return true;
    }
    const { lines, settle } = await wordAlert(depot.store, webhook, parcel, depot.url);
    if (webhook.alerts && lines.length > 0) await post(inForm(webhook.alerts, lines));
    // If this fails the message goes again, which is better than an item that is never told.
    await settle();
    return lines.length > 0;
  }

  private report(trouble: string): Promise<void> {
    const { webhook, depot } = this;
    const message = `Webhook ${webhook.name} is not getting its ${webhook.alerts ? "alerts" : "events"} through: ${trouble}.`;
    return raiseFault(depot.store, faultOf(webhook), message);
  }

  /** Pauses the deliveries of every instance. They are kept, and `retry` lets them go on. */
  private async stop(): Promise<void> {
    await (await this.background).queue.pause();
    this.depot.logger?.error(
      { webhook: this.webhook.name },
      "the receiver answered 410 Gone, so the webhook has stopped: remove it, or start it again with retry",
    );
    await this.report(STOPPED);
  }

  private pauseAfter(attempts: number, error: Error | undefined): number {
    const asked = error instanceof Rejection ? error.retryAfterMs : 0;
    return Math.max(asked, this.settings.firstRetryMs * 2 ** (attempts - 1));
  }

  private async follow(): Promise<void> {
    const { signal } = this.stopping;
    const lookout = this.webhook.alerts && new Lookout(this.depot.store, this.webhook, (alert) => this.post(alert));
    let failures = 0;
    while (!signal.aborted) {
      let pauseMs = SECOND;
      try {
        pauseMs = await (lookout ? this.takeAlerts(lookout) : this.takeEvents());
        if (!lookout) await this.settle();
        failures = 0;
      } catch (error) {
        const level = failures++ % WARN_EVERY === 0 && !signal.aborted ? "warn" : "debug";
        this.depot.logger?.[level]({ webhook: this.webhook.name, cause: messageOf(error) }, "a webhook is held up");
      }
      await delay(pauseMs, undefined, { signal }).catch(() => {});
    }
  }

  /** A webhook that has stopped gathers no messages, which would all go at once when it started. Returns how long to pause. */
  private async takeAlerts(lookout: Lookout): Promise<number> {
    const startedAt = performance.now();
    await ((await (await this.background).queue.isPaused()) ? this.report(STOPPED) : lookout.look());
    // A look reads every critical. With tens of thousands, looking must still leave time for the service's other work.
    return Math.max(this.settings.lookEveryMs, Math.min(performance.now() - startedAt, LONGEST_REST_MS));
  }

  private async post(alert: Alert): Promise<string> {
    const { queue } = await this.background;
    await queue.add(alert.type, alert, this.optionsFor(alert));
    return queue.toKey(alert.id);
  }

  /** Makes jobs of the next events. Returns how long to pause. */
  private async takeEvents(): Promise<number> {
    const { store, feed } = this.depot;
    const { id } = this.webhook;
    const from = await readWebhookCursor(store, id);
    if (from === null) return SECOND;
    const { queue } = await this.background;
    // A restore may have stopped it, and does not tell this process.
    if (await queue.isPaused()) await this.report(STOPPED);
    // The feed only says when to look. After a failover it may hold events that the new primary lacks, and lack its own.
    await feed.after(from, 5 * SECOND, this.stopping.signal);
    const { wanted, to, hasMore } = await selectEvents(this.depot.queue, this.webhook, from);
    if (to === undefined) return GATHER_MS;
    if (wanted.length > 0) {
      if ((await queue.getJobCountByTypes("waiting", "delayed")) >= MOST_PENDING) {
        throw new Error(`${MOST_PENDING} deliveries are outstanding, so later events wait`);
      }
      if ((await readWebhookCursor(store, id)) !== from) return 0;
      await queue.addBulk(wanted.map((event) => ({ name: event.type, data: event, opts: this.optionsFor(event) })));
    }
    await advanceWebhookCursor(store, { id, from, to, jobKeys: wanted.map((event) => queue.toKey(event.id)) });
    return hasMore ? 0 : GATHER_MS;
  }

  /** No backup has the jobs. So this notes how far back a restore must go to make them again, which may repeat some events. */
  private async settle(): Promise<void> {
    if (performance.now() - this.settled.at < this.settings.lookEveryMs) return;
    // Read before the jobs, so that every wanted event up to it has become one.
    const from = await readWebhookCursor(this.depot.store, this.webhook.id);
    if (from === null) return;
    const { queue } = await this.background;
    const pending = await queue.getRanges(["waiting", "active", "delayed"], 0, -1);
    // Read last, so that a job which fails meanwhile is in one list or the other. An event's id begins with its time.
    const failed = await queue.getRanges(["failed"], 0, -1);
    const since = Number.parseInt(from, 10) - FAILURE_OWED_MS;
    const owed = pending.concat(failed.filter((id) => Number.parseInt(id, 10) >= since));
    const [oldestOwed] = owed.filter((id) => compareEventIds(id, from) <= 0).sort(compareEventIds);
    const standing = `${from} ${oldestOwed}`;
    if (standing !== this.settled.standing)
      await settleWebhook(this.depot.store, { id: this.webhook.id, from, oldestOwed });
    this.settled = { at: performance.now(), standing };
  }

  /** Instances that take the same event or alert make one job, since it has one id, and is kept a while after it is done. */
  private optionsFor({ id, type }: Parcel): JobsOptions {
    return {
      jobId: id,
      attempts: this.settings.attempts,
      backoff: { type: "custom" },
      stackTraceLimit: 0,
      // An alert may list thousands of items, and only the latest is ever posted twice.
      removeOnComplete: type === "alert" ? 20 : 1000,
      removeOnFail: FAILURES_KEPT,
    };
  }
}
