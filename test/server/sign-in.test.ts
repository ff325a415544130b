import { expect, test } from "vitest";
import { issueCode, openSession } from "../../packages/server/src/state/sessions.ts";
import { readTokens } from "../../packages/server/src/state/tokens.ts";
import { storeOf } from "../../packages/store/src/index.ts";
import { DAY, order, rawClient, waitFor } from "../support/index.ts";
import { ADMIN_TOKEN, apiAt, openServer, serveQueue } from "../support/server.ts";

const codeOf = (link: string) => new URL(link).hash.replace("#code=", "");

test("a link signs in once, and its code is good for nothing else", async () => {
  const { url, link, token, queue } = await openServer();
  await token("reno-wall", "shop", ["Reno"]);
  const code = codeOf(await link("reno-wall"));
  expect((await apiAt(url, code)("GET /v1/stats")).status).toBe(401);

  const tries = await Promise.all([1, 2, 3].map(() => apiAt(url)("POST /v1/session", { code })));
  expect(tries.map(({ status }) => status).sort()).toEqual([200, 401, 401]);
  const { session, ...who } = tries.find(({ status }) => status === 200).body;
  expect(who).toEqual({ name: "reno-wall", role: "shop", sites: ["Reno"], queue: queue.name });
  expect((await apiAt(url, session)("GET /v1/session")).body).toEqual(who);
  expect((await apiAt(url)("POST /v1/session", { code: session })).status).toBe(401);
  expect((await apiAt(url)("POST /v1/session", { token: session })).status).toBe(401);
});

test("old codes and unused sessions expire, and a session that is used does not", async () => {
  const { url, token, queue } = await openServer();
  await token("wall", "viewer");
  const store = storeOf(queue);
  const [id] = (await readTokens(queue)).keys();
  const [code, unused, used] = [
    await issueCode(store, id, 1),
    await openSession(store, id, 1),
    await openSession(store, id, DAY),
  ];
  expect((await apiAt(url, used)("GET /v1/session")).status).toBe(200);
  expect((await apiAt(url, unused)("GET /v1/session")).status).toBe(401);
  expect((await apiAt(url)("POST /v1/session", { code })).status).toBe(401);
  const stored = (await rawClient().hvals(store.key("sessions"))).map((json) => JSON.parse(json));
  expect(stored).toHaveLength(1);
  expect(stored[0].expiresAt - Date.now()).toBeGreaterThan(29 * DAY);
});

test("signing out ends the session, and revoking ends the token with all its sessions, on every instance", async () => {
  const { url, api, token, queue, link } = await openServer();
  const other = await serveQueue(queue);
  const dock = await token("dock", "producer");
  const signIn = async () => (await apiAt(url)("POST /v1/session", { token: dock.token })).body.session;
  const [first, second, code] = [await signIn(), await signIn(), codeOf(await link("dock"))];
  const statuses = () =>
    Promise.all(
      [dock.token, first, second].map(async (secret) => (await apiAt(other.url, secret)("GET /v1/stats")).status),
    );

  expect((await apiAt(url, first)("DELETE /v1/session")).status).toBe(204);
  expect(await statuses()).toEqual([200, 401, 200]);
  expect((await api("DELETE /v1/tokens/DOCK")).status).toBe(204);
  await token("dock", "admin");
  expect(await statuses()).toEqual([401, 401, 401]);
  expect((await apiAt(url)("POST /v1/session", { code })).status).toBe(401);
  expect(await rawClient().exists(storeOf(queue).key("sessions"), storeOf(queue).key("sessionOwners"))).toBe(0);
});

test("changing BAYLINE_TOKEN ends the old one's sessions", async () => {
  const { url, queue } = await openServer();
  const { session } = (await apiAt(url)("POST /v1/session", { token: ADMIN_TOKEN })).body;
  const [same, changed] = [await serveQueue(queue), await serveQueue(queue, { adminToken: "another" })];
  expect((await apiAt(same.url, session)("GET /v1/session")).body).toMatchObject({
    name: "BAYLINE_TOKEN",
    role: "admin",
  });
  expect((await apiAt(changed.url, session)("GET /v1/session")).status).toBe(401);
  expect((await changed.api("GET /v1/session")).status).toBe(401);
});

test("a token that keeps signing in pushes out only its own oldest sessions", async () => {
  const { url, token, queue } = await openServer();
  await token("script", "viewer");
  const store = storeOf(queue);
  const [id] = (await readTokens(queue)).keys();
  const admin = (await apiAt(url)("POST /v1/session", { token: ADMIN_TOKEN })).body.session;
  await Promise.all(Array.from({ length: 300 }, () => openSession(store, id)));
  expect(await rawClient().hlen(store.key("sessions"))).toBe(256 + 1);
  expect((await apiAt(url, admin)("GET /v1/session")).status).toBe(200);
});

