import { execFileSync } from "node:child_process";
import { cpSync, existsSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { scratchDir, sharedRedisUrl, uniqueQueueName } from "../support/index.ts";

const root = fileURLToPath(new URL("../..", import.meta.url));
const MINUTES_10 = 600_000;

const CONSUMER = `
import { connect, Dispatcher, type Order, Producer } from "bayline";

declare const console: { log(value: unknown): void };
const queue = await connect({ redis: "URL", queue: "QUEUE" });
const producer = new Producer(queue);
await producer.enqueue({ orderId: "RO-1", vehicle: "00601", severityBand: "major" });
// @ts-expect-error: the types are real, and not \`any\`
await producer.enqueueMany([{ orderId: "RO-2", vehicle: "00601", severityBand: "urgent" }]);
const order: Order | undefined = (await new Dispatcher(queue).claim())?.order;
console.log(order?.orderId);
await queue.close();
`;

/** As from a user's own shell: npm's variables for this test run would otherwise steer the npm under test. */
function run(cwd, command, args, more = {}) {
  const own = Object.entries(process.env).filter(
    ([name]) =>
      !/^(npm_(config_local_prefix|package|lifecycle)|INIT_CWD|NODE_PATH|BAYLINE_(REDIS_URL|QUEUE))/.test(name),
  );
  return execFileSync(command, args, {
    cwd,
    env: { ...Object.fromEntries(own), ...more },
    encoding: "utf8",
    stdio: "pipe",
  });
}

/** A repository of the working tree as it is now, committed or not. */
function freshClone() {
  const clone = scratchDir();
  const files = run(root, "git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"]).split("\0");
  for (const file of files.filter((name) => name && existsSync(join(root, name))))
    cpSync(join(root, file), join(clone, file));
  run(clone, "git", ["init"]);
  run(clone, "git", ["add", "."]);
  run(clone, "git", ["-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-m", "Snapshot"]);
  return clone;
}

function expectToWorkFrom(source) {
  const app = scratchDir();
  writeFileSync(join(app, "package.json"), JSON.stringify({ name: "app", private: true, type: "module" }));
  run(app, "npm", ["install", "--no-audit", "--no-fund", source]);
  const demo = JSON.parse(run(app, join(app, "node_modules", ".bin", "bayline"), ["demo", "--json"]));
  expect(demo).toMatchObject({ finished: true, scenes: { drain: { doubled: 0 } } });

  writeFileSync(join(app, "app.ts"), CONSUMER.replace("URL", sharedRedisUrl()).replace("QUEUE", uniqueQueueName()));
  const tsc = join(root, "node_modules", "typescript", "bin", "tsc");
  run(app, process.execPath, [tsc, "--strict", "--module", "nodenext", "--target", "es2022", "app.ts"]);
  expect(run(app, process.execPath, ["app.js"])).toBe("RO-1\n");
}

test("a fresh clone runs the demo and any command, and its tarball installs with its types", {
  timeout: MINUTES_10,
}, () => {
  const clone = freshClone();
  expect(run(clone, "npm", ["start"])).toContain("The demo's Redis and its data are gone");
  const queue = { BAYLINE_REDIS_URL: sharedRedisUrl(), BAYLINE_QUEUE: uniqueQueueName() };
  expect(run(clone, "npm", ["start", "--silent", "--", "list", "--json"], queue)).toBe("[]\n");
  expect(run(clone, "git", ["status", "--porcelain"])).toBe("");
  run(clone, "npm", ["pack"]);
  expectToWorkFrom(
    join(
      clone,
      readdirSync(clone).find((name) => name.endsWith(".tgz")),
    ),
  );
});

test("it installs from a git URL, with its types", { timeout: MINUTES_10 }, () => {
  expectToWorkFrom(`git+file://${freshClone()}`);
});
