import { fstatSync } from "node:fs";
import { stat } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { counted, InvalidStateError, ValidationError } from "@bayline/core";
import { type Backup, FORMAT, type Queue, restoreQueue } from "@bayline/store";
import type { Command } from "commander";
import { keepBackup, saveBackup } from "../backups.ts";
import { addCommand, type SharedOptions } from "../command.ts";
import { type BackupsOptions, backupsFolderOf, connectOptionsOf, withStore } from "../connection.ts";
import { notice, print, printResult, say } from "../terminal/output.ts";
import { harmless } from "../terminal/text.ts";
import { formatTime } from "../times.ts";
import { commandLine } from "../views/command-line.ts";
import { SIGNALS } from "../whole-file.ts";

interface RestoreOptions extends BackupsOptions {
  replace?: boolean;
  keepSignIns?: boolean;
}

/** The shell would make the file, so it would be neither private nor sure to be whole, and the result's line would end up in it. */
async function isStandardOutput(file: string): Promise<boolean> {
  if (file === "-") return true;
  const [named, output] = [await stat(file).catch(() => undefined), fstatSync(process.stdout.fd)];
  return named?.dev === output.dev && named.ino === output.ino;
}

async function backup(file: string, options: SharedOptions): Promise<void> {
  if (await isStandardOutput(file)) throw new ValidationError("a backup can't go to standard output: name a file");
  const { queue, orders, takenAt } = await withStore(await connectOptionsOf(options), (store) =>
    saveBackup(store, file),
  );
  await printResult(options, { file, queue, orders, takenAt }, () =>
    say(`Saved queue ${queue}, with ${counted(orders, "order")}, to ${file}.`),
  );
}

function printNextSteps({ format }: Backup, stoppedWebhooks: string[], options: RestoreOptions): void {
  if (format !== String(FORMAT)) {
    say("It is as an older release stored it. To use it with this one:");
    print(`  ${commandLine(options, "migrate")}`);
  }
  if (options.keepSignIns) {
    say("Its sign-ins work again, and so does any that was revoked after the backup. Check them:");
    print(`  ${commandLine(options, "token list")}`);
  } else {
    say(
      "Without --keep-sign-ins, no sign-in came back. Give each program a new token. Once the service runs, sign in with:",
    );
    print(`  ${commandLine(options, "token link")}`);
  }
  if (stoppedWebhooks.length > 0) say("Its webhooks are stopped. To start them:");
  for (const name of stoppedWebhooks) print(`  ${commandLine(options, "webhook retry", [], name)}`);
}

function printWaysOn(file: string, replacedBackup: string | null, options: RestoreOptions): void {
  const { replace, keepSignIns, backups } = options;
  const flags = [
    replace && "--replace",
    keepSignIns && "--keep-sign-ins",
    ...(backups ? ["--backups", resolve(backups)] : []),
  ];
  const given = flags.filter((flag) => typeof flag === "string");
  const again =
    file === "-"
      ? `${commandLine(options, "restore -", given)} < FILE`
      : commandLine(options, "restore", given, resolve(file));
  notice(`Nothing can use the queue until a restore ends. To finish this one:\n  ${again}`);
  if (replacedBackup === null) return;
  const back = commandLine(options, "restore", ["--replace", "--keep-sign-ins"], resolve(replacedBackup));
  notice(`Or to go back to the queue as it was:\n  ${back}`);
}

/** Aborts on a signal that would otherwise end the process there and then, with the queue stopped. */
function interruption(): AbortSignal {
  const interrupted = new AbortController();
  for (const signal of SIGNALS)
    process.on(signal, () => interrupted.abort(new InvalidStateError("the restore was interrupted")));
  return interrupted.signal;
}

async function restore(file: string, options: RestoreOptions): Promise<void> {
  const { Webhooks } = await import("@bayline/server");
  let replacedBackup: string | null = null;
  let stoppedWebhooks: string[] = [];
  const folder = (await backupsFolderOf(options)) ?? dirname(file);
  await withStore(await connectOptionsOf(options), async (store) => {
    async function beforeReplacing(): Promise<void> {
      replacedBackup = await keepBackup(store, folder, "before-restore");
      notice(`The queue as it was is in ${harmless(replacedBackup)}`);
    }
    async function beforeUse(queue: Queue): Promise<void> {
      stoppedWebhooks = await new Webhooks(queue).stopAll();
    }
    const signal = interruption();
    let isUnfinished = false;
    const restored = await restoreQueue(store, file === "-" ? process.stdin : file, {
      keepSignIns: options.keepSignIns,
      beforeReplacing: options.replace ? beforeReplacing : undefined,
      beforeUse,
      signal,
      onUnfinished(): void {
        isUnfinished = true;
        printWaysOn(file, replacedBackup, options);
      },
    }).catch((error: unknown) => {
      if (error === signal.reason && !isUnfinished) notice("The queue is as it was.");
      throw error;
    });
    const [queue, { orders, takenAt }] = [store.settings.name, restored];
    await printResult(options, { queue, orders, takenAt, replacedBackup, stoppedWebhooks }, () => {
      say(`Restored ${counted(orders, "order")} into queue ${queue}, as of ${formatTime(takenAt)}.`);
      printNextSteps(restored, stoppedWebhooks, options);
    });
  });
}

export function registerBackup(program: Command): void {
  addCommand(program, "backup <file>", {
    summary: "save the whole queue to a file",
    description: "Save the whole queue to a file that only you can read. Work goes on meanwhile.",
    examples: ["bayline backup fleet.backup"],
  }).action(backup);
  addCommand(program, "restore <file>", {
    summary: "bring a queue back from a backup",
    description:
      "Bring a backup back, into an empty queue of any name. A file of - is standard input. Webhooks come back stopped. " +
      "Nothing can use the queue until it is whole, so if the restore is cut short, run it again.",
    examples: ["bayline restore fleet.backup --queue recovered", "bayline restore fleet.backup --replace"],
  })
    .option("--replace", "take a queue that is in use, after backing it up")
    .option("--keep-sign-ins", "also bring back tokens and sessions, even any that were revoked since")
    .option(
      "--backups <dir>",
      "where --replace puts its backup (default: with the embedded Redis's, else beside the file)",
    )
    .action(restore);
}
