import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Roster } from "bayline";
import { expect, test } from "vitest";
import { cli } from "../support/cli.ts";
import { DAY, openQueue, order, START, scratchDir, spawnProgram, startRedis } from "../support/index.ts";
import { blocksIn, section } from "../support/manual.ts";

const example = (language) => blocksIn(section("docs/production.md", "The doctor"), language)[0];

test("warnings are shown as in the manual, with what to do, and leave the exit status 0", async () => {
  const { queue, producer } = await openQueue();
  await new Roster(queue).add({ name: "m-12", site: "Reno" });
  await producer.enqueueMany([
    order("RO-1", "major", { sites: ["Rneo"] }),
    order("RO-2", "major", { sites: ["Rneo"] }),
    order("RO-3", "major", { skills: ["welding"] }),
  ]);
  const { code, stdout } = await cli({ queue: queue.name }).run("doctor");
  expect(stdout).toContain(example("text"));
  expect(stdout).toMatch(/To do: correct a misspelt site.*\n\n0 failures, 2 warnings\.\n$/);
  expect(code).toBe(0);
});

test("a failure gives exit status 1 and one JSON value, and --reset-clock mends the clock", async () => {
  const { queue } = await openQueue();
  await queue.setClock(START - DAY);
  const bayline = cli({ queue: queue.name });
  const { code, json } = await bayline.run("doctor --json");
  expect([code, json.healthy]).toEqual([1, false]);
  expect(await bayline.json("doctor --reset-clock")).toMatchObject({ healthy: true, queue: queue.name });
  expect((await queue.info()).clockBehindMs).toBe(0);
});

test("the manual's program reports a server that could lose orders", async () => {
  const { url } = await startRedis({ config: { appendfsync: "no" } });
  const file = join(scratchDir(), "example.ts");
  writeFileSync(file, example("js"));
  const program = await spawnProgram(file, [], { BAYLINE_REDIS_URL: url });
  await program.exit;
  expect(program.stdout).toMatch(/^durability: .*appendfsync is no\. To do: set appendfsync always\nnot healthy\n$/);
});
