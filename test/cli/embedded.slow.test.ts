import { once } from "node:events";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { findRedis, isPortFree, stopEmbedded } from "../../packages/embedded/src/index.ts";
import { cli } from "../support/cli.ts";
import { scratchDir, waitFor } from "../support/index.ts";

/**
 * Commands on an embedded Redis of their own. A server that starts while the disk is "full" can write no log, or with
 * `keepsLog` only that, and can't grow a file past 8 KiB.
 */
async function embeddedShop() {
  const [dataDir, tools] = [scratchDir(), scratchDir()];
  onTestFinished(() => stopEmbedded({ dataDir }));
  const { command, env: redisEnv } = await findRedis();
  const [wrapper, full, pids] = ["redis-server", "full", "pids"].map((name) => join(tools, name));
  const script = `[ "$1" = --version ] || { echo $$ >>${pids}; [ ! -e ${full} ] || . ${full}; }\nexec ${command} "$@"`;
  writeFileSync(wrapper, `#!/bin/sh\n${script}\n`, { mode: 0o700 });
  const env = { BAYLINE_REDIS_SERVER: wrapper, LD_LIBRARY_PATH: redisEnv.LD_LIBRARY_PATH };
  const bayline = cli({ redis: "" });
  const started = () => readFileSync(pids, "utf8").trim().split("\n").map(Number);
  return {
    dataDir,
    started,
    run: (line) => bayline.run(`${line} --data ${dataDir}`, { env }),
    json: (line) => bayline.json(`${line} --data ${dataDir}`, { env }),
    async start(line) {
      const service = await bayline.start(`${line} --data ${dataDir}`, env);
      await waitFor(() => service.stderr.includes('"started"'), "the service to start");
      return service;
    },
    port: () => JSON.parse(readFileSync(join(dataDir, "bayline-redis", "address.json"), "utf8")).port,
    crash: () => process.kill(started().at(-1), "SIGKILL"),
    fillDisk: ({ keepsLog }) => writeFileSync(full, keepsLog ? "trap '' XFSZ; ulimit -f 16" : "exec >/dev/full 2>&1"),
    freeDisk: () => rmSync(full),
  };
}

const LONG_ORDER = `add RO-2 --vehicle T2 --band minor --order-data {"text":"${"x".repeat(20_000)}"}`;

test.each(["serve --port 0", "assign", "scheduler"])(
  "%s starts the embedded Redis again after a crash",
  async (line) => {
    const shop = await embeddedShop();
    const service = await shop.start(line);
    shop.crash();
    await waitFor(async () => shop.started().length === 2 && !(await isPortFree(shop.port())), "a second server");
    expect(service.stderr).toContain("has crashed");
    expect(await service.kill("SIGTERM")).toEqual({ code: 0, signal: null });
  },
);

test("a running service does not undo stop, and carries on once a command starts the server", async () => {
  const shop = await embeddedShop();
  await shop.json("roster add m-1 --site reno");
  const service = await shop.start("assign");
  expect(await shop.json("stop")).toMatchObject({ stopped: true });
  await waitFor(() => service.stderr.includes("ECONNREFUSED"), "the service to give up a call", 60_000);
  expect(shop.started()).toHaveLength(1);
  await shop.json("add RO-1 --vehicle T1 --band minor");
  await waitFor(() => service.stderr.includes('"assigned"'), "an assignment");
});

test("a service ends, and says why, when another program has taken the server's port", async () => {
  const shop = await embeddedShop();
  const service = await shop.start("scheduler");
  process.kill(service.pid, "SIGSTOP");
  shop.crash();
  await waitFor(() => isPortFree(shop.port()), "the server to die");
  const other = createServer((socket) => socket.destroy()).listen(shop.port(), "127.0.0.1");
  onTestFinished(() => void other.close());
  await once(other, "listening");
  process.kill(service.pid, "SIGCONT");
  expect((await service.exit).code).toBe(3);
  expect(service.stderr).toContain("has moved");
});

test("list works though the server can't write its log", async () => {
  const shop = await embeddedShop();
  await shop.json("add RO-1 --vehicle T1 --band minor");
  await shop.json("stop");
  shop.fillDisk({ keepsLog: false });
  expect(await shop.json("list")).toMatchObject([{ orderId: "RO-1" }]);
});

test("a write that the disk has no room for names the disk, and loses no earlier order", async () => {
  const shop = await embeddedShop();
  shop.fillDisk({ keepsLog: true });
  await shop.json("add RO-1 --vehicle T1 --band minor");
  const { code, json } = await shop.run(`${LONG_ORDER} --json`);
  expect([code, json.error.code]).toEqual([3, "DURABILITY"]);
  expect(json.error.message).toContain(`The disk that holds ${shop.dataDir}`);
  shop.freeDisk();
  expect(await shop.json("list")).toMatchObject([{ orderId: "RO-1" }]);
});

test("a service names a full disk, and starts the server once there is room", async () => {
  const shop = await embeddedShop();
  shop.fillDisk({ keepsLog: true });
  const service = await shop.start("assign");
  shop.freeDisk();
  await shop.run(LONG_ORDER);
  await waitFor(() => service.stderr.includes("The disk that holds"), "the error");
  await waitFor(() => shop.started().length === 2, "a second server");
});
