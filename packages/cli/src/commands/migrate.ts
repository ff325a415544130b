import type { Command } from "commander";
import { addCommand } from "../command.ts";
import { type BackupsOptions, connectOptionsOf, describeMigration, migrateSafely } from "../connection.ts";
import { printResult, say } from "../terminal/output.ts";

async function migrateQueue(options: BackupsOptions): Promise<void> {
  const migration = await migrateSafely(await connectOptionsOf(options), options);
  await printResult(options, migration, () => say(describeMigration(migration)));
}

export function registerMigrate(program: Command): void {
  addCommand(program, "migrate", {
    summary: "bring a queue that an older release stored up to date",
    description:
      "Bring a queue that an older release stored to this release's format. The older release can't use it afterwards. " +
      "If the migration is cut short, run it again, and it goes on from where it was.",
    examples: ["bayline migrate", "bayline migrate --redis redis://127.0.0.1:6379 --queue fleet"],
  })
    .option("--backups <dir>", "first back it up there (default: only on the embedded Redis, in its own folder)")
    .action(migrateQueue);
}
