// What a mechanic must be told: all that someone else, or a shift's end, does to a job while it is theirs.
import { compareEventIds, type JobChange, type News, nameKey, type QueueEvent, toIso } from "@bayline/core";
import { type RecentJob, readRecentJobs, type Store } from "@bayline/store";

/** Someone who has not looked for weeks is shown the latest. */
const MOST_CHANGES = 20;
/** A sync may rewrite these every night, and the work stays the same. */
const OFFICE_FIELDS = ["data", "source"];
const WORSENINGS: readonly QueueEvent["type"][] = ["merged", "raised", "retuned", "updated"];

/** A job stays its mechanic's through a hold, since they may have to come back to it. */
type Tie = "in-hand" | "held" | undefined;

function isSame(one: string | undefined, other: string): boolean {
  return one !== undefined && nameKey(one) === nameKey(other);
}

/** Whether an event that leaves a job where it was bears on the work. */
function changesTheWork({ type, change = "", after, outOfService, previousDeadline }: QueueEvent): boolean {
  if (type === "updated") return change.split(",").some((field) => !OFFICE_FIELDS.includes(field));
  if (type === "merged") return [after, outOfService, previousDeadline].some((field) => field !== undefined);
  return type !== "started" && type !== "promoted" && type !== "sla-breached";
}

/** Follows one order's history: what changed while it was the mechanic's, and how it is tied to them now. */
function follow({ order, history }: RecentJob, name: string, site: string): { changes: JobChange[]; tie: Tie } {
  const changes: JobChange[] = [];
  let tie: Tie;
  for (const event of history) {
    const before = tie;
    if (event.type === "assigned") {
      // What they did at another site is not for this one to read.
      const isInSight = order !== undefined || isSame(event.takenAt, site);
      tie = isSame(event.mechanic, name) && isInSight ? "in-hand" : undefined;
    } else if (event.state !== "assigned") tie = tie && event.deferredFor === "hold" ? "held" : undefined;
    const isRush = tie === "in-hand" && event.type === "assigned" && event.override;
    // A held job that has gone out of the caller's sight is followed no further.
    const wasTheirs = before === "in-hand" || (before === "held" && order !== undefined);
    if (isRush || (wasTheirs && changesTheWork(event))) {
      changes.push({ event, lost: before === "in-hand" && tie !== "in-hand" });
    }
  }
  return { changes, tie };
}

/** The latest hold, if the order's getting worse ended it. What it was waiting for may still be missing. */
function holdCutShortIn(history: QueueEvent[]): QueueEvent | undefined {
  const place = history.findLastIndex(({ type, deferredFor }) => type === "deferred" && deferredFor === "hold");
  const end = history.slice(place).find(({ deferredFor }) => deferredFor !== "hold");
  return end && WORSENINGS.includes(end.type) ? history[place] : undefined;
}

function remarksIn(history: QueueEvent[]): QueueEvent[] {
  const hold = holdCutShortIn(history);
  const given = history.findLast(({ type }) => type === "assigned");
  return history.filter((event) => event.type === "noted" || event === hold || (event === given && event.override));
}

/** `alias` is another name under which the mechanic acts, such as their token's. */
export async function readNews(store: Store, mechanic: string, alias: string = mechanic): Promise<News> {
  const { name, site, seen, jobs } = await readRecentJobs(store, mechanic);
  const isNews = ({ event: { id, by } }: JobChange): boolean =>
    compareEventIds(id, seen) > 0 && !isSame(by, name) && !isSame(by, alias);
  const news: News = { changes: [], remarks: [], held: [], completable: [] };
  for (const job of jobs) {
    const { order, history, completableUntil } = job;
    const { changes, tie } = follow(job, name, site);
    news.changes.push(...changes.filter(isNews).slice(-MOST_CHANGES));
    if (order === undefined) continue;
    if (tie === "in-hand") news.remarks.push(...remarksIn(history));
    if (tie === "held" && order.deferredFor === "hold") news.held.push(order);
    if (completableUntil !== undefined) news.completable.push({ order, until: toIso(completableUntil) });
  }
  news.changes.sort((one, other) => compareEventIds(other.event.id, one.event.id)).splice(MOST_CHANGES);
  return news;
}
