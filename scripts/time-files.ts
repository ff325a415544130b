// npm run bench:files [-- --only import,simulate,plan,call-ins --rows 1000000 --orders FILE --mapping FILE --against FILE]
// Times the built command on the files behind the figures in docs/performance.md.
// `--against` is the bayline.mjs of another release, whose import, sync and what-if are timed too.
import { execFile } from "node:child_process";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs, promisify } from "node:util";
import { DAY, parseOrder, type Report, toIso } from "../packages/core/src/index.ts";
import { readOrders } from "../packages/intake/src/index.ts";
import type { Arrival } from "../packages/simulate/src/index.ts";
import { measureCallIns } from "./bench/call-ins.ts";
import { median, ratio, table } from "./bench/report.ts";

const { values } = parseArgs({
  options: {
    only: { type: "string", default: "import,simulate,plan,call-ins" },
    rows: { type: "string", default: "1000000" },
    orders: { type: "string" },
    mapping: { type: "string" },
    against: { type: "string" },
  },
});
const BAYLINE = fileURLToPath(new URL("../dist/bayline.mjs", import.meta.url));
const folder = await mkdtemp(join(tmpdir(), "bayline-time-files-"));

/** In seconds. */
interface Times {
  wall: number;
  cpu: number;
}

/** The shell counts the CPU of every Redis that the command starts and ends. */
async function timeProgram(program: string, args: string[]): Promise<Times> {
  const script = 'TIMEFORMAT="%R %U %S"; time "$@" > /dev/null';
  const words = ["-c", script, "bash", process.execPath, program, ...args, "--data", join(folder, "data")];
  const { stderr } = await promisify(execFile)("bash", words, { env: { ...process.env, LC_ALL: "C" } });
  const [wall, user, system] = stderr.trim().split(/\s/).slice(-3).map(Number) as [number, number, number];
  return { wall, cpu: user + system };
}

function cells(times: Times | undefined): string[] {
  return times ? [`${times.wall.toFixed(1)} s`, `${times.cpu.toFixed(1)} s`] : ["", ""];
}

async function time(...args: string[]): Promise<string[]> {
  return cells(await timeProgram(BAYLINE, args));
}

async function emptyRedis(): Promise<void> {
  await time("stop");
  await rm(join(folder, "data"), { recursive: true, force: true });
}

/** Orders at 22 sites over 190 days, each with its own time and length. */
async function writeOrders(rows: number): Promise<string> {
  const lines = Array.from({ length: rows }, (_, n) => {
    const reported = new Date(Date.UTC(2024, 0, 1) + (n / rows) * 190 * 86_400_000).toISOString().slice(0, 19);
    const unit = String(n % 5000).padStart(5, "0");
    return `RO-${n},${unit},${(n * 37) % 101},${reported},site-${n % 22},${30 + ((n * 53) % 211)},Brake line leaks,${n * 3}`;
  });
  const path = join(folder, `${rows}.csv`);
  await writeFile(path, `id,unit,score,reported,site,est minutes,summary,odometer\n${lines.join("\n")}\n`);
  return path;
}

const IMPORT_STEPS = ["import --dry-run", "import", "sync"];
/** A slow moment of the disk can add a second to any one of them. */
const ROUNDS = 7;

/** The time of each step, on a Redis that starts empty. */
async function timeImportSteps(program: string, path: string): Promise<Times[]> {
  // Starts the embedded Redis, so that no figure includes that.
  await timeProgram(program, ["list"]);
  const times: Times[] = [];
  for (const step of IMPORT_STEPS)
    times.push(await timeProgram(program, [...step.split(" "), path, "--timezone", "UTC"]));
  await emptyRedis();
  return times;
}

/** The releases take turns, and each figure is the median of its rounds. */
async function timeImports(): Promise<void> {
  const printRow = table("Import", [
    "rows",
    "step",
    "wall",
    "CPU without Redis",
    "the other release, wall",
    "CPU",
    "wall, to the other's",
  ]);
  await emptyRedis();
  for (const rows of [Number(values.rows) / 10, Number(values.rows)]) {
    const path = await writeOrders(rows);
    const [own, other]: [Times[][], Times[][]] = [[], []];
    for (let round = 0; round < ROUNDS; round++) {
      own.push(await timeImportSteps(BAYLINE, path));
      if (values.against) other.push(await timeImportSteps(values.against, path));
    }
    for (const [index, step] of IMPORT_STEPS.entries()) {
      const ours = medianTimes(own, index);
      const theirs = values.against ? medianTimes(other, index) : undefined;
      const toTheirs = theirs ? ratio(ours.wall, theirs.wall) : "";
      printRow(rows.toLocaleString("en-US"), `\`${step}\``, ...cells(ours), ...cells(theirs), toTheirs);
    }
  }
}

