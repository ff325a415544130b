import { setMaxListeners } from "node:events";
import { setTimeout as delay } from "node:timers/promises";
import { type ClockKind, ConnectionError, messageOf } from "@bayline/core";
import type { Redis } from "ioredis";
import { isOutage, isReply, Unreplicated } from "./connection/failures.ts";
import { Gate } from "./connection/gate.ts";
import { type CallOptions, Link } from "./connection/link.ts";
import { Locator } from "./connection/locator.ts";
import { type CallHead, callHeadOf, ScriptCall } from "./connection/script-call.ts";
import type { StoreSettings } from "./connection/settings.ts";
import { createSideClient } from "./connection/side-client.ts";
import { Slots } from "./connection/slots.ts";
import { absentKeyOf, FORMAT, type KeyName, keyOf } from "./keys.ts";
import { scriptOf } from "./lua/index.ts";
import { Outbox } from "./outbox.ts";
import { decodeReply, type Reply } from "./reply.ts";

export type { StoreSettings } from "./connection/settings.ts";

const REPLICA_WAIT_MS = 1500;
/** How often the server's settings and replicas, and the user's ACL, are looked at again while calls go on. */
const RECHECK_MS = 5000;
/** How long `close` lets writes in flight finish. */
const DRAIN_MS = 2000;

/** Runs one queue's scripts on its primary: each write once, durably, and by a deadline. */
export class Store {
  readonly outbox: Outbox = new Outbox();
  clock: ClockKind = "server";
  private readonly locator: Locator;
  private readonly link: Link;
  private readonly slots = new Slots();
  private readonly gate: Gate;
  private readonly rechecks: NodeJS.Timeout;
  private readonly ending = new AbortController();
  private readonly windingDown: Promise<unknown>[] = [];
  private readonly ended = new AbortController();
  private readonly heads = new Map<string, { bySource: CallHead; bySha: CallHead }>();
  private readonly writing = new Set<Promise<unknown>>();
  /** The scripts that the present connection has been sent in full. */
  private loaded = new Set<string>();
  private client: Redis | undefined;
  private counter = 0;
  private shutdown: Promise<void> | undefined;

  constructor(readonly settings: StoreSettings) {
    this.locator = new Locator(settings.target, this.key("meta"));
    this.gate = new Gate(settings, this.locator, this.closed);
    this.link = new Link(this.locator, settings.timeoutMs, (client) => this.vet(client));
    this.rechecks = setInterval(() => this.link.recheck(), RECHECK_MS).unref();
    setMaxListeners(0, this.ending.signal, this.ended.signal);
  }

  /** Aborts as `close` begins, while calls can still be made. */
  get closing(): AbortSignal {
    return this.ending.signal;
  }

  /** Aborts once the queue has disconnected for good. */
  get closed(): AbortSignal {
    return this.ended.signal;
  }

  get address(): string {
    return this.locator.description;
  }

  /** How many replicas must have a write before it is acknowledged. */
  get requiredReplicas(): number {
    return this.gate.replicas;
  }

  key(name: KeyName): string {
    return keyOf(this.settings.name, name);
  }

  /** A start for tokens that no other call, in any process, has had. */
  uniquePrefix(): string {
    return `t${this.slots.clientId}.${(++this.counter).toString(36)}.`;
  }

  /** Runs plain commands that are safe to repeat. */
  command<T>(attempt: (client: Redis) => Promise<T>, options?: CallOptions): Promise<T> {
    this.outbox.flush();
    return this.link.call(attempt, options);
  }

  /** Runs a script that only reads. Here and in `write`, `script` is the text of its file. */
  async read<Result>(script: string, input: object, options?: CallOptions): Promise<Reply<Result>> {
    const args = [JSON.stringify(input)];
    return decodeReply(await this.command((client) => this.evaluate(client, script, "_ro", args), options));
  }

  /**
   * Runs a script once, however often it has to be sent. `texts` reach it undecoded. With an `idempotencyKey`, a later
   * call with that key, from any client, gets this one's reply.
   */
  write<Result>(script: string, input: object, texts: string[] = [], idempotencyKey?: string): Promise<Reply<Result>> {
    this.outbox.flush();
    const written = this.send<Result>(script, JSON.stringify(input), texts, idempotencyKey);
    const forget = (): boolean => this.writing.delete(written);
    this.writing.add(written);
    written.then(forget, forget);
    return written;
  }

  /** Another connection to the primary, for blocking reads. The caller closes it. */
  openLink(): Link {
    return new Link(this.locator, this.settings.timeoutMs);
  }

  /** A client for BullMQ. It and its duplicates end for good when `closed` aborts. */
  openSideClient(closed: AbortSignal): Redis {
    return createSideClient(this.locator, closed);
  }

  /** For a listener to `closing`: the connection stays until this work has ended. */
  stayOpenFor(work: Promise<unknown>): void {
    this.windingDown.push(work);
  }

