import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openQueue, order, scratchDir, sharedRedisUrl, spawnProgram, waitFor } from "../support/index.ts";
import { startSamsara } from "./stand-in.ts";

const BRAKES = { vehicle: { id: "601" }, defectTypeId: "t9" };
const WRITES = { SAMSARA_RESOLVE_AS: "user-5" };

async function openRelay() {
  const world = await openQueue({ clock: undefined });
  const samsara = await startSamsara();
  const stateFile = join(scratchDir(), "state.json");
  /** The only way in which these tests start the relay, so that it always has the stand-in's address. */
  async function start(more = {}) {
    const env = { REDIS_URL: sharedRedisUrl(), QUEUE: world.queue.name, STATE_FILE: stateFile, POLL_MS: "1" };
    const access = { SAMSARA_URL: samsara.url, SAMSARA_TOKEN: "a-token" };
    const relay = await spawnProgram("examples/samsara-relay.ts", [], {
      SAMSARA_RESOLVE_AS: "",
      ...env,
      ...more,
      ...access,
    });
    const polls = () => relay.lines.filter(({ event }) => event === "polled").length;
    /** Waits for a whole round that began after now. */
    function caughtUp() {
      const wanted = polls() + 2;
      return waitFor(() => polls() >= wanted, "a round");
    }
    return Object.assign(relay, { caughtUp });
  }
  const typesOf = async (id) => (await world.queue.history(id)).map(({ type }) => type);
  const patched = () => samsara.patches.map(({ id }) => id);
  return { ...world, samsara, stateFile, start, typesOf, patched };
}

test("defects of trucks and trailers come in, an unsafe inspection grounds its unit, and nothing is written back unasked", async () => {
  const { samsara, queue, producer, start, patched } = await openRelay();
  samsara.inspection("41", { safetyStatus: "unsafe", defectIds: ["72", "73"] });
  samsara.inspection("42", { safetyStatus: "unsafe", vehicle: { id: "777" } });
  samsara.defect("71", { ...BRAKES, comment: "Air leak", createdAtTime: "2025-05-04T06:00:00Z" });
  samsara.defect("72", { dvirId: "41", trailer: { id: "902" } });
  samsara.defect("73", { dvirId: "41", vehicle: { id: "601" }, defectTypeId: "t1", defectSafetyStatus: "safe" });
  const relay = await start();
  await relay.caughtUp();
  expect(await queue.list()).toMatchObject([
    { orderId: "samsara-72", vehicle: "TR-2", outOfService: true },
    { orderId: "samsara-dvir-42", vehicle: "777", outOfService: true },
    {
      orderId: "samsara-71",
      summary: "Brakes: Air leak",
      severityBand: "major",
      reportedAt: "2025-05-04T06:00:00.000Z",
    },
    { orderId: "samsara-73", vehicle: "T-7", severityBand: "minor", source: "samsara" },
  ]);
  await producer.complete("samsara-71");
  samsara.defect("72", { isResolved: true });
  samsara.inspection("42", { safetyStatus: "resolved" });
  await relay.caughtUp();
  expect(await queue.list()).toMatchObject([{ orderId: "samsara-73" }]);
  await relay.kill();
  await (await start(WRITES)).caughtUp();
  expect([patched(), relay.stderr]).toEqual([[], ""]);
});

test("a repair resolves each of its open reports, and its echo changes nothing, even in an order that was reopened", async () => {
  const { samsara, queue, producer, start, typesOf, patched } = await openRelay();
  for (const id of ["71", "72", "73"]) samsara.defect(id, BRAKES);
  for (const id of ["81", "82", "83"]) samsara.defect(id, { ...BRAKES, defectTypeId: "t8" });
  const relay = await start(WRITES);
  await relay.caughtUp();
  await producer.enqueue(order("by-hand", "minor", { vehicle: "T-7", defectKey: "Brakes", data: { defectId: "83" } }));
  samsara.defect("73", { isResolved: true });
  samsara.defect("81", { isResolved: true });
  await relay.caughtUp();
  await producer.complete("samsara-82", { resolution: "not-needed" });
  await producer.complete("samsara-71", { note: "New hose" });
  const before = await typesOf("samsara-71");
  await relay.caughtUp();
  await relay.caughtUp();
  const mechanicNotes = expect.stringContaining("New hose");
  const patch = { isResolved: true, mechanicNotes, resolvedBy: { id: "user-5", type: "mechanic" } };
  expect(samsara.patches).toEqual(["71", "72"].map((id) => ({ id, ...patch })));
  expect(await typesOf("samsara-71")).toEqual(before);

  samsara.defect("72", { isResolved: false });
  await relay.caughtUp();
  expect((await queue.get("samsara-72")).state).toBe("waiting");

  // It is reopened, there and then here, before the echo of its repair has been read.
  for (const reopen of [() => samsara.defect("83", { isResolved: false }), () => producer.reopen("samsara-83")]) {
    samsara.intercept = ({ path }, response) => path === "/defects/stream" && response.writeHead(502).end("<html>");
    samsara.patches.length = 0;
    await producer.complete("samsara-83");
    await relay.caughtUp();
    expect(patched()).toEqual(["83"]);
    await reopen();
    samsara.intercept = () => false;
    await relay.caughtUp();
    expect((await queue.get("samsara-83")).state).toBe("waiting");
  }
}, 120_000);

