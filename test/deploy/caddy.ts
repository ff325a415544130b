import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import type { IncomingMessage } from "node:http";
import { request } from "node:https";
import { join, resolve } from "node:path";
import { expect } from "vitest";
import { spawnLeashed } from "../../packages/embedded/src/index.ts";
import { afterUse } from "../support/cleanup.ts";
import { scratchDir } from "../support/scratch.ts";
import { waitFor } from "../support/wait.ts";

/** Loopback only, with certificates from an authority of its own that the machine is never told to trust. */
const CONFINED = `{
	admin off
	local_certs
	skip_install_trust
	ocsp_stapling off
	auto_https disable_redirects
	default_bind 127.0.0.1
	# HTTP/3 would need the UDP port, by which the test has reserved the number.
	servers {
		protocols h1 h2
	}
}
import ${resolve("deploy/Caddyfile")}
`;

/** Sends "POST /v1/session", say, over HTTPS, and gives the answer as it begins to arrive. */
export type Send = (line: string, headers?: Record<string, string>, body?: unknown) => Promise<IncomingMessage>;

/** Runs the shipped Caddyfile at https://localhost:`port` until the test ends. */
export async function startCaddy(port: number, upstream: string): Promise<Send> {
  const home = scratchDir();
  const env = {
    PATH: process.env.PATH,
    HOME: home,
    BAYLINE_URL: `https://localhost:${port}`,
    BAYLINE_UPSTREAM: upstream,
  };
  writeFileSync(join(home, "Caddyfile"), CONFINED);
  // Looked at before anything runs, so that no edit of the shipped file can send a test outside.
  const { admin, apps } = JSON.parse(execFileSync("caddy", ["adapt"], { cwd: home, env, stdio: "pipe" }).toString());
  expect(admin).toEqual({ disabled: true });
  expect(Object.values(apps.http.servers)).toMatchObject([{ listen: [`127.0.0.1:${port}`] }]);
  expect(apps.tls.automation.policies).toMatchObject([{ issuers: [{ module: "internal" }] }]);
  expect(apps.pki.certificate_authorities.local.install_trust).toBe(false);

  const caddy = spawnLeashed("caddy", ["run"], { cwd: home, env, stdio: ["ignore", "ignore", "ignore"] });
  afterUse(async () => caddy.kill("SIGKILL") && (await once(caddy, "exit")));
  const send: Send = async (line, headers = {}, body?: unknown) => {
    const [method, path] = line.split(" ");
    const ca = readFileSync(join(home, ".local/share/caddy/pki/authorities/local/root.crt"));
    const sent = request({
      host: "127.0.0.1",
      port,
      ca,
      method,
      path,
      headers: { host: `localhost:${port}`, ...headers },
    });
    return (await once(sent.end(JSON.stringify(body)), "response"))[0];
  };
  await waitFor(
    () =>
      send("GET /healthz").then(
        (answer) => answer.resume(),
        () => false,
      ),
    "Caddy",
  );
  return send;
}
