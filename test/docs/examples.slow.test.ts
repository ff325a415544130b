import { spawnSync } from "node:child_process";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { audit, connect, Producer, plan, Roster, report, Scheduler } from "bayline";
import { expect, test } from "vitest";
import { afterUse, DAY, idsOf, order, spawnProgram, startRedis } from "../support/index.ts";
import { blocksIn, PAGES, page, ROOT } from "../support/manual.ts";

const blocks = (name, language) => blocksIn(page(name), language);

test("the TypeScript examples type-check, run, and print what their comments say", async () => {
  const examples = ["README.md", ...PAGES].flatMap((name) => blocks(name, "ts"));
  expect(examples).toHaveLength(8);
  // Inside the project, so that its packages resolve.
  const folder = join(ROOT, "node_modules", ".cache", `examples-${process.pid}`);
  mkdirSync(folder, { recursive: true });
  afterUse(() => rmSync(folder, { recursive: true }));
  const server = await startRedis();
  const files = examples.map((_, index) => `example-${index}.mts`);
  for (const [index, code] of examples.entries()) {
    writeFileSync(join(folder, files[index]), code);
    // testing-example.test.ts runs this one.
    if (code.includes('from "vitest"')) continue;
    const program = await spawnProgram(join(folder, files[index]), [], { REDIS_URL: server.url });
    expect((await program.exit).code, program.stderr).toBe(0);
    expect(program.stdout.trim().split("\n")).toEqual(
      [...code.matchAll(/console\.log.*\/\/ (.*)/g)].map(([, line]) => line),
    );
  }
  writeFileSync(
    join(folder, "tsconfig.json"),
    JSON.stringify({ extends: join(ROOT, "tsconfig.json"), files, include: [] }),
  );
  const tsc = spawnSync(join(ROOT, "node_modules", ".bin", "tsc"), ["-p", folder], { encoding: "utf8" });
  expect(tsc.status, tsc.stdout).toBe(0);
});

test("the dashboard recipes and the library's reads work as the read-only user, who can write nothing", async () => {
  const server = await startRedis();
  const queue = await connect({ redis: server.url, queue: "fleet" });
  afterUse(() => queue.close());
  await new Producer(queue).enqueueMany([
    order("RO-1", "critical", { sites: ["Reno"] }),
    order("RO-2", "major", { reportedAt: Date.now() - 2 * DAY }),
  ]);
  await new Roster(queue).add({ name: "m-1", site: "reno" });
  await new Scheduler(queue).sweep();
  const [forRecipes, forLibrary] = blocks("docs/redis.md", "acl").map((acl) => acl.trim().split(/\s+/));
  await server.client().call(...forRecipes);

  const dashboard = server.client({ username: "dashboard", password: "PASSWORD", enableReadyCheck: false });
  const replies = [];
  for (const line of blocks("docs/redis.md", "redis")[0].match(/^[A-Z].*/gm))
    replies.push(await dashboard.call(...line.split(" ")));
  const [next, criticals, escalated, status, details, atReno, sweptAt, latest, stream] = replies;
  expect([next.flat()[0].slice(30), criticals, escalated[0].slice(30), atReno]).toEqual(["RO-1", 1, "RO-2", "1"]);
  expect(JSON.parse(status)).toEqual({
    vehicle: "truck-RO-1",
    sites: ["Reno"],
    state: "waiting",
    band: "critical",
    outOfService: false,
    reportedAt: Date.parse((await queue.get("RO-1")).reportedAt),
    holder: null,
  });
  expect(JSON.parse(details)).toEqual({ orderId: "RO-1", vehicle: "truck-RO-1", sites: ["Reno"] });
  expect(new Date(Number(sweptAt)).toISOString()).toBe((await queue.info()).sweptAt);
  expect([latest.length, JSON.stringify(stream).includes("enqueued")]).toEqual([3, true]);

  await server.client().call(...forLibrary);
  const reader = await connect({ redis: `redis://dashboard:PASSWORD@127.0.0.1:${server.port}`, queue: "fleet" });
  afterUse(() => reader.close());
  expect(idsOf(await reader.list({ state: "open" }))).toEqual(["RO-1", "RO-2"]);
  expect((await reader.stats({ bySite: true })).waiting).toBe(2);
  expect(await reader.attention()).toEqual([]);
  expect((await reader.explain("RO-2")).ahead).toBe(1);
  expect(await reader.list({ only: "breached" })).toEqual([]);
  expect((await reader.vehicle("truck-RO-1")).hasCritical).toBe(true);
  expect((await report(reader, { to: "today" })).total.openAtEnd).toBe(2);
  expect((await plan(reader)).jobs).toHaveLength(2);
  expect((await audit(reader, "RO-2")).firstTakenAt).toBeNull();
  await expect(new Producer(reader).cancel("RO-1", { reason: "no right to" })).rejects.toMatchObject({
    code: "CONNECTION",
  });
  await expect(dashboard.hgetall("bayline:{fleet}:webhooks")).rejects.toThrow("NOPERM");
});