test("Redis is never sent a token, a session or a code", async () => {
  const { url, api, link, queue } = await openServer();
  const monitor = await rawClient().monitor();
  let sent = "";
  monitor.on("monitor", (_, words) => {
    if (words.some((word) => word.includes(queue.name))) sent += words.join(" ");
  });
  const { token } = (await api("POST /v1/tokens", { name: "dock", role: "producer" })).body;
  const code = codeOf(await link("dock"));
  const { session } = (await apiAt(url)("POST /v1/session", { code })).body;
  await apiAt(url, token)("GET /v1/stats");
  await apiAt(url, session)("POST /v1/orders", order("the-last-write", "minor"));
  await waitFor(() => sent.includes("the-last-write"), "the last command").finally(() => monitor.disconnect());
  for (const secret of [token, code, session, ADMIN_TOKEN]) expect(sent).not.toContain(secret);
});

test("a token's name is its own, and an admin can't be limited to sites", async () => {
  const { api } = await openServer();
  const create = async (body) => {
    const answer = await api("POST /v1/tokens", body);
    return [answer.status, answer.body.field];
  };
  expect(await create({ name: "dock", role: "shop", sites: ["reno"] })).toEqual([201, undefined]);
  expect(await create({ name: " Dock", role: "viewer" })).toEqual([409, "name"]);
  expect(await create({ name: "Clock", role: "viewer" })).toEqual([400, "name"]);
  expect(await create({ name: "boss", role: "admin", sites: ["reno"] })).toEqual([400, "sites"]);
  expect(await create({ name: "nowhere", role: "shop", sites: [] })).toEqual([400, "sites"]);
  expect((await api("GET /v1/tokens")).body).toEqual({
    tokens: [{ name: "dock", role: "shop", sites: ["reno"], createdAt: expect.any(String) }],
  });
});

test("a short BAYLINE_TOKEN is refused beyond loopback, and one that can't go in a header anywhere", async () => {
  const { url, queue } = await openServer();
  // The port is taken, so nothing would listen even if the token passed.
  const port = Number(new URL(url).port);
  await expect(serveQueue(queue, { port, host: "0.0.0.0", adminToken: "short" })).rejects.toThrow(
    "at least 16 characters",
  );
  await expect(serveQueue(queue, { adminToken: "two words" })).rejects.toThrow("no spaces");
});

test("the page needs no token, and another site's page gets no cookie or permission to use", async () => {
  const { url } = await openServer();
  const headers = { origin: "https://elsewhere.example" };
  const page = await apiAt(url)("GET /", undefined, { headers });
  expect(page.headers.get("content-security-policy")).toMatch(/default-src 'self'.*frame-ancestors 'none'/);
  const signedIn = await apiAt(url)("POST /v1/session", { token: ADMIN_TOKEN }, { headers });
  const preflight = await apiAt(url)("OPTIONS /v1/orders", undefined, { headers });
  expect([page.status, signedIn.status, preflight.status]).toEqual([200, 200, 404]);
  for (const answer of [page, signedIn, preflight]) {
    expect([...answer.headers.keys()].filter((name) => /^(set-cookie|access-control)/.test(name))).toEqual([]);
  }
});

test("the cookie admits no request, and gives its session back only to the service's own page", async () => {
  const { url } = await openServer();
  const stranger = apiAt(url);
  const { session } = (await stranger("POST /v1/session", { token: ADMIN_TOKEN })).body;
  const cookieFor = async (secret) => (await apiAt(url, secret)("POST /v1/session/keep")).headers.get("set-cookie");
  expect(await cookieFor(ADMIN_TOKEN)).toBeNull();
  const [cookie, ...terms] = (await cookieFor(session)).split("; ");
  expect(terms).toEqual(["Max-Age=34560000", "HttpOnly", "SameSite=Strict", "Secure"]);
  for (const request of ["GET /v1/orders", "POST /v1/orders", "GET /v1/session", "POST /v1/session/keep"]) {
    expect((await stranger(request, undefined, { headers: { cookie } })).status).toBe(401);
  }
  const recall = (from) => stranger("POST /v1/session/recall", {}, { headers: { cookie, "sec-fetch-site": from } });
  expect((await recall("same-origin")).body).toMatchObject({ session, role: "admin" });
  expect([(await recall("same-site")).status, (await recall("cross-site")).status]).toEqual([204, 204]);
  await apiAt(url, session)("DELETE /v1/session");
  expect((await recall("same-origin")).status).toBe(204);
});

test("boards at two ports of one host keep their own cookies, though a proxy gives both the same Host", async () => {
  const { url } = await openServer();
  const origins = ["https://shop.example", "https://shop.example:8443"];
  const [jar, sessions] = [new Map(), []];
  for (const origin of origins) {
    const { session } = (await apiAt(url)("POST /v1/session", { token: ADMIN_TOKEN })).body;
    const { headers } = await apiAt(url, session)("POST /v1/session/keep", {}, { headers: { origin } });
    const [cookie] = headers.get("set-cookie").split(";");
    jar.set(cookie.split("=")[0], cookie);
    sessions.push(session);
  }
  const cookie = [...jar.values()].join("; ");
  const recall = async (origin) =>
    (await apiAt(url)("POST /v1/session/recall", {}, { headers: { cookie, origin } })).body?.session;
  expect(await Promise.all([...origins, "https://shop.example:3000"].map(recall))).toEqual([...sessions, undefined]);
});
