import { Assigner, Dispatcher, Roster } from "bayline";
import { expect, test } from "vitest";
import { ROUTES } from "../../packages/server/src/routes/index.ts";
import { sampleBacklog } from "../../packages/server/src/state/trends.ts";
import { idsOf, MINUTE, order, waitFor } from "../support/index.ts";
import { openServer } from "../support/server.ts";
import { openStream, samplesIn, startReceiver } from "./kit.ts";

/** All that is Elko's alone has "elko" in its name. */
async function openTwoShops() {
  const opened = await openServer();
  const { producer, queue } = opened;
  // Located first: an order that arrived while its truck could be anywhere was then every site's to see.
  await producer.locate("truck-elko-parked-there", { at: "elko" });
  await producer.enqueueMany([
    order("elko-1", "major", { sites: ["elko"], vehicle: "7", defectKey: "brakes" }),
    order("elko-again", "minor", { sites: ["elko"], vehicle: "7", defectKey: "brakes" }),
    order("elko-oos", "critical", { sites: ["elko"], vehicle: "7", outOfService: true }),
    order("elko-parked-there", "critical"),
    order("reno-1", "minor", { sites: ["Reno"], vehicle: "7" }),
    order("reno-2", "minor", { sites: ["reno"], vehicle: "7" }),
    order("anywhere", "minor"),
  ]);
  await producer.locate("truck-elko-gone", "away");
  const roster = new Roster(queue);
  await roster.add({ name: "m-elko", site: "elko" });
  await roster.add({ name: "m-1", site: "reno" });
  return { ...opened, reno: await opened.token("reno-shop", "shop", ["RENO"]) };
}

test("nothing that a site-limited token can read mentions another site's work", async () => {
  const { reno, api, url, producer, dispatcher } = await openTwoShops();
  await dispatcher.claim();
  const reads = ROUTES.filter(({ at, role }) => at.startsWith("GET") && role !== "admin" && at !== "GET /v1/events")
    .map(({ at }) =>
      at
        .replace("orders/{id}", "orders/reno-1")
        .replace("{id}", "7")
        .replace("{name}", "m-1")
        .replace("/search", "/search?match=1"),
    )
    .concat([
      "GET /v1/stats?bySite=true",
      "GET /v1/orders?state=open",
      "GET /v1/orders?vehicle=7",
      "GET /v1/orders?only=out-of-service",
    ]);
  const telling = [];
  for (const request of reads) {
    const answer = await reno.api(request);
    expect([request, answer.status, /elko/i.test(answer.text)]).toEqual([request, 200, false]);
    if (/elko/.test((await api(request)).text)) telling.push(request);
  }
  expect(telling.length).toBeGreaterThanOrEqual(9);
  for (const path of ["orders", "stats", "mechanics", "vehicles", "interruptions", "trends", "events", "history"]) {
    expect((await reno.api(`GET /v1/${path}?site=elko`)).body).toMatchObject({ status: 403, field: "site" });
  }

  const stream = await openStream(url, reno.token, "?after=0");
  await producer.note("elko-1", "elko");
  await producer.locate("truck-anywhere", "away");
  await stream.until(({ type }) => type === "vehicle-changed");
  expect(stream.events.map(({ orderId, mechanic, vehicle }) => orderId ?? mechanic ?? vehicle)).toEqual([
    "reno-1",
    "reno-2",
    "anywhere",
    "m-1",
    "truck-anywhere",
  ]);
});

