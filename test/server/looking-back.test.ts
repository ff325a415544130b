import { Assigner, Roster, Scheduler } from "bayline";
import { strFromU8, unzipSync } from "fflate";
import { expect, test } from "vitest";
import { checkAgreement } from "../support/agreement.ts";
import { DAY, idsOf, order } from "../support/queue.ts";
import { ADMIN_TOKEN, openServer } from "../support/server.ts";

test("an export keeps to the token's sites, as orders and as events, and names its file", async () => {
  const { producer, token } = await openServer();
  await producer.enqueueMany([
    order("own", "minor", { sites: ["reno"] }),
    order("any", "minor"),
    order("theirs", "minor", { sites: ["elko"] }),
    order("parked-there", "minor"),
  ]);
  await producer.locate("truck-parked-there", { at: "elko" });
  await producer.cancel("any", { reason: "sold" });
  const { api } = await token("reno-wall", "viewer", ["reno"]);
  expect(idsOf((await api("GET /v1/export?format=json")).body)).toEqual(["own", "any"]);
  expect(idsOf((await api("GET /v1/export?format=json&state=closed")).body)).toEqual(["any"]);
  const changedSince = async (day) =>
    idsOf((await api(`GET /v1/export?format=json&changedSince=${day}T00:00:00Z`)).body);
  expect([await changedSince("2026-01-01"), await changedSince("2026-02-01")]).toEqual([["own", "any"], []]);
  const events = await api("GET /v1/export?events=true");
  expect(events.headers.get("content-disposition")).toBe('attachment; filename="events.csv"');
  expect([events.text.includes("truck-own"), /elko|theirs/.test(events.text)]).toEqual([true, false]);
  expect((await api("GET /v1/export?site=elko")).status).toBe(403);
});

test("a long export comes whole, as a workbook or as CSV", async () => {
  const { producer, api, url } = await openServer();
  await producer.enqueueMany(Array.from({ length: 501 }, (_, n) => order(`${n}`, "minor")));
  for (const query of ["events=false", "events=true", "timezone=UTC", "events=true&timezone=UTC"]) {
    const response = await fetch(`${url}/v1/export?format=xlsx&${query}`, {
      headers: { authorization: `Bearer ${ADMIN_TOKEN}` },
    });
    const sheet = unzipSync(new Uint8Array(await response.arrayBuffer()))["xl/worksheets/sheet1.xml"];
    expect(new Set(strFromU8(sheet).match(/truck-\d+/g)).size, query).toBe(501);
  }
  expect((await api("GET /v1/export?timezone=UTC")).status).toBe(400);
  expect((await api("GET /v1/export")).text.match(/truck-\d+/g)).toHaveLength(501);
  expect((await api("GET /v1/export?from=2026-02-01T00:00:00Z&before=2026-01-01T00:00:00Z")).status).toBe(400);
});

test("a what-if says first of all that it leaves out the orders of a shop with no mechanics", async () => {
  const { queue, producer, api } = await openServer();
  await new Roster(queue).add({ name: "m-1", site: "reno" });
  await producer.enqueue(order("own", "major", { sites: ["reno"] }));
  const caveat = async () => (await api("GET /v1/what-if?staffFor=90")).body.caveat;
  expect(await caveat()).toBeNull();
  await producer.enqueueMany(["a", "b"].map((id) => order(id, "major", { sites: ["elko"] })));
  expect(await caveat()).toMatch(/^Left out: 2 orders that nobody on today's roster could take/);
});

test("an audit counts all that went ahead, and lists none of another site's", async () => {
  const { queue, producer, token } = await openServer();
  for (const site of ["reno", "elko"]) await new Roster(queue).add({ name: `m-${site}`, site });
  await producer.enqueueMany([
    order("slow", "minor"),
    ...["reno", "elko"].map((site) => order(site, "major", { sites: [site] })),
  ]);
  await new Assigner(queue).pass();
  const { api } = await token("reno-wall", "viewer", ["reno"]);
  const { body } = await api("GET /v1/orders/slow/audit");
  expect([idsOf(body.ahead), body.aheadByCause]).toEqual([["reno"], { "better-lane": 2 }]);
  expect((await api("GET /v1/orders/elko/audit")).status).toBe(404);
});

test("a search finds open and closed orders by part of a number or a vehicle, whole matches first, within its sites", async () => {
  const { producer, token, api } = await openServer();
  await producer.enqueueMany([
    order("RO-1", "minor", { vehicle: "17" }),
    order("RO-2", "minor", { vehicle: "7" }),
    order("RO-3", "minor", { vehicle: "7" }),
    order("RO-70", "minor", { vehicle: "Ä-1", sites: ["elko"] }),
    order("RO-4", "minor", { vehicle: "8" }),
  ]);
  for (const id of ["RO-3", "RO-70", "RO-4"]) await producer.complete(id);
  async function find(query, as = api) {
    const { open, closed, more } = (await as(`GET /v1/search?match=${query}`)).body;
    return [idsOf(open), idsOf(closed), more];
  }
  expect(await find("7")).toEqual([["RO-2", "RO-1"], ["RO-3", "RO-70"], false]);
  expect(await find("7&limit=1")).toEqual([["RO-2"], ["RO-3"], true]);
  expect(await find("ro-4")).toEqual([[], ["RO-4"], false]);
  expect(await find("ä")).toEqual([[], ["RO-70"], false]);
  expect(await find("7", (await token("reno-wall", "viewer", ["reno"])).api)).toEqual([
    ["RO-2", "RO-1"],
    ["RO-3"],
    false,
  ]);
});

test("a vehicle's past repairs come latest first, a page at a time, less those that were reopened or pruned", async () => {
  const { queue, producer, advance } = await openServer();
  for (const id of ["pruned", "a", "reopened", "b", "c", "other"]) {
    await producer.enqueue(order(id, "minor", { vehicle: id === "other" ? "T-70" : "T-7" }));
    await (id === "b" ? producer.cancel(id, { reason: "twice" }) : producer.complete(id));
    if (id !== "b") await advance(DAY);
  }
  await producer.reopen("reopened");
  await queue.setPolicy({ retentionMs: 4.5 * DAY });
  await new Scheduler(queue).prune();
  const pages = [];
  for (let after: string; after !== null; ) {
    const page = await queue.page({ vehicle: "t-7", state: "closed", limit: 1, after });
    pages.push(idsOf(page.orders));
    after = page.next;
  }
  expect(pages).toEqual([["c"], ["b"], ["a"]]);
  expect(idsOf(await queue.list({ vehicle: "T-7", state: "completed" }))).toEqual(["c", "a"]);
  expect(await checkAgreement(queue)).toEqual([]);
});
