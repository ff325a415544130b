import { execFile } from "node:child_process";
import { join, relative } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { bundle } from "../../scripts/bundle.mjs";
import { afterUse } from "../support/cleanup.ts";
import { CLI_ENTRY, cli } from "../support/cli.ts";
import { order, waitFor } from "../support/index.ts";
import { scratchDir } from "../support/scratch.ts";
import { apiAt } from "../support/server.ts";
import { openStream, startReceiver } from "./kit.ts";

const signIn = (url, link) => apiAt(url)("POST /v1/session", { code: link.trim().split("#code=")[1] });

test("the first run prints a sign-in link and no token, listens on loopback, logs no secret, and stops on SIGTERM", async () => {
  const bayline = cli();
  const server = await bayline.start("serve --port 0", { BAYLINE_TOKEN: "", BAYLINE_LOG_LEVEL: "trace" });
  const [link, url] = await waitFor(() => /(http:\/\/127\.0\.0\.1:\d+)\/#code=\S+/.exec(server.stdout), "the link");
  const { session, ...who } = (await signIn(url, link)).body;
  expect(who).toMatchObject({ name: "owner", role: "admin" });

  const token = (await bayline.run("token create dock --role Shop --site reno --site ely")).stdout.trim();
  const dock = apiAt(url, token);
  expect((await dock("GET /v1/session")).body).toMatchObject({ name: "dock", role: "shop", sites: ["reno", "ely"] });
  await dock("POST /v1/orders", order("a", "minor"));
  await waitFor(async () => (await dock("GET /v1/stats")).body.sweptAt, "the scheduler inside");
  for (const path of [`/v1/stats?token=${token}`, `/${token}`, `/v1/orders/${token}`, `/%/${session}`])
    await dock(`GET ${path}`);
  expect((await apiAt(url)("POST /v1/session", Buffer.from(`{"token": ${token}}`))).text).not.toContain("bl_");
  expect((await signIn(url, (await bayline.run(`token link dock --url ${url}`)).stdout)).body.name).toBe("dock");
  expect(await bayline.json("token list")).toEqual([
    { name: "owner", role: "admin", sites: null, createdAt: expect.any(String) },
    { name: "dock", role: "shop", sites: ["reno", "ely"], createdAt: expect.any(String) },
  ]);

  const later = await bayline.start("serve --port 0 --json", { BAYLINE_TOKEN: "" });
  expect((await later.waitForLine()).link).toBeNull();
  await bayline.json("token revoke dock");
  expect((await dock("GET /v1/session")).status).toBe(401);

  const stream = await openStream(url, session);
  expect(await server.kill("SIGTERM")).toEqual({ code: 0, signal: null });
  await stream.ended;
  expect(server.stderr).toContain('"route":"/v1/orders/:subject"');
  expect(server.stderr).not.toContain("bl_");
  expect(server.stdout.match(/bl_[a-z]+/g)).toEqual(["bl_code"]);
});

test("BAYLINE_TOKEN is an admin's, and the server delivers a webhook that the command added", async () => {
  const bayline = cli();
  const receiver = await startReceiver();
  receiver.answer = (response) => response.writeHead(500).end();
  const added = await bayline.run(
    `webhook add pager ${receiver.url}/hidden --event enqueued --band critical --with-order`,
  );
  expect(added.stdout).toMatch(/^whsec_\S+\n$/);
  const server = await bayline.start("serve --port 0 --link --json", { BAYLINE_TOKEN: "a-token" });
  const { url, link } = await server.waitForLine();
  expect((await signIn(url, link)).body.name).toBe("BAYLINE_TOKEN");
  const api = apiAt(url as string, "a-token");
  expect((await api("GET /v1/tokens")).body).toEqual({ tokens: [] });
  await api("POST /v1/orders", [order("routine", "minor"), order("urgent", "critical")]);
  await waitFor(() => server.stderr.includes("a delivery failed"), "a failure");
  expect(receiver.received[0].event).toMatchObject({ order: { orderId: "urgent" } });
  const taken = await bayline.run(`serve --port ${new URL(url as string).port}`);
  expect([taken.code, taken.stderr]).toEqual([
    1,
    expect.stringMatching(/^error: --port can't be listened on.*EADDRINUSE/),
  ]);
  // A delivery is not listed while it is being tried again.
  const failures = await waitFor(
    async () => /.*urgent.*/.exec((await bayline.run("webhook failures pager")).stdout),
    "the failure to be listed",
  );
  expect(failures[0]).toMatch(/enqueued +urgent +\d+ +retrying +HTTP 500/);
  await server.kill("SIGTERM");
  expect(server.stderr).not.toMatch(/hidden|whsec_|a-token/);
});

/** Types a printed command into a new shell, which has none of the service's variables, in another folder. */
async function paste(command: string): Promise<string> {
  const env = {
    PATH: process.env.PATH,
    XDG_DATA_HOME: scratchDir(),
    NODE: process.execPath,
    CLI: await bundle(CLI_ENTRY),
  };
  const script = `bayline() { "$NODE" "$CLI" "$@"; }; ${command}`;
  return (await promisify(execFile)("sh", ["-c", script], { env, cwd: scratchDir() })).stdout;
}

test("the commands that the service, its sign-in page and an error name work as printed, from any shell", async () => {
  const bayline = cli({ redis: "" });
  const data = ["--data", relative(".", join(scratchDir(), "the shop's data"))];
  afterUse(() => bayline.run(["stop", ...data]));
  const early = await bayline.run(["token", "link", ...data]);
  expect([early.code, early.stderr]).toEqual([1, expect.stringMatching(/never been served.*--data/)]);
  await bayline.json(["token", "create", "wall", "--role", "viewer", ...data]);

  const server = await bayline.start(["serve", "--port", "0", ...data], { BAYLINE_TOKEN: "" });
  await waitFor(() => server.stdout.includes("program's token"), "the service");
  const [url] = /http:\S+/.exec(server.stdout);
  const [forLink, forToken] = server.stdout.match(/bayline token .*/g);
  expect((await apiAt(url)("POST /v1/session/help")).body.command).toBe(forLink);
  const link = await paste(forLink);
  expect(link).toContain(`${url}/#code=`);
  expect((await signIn(url, link)).body).toMatchObject({ name: "owner", role: "admin" });
  const token = await paste(forToken.replace("NAME --role ROLE", "dock --role shop"));
  expect((await apiAt(url, token.trim())("GET /v1/session")).body.name).toBe("dock");
  const { stderr } = await bayline.run(["token", "revoke", "dick", "--queue", bayline.queue, ...data]);
  expect(await paste(/`(.*)`/.exec(stderr)[1])).toContain("dock");
  await server.kill("SIGTERM");
});

test("behind a proxy, links lead to its address, and strangers are told nothing of the machine", async () => {
  const bayline = cli();
  const env = { npm_lifecycle_event: "npx", npm_lifecycle_script: "'bayline'" };
  const server = await bayline.start("serve --port 0 --url https://shop.example/board/", env);
  await waitFor(() => server.stdout.includes("program's token") && server.stderr.includes("started"), "the service");
  expect(server.stdout).toContain(`: npx bayline token link --redis "$BAYLINE_REDIS_URL" --queue ${bayline.queue}\n`);
  expect((await bayline.json("token link")).link).toMatch(/^https:\/\/shop.example\/board\/#code=/);
  const [url] = /http:\/\/[\d.:]+/.exec(server.stderr);
  expect((await apiAt(url)("POST /v1/session/help")).body).toEqual({ command: null });
});
