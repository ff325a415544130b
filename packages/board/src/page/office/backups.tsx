import type { KeptBackup } from "@bayline/store";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { useReading, useShop } from "../context.ts";
import { download } from "../data/download.ts";
import { Pending } from "../panels/pending.tsx";
import { localTime } from "../tasks/fields.ts";
import { Form } from "../tasks/form.tsx";
import { count, since } from "../words.ts";

interface Kept {
  folder: string | null;
  isOnDataDisk?: boolean;
  backups: KeptBackup[];
}

function standingOf({ folder, backups }: Kept, now: number): string {
  if (folder === null)
    return "This server takes no daily backup. It does once it is started with --backups and a folder.";
  if (backups[0] === undefined) return `There is no backup yet in ${folder}.`;
  return `The latest backup is ${since(backups[0].takenAt, now)} old. The server has ${count(backups.length)} in ${folder}.`;
}

export function BackupsPage(): VNode {
  const { api, snapshot } = useShop();
  const [saved, setSaved] = useState<string>();
  const reading = useReading((api): Promise<Kept> => api.get("backups"), snapshot.background);
  async function send(): Promise<void> {
    setSaved(undefined);
    const name = `bayline-${localTime(snapshot.now).slice(0, 10)}.backup`;
    await download(api, "backup", {}, name);
    setSaved(name);
  }
  return (
    <>
      <Pending reading={reading} />
      {reading.value && <p class="standing">{standingOf(reading.value, snapshot.now)}</p>}
      {reading.value?.isOnDataDisk && (
        <p class="late">
          That is on the same disk as the records, so if it fails, both are lost. Start the server with --backups and a
          folder on another disk.
        </p>
      )}
      <p class="quiet">
        A download has every site's records as they are now, and the webhooks' secrets. Keep it private, and away from
        the server.
      </p>
      <Form fields={[]} verb="Download a backup" send={send} />
      <p aria-live="polite">{saved && `Downloaded ${saved}.`}</p>
    </>
  );
}
