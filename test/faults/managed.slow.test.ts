import { diagnose } from "bayline";
import { expect, test } from "vitest";
import { cli } from "../support/cli.ts";
import { drain, order, startRedis } from "../support/index.ts";
import { failureOf, openFleet, signedIn } from "./kit.ts";
import { startPair } from "./pair.ts";

const WITHOUT_WAIT = {
  lacks: async () => (await startPair({ "rename-command": 'WAIT ""' })).primary.url,
  async denies() {
    const { primary } = await startPair();
    await primary.client().acl("SETUSER", "app", "on", ">secret", "~*", "+@all", "-wait");
    return signedIn(primary.url, "app:secret");
  },
};

test.each(["lacks", "denies"])(
  "a server with a replica that %s WAIT is refused on connecting, and works with replicas: 0",
  async (how) => {
    const redis = await WITHOUT_WAIT[how]();
    const refusal = { code: "DURABILITY", message: expect.stringMatching(/WAIT.*replicas: 0/) };
    expect(await failureOf(openFleet(redis))).toMatchObject(refusal);
    expect((await diagnose({ redis })).findings.filter(({ level }) => level === "failure")).toMatchObject([
      { check: "replicas", cure: expect.stringContaining("replicas: 0") },
    ]);

    const { producer, dispatcher } = await openFleet(redis, { replicas: 0 });
    await producer.enqueue(order("RO-1", "major"));
    expect(await drain(dispatcher)).toEqual(["RO-1"]);
    expect(await diagnose({ redis, replicas: 0 })).toMatchObject({ healthy: true });
  },
);

test.each([
  // ROLE takes no arguments either, and no script may run it.
  ["refuses TIME in a script", 'TIME ""\nrename-command ROLE TIME', /TIME, which ElastiCache Serverless.*not allowed/],
  ["lacks TIME", 'TIME ""', /does not let a script run .* TIME/],
  ["lacks Redis 7's script commands", 'EVAL_RO ""\nrename-command EVALSHA_RO ""', /use Redis 7.0 or later/],
])("connecting to a server that %s names that cause", async (_, renamed, cause) => {
  const { url } = await startRedis({ config: { "rename-command": renamed } });
  expect(await failureOf(openFleet(url))).toMatchObject({ code: "CONNECTION", message: expect.stringMatching(cause) });
});

test("a server with no replica has no need of WAIT", async () => {
  const { url } = await startRedis({ config: { "rename-command": 'WAIT ""' } });
  expect(await (await openFleet(url)).producer.enqueue(order("RO-1", "major"))).toMatchObject({ outcome: "created" });
});

test("BAYLINE_DURABILITY and BAYLINE_REPLICAS stand in for their flags, and a flag beats them", async () => {
  const { primary } = await startPair({ "rename-command": 'WAIT ""', appendfsync: "everysec" });
  const bayline = cli({ redis: primary.url });
  const env = { BAYLINE_DURABILITY: "relaxed", BAYLINE_REPLICAS: "0" };
  expect(await bayline.json("add RO-1 --vehicle T1 --band minor", { env })).toMatchObject({ outcome: "created" });
  expect((await bayline.run("list --durability strict", { env })).stderr).toContain("appendfsync");
  expect((await bayline.run("list --replicas 1", { env })).stderr).toContain("WAIT");
  for (const name of Object.keys(env)) {
    expect((await bayline.run("list", { env: { ...env, [name]: "some" } })).stderr).toContain(`${name} must be`);
  }
});
