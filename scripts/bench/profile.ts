// Where the time of an order goes, from Redis's own accounts.

import { ordersFrom } from "./orders.ts";
import { figure, median, table } from "./report.ts";
import type { BenchServer } from "./server.ts";
import { inThousands, type Settings, takeTurns, WORK } from "./versus.ts";

const COLUMNS = [
  "elapsed",
  "Node CPU",
  "Redis CPU",
  "of which: commands",
  "Lua",
  "network and AOF",
  "commands run",
  "AOF bytes",
] as const;
type Profile = Record<(typeof COLUMNS)[number], number>;

async function aofBytes(server: BenchServer): Promise<number> {
  return Number(/aof_current_size:(\d+)/.exec(await server.admin.info("persistence"))?.[1]);
}

/** A script's time includes that of the commands that it runs, so what is left is Lua's. */
async function profileOf(server: BenchServer, work: () => Promise<unknown>): Promise<Profile> {
  const written = await aofBytes(server);
  await server.admin.config("RESETSTAT");
  const before = process.cpuUsage();
  const { seconds, redisSeconds } = await server.costOf(work);
  const { user, system } = process.cpuUsage(before);
  const stats = await server.admin.info("commandstats");
  let [scripts, commands, run] = [0, 0, 0];
  for (const [, name = "", calls, microseconds] of stats.matchAll(/cmdstat_(\w+):calls=(\d+),usec=(\d+)/g)) {
    if (name.startsWith("eval")) scripts += Number(microseconds);
    else [commands, run] = [commands + Number(microseconds), run + Number(calls)];
  }
  return {
    elapsed: seconds * 1e6,
    "Node CPU": user + system,
    "Redis CPU": redisSeconds * 1e6,
    "of which: commands": commands,
    Lua: Math.max(0, scripts - commands),
    "network and AOF": redisSeconds * 1e6 - Math.max(scripts, commands),
    "commands run": run,
    "AOF bytes": (await aofBytes(server)) - written,
  };
}

/** Redis times commands by the clock, not by its CPU, so the split holds only on a quiet machine. */
export async function profileWork(server: BenchServer, settings: Settings): Promise<void> {
  const printRow = table("For each order: µs, and what Redis does", ["work", "peer", ...COLUMNS]);
  const peers = settings.peers.filter((name) => name === "Bayline" || name === "BullMQ");
  for (const work of WORK.filter(({ name }) => /^(enqueue|process)/.test(name))) {
    if (!settings.rows.test(work.name)) continue;
    const count = Math.ceil(work.count * settings.size);
    const profiles = await takeTurns(server, { ...settings, peers }, "everysec", async (peer) => {
      const orders = ordersFrom(0, count);
      if (work.filled) await inThousands(orders, peer.enqueueMany);
      return profileOf(server, async () => work.run(peer, orders));
    });
    for (const name of peers) {
      const rounds = profiles.get(name) ?? [];
      const cells = COLUMNS.map((column) => median(rounds.map((round) => round[column])));
      printRow(work.name, name, ...cells.map((total) => figure(total / count)));
    }
  }
}
