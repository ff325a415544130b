#!/usr/bin/env node
import { reportFailure } from "./failure.ts";
import { createProgram } from "./program.ts";
import { flushOutput, tolerateClosedPipes } from "./terminal/output.ts";

async function end(): Promise<never> {
  await flushOutput();
  process.exit();
}

tolerateClosedPipes();
process.on("uncaughtException", (error: unknown): void => void reportFailure(error).then(end));
await createProgram().parseAsync().catch(reportFailure);
await end();
