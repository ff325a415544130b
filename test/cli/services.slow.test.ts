import { BANDS, Roster } from "bayline";
import { expect, test } from "vitest";
import { cli } from "../support/cli.ts";
import { DAY, HOUR, openQueue, order, START, waitFor } from "../support/index.ts";
import { dice, faultsOf, workWithKills } from "./busy-shop.ts";

const logOf = (program) =>
  program.stderr
    .split("\n")
    .slice(0, -1)
    .map((line) => JSON.parse(line));

test("four assign processes, killed at random, keep to one job each, site, skills and the queue's order", async () => {
  const { queue, producer } = await openQueue();
  const roll = dice(7);
  const skills = ["brakes", "electrical", "engine"];
  for (let index = 0; index < 12; index++) {
    const has = skills.filter(() => index < 4 || roll(2) === 0);
    await new Roster(queue).add({ name: `m-${index}`, site: `site-${index % 4}`, skills: has });
  }
  const more = () => ({
    reportedAt: START - roll(500) * HOUR,
    sites: [`site-${roll(4)}`, `site-${roll(4)}`],
    skills: skills.filter(() => roll(4) === 0),
  });
  await producer.enqueueMany(Array.from({ length: 240 }, (_, index) => order(`o-${index}`, BANDS[roll(3)], more())));
  const line = await queue.list({ limit: 0 });
  const bayline = cli({ queue: queue.name });
  const { kills, assigners } = await workWithKills({ queue, bayline, roll, total: 240, jobsBetweenKills: 40 });
  expect(kills).toBeGreaterThanOrEqual(4);
  expect(await faultsOf(queue, line)).toEqual([]);
  for (const assigner of assigners) expect(await assigner.kill("SIGTERM")).toEqual({ code: 0, signal: null });
});

test("assign warns of a critical that waits, with a swap that can be pasted", async () => {
  const { queue, producer } = await openQueue();
  const bayline = cli();
  await bayline.json(`roster --queue ${queue.name} add m-1 --site reno`);
  await producer.enqueue(order("routine", "minor"));
  await bayline.json(`assign --once --queue ${queue.name}`);
  await producer.enqueue(order("it's bad", "critical"));
  const assigner = await bayline.start(`assign --queue ${queue.name}`);
  const { command } = await waitFor(() => logOf(assigner).find((entry) => entry.command), "a warning");
  expect(command).toBe(`bayline swap 'it'\\''s bad' --interrupt routine --queue ${queue.name}`);
});

test("scheduler records a rise, logs JSON to standard error, and stops cleanly", async () => {
  const { queue, producer, advance } = await openQueue();
  await producer.enqueue(order("A", "minor"));
  const scheduler = await cli({ queue: queue.name }).start("scheduler --interval 50ms --json");
  await advance(5 * DAY);
  await waitFor(async () => (await queue.history("A")).some(({ type }) => type === "promoted"), "the rise");
  expect(await scheduler.kill("SIGINT")).toEqual({ code: 0, signal: null });
  expect(JSON.parse(scheduler.stdout)).toEqual({ stopped: "SIGINT" });
  expect(logOf(scheduler)).toMatchObject([{ msg: "started", redis: queue.address }, { msg: "stopped" }]);
});
