import { once } from "node:events";
import { expect, test } from "vitest";
import { order } from "../support/index.ts";
import { openServer } from "../support/server.ts";
import { beginPost, fillWithUploads } from "../support/uploads.ts";

const LARGE = JSON.stringify(order("A", "minor")).padEnd(200_000);
const answerTo = async (sending) => (await once(sending, "response"))[0];

test("a large body that does not fit is refused before it is sent, on any route, while an order still gets in", async () => {
  const { api, url } = await openServer();
  const uploads = await fillWithUploads(url);
  for (const path of ["files/import", "files/sync", "sync", "orders", "claims"]) {
    const { statusCode, headers } = await answerTo(beginPost(`${url}/v1/${path}`, 200_000));
    expect([path, statusCode, headers["retry-after"]]).toEqual([path, 429, "5"]);
  }
  expect((await api("POST /v1/orders", Buffer.from(LARGE))).body.code).toBe("BUSY");
  expect((await answerTo(beginPost(`${url}/v1/orders`, 2 ** 25))).statusCode).toBe(413);
  expect((await api("POST /v1/orders", order("C", "critical"))).status).toBe(201);

  uploads[0].destroy();
  await expect.poll(async () => (await api("POST /v1/orders", Buffer.from(LARGE))).status).toBe(201);
});

test("a body of no stated length is refused only once it proves large", async () => {
  const { url } = await openServer();
  async function statusOf(body) {
    return (await answerTo(beginPost(`${url}/v1/orders`).end(body))).statusCode;
  }
  expect(await statusOf(LARGE)).toBe(201);
  await fillWithUploads(url);
  expect([await statusOf(LARGE), await statusOf(JSON.stringify(order("C", "critical")))]).toEqual([429, 201]);
});

test("large bodies that come in turn all find room, even after refusals", async () => {
  const { api } = await openServer();
  const body = Buffer.alloc(12e6, " ").fill("x", 0, 1);
  for (let sent = 0; sent < 4; sent++) expect((await api("POST /v1/orders", body)).status).toBe(400);
});
