import { setTimeout as delay } from "node:timers/promises";
import { HOUR, MINUTE, SECOND } from "@bayline/core";
import { startThrowaway } from "@bayline/embedded";
import { Scheduler } from "@bayline/scheduler";
import { sampleBacklog, signInLink, startServer } from "@bayline/server";
import { createToken } from "@bayline/server/state/tokens";
import { connect, type Queue } from "@bayline/store";
import type { SharedOptions } from "../command.ts";
import { LINK_TERMS } from "../commands/token.ts";
import { untilStopped } from "../service.ts";
import { notice, print, printResult, say } from "../terminal/output.ts";
import { LivingFleet } from "./living.ts";

interface ServeDemoOptions extends SharedOptions {
  port?: number;
}

/** Played out before the board opens, so that its charts and timelines have something to show. */
const PAST_MS = 8 * HOUR;
const PAST_STEP_MINUTES = 5;
/** How long one of the shop's minutes takes. */
const MINUTE_TAKES_MS = 3 * SECOND;

async function openFleet(queue: Queue): Promise<LivingFleet> {
  const fleet = new LivingFleet(queue, Date.now() - PAST_MS);
  const scheduler = new Scheduler(queue);
  await fleet.open();
  for (let played = 0; played < PAST_MS; played += PAST_STEP_MINUTES * MINUTE) {
    await fleet.work(PAST_STEP_MINUTES);
    await scheduler.sweep();
    await sampleBacklog(queue);
  }
  await fleet.makeTrouble();
  await scheduler.sweep();
  return fleet;
}

async function serve(queue: Queue, options: ServeDemoOptions, stopped: Promise<unknown>): Promise<void> {
  const fleet = await openFleet(queue);
  // A link works once, and no other command can reach this Redis to make a second.
  const { token } = await createToken(queue, { name: "foreman", role: "admin" });
  const { url } = await startServer(queue, { port: options.port });
  const link = await signInLink(queue, { url });
  await printResult(options, { url, link, token }, () => {
    say(`A made-up fleet is at work, ${MINUTE / MINUTE_TAKES_MS} times as fast as life. Open its board:`);
    print("", `  ${link}`, "");
    say(`The link ${LINK_TERMS}. To sign in again, open ${url} and paste this token:`);
    print("", `  ${token}`, "");
    say("Ctrl-C ends the demo, and removes its data.");
  });
  const stopping = new AbortController();
  void stopped.then(() => stopping.abort());
  while (await delay(MINUTE_TAKES_MS, true, { signal: stopping.signal }).catch(() => false)) {
    await fleet.work(1);
  }
}

/** Serves the board for a living sample fleet, on a throwaway Redis, until the process is told to stop. */
export async function serveDemo(options: ServeDemoOptions): Promise<void> {
  const redis = await startThrowaway({ onNotice: notice });
  const stopped = untilStopped();
  try {
    const queue = await connect({ redis: redis.url, queue: "demo", clock: "manual" });
    await serve(queue, options, stopped).finally(() => queue.close());
  } finally {
    await redis.stop();
  }
}
