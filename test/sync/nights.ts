// Five nights of a city fleet's export, with a day's work on the floor before each.
import { Assigner, Roster } from "bayline";
import { expect } from "vitest";
import { syncFile } from "../../packages/intake/src/index.ts";
import { importOrders, streamOf } from "../../packages/intake/test/files.ts";
import { checkAgreement } from "../support/agreement.ts";
import { DAY, openQueue, START } from "../support/index.ts";
import { isClosed, Model } from "./model.ts";

const STATUSES = {
  OPEN: "open",
  PENDING: "on-hold",
  "WORK FINISHED": "completed",
  CLOSED: "completed",
  CAN: "cancelled",
} as const;
const BY = "nightly";

/** A row of the export is { id, date, unit, shop, job, reason, status, hours }, and perhaps closed and closer. */
function fileOf(rows) {
  const header =
    "work_order_id;date_id;asset_id;location_name;job_type;repair_reason_desc;work_order_status;labor_hours;date_closed;closed_by";
  const lines = rows.map(({ id, date, unit, shop, job, reason, status, hours, closed = "", closer = "" }) =>
    [id, date, unit, `"${shop.replaceAll('"', '""')}"`, job, reason, status, hours, closed, closer].join(";"),
  );
  return streamOf(`\ufeff${[header, ...lines].join("\r\n")}\r\n`);
}

const dayOf = (ms) => new Date(ms).toISOString().slice(0, 10).replaceAll("-", "");
const timeOf = (day) => Date.UTC(day.slice(0, 4), day.slice(4, 6) - 1, day.slice(6));

export function randomFrom(seed) {
  let state = seed;
  const next = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
  return { chance: (odds) => next() < odds, pick: (list) => list[Math.floor(next() * list.length)] };
}

function changeAtSource(rows, night, { chance, pick }, model) {
  const now = START + night * DAY;
  const [shops, reasons] = ["shop", "reason"].map((column) => [...new Set(rows.map((row) => row[column]))]);
  const kept = rows.filter(() => !chance(0.02)).map((row) => ({ ...row }));
  for (const row of kept) {
    const order = model.orders.get(row.id);
    // An office hears most about the jobs that the floor has touched, and those are where a sync can go wrong.
    const odds = order?.touched ? 0.25 : 0.04;
    if (isClosed(STATUSES[row.status])) {
      if (order && chance(0.1)) Object.assign(row, { status: "OPEN", closed: "", closer: "" });
      continue;
    }
    if (chance(odds)) row.reason = pick(reasons);
    if (chance(odds)) row.shop = pick(shops);
    if (chance(odds)) row.unit = pick(kept).unit;
    if (chance(odds)) row.hours = `${pick([1, 2, 3, 4])},5`;
    if (chance(odds)) row.status = row.status === "OPEN" ? "PENDING" : "OPEN";
    else if (chance(odds * 1.2)) {
      const closed = pick(["", "20010101", dayOf(now - DAY), dayOf(now + 9 * DAY)]);
      Object.assign(row, { status: pick(["CLOSED", "WORK FINISHED", "CAN"]), closed, closer: pick(["", "clerk-2"]) });
    }
  }
  const added = Array.from({ length: 30 }, (_, n) => {
    const status = pick(["OPEN", "OPEN", "PENDING", "CLOSED"]);
    return { ...pick(rows), id: `new-${night}-${n}`, date: dayOf(now - DAY), status, closed: "", closer: "" };
  });
  return [...kept, ...added];
}

async function workTheFloor({ queue, producer }, mechanics, { chance, pick }, model, now) {
  const reason = "seen on the lift";
  for (const [id, order] of model.orders) {
    if (isClosed(order.state)) continue;
    const before = JSON.stringify(order);
    if (order.state === "assigned" ? chance(0.5) : chance(0.01)) {
      await producer.complete(id, { mechanic: order.state === "assigned" ? order.mechanic : undefined, by: "floor" });
      Object.assign(order, { state: "completed", closedAt: now, closedBy: "floor" });
    } else if (chance(0.03)) {
      const severityBand = pick(["minor", "major", "critical"].filter((band) => band !== order.severityBand));
      await producer.retune([{ orderId: id, severityBand }], { reason });
      model.setBand(order, severityBand);
      Object.assign(order, { chosen: severityBand, raisedAt: now, wasOpenSince: false });
    } else if (chance(0.04)) {
      order.summary = (await producer.update(id, { summary: `${reason} ${now}` })).summary;
    } else if (order.state === "waiting" && chance(0.02)) {
      order.state = (await producer.defer(id, { reason })).state;
    } else if (order.state === "deferred" && chance(0.2)) order.state = (await producer.resume(id)).state;
    order.touched ||= JSON.stringify(order) !== before;
  }
  const busy = new Set(
    [...model.orders.values()].filter(({ state }) => state === "assigned").map(({ mechanic }) => mechanic),
  );
  for (const mechanic of mechanics.filter((name) => !busy.has(name))) {
    const claim = await new Assigner(queue).next({ mechanic });
    if (claim) Object.assign(model.orders.get(claim.order.orderId), { state: "assigned", mechanic, touched: true });
  }
}

