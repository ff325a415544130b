import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { cli } from "../support/cli.ts";
import { openQueue, scratchDir, waitFor } from "../support/index.ts";

test("the demo's story is what happened, and it leaves the user's queue and folders alone", async () => {
  const { queue } = await openQueue({ clock: undefined });
  const [TMPDIR, XDG_DATA_HOME] = [scratchDir(), scratchDir()];
  const { finished, scenes } = await cli({ queue: queue.name }).json("demo", { env: { TMPDIR, XDG_DATA_HOME } });
  expect(finished).toBe(true);
  expect(scenes).toMatchObject({
    criticalFirst: { place: 1, passed: 7 },
    minorRises: { after: 6, lane: "major", band: "minor" },
    retune: { before: 9, after: 1, keptAge: true },
    killedWorker: { orderId: scenes.retune.orderId, place: 1 },
    drain: { completed: 23, doubled: 0, sitesInOrder: ["reno", "elko", "ely"] },
    swap: { mechanic: "m-11", place: 1 },
  });
  expect(new Set(scenes.drain.workers.map(({ pid }) => pid)).size).toBe(4);
  expect(scenes.assignment.assigned).toHaveLength(5);
  expect([(await queue.info()).exists, readdirSync(TMPDIR), readdirSync(XDG_DATA_HOME)]).toEqual([false, [], []]);
});

test("Ctrl-C ends the demo's workers and removes its Redis", async () => {
  const TMPDIR = scratchDir();
  const demo = await cli().start("demo", { TMPDIR });
  const [, worker] = await waitFor(() => /process (\d+)/.exec(demo.stdout), "a worker");
  expect(await demo.kill("SIGINT")).toEqual({ code: 130, signal: null });
  expect(demo.stderr.trim()).toMatch(/^Stopped\.[^\n]*$/);
  expect(readdirSync(TMPDIR)).toEqual([]);
  expect(() => process.kill(Number(worker), 0)).toThrow("ESRCH");
});
