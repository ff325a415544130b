import { Roster } from "bayline";
import { expect, test } from "vitest";
import { cli } from "../support/cli.ts";
import { openQueue, order } from "../support/index.ts";

test("the commands that the plan and the doctor suggest are whole, and aimed at the same queue", async () => {
  const [{ queue, producer }, bayline] = [await openQueue(), cli()];
  await producer.enqueue(order("RO-1", "minor", { sites: ["Elko"] }));
  const planned = await bayline.run(`plan --queue ${queue.name}`);
  await bayline.json(/`bayline (.*)`/.exec(planned.stdout)[1]);
  expect(await new Roster(queue).list()).toMatchObject([{ name: "NAME", site: "SITE" }]);

  const { stdout } = await bayline.run(`doctor --queue ${queue.name}`);
  const [, listing] = / `bayline (list [^`]*)` /.exec(stdout);
  expect((await bayline.run(listing)).stdout).toContain("RO-1");
});

test("an error names an option as it is typed", async () => {
  expect((await cli().run("vehicle 00417 --until 2d")).stderr).toContain("--until is for");
});