async function ordersIn(queue, model) {
  const orders = await Promise.all([...model.orders.keys()].map((id) => queue.get(id)));
  return new Map(orders.filter(Boolean).map((order) => [order.orderId, order]));
}

async function expectAsModelled(queue, model) {
  const iso = (ms) => ms && new Date(ms).toISOString();
  const stored = await ordersIn(queue, model);
  for (const [
    id,
    { state, vehicle, site, summary, severityBand, hours, reportedAt, closedAt, closedBy },
  ] of model.orders) {
    const times = { reportedAt: iso(reportedAt), closedAt: iso(closedAt) };
    expect(stored.get(id), id).toMatchObject({
      state,
      vehicle,
      sites: [site],
      summary,
      severityBand,
      closedBy,
      ...times,
      data: { labor_hours: hours },
    });
  }
  const open = [...model.orders.values()].filter(({ state }) => !isClosed(state));
  expect(await queue.list({ state: "open", limit: 0 })).toHaveLength(open.length);
  expect(await checkAgreement(queue)).toEqual([]);
  return stored;
}

const SHOWN = ["state", "vehicle", "sites", "severityBand", "summary", "data", "closedAt", "closedBy"];

function differences(before, after) {
  return [...before].flatMap(([orderId, old]) => {
    const fields = SHOWN.map((field) => ({ field, from: old[field], to: after.get(orderId)[field] }));
    const changed = fields.filter(({ from, to }) => JSON.stringify(from) !== JSON.stringify(to));
    return changed.length > 0 ? [[orderId, changed]] : [];
  });
}

/** Holds the queue to the model after each night, and returns each night's result. */
export async function runFiveNights(firstRows, bands, seed) {
  const mapping = {
    columns: { severityBand: "repair_reason_desc", summary: ["job_type", "repair_reason_desc"] },
    bands,
    only: { work_order_status: ["OPEN", "PENDING"] },
    statuses: STATUSES,
    timezone: "UTC",
  };
  const asModelled = (row) => ({
    ...{
      orderId: row.id,
      vehicle: row.unit,
      site: row.shop,
      summary: `${row.job} ${row.reason}`.trim(),
      hours: row.hours,
    },
    ...{ severityBand: bands[row.reason] ?? bands["*"], reportedAt: timeOf(row.date), status: STATUSES[row.status] },
    ...{ closedAt: row.closed ? timeOf(row.closed) : undefined, closedBy: row.closer || undefined },
  });
  const opened = await openQueue();
  const { queue, advance } = opened;
  const [random, model] = [randomFrom(seed), new Model()];
  const mechanics = [];
  for (const [index, site] of [...new Set(firstRows.map(({ shop }) => shop))].entries()) {
    for (const name of ["a", "b", "c"].map((letter) => `m-${index}${letter}`)) {
      mechanics.push(name);
      await new Roster(queue).add({ name, site });
    }
  }
  await importOrders(queue, fileOf(firstRows), { mapping, source: "city" });
  model.sync(firstRows.map(asModelled), START, BY);

  const results = [];
  for (let night = 1, rows = firstRows; night <= 5; night++) {
    await workTheFloor(opened, mechanics, random, model, START + (night - 1) * DAY);
    await advance(DAY);
    rows = changeAtSource(rows, night, random, model);
    const sync = (dryRun) =>
      syncFile(queue, fileOf(rows), { mapping, source: "city", closeMissing: true, by: BY, dryRun });
    const before = await expectAsModelled(queue, model);
    const foreseen = await sync(true);
    const result = await sync(false);
    model.sync(rows.map(asModelled), START + night * DAY, BY);
    const after = await expectAsModelled(queue, model);

    expect(result.badRows).toEqual([]);
    expect(result.review.map(({ orderId, reason }) => `${orderId} ${reason}`).sort()).toEqual(model.review.sort());
    expect(foreseen).toEqual({ ...result, dryRun: true });
    const changed = result.changes.filter(({ outcome }) => outcome === "changed");
    expect(new Map(changed.map(({ orderId, fields }) => [orderId, fields]))).toEqual(
      new Map(differences(before, after)),
    );

    const again = await sync(false);
    expect([again.changes, again.review]).toEqual([[], result.review]);
    expect(await ordersIn(queue, model)).toEqual(after);
    results.push(result);
  }
  return results;
}
