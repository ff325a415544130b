import { connect } from "bayline";
import { expect, test } from "vitest";
import { WRITER_CALLS } from "../../packages/store/src/connection/permissions.ts";
import { scriptOf } from "../../packages/store/src/lua/index.ts";
import { readScriptFiles } from "../../scripts/lua-scripts.ts";
import { idsOf, order, startRedis } from "../support/index.ts";
import { addDocumentedUser, failureOf, openFleet, signedIn, snapshotOf, startServices } from "./kit.ts";
import { writeEverything } from "./writes.ts";

const WRITER_COMMANDS = WRITER_CALLS.map((call) => call.split(" ")[0]);

test("the documented user can make every write and read, and is denied nothing on the way", async () => {
  const server = await startRedis();
  const url = await addDocumentedUser([server], server.url, { jobs: false });
  const fleet = await openFleet(url, { clock: "manual" });
  const { queue } = fleet;
  await writeEverything(fleet, async (_name, write) => {
    const answer = await write();
    for (const state of ["waiting", "deferred", "claimed", "assigned", "completed", "cancelled"] as const) {
      const { next } = await queue.page({ state, limit: 1 });
      if (next) await queue.page({ state, after: next });
    }
    await Promise.all([
      queue.stats(),
      queue.explain("A"),
      queue.history("A"),
      queue.vehicle("truck-A"),
      queue.scan().next(),
    ]);
    return answer;
  });
  await queue.follow({ after: "0" }).next();
  const denials = (await server.client().acl("LOG")) as string[][];
  // Naming the connection is a courtesy to whoever reads CLIENT LIST.
  expect(denials.map((entry) => entry[entry.indexOf("object") + 1])).toEqual(["client|setname"]);
  await expect(connect({ redis: url, queue: "another" })).rejects.toMatchObject({ code: "CONNECTION" });
});

test("with the documented addition it runs a scheduler too", async () => {
  const server = await startRedis();
  const fleet = await openFleet(await addDocumentedUser([server], server.url));
  await (await startServices(fleet))(server);
  const denials = (await server.client().acl("LOG")) as string[][];
  expect(denials.map((entry) => entry[entry.indexOf("object") + 1])).toEqual(["client|setname"]);
});

test("the check at connect knows every command that a writing script can run", async () => {
  const client = (await startRedis()).client();
  const known = new Set(((await client.call("COMMAND", "LIST")) as string[]).map((name) => name.toUpperCase()));
  const used = [...readScriptFiles().values()]
    .map((file) => scriptOf(file).source)
    .filter((source) => !source.startsWith("#!lua flags=no-writes"))
    .flatMap((source) => Array.from(source.matchAll(/'([A-Z]+)'/g), ([, word]) => word as string))
    .filter((word) => known.has(word));
  expect(used).toContain("HSET");
  // Only a restore deletes whole keys, and it checks that right for itself.
  const unchecked = [...new Set(used)].filter((name) => ![...WRITER_COMMANDS, "UNLINK"].includes(name));
  expect(unchecked, "add these to connection/permissions.ts and docs/production.md").toEqual([]);
});

test("a user who lacks any one command of a write is refused up front, and told which", async () => {
  const server = await startRedis();
  const admin = server.client();
  for (const name of WRITER_COMMANDS.map((command) => command.toLowerCase())) {
    await admin.acl("SETUSER", "app", "reset", "on", ">secret", "~*", "+@all", `-${name}`);
    const error = await failureOf(openFleet(signedIn(server.url, "app:secret")));
    expect(error).toMatchObject({ code: "CONNECTION", message: expect.stringContaining(name) });
  }
  await admin.acl("SETUSER", "app", "reset", "on", ">secret", "~*", "+@all", "-xadd", "(~*:meta +xadd)");
  await expect(openFleet(signedIn(server.url, "app:secret"))).rejects.toThrow("add +xadd");
  expect(await admin.dbsize()).toBe(0);
});

test("a user whose rights are cut and who is signed out leaves no half-written order", async () => {
  const server = await startRedis();
  const admin = server.client();
  const { queue, producer } = await openFleet(await addDocumentedUser([server], server.url));
  await producer.enqueue(order("RO-1", "major"));
  const before = await snapshotOf(admin);
  await admin.acl("SETUSER", "fleet-app", "-zadd");
  await admin.client("KILL", "USER", "fleet-app");
  await failureOf(queue.info());
  await expect(producer.enqueue(order("RO-2", "major"))).rejects.toThrow("add +zadd");
  expect(await snapshotOf(admin)).toEqual(before);
});

test.each([
  ["by command", ["~bayline:*", "+@read", "+time", "+eval_ro", "+evalsha_ro"]],
  ["by key", ["%R~bayline:*", "+@all", "-@admin"]],
])("a user who is read-only %s connects and reads, and can't write", async (_, rules) => {
  const server = await startRedis();
  const admin = server.client();
  await (await openFleet(server.url)).producer.enqueue(order("RO-1", "major"));
  await admin.acl("SETUSER", "wall", "on", ">secret", ...rules);
  const before = await snapshotOf(admin);
  const { queue, producer, dispatcher } = await openFleet(signedIn(server.url, "wall:secret"));
  expect(idsOf(await queue.list())).toEqual(["RO-1"]);
  await expect(producer.enqueue(order("RO-2", "major"))).rejects.toThrow("does not let this user write");
  await expect(dispatcher.claim()).rejects.toMatchObject({ code: "CONNECTION" });
  expect(await snapshotOf(admin)).toEqual(before);
});
