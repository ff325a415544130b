import { expect, test } from "vitest";
import { DAY, drain, HOUR, idsOf, order, START } from "../support/index.ts";
import { openShop } from "./shop.ts";

const days = { shift: { hours: "07:00-15:30", days: "mon-fri", timezone: "UTC" } };

/** Ana begins a job of 35 hours at some time. */
async function begun(time, terms = days) {
  const shop = await openShop({ Ana: terms });
  await shop.goTo(time);
  await shop.producer.enqueue(order("long", "minor", { estimatedMinutes: 35 * 60 }));
  await shop.pass();
  await shop.producer.start("long", { mechanic: "Ana" });
  return shop;
}

test("a job with an hour left at the weekend goes before Monday's majors, and holds them up by that hour", async () => {
  const { queue, producer, goTo, pass } = await begun("2026-01-06T07:00Z");
  await goTo("2026-01-12T07:00Z");
  expect(await queue.get("long")).toMatchObject({ state: "waiting", front: "part-done", workedMinutes: 34 * 60 });
  await producer.enqueue(order("major", "major", { reportedAt: START - 90 * DAY }));
  expect((await queue.explain("major")).expectedStart.at).toBe("2026-01-12T08:00:00.000Z");
  expect(await pass()).toEqual(["long to Ana"]);
  expect(await queue.get("long")).toMatchObject({ estimatedMinutes: 35 * 60, workedMinutes: 34 * 60 });
});

test("part-done work goes after criticals and near hard deadlines, and a job that was never started has its old place", async () => {
  const { queue, producer, dispatcher, pass } = await begun("2026-01-01T07:00Z");
  await producer.release("long", { mechanic: "Ana" });
  await producer.enqueue(order("untouched", "minor", { slaDeadline: START + DAY, hardDeadline: true }));
  expect(await pass()).toEqual(["untouched to Ana"]);
  await producer.release("untouched", { mechanic: "Ana" });
  await producer.update("untouched", { hardDeadline: false });
  await producer.enqueueMany([
    order("major", "major", { reportedAt: START - 90 * DAY }),
    order("inspection", "minor", { slaDeadline: START + 6 * DAY, hardDeadline: true }),
    order("critical", "critical"),
  ]);
  const expected = ["critical", "inspection", "long", "major", "untouched"];
  expect(idsOf(await queue.list())).toEqual(expected);
  expect(await drain(dispatcher)).toEqual(expected);
});

test("only time on duty counts as worked, through changes of duty by hand and from one turn to the next", async () => {
  const { producer, roster, goTo, pass } = await begun("2026-01-01T08:00Z", {});
  await goTo("2026-01-01T11:00Z");
  await roster.off("Ana");
  await goTo("2026-01-02T08:00Z");
  await roster.on("Ana");
  await goTo("2026-01-02T10:00Z");
  expect(await producer.release("long", { mechanic: "Ana" })).toMatchObject({ workedMinutes: 5 * 60 });
  await pass();
  await producer.start("long", { mechanic: "Ana" });
  await goTo(new Date(START + DAY + 11 * HOUR).toISOString());
  expect(await producer.defer("long", { mechanic: "Ana", reason: "parts" })).toMatchObject({ workedMinutes: 6 * 60 });
});
