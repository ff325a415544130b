import { Dispatcher } from "bayline";
import { expect, test } from "vitest";
import { DAY, idsOf, order, startRedis } from "../support/index.ts";
import { openServer } from "../support/server.ts";
import { openStream } from "./kit.ts";

/** The path to each list in a JSON schema, with its bound. */
function listsIn(schema, path = []) {
  const { properties = {}, anyOf = [], items, type, maxItems } = schema ?? {};
  return [
    ...([type].flat().includes("array") ? [{ path, maxItems }, ...listsIn(items, [...path, 0])] : []),
    ...anyOf.flatMap((choice) => listsIn(choice, path)),
    ...Object.entries(properties).flatMap(([name, field]) => listsIn(field, [...path, name])),
  ];
}

test("every list in every request has a bound, and a longer one is refused before its items are looked at", async () => {
  const { api, producer } = await openServer();
  await producer.enqueue(order("x", "minor"));
  const { paths } = (await api("GET /openapi.json")).body;
  const tried = [];
  for (const [route, methods] of Object.entries(paths)) {
    for (const [method, { requestBody }] of Object.entries(methods)) {
      for (const { path, maxItems } of listsIn(requestBody?.content["application/json"].schema)) {
        const request = `${method.toUpperCase()} ${route.replace(/\{\w+\}/, "x")}`;
        expect(maxItems, `${request} ${path}`).toBeGreaterThan(0);
        if (path.length > 1) continue;
        const list = Array(maxItems + 1).fill(false);
        const required = { tokens: { name: "n", role: "viewer" }, webhooks: { name: "n", url: "http://127.0.0.1" } };
        const mechanic = route.endsWith("/assign") ? { mechanic: "m-1" } : undefined;
        const rest = method === "put" ? { site: "reno" } : (mechanic ?? required[route.split("/")[2]]);
        const { body } = await api(request, path.length === 0 ? list : { ...rest, [path[0]]: list });
        expect(body.detail, `${request} ${path}`).toMatch(/more than/);
        tried.push(`${request} ${path}`);
      }
    }
  }
  expect(tried).toEqual(
    expect.arrayContaining(["POST /v1/claims skills", "POST /v1/webhooks types", "POST /v1/orders "]),
  );
});

test("the library too refuses a list for its length first", async () => {
  const { queue } = await openServer();
  expect(() => new Dispatcher(queue, { skills: Array(10_001).fill(0) })).toThrow("skills has more than 10,000 items");
});

test("an object with more keys than any request has a use for is refused", async () => {
  const { api } = await openServer();
  const body = Object.fromEntries(Array.from({ length: 20_000 }, (_, index) => [index, 0]));
  expect((await api("POST /v1/claims", body)).body).toMatchObject({ status: 413, field: "body" });
});

test("site-limited streams share one look at a vehicle that has left, and each hears only of its own", async () => {
  const redis = await startRedis();
  const { token, url, producer } = await openServer({ redis: redis.url });
  await producer.enqueueMany(["reno", "elko"].map((site) => order(site, "minor", { sites: [site] })));
  const reno = await token("wall", "viewer", ["reno"]);
  const streams = await Promise.all(Array.from({ length: 10 }, () => openStream(url, reno.token)));
  const monitor = await redis.client().monitor();
  const looks = [];
  monitor.on(
    "monitor",
    (_, words) => /^eval\w*_ro$/i.test(words[0]) && looks.push(...(words.at(-1).match(/truck-\w+/) ?? [])),
  );
  for (const site of ["elko", "reno"]) await producer.locate(`truck-${site}`, "away");
  await Promise.all(streams.map((stream) => stream.until(({ type }) => type === "vehicle-changed")));
  for (const { events } of streams) expect(events.map(({ vehicle }) => vehicle)).toEqual(["truck-reno"]);
  await expect.poll(() => looks.toSorted()).toEqual(["truck-elko", "truck-reno"]);
  monitor.disconnect();
});

test("pages of large orders end early, and together hold every order once, in every kind of list", async () => {
  const { api, producer, queue, dispatcher, advance } = await openServer();
  const ids = Array.from({ length: 200 }, (_, index) => `${1000 + index}`);
  await producer.enqueueMany(ids.map((id) => order(id, "major", { vehicle: "7", data: "d".repeat(63_000) })));
  async function expectPages(query, expected) {
    const pages = [];
    for (let after = ""; after !== null; ) {
      const { orders, next } = (await api(`GET /v1/orders?limit=0&${query}${after}`)).body;
      pages.push(idsOf(orders));
      after = next && `&after=${next}`;
    }
    expect([query, pages.map(({ length }) => length), pages.flat()]).toEqual([query, [134, 66], expected]);
  }
  expect(idsOf(await queue.list({ limit: 0 }))).toEqual(ids);
  await expectPages("state=waiting", ids);
  await expectPages("vehicle=7", ids);
  for (const id of ids.filter((_, index) => index % 4 === 1)) await producer.defer(id, { reason: "x" });
  for (let claimed = 0; claimed < 10; claimed++) await dispatcher.claim();
  await expectPages("state=open", ids);
  await advance(30 * DAY);
  await expectPages("only=breached", ids);
  for (const id of ids) await producer.cancel(id, { reason: "x" });
  await expectPages("state=cancelled", ids.toReversed());
  expect((await api("GET /v1/orders?state=cancelled&limit=50")).body.orders).toHaveLength(50);
});
