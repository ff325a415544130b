import { expect, test } from "vitest";
import { cli } from "../support/cli.ts";
import { DAY, openQueue, START } from "../support/index.ts";

test("--hard-deadline on a day means its end, show says what it does, and --clear leaves the date", async () => {
  const bayline = cli({ queue: (await openQueue()).queue.name });
  await bayline.json("add A --vehicle 1 --band minor --hard-deadline 2026-01-05");
  const { stdout } = await bayline.run("show A");
  expect(stdout).toMatch(/Hard deadline +2026-01-05 23:59/);
  expect(stdout).toMatch(/Lane +escalated. It is minor, and its hard deadline is/);
  const cleared = { hardDeadline: false, lane: "minor", slaDeadline: new Date(START + 5 * DAY - 1).toISOString() };
  expect(await bayline.json("update A --clear hard-deadline")).toMatchObject(cleared);
});
