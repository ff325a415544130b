// The plan and the what-if, as the board asks for them.
import { Roster } from "bayline";
import { figure } from "../report.ts";
import { fill } from "../scale.ts";
import type { BenchServer } from "../server.ts";
import { many, outcomeOf, serve } from "./http.ts";
import type { Measure } from "./measure.ts";

const SHIFT = { hours: "07:00-15:30", days: "mon-fri", timezone: "America/Chicago" };
const DAY = 86_400_000;

export async function longPlans(server: BenchServer, measure: Measure, size: number): Promise<void> {
  const count = 100_000 * size;
  const { queue, send } = await serve(server);
  await new Roster(queue).import(
    many(60, (index) => ({ name: `m-${index}`, site: `shop-${index % 20}`, shift: SHIFT })),
  );
  // Half of them are from the 90 days that the what-if replays, which is as many as it takes.
  const start = Date.now() - 180 * DAY;
  await fill(queue, count, (index) => ({ reportedAt: start + Math.floor((index / count) * 180 * DAY) }));
  for (const [input, path] of Object.entries({
    [`a week's plan for 60 mechanics and ${figure(count)} open orders`]: "/v1/plan",
    [`a what-if of the latest ${figure(count / 2)}`]: "/v1/what-if?days=90",
  })) {
    await measure(input, async () => {
      const began = performance.now();
      return `${await outcomeOf(await send(`GET ${path}`))}, in ${figure((performance.now() - began) / 1000)} s`;
    });
  }
  await queue.close();
}