test("an order that it can see leads to no other site's order, by its past or by a swap", async () => {
  const { queue, producer, api, token } = await openServer();
  const reno = await token("reno-shop", "shop", ["reno"]);
  const receiver = await startReceiver();
  await api("POST /v1/webhooks", { name: "reno", url: receiver.url, sites: ["reno"], withOrder: true });
  const brakes = (id, site) => order(id, "minor", { sites: [site], vehicle: "7", defectKey: "brakes" });
  for (const [id, site] of [
    ["hidden-repair", "elko"],
    ["again", "reno"],
  ]) {
    await producer.enqueue(brakes(id, site));
    await api(`POST /v1/orders/${id}/complete`, { force: true, reason: "done" });
  }
  await producer.enqueueMany([brakes("third", "reno"), order("shared", "major", { sites: ["reno", "elko"] })]);
  await new Roster(queue).add({ name: "m-2", site: "elko" });
  await api("POST /v1/mechanics/m-2/next");
  await producer.enqueue(order("hidden-critical", "critical", { sites: ["elko"] }));
  expect((await api("POST /v1/orders/hidden-critical/swap")).body.interrupted.orderId).toBe("shared");

  await new Roster(queue).add({ name: "m-1", site: "reno" });
  await api("POST /v1/orders/shared/assign", { mechanic: "m-1", reason: "taking over" });

  const previousOf = async (as, id) => (await as(`GET /v1/orders/${id}`)).body.previousOrderId;
  expect(await previousOf(api, "again")).toBe("hidden-repair");
  expect([await previousOf(reno.api, "again"), await previousOf(reno.api, "third")]).toEqual([null, "again"]);
  const reads = ROUTES.filter(({ at, role }) => at.startsWith("GET") && role !== "admin" && at !== "GET /v1/events")
    .flatMap(({ at }) => ["again", "shared"].map((id) => at.replace("orders/{id}", `orders/${id}`)))
    .map((at) => at.replace("{id}", "7").replace("{name}", "m-1").replace("/search", "/search?match=a"))
    .concat("GET /v1/export?events=true", "GET /v1/orders?state=completed", "GET /v1/report?to=today");
  for (const request of new Set(reads)) {
    const { status, text } = await reno.api(request);
    expect([request, status, /hidden-/.test(text)]).toEqual([request, 200, false]);
  }
  const { body } = await reno.api("POST /v1/orders/again/note", { note: "checked" });
  expect(body).toMatchObject({ orderId: "again", previousOrderId: null });
  await waitFor(() => receiver.received.some(({ event }) => event.note === "checked"), "the last delivery");
  expect(JSON.stringify(receiver.received.map(({ event }) => event))).not.toContain("hidden-");
  expect(await previousOf(api, "again")).toBe("hidden-repair");
  const reportOf = async (as) => (await as("GET /v1/report?to=today&site=reno")).body;
  expect(await reportOf(reno.api)).toEqual(await reportOf(api));
});

test("its figures count only what its sites may take", async () => {
  const { reno, queue, dispatcher, advance } = await openTwoShops();
  await dispatcher.claim();
  await sampleBacklog(queue);
  await advance(MINUTE);
  expect((await reno.api("GET /v1/stats")).body).toMatchObject({
    waiting: 3,
    claimed: 0,
    outOfService: 0,
    closed: null,
  });
  expect((await reno.api("GET /v1/orders/reno-2/explanation")).body.ahead).toBe(1);
  expect((await reno.api("GET /v1/orders/anywhere/explanation")).body.ahead).toBeNull();
  const { backlog, waits } = (await reno.api("GET /v1/trends")).body;
  expect(backlog.slice(-2)).toMatchObject([1, 2].map(() => ({ critical: 0, major: 0, minor: 3 })));
  expect(waits.critical.filter(({ count }) => count > 0)).toEqual([]);
  const samples = Object.entries(samplesIn((await reno.api("GET /metrics")).text));
  expect(samples.filter(([name, value]) => /critical|major|service/.test(name) && value > 0)).toEqual([]);
  expect(samples).toContainEqual(['bayline_orders{band="minor",state="waiting"}', 3]);
});

