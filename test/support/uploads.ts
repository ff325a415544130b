import { once } from "node:events";
import { type ClientRequest, request } from "node:http";
import { expect } from "vitest";
import { LIMITS } from "../../packages/core/src/index.ts";
import { afterUse } from "./cleanup.ts";
import { ADMIN_TOKEN } from "./server.ts";

/** Sends a request's headers, and leaves its body to the caller. With no `length`, the body goes in chunks. */
export function beginPost(url: string, length?: number): ClientRequest {
  const headers = { authorization: `Bearer ${ADMIN_TOKEN}`, ...(length && { "content-length": length }) };
  const sending = request(url, { method: "POST", headers, agent: false }).on("error", () => {});
  afterUse(() => void sending.destroy());
  sending.flushHeaders();
  return sending;
}

/** Begins three of the largest uploads, and gives the two that were let in, which now fill the service. */
export async function fillWithUploads(url: string): Promise<ClientRequest[]> {
  const uploads = Array.from({ length: 3 }, () => beginPost(`${url}/v1/files/import`, LIMITS.httpBodyBytes));
  const [refused, status] = await Promise.race(
    uploads.map((upload) => once(upload, "response").then(([answer]) => [upload, answer.statusCode])),
  );
  expect(status).toBe(429);
  return uploads.filter((upload) => upload !== refused);
}
