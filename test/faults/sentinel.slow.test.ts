import { connect } from "bayline";
import { expect, test } from "vitest";
import { cli } from "../support/cli.ts";
import {
  clientFor,
  drain,
  idsOf,
  order,
  type RedisServer,
  type SentinelGroup,
  startProxy,
  startRedis,
  startSentinel,
  waitFor,
} from "../support/index.ts";
import {
  addDocumentedUser,
  expectAllKept,
  failureOf,
  laidBare,
  openFleet,
  startEnqueuing,
  startServices,
} from "./kit.ts";

/** Long enough for an election that has to be held twice, by Sentinels that have first stood aside. */
const PATIENT = { timeoutMs: 60_000 };

async function failOver(group: SentinelGroup): Promise<RedisServer> {
  const old = await group.primary();
  await waitFor(() => group.sentinels[0]?.client().call("SENTINEL", "FAILOVER", group.name), "a failover to begin");
  return waitFor(async () => {
    const primary = await group.primary();
    return primary !== old && primary;
  }, "a new primary");
}

test("over TLS and as an ACL user, clients, idle workers and retention follow a killed primary, losing nothing", async () => {
  const group = await startSentinel({ replicas: 2, tls: true });
  const url = await addDocumentedUser(group.servers, group.url);
  const byUrl = await openFleet(url, PATIENT);
  const byClient = await openFleet(clientFor(url, { lazyConnect: true }), PATIENT);
  const expectServices = await startServices(byClient);
  const old = await group.primary();
  await expectServices(old);
  const load = startEnqueuing(byUrl);
  await load.more(100);
  await old.kill();
  const latecomer = await openFleet(url, PATIENT);
  await load.more(100);
  await load.stop();

  const primary = await group.primary();
  expect(load.failures).toEqual([]);
  expect(byUrl.queue.address).toBe(`127.0.0.1:${primary.port}`);
  await expectServices(primary);
  await expectAllKept(latecomer.queue, load.acknowledged);
});

test.each([1, 2])(
  "a planned failover under load with %d replicas loses nothing, even for a client that joins in the middle",
  async (replicas) => {
    const group = await startSentinel({ replicas });
    const fleet = await openFleet(group.url, PATIENT);
    const loads = [startEnqueuing(fleet)];
    await loads[0]?.more(100);
    const standbys = group.servers.slice(1).map((server) => server.client());
    const failingOver = failOver(group);
    await waitFor(
      async () => (await Promise.all(standbys.map((client) => client.role()))).some(([role]) => role === "master"),
      "a promotion",
    );
    loads.push(startEnqueuing(await openFleet(group.url, PATIENT), "joiner"));
    await failingOver;
    await group.settled();
    await Promise.all(loads.map((load) => load.more(100)));
    await Promise.all(loads.map((load) => load.stop()));
    expect(loads.flatMap(({ failures }) => failures)).toEqual([]);
    await expectAllKept(
      fleet.queue,
      loads.flatMap(({ acknowledged }) => acknowledged),
    );
  },
);

test("writes go on without one of two replicas, and clients leave a primary that freezes", async () => {
  const group = await startSentinel({ replicas: 2 });
  const [primary, replica] = group.servers as [RedisServer, RedisServer];
  const fleet = await openFleet(group.url, PATIENT);
  const expectServices = await startServices(fleet);
  const load = startEnqueuing(fleet);
  await load.more(50);
  replica.pause();
  await load.more(50);
  replica.resume();
  await group.settled();
  primary.pause();
  await load.more(50);
  await load.stop();
  expect(load.failures).toEqual([]);
  await expectServices(await group.primary());
  await expectAllKept(fleet.queue, load.acknowledged);
});

test("a reader leaves a replaced primary that still answers it", async () => {
  const group = await startSentinel({ replicas: 2 });
  const old = await group.primary();
  const url = await addDocumentedUser(group.servers, group.url);
  const reader = await openFleet(url);
  // Locked out, the Sentinels take the primary for dead and can't demote it.
  const admin = old.client();
  await admin.acl("SETUSER", "default", "off");
  await admin.client("KILL", "USER", "default");
  await waitFor(async () => {
    const named = await Promise.all(
      group.sentinels.map((one) => one.client().call("SENTINEL", "get-master-addr-by-name", group.name)),
    );
    return named.every((address) => (address as string[])[1] !== String(old.port));
  }, "a new primary");
  await (await openFleet(url, PATIENT)).producer.enqueue(order("RO-1", "major"));
  await waitFor(() => reader.queue.get("RO-1"), "the reader to move");
  expect((await admin.role())[0]).toBe("master");
});

test("one Sentinel that names another primary is outvoted, though it is first in the URL", async () => {
  const group = await startSentinel();
  const stale = await startRedis({ config: { requirepass: group.password } });
  const config = { requirepass: group.sentinelPassword, "sentinel monitor": `${group.name} 127.0.0.1 ${stale.port} 2` };
  const dissenter = await startRedis({ sentinel: true, config });
  const { queue, producer } = await openFleet(group.url.replace("@", `@127.0.0.1:${dissenter.port},`));
  await producer.enqueue(order("RO-1", "major"));
  expect(queue.address).toBe(`127.0.0.1:${(await group.primary()).port}`);
});

test("the command line works through Sentinel, with Sentinels down, and mistakes in the URL are named", async () => {
  const group = await startSentinel();
  const command = cli({ redis: group.url, queue: "fleet" });
  await command.json("add RO-1 --vehicle 601 --band minor");
  const sentinel = `redis://:${group.sentinelPassword}@127.0.0.1:${group.sentinels[0]?.port}`;
  for (const [redis, advice] of [
    [group.url.replace(`/${group.name}?`, "/misspelt?"), "no primary by the name given"],
    [`${group.url}x`, "refused the user name or password"],
    [group.url.replace("@", "x@"), "refused the user name or password"],
    [sentinel, "is a Sentinel"],
  ] as const) {
    const error = await failureOf(connect({ redis }));
    expect(error).toMatchObject({ code: "CONNECTION", message: expect.stringContaining(advice) });
    for (const secret of [group.password, group.sentinelPassword]) expect(laidBare(error)).not.toContain(secret);
  }

  await group.sentinels[0]?.kill();
  group.sentinels[1]?.pause();
  await command.json("add RO-2 --vehicle 602 --band critical");
  expect(idsOf(await command.json("list"))).toEqual(["RO-2", "RO-1"]);
});

test("a client's natMap is followed, and the documented rights are enough at the Sentinels", async () => {
  const group = await startSentinel();
  const { port } = await group.primary();
  const proxy = await startProxy(port);
  for (const sentinel of group.sentinels) {
    await sentinel
      .client()
      .acl("SETUSER", "finder", "on", ">a+b", "+sentinel|get-master-addr-by-name", "+sentinel|master");
  }
  const url = group.url.replace(/\?.*/, "?sentinelUsername=finder&sentinelPassword=a+b");
  await (await openFleet(url)).producer.enqueue(order("RO-1", "minor"));
  const natMap = { [`127.0.0.1:${port}`]: { host: "127.0.0.1", port: proxy.port } };
  const { queue, dispatcher } = await openFleet(clientFor(group.url, { natMap, lazyConnect: true }));
  expect(queue.address).toBe(`127.0.0.1:${proxy.port}`);
  expect(await drain(dispatcher)).toEqual(["RO-1"]);
});
