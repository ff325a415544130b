import { expect, test } from "vitest";
import { cli } from "../support/cli.ts";
import { ADMIN_TOKEN, apiAt } from "../support/server.ts";

test("twenty 12 MB uploads at once are read or told to try again, by a service with a 256 MB heap", async () => {
  const env = { BAYLINE_TOKEN: ADMIN_TOKEN, NODE_OPTIONS: "--max-old-space-size=256" };
  const service = await cli().start("serve --port 0 --json", env);
  const api = apiAt((await service.waitForLine()).url, ADMIN_TOKEN);
  const rows = Array.from({ length: 12_000 }, (_, id) => `${id},T${id},minor,`.padEnd(999, "x"));
  const file = Buffer.from(["WO,Unit,Band,Notes", ...rows].join("\n")).toString("base64");
  const body = Buffer.from(JSON.stringify({ file }));
  const answers = await Promise.all(Array.from({ length: 20 }, () => api("POST /v1/files/import", body)));
  expect(new Set(answers.map(({ status }) => status))).toEqual(new Set([200, 429]));
  expect((await api("GET /v1/stats")).body.lanes.minor).toBe(12_000);
}, 120_000);
