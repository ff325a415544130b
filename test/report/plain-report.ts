// The report's figures, worked out the slow and obvious way from pictures of the queue.
import { DAY, HOUR, MINUTE } from "../support/index.ts";
import { type Picture, type Pictured, TICK } from "./random-history.ts";

const BANDS = ["critical", "major", "minor"];
const isOpen = (order) => order !== undefined && order.closedAt === null;
const hours = (ms) => Math.round((ms / HOUR) * 100) / 100;

/** One order through all the pictures that have it, with the sites that it counted for in each. */
function storyOf(pictures: Picture[], id: string) {
  let workedAt: string | undefined;
  return pictures
    .filter(({ orders }) => orders.has(id))
    .map((picture, index, all) => {
      const { at, step, subject, orders } = picture;
      const order = orders.get(id) as Pictured;
      const before = all[index - 1]?.orders.get(id);
      workedAt = order.takenAt ?? workedAt;
      const mayTake = order.sites.length === 0 || order.sites.includes(workedAt);
      if (!mayTake && isOpen(order) && order.holder === null) workedAt = undefined;
      const isGiven =
        order.state === "assigned" && (before?.state !== "assigned" || before.mechanic !== order.mechanic);
      // A sync may say that it closed a while ago.
      const since = isOpen(before) && !isOpen(order) ? Date.parse(order.closedAt) : at;
      const isPutOnHold = step === "hold" && subject === id;
      return {
        ...order,
        // A merge can move the report time, and that changes the past.
        reportedAt: all.at(-1).orders.get(id).reportedAt,
        plannedFor: order.agesFrom === order.reportedAt ? 0 : Date.parse(order.agesFrom),
        ownReportTime: Date.parse(all[0].orders.get(id).reportedAt),
        at,
        since,
        step,
        isGiven,
        isPutOnHold,
        picture,
        countsFor: workedAt ? [workedAt] : order.sites,
      };
    });
}

export function recordOf(pictures: Picture[]) {
  return { pictures, stories: [...pictures.at(-1).orders.keys()].map((id) => storyOf(pictures, id)) };
}

/** The order as it stood just before a time. One that came in late stood as it came, from its report on. */
function before(story, time) {
  return Date.parse(story[0].reportedAt) < time ? (story.findLast(({ since }) => since < time) ?? story[0]) : undefined;
}

function isRepeat(stories, [first]) {
  const reportedAt = Date.parse(first.reportedAt);
  const isSameDefect = (other) =>
    first.defectKey && other.defectKey === first.defectKey && other.vehicle === first.vehicle;
  return stories.some((story) => {
    if (!isSameDefect(story[0]) || story[0].sequence >= first.sequence) return false;
    const repairs = story.filter(({ resolution }) => resolution?.startsWith("repaired"));
    return repairs.map(({ closedAt }) => reportedAt - Date.parse(closedAt)).some((ago) => ago >= 0 && ago <= 30 * DAY);
  });
}

/** Whether a mechanic of this site had a job on the truck in the half hour before this picture was taken. */
function wasIn(pictures: Picture[], given) {
  const index = pictures.indexOf(given.picture);
  return pictures.slice(0, index).some(({ orders }, earlier) => {
    const jobs = [...orders.values()].filter(({ state, vehicle }) => state === "assigned" && vehicle === given.vehicle);
    return jobs.some(({ takenAt }) => takenAt === given.takenAt) && pictures[earlier + 1].at + 30 * MINUTE > given.at;
  });
}

/** Each hard deadline that came while the order was open, with the order as it then stood. */
function missesOf(story) {
  const misses = new Map();
  story.forEach((order, index) => {
    const deadline = Date.parse(order.slaDeadline);
    const until = Math.min(...story.slice(index + 1).map(({ since }) => since));
    if (!order.hardDeadline || !isOpen(order) || deadline > until || misses.has(deadline)) return;
    const since = index === 0 ? Date.parse(order.reportedAt) : Math.min(order.since, until);
    misses.set(deadline, { order, at: Math.max(deadline, since) });
  });
  return misses.values();
}