test("to it another site's order does not exist, whatever it tries, even with that claim's token", async () => {
  const { reno, queue } = await openTwoShops();
  const { token } = await new Dispatcher(queue, { site: "elko" }).claim();
  const before = await queue.events();
  const bodies = {
    "": { summary: "x" },
    "/cancel": { reason: "x" },
    "/note": { note: "x" },
    "/complete": { token },
    "/release": { force: true, reason: "x" },
    "/defer": { force: true, reason: "x" },
    "/renew": { token },
    "/fail": { token },
    "/assign": { mechanic: "m-elko", reason: "x" },
  };
  for (const { at } of ROUTES.filter(({ at }) => at.includes("orders/{id}"))) {
    const ask = async (id) =>
      (await reno.api(at.replace("{id}", id), at.startsWith("GET") ? undefined : bodies[at.split("}")[1]])).text;
    const missing = await ask("nothing");
    expect([at, JSON.parse(missing).status]).toEqual([at, 404]);
    for (const id of ["elko-1", "elko-again", "elko-oos", "elko-parked-there"]) {
      expect(await ask(id)).toBe(missing.replaceAll("nothing", id));
    }
  }
  const changes = ["elko-1", "elko-again"].map((orderId) => ({ orderId, severityBand: "minor" }));
  expect((await reno.api("POST /v1/retunes", { changes, reason: "x" })).body).toEqual({
    retuned: [],
    skipped: changes.map(({ orderId }) => ({ orderId, reason: "unknown" })),
  });
  expect(await queue.events()).toEqual(before);
});

test("it adds orders only for its own sites, and can't repeat, raise or merge into another's", async () => {
  const { reno, queue } = await openTwoShops();
  const before = await queue.get("elko-1");
  const { status, body } = await reno.api("POST /v1/orders", [
    order("elko-1", "major", { vehicle: "7" }),
    order("elko-1", "critical", { vehicle: "7" }),
    order("elko-again", "critical", { vehicle: "7" }),
    order("new-1", "critical", { vehicle: " 7", defectKey: "brakes " }),
    order("new-2", "minor", { sites: ["reno", "elko"] }),
    order("new-3", "minor"),
    { orderId: "new-4" },
    order("anywhere", "major"),
  ]);
  expect(status).toBe(400);
  expect(body.results.map(({ outcome, error }) => (error ? `${error.code} ${error.field}` : outcome))).toEqual([
    ...Array(3).fill("FORBIDDEN orderId"),
    "created",
    "FORBIDDEN sites",
    "created",
    "VALIDATION vehicle",
    "raised",
  ]);
  expect(await queue.get("elko-1")).toEqual(before);
  expect((await queue.get("new-3")).sites).toEqual(["RENO"]);
  expect((await reno.api("POST /v1/orders", order("elko-1", "critical", { vehicle: "7" }))).status).toBe(403);
});

test("it can't send work to another site, take work from one, or move another's vehicle", async () => {
  const { reno, token, queue } = await openTwoShops();
  const before = await queue.events();
  for (const [request, body] of [
    ["PATCH /v1/orders/reno-1", { sites: ["elko"] }],
    ["PATCH /v1/orders/reno-1", { sites: null }],
    ["PATCH /v1/orders/reno-1", { sites: [] }],
    ["PATCH /v1/orders/anywhere", { sites: ["reno"] }],
    ["PUT /v1/vehicles/7/whereabouts", "away"],
    ["PUT /v1/vehicles/truck-elko-parked-there/whereabouts", "unknown"],
    ["PUT /v1/vehicles/truck-anywhere/whereabouts", { at: "elko" }],
    ["PUT /v1/mechanics/m-2", { site: "elko" }],
    ["PUT /v1/mechanics/M-ELKO", { site: "reno" }],
    ["DELETE /v1/mechanics/m-elko"],
    ["POST /v1/mechanics/m-elko/off"],
    ["POST /v1/mechanics/m-elko/next"],
    ["POST /v1/mechanics/visitor/next", { site: "elko" }],
    ["POST /v1/orders/anywhere/assign", { mechanic: "m-elko", reason: "x" }],
    ["POST /v1/orders/anywhere/swap", { mechanic: "m-elko" }],
    ["POST /v1/claims", { site: "elko" }],
    ["POST /v1/claims", { sites: ["reno", "elko"] }],
    ["POST /v1/assignments", { sites: ["elko"] }],
  ] as [string, unknown][]) {
    expect([request, (await reno.api(request, body)).status]).toEqual([request, 403]);
  }
  expect(await queue.events()).toEqual(before);
  const district = await token("district", "producer", ["reno", "ely"]);
  expect((await district.api("PATCH /v1/orders/reno-1", { sites: ["ely"] })).body.sites).toEqual(["ely"]);
});

