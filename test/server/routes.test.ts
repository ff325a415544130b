import { expect, test } from "vitest";
import { z } from "zod";
import { partsOf, type Route } from "../../packages/server/src/http/route.ts";
import { ROUTES } from "../../packages/server/src/routes/index.ts";
import { ROLES } from "../../packages/server/src/state/tokens.ts";
import { DAY, HOUR, idsOf, order, START } from "../support/index.ts";
import { apiAt, openServer } from "../support/server.ts";
import { startReceiver } from "./kit.ts";

function routeOf(request: string): Route {
  return ROUTES.find(({ at }) => new RegExp(`^${at.replace(/\{\w+\}/, "[^/?]+")}(\\?|$)`).test(request));
}

test("every route does what the library does, answers as its OpenAPI says, and signs events with the token's name", async () => {
  const { token, queue } = await openServer();
  const { api, token: secret } = await token("foreman", "admin");
  const document = (await api("GET /openapi.json")).body;
  const called = new Set([
    routeOf("GET /openapi.json"),
    routeOf("GET /v1/events"),
    routeOf("GET /metrics"),
    routeOf("GET /v1/export"),
    routeOf("GET /v1/backup"),
  ]);
  async function call(request: string, body?: unknown) {
    const answer = await api(request, body);
    const route = routeOf(request);
    called.add(route);
    expect(Object.keys(route.answers), `${request}: ${answer.text}`).toContain(String(answer.status));
    if (answer.status === 204) return null;
    // Parsing drops any field that the schema lacks.
    expect((route.answers[answer.status] as z.ZodType).parse(answer.body)).toEqual(answer.body);
    const { method, path } = partsOf(route);
    const { schema } = document.paths[path][method.toLowerCase()].responses[answer.status].content["application/json"];
    const whole = JSON.stringify({ ...schema, $defs: document.components.schemas }).replaceAll(
      "components/schemas",
      "$defs",
    );
    z.fromJSONSchema(JSON.parse(whole)).parse(answer.body);
    return answer.body;
  }

  await call("POST /v1/orders", [order("a", "major", { vehicle: "7" }), order("b", "minor", { vehicle: "7" })]);
  expect((await call("PATCH /v1/orders/a", { summary: "Brakes", reason: "typo" })).summary).toBe("Brakes");
  expect(await call("POST /v1/claims", { bands: ["critical"] })).toBeNull();
  let claim = await call("POST /v1/claims", { leaseMs: HOUR });
  const renewed = await call("POST /v1/orders/a/renew", { token: claim.token, leaseMs: DAY });
  expect(Date.parse(renewed.leaseExpiresAt)).toBe(START + DAY);
  expect((await call("POST /v1/orders/a/fail", { token: claim.token, reason: "no lift" })).reason).toBe("no lift");
  expect((await call("POST /v1/orders/a/resume")).state).toBe("waiting");
  claim = await call("POST /v1/claims");
  expect((await call("POST /v1/orders/a/release", { token: claim.token })).state).toBe("waiting");
  claim = await call("POST /v1/claims");
  const held = await call("POST /v1/orders/a/defer", {
    token: claim.token,
    reason: "parts",
    until: "2026-01-02T00:00:00Z",
  });
  expect(Date.parse(held.deferredUntil)).toBe(START + DAY);
  await call("PUT /v1/clock", { time: START + DAY });
  const hasRisen = async () => (await queue.history("a")).some(({ type }) => type === "promoted");
  expect(await hasRisen()).toBe(false);
  await call("POST /v1/sweep");
  expect(await hasRisen()).toBe(true);
  claim = await call("POST /v1/claims");
  expect(
    (await call("POST /v1/orders/a/assign", { token: claim.token, mechanic: "m-9", reason: "knows it" })).order
      .mechanic,
  ).toBe("m-9");
  expect((await queue.history("a")).at(-1)).toMatchObject({ type: "assigned", reason: "knows it" });
  expect((await call("POST /v1/orders/a/start", { token: claim.token })).startedAt).not.toBeNull();
  expect((await api("POST /v1/orders/a/complete", {})).body).toMatchObject({ status: 409, field: "mechanic" });
  expect(idsOf((await call("POST /v1/orders/a/complete", { mechanic: "m-9", note: "done" })).stillOpen)).toEqual(["b"]);
  expect((await call("POST /v1/orders/a/reopen")).state).toBe("waiting");
  expect((await call("POST /v1/orders/a/cancel", { reason: "twice" })).state).toBe("cancelled");
  await call("POST /v1/orders/a/note", { note: "seen" });
  expect((await call("GET /v1/orders/a/history")).at(-1)).toMatchObject({ type: "noted", note: "seen" });
  expect(await call("GET /v1/orders/a/reports")).toMatchObject([{ orderId: "a", withdrawnAt: null }]);

  await call("PUT /v1/mechanics/m-1", { site: "reno", skills: ["brakes"] });
  expect((await call("POST /v1/mechanics/m-1/next")).order).toMatchObject({ orderId: "b", mechanic: "m-1" });
  await call("POST /v1/mechanics/m-1/link");
  await call("DELETE /v1/mechanics/m-1/sessions");
  await call("POST /v1/orders", order("c", "major"));
  const changes = [{ orderId: "c", severityBand: "critical" }];
  expect(await call("POST /v1/retunes", { changes, reason: "worse" })).toEqual({ retuned: ["c"], skipped: [] });
  expect((await call("GET /v1/orders/c/explanation")).ahead).toBe(0);
  expect((await call("GET /v1/interruptions")).interruptions).toMatchObject([{ mechanic: "m-1" }]);
  expect((await call("POST /v1/orders/c/swap")).interrupted).toMatchObject({ orderId: "b", state: "waiting" });
  const [swap] = (await call("GET /v1/mechanics/m-1/news")).changes;
  await call("POST /v1/mechanics/m-1/news/seen", { upTo: swap.event.id });
  expect(idsOf((await call("POST /v1/mechanics/m-1/off")).released)).toEqual(["c"]);
  expect((await call("DELETE /v1/mechanics/m-1/off")).mechanic.hasTimeOff).toBe(false);
  expect(await call("GET /v1/mechanics/m-1/idle")).toEqual({ reasons: [] });
  expect(await call("GET /v1/sites")).toEqual({ sites: ["reno"] });
  expect((await call("GET /v1/doubts?site=rneo")).doubts).toMatchObject([{ kind: "new-site" }]);
  await call("POST /v1/mechanics/m-1/on");
  expect(idsOf((await call("POST /v1/assignments")).orders)).toEqual(["c"]);
  await call("POST /v1/orders/b/assign", { mechanic: "m-1", reason: "same bay" });
  expect(idsOf((await call("GET /v1/mechanics")).mechanics[0].jobs)).toEqual(["c", "b"]);
  await call("POST /v1/orders/b/release", { force: true, reason: "wrong bay" });
  expect(idsOf((await call("DELETE /v1/mechanics/m-1")).released)).toEqual(["c"]);

  expect((await call("PUT /v1/vehicles/7/whereabouts", "away")).whereabouts).toBe("away");
  await call("PUT /v1/vehicles/7/whereabouts?reason=towed", { at: "reno" });
  expect(await call("GET /v1/vehicles/7")).toEqual(await queue.vehicle("7"));
  expect((await call("GET /v1/vehicles?match=7")).vehicles).toMatchObject([{ vehicle: "7" }]);
  expect(idsOf((await call("GET /v1/search?match=a")).closed)).toEqual(["a"]);
  expect((await call("GET /v1/orders/b/audit")).aheadByCause).toEqual({ "better-lane": 4, critical: 2 });
  expect(await call("GET /v1/orders/b")).toEqual(await queue.get("b"));
  expect(await call("GET /v1/orders")).toEqual(await queue.page());
  expect(await call("GET /v1/stats?bySite=true")).toEqual(await queue.stats({ bySite: true }));
  expect((await call("GET /v1/plan")).atRisk).toEqual([]);
  await call("PUT /v1/mechanics/m-2", { site: "reno" });
  expect((await call("GET /v1/what-if?add=reno&staffFor=90")).runs[1]).toMatchObject({
    mechanics: 2,
    resized: ["reno"],
  });
  await call("DELETE /v1/mechanics/m-2");
  expect((await call("GET /v1/report")).days).toHaveLength(7);
  expect((await call("GET /v1/trends")).backlog.at(-1)).toMatchObject({ critical: 1, major: 0, minor: 1 });
  expect(await call("GET /v1/backups")).toEqual({ folder: null, backups: [] });
  await call("PATCH /v1/policy", { retentionMs: 1, reason: "audit" });
  expect((await call("GET /v1/policy")).retentionMs).toBe(1);
  expect(await call("GET /v1/policy/history")).toMatchObject([{ reason: "audit" }]);
  const { events, next } = await call("GET /v1/history");
  expect([events, next]).toEqual([await queue.events(), null]);
  expect(new Set(events.map(({ by }) => by))).toEqual(new Set(["foreman", "clock"]));
  await call("PUT /v1/clock", { time: START + 3 * DAY });
  await call("PUT /v1/clock", { time: START + 2 * DAY });
  expect((await call("GET /v1/info")).clockBehindMs).toBe(DAY);
  expect((await call("POST /v1/clock/reset")).clockBehindMs).toBe(0);
  expect(await call("POST /v1/prune")).toEqual({ pruned: 1 });

  const file = (band) => Buffer.from(`WO,Unit,Severity\nfiled,9,${band}`).toString("base64");
  expect((await call("POST /v1/files/import", { file: file("minor") })).result.accepted).toBe(1);
  expect((await call("POST /v1/files/import", { file: file("soon") })).questions).toHaveLength(1);
  expect((await call("POST /v1/files/sync", { file: file("major") })).result.changes).toHaveLength(1);
  expect(await call("POST /v1/sources/fleet", { orderIds: ["filed"] })).toEqual({ handedOver: 1 });
  await call("POST /v1/sync", { source: "tires", rows: [{ orderId: "filed", status: "cancelled" }] });
  expect((await call("GET /v1/review")).items).toMatchObject([{ orderId: "filed", reason: "other-source" }]);
  const [{ id }] = (await call("GET /v1/attention?kind=sync-review")).items;
  expect(await call("POST /v1/attention/dismiss", { ids: [id] })).toEqual({ dismissed: 1 });
  expect((await call("POST /v1/sync", [{ orderId: "filed", status: "cancelled" }])).outcomes.changed).toBe(1);

  await call("POST /v1/webhooks", { name: "pager", url: (await startReceiver()).url, alerts: "slack" });
  expect(await call("POST /v1/webhooks/pager/test")).toEqual({ error: null });
  expect(await call("GET /v1/webhooks/pager/failures")).toEqual({ failures: [] });
  expect(await call("POST /v1/webhooks/pager/retry")).toEqual({ retried: 0 });
  expect(await call("DELETE /v1/webhooks/pager/failures")).toEqual({ discarded: 0 });
  expect((await call("GET /v1/webhooks")).webhooks).toHaveLength(1);
  await call("DELETE /v1/webhooks/pager");
  await call("POST /v1/tokens", { name: "wall", role: "viewer" });
  expect((await call("GET /v1/tokens")).tokens).toHaveLength(2);
  await call("POST /v1/tokens/wall/link");
  await call("DELETE /v1/tokens/wall");
  expect(await call("POST /v1/session", { token: secret })).toMatchObject(await call("GET /v1/session"));
  await call("POST /v1/session/peek", { code: (await call("POST /v1/tokens/foreman/link")).code });
  for (const verb of ["keep", "recall", "help"]) await call(`POST /v1/session/${verb}`);
  await call("DELETE /v1/session");
  expect(await call("GET /healthz")).toEqual({ status: "ok" });
  expect(ROUTES.filter((route) => !called.has(route)).map(({ at }) => at)).toEqual([]);
});

