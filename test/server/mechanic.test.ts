import { Assigner, Roster } from "bayline";
import { expect, test } from "vitest";
import { ROUTES } from "../../packages/server/src/routes/index.ts";
import { storeOf } from "../../packages/store/src/index.ts";
import { idsOf, order, rawClient } from "../support/index.ts";
import { apiAt, openServer } from "../support/server.ts";
import { openStream } from "./kit.ts";

async function signIn(url, { code }) {
  return (await apiAt(url)("POST /v1/session", { code })).body.session;
}

/** Dana has a phone. Lee, at her site, has the job "lee". */
async function openShop(way = "link") {
  const opened = await openServer();
  const { api, url, producer, queue } = opened;
  const roster = new Roster(queue);
  for (const [name, site] of [
    ["Dana", "reno"],
    ["Lee", "reno"],
    ["Sam", "elko"],
  ])
    await roster.add({ name, site });
  await producer.enqueueMany([
    order("lee", "critical", { sites: ["reno"] }),
    order("elko", "critical", { sites: ["elko"] }),
    order("a", "major", { sites: ["reno"] }),
    order("b", "minor", { sites: ["reno"] }),
  ]);
  await new Assigner(queue).next({ mechanic: "Lee" });
  const foreman = (await opened.token("foreman", "shop", ["reno"])).api;
  const secret =
    way === "link"
      ? await signIn(url, (await foreman("POST /v1/mechanics/dana/link")).body)
      : (await api("POST /v1/tokens", { name: "Dana", role: "mechanic", mechanic: "DANA" })).body.token;
  return { ...opened, roster, foreman, secret, phone: apiAt(url, secret) };
}

test.each(["link", "token"])(
  "with a %s, a mechanic works through her own day, and adds orders at her site",
  async (way) => {
    const { phone, queue } = await openShop(way);
    const after = (await queue.info()).lastEventId;
    expect((await phone("GET /v1/session")).body).toMatchObject({
      role: "mechanic",
      mechanic: "Dana",
      sites: ["reno"],
    });
    expect(idsOf((await phone("GET /v1/orders")).body.orders)).toEqual(["a", "b"]);
    for (const [request, body] of [
      ["POST /v1/mechanics/dana/next"],
      ["POST /v1/orders/a/start"],
      ["POST /v1/orders/a/note", { note: "Hose ordered" }],
      ["POST /v1/orders/a/defer", { reason: "parts" }],
      ["POST /v1/mechanics/dana/next"],
      ["POST /v1/orders/b/complete", { mechanic: "Dana", note: "Done" }],
      ["POST /v1/mechanics/dana/off"],
    ]) {
      expect([request, (await phone(request, body)).status]).toEqual([request, 200]);
    }
    await phone("POST /v1/orders", order("found", "major"));
    expect((await queue.get("found")).sites).toEqual(["reno"]);
    expect(new Set((await queue.events({ after })).map(({ by }) => by))).toEqual(new Set(["Dana"]));
  },
);

test.each(["link", "token"])("with a %s, she can't act as anyone else, or on a job that is not hers", async (way) => {
  const { phone, queue } = await openShop(way);
  await phone("POST /v1/mechanics/dana/next");
  const before = await queue.events();
  for (const [request, body] of [
    ...["start", "complete", "release", "defer"].flatMap((verb) => [
      [`POST /v1/orders/lee/${verb}`, { reason: "x" }],
      [`POST /v1/orders/lee/${verb}`, { reason: "x", mechanic: "Lee" }],
      [`POST /v1/orders/b/${verb}`, { reason: "x" }],
      [`POST /v1/orders/a/${verb}`, { reason: "x", force: true }],
    ]),
    ...["next", "on", "off"].map((verb) => [`POST /v1/mechanics/Lee/${verb}`]),
    ["POST /v1/mechanics/visitor/next"],
    ["POST /v1/mechanics/dana/next", { bands: ["minor"] }],
    ["POST /v1/orders", order("far", "minor", { sites: ["elko"] })],
  ]) {
    expect([request, body, (await phone(request, body)).status]).toEqual([request, body, 403]);
  }
  const hers =
    /^DELETE .*\/off$|^POST \/v1\/(orders|orders\/\{id\}\/(start|complete|release|defer|note)|mechanics\/\{name\}\/(news\/seen|next|on|off))$/;
  for (const { at, role } of ROUTES.filter(({ at, role }) => !["public", "viewer"].includes(role) && !hers.test(at))) {
    expect([at, role, (await phone(at.replace("{id}", "a").replace("{name}", "Dana"))).status]).toEqual([
      at,
      role,
      403,
    ]);
  }
  expect((await phone("GET /v1/orders/elko")).status).toBe(404);
  expect(await queue.events()).toEqual(before);
});

