// The quick suite's one visit to the board. The other browser tests are slow ones.
import { DAY, HOUR, order, START } from "../support/queue.ts";
import { openServer } from "../support/server.ts";
import { browserTests, region, soon, textOf, vehiclesIn, visit } from "./browser.ts";

const test = browserTests();

test("another client's order appears in its place, and ages follow the queue's clock", async () => {
  const { producer, api, advance, link } = await openServer();
  await producer.enqueueMany([
    order("new", "major", { reportedAt: START - 2 * HOUR }),
    order("old", "minor", { reportedAt: START - 6 * DAY }),
  ]);
  const page = await visit(await link());
  await soon(textOf(region(page, "Major lane"))).toMatch(
    /truck-old Minor, moved up age 6d old Due in 24d Moves up in \d+d truck-new age 2h new Due in 2d 22h Moves up in 22h/,
  );

  await api("POST /v1/orders", order("call", "critical"));
  await soon(vehiclesIn(region(page, "Critical lane"))).toEqual(["truck-call"]);
  await advance(4 * DAY);
  await api("POST /v1/orders", order("earlier", "critical", { reportedAt: START - HOUR }));
  await soon(vehiclesIn(region(page, "Critical lane"))).toEqual(["truck-earlier", "truck-call"]);
  await soon(textOf(region(page, "Escalated lane"))).toMatch(/truck-new Major, moved up age 4d 2h .* 1d 2h late/);
  await soon(vehiclesIn(region(page, "Major lane"))).toEqual(["truck-old"]);
});
