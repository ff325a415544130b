import { setTimeout as delay } from "node:timers/promises";
import { DAY, HOUR, SECOND } from "../../packages/core/src/index.ts";
import { askOnce, type RedisServer, type SentinelGroup, waitFor } from "../../test/support/plain.ts";
import type { Client } from "./client.ts";
import type { ServersClock } from "./clock.ts";
import type { Random } from "./random.ts";
import { LEASE_MS } from "./workload.ts";

/** A Sentinel that was starved of CPU stands aside for 30 seconds, so recovery can take a while. */
export const PATIENCE_MS = 120_000;

/** Each fault ends with its target well again. One target has one fault at a time; different targets' faults overlap. */
export interface Fault {
  name: string;
  target: Client | SentinelGroup;
  strike(): Promise<void>;
}

type Job = Client["job"];
type ClientFault = [name: string, jobs: Job[], strike: (client: Client, random: Random) => Promise<void>];
type RedisFault = [name: string, strike: (primary: RedisServer, group: SentinelGroup) => Promise<unknown>];

const CLAIMERS: Job[] = ["worker", "dispatcher", "floor"];
const WRITERS: Job[] = ["producer", ...CLAIMERS];

async function killClient(client: Client): Promise<void> {
  await client.kill();
  await client.start();
  await waitFor(() => client.connected, "a new client to connect", PATIENCE_MS);
}

async function pauseClient(client: Client, random: Random): Promise<void> {
  client.process.signal("SIGSTOP");
  await delay(random.between(1.1 * LEASE_MS, 1.6 * LEASE_MS));
  client.process.signal("SIGCONT");
}

/** Any of the proxies may be the one before the primary, so all watch for a write until one has dropped its reply. */
async function dropReply({ proxies }: Client): Promise<void> {
  let dropped = false;
  const write = { test: (request: string): boolean => !dropped && /\r\neval(sha)?\r\n/.test(request) };
  for (const proxy of proxies) {
    void proxy.dropNextReply(write as RegExp).then(() => {
      dropped = true;
    });
  }
  await waitFor(() => dropped, "a client to write", PATIENCE_MS);
}

function upsetLink(upset: "silence" | "hold"): ClientFault[2] {
  return async ({ proxies }, random) => {
    for (const proxy of proxies) proxy[upset]();
    await delay(random.between(500, 5500));
    for (const proxy of proxies) proxy.heal();
  };
}

const CLIENT_FAULTS: ClientFault[] = [
  ["producer killed", ["producer"], killClient],
  ["worker killed", CLAIMERS, killClient],
  ["scheduler killed", ["scheduler"], killClient],
  ["worker paused", CLAIMERS, pauseClient],
  ["reply dropped", ["producer"], dropReply],
  ["reply dropped", CLAIMERS, dropReply],
  ["reply dropped", [...WRITERS, "scheduler"], dropReply],
  ["link silent", [...WRITERS, "scheduler"], upsetLink("silence")],
  ["link delayed", WRITERS, upsetLink("hold")],
];

function replaced(old: RedisServer, group: SentinelGroup): Promise<unknown> {
  return waitFor(async () => (await group.primary()) !== old, "a failover", PATIENCE_MS);
}

const FLUSH: RedisFault = ["scripts flushed", (primary) => askOnce(primary, (redis) => redis.script("FLUSH"))];

const RESTARTS: RedisFault[] = [
  ["primary killed and restarted", (primary) => primary.restart()],
  ["replica killed and restarted", async (primary, { servers }) => servers.find((one) => one !== primary)?.restart()],
];

const FAILOVERS: RedisFault[] = [
  [
    "failover: primary killed",
    async (primary, group) => {
      await primary.kill();
      await replaced(primary, group);
      await primary.restart();
    },
  ],
  [
    "failover: primary frozen",
    async (primary, group) => {
      primary.pause();
      await replaced(primary, group);
      primary.resume();
    },
  ],
  [
    "failover: primary still running",
    async (primary, group) => {
      const order = (): Promise<unknown> =>
        askOnce(group.sentinels[0] as RedisServer, (redis) => redis.call("SENTINEL", "FAILOVER", group.name));
      await waitFor(order, "a Sentinel to begin a failover", PATIENCE_MS);
      await replaced(primary, group);
    },
  ],
];

/** Waits until the set-up could stand another fault. */
export async function recovered(group: SentinelGroup): Promise<RedisServer> {
  async function isOnDisk(server: RedisServer): Promise<boolean> {
    // After a full sync a replica has no usable append-only file until it has written a new one.
    return !/aof_rewrite_(in_progress|scheduled):1/.test(await askOnce(server, (redis) => redis.info("persistence")));
  }
  async function primaryIfWell(): Promise<RedisServer | false> {
    await group.settled();
    return (await Promise.all(group.servers.map(isOnDisk))).every(Boolean) && group.primary();
  }
  return waitFor(primaryIfWell, "Redis to recover", PATIENCE_MS);
}

/** `count` faults in a seeded order, `failovers` of them failovers. The kinds take turns, so a short run has each. */
export function planFaults(
  { count, failovers, random }: { count: number; failovers: number; random: Random },
  clients: Client[],
  group: SentinelGroup,
  clock: ServersClock,
): Fault[] {
  function onRedis([name, strike]: RedisFault): Fault {
    async function strikeAndRecover(): Promise<void> {
      await strike(await recovered(group), group);
      await recovered(group);
    }
    return { name, target: group, strike: strikeAndRecover };
  }
  function onClient([name, jobs, strike]: ClientFault): Fault {
    const target = random.pick(clients.filter(({ job }) => jobs.includes(job)));
    const own = random.fork();
    return { name, target, strike: () => strike(target, own) };
  }
  function onClock(name: string, offsetMs: number): Fault {
    return onRedis([name, (primary) => clock.step(primary, offsetMs)]);
  }
  const others: Fault[] = [];
  for (let round = 0; others.length < count; round++) {
    others.push(...CLIENT_FAULTS.map(onClient), onRedis(FLUSH));
    // A restart costs a full sync, and a step of the clock stops aging, so there are fewer of them.
    if (round % 6 === 0) {
      others.push(
        ...RESTARTS.map(onRedis),
        onClock("clock stepped back", -HOUR),
        onClock("clock stepped forward", 5 * SECOND),
      );
    }
  }
  const planned = Array.from({ length: failovers }, (_, index) => FAILOVERS[index % FAILOVERS.length] as RedisFault);
  // Last, since nothing ages after it.
  const last = count > failovers ? [onClock("clock three years ahead", 3 * 365 * DAY)] : [];
  return [...random.shuffled([...planned.map(onRedis), ...others].slice(0, count - last.length)), ...last];
}