test("a foreman signs in only his own site's mechanics, and can sign a lost phone out", async () => {
  const { foreman, phone, url } = await openShop();
  expect((await foreman("POST /v1/mechanics/Sam/link")).status).toBe(403);
  expect((await foreman("POST /v1/mechanics/nobody/link")).status).toBe(404);
  const lee = apiAt(url, await signIn(url, (await foreman("POST /v1/mechanics/Lee/link")).body));
  await foreman("DELETE /v1/mechanics/dana/sessions");
  expect([(await phone("GET /v1/orders")).status, (await lee("GET /v1/orders")).status]).toEqual([401, 200]);
});

test("signing a mechanic out ends the phones and links of every foreman, but not her own token, and is for her own site to do", async () => {
  const { api, foreman, phone, url, token, queue } = await openShop();
  const own = (await api("POST /v1/tokens", { name: "Dana", role: "mechanic", mechanic: "Dana" })).body.token;
  const unused = (await foreman("POST /v1/mechanics/Dana/link")).body;
  const [nights, elko] = [await token("nights", "shop", ["reno"]), await token("elko", "shop", ["elko"])];
  const statusOf = async (as) => (await as("GET /v1/orders")).status;
  expect((await elko.api("DELETE /v1/mechanics/Dana/sessions")).status).toBe(403);
  expect((await nights.api("DELETE /v1/mechanics/Dena/sessions")).status).toBe(404);
  expect(await statusOf(phone)).toBe(200);
  await nights.api("DELETE /v1/mechanics/DANA/sessions");
  expect([await statusOf(phone), await statusOf(apiAt(url, own))]).toEqual([401, 200]);
  expect(await signIn(url, unused)).toBeUndefined();
  expect(await rawClient().exists(storeOf(queue).key("sessionOwners"))).toBe(0);
});

test("a phone ends with the token that signed it in, and reaches no site that the token doesn't", async () => {
  const { api, phone, roster, url, secret } = await openShop();
  const stream = await openStream(url, secret);
  await roster.add({ name: "Dana", site: "elko" });
  await stream.ended;
  expect((await phone("GET /v1/orders")).body).toMatchObject({ status: 403, detail: expect.stringContaining("Dana") });
  expect((await phone("GET /v1/session")).body.sites).toEqual([]);
  await api("DELETE /v1/tokens/foreman");
  expect((await phone("GET /v1/session")).status).toBe(401);
});

test("a mechanic's own token follows her to another site, and ends when she leaves the roster", async () => {
  const { api, phone, roster } = await openShop("token");
  await roster.add({ name: "Dana", site: "elko" });
  expect(idsOf((await phone("GET /v1/orders")).body.orders)).toEqual(["elko"]);
  await roster.remove("Dana");
  await roster.add({ name: "Dana", site: "elko" });
  expect((await phone("POST /v1/mechanics/Dana/next")).status).toBe(401);
  for (const token of [{ role: "mechanic" }, { role: "shop", mechanic: "Lee" }]) {
    expect((await api("POST /v1/tokens", { name: "x", ...token })).body).toMatchObject({
      status: 400,
      field: "mechanic",
    });
  }
});

test("an admin makes a link that signs a wall screen in as its own token", async () => {
  const { api, url, token } = await openServer();
  await token("wall", "viewer", ["reno"]);
  const wall = apiAt(url, await signIn(url, (await api("POST /v1/tokens/wall/link")).body));
  expect((await wall("GET /v1/session")).body).toMatchObject({ name: "wall", role: "viewer", sites: ["reno"] });
});