test("its claims and assignments take only its sites' work, and a completion lists only that", async () => {
  const { reno, token, producer } = await openTwoShops();
  await producer.enqueue(order("ely-1", "major", { sites: ["ely"] }));
  const claim = (await reno.api("POST /v1/claims")).body;
  const completion = await reno.api(`POST /v1/orders/${claim.order.orderId}/complete`, { token: claim.token });
  expect(completion.body).toMatchObject({
    order: { orderId: "reno-1" },
    stillOpen: [{ orderId: "reno-2" }],
    stillOpenCount: 1,
  });
  expect((await reno.api("POST /v1/assignments")).body.orders).toMatchObject([{ orderId: "reno-2", mechanic: "m-1" }]);
  expect((await reno.api("POST /v1/mechanics/visitor/next")).body.order.orderId).toBe("anywhere");
  const district = await token("district", "shop", ["reno", "ely"]);
  expect((await district.api("POST /v1/claims")).body.order.orderId).toBe("ely-1");
  expect((await district.api("POST /v1/claims")).status).toBe(204);
});

test("it is never told that a truck in its hands has no out-of-service defect when it has", async () => {
  const { reno } = await openTwoShops();
  const truck = (await reno.api("GET /v1/vehicles/7")).body;
  expect([idsOf(truck.orders), truck.hasOutOfService]).toEqual([["reno-1", "reno-2"], true]);
  const unrelated = (await reno.api("GET /v1/vehicles/truck-elko-parked-there")).body;
  expect(unrelated).toMatchObject({ whereabouts: "unknown", site: null, orders: [], hasCritical: null });
});

test("shared work is left alone while another site's mechanic has it, and a swap interrupts only its own", async () => {
  const { reno, queue, producer } = await openTwoShops();
  const assigner = new Assigner(queue);
  await assigner.override("anywhere", { mechanic: "m-elko", reason: "x" });
  await assigner.override("reno-1", { mechanic: "m-1", reason: "x" });
  await producer.start("reno-1", { mechanic: "m-1" });
  expect((await reno.api("POST /v1/orders/anywhere/complete", { force: true, reason: "x" })).status).toBe(403);
  await producer.enqueue(order("urgent", "critical"));
  expect((await reno.api("GET /v1/interruptions")).body.interruptions).toMatchObject([{ mechanic: "m-1" }]);
  expect((await reno.api("POST /v1/orders/urgent/swap", { interrupt: "anywhere" })).status).toBe(409);
  expect((await reno.api("POST /v1/orders/urgent/swap")).body.interrupted.orderId).toBe("reno-1");
});

test("it can finish work that it holds after the vehicle is recorded elsewhere", async () => {
  const { token, producer } = await openServer();
  const reno = await token("reno-shop", "shop", ["reno"]);
  await producer.enqueue(order("a", "minor"));
  const claim = (await reno.api("POST /v1/claims")).body;
  await producer.locate("truck-a", { at: "elko" });
  expect((await reno.api("POST /v1/orders/a/complete", { token: claim.token })).body.order.state).toBe("completed");
});

test("a retune reaches what any other change does: not another site's mechanic's job, but work in its own hands", async () => {
  const { reno, queue, producer } = await openTwoShops();
  const retune = (...ids) =>
    reno.api("POST /v1/retunes", { changes: ids.map((orderId) => ({ orderId, severityBand: "major" })), reason: "x" });
  await new Assigner(queue).override("anywhere", { mechanic: "m-elko", reason: "x" });
  const before = await queue.events();
  expect((await retune("reno-1", "anywhere")).status).toBe(403);
  expect(await queue.events()).toEqual(before);

  await producer.complete("anywhere", { mechanic: "m-elko" });
  await producer.enqueue(order("towed", "minor"));
  await new Assigner(queue).override("towed", { mechanic: "m-1", reason: "x" });
  await producer.locate("truck-towed", { at: "elko" });
  expect((await retune("towed", "anywhere")).body).toEqual({
    retuned: ["towed"],
    skipped: [{ orderId: "anywhere", reason: "closed" }],
  });
});

