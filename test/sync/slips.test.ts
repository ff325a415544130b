import { expect, test } from "vitest";
import { syncFile } from "../../packages/intake/src/index.ts";
import { streamOf } from "../../packages/intake/test/files.ts";
import { idsOf, openQueue } from "../support/index.ts";

test.each(["import", "sync"])("a slip in a file's cell stops a routine row, and never a critical (%s)", async (way) => {
  const { queue } = await openQueue();
  const rows = [
    "A,1,minor,yes,Air leak,about 2",
    "B,2,critical,no,Ren\ufffd says no brakes,1",
    "C,3,minor,no,Lamp,about 2",
  ];
  const result = await syncFile(queue, streamOf(["WO,Unit,Band,OOS,Defect,Est hours", ...rows].join("\n")), { way });
  expect(await queue.list()).toMatchObject([{ outOfService: true }, { summary: "Ren\ufffd says no brakes" }]);
  expect(result.badRows).toMatchObject([{ line: 4, field: "estimatedMinutes" }]);
  expect(result.review).toMatchObject([
    { line: 2, message: expect.stringContaining("about 2") },
    { line: 3, message: expect.stringContaining("lost a letter") },
  ]);
});

test("a feed's new status lets a new critical in, and neither reopens nor resumes a known one", async () => {
  const { queue } = await openQueue();
  const sync = (...rows) =>
    syncFile(queue, streamOf(["WO,Unit,Band,Status", ...rows].join("\n")), { mapping: { statuses: { W: "open" } } });
  await sync("A,1,critical,W", "B,2,critical,On hold");
  await sync("A,1,critical,Closed");
  const { badRows } = await sync(
    "A,1,critical,Billed",
    "B,2,critical,Towed",
    "C,3,critical,Towed",
    "D,4,minor,Towed",
    "E,5,minor,W",
  );
  expect(idsOf(await queue.list())).toEqual(["C", "E"]);
  expect(badRows.at(-1)).toMatchObject({ line: 5, message: expect.stringMatching(/"Towed".*"statuses"/) });
});
