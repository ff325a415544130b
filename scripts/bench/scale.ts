// Bayline against itself, as a queue grows long and wide.
import { setTimeout as delay } from "node:timers/promises";
import { connect, Dispatcher, type DispatcherOptions, Producer, type Queue, Scheduler, Worker } from "bayline";
import { type BenchOrder, ordersFrom } from "./orders.ts";
import { figure, median, ratio, table } from "./report.ts";
import type { BenchServer } from "./server.ts";
import { inFlight, type Settings } from "./versus.ts";

const HOUR = 3_600_000;
const SKILLS = ["air", "brakes", "electrical", "engine", "tires"];
/** 20 different sets of the five skills, the empty one among them. */
const SKILL_SETS = Array.from({ length: 20 }, (_, bits) => SKILLS.filter((_skill, bit) => (bits >> bit) % 2 === 1));

type PrintRow = (...cells: string[]) => void;

function open(server: BenchServer, queue: string, clock?: "manual"): Promise<Queue> {
  return connect({ redis: server.url, queue, clock, durability: "relaxed" });
}

export async function fill(queue: Queue, count: number, more?: (index: number) => Partial<BenchOrder>): Promise<Queue> {
  for (let first = 0; first < count; first += 10_000) {
    await new Producer(queue).enqueueMany(ordersFrom(first, Math.min(10_000, count - first), more));
  }
  return queue;
}

async function msOf(call: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await call();
  return performance.now() - start;
}

/** The median time of each call in milliseconds, taking turns so that a slow moment falls on all alike. */
async function medianTimes(samples: number, calls: (() => Promise<number>)[]): Promise<number[]> {
  const times: number[][] = calls.map(() => []);
  for (let sample = 0; sample < samples; sample++) {
    for (const [index, call] of calls.entries()) times[index]?.push(await call());
  }
  return times.map(median);
}

/** Times one claim. Its order is then released, so that the queue keeps its size. */
function claimTimer(queue: Queue, options?: DispatcherOptions): () => Promise<number> {
  const dispatcher = new Dispatcher(queue, options);
  return async () => {
    const start = performance.now();
    const claim = await dispatcher.claim();
    const time = performance.now() - start;
    if (claim === null) throw new Error("there was nothing to claim");
    await dispatcher.release(claim);
    return time;
  };
}

function compare(
  printRow: PrintRow,
  name: string,
  [value = 0, base = 0]: (number | undefined)[],
  against: string,
  unit: string = "ms",
): void {
  printRow(name, `${figure(value)} ${unit}`, `${ratio(value, base)} ${against} (${figure(base)} ${unit})`);
}

async function longQueue(server: BenchServer, size: number, printRow: PrintRow): Promise<void> {
  const [long, short] = [
    await fill(await open(server, "long"), 1e6 * size),
    await fill(await open(server, "short"), 1e4 * size),
  ];
  const [longName, shortName] = [`${figure(1e6 * size)} waiting`, `at ${figure(1e4 * size)}`];
  compare(
    printRow,
    `a claim at ${longName}`,
    await medianTimes(2000, [claimTimer(long), claimTimer(short)]),
    shortName,
  );
  const sweeps = [long, short].map((queue) => () => msOf(() => new Scheduler(queue).sweep()));
  compare(printRow, `a sweep with nothing due at ${longName}`, await medianTimes(1000, sweeps), shortName);
  await Promise.all([long.close(), short.close()]);
}

async function wideQueue(server: BenchServer, size: number, printRow: PrintRow): Promise<void> {
  const plain = await fill(await open(server, "plain"), 1e5 * size);
  const wide = await fill(await open(server, "wide"), 1e5 * size, (index) => ({
    sites: [`shop-${Math.floor(index / 10) % 200}`],
    skills: SKILL_SETS[Math.floor(index / 2000) % 20],
  }));
  const [base, atSite, anywhere] = await medianTimes(1000, [
    claimTimer(plain),
    claimTimer(wide, { site: "shop-7", skills: SKILLS }),
    claimTimer(wide, { skills: SKILLS }),
  ]);
  compare(printRow, "200 sites × 20 skill sets: a claim with a site and every skill", [atSite, base], "a plain claim");
  compare(printRow, "the same with no site", [anywhere, base], "a plain claim");
  const reads: [string, () => Promise<unknown>][] = [
    ["the same: `stats`", () => wide.stats()],
    ["the same: `stats` by site", () => wide.stats({ bySite: true })],
    ["the same: a page of 100 from `list`", () => wide.list()],
  ];
  for (const [name, read] of reads) {
    let time = 0;
    const longest = await server.longestCommand(async () => {
      [time = 0] = await medianTimes(9, [() => msOf(read)]);
    });
    printRow(name, `${figure(time)} ms`, `longest script ${figure(longest)} ms`);
  }
  await Promise.all([plain.close(), wide.close()]);
}

