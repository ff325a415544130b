import type { TestProject } from "vitest/node";
import { startSharedServer } from "./shared-server.ts";

declare module "vitest" {
  interface ProvidedContext {
    redisUrl: string;
    hasRedisProgram: boolean;
  }
}

/** Starts the Redis that all test files share, each under queue names of its own. */
export default async function setup(project: TestProject): Promise<() => Promise<unknown>> {
  if (!project.config.watch) process.env.BAYLINE_TESTS_BEGAN_AT = String(Date.now());
  const shared = await startSharedServer(console.error);
  project.provide("redisUrl", shared.url);
  project.provide("hasRedisProgram", shared.hasProgram);
  return () => shared.stop();
}
