import { counted } from "@bayline/core";
import type { Durability } from "@bayline/store";
import {
  grantsOf,
  type Rights,
  responsiveReplicas,
  risksOf,
  type ServerFacts,
  WITHOUT_WAIT,
} from "@bayline/store/inspection";
import { ok, type Remark, trouble } from "./finding.ts";

const NEARLY_FULL = 0.8;

function withoutInfo(subject: string): Remark[] {
  return [trouble("unchecked", `the server won't tell this user ${subject}`, "allow this user INFO")];
}

export function checkServer({ info }: ServerFacts): Remark[] {
  if (info.redis_version === undefined) return withoutInfo("its version");
  const name = info.valkey_version ? `Valkey ${info.valkey_version}` : `Redis ${info.redis_version}`;
  if (info.role === "slave") {
    return [trouble("failure", `${name} is a replica, and takes no writes`, "name its primary, or its Sentinels")];
  }
  return [ok(`${name}, a primary${info.cluster_enabled === "1" ? " of a Cluster" : ""}`)];
}

/** A risk is a failure just where `connect` would refuse it. */
export function checkDurability(facts: ServerFacts, durability: Durability, { readOnly }: Rights): Remark[] {
  const remarks = risksOf(facts).map(({ problem, cure, alwaysRefused }) => {
    const refused = alwaysRefused || (durability === "strict" && !(readOnly && facts.config.appendfsync === undefined));
    return trouble(refused ? "failure" : "warning", `Redis could lose orders: ${problem}`, cure);
  });
  if (facts.info.aof_last_write_status === "err" || facts.info.rdb_last_bgsave_status === "err") {
    remarks.push(trouble("failure", "its last write to disk failed", "check its disk's free space, and read its log"));
  }
  return remarks.length > 0
    ? remarks
    : [ok("every write is on disk before it is acknowledged, and nothing is evicted")];
}

function mebibytes(bytes: number): string {
  return `${Math.ceil(bytes / 2 ** 20).toLocaleString("en")} MiB`;
}

export function checkMemory({ info }: ServerFacts): Remark[] {
  const maxmemory = Number(info.maxmemory);
  const limit = maxmemory || Number(info.total_system_memory);
  // Redis leaves its replication and AOF buffers out when it judges itself full.
  const used = Number(info.used_memory) - Number(info.mem_not_counted_for_evict ?? 0);
  if (!(limit > 0 && used > 0)) return withoutInfo("its memory");
  const usage = `${mebibytes(used)} used of ${maxmemory ? "a maxmemory of" : "the machine's"} ${mebibytes(limit)}`;
  if (used < NEARLY_FULL * limit) return [ok(usage)];
  const cure = `${maxmemory ? "raise maxmemory" : "add memory"}, or shorten the policy's retention`;
  if (maxmemory && used >= limit) return [trouble("failure", `full, so new orders are refused: ${usage}`, cure)];
  return [trouble("warning", `nearly full: ${usage}`, cure)];
}

export function checkReplicas(facts: ServerFacts, required: number): Remark[] {
  if (!facts.canWait && required > 0) return [trouble("failure", WITHOUT_WAIT.problem, WITHOUT_WAIT.cure)];
  const responsive = responsiveReplicas(facts);
  if (responsive === undefined) return withoutInfo("its replicas");
  const situation = `${counted(responsive, "replica")} keeping up, and a write waits for ${required}`;
  if (responsive < required) {
    return [trouble("failure", `no write can be confirmed: ${situation}`, "bring a replica back, or lower --replicas")];
  }
  if (responsive > required) {
    const message = `${situation}: a failover to one that a write did not wait for can lose it`;
    const cure = `${facts.canWait ? "" : "if the server can allow WAIT, do that and "}give every client --replicas ${responsive}`;
    return [trouble("warning", message, cure)];
  }
  return [ok(responsive === 0 ? "none, so the queue depends on this server's disk and your backups" : situation)];
}

export function checkPermissions({ denied, readOnly }: Rights): Remark[] {
  if (denied.length === 0) return [ok("this user may read and write the queue")];
  if (readOnly) {
    return [trouble("warning", "this user may not write", "that suits a dashboard; give other programs another user")];
  }
  const message = `this user lacks ${denied.join(", ")} on the queue's keys, so its writes are refused`;
  return [trouble("failure", message, `add ${grantsOf(denied)} to its ACL, with all of the queue's keys`)];
}