/** Written out apart from the routes' own roles, so that a change to one of those shows here. */
function leastRoleFor(at: string): string {
  if (at === "GET /healthz" || /^POST \/v1\/session(\/peek|\/recall|\/help)?$/.test(at)) return "nobody";
  if (/tokens|webhooks|backup|clock|sweep|prune|^PATCH \/v1\/policy/.test(at)) return "admin";
  if (/^GET|session$|session\/keep$/.test(at)) return "viewer";
  return /orders$|\{id\}$|sync|import|retunes|whereabouts|cancel|reopen|note|defer|resume/.test(at)
    ? "producer"
    : "shop";
}

test("each route turns away a stranger and every role below its own, and no body can name who acted", async () => {
  const { url, token } = await openServer();
  const ladder = ["nobody", ...ROLES];
  const apis = [apiAt(url), ...(await Promise.all(ROLES.map(async (role) => (await token(role, role)).api)))];
  for (const { at, role } of ROUTES) {
    const request = `${at.replace(/\{\w+\}/, "x")}${at.startsWith("GET") ? "?by=someone" : ""}`;
    const body = at.startsWith("GET") ? undefined : { by: "someone" };
    const least = ladder.indexOf(leastRoleFor(at));
    const statuses = await Promise.all(apis.slice(0, least + 1).map(async (api) => (await api(request, body)).status));
    expect([at, ...statuses]).toEqual([at, ...[401, 403, 403, 403].slice(0, least), at === "GET /healthz" ? 200 : 400]);
    if (role !== "public") expect((await apiAt(url, "wrong")(request, body)).status).toBe(401);
  }
});

