// Times the board on a large backlog: node scripts/run.mjs program test/board/load.ts [orders]
import { Assigner, connect, type OrderInput, Producer, Roster, Scheduler } from "bayline";
import { DAY } from "../../packages/core/src/index.ts";
import { startThrowaway } from "../../packages/embedded/src/index.ts";
import { signInLink, startServer } from "../../packages/server/src/index.ts";
import { followLink, launchChromium } from "./chromium.ts";

const TOTAL = Number(process.argv[2] ?? 100_000);
const SITES = 20;
const RUNS = 7;

/** 1% critical, 19% major and the rest minor, up to 30 days old. */
function orderAt(index: number): OrderInput {
  const severityBand = index % 100 === 0 ? "critical" : index % 100 < 20 ? "major" : "minor";
  const reportedAt = Date.now() - Math.round((30 * DAY * index) / TOTAL);
  const sites = [`site-${Math.floor(index / 7) % SITES}`];
  return {
    orderId: `RO-${index}`,
    vehicle: `T-${index % 9973}`,
    summary: "Service due",
    severityBand,
    reportedAt,
    sites,
  };
}

async function report(
  what: string,
  act: (run: number) => Promise<unknown>,
  rest?: () => Promise<unknown>,
): Promise<void> {
  const times: number[] = [];
  for (let run = 0; run < RUNS; run++) {
    const began = performance.now();
    await act(run);
    times.push(Math.round(performance.now() - began));
    await rest?.();
  }
  times.sort((one, other) => one - other);
  console.log(`${what}: median ${times[RUNS >> 1]} ms, worst ${times.at(-1)} ms`);
}

const browser = await launchChromium();
const redis = await startThrowaway();
const queue = await connect({ redis: redis.url });
try {
  const producer = new Producer(queue);
  await producer.enqueueMany(Array.from({ length: TOTAL }, (_, index) => orderAt(index)));
  for (let index = 0; index < 3 * SITES; index++) {
    await new Roster(queue).add({ name: `m-${index}`, site: `site-${index % SITES}` });
  }
  await new Assigner(queue).pass();
  await new Scheduler(queue).sweep();
  const { url } = await startServer(queue, { port: 0 });
  const page = await browser.newPage({ viewport: { width: 1920, height: 1080 } });
  await followLink(page, await signInLink(queue, { url }));
  const shown = (selector: string, hasText?: string) => page.locator(selector, { hasText }).first().waitFor();
  await shown(".card");
  console.log(`${(await queue.stats()).waiting} waiting, ${SITES} sites, ${3 * SITES} mechanics`);

  await report("load the page", () => page.reload().then(() => shown(".card")));
  await report("another client's order appears", async (run) => {
    const reportedAt = Date.now() - (40 + run) * DAY;
    await producer.enqueue({ orderId: `new-${run}`, vehicle: `new-${run}`, outOfService: true, reportedAt });
    await shown(".card", `new-${run}`);
  });
  await report(
    "open a minor's drawer",
    () => page.click('[data-lane="minor"] .card').then(() => shown(".timeline")),
    () => page.keyboard.press("Escape"),
  );
  await report(
    "find a vehicle by part of its name",
    () =>
      page
        .fill('[name="find"]', "-9972")
        .then(() => page.keyboard.press("Enter"))
        .then(() => shown("dialog .card")),
    () => page.keyboard.press("Escape"),
  );
} finally {
  await browser.close();
  await queue.close();
  await redis.stop();
}
