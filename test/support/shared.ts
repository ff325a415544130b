import { randomUUID } from "node:crypto";
import type { Redis } from "ioredis";
import { inject, onTestFinished, TestRunner } from "vitest";
import { handleCleanups } from "./cleanup.ts";
import { clientFor } from "./clients.ts";

// What a `beforeAll` starts belongs to no one test: stop it in `afterAll`.
handleCleanups((cleanup) => {
  if (TestRunner.getCurrentTest()) onTestFinished(async () => void (await cleanup()));
});

/** The durable Redis, or Cluster, that all test files share. Never flush, configure or stop it. */
export function sharedRedisUrl(): string {
  return inject("redisUrl");
}

export function uniqueQueueName(): string {
  return `test-${randomUUID()}`;
}

/** A plain client, closed when the test ends. For a Cluster's URL it is an ioredis `Cluster`. */
export function rawClient(url: string = sharedRedisUrl()): Redis {
  return clientFor(url);
}
