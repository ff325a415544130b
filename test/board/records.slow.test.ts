import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Scheduler } from "bayline";
import { expect } from "vitest";
import { backupNameFor } from "../../packages/store/src/index.ts";
import { openStore, restore } from "../backup/kit.ts";
import { DAY, HOUR, order, START, scratchDir, sharedRedisUrl, uniqueQueueName } from "../support/index.ts";
import { openServer } from "../support/server.ts";
import { browserTests, dialog, fillIn, find, press, soon, submit, textOf, type, visit } from "./browser.ts";

const test = browserTests();
const RETENTION = "A closed order is deleted after (days)";

test("a shorter retention says how many orders it will delete and waits for a tick, and the board then says what is gone", async () => {
  const { queue, producer, advance, link } = await openServer();
  for (const id of ["RO-1", "RO-2"]) {
    await producer.enqueue(order(id, "minor", { vehicle: "T-7" }));
    await producer.complete(id);
    await advance(10 * DAY);
  }
  const page = await visit((await link()).replace("/#", "/?office=policy#"));
  const form = await fillIn(page, "Change the policy", { [RETENTION]: "15" });
  await soon(textOf(form)).toContain("will delete 1 closed order for good");
  await type(form, { "Delete 1 closed order": true, [RETENTION]: "0.001" });
  await submit(form);
  await soon(textOf(form)).toContain("will delete 2 closed orders for good");
  expect((await queue.policy()).retentionMs).toBe(731 * DAY);
  await type(form, { "Delete 2 closed orders": true });
  await submit(form);
  await soon(() => queue.policy()).toMatchObject({ retentionMs: 0.001 * DAY });

  await new Scheduler(queue).prune();
  const warning = "Retention has deleted records dated up to Jan 11, 12:00 AM";
  const board = await visit(await link());
  const found = await find(board, "T-7");
  await soon(textOf(found)).toContain(warning);
  await press(found, "Vehicle T-7");
  await soon(textOf(board.getByRole("dialog").first())).toMatch(new RegExp(`Past repairs.*${warning}`, "i"));
  const office = dialog(await visit((await link()).replace("/#", "/?office=export#")), "Export");
  await office.getByLabel("All orders").check();
  await press(office, "Download");
  await soon(textOf(office)).toContain(warning);
});

test("an admin sees the age of the latest backup, and downloads one that restores", async () => {
  const backupsFolder = scratchDir();
  const { queue, producer, link } = await openServer({}, { backupsFolder, isOnDataDisk: true });
  await producer.enqueue(order("RO-1", "minor"));
  for (const hours of [5, 29])
    writeFileSync(join(backupsFolder, backupNameFor(queue.name, "daily", START - hours * HOUR)), "");
  const page = await visit((await link()).replace("/#", "/?office=backups#"));
  await soon(textOf(dialog(page, "Backups"))).toContain("The latest backup is 5h old. The server has 2 in");
  await soon(textOf(dialog(page, "Backups"))).toContain("on the same disk as the records");
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Download a backup")]);
  const store = openStore(sharedRedisUrl(), uniqueQueueName());
  expect(await restore(store, await download.path())).toMatchObject({ queue: queue.name, orders: 1 });
});