test("it can't take another site's job by putting that job's holder on its own roster", async () => {
  const { reno, queue } = await openTwoShops();
  await new Assigner(queue).next({ mechanic: "visitor", site: "elko" });
  const answer = await reno.api("PUT /v1/mechanics/Visitor", { site: "reno" });
  expect([answer.status, /elko/.test(answer.text)]).toEqual([403, false]);
  expect(await queue.get("elko-oos")).toMatchObject({ state: "assigned", mechanic: "visitor" });

  // Vehicle 7 is now in Elko's shop, so Reno's orders on it wait.
  await reno.api("POST /v1/mechanics/apprentice/next");
  expect(idsOf((await reno.api("PUT /v1/mechanics/apprentice", { site: "reno" })).body.kept)).toEqual(["anywhere"]);
});

test("a claim that it has lost is stale, even when another site's mechanic now has the order", async () => {
  const { token, producer, queue } = await openServer();
  const reno = await token("reno-shop", "shop", ["reno"]);
  await new Roster(queue).add({ name: "m-elko", site: "elko" });
  await producer.enqueue(order("a", "minor"));
  const claim = (await reno.api("POST /v1/claims")).body;
  await new Assigner(queue).override("a", { mechanic: "m-elko", reason: "x" });
  for (const verb of ["complete", "release", "renew", "fail"]) {
    expect((await reno.api(`POST /v1/orders/a/${verb}`, { token: claim.token })).body.code).toBe("STALE_TOKEN");
  }
  await new Roster(queue).add({ name: "m-1", site: "reno" });
  expect((await reno.api("POST /v1/orders/a/assign", { mechanic: "m-1", reason: "x" })).status).toBe(403);
});

test("an event belongs to the site where the truck was then, however late it is read", async () => {
  const { reno, producer, queue } = await openTwoShops();
  const after = (await queue.info()).lastEventId;
  await producer.enqueue({ orderId: "moved", vehicle: "rover", severityBand: "major" });
  for (const at of ["reno", "elko"]) {
    await producer.locate("rover", { at });
    await producer.note("moved", `seen at ${at}`);
  }
  const { events } = (await reno.api(`GET /v1/history?after=${after}`)).body;
  expect(events.flatMap(({ note }) => note ?? [])).toEqual(["seen at reno"]);
});

test("its sync neither shows nor changes another site's orders, even under the same source", async () => {
  const { reno, producer, queue } = await openTwoShops();
  const source = "fleet";
  await producer.sync(
    ["reno", "elko"].map((site) => order(`${site}-row`, "minor", { sites: [site] })),
    { source },
  );
  const before = await queue.events();
  for (const dryRun of [true, false]) {
    const rows = [
      order("reno-row", "minor", { sites: ["reno"] }),
      { orderId: "elko-1", status: "completed" },
      order("elko-again", "critical", { vehicle: "9" }),
    ];
    const answer = await reno.api("POST /v1/sync", { rows, source, closeMissing: true, force: true, dryRun });
    expect([answer.status, /elko/.test(answer.text.replace(/elko-(1|again)/g, ""))]).toEqual([200, false]);
    expect(answer.body.changes).toEqual([]);
  }
  expect(await queue.events()).toEqual(before);
});

test("a refusal carries its name and facts, from which a client can word it for its own users", async () => {
  const { reno } = await openTwoShops();
  const { body } = await reno.api("POST /v1/orders", order("new", "minor", { sites: ["Boise"] }));
  expect(body).toMatchObject({
    code: "FORBIDDEN",
    field: "sites",
    detail: "reno-shop acts only for RENO: ask someone who acts for Boise",
    refusal: { name: "notOwnSite", facts: { caller: "reno-shop", sites: ["RENO"], site: "Boise" } },
  });
});
