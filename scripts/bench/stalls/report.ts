import { Assigner, connect, Producer, type Queue, Roster, report } from "bayline";
import { figure } from "../report.ts";
import type { BenchServer } from "../server.ts";
import { inFlight } from "../versus.ts";
import type { Measure } from "./measure.ts";

const [HOUR, DAY] = [3_600_000, 86_400_000];
const START = Date.UTC(2025, 0, 1);
const DAYS = 400;
const SITES = 20;
/** The crew's room for jobs: this many orders of a day at a time. */
const CAPACITY = 50;

/** Each day's orders come in, are given to mechanics, and are completed. One in 1,000 stays on hold for good. */
async function workDays(queue: Queue, ordersADay: number): Promise<void> {
  const [producer, assigner] = [new Producer(queue), new Assigner(queue)];
  for (let site = 0; site < SITES; site++) {
    await new Roster(queue).add({ name: `m-${site}`, site: `site-${site}`, capacity: CAPACITY });
  }
  for (let day = 0; day < DAYS; day++) {
    await queue.setClock(START + day * DAY + 7 * HOUR);
    const numbers = Array.from({ length: ordersADay }, (_, index) => day * ordersADay + index);
    await producer.enqueueMany(
      numbers.map((number) => ({
        orderId: `RO-${number}`,
        vehicle: `T-${number % 5000}`,
        sites: [`site-${number % SITES}`],
        defectKey: `defect-${number % 7}`,
        severityScore: (number * 37) % 75,
        outOfService: number % 53 === 0,
        summary: "Left rear brake chamber leaks air",
      })),
    );
    for (let jobs = await assigner.pass(), hour = 9; jobs.length > 0; jobs = await assigner.pass()) {
      await queue.setClock(START + day * DAY + hour++ * HOUR);
      await inFlight(64, jobs, ({ orderId, mechanic, sequence }) =>
        sequence % 1000 === 0
          ? producer.defer(orderId, { mechanic: mechanic as string, reason: "Parts" })
          : producer.complete(orderId, { mechanic: mechanic as string, note: "Replaced" }),
      );
    }
  }
  await queue.setClock(START + DAYS * DAY);
}

export async function weeksReport(server: BenchServer, measure: Measure, size: number): Promise<void> {
  const queue = await connect({ redis: server.url, durability: "relaxed", clock: "manual" });
  await workDays(queue, Math.ceil(1020 * size));
  const closed = figure((await queue.stats()).closed ?? 0);
  for (const [week, to] of Object.entries({ "last week's": "yesterday", "a year-old week's": "2025-02-04" })) {
    await measure(`${week} report, with ${closed} closed orders`, async () => {
      const began = performance.now();
      const { total } = await report(queue, { to, timezone: "UTC" });
      return `${figure(total.completed)} completed, in ${figure(performance.now() - began)} ms`;
    });
  }
  await queue.close();
}
