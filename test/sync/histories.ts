// Seeded random histories of a small fleet: two sources, imports, drivers' reports, a foreman and a mechanic.
import { Assigner, BaylineError, Roster } from "bayline";
import { syncFile } from "../../packages/intake/src/index.ts";
import { streamOf } from "../../packages/intake/test/files.ts";
import { DAY, HOUR, openQueue, START } from "../support/index.ts";
import { randomFrom } from "./nights.ts";

export const IDS = ["1", "2", "3", "4", "5", "6", "7"];
export const CALLER = "feed";
const [VEHICLES, BANDS, reason] = [["T1", "T1", "T2", "T3"], ["minor", "minor", "major", "critical"], "seen"];

export const severityOf = (one) => (one.outOfService ? 3 : ["minor", "major", "critical"].indexOf(one.severityBand));
export const isClosed = (state) => state === "completed" || state === "cancelled";

/** The values of a row's fields. Each source changes one or two of them at a time. */
function fieldsOf({ pick }, now) {
  return {
    vehicle: () => pick(VEHICLES),
    severityBand: () => pick(BANDS),
    outOfService: () => pick([false, false, false, true]),
    skills: () => pick([[], [], ["brakes"], ["electrical"]]),
    summary: () => pick(["Leak", "Noise", "Smoke"]),
    reportedAt: () => START - pick([1, 2, 9]) * DAY,
    slaDeadline: () => pick([undefined, undefined, START + 5 * DAY, START + 50 * DAY]),
    notBefore: () => pick([undefined, undefined, undefined, undefined, START + 90 * DAY]),
    estimatedMinutes: () => pick([undefined, 30, 90, "about 1.5"]),
    status: () => pick(["open", "open", "open", "on-hold", "completed", "cancelled"]),
    closedAt: () => pick([undefined, now, now - 3 * HOUR, START]),
  };
}

/** The steps of one history, which say nothing of how the queue stands, so that two queues can be given the same. */
export function stepsOf(seed, count) {
  const random = randomFrom(seed);
  const { pick, chance } = random;
  const tables = { fleet: new Map(), tires: new Map() };
  let now = START;

  function newRow(orderId) {
    const row = Object.fromEntries(Object.entries(fieldsOf(random, now)).map(([name, draw]) => [name, draw()]));
    return { ...row, orderId, status: pick(["open", "open", "on-hold"]), defectKey: pick([undefined, "air", "air"]) };
  }
  function rowsOf(source) {
    const ids = IDS.filter((id) => chance((source === "fleet") === id < "6" ? 0.6 : 0.12));
    return ids.map((id) => {
      const row = { ...(tables[source].get(id) ?? newRow(id)) };
      const fields = fieldsOf(random, now);
      for (const name of [
        pick(Object.keys(fields)),
        pick(["status", "severityBand"]),
        pick(["reportedAt", "notBefore", "closedAt", "summary"]),
      ]) {
        if (chance(0.5)) row[name] = fields[name]();
      }
      tables[source].set(id, row);
      const estimatedMinutes =
        severityOf(row) < 2 && typeof row.estimatedMinutes === "string" ? 45 : row.estimatedMinutes;
      return { ...row, estimatedMinutes, closedAt: isClosed(row.status) ? row.closedAt : undefined };
    });
  }
  return Array.from({ length: count }, () => {
    now += HOUR;
    const [source, id] = [pick(["fleet", "fleet", "tires"]), pick(IDS)];
    const kind = pick([
      ...Array(6).fill("sync"),
      "import",
      "wildcard",
      "report",
      "report",
      "foreman",
      "foreman",
      "mechanic",
    ]);
    if (kind === "report") {
      const { status: _status, closedAt: _closedAt, estimatedMinutes: _minutes, ...report } = newRow(id);
      return { kind, now, report: { ...report, vehicle: tables[source].get(id)?.vehicle ?? report.vehicle } };
    }
    if (kind === "mechanic") return { kind, now, id, verb: pick(["take", "take", "take", "release", "complete"]) };
    if (kind === "foreman") {
      return { kind, now, id, source, verb: pick(["raise", "raise", "flag", "lower", "hold", "cancel", "handOver"]) };
    }
    // Chance alone would seldom have a wildcard close a critical that its source has seen.
    const closesCritical = (row) =>
      kind === "wildcard" && severityOf(row) >= 2 ? { ...row, status: "completed" } : row;
    return {
      kind,
      now,
      source,
      rows: rowsOf(source).map(closesCritical),
      closeMissing: kind === "sync" && chance(0.1),
    };
  });
}

/** In a wildcard's file, every closing and every minor has a word that only the mapping's `*` explains. */
function fileOf({ kind, rows }) {
  const columns = ["orderId", "vehicle", "severityBand", "outOfService", "skills", "summary", "defectKey", "status"];
  const times = ["reportedAt", "slaDeadline", "notBefore"];
  const cellsOf = (row) => ({
    ...row,
    ...Object.fromEntries(times.map((name) => [name, row[name] && new Date(row[name]).toISOString()])),
    status: kind === "wildcard" && isClosed(row.status) ? "Awaiting tow" : row.status,
    severityBand: kind === "wildcard" && row.severityBand === "minor" ? "Unrated" : row.severityBand,
  });
  const names = [...columns, ...times];
  return [names, ...rows.map((row) => names.map((name) => cellsOf(row)[name] ?? ""))].join("\n");
}

export async function openFleet() {
  const { queue, producer } = await openQueue();
  await new Roster(queue).add({ name: "m-1", site: "reno", skills: ["brakes"], capacity: 9 });
  const assigner = new Assigner(queue);
  const verbs = {
    take: (id) => assigner.override(id, { mechanic: "m-1", reason }),
    release: (id) => producer.release(id, { mechanic: "m-1" }),
    complete: (id) => producer.complete(id, { mechanic: "m-1" }),
    raise: (orderId) => producer.retune([{ orderId, severityBand: "critical" }], { reason }),
    lower: (orderId) => producer.retune([{ orderId, severityBand: "minor" }], { reason }),
    flag: (id) => producer.update(id, { outOfService: true }),
    hold: (id) => producer.defer(id, { reason }),
    cancel: (id) => producer.cancel(id, { reason }),
    handOver: (id, source) => producer.setSource(source, { orderIds: [id] }),
  };

  function send(step, dryRun = false) {
    const { kind, source, rows, closeMissing } = step;
    const options = { source, dryRun, by: CALLER };
    if (kind === "sync") return producer.sync(rows, { ...options, closeMissing, force: true });
    if (rows.length === 0) return producer.sync([], options);
    const mapping = kind === "wildcard" ? { statuses: { "*": "completed" }, bands: { "*": "minor" } } : {};
    return syncFile(queue, streamOf(fileOf(step)), { ...options, mapping, way: kind === "import" ? "import" : "sync" });
  }

  /** A person's step may well be refused, and then does nothing. */
  async function take(step) {
    if (step.rows) return send(step);
    try {
      await (step.kind === "report" ? producer.enqueue(step.report) : verbs[step.verb](step.id, step.source));
    } catch (error) {
      if (!(error instanceof BaylineError)) throw error;
    }
  }

  /** By each id that has an order, that order. */
  async function orders() {
    const found = await Promise.all(IDS.map(async (id) => [id, await queue.get(id)]));
    return new Map(found.filter(([, order]) => order));
  }
  return { queue, producer, send, take, orders };
}
