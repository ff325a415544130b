import { rm } from "node:fs/promises";
import { setTimeout as delay } from "node:timers/promises";
import { connect, type Queue } from "bayline";
import { makeSteppedClock, type SentinelGroup, scratchDir, startSentinel, waitFor } from "../../test/support/plain.ts";
import { check, type Verdict } from "./check/check.ts";
import { readRecord } from "./check/evidence.ts";
import { Client } from "./client.ts";
import type { Role } from "./clients/main.ts";
import { ServersClock } from "./clock.ts";
import { type Fault, PATIENCE_MS, planFaults, recovered } from "./faults.ts";
import { helpOpenOrders, hire } from "./foreman.ts";
import { Random } from "./random.ts";
import { orderAt, profileOf, QUEUE, rosterOf, secondReportOf, type Workload } from "./workload.ts";

export interface Plan {
  seed: number;
  orders: number;
  faults: number;
  failovers: number;
  replicas: number;
  /** The `replicas` option of every client. Default: the library's. */
  acks?: number | undefined;
}

export interface Outcome extends Verdict {
  /** How many of each kind struck. */
  faults: Record<string, number>;
  seconds: number;
}

function roles(): Role[] {
  return [
    { job: "producer", share: { first: 0, step: 2, sent: 0 } },
    { job: "producer", share: { first: 1, step: 2, sent: 0 } },
    { job: "worker", profile: "anywhere" },
    { job: "worker", profile: "reno" },
    { job: "dispatcher" },
    { job: "dispatcher" },
    { job: "floor" },
    { job: "floor" },
    { job: "scheduler" },
    { job: "scheduler" },
  ];
}

/** How many lots of orders the producers may fall behind before the next fault waits for them. */
const LOTS_BEHIND = 4;

class Run {
  private readonly clients: Client[] = [];
  private readonly struck: Record<string, number> = {};
  private readonly workload: Workload;
  private readonly random: Random;

  constructor(
    private readonly plan: Plan,
    private readonly group: SentinelGroup,
    private readonly clock: ServersClock,
    private readonly log: (line: string) => void,
  ) {
    this.workload = { seed: plan.seed, startedAt: Date.now() };
    this.random = new Random(`${plan.seed}/faults`);
  }

  async toTheEnd(): Promise<Outcome> {
    const { workload, plan, clients } = this;
    await this.withQueue((queue) => hire(queue, rosterOf(workload)));
    for (const [index, role] of roles().entries()) {
      const client = await Client.create({ name: `${role.job}${index}`, role, workload, acks: plan.acks }, this.group);
      clients.push(client);
      await client.start();
    }
    await this.until(() => clients.every(({ connected }) => connected), "clients to connect");
    await this.strikeAll();
    // The last lot goes in with nobody to claim it, so that the keys are first checked with orders in every state.
    const producers = clients.filter(({ job }) => job === "producer");
    const others = clients.filter((client) => !producers.includes(client));
    await Promise.all(others.map((client) => client.kill()));
    await this.feed(plan.orders, 0);
    let verdict = await this.judge();
    if (verdict.findings.length === 0) {
      await Promise.all(others.map((client) => client.start()));
      await this.withQueue((queue) => this.drain(queue));
      verdict = await this.judge();
    }
    return { ...verdict, faults: this.struck, seconds: Math.round((Date.now() - workload.startedAt) / 1000) };
  }

  async stop(): Promise<void> {
    await Promise.all(this.clients.map((client) => client.kill()));
    await Promise.all(this.clients.flatMap(({ proxies }) => proxies.map((proxy) => proxy.stop())));
  }

  private get enqueued(): number {
    return this.clients.reduce((total, { enqueued }) => total + enqueued, 0);
  }

  private async until(condition: () => unknown, description: string): Promise<void> {
    const crashed = (): boolean => this.clients.some(({ crashes }) => crashes.length > 0);
    await waitFor(() => crashed() || condition(), description, PATIENCE_MS);
    this.requireNoCrash();
  }

  private requireNoCrash(): void {
    const crashes = this.clients.flatMap((client) => client.crashes);
    if (crashes.length > 0) throw new Error(`a client crashed: ${crashes.join("\n")}`);
  }

  /** Lets the producers go on to `count` orders, and waits until no more than `slack` of them are still to go in. */
  private async feed(count: number, slack: number): Promise<void> {
    for (const client of this.clients) client.allow(count);
    for (let before = this.enqueued; before < count - slack; before = this.enqueued) {
      await this.until(() => this.enqueued > before, "the producers to get on");
    }
  }

  /** Each fault comes with its own lot of orders, so that all of them strike under load however fast the machine is. */
  private async strikeAll(): Promise<void> {
    const { orders, faults: count, failovers } = this.plan;
    const faults = planFaults({ count, failovers, random: this.random }, this.clients, this.group, this.clock);
    const lot = orders / (count + 1);
    const ailing = new Map<Fault["target"], Promise<void>>();
    for (const [index, { name, target, strike }] of faults.entries()) {
      await ailing.get(target);
      await this.feed(Math.floor(lot * (index + 1)), lot * LOTS_BEHIND);
      await delay(this.random.between(50, 400));
      this.log(`${index + 1}/${count} ${name}, with ${this.enqueued} orders in`);
      const over = strike().then(() => {
        this.struck[name] = (this.struck[name] ?? 0) + 1;
      });
      ailing.set(target, over);
      // It is awaited later, and fails the run then.
      over.catch(() => {});
    }
    await Promise.all(ailing.values());
  }

  private async drain(queue: Queue): Promise<void> {
    this.log("draining the queue");
    for (let open = Infinity; open > 0; ) {
      await this.until(async () => {
        const before = open;
        open = Math.min(open, await helpOpenOrders(queue));
        return open < before;
      }, "the workers to drain the queue");
    }
  }

  private async judge(): Promise<Verdict> {
    await Promise.all(this.clients.map((client) => client.kill()));
    this.requireNoCrash();
    this.log("checking");
    const redis = (await recovered(this.group)).client();
    const record = await this.withQueue((queue) => readRecord(queue, redis));
    const orders = Array.from({ length: this.plan.orders }, (_, index) => orderAt(this.workload, index)).flatMap(
      (order) => [order, secondReportOf(order, this.workload)],
    );
    const told = this.clients.flatMap((client) => client.told);
    return check({ ...record, orders, roster: rosterOf(this.workload), profileOf, told, clockUpset: this.clock.upset });
  }

  private async withQueue<Result>(use: (queue: Queue) => Promise<Result>): Promise<Result> {
    const queue = await connect({ redis: this.group.url, queue: QUEUE, timeoutMs: PATIENCE_MS });
    return use(queue).finally(() => queue.close());
  }
}

/** Throws if a client crashes, or if the run gets nowhere for two minutes. */
export async function runChaos(plan: Plan, log: (line: string) => void = () => {}): Promise<Outcome> {
  const clockDir = scratchDir();
  const clock = await makeSteppedClock(clockDir);
  const group = await startSentinel({ replicas: plan.replicas, downAfterMs: 1500, clock });
  const run = new Run(plan, group, new ServersClock(clock), log);
  try {
    return await run.toTheEnd();
  } finally {
    await run.stop();
    await group.stop();
    await rm(clockDir, { recursive: true, force: true });
  }
}
