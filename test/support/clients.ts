import { readFileSync } from "node:fs";
import { Cluster, Redis, type RedisOptions } from "ioredis";
import { afterUse } from "./cleanup.ts";

const URL_PARTS = /^(rediss?)(?:\+(\w+))?:\/\/(?:([^:@]*):([^@]*)@)?([^/?]+)\/?([^?]*)\??(.*)$/;

function open(url: string, extra: RedisOptions): Redis | Cluster {
  const [, scheme, topology, user = "", secret = "", hosts = "", name, search] = URL_PARTS.exec(url) ?? [];
  const query = new URLSearchParams(search);
  const ca = query.get("ca");
  const nodes = hosts.split(",").map((node) => ({ host: node.split(":")[0], port: Number(node.split(":")[1]) }));
  const tls = scheme === "rediss" ? { ca: ca ? readFileSync(ca) : undefined } : undefined;
  const options = {
    username: decodeURIComponent(user) || undefined,
    password: decodeURIComponent(secret) || undefined,
    tls,
    ...extra,
  };
  if (topology === "cluster") return new Cluster(nodes, { redisOptions: options });
  if (topology !== "sentinel") return new Redis({ ...nodes[0], ...options });
  const sentinelPassword = query.get("sentinelPassword") ?? undefined;
  const secure = tls && { enableTLSForSentinelMode: true, sentinelTLS: tls };
  return new Redis({ sentinels: nodes, name, sentinelPassword, ...secure, ...options });
}

/** A plain ioredis client for any URL that this kit gives out. It is closed when the test ends. */
export function clientFor<Client extends Redis | Cluster = Redis>(url: string, options: RedisOptions = {}): Client {
  const client = open(url, options);
  // Tests kill servers on purpose, and a command that fails still rejects.
  client.on("error", () => {});
  afterUse(() => client.disconnect());
  return client as Client;
}
