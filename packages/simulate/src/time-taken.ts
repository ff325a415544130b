// How long a live queue's completed jobs really took.
import { type Calendar, calendars, MINUTE, nameKey, type Order } from "@bayline/core";
import type { Archive, History } from "@bayline/store";

const ORDERS_A_READ = 500;

/** From each start until the job left that mechanic. Undefined unless the mechanic who completed it had started it. */
function timeTakenIn({ events }: History, calendarOf: (mechanic: string) => Calendar): number | undefined {
  let [total, isWhole] = [0, false];
  let started: { at: number; calendar: Calendar } | undefined;
  let mechanic = "";
  for (const event of events) {
    const at = Date.parse(event.closedAt ?? event.at);
    if (event.type === "started") started ??= { at, calendar: calendarOf(mechanic) };
    if (event.type !== "assigned" && event.state === "assigned") continue;
    // Work that lies wholly outside today's shifts was overtime, or on a shift that has since changed.
    if (started) total += started.calendar.dutyBetween(started.at, at) || Math.max(0, at - started.at);
    if (event.type === "assigned" || started) isWhole = event.type === "completed";
    if (event.type === "assigned") mechanic = event.mechanic ?? "";
    started = undefined;
  }
  return isWhole ? total : undefined;
}

/** By id, the minutes on duty that some orders took, for those that were started and completed. */
export async function minutesTaken(archive: Archive, orders: readonly Order[]): Promise<Map<string, number>> {
  const shifts = new Map(archive.roster.map((mechanic) => [nameKey(mechanic.name), mechanic.shifts]));
  const calendarOf = calendars();
  const ids = orders.filter(({ state }) => state === "completed").map(({ orderId }) => orderId);
  const minutes = new Map<string, number>();
  for (let first = 0; first < ids.length; first += ORDERS_A_READ) {
    for (const history of await archive.histories(await archive.heads(ids.slice(first, first + ORDERS_A_READ)))) {
      const ms = timeTakenIn(history, (mechanic) => calendarOf(shifts.get(nameKey(mechanic)) ?? []));
      if (ms !== undefined) minutes.set(history.order.orderId, Math.min(ms / MINUTE, 1_000_000));
    }
  }
  return minutes;
}
