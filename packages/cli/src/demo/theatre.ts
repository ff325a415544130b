import type { ChildProcess } from "node:child_process";
import { once } from "node:events";
import { setTimeout as delay } from "node:timers/promises";
import { InvalidStateError, SECOND } from "@bayline/core";
import { spawnLeashed } from "@bayline/embedded";
import { Producer } from "@bayline/producer";
import type { Queue } from "@bayline/store";
import { nowOf } from "../order-flags.ts";
import { printHeading, say } from "../terminal/output.ts";
import { printOrders } from "../views/order.ts";
import type { BaySettings } from "./bay.ts";

const PATIENCE_MS = 30 * SECOND;
const READING_MS = 1500;

/** What the scenes share: the queue, the worker processes, and a way to speak. */
export class Theatre {
  readonly producer: Producer;
  private readonly bays = new Set<ChildProcess>();
  private scenes = 0;
  private isClosed = false;

  constructor(
    readonly queue: Queue,
    private readonly url: string,
    private silent: boolean,
  ) {
    this.producer = new Producer(queue, { name: "office" });
  }

  async begin(title: string): Promise<void> {
    // Someone is watching only at a terminal.
    if (this.scenes > 0 && !this.silent && process.stdout.isTTY) await delay(READING_MS);
    this.show(() => printHeading(`${++this.scenes}. ${title}`));
  }

  show(printing: () => void): void {
    if (!this.silent) printing();
  }

  say(text: string): void {
    this.show(() => say(text));
  }

  async showLine(site: string, limit: number): Promise<void> {
    const [orders, now] = await Promise.all([this.queue.list({ site, limit }), nowOf(this.queue)]);
    const brief = orders.map((order) => ({ ...order, sites: [], skills: [] }));
    this.show(() => printOrders(brief, now));
  }

  /** From 1, among the orders that wait at its site. */
  async placeOf(orderId: string): Promise<number> {
    const place = (await this.queue.explain(orderId))?.aheadBySite[0];
    if (place === undefined) throw new InvalidStateError(`the demo expected ${orderId} to be waiting`);
    return place.ahead + 1;
  }

  async until<Result>(what: string, look: () => Promise<Result | undefined | false>): Promise<Result> {
    for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline && !this.isClosed; await delay(50)) {
      const result = await look();
      if (result) return result;
    }
    throw new InvalidStateError(`the demo waited in vain for ${what}`);
  }

  /** Starts a worker in a process of its own, which cannot outlive this one. */
  openBay(settings: Omit<BaySettings, "url">): ChildProcess {
    const args = [process.argv[1] as string, "demo-bay"];
    const bay = spawnLeashed(process.execPath, args, { env: process.env, stdio: ["pipe", "ignore", 2] });
    bay.stdin?.on("error", () => {}).write(JSON.stringify({ ...settings, url: this.url }));
    this.bays.add(bay.once("exit", () => this.bays.delete(bay)));
    return bay;
  }

  async killBays(): Promise<void> {
    await Promise.all([...this.bays].map((bay) => bay.kill("SIGKILL") && once(bay, "exit")));
  }

  /** A scene that is cut short says no more, and waits for nothing. */
  async close(): Promise<void> {
    this.silent = true;
    this.isClosed = true;
    await this.killBays();
  }
}
