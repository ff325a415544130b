// The plan and the what-if, as the board asks for them.
import { Roster } from "bayline";
import { figure } from "../report.ts";
import { fill } from "../scale.ts";
import type { BenchServer } from "../server.ts";
import { many, serve, timed } from "./http.ts";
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
  await measure(`a week's plan for 60 mechanics and ${figure(count)} open orders`, () => timed(send, "GET /v1/plan"));
  await measure(`a what-if of the latest ${figure(count / 2)}`, () => timed(send, "GET /v1/what-if?days=90"));
  await queue.close();
}
