import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buffer, json } from "node:stream/consumers";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { afterUse } from "../support/cleanup.ts";
import { cli } from "../support/cli.ts";
import { reservePort } from "../support/ports.ts";
import { scratchDir } from "../support/scratch.ts";
import { lacks } from "../support/tools.ts";
import { waitFor } from "../support/wait.ts";
import { startCaddy } from "./caddy.ts";

const unit = readFileSync("deploy/bayline.service", "utf8");
const [, program, commandLine] = /^ExecStart=(\S+) (.*)/m.exec(unit);

test.skipIf(lacks("caddy"))(
  "the unit's command, behind Caddy, signs in, streams, takes a file and gives one",
  async () => {
    const bayline = cli({ redis: "" });
    afterUse(() => bayline.run("stop"));
    const port = await reservePort();
    const url = `https://localhost:${port}`;
    const service = await bayline.start(`${commandLine.replace("https://bayline.example.com", url)} --port 0`);
    const [, upstream] = await waitFor(() => /"url":"http:\/\/([\d.:]+)"/.exec(service.stderr), "the service");
    const send = await startCaddy(port, upstream);

    const [origin, code] = (await bayline.json("token link")).link.split("/#code=");
    expect(origin).toBe(url);
    const { session } = (await json(await send("POST /v1/session", {}, { code }))) as { session: string };
    const headers = { authorization: `Bearer ${session}`, "accept-encoding": "gzip" };
    const [cookie] = (await send("POST /v1/session/keep", headers)).resume().headers["set-cookie"][0].split(";");
    expect(await json(await send("POST /v1/session/recall", { cookie }))).toMatchObject({ session, name: "owner" });

    let streamed = "";
    const stream = await send("GET /v1/events", headers);
    stream.on("error", () => {}).on("data", (chunk) => (streamed += chunk));
    await waitFor(() => streamed.includes("event: ping"), "the first ping");
    const rows = Array.from({ length: 1200 }, (_, row) => `RO-${row},T-${row},minor,${"worn ".repeat(180)}out`);
    const file = Buffer.from(["orderId,vehicle,severityBand,summary", ...rows].join("\n")).toString("base64");
    expect((await send("POST /v1/files/import", headers, { file })).resume().statusCode).toBe(200);
    await waitFor(() => streamed.includes('"RO-1199"'), "the last order's event");

    const download = await send("GET /v1/export", headers);
    expect(download.headers).toMatchObject({
      "content-encoding": "gzip",
      "content-disposition": expect.stringContaining(".csv"),
    });
    expect(
      gunzipSync(await buffer(download))
        .toString()
        .match(/^RO-\d+,/gm),
    ).toHaveLength(rows.length);
    expect(await service.kill("SIGTERM")).toEqual({ code: 0, signal: null });
  },
);

test.skipIf(lacks("systemd-analyze"))("systemd finds nothing wrong with the unit", () => {
  function verify(text: string): string {
    const path = join(scratchDir(), "bayline.service");
    // It looks for the program, which is not installed here.
    writeFileSync(path, text.replace(program, process.execPath));
    const { status, stderr } = spawnSync("systemd-analyze", ["verify", path], { encoding: "utf8" });
    return `${status} ${stderr.split("\n").filter((line) => line.includes("bayline"))}`.trim();
  }
  expect(verify(unit)).toBe("0");
  expect(verify(unit.replace("Restart=always", "Restart=often"))).toContain("often");
});

test("the wrapper runs the unit's program, as its user and on its data", () => {
  const [user, variable] = [/^User=(.*)/m, /^Environment=(.*)/m].map((setting) => setting.exec(unit)[1]);
  const wrapper = readFileSync("deploy/bayline.sh", "utf8");
  expect(wrapper).toContain(`= ${user} ] || exec sudo --user=${user} --set-home --preserve-env "$0" "$@"`);
  expect(wrapper).toContain(`exec env ${variable} ${program} "$@"`);
});

test.skipIf(lacks("docker-compose"))("the compose file needs a password, and has the proxy only in its profile", () => {
  const noSettings = join(scratchDir(), ".env");
  writeFileSync(noSettings, "");
  const compose = (words: string, env = {}) =>
    spawnSync("docker-compose", ["--env-file", noSettings, ...words.split(" ")], {
      encoding: "utf8",
      env: { PATH: process.env.PATH, ...env },
    });
  const env = { REDIS_PASSWORD: "secret" };
  expect(compose("config -q").stderr).toContain("REDIS_PASSWORD");
  expect(compose("--profile https config -q", env)).toMatchObject({ status: 0 });
  expect(compose("--profile https config", env).stdout).toMatch(/ proxy:.*profiles:\s+- https/s);
});
