import { Producer, Roster } from "bayline";
import { waitFor } from "../support/index.ts";

/** Seeded, from 0 up to `below`. */
export function dice(seed) {
  let state = seed;
  return (below) => {
    state = (state * 48_271) % 2_147_483_647;
    return state % below;
  };
}

/** Mechanics complete their jobs while four `assign` processes run, one of which is killed after every few. */
export async function workWithKills({ queue, bayline, roll, total, jobsBetweenKills }) {
  const producer = new Producer(queue);
  const start = async () => {
    const program = await bayline.start("assign");
    await waitFor(() => program.stderr.includes('"started"'), "assign to start");
    return program;
  };
  const assigners = await Promise.all([start(), start(), start(), start()]);
  let [done, kills] = [0, 0];
  async function killNowAndThen() {
    while (await waitFor(() => done === total || done >= (kills + 1) * jobsBetweenKills, "progress")) {
      if (done === total) return;
      const victim = roll(assigners.length);
      await assigners[victim].kill();
      kills++;
      assigners[victim] = await start();
    }
  }
  async function work() {
    while (done < total) {
      // The shop must not outrun the kills, however long a process takes to start.
      await waitFor(() => done < (kills + 2) * jobsBetweenKills, "a kill");
      const jobs = await waitFor(async () => {
        const assigned = await queue.list({ state: "assigned", limit: 0 });
        return assigned.length > 0 && assigned;
      }, "an assignment");
      const finished = jobs.filter((_, index) => index === 0 || roll(2) === 0);
      await Promise.all(finished.map(({ orderId, mechanic }) => producer.complete(orderId, { mechanic })));
      done += finished.length;
    }
  }
  await Promise.all([work(), killNowAndThen()]);
  return { kills, assigners };
}

/** Replays the event log against `line`, the orders as they first waited, and lists every broken rule. */
export async function faultsOf(queue, line) {
  const roster = new Map((await new Roster(queue).list()).map((mechanic) => [mechanic.name, mechanic]));
  const fits = ({ site, skills }, order) =>
    order.sites.includes(site) && order.skills.every((one) => skills.includes(one));
  const [waiting, free, faults] = [[...line], new Set(roster.values()), []];
  for (let page = await queue.events(); page.length > 0; page = await queue.events({ after: page.at(-1).id })) {
    for (const { type, orderId, mechanic: name } of page) {
      if (type === "completed") free.add(roster.get(name));
      if (type !== "assigned") continue;
      const place = waiting.findIndex((order) => order.orderId === orderId);
      const best = waiting.find((order) => [...free].some((mechanic) => fits(mechanic, order)));
      if (place < 0) faults.push(`${orderId} went out twice`);
      else if (!fits(roster.get(name), waiting.splice(place, 1)[0])) faults.push(`${name} is unfit for ${orderId}`);
      if (best?.orderId !== orderId) faults.push(`${orderId} went ahead of ${best?.orderId}`);
      if (!free.delete(roster.get(name))) faults.push(`${name} held two jobs`);
    }
  }
  return [...faults, ...waiting.map(({ orderId }) => `${orderId} never went out`)];
}