test("a producer can hold an order that nobody has, but not one that somebody does", async () => {
  const { token, producer, dispatcher } = await openServer();
  const { api } = await token("dock", "producer");
  await producer.enqueueMany([order("held", "major"), order("free", "minor")]);
  const claim = await dispatcher.claim();
  expect((await api("POST /v1/orders/free/defer", { reason: "parts" })).status).toBe(200);
  expect((await api("POST /v1/orders/held/defer", { reason: "parts" })).status).toBe(409);
  for (const way of [{ force: true }, { mechanic: "tester" }, { token: claim.token }]) {
    expect((await api("POST /v1/orders/held/defer", { reason: "parts", ...way })).status).toBe(403);
  }
});

test("the OpenAPI document describes an order as the library does", async () => {
  const { api } = await openServer();
  const { paths, components } = (await api("GET /openapi.json")).body;
  expect(components.schemas.OrderInput).toMatchObject({
    required: ["orderId", "vehicle"],
    additionalProperties: false,
  });
  expect(JSON.stringify(components.schemas.OrderInput.properties.severityScore)).toContain('"maximum":100');
  expect(paths["/v1/claims"].post.requestBody.required).toBe(false);
  expect(paths["/v1/orders"].get.parameters.map(({ name }) => name)).toEqual(
    expect.arrayContaining(["site", "band", "after"]),
  );
  expect(paths["/v1/orders/{id}"].get.parameters).toMatchObject([{ description: expect.stringContaining("`?id=`") }]);
  expect(Object.keys(paths["/healthz"].get.responses)).toEqual(["200", "503"]);
  expect(components.responses[503].description).toContain("OUTCOME_UNKNOWN");
  expect(new Set(ROUTES.map(({ name }) => name)).size).toBe(ROUTES.length);
});
