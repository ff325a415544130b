import { backUpQueue, keptBackupSchema, listBackups } from "@bayline/store";
import { z } from "zod";
import { sendDownload } from "../http/download.ts";
import { type Route, route } from "../http/route.ts";

export const BACKUP_ROUTES: Route[] = [
  route({
    at: "GET /v1/backups",
    name: "listBackups",
    summary: "The backups that this instance keeps, the latest first.",
    role: "admin",
    answers: {
      200: z.object({
        folder: z.string().nullable().describe("Where they are, on its machine. Null if it keeps none."),
        isOnDataDisk: z.boolean().optional().describe("Whether that is on the same disk as the data, if it knows."),
        backups: z.array(keptBackupSchema),
      }),
    },
    handle: async ({ queue, backupsFolder: folder = null, isOnDataDisk }) => ({
      folder,
      isOnDataDisk,
      backups: folder === null ? [] : await listBackups(folder, queue.name),
    }),
  }),
  route({
    at: "GET /v1/backup",
    name: "downloadBackup",
    summary: "A new backup of the whole queue, for `bayline restore`. It holds the webhooks' signing secrets.",
    role: "admin",
    answers: { 200: "application/gzip" },
    handle: ({ store, queue, reply }) =>
      sendDownload(reply, { name: `${queue.name}.backup`, type: "application/gzip" }, (output) =>
        backUpQueue(store, output),
      ),
  }),
];
