import type { Cluster } from "ioredis";
import { LOOPBACK, newPassword, type RedisConfig } from "../../packages/embedded/src/index.ts";
import { clientFor } from "./clients.ts";
import { reservePort } from "./ports.ts";
import { askOnce, type RedisServer, startRedis, urlOf } from "./redis.ts";
import { waitFor } from "./wait.ts";

const SLOTS = 16_384;
const PRIMARIES = 3;

export interface ClusterOptions {
  /** For each primary. Default 0. */
  replicas?: number;
  config?: RedisConfig;
  tls?: boolean;
}

export interface RedisCluster {
  url: string;
  password: string;
  /** The three first primaries, then their replicas. */
  servers: RedisServer[];
  /** The running primary that serves `key`; waits for one during a failover. */
  primaryOf(key: string): Promise<RedisServer>;
  /** A new client, closed by `stop`. */
  client(): Cluster;
  stop(): Promise<void>;
}

type SlotRange = [first: number, last: number, ...nodes: [host: string, port: number][]];

function slotsOf(server: RedisServer): Promise<SlotRange[]> {
  return askOnce(server, (client) => client.call("CLUSTER", "SLOTS")) as Promise<SlotRange[]>;
}

function clusterCommand(server: RedisServer, ...args: (string | number)[]): Promise<string> {
  return askOnce(server, (client) => client.call("CLUSTER", ...args)).then(String);
}

async function follow(replica: RedisServer, primary: RedisServer): Promise<void> {
  const id = await clusterCommand(primary, "MYID");
  await waitFor(() => clusterCommand(replica, "REPLICATE", id), "the replica to learn of its primary");
}

/** A Cluster of three durable primaries. */
export async function startCluster({ replicas = 0, config, tls }: ClusterOptions = {}): Promise<RedisCluster> {
  const password = newPassword();
  const servers: RedisServer[] = [];
  const busPorts: number[] = [];
  while (servers.length < PRIMARIES * (1 + replicas)) {
    const busPort = await reservePort();
    const settings = {
      requirepass: password,
      "cluster-enabled": "yes",
      "cluster-port": String(busPort),
      // With no replica to promote, a short timeout would only take the Cluster down on a busy machine.
      "cluster-node-timeout": replicas > 0 ? "4000" : "15000",
      "repl-ping-replica-period": "1",
      ...config,
    };
    const server = await startRedis({ config: settings, tls: servers[0]?.certificate ?? tls });
    await clusterCommand(server, "SET-CONFIG-EPOCH", servers.length + 1);
    if (servers.length < PRIMARIES) {
      const edge = (index: number): number => Math.floor((SLOTS * index) / PRIMARIES);
      await clusterCommand(server, "ADDSLOTSRANGE", edge(servers.length), edge(servers.length + 1) - 1);
    }
    for (const [index, other] of servers.entries()) {
      await clusterCommand(server, "MEET", LOOPBACK, other.port, busPorts[index] as number);
    }
    servers.push(server);
    busPorts.push(busPort);
  }
  const followers = servers.slice(PRIMARIES);
  await Promise.all(followers.map((replica, index) => follow(replica, servers[index % PRIMARIES] as RedisServer)));

  for (const server of servers) {
    await waitFor(async () => {
      const info = await askOnce(server, (client) => client.info("replication"));
      const known = (await clusterCommand(server, "NODES")).match(/\bslave\b/g)?.length ?? 0;
      const synced = info.includes("master_link_status:up") || (info.match(/state=online/g)?.length ?? 0) === replicas;
      return synced && known === followers.length && /cluster_state:ok/.test(await clusterCommand(server, "INFO"));
    }, "the Cluster to form");
  }

  const url = urlOf(servers.slice(0, PRIMARIES), { topology: "cluster" });
  const clients: Cluster[] = [];
  return {
    url,
    password,
    servers,
    primaryOf: (key) =>
      waitFor(async () => {
        const witness = servers.find((server) => server.running) as RedisServer;
        const slot = Number(await clusterCommand(witness, "KEYSLOT", key));
        const range = (await slotsOf(witness)).find(([first, last]) => first <= slot && slot <= last);
        return servers.find((server) => server.running && server.port === range?.[2]?.[1]);
      }, `a primary for ${key}`),
    client(): Cluster {
      const client = clientFor<Cluster>(url);
      clients.push(client);
      return client;
    },
    async stop(): Promise<void> {
      for (const client of clients) client.disconnect();
      await Promise.all(servers.map((server) => server.stop()));
    },
  };
}
