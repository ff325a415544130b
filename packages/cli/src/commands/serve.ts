import { messageOf, SECOND } from "@bayline/core";
import { isOutage, type Queue, storeOf } from "@bayline/store";
import type { Command } from "commander";
import { keepDailyBackups } from "../backups.ts";
import { addCommand } from "../command.ts";
import { type BackupsOptions, backupsFolderOf, isOnDataDisk, withQueue } from "../connection.ts";
import { createLogger, untilStopped } from "../service.ts";
import { print, printResult } from "../terminal/output.ts";
import { number } from "../values.ts";
import { commandLine, withEnvironment } from "../views/command-line.ts";
import { startAssigning } from "./assign.ts";
import { environmentToken, LINK_TERMS } from "./token.ts";

interface Options extends BackupsOptions {
  port?: number;
  host?: string;
  url?: string;
  link?: boolean;
  assign?: boolean;
  scheduler: boolean;
}

/** A client is waiting on every call, and is better served by a 503 that it can retry. */
const TIMEOUT_MS = 5 * SECOND;
const SAME_DISK = "the daily backups are on the same disk as the data: name a folder on another with --backups";

async function serve(options: Options): Promise<void> {
  const { checkServerOptions, needsLink, noteServiceUrl, signInLink, startServer } = await import("@bayline/server");
  const { port, host, scheduler } = options;
  const adminToken = environmentToken();
  const backupsFolder = await backupsFolderOf(options);
  const logger = await createLogger("serve");
  const suggest = (words: string): string => commandLine(withEnvironment(options), words);
  // The sign-in page shows this to anyone, so it gets it only where nobody on another machine is expected.
  const linkCommand = (options.url ?? host) === undefined ? suggest("token link") : undefined;
  const settings = {
    port,
    host,
    url: options.url,
    adminToken,
    linkCommand,
    scheduler,
    backupsFolder,
    isOnDataDisk: await isOnDataDisk(backupsFolder, options),
  };
  await checkServerOptions(settings);
  async function run(queue: Queue): Promise<NodeJS.Signals> {
    const stopped = untilStopped();
    const server = await startServer(queue, settings);
    const url = options.url ?? server.url;
    await noteServiceUrl(queue, url).catch((error: unknown) => {
      // A queue that can't be written to just now can still be looked at.
      if (!isOutage(error)) throw error;
      logger.warn(`sign-in links will need --url, since the address could not be noted: ${messageOf(error)}`);
    });
    // Output often ends up in a log, so a link is printed unasked only while there is no other way in.
    const wantsLink = options.link || (adminToken === undefined && (await needsLink(queue)));
    const link = wantsLink ? await signInLink(queue, { url, adminToken }) : null;
    void keepDailyBackups(storeOf(queue), backupsFolder, logger);
    if (options.assign) await startAssigning(queue, logger, options);
    logger.info({ url: server.url, redis: queue.address, queue: queue.name }, "started");
    if (!server.isLoopback)
      logger.warn("this is plain HTTP: put a TLS proxy in front of it, or tokens travel in clear");
    if (settings.isOnDataDisk) logger.warn({ folder: backupsFolder }, SAME_DISK);
    await printResult(options, { url, link }, () => {
      print(`Serving the board and the HTTP API at ${url}`);
      if (link !== null) print(`Sign in (${LINK_TERMS}): ${link}`);
      print(`For a new link that signs a browser in: ${suggest("token link")}`);
      print(`For a program's token: ${suggest("token create NAME --role ROLE")}`);
    });
    return stopped;
  }
  logger.info({ signal: await withQueue(options, run, { logger, timeoutMs: TIMEOUT_MS, migrate: true }) }, "stopped");
}

export function registerServe(program: Command): void {
  addCommand(program, "serve", {
    summary: "serve the board, the HTTP API, metrics and webhooks",
    description:
      "Serve the board, the HTTP API and metrics, and deliver webhooks, until stopped. Any number may run. " +
      "Every call needs a token: BAYLINE_TOKEN sets an admin's, and with none the first run prints a sign-in link.",
    examples: [
      "bayline serve",
      "bayline serve --assign",
      "bayline serve --port 8080 --host 0.0.0.0 --url https://bayline.example.com",
    ],
  })
    .option("--port <n>", "the port to listen on; 0 takes a free one (default: 7878)", number)
    .option("--host <address>", "the address to listen on (default: 127.0.0.1, which only this machine can reach)")
    .option("--url <url>", "where browsers find it, for the sign-in link, if that is a proxy's address")
    .option("--link", "print a fresh sign-in link for an admin")
    .option("--assign", "also hand out work to the roster, as `bayline assign` does")
    .option(
      "--backups <dir>",
      "keep the last 7 daily backups there (default: only on the embedded Redis, in its own folder)",
    )
    .option("--no-scheduler", "leave aging and retention to another process")
    .action(serve);
}
