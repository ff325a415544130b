// Runs a task on a bare clone, with only Node and npm: installs the workspace with the pinned pnpm, then runs it.
import { spawn } from "node:child_process";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));
const [task, ...args] = process.argv.slice(2);

// During a global install npm exports these, and npx would then look for pnpm in the wrong place.
const { npm_config_global: _global, npm_config_prefix: _prefix, ...env } = process.env;
env.PATH = `${join(root, "node_modules", ".bin")}${delimiter}${env.PATH}`;

/** Runs a command to its end, and exits with its status if it fails. */
async function run(command, commandArgs, { cwd = root, stdio = "inherit" } = {}) {
  const child = spawn(command, commandArgs, { cwd, env, stdio });
  // The terminal sends Ctrl-C to the child too, which then decides when to end.
  process.removeAllListeners("SIGINT").on("SIGINT", () => {});
  process.removeAllListeners("SIGTERM").on("SIGTERM", () => child.kill("SIGTERM"));
  const status = await new Promise((resolve, reject) => child.on("exit", resolve).on("error", reject));
  if (status !== 0) process.exit(status ?? 1);
}

/** Set-up talks on standard error, so that standard output holds only the task's own result. */
const setUp = { stdio: ["ignore", 2, 2] };

function modifiedAt(path) {
  return existsSync(join(root, path)) ? statSync(join(root, path)).mtimeMs : 0;
}

async function install() {
  const stamp = join(root, "node_modules", ".installed-lockfile");
  const lockfile = readFileSync(join(root, "pnpm-lock.yaml"), "utf8");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === lockfile) return;
  const { packageManager } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  const flags = ["--frozen-lockfile", "--ignore-scripts", "--prod=false", "--config.confirmModulesPurge=false"];
  await run("npx", ["--yes", packageManager, "install", ...flags], setUp);
  writeFileSync(stamp, lockfile);
}

async function build() {
  await runProgram("scripts/link-lua.ts");
  // Through its API, since its command greets Node 20, which Bayline supports, with a warning to upgrade.
  const program = 'await (await import("tsdown")).build({ logLevel: "warn" })';
  await run(process.execPath, ["--input-type=module", "--eval", program], setUp);
}

function isBuilt() {
  const folders = ["src", ...readdirSync(join(root, "packages")).map((name) => join("packages", name, "src"))];
  const sources = folders.flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true }).map((file) => join(folder, file)),
  );
  const builtAt = modifiedAt("dist/bayline.mjs");
  return [...sources, "pnpm-lock.yaml"].every((source) => modifiedAt(source) < builtAt);
}

async function runProgram(entry, programArgs = []) {
  const { bundle } = await import("./bundle.mjs");
  await run(process.execPath, [await bundle(entry), ...programArgs]);
}

const tasks = {
  build,
  async start() {
    if (!isBuilt()) await build();
    const cwd = process.env.INIT_CWD ?? process.cwd();
    await run(process.execPath, [join(root, "dist", "bayline.mjs"), ...(args.length > 0 ? args : ["demo"])], { cwd });
  },
  /** Runs a TypeScript program: `node scripts/run.mjs program scripts/bench/main.ts [its arguments]`. */
  program: () => runProgram(args[0], args.slice(1)),
  test: () => run("vitest", ["run", ...args]),
  chaos: () => runProgram("scripts/chaos/main.ts", args),
  /** The `*.slow.test.ts` files, or those of them that the arguments name; with none, the store's suite on a Cluster too. */
  async "test:slow"() {
    await run("vitest", ["run", "--mode", "slow", ...args]);
    if (args.length > 0) return;
    env.BAYLINE_TEST_TOPOLOGY = "cluster";
    for (const mode of ["test", "slow"]) await run("vitest", ["run", "--mode", mode, "test/library/", "test/model/"]);
  },
  async lint() {
    await run("biome", ["check", "--error-on-warnings", ...args]);
    await runProgram("scripts/lint-lua.ts");
  },
  async typecheck() {
    for (const project of [".", "packages/board"]) await run("tsc", ["-p", project]);
  },
};

await install();
await tasks[task]();