  close(): Promise<void> {
    this.shutdown ??= this.shutDown();
    return this.shutdown;
  }

  private async shutDown(): Promise<void> {
    this.ending.abort();
    await Promise.allSettled(this.windingDown);
    this.outbox.flush();
    if (this.link.connected) {
      const patience = delay(DRAIN_MS, undefined, { signal: this.closed }).catch(() => {});
      await Promise.race([Promise.allSettled(this.writing), patience]);
    }
    clearInterval(this.rechecks);
    this.link.close();
    this.ended.abort();
  }

  private async send<Result>(script: string, input: string, texts: string[], key?: string): Promise<Reply<Result>> {
    const taken = this.slots.take();
    const slot = typeof taken === "string" ? taken : await taken;
    const time = String(Date.now());
    // A key's slot names the format, since a reply that an older release kept is in that release's shape.
    const args =
      key === undefined
        ? [input, slot, String(++this.counter), time, ...texts]
        : [input, `key:${FORMAT}:${key}`, "0", time, ...texts];
    let reply: string;
    try {
      reply = await this.link.call((client) => this.evaluateWithRoom(client, script, args), {
        writes: true,
      });
    } catch (error) {
      if (isOutage(error)) {
        this.slots.failWaiting(
          new ConnectionError(`this write was not sent, since an earlier one failed: ${messageOf(error)}`),
        );
      }
      throw error;
    } finally {
      this.slots.give(slot);
    }
    return decodeReply(reply);
  }

  /**
   * A script can't ask whether Redis is full, but Redis turns it away then, unless it is flagged `allow-oom`. It is sent
   * again with that flag, and with its address as `fullRedis`, on which it refuses a new order and nothing else.
   */
  private evaluateWithRoom(client: Redis, script: string, args: string[]): Promise<string> {
    return this.evaluateDurably(client, script, args).catch((error: unknown) => {
      if (!isReply(error) || !messageOf(error).startsWith("OOM")) throw error;
      const [input, ...rest] = args as [string, ...string[]];
      const fullRedis = this.address;
      const flagged = script.replace(/^.*/, "#!lua flags=allow-oom");
      return this.evaluateDurably(client, flagged, [JSON.stringify({ ...JSON.parse(input), fullRedis }), ...rest]);
    });
  }

  private evaluateDurably(client: Redis, script: string, args: string[]): Promise<string> {
    if (!this.gate.open) throw this.gate.refusal();
    const reply = this.evaluate(client, script, "", args);
    return this.gate.replicas === 0 ? reply : this.confirm(client, reply);
  }

  /** `WAIT` follows the script on its own connection, without a round trip between them. */
  private async confirm(client: Redis, reply: Promise<string>): Promise<string> {
    const needed = this.gate.replicas;
    const waited = client.wait(needed, REPLICA_WAIT_MS).catch(messageOf);
    const text = await reply;
    const confirmed = await waited;
    if (typeof confirmed === "string") throw new Unreplicated(confirmed);
    if (confirmed < needed) throw new Unreplicated(`${confirmed} of the ${needed} replicas required have it`);
    if (confirmed > this.gate.replicas) this.gate.confirmedBy(confirmed);
    return text;
  }

  private evaluate(client: Redis, script: string, mode: "" | "_ro", args: string[]): Promise<string> {
    let heads = this.heads.get(script);
    if (heads === undefined) {
      const { source, sha, keys: names } = scriptOf(script);
      const keys = names.map((key) => this.key(key));
      // A node whose slot is migrating runs a script if it has all its keys, then fails it halfway if it empties one and
      // uses it again. A key that never exists makes the node turn the script away whole.
      if (this.locator.clustered) keys.push(absentKeyOf(this.settings.name));
      heads = { bySource: callHeadOf(`eval${mode}`, source, keys), bySha: callHeadOf(`evalsha${mode}`, sha, keys) };
      this.heads.set(script, heads);
    }
    // Sending the source the first time, rather than after NOSCRIPT, keeps calls in the order in which they were made.
    const call = new ScriptCall(this.loaded.has(script) ? heads.bySha : heads.bySource, args);
    this.loaded.add(script);
    return (client.sendCommand(call) as Promise<string>).catch((error: unknown) => {
      this.loaded.delete(script);
      throw error;
    });
  }

  private async vet(client: Redis): Promise<void> {
    const fresh = client !== this.client;
    if (fresh) this.loaded = new Set();
    this.client = client;
    await this.gate.check(client, fresh);
    // A primary that the Sentinels have replaced, but can't reach, goes on answering as if it were still the primary. Only
    // they can say.
    if (!fresh && this.settings.target.sentinel && this.gate.deserted) {
      void this.locator.isReplaced(this.closed).then((replaced) => replaced && this.link.drop(client));
    }
  }
}
