import { expect, test } from "vitest";
import { cli } from "../support/cli.ts";
import { ADMIN_TOKEN, apiAt } from "../support/server.ts";

// The other tests of uploads run the service from its source, where the reader's thread loads other files.
test("the built command reads an uploaded file", async () => {
  const service = await cli().start("serve --port 0 --json", { BAYLINE_TOKEN: ADMIN_TOKEN });
  const api = apiAt((await service.waitForLine()).url, ADMIN_TOKEN);
  const file = Buffer.from("id,vehicle,severity\nRO-1,T-7,minor\n").toString("base64");
  expect((await api("POST /v1/files/import", { file })).body.result.outcomes.created).toBe(1);
});
