import { setTimeout as delay } from "node:timers/promises";
import { BaylineError, type ClockKind, ConnectionError, messageOf } from "@bayline/core";
import type { Redis } from "ioredis";
import type { Logger } from "pino";
import { Unreplicated } from "./connection/failures.ts";
import { type CallOptions, Link } from "./connection/link.ts";
import { Locator } from "./connection/locator.ts";
import { type Durability, inspect, onlineReplicas, requireFit } from "./connection/server.ts";
import { createSideClient } from "./connection/side-client.ts";
import { Slots } from "./connection/slots.ts";
import type { Target } from "./connection/target.ts";
import { type KeyName, keyOf } from "./keys.ts";
import { type ScriptName, scriptOf } from "./lua/index.ts";
import { Outbox } from "./outbox.ts";
import { decodeReply, type Reply } from "./reply.ts";

export interface StoreSettings {
  target: Target;
  name: string;
  /** "unchecked" is for `doctor`, which reports what `connect` would refuse. */
  durability: Durability | "unchecked";
  replicas: number | undefined;
  timeoutMs: number;
  logger: Logger | undefined;
}

/** Something that runs on a queue, and is closed with it. */
export interface Service {
  close(): Promise<void>;
}

const REPLICA_WAIT_MS = 1500;
/** How often the server's settings and replicas are looked at again while writes go on. */
const RECHECK_MS = 5000;
/** How long `close` lets writes in flight finish. */
const DRAIN_MS = 2000;

/** Runs one queue's scripts on its primary: each write once, durably, and by a deadline. */
export class Store {
  readonly outbox: Outbox = new Outbox();
  readonly services: Set<Service> = new Set();
  clock: ClockKind = "server";
  private readonly locator: Locator;
  private readonly link: Link;
  private readonly slots = new Slots();
  private readonly closed = new AbortController();
  private readonly keyLists = new Map<ScriptName, string[]>();
  private readonly writing = new Set<Promise<unknown>>();
  /** The scripts that the present connection has been sent in full. */
  private loaded = new Set<ScriptName>();
  private counter = 0;
  private replicas: number;
  private checkedAt = 0;
  private closing: Promise<void> | undefined;

  constructor(readonly settings: StoreSettings) {
    this.locator = new Locator(settings.target, this.key("meta"));
    this.link = new Link(this.locator, settings.timeoutMs, (client: Redis): Promise<void> => {
      this.loaded = new Set();
      return this.vet(client);
    });
    this.replicas = settings.replicas ?? (settings.target.sentinel ? 1 : 0);
  }

  get address(): string {
    return this.locator.description;
  }

  /** How many replicas must have a write before it is acknowledged. */
  get requiredReplicas(): number {
    return this.replicas;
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

  async read<Result>(name: ScriptName, input: object, options?: CallOptions): Promise<Reply<Result>> {
    const args = [JSON.stringify(input)];
    return decodeReply(await this.command((client: Redis) => this.evaluate(client, name, "_ro", args), options));
  }

  /**
   * Runs a script once, however often it has to be sent. `texts` reach it undecoded. With an `idempotencyKey`, a later
   * call with that key, from any client, gets this one's reply.
   */
  write<Result>(
    name: ScriptName,
    input: object,
    texts: string[] = [],
    idempotencyKey?: string,
  ): Promise<Reply<Result>> {
    this.outbox.flush();
    const written = this.send<Result>(name, JSON.stringify(input), texts, idempotencyKey);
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

  close(): Promise<void> {
    this.closing ??= this.shutDown();
    return this.closing;
  }

  private async shutDown(): Promise<void> {
    await Promise.allSettled(Array.from(this.services, (service: Service): Promise<void> => service.close()));
    this.outbox.flush();
    if (this.link.connected) {
      const patience = delay(DRAIN_MS, undefined, { signal: this.closed.signal }).catch((): void => {});
      await Promise.race([Promise.allSettled(this.writing), patience]);
    }
    this.closed.abort();
    this.link.close();
  }

  private async send<Result>(name: ScriptName, input: string, texts: string[], key?: string): Promise<Reply<Result>> {
    const taken = this.slots.take();
    const slot = typeof taken === "string" ? taken : await taken;
    const args =
      key === undefined ? [input, slot, String(++this.counter), ...texts] : [input, `key:${key}`, "0", ...texts];
    let reply: string;
    try {
      reply = await this.link.call((client: Redis) => this.evaluateDurably(client, name, args), { writes: true });
    } catch (error) {
      if (error instanceof BaylineError && (error.code === "CONNECTION" || error.code === "OUTCOME_UNKNOWN")) {
        this.slots.failWaiting(
          new ConnectionError(`this write was not sent, since an earlier one failed: ${error.message}`),
        );
      }
      throw error;
    } finally {
      this.slots.give(slot);
    }
    return decodeReply(reply);
  }

  private evaluateDurably(client: Redis, name: ScriptName, args: string[]): Promise<string> {
    if (performance.now() - this.checkedAt > RECHECK_MS) this.vet(client).catch((): void => this.link.drop(client));
    const reply = this.evaluate(client, name, "", args);
    return this.replicas === 0 ? reply : this.confirm(client, reply);
  }

  /** `WAIT` follows the script on its own connection, without a round trip between them. */
  private async confirm(client: Redis, reply: Promise<string>): Promise<string> {
    const needed = this.replicas;
    const waited = client.wait(needed, REPLICA_WAIT_MS).catch(messageOf);
    const text = await reply;
    const confirmed = await waited;
    if (typeof confirmed === "string") throw new Unreplicated(confirmed);
    if (confirmed < needed) throw new Unreplicated(`${confirmed} of the ${needed} replicas required have it`);
    return text;
  }

  private evaluate(client: Redis, name: ScriptName, mode: "" | "_ro", args: string[]): Promise<string> {
    const script = scriptOf(name);
    let keys = this.keyLists.get(name);
    if (keys === undefined) {
      keys = [String(script.keys.length), ...script.keys.map((key: KeyName): string => this.key(key))];
      this.keyLists.set(name, keys);
    }
    // Sending the source the first time, rather than after NOSCRIPT, keeps calls in the order in which they were made.
    const [command, body] = this.loaded.has(name) ? ["evalsha", script.sha] : ["eval", script.source];
    this.loaded.add(name);
    return (client.call(command + mode, [body].concat(keys, args)) as Promise<string>).catch(
      (error: unknown): never => {
        this.loaded.delete(name);
        throw error;
      },
    );
  }

  private async vet(client: Redis): Promise<void> {
    this.checkedAt = performance.now();
    const facts = await inspect(client);
    if (this.settings.target.sentinel && facts.info.role === "slave") throw new Error("a failover is under way");
    requireFit(facts, this.settings.durability, this.address);
    // Never lowered: a replica that has gone missing is no reason to acknowledge with fewer.
    if (this.settings.replicas === undefined && onlineReplicas(facts) > 0) this.replicas = 1;
    if (facts.info.cluster_enabled === "1") await this.locator.learnCluster(client);
  }
}
