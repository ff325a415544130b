import { messageOf } from "@bayline/core";
import { Redis } from "ioredis";
import { type Access, type Address, formatAddress, type Target } from "./target.ts";

/** A link that is silent for this long is taken for dead. It outlasts the longest retune and a blocking read. */
const SILENCE_MS = 4000;
/** The same while looking for the primary, where a dead node must not use up a call's deadline. */
const SEARCH_MS = 1500;

/** One connection attempt with none of ioredis's own retrying or resending, which `Link` does with request ids. */
async function open(address: Address, access: Access, silenceMs: number, signal: AbortSignal): Promise<Redis> {
  signal.throwIfAborted();
  const client = new Redis({
    ...address,
    ...access,
    lazyConnect: true,
    retryStrategy: null,
    enableOfflineQueue: false,
    enableReadyCheck: false,
    autoResendUnfulfilledCommands: false,
    maintNotifications: "disabled",
    disableClientInfo: true,
    connectionName: "bayline",
    protocol: 2,
    connectTimeout: silenceMs,
    socketTimeout: silenceMs,
    disconnectTimeout: 0,
  });
  // ioredis reports the real cause as an event. It even carries on in database 0 after a refused SELECT.
  let cause: unknown;
  client.on("error", (error: unknown): void => {
    cause ??= error;
  });
  const abort = (): void => client.disconnect();
  signal.addEventListener("abort", abort);
  client.once("end", (): void => signal.removeEventListener("abort", abort));
  await client.connect().catch((error: unknown): void => {
    cause ??= error;
  });
  if (cause === undefined) return client;
  client.disconnect();
  throw cause;
}

/** Finds the primary that holds a queue. A queue lives in one slot, so even a Cluster needs just one connection. */
export class Locator {
  /** Where the primary was last found, or will first be looked for. */
  private address: Address;
  private readonly seeds: Map<string, Address>;
  /** A Cluster has named another node, or listed its nodes. */
  private clustered = false;

  constructor(
    readonly target: Target,
    private readonly probeKey: string,
  ) {
    this.address = target.seeds[0] as Address;
    this.seeds = new Map(target.seeds.map((seed: Address): [string, Address] => [formatAddress(seed), seed]));
  }

  /** Host and port, and never a credential. */
  get description(): string {
    return this.target.access.path ?? formatAddress(this.address);
  }

  get primary(): Address {
    return this.address;
  }

  async connect(signal: AbortSignal): Promise<Redis> {
    const { sentinel, access } = this.target;
    if (sentinel || this.clustered || this.seeds.size > 1) this.address = await this.search(signal);
    const client = await open(this.address, access, SILENCE_MS, signal);
    try {
      const moved = await this.probe(client, this.address);
      if (moved === undefined) return client;
      this.address = moved;
    } catch (error) {
      client.disconnect();
      throw error;
    }
    client.disconnect();
    return open(this.address, access, SILENCE_MS, signal);
  }

  /** Adds a Cluster's other nodes to the seeds, so that the queue outlives the nodes that the URL names. */
  async learnCluster(client: Redis): Promise<void> {
    this.clustered = true;
    // An ACL may deny this, and the seeds then have to do.
    const ranges = (await client.cluster("SLOTS").catch((): [] => [])) as [number, number, ...[string, number][]][];
    for (const [, , ...nodes] of ranges) {
      for (const [host, port] of nodes) {
        const node = this.reachable({ host: host || this.address.host, port });
        this.seeds.set(formatAddress(node), node);
      }
    }
  }

  /** Asks each seed in turn. One that fails goes to the back, so the next search does not wait on it first. */
  private async search(signal: AbortSignal): Promise<Address> {
    const { sentinel, access } = this.target;
    let failure: unknown;
    for (const [name, seed] of [...this.seeds]) {
      let client: Redis | undefined;
      try {
        client = await open(seed, sentinel?.access ?? access, SEARCH_MS, signal);
        return sentinel ? await this.askSentinel(client, sentinel.name) : ((await this.probe(client, seed)) ?? seed);
      } catch (error) {
        failure = error;
        this.demote(name);
      } finally {
        client?.disconnect();
      }
    }
    throw failure;
  }

  /** Asks another seed first next time, since this one may have named a primary that is out of date. */
  rotate(): void {
    this.demote(this.seeds.keys().next().value as string);
  }

  private demote(name: string): void {
    const seed = this.seeds.get(name) as Address;
    this.seeds.delete(name);
    this.seeds.set(name, seed);
  }

  private async askSentinel(client: Redis, name: string): Promise<Address> {
    const found = (await client.call("SENTINEL", "get-master-addr-by-name", name)) as [string, string] | null;
    if (found === null) throw new Error(`its Sentinels know no primary named ${name}`);
    return this.reachable({ host: found[0], port: Number(found[1]) });
  }

  /** The node that holds the queue, if this one says that it does not. */
  private async probe(client: Redis, at: Address): Promise<Address | undefined> {
    try {
      await client.exists(this.probeKey);
      return undefined;
    } catch (error) {
      const moved = /^MOVED \d+ (.*):(\d+)$/.exec(messageOf(error));
      if (moved === null) throw error;
      this.clustered = true;
      return this.reachable({ host: moved[1] || at.host, port: Number(moved[2]) });
    }
  }

  private reachable(announced: Address): Address {
    const { natMap } = this.target;
    const name = `${announced.host}:${announced.port}`;
    return (typeof natMap === "function" ? natMap(name) : natMap?.[name]) ?? announced;
  }
}
