import { randomBytes } from "node:crypto";
import { setTimeout as delay } from "node:timers/promises";
import { ConnectionError, invalid, messageOf, nameSchema, parse, SECOND, toIso } from "@bayline/core";
import { type Background, openBackground } from "@bayline/runtime";
import { clearFault, type Queue, type Store, storeOf } from "@bayline/store";
import type { Job } from "bullmq";
import { inForm } from "../alerts/forms.ts";
import { testMessage } from "../alerts/message.ts";
import { deleteWebhook, readWebhooks, requireWebhook, type StoredWebhook, storeWebhook } from "../state/webhooks.ts";
import { within } from "../within.ts";
import { Courier, type DeliverySettings, type Depot, faultOf, type Parcel, queueNameOf } from "./courier.ts";
import { deliver, SECRET_PREFIX } from "./deliver.ts";
import {
  type Failure,
  type TestResult,
  type WebhookInfo,
  type WebhookInput,
  type WebhookState,
  webhookSchema,
} from "./schemas.ts";
import { countUntaken } from "./selection.ts";

type Deliveries = Background<Parcel>["queue"];

const FAILURES_SHOWN = 100;
/** A person is waiting for the answer, and the board gives up after 8 seconds. */
const TEST_TIMEOUT_MS = 6 * SECOND;

/** Whoever has the address of a chat channel or a phone's topic can post there, or listen, so it is never given back. */
function infoOf({ id: _id, secret: _secret, ...info }: StoredWebhook): WebhookInfo {
  return info.alerts ? { ...info, url: new URL(info.url).origin } : info;
}

function failureOf(
  { data, attemptsMade, failedReason, processedOn, timestamp }: Job<Parcel>,
  retrying: boolean,
): Failure {
  return {
    event: data.type === "alert" ? null : data,
    attempts: attemptsMade,
    error: failedReason,
    lastTriedAt: toIso(processedOn ?? timestamp),
    retrying,
  };
}

/** A queue's webhooks. They are delivered only while some process calls `run`, as every server does. */
export class Webhooks {
  private readonly store: Store;
  private readonly couriers = new Map<string, Courier>();

  constructor(private readonly queue: Queue) {
    this.store = storeOf(queue);
  }

  /** The result is the only place where the signing secret is shown. */
  async add(input: WebhookInput): Promise<WebhookInfo & { secret: string }> {
    const given = parse(webhookSchema, input, "a webhook");
    const { name, url, types = null, bands = null, sites = null, withOrder, alerts = null } = given;
    const info = {
      name,
      url,
      types,
      bands,
      sites,
      withOrder: withOrder ?? false,
      alerts,
      createdAt: new Date().toISOString(),
    };
    const secret = SECRET_PREFIX + randomBytes(32).toString("base64");
    const webhook = { ...info, secret, id: randomBytes(8).toString("hex") };
    await storeWebhook(this.store, webhook);
    return { ...infoOf(webhook), secret };
  }

  async list(): Promise<WebhookState[]> {
    const states = (await readWebhooks(this.store)).map(async (webhook) => {
      // Counted first, so that an event which becomes a job meanwhile is not missed.
      const untaken = await countUntaken(this.queue, webhook);
      const [counts, stopped] = await this.use(webhook, (deliveries) =>
        Promise.all([deliveries.getJobCounts("waiting", "active", "delayed", "failed"), deliveries.isPaused()]),
      );
      const { waiting = 0, active = 0, delayed = 0, failed = 0 } = counts;
      return { ...infoOf(webhook), stopped, pending: untaken + waiting + active, retrying: delayed, failed };
    });
    return Promise.all(states);
  }

  /** Sends a message to a webhook that has alerts, once and now. `boardUrl` is for its link. */
  async test(name: string, boardUrl?: string): Promise<TestResult> {
    const webhook = await this.named(name);
    if (webhook.alerts === null) throw invalid("name", "is that of a webhook for events, and only alerts have a test");
    const body = inForm(webhook.alerts, testMessage(webhook.name, webhook.sites, boardUrl));
    const id = `test-${randomBytes(8).toString("hex")}`;
    try {
      await deliver({ webhook, id, body, timeoutMs: TEST_TIMEOUT_MS, signal: this.store.closing });
    } catch (error) {
      return { error: messageOf(error) };
    }
    if (!(await this.use(webhook, (deliveries) => deliveries.isPaused())))
      await clearFault(this.store, faultOf(webhook));
    return { error: null };
  }