function medianTimes(rounds: Times[][], step: number): Times {
  const times = rounds.map((round) => round[step] as Times);
  return { wall: median(times.map(({ wall }) => wall)), cpu: median(times.map(({ cpu }) => cpu)) };
}

/** The orders of `--orders`, and from when they come thick and fast: a file may have a few that are years older. */
async function readGiven(path: string): Promise<{ orders: Arrival[]; timezone: string; from: number; to: number }> {
  const mapping = values.mapping === undefined ? undefined : JSON.parse(await readFile(values.mapping, "utf8"));
  const { summary, chunks } = await readOrders(path, { mapping, purpose: "replay" });
  const orders: Arrival[] = [];
  for await (const chunk of chunks()) for (const row of chunk) if ("order" in row) orders.push(row);
  const times = Float64Array.from(orders, ({ order }) => parseOrder(order, "manual").reportedAt ?? 0).sort();
  const [from = 0, to = 0] = [times[Math.floor(times.length / 20)], times.at(-1)];
  return { orders, timezone: summary.timezone.name, from, to };
}

/** The same trucks' orders, ten times over, one stretch after another. */
async function writeTenTimes(path: string): Promise<string[]> {
  const { orders, timezone, from, to } = await readGiven(path);
  const stretch = Math.ceil((to - from) / (7 * DAY)) * 7 * DAY;
  const reports = orders.map(({ order }): Report => parseOrder(order, "manual"));
  const lines = Array.from({ length: 10 }, (_, copy) =>
    reports.map(({ orderId, vehicle, severityBand, sites, reportedAt }) =>
      [`${orderId}-${copy}`, vehicle, severityBand, sites?.[0] ?? "", toIso((reportedAt ?? to) + copy * stretch)]
        .map((cell) => `"${cell.replaceAll('"', '""')}"`)
        .join(),
    ),
  );
  await writeFile(join(folder, "ten-times.csv"), `id,unit,band,site,reported\n${lines.flat().join("\n")}\n`);
  return [join(folder, "ten-times.csv"), "--timezone", timezone];
}

async function timeReplays(path: string): Promise<void> {
  const printRow = table("What-if", ["file", "options", "wall", "CPU", "the other release, wall", "CPU"]);
  const file = [path, ...(values.mapping === undefined ? [] : ["--mapping", values.mapping])];
  const [few, found] = ["--mechanics 1", "--staff-for 90"].map(
    (staff) => `${staff} --hours 07:00-15:30 --days mon-fri`,
  ) as [string, string];
  for (const options of [few, found]) {
    const args = ["simulate", ...file, ...options.split(" ")];
    const own = await time(...args);
    printRow(
      path,
      `\`${options}\``,
      ...own,
      ...cells(values.against ? await timeProgram(values.against, args) : undefined),
    );
  }
  printRow(
    "ten times that",
    `\`${few}\``,
    ...(await time("simulate", ...(await writeTenTimes(path)), ...few.split(" "))),
    "",
    "",
  );
}

async function timePlans(): Promise<void> {
  const printRow = table("A week's plan for 60 mechanics", ["open orders", "wall", "CPU without Redis"]);
  const roster = Array.from({ length: 60 }, (_, n) => `m-${n},site-${n % 22},07:00-15:30,mon-fri`);
  await writeFile(join(folder, "roster.csv"), `name,site,hours,days\n${roster.join("\n")}\n`);
  for (const rows of [10_000, 100_000]) {
    const queue = ["--queue", `plan-${rows}`];
    await time("import", await writeOrders(rows), ...queue, "--timezone", "UTC");
    await time("roster", "import", join(folder, "roster.csv"), ...queue, "--timezone", "UTC");
    printRow(rows.toLocaleString("en-US"), ...(await time("plan", "--json", ...queue)));
  }
}

async function countCallIns(path: string): Promise<void> {
  const printRow = table("Tomorrow's call-in list", ["mechanics a shop", "days", "listed", "worked", "all pulled in"]);
  const { orders, timezone, from } = await readGiven(path);
  for (const mechanics of [1, 2]) {
    const { days, listed, worked, pulledIn } = await measureCallIns(orders, mechanics, timezone, from);
    printRow(...[mechanics, days, listed, worked, pulledIn].map(String));
  }
}

try {
  console.log(`${cpus().length} cores (${process.arch}), Node ${process.versions.node}.`);
  if (values.only.includes("simulate")) await timeReplays(values.orders ?? (await writeOrders(10_000)));
  if (values.only.includes("plan")) await timePlans();
  if (values.only.includes("call-ins") && values.orders !== undefined) await countCallIns(values.orders);
  if (values.only.includes("import")) await timeImports();
} finally {
  await time("stop");
  await rm(folder, { recursive: true });
}
