import { constants } from "node:os";
import { startThrowaway } from "@bayline/embedded";
import { Scheduler } from "@bayline/scheduler";
import { connect } from "@bayline/store";
import type { SharedOptions } from "../command.ts";
import { untilStopped } from "../service.ts";
import { notice, print, printResult, say } from "../terminal/output.ts";
import { commandLine, withCommands } from "../views/command-line.ts";
import { alert, hardDeadline, planAhead } from "./deadlines.ts";
import { backlog, criticalFirst, minorRises, retune } from "./ordering.ts";
import { assignment, swap } from "./shop.ts";
import { Theatre } from "./theatre.ts";
import { drain, killedWorker } from "./workers.ts";

const SCENES = {
  backlog,
  criticalFirst,
  minorRises,
  retune,
  killedWorker,
  drain,
  assignment,
  swap,
  hardDeadline,
  planAhead,
  alert,
};

function printEnding(): void {
  print("");
  say("The demo's Redis and its data are gone. To try your own orders:");
  const tries = ["add RO-1 --vehicle 00601 --band major", "import orders.csv", "list", "--help"];
  print(...tries.map((words) => `  ${commandLine({}, words)}`));
  say(withCommands("`bayline demo --serve` shows a sample fleet on the board, in your browser.", {}));
}

export async function tellStory(options: SharedOptions): Promise<void> {
  const scenes: Record<string, object> = {};
  async function play(theatre: Theatre): Promise<undefined> {
    theatre.say(`Bayline is running a made-up fleet on a throwaway Redis at ${theatre.queue.address}.`);
    new Scheduler(theatre.queue, { intervalMs: 200 }).start();
    for (const [name, scene] of Object.entries(SCENES)) scenes[name] = await scene(theatre);
  }

  const redis = await startThrowaway({ onNotice: notice });
  const stopped = untilStopped();
  let signal: NodeJS.Signals | undefined;
  try {
    const theatre = new Theatre(await connect({ redis: redis.url }), redis.url, options.json === true);
    signal = await Promise.race([play(theatre), stopped]).finally(() =>
      theatre.close().then(() => theatre.queue.close()),
    );
  } finally {
    await redis.stop();
  }
  if (signal) process.exitCode = 128 + constants.signals[signal];
  await printResult(options, { finished: !signal, scenes }, () =>
    signal ? notice("\nStopped. The demo's Redis, its data and its workers are gone.") : printEnding(),
  );
}