  /** What it has not delivered goes with it. */
  async remove(name: string): Promise<void> {
    const webhook = await this.named(name);
    await deleteWebhook(this.store, webhook);
    await this.retire(webhook);
  }

  /** Some of the deliveries that have failed, whether or not they will be tried again; the latest tried first. */
  async failures(name: string): Promise<Failure[]> {
    const [failed, retrying] = await this.use(await this.named(name), (deliveries) =>
      Promise.all([deliveries.getFailed(0, FAILURES_SHOWN - 1), deliveries.getDelayed(0, FAILURES_SHOWN - 1)]),
    );
    return [...failed.map((job) => failureOf(job, false)), ...retrying.map((job) => failureOf(job, true))].sort(
      (one, other) => other.lastTriedAt.localeCompare(one.lastTriedAt),
    );
  }

  /** Tries every failed delivery once more, now, and starts a webhook that has stopped. */
  async retry(name: string): Promise<{ retried: number }> {
    const webhook = await this.named(name);
    return this.use(webhook, async (deliveries) => {
      const retried = await deliveries.getJobCountByTypes("failed", "delayed");
      await deliveries.retryJobs();
      await deliveries.promoteJobs();
      await deliveries.resume();
      // If the receiver still refuses, it is soon listed again.
      await clearFault(this.store, faultOf(webhook));
      return { retried };
    });
  }

  /** Stops every webhook until its retry. It runs no script, so a restore can call it before the queue is in use. */
  async stopAll(): Promise<string[]> {
    const webhooks = await readWebhooks(this.store);
    for (const webhook of webhooks) await this.use(webhook, (deliveries) => deliveries.pause());
    return webhooks.map(({ name }) => name);
  }

  /** Forgets the deliveries that have used up their attempts. */
  async discard(name: string): Promise<{ discarded: number }> {
    return {
      discarded: (await this.use(await this.named(name), (deliveries) => deliveries.clean(0, 0, "failed"))).length,
    };
  }

  /** Keeps a courier for each webhook, whichever process added it, until `signal` aborts. */
  async run(depot: Depot, settings: DeliverySettings, signal: AbortSignal): Promise<void> {
    while (!signal.aborted) {
      try {
        // `info` fails during a restore, whose webhooks are first missing, and then there but not yet stopped.
        const [webhooks] = await Promise.all([readWebhooks(this.store), this.queue.info()]);
        if (signal.aborted) return;
        for (const webhook of webhooks) {
          if (!this.couriers.has(webhook.id)) this.couriers.set(webhook.id, new Courier(depot, webhook, settings));
        }
        for (const [id, { webhook }] of this.couriers) {
          if (!webhooks.some((kept) => kept.id === id)) await this.retire(webhook);
        }
      } catch (error) {
        depot.logger?.debug(`could not read the webhooks: ${messageOf(error)}`);
      }
      await delay(SECOND, undefined, { signal }).catch(() => {});
    }
  }

  async close(): Promise<void> {
    await Promise.all(Array.from(this.couriers.values(), (courier) => courier.close()));
  }

  private named(name: string): Promise<StoredWebhook> {
    return requireWebhook(this.store, parse(nameSchema, name, "name"));
  }

  /** Each instance clears up after its own courier, which may have added jobs since another did. */
  private async retire(webhook: StoredWebhook): Promise<void> {
    const courier = this.couriers.get(webhook.id);
    this.couriers.delete(webhook.id);
    await courier?.close();
    await clearFault(this.store, faultOf(webhook));
    await this.use(webhook, (deliveries) => deliveries.obliterate({ force: true }));
  }

  /** BullMQ would wait for ever on a Redis that is away. */
  private async use<Result>(
    webhook: StoredWebhook,
    work: (deliveries: Deliveries) => Promise<Result>,
  ): Promise<Result> {
    const running = this.couriers.get(webhook.id)?.background;
    const idle = async (): Promise<void> => {};
    const background = await (running ??
      openBackground<Parcel>(this.store, queueNameOf(webhook), idle, { autorun: false }));
    try {
      const silence = (): Error => new ConnectionError(`Redis at ${this.store.address} does not answer: try again`);
      return await within(this.store.settings.timeoutMs, work(background.queue), silence);
    } finally {
      if (running === undefined) await background.close();
    }
  }
}