test("a write-back that is refused for good is left for a person, and one that may yet succeed is tried until it does", async () => {
  const { samsara, queue, producer, start, patched } = await openRelay();
  for (const id of ["71", "72", "73"]) samsara.defect(id, { ...BRAKES, defectTypeId: "t8" });
  const relay = await start(WRITES);
  await relay.caughtUp();
  const refusals = { "/fleet/defects/71": [400], "/fleet/defects/72": [401, 403, 408, 503] };
  samsara.intercept = ({ path }, response) =>
    refusals[path]?.length && response.writeHead(refusals[path].shift()).end();
  for (const id of ["71", "72", "73"]) await producer.complete(`samsara-${id}`);
  await waitFor(() => patched().includes("73"), "the last write-back");
  expect(patched()).toEqual(["72", "73"]);
  expect(relay.stderr.match(/.*needs a person.*/g)).toEqual([
    "samsara-71 needs a person: it was repaired, but Samsara answered 400 to /fleet/defects/71",
  ]);

  // Samsara still has the defect as open, and sends it again when someone there edits it.
  samsara.defect("71", { comment: "Seen again" });
  await relay.caughtUp();
  expect((await queue.get("samsara-71")).state).toBe("completed");
});

test("a kill in either direction loses nothing and doubles nothing, and the relay goes on from its cursor", async () => {
  const { samsara, stateFile, queue, producer, start, typesOf, patched } = await openRelay();
  for (const id of ["71", "72"]) samsara.defect(id, BRAKES);
  samsara.defect("73", { trailer: { id: "902" } });
  async function killAt(isLast) {
    let isReached = false;
    samsara.intercept = (request) => (isReached ||= isLast(request));
    const relay = await start(WRITES);
    await waitFor(() => isReached, "the request");
    await relay.kill("SIGKILL");
    samsara.intercept = () => false;
    samsara.requests.length = 0;
  }
  await killAt(({ query }) => query.ids === "902");
  expect(await queue.get("samsara-73")).toBeNull();
  const early = readFileSync(stateFile);
  await producer.complete("samsara-71");
  await killAt(({ path }) => path === "/fleet/defects/72");
  expect(patched()).toEqual(["71"]);
  // As if the last kill had come between a sync and the saving of its cursor.
  writeFileSync(stateFile, early);
  await (await start(WRITES)).caughtUp();
  const cursors = samsara.requests.filter(({ path }) => path === "/defects/stream").map(({ query }) => query.after);
  expect([cursors[0], cursors.includes(undefined)]).toEqual(["2", false]);
  expect([new Set(patched()), await typesOf("samsara-73")]).toEqual([new Set(["71", "72"]), ["enqueued"]]);
});

test("it waits as long as a 429 asks, and starts again from its latest update when its cursor has expired", async () => {
  const { samsara, queue, start } = await openRelay();
  samsara.defect("71", BRAKES);
  samsara.intercept = (_, response) =>
    samsara.requests.length === 1 && response.writeHead(429, { "retry-after": "1.75" }).end();
  const relay = await start();
  await relay.caughtUp();
  const [refused, repeated] = samsara.requests;
  expect([repeated.query, relay.stderr]).toEqual([refused.query, ""]);
  expect(repeated.at - refused.at).toBeGreaterThan(1750);

  const isOld = ({ path, query }) => path === "/defects/stream" && query.startTime === refused.query.startTime;
  samsara.intercept = (request, response) => isOld(request) && response.writeHead(400).end();
  samsara.defect("72", { trailer: { id: "902" } });
  await waitFor(() => queue.get("samsara-72"), "the next defect");
});
