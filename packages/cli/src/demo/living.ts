// The sample fleet at work, on a manual clock, for the board to show. Whoever watches can step in at any time.
import { DAY, HOUR, InvalidStateError, type MechanicInput, MINUTE, type Order, type OrderInput } from "@bayline/core";
import { Assigner, Roster } from "@bayline/floor";
import { Producer } from "@bayline/producer";
import type { Queue } from "@bayline/store";
import { Dispatcher } from "@bayline/worker";
import { inspection, roadCall, SAMPLE_MECHANICS, SITES, sampleOrders } from "./fleet.ts";

const BACKLOG = 150;
const ROUTINE_EVERY_MINUTES = 10;
const CRITICAL_EVERY_MINUTES = 55;
const START_AFTER_MS = 5 * MINUTE;

const MORE_MECHANICS: readonly MechanicInput[] = [
  { name: "m-13", site: "reno", skills: ["engine"] },
  { name: "m-14", site: "reno", skills: ["brakes", "electrical"] },
  { name: "m-23", site: "elko", skills: ["brakes"] },
  { name: "m-32", site: "ely", skills: ["brakes"] },
  { name: "m-33", site: "ely", skills: ["electrical", "engine"] },
];

const CRITICALS: readonly Partial<OrderInput>[] = [
  { summary: "Air brake leak" },
  { summary: "Engine overheats", outOfService: false, severityScore: 78, skills: ["engine"] },
  { summary: "Steer tire down to the cords", skills: [], estimatedMinutes: 45 },
  { summary: "Headlamps cut out", outOfService: false, severityScore: 74, skills: ["electrical"] },
];

export class LivingFleet {
  private readonly office: Producer;
  private readonly roster: Roster;
  private readonly assigner: Assigner;
  private minutes = 0;
  private routines = BACKLOG;
  private criticals = 0;

  constructor(
    private readonly queue: Queue,
    private readonly start: number,
  ) {
    this.office = new Producer(queue, { name: "office" });
    this.roster = new Roster(queue);
    this.assigner = new Assigner(queue, { name: "assigner" });
  }

  private get now(): number {
    return this.start + this.minutes * MINUTE;
  }

  /** The backlog and the roster, and one order that a faulty worker fails until it is parked. */
  async open(): Promise<void> {
    await this.queue.setClock(this.now);
    await this.office.enqueue({ orderId: "RO-90", vehicle: "T-44", severityBand: "minor", summary: "Tracker offline" });
    const worker = new Dispatcher(this.queue, { name: "telematics" });
    while ((await this.queue.get("RO-90"))?.state !== "parked") {
      const claim = await worker.claim();
      await (claim ? worker.fail(claim, "the tracker does not answer") : this.passTime(1));
    }
    await this.office.enqueueMany(sampleOrders(this.now, BACKLOG));
    for (const one of [...SAMPLE_MECHANICS, ...MORE_MECHANICS]) await this.roster.add(one, { by: "foreman" });
  }

  /** Time passes: orders arrive, and mechanics finish, take and start jobs. */
  async work(minutes: number): Promise<void> {
    const before = this.minutes;
    await this.passTime(minutes);
    const isDue = (every: number): boolean => Math.floor(this.minutes / every) > Math.floor(before / every);
    if (isDue(CRITICAL_EVERY_MINUTES)) await this.reportCritical(SITES[this.criticals % SITES.length] as string);
    if (isDue(ROUTINE_EVERY_MINUTES) && (await this.queue.stats()).waiting < BACKLOG) {
      await this.office.enqueueMany(sampleOrders(this.now, 1, this.routines++));
    }
    await Promise.all((await this.queue.list({ state: "assigned" })).map((job) => this.carryOn(job)));
    await this.assigner.pass();
  }

  /**
   * What a foreman walks in on: a late part, a misspelt site, two hard deadlines of which one will be missed, a mechanic
   * gone home, and a critical with nobody free.
   */
  async makeTrouble(): Promise<void> {
    await this.office.enqueue({ ...roadCall("RO-91", "T-19", "Cracked brake drum"), reportedAt: this.now - 6 * HOUR });
    await this.office.defer("RO-91", { reason: "drum on order", until: this.now + DAY });
    const liftgate = { orderId: "RO-92", vehicle: "T-26", summary: "Liftgate sticks", severityScore: 45 };
    await this.office.enqueue({ ...liftgate, sites: ["rneo"], reportedAt: this.now - 4 * DAY });
    await this.office.enqueue(inspection("RO-93", "T-91", this.now + 3 * DAY));
    await this.office.enqueue(inspection("RO-94", "T-92", this.now + 2 * DAY));
    await this.office.defer("RO-94", { reason: "windshield on order", until: this.now + 4 * DAY });
    const started = await this.queue.list({ state: "assigned", site: "ely", bands: ["major", "minor"] });
    const leaver = started.find(({ startedAt, mechanic }) => startedAt !== null && mechanic !== "m-31");
    if (leaver?.mechanic) await this.roster.off(leaver.mechanic, { by: "foreman", reason: "went home sick" });
    await this.reportCritical("reno");
    await this.reportCritical("elko");
  }

  private async passTime(minutes: number): Promise<void> {
    this.minutes += minutes;
    await this.queue.setClock(this.now);
  }

  private async reportCritical(site: string): Promise<void> {
    const index = this.criticals++;
    const call = roadCall(`RC-${index + 1}`, `T-${61 + ((index * 7) % 30)}`, "");
    // Not `enqueue`, which would throw if a visitor had used this number for another vehicle.
    await this.office.enqueueMany([{ ...call, ...CRITICALS[index % CRITICALS.length], sites: [site] }]);
  }

  private async carryOn(job: Order): Promise<void> {
    if (job.mechanicOffDuty) return;
    const signed = { mechanic: job.mechanic as string, by: job.mechanic as string };
    const elapsed = this.now - Date.parse(job.startedAt ?? (job.assignedAt as string));
    try {
      if (job.startedAt === null && elapsed >= START_AFTER_MS) await this.office.start(job.orderId, signed);
      else if (job.startedAt !== null && elapsed >= (job.estimatedMinutes ?? 60) * MINUTE) {
        await this.office.complete(job.orderId, signed);
      }
    } catch (error) {
      // Someone at the board got there first.
      if (!(error instanceof InvalidStateError)) throw error;
    }
  }
}
