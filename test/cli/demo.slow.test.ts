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
    hardDeadline: { orderId: "RO-904", place: 1, passed: 3 },
    planAhead: { jobs: expect.arrayContaining(["RO-903", "RO-904"]), atRisk: ["RO-905"] },
    alert: {
      message: expect.stringMatching(
        /RO-905.* will miss its hard deadline.*\nhttp:\/\/127\.0\.0\.1:\d+\/\?order=RO-905$/,
      ),
    },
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

test("`demo --serve` has a plan, and things that need a person, to show", async () => {
  const demo = await cli().start("demo --serve --port 0 --json");
  const { url, token } = await demo.waitForLine();
  const get = async (path) => (await fetch(url + path, { headers: { authorization: `Bearer ${token}` } })).json();
  const { jobs, bringIn, atRisk } = await get("/v1/plan");
  expect(jobs).toContainEqual(expect.objectContaining({ orderId: "RO-93" }));
  expect(bringIn).not.toEqual([]);
  expect(atRisk).toMatchObject([{ orderId: "RO-94" }]);
  expect((await get("/v1/attention")).items.map(({ kind }) => kind)).toEqual(
    expect.arrayContaining(["at-risk", "unserviceable", "parked", "critical-on-hold"]),
  );
  expect(await demo.kill("SIGINT")).toEqual({ code: 0, signal: null });
});