async function allDueAtOnce(server: BenchServer, size: number, printRow: PrintRow): Promise<void> {
  const count = 1e5 * size;
  const queue = await open(server, "due", "manual");
  const dispatcher = new Dispatcher(queue, { leaseMs: HOUR });
  const longestFilling = await server.longestCommand(() =>
    fill(queue, count, (index) => ({ notBefore: HOUR, severityScore: index === count - 1 ? 90 : 10 })),
  );
  printRow(`enqueuing ${figure(count)} orders`, "", `longest script ${figure(longestFilling)} ms`);

  async function timed(name: string, work: () => Promise<string>): Promise<void> {
    let [time, outcome] = [0, ""];
    const longest = await server.longestCommand(async () => {
      time = await msOf(async () => (outcome = await work()));
    });
    printRow(name, `${figure(time)} ms${outcome}`, `longest script ${figure(longest)} ms`);
  }

  const claim = async (): Promise<string> => `, and it is ${(await dispatcher.claim())?.order.severityBand}`;
  await queue.setClock(HOUR);
  await timed("they fall due at once, one of them critical: the first claim", claim);
  await timed("the second claim, which must wake them all", claim);
  await queue.setClock(HOUR + 5 * 24 * HOUR);
  await timed(
    "they all rise at once: the sweep",
    async () => `, for ${figure((await new Scheduler(queue).sweep()).swept)} orders`,
  );
  const changes = ordersFrom(0, count / 2).map(({ orderId }) => ({ orderId, severityBand: "major" as const }));
  await timed(`one retune of ${figure(changes.length)}`, () =>
    new Producer(queue).retune(changes, { reason: "bulletin" }).then(() => ""),
  );
  await queue.close();
}

async function idleWorkers(server: BenchServer, { size, rounds }: Settings, printRow: PrintRow): Promise<void> {
  const orders = ordersFrom(0, 10_000 * size, () => ({ sites: ["busy"] }));
  async function cpuEach(connections: number): Promise<number> {
    await server.reset();
    const queues = await Promise.all(Array.from({ length: connections + 1 }, () => open(server, "idle")));
    const producer = new Producer(queues[0] as Queue);
    for (let index = 0; connections > 0 && index < 50; index++) {
      new Worker(queues[1 + (index % connections)] as Queue, () => ({ action: "complete" }), {
        site: `other-${index}`,
      });
    }
    await delay(200);
    const { redisSeconds } = await server.costOf(() => inFlight(1, orders, (order) => producer.enqueue(order)));
    await Promise.all(queues.map((queue) => queue.close()));
    return (redisSeconds * 1e6) / orders.length;
  }
  const [none, shared, apart] = await medianTimes(rounds, [() => cpuEach(0), () => cpuEach(1), () => cpuEach(50)]);
  compare(
    printRow,
    "Redis CPU an enqueue, with 50 idle workers for other sites on one connection",
    [shared, none],
    "with none",
    "µs",
  );
  compare(printRow, "the same, each on a connection of its own", [apart, none], "with none", "µs");
}

export async function measureScale(server: BenchServer, settings: Settings): Promise<void> {
  const printRow = table("Scale", ["measure", "result", "against"]);
  const parts = { long: longQueue, wide: wideQueue, due: allDueAtOnce };
  for (const [name, part] of Object.entries(parts)) {
    await server.reset();
    if (settings.rows.test(name)) await part(server, settings.size, printRow);
  }
  if (settings.rows.test("idle")) await idleWorkers(server, settings, printRow);
}
