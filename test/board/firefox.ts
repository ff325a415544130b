// Drives a stock Firefox by its own protocol, Marionette. Playwright needs commands that Debian's build lacks.
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { connect, type Socket } from "node:net";
import { join } from "node:path";
import { spawnLeashed } from "../../packages/embedded/src/index.ts";
import { afterUse } from "../support/cleanup.ts";
import { reservePort } from "../support/ports.ts";
import { scratchDir } from "../support/scratch.ts";
import { waitFor } from "../support/wait.ts";

const OFF_THE_NETWORK = {
  // Whatever the browser itself wants to fetch, it can find no host but the test's own server.
  "network.dns.disabled": true,
  "network.trr.mode": 5,
  "network.proxy.type": 0,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "app.normandy.enabled": false,
  "browser.region.network.url": "",
  "browser.safebrowsing.malware.enabled": false,
  "browser.safebrowsing.phishing.enabled": false,
  "datareporting.policy.dataSubmissionEnabled": false,
  "dom.push.connection.enabled": false,
  "extensions.update.enabled": false,
  "media.gmp-manager.updateEnabled": false,
};

/** Each is its length in bytes, a colon, and JSON. */
async function* messagesOf(socket: Socket): AsyncGenerator<unknown[]> {
  let unread = "";
  for await (const chunk of socket.setEncoding("latin1")) {
    unread += chunk;
    const start = unread.indexOf(":") + 1;
    const end = start + Number.parseInt(unread, 10);
    if (start === 0 || unread.length < end) continue;
    yield JSON.parse(Buffer.from(unread.slice(start, end), "latin1").toString());
    unread = unread.slice(end);
  }
}

/** Sends one WebDriver command, such as "Navigate", and gives its value. */
export type Drive = (command: string, parameters?: object) => Promise<unknown>;

/** It ends with the test. A command that looks for an element waits for it. */
export async function startFirefox(): Promise<Drive> {
  const [home, port] = [scratchDir(), await reservePort()];
  const settings = Object.entries({ ...OFF_THE_NETWORK, "marionette.port": port });
  writeFileSync(
    join(home, "user.js"),
    settings.map(([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});\n`).join(""),
  );
  const firefox = spawnLeashed("firefox-esr", ["--headless", "--marionette", "--no-remote", "--profile", home], {
    env: { PATH: process.env.PATH, HOME: home, MOZ_CRASHREPORTER_DISABLE: "1" },
    stdio: ["ignore", "ignore", "ignore"],
  });
  afterUse(async () => firefox.kill("SIGKILL") && (await once(firefox, "exit")));
  const socket = await waitFor(() => {
    const tried = connect(port, "127.0.0.1");
    return once(tried, "connect").then(
      () => tried,
      () => undefined,
    );
  }, "Firefox");
  afterUse(() => socket.destroy());
  const messages = messagesOf(socket);
  // It speaks first.
  await messages.next();
  const drive: Drive = async (command, parameters = {}) => {
    const json = JSON.stringify([0, 1, `WebDriver:${command}`, parameters]);
    socket.write(`${Buffer.byteLength(json)}:${json}`);
    const [, , error, result] = (await messages.next()).value;
    if (error) throw new Error(`${command}: ${error.message}`);
    return result?.value;
  };
  await drive("NewSession", { timeouts: { implicit: 30_000 } });
  return drive;
}
