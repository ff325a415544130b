import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CLI_ENTRY } from "../support/cli.ts";
import { bundle, openQueue, scratchDir, sharedRedisUrl } from "../support/index.ts";

const page = readFileSync(new URL("../../docs/sync.md", import.meta.url), "utf8");
const blockOf = (language) => new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, "s").exec(page)[1];

test("the page's crontab line, with its mapping, follows an export from one night to the next", async () => {
  const { queue } = await openQueue({ clock: undefined });
  const home = scratchDir();
  mkdirSync(join(home, "fleet"));
  writeFileSync(join(home, "fleet", "mapping.json"), blockOf("json"));
  const [, command] = /\* \* \* (.*)/.exec(blockOf("crontab"));
  const script = `bayline() { "${process.execPath}" "${await bundle(CLI_ENTRY)}" "$@"; }; ${command}`;
  function night(...rows) {
    writeFileSync(
      join(home, "fleet", "orders.csv"),
      ["WO,Unit,Severity,Opened,WO Status,Finished,Tech", ...rows].join("\n"),
    );
    const env = { BAYLINE_REDIS_URL: sharedRedisUrl(), BAYLINE_QUEUE: queue.name };
    const { status, stderr } = spawnSync("/bin/sh", ["-c", script], { env, cwd: home, encoding: "utf8" });
    expect(status, stderr).toBe(0);
  }
  night("1,T7,major,2025-01-06,APPR,,", "2,T9,minor,2025-01-06,APPR,,");
  night("1,T7,major,2025-01-06,COMP,2025-01-07 15:00,Dana", "2,T9,minor,2025-01-06,WMATL,,");
  expect(await queue.get("1")).toMatchObject({
    state: "completed",
    closedAt: "2025-01-07T21:00:00.000Z",
    closedBy: "Dana",
  });
  expect((await queue.get("2")).deferredFor).toBe("hold");
  expect(readFileSync(join(home, "fleet", "sync.log"), "utf8")).toContain("0 added, 2 changed");
});
