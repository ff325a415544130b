import type { TestProject } from "vitest/node";
import { findRedis, newPassword } from "../../packages/embedded/src/index.ts";
import { startCluster } from "./cluster.ts";
import { startRedis } from "./redis.ts";

declare module "vitest" {
  interface ProvidedContext {
    redisUrl: string;
  }
}

interface Shared {
  url: string;
  stop(): Promise<unknown>;
}

/** Undefined where no Docker engine answers. */
async function startContainer(): Promise<Shared | undefined> {
  const { getContainerRuntimeClient } = await import("testcontainers");
  if (!(await getContainerRuntimeClient().catch(() => undefined))) return undefined;
  const { RedisContainer } = await import("@testcontainers/redis");
  const container = await new RedisContainer("redis:7.4-alpine")
    .withCommand(["redis-server", "--appendonly", "yes", "--appendfsync", "always"])
    .withPassword(newPassword())
    .start();
  return { url: container.getConnectionUrl(), stop: () => container.stop() };
}

async function startShared(): Promise<Shared> {
  const topology = process.env.BAYLINE_TEST_TOPOLOGY;
  if (topology === "cluster") return startCluster();
  if (topology) throw new Error(`BAYLINE_TEST_TOPOLOGY is "${topology}". Set it to "cluster", or unset it.`);
  if (process.env.BAYLINE_REDIS_SERVER) return startRedis();
  return (await startContainer()) ?? startRedis();
}

/** Starts the Redis that all test files share, each under queue names of its own. */
export default async function setup(project: TestProject): Promise<() => Promise<unknown>> {
  // Fetch the binary once, before test files that start private servers would each do so.
  await findRedis(console.error);
  const shared = await startShared();
  project.provide("redisUrl", shared.url);
  return () => shared.stop();
}
