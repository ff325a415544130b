// Three shops in two zones work a week on two shifts. The roster is that of docs/board.md, and nobody touches it once it is in.
import { Assigner, BANDS } from "bayline";
import { expect, test } from "vitest";
import { dice } from "../cli/busy-shop.ts";
import { cli } from "../support/cli.ts";
import { DAY, HOUR, MINUTE, openQueue } from "../support/index.ts";
import { blocksIn, section } from "../support/manual.ts";

const blockOf = (language) => blocksIn(section("docs/board.md", "A week that runs itself"), language)[0];
const ZONES = { reno: "America/Los_Angeles", elko: "America/Los_Angeles", boise: "America/Boise" };
/** Midnight on a Wednesday in Reno. The clocks go forward on the Sunday. */
const WEDNESDAY = Date.parse("2026-03-04T00:00-08:00");
const TICK = 30 * MINUTE;

const clocks = Object.entries(ZONES).map(([site, timeZone]) => [
  site,
  new Intl.DateTimeFormat("en-GB", { timeZone, weekday: "short", hour: "2-digit", minute: "2-digit" }),
]);
const localTime = (site, time) => Object.fromEntries(clocks)[site].format(time).replace(",", "");

/** By the clock on the shop's wall, and not by Bayline's calendar. */
function isAtWork(name, time) {
  const [site, shift] = name.split("-");
  const [day, clock] = localTime(site, time).split(" ");
  if (shift === "day") return !["Sat", "Sun"].includes(day) && clock >= "06:00" && clock < "14:30";
  return clock >= "16:00" ? !["Sat", "Sun"].includes(day) : clock < "00:30" && !["Sun", "Mon"].includes(day);
}

/** Each half hour: work goes on, orders come in, and work is handed out and started. `check` sees the open orders. */
async function workAWeek(orders, check = () => {}) {
  const { queue, producer } = await openQueue();
  await queue.setClock(WEDNESDAY);
  await cli({ queue: queue.name }).json("roster import -", { input: blockOf("csv") });
  const { lastEventId } = await queue.info();
  const assigner = new Assigner(queue);
  const left = new Map(orders.map(({ orderId, estimatedMinutes }) => [orderId, estimatedMinutes * MINUTE]));
  let inHand = [];
  for (let now = WEDNESDAY; now < WEDNESDAY + 7 * DAY; now += TICK) {
    // A minute before the half hour, so that a job which fills a shift is done within it.
    await queue.setClock(now - MINUTE);
    for (const { orderId, mechanic } of inHand.filter(({ mechanic }) => isAtWork(mechanic, now - MINUTE))) {
      left.set(orderId, left.get(orderId) - TICK);
      if (left.get(orderId) === 0) await producer.complete(orderId, { mechanic });
    }
    await queue.setClock(now);
    await producer.enqueueMany(orders.filter(({ reportedAt }) => reportedAt === now));
    for (const { orderId, mechanic } of await assigner.pass()) await producer.start(orderId, { mechanic });
    const open = await queue.list({ state: "open", limit: 0 });
    inHand = open.filter(({ state }) => state === "assigned");
    check(open, now);
  }
  const events = await queue.events({ after: lastEventId, limit: 10_000 });
  expect(events.filter(({ type }) => type === "roster-changed")).toEqual([]);
  return { events, stats: await queue.stats() };
}

function orderAt(hours, orderId, vehicle, site, severityBand, length) {
  return {
    orderId,
    vehicle,
    sites: [site],
    severityBand,
    reportedAt: WEDNESDAY + hours * HOUR,
    estimatedMinutes: length * 60,
  };
}

test("the week goes as the manual tells it", async () => {
  const orders = [
    orderAt(3, "RO-11", "00601", "reno", "major", 2),
    orderAt(4, "RO-12", "00417", "reno", "minor", 1),
    orderAt(5, "RO-13", "00601", "reno", "minor", 1),
    orderAt(7, "RO-14", "00601", "elko", "minor", 1),
    orderAt(36, "RO-15", "00533", "boise", "major", 3),
    orderAt(71, "RO-16", "00288", "reno", "major", 3),
    orderAt(84, "RO-17", "00740", "reno", "critical", 1),
  ];
  const { events, stats } = await workAWeek(orders);
  const lines = events.flatMap(({ type, at, site, orderId, mechanic, reason }) => {
    const what = { assigned: `goes to ${mechanic}`, released: "goes back" }[type];
    const when = localTime(site ?? "reno", Date.parse(at));
    return what ? `${when}  ${orderId} ${what}${reason ? ` (${reason})` : ""}\n` : [];
  });
  expect(lines.join("")).toBe(blockOf("text"));
  expect(stats).toMatchObject({ waiting: 0, assigned: 0 });
});

test("in a busy week work goes only to those at work, nobody idles beside work, and no truck is in two shops", async () => {
  const roll = dice(13);
  const sites = Object.keys(ZONES);
  const orders = Array.from({ length: 96 }, (_, index) =>
    orderAt(roll(260) / 2, `RO-${index}`, `truck-${roll(30)}`, sites[roll(3)], BANDS[1 + roll(2)], (1 + roll(6)) / 2),
  );
  const { events, stats } = await workAWeek(orders, (open, now) => {
    const jobs = open.filter(({ state }) => state === "assigned");
    for (const { vehicle, takenAt } of jobs) {
      expect(jobs.filter((job) => job.vehicle === vehicle && job.takenAt !== takenAt)).toEqual([]);
    }
    for (const name of sites.flatMap((site) => [`${site}-day`, `${site}-late`])) {
      const [site] = name.split("-");
      const toDo = open.filter(({ sites, visitSite }) => sites[0] === site && (visitSite ?? site) === site);
      const isIdle = isAtWork(name, now) && !jobs.some(({ mechanic }) => mechanic === name);
      if (isIdle) expect(toDo, `${name} is idle on ${localTime(site, now)}`).toEqual([]);
    }
  });
  const given = events.filter(({ type }) => type === "assigned");
  expect(given.filter(({ mechanic, at }) => !isAtWork(mechanic, Date.parse(at)))).toEqual([]);
  expect(given.some(({ reason }) => reason === "same-visit") && given.some(({ from }) => from)).toBe(true);
  expect(stats).toMatchObject({ waiting: 0, assigned: 0, closed: 96 });
});