/** Everything that a period counts: a figure, the sites and band that it counts for, and any more that it needs. */
export function factsOf({ pictures, stories }, { start, end, now }) {
  const cut = Math.min(end, now + 1);
  const within = (time) => time >= start && time < cut;
  const facts = [];
  for (const story of stories) {
    const last = before(story, cut);
    if (last === undefined) continue;
    const add = (figure, { severityBand }, more = {}) =>
      facts.push({ figure, band: severityBand, sites: last.countsFor, order: last, ...more });
    const [reportedAt, closedAt, deadline] = [last.reportedAt, last.closedAt, last.slaDeadline].map(Date.parse);
    if (within(reportedAt)) add("opened", story[0], { at: reportedAt });
    if (within(reportedAt) && isRepeat(stories, story)) add("repeats", story[0]);
    if (within(closedAt)) add(last.state, last, { at: closedAt });
    if (within(closedAt) && last.state === "completed" && closedAt < deadline) add("completedOnTime", last);
    if (within(closedAt) && last.state === "completed" && closedAt < deadline && last.hardDeadline) {
      add("hardDeadlinesMet", last);
    }
    for (const miss of missesOf(story)) if (within(miss.at)) add("hardDeadlinesMissed", miss.order);
    if (isOpen(last)) add("openAtEnd", last);
    if (isOpen(last) && deadline <= Math.min(end, now)) add("lateAtEnd", last);
    const taken = story.find(({ holder }) => holder !== null);
    if (taken && within(taken.at))
      add("wait", taken, { ms: Math.max(0, taken.at - Math.max(reportedAt, taken.plannedFor)) });
    for (const given of story.filter(({ isGiven, at }) => isGiven && within(at))) {
      if (given.step === "override") add("overrides", given);
      if (!wasIn(pictures, given)) add("visits", given, { sites: [given.takenAt] });
    }
    const flaggings = story.filter(
      ({ orderId, picture }, index) => index > 0 && picture.saysOut && picture.subject === orderId,
    );
    for (let tick = start; tick < Math.min(end, now); tick += TICK) {
      const order = before(story, tick + 1);
      const flaggedFrom = story[0].outOfService ? last.ownReportTime : 0;
      const isOut =
        (order?.outOfService && tick >= flaggedFrom) ||
        flaggings.some(({ at, picture }) => picture.reportTime <= tick && tick < at);
      if (isOpen(order) && isOut) add("out", { severityBand: "critical" }, { key: `${order.vehicle} ${tick}` });
      if (order?.deferredFor === "hold" && !(Date.parse(order.deferredUntil) <= tick)) {
        const began = story.findLast((each) => each.at <= tick && each.isPutOnHold);
        add("hold", began, { reason: order.reason.toLowerCase(), key: `${order.orderId} ${story.indexOf(began)}` });
      }
    }
  }
  return facts;
}

function figuresOf(facts) {
  const all = (figure) => facts.filter((fact) => fact.figure === figure);
  const distinct = (some) => new Set(some.map(({ key }) => key)).size;
  const waits = all("wait")
    .map(({ ms }) => hours(ms))
    .sort((one, other) => one - other);
  const percentile = (percent) => waits.find((_, index) => 100 * (index + 1) >= percent * waits.length) ?? null;
  const holdReasons = [...new Set(all("hold").map(({ reason }) => reason))]
    .map((reason) => [reason, all("hold").filter((fact) => fact.reason === reason)])
    .map(([reason, ticks]) => ({ reason, holds: distinct(ticks), hours: hours(ticks.length * TICK) }))
    .sort((one, other) => other.holds - one.holds || other.hours - one.hours || (one.reason < other.reason ? -1 : 1));
  const counted =
    `opened completed cancelled completedOnTime hardDeadlinesMet hardDeadlinesMissed dateOnlyClosings visits overrides
    repeats openAtEnd lateAtEnd`.split(/\s+/);
  return {
    ...Object.fromEntries(counted.map((figure) => [figure, all(figure).length])),
    p50WaitHours: percentile(50),
    p95WaitHours: percentile(95),
    outOfServiceHours: hours(distinct(all("out")) * TICK),
    holdHours: hours(all("hold").length * TICK),
    holdReasons,
  };
}

export function scopeOf(facts) {
  const bands = BANDS.map((band) => [band, figuresOf(facts.filter((fact) => fact.band === band))]);
  return { ...figuresOf(facts), bands: Object.fromEntries(bands) };
}

/** All of them, or those that count for one site. */
export function forSite(facts, site) {
  return facts.filter(({ sites }) => site === undefined || sites.includes(site));
}

/** One day's figures: its own backlog, and the period's openings and closings that fell on it. */
export function dayOf(record, periodFacts, day, site) {
  const backlog = factsOf(record, { ...day, start: day.end }).filter(({ figure }) => figure.endsWith("AtEnd"));
  const events = periodFacts.filter(({ at }) => at >= day.start && at < day.end);
  const { bands, ...all } = scopeOf(forSite([...backlog, ...events], site));
  const counts = ({ opened, completed, cancelled, openAtEnd, lateAtEnd }) => ({
    opened,
    completed,
    cancelled,
    openAtEnd,
    lateAtEnd,
  });
  return { ...counts(all), bands: Object.fromEntries(BANDS.map((band) => [band, counts(bands[band])])) };
}

export function listsOf(facts, end) {
  const out = facts.filter(({ figure }) => figure === "out");
  const mostDowntime = [...new Set(out.map(({ order }) => order.vehicle))]
    .map((vehicle) => [vehicle, new Set(out.filter(({ order }) => order.vehicle === vehicle).map(({ key }) => key))])
    .map(([vehicle, ticks]) => ({ vehicle, outOfServiceHours: hours(ticks.size * TICK) }))
    .sort((one, other) => other.outOfServiceHours - one.outOfServiceHours || (one.vehicle < other.vehicle ? -1 : 1));
  const oldestOpen = facts
    .filter(({ figure }) => figure === "openAtEnd")
    .map(({ order: { orderId, severityBand, reportedAt, slaDeadline } }) => ({
      orderId,
      band: severityBand,
      reportedAt,
      ageHours: hours(end - Date.parse(reportedAt)),
      late: Date.parse(slaDeadline) <= end,
    }))
    .sort((one, other) => other.ageHours - one.ageHours || (one.orderId < other.orderId ? -1 : 1));
  return { mostDowntime, oldestOpen: oldestOpen.slice(0, 10) };
}
