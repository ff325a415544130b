// The backups that Bayline takes by itself share a folder, and each one's name says all that is known of it.
import { readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";

export const keptBackupSchema = z.object({
  name: z.string().describe("The name of its file."),
  takenAt: z.iso.datetime(),
  occasion: z.enum(["daily", "before-migration", "before-restore"]),
  bytes: z.int(),
});
export type KeptBackup = z.output<typeof keptBackupSchema>;

const OCCASIONS = keptBackupSchema.shape.occasion.options.join("|");
const NAME = new RegExp(`^(.+)\\.(\\d{4}-\\d\\d-\\d\\dT\\d\\d)(\\d\\d)(\\d\\d\\.\\d{3}Z)\\.(${OCCASIONS})\\.backup$`);

/** It has no colon, which the file system of a removable disk may refuse. */
export function backupNameFor(queue: string, occasion: KeptBackup["occasion"], time: number = Date.now()): string {
  return `${queue}.${new Date(time).toISOString().replaceAll(":", "")}.${occasion}.backup`;
}

/** The latest first. A folder that does not exist has none. */
export async function listBackups(folder: string, queue: string): Promise<KeptBackup[]> {
  const names = await readdir(folder).catch((error: NodeJS.ErrnoException) => {
    if (error.code === "ENOENT" || error.code === "ENOTDIR") return [];
    throw error;
  });
  const backups: KeptBackup[] = [];
  for (const name of names.sort().reverse()) {
    const [, owner, hour, minute, second, occasion] = NAME.exec(name) ?? [];
    const file = owner === queue && (await stat(join(folder, name)).catch(() => undefined));
    const takenAt = `${hour}:${minute}:${second}`;
    if (file) backups.push({ name, takenAt, occasion: occasion as KeptBackup["occasion"], bytes: file.size });
  }
  return backups;
}
