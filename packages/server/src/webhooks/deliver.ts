import { createHmac } from "node:crypto";
import type { LookupAddress } from "node:dns";
import { lookup } from "node:dns/promises";
import { once } from "node:events";
import { request as httpRequest, type IncomingMessage } from "node:http";
import { request as httpsRequest } from "node:https";
import { DAY, messageOf, SECOND } from "@bayline/core";
import type { StoredWebhook } from "../state/webhooks.ts";
import { type Guard, hostOf, objectionTo } from "./destination.ts";

export const SECRET_PREFIX = "whsec_";

export interface Delivery {
  webhook: Pick<StoredWebhook, "id" | "url" | "secret">;
  /** The same at every attempt, so that a receiver can drop a repeat. */
  id: string;
  /** Text is posted as it is, and an object as JSON. */
  body: object | string;
  timeoutMs: number;
  signal: AbortSignal;
}

/** An answer that is not a 2xx. */
export class Rejection extends Error {
  /** The receiver wants no more deliveries. */
  readonly gone: boolean;
  /** How long it asked to be left alone, up to a day; 0 if it did not say. */
  readonly retryAfterMs: number;

  constructor({ statusCode = 0, headers }: IncomingMessage) {
    const redirected = statusCode >= 300 && statusCode < 400;
    super(`HTTP ${statusCode}${redirected ? ": redirects are not followed" : ""}`);
    const asked = headers["retry-after"] ?? "";
    // HTTP's dates are all in GMT, though the oldest form, "Sun Nov  6 08:49:37 1994", does not say so.
    const date = asked.replace(/(?<=:\d\d \d{4})$/, " GMT");
    const ms = /^\d+$/.test(asked) ? Number(asked) * SECOND : Date.parse(date) - Date.now();
    this.retryAfterMs = ms > 0 ? Math.min(ms, DAY) : 0;
    this.gone = statusCode === 410;
  }
}

/** The headers of the Standard Webhooks scheme. The time is that of this attempt, so a receiver can refuse a replay. */
function sign(secret: string, id: string, body: string): Record<string, string> {
  const timestamp = String(Math.floor(Date.now() / SECOND));
  const key = Buffer.from(secret.slice(SECRET_PREFIX.length), "base64");
  const signature = createHmac("sha256", key).update(`${id}.${timestamp}.${body}`).digest("base64");
  return { "webhook-id": id, "webhook-timestamp": timestamp, "webhook-signature": `v1,${signature}` };
}

async function addressesOf(url: URL, guard: Guard): Promise<LookupAddress[]> {
  const addresses = await lookup(hostOf(url), { all: true });
  const objections = addresses.map(({ address }) => guard(address, url.protocol));
  const allowed = addresses.filter((_, index) => objections[index] === undefined);
  if (allowed.length === 0) throw new Error(objections[0]);
  return allowed;
}

/** Posts one body, and throws unless the answer is a 2xx. It follows no redirect, and reads no answer's body. */
export async function deliver(delivery: Delivery, guard: Guard = objectionTo): Promise<void> {
  const { webhook, id, timeoutMs, signal } = delivery;
  const url = new URL(webhook.url);
  const addresses = await addressesOf(url, guard);
  const [body, type] =
    typeof delivery.body === "string"
      ? [delivery.body, "text/plain; charset=utf-8"]
      : [JSON.stringify(delivery.body), "application/json"];
  const request = (url.protocol === "https:" ? httpsRequest : httpRequest)(url, {
    method: "POST",
    headers: {
      "content-type": type,
      "user-agent": "bayline",
      ...sign(webhook.secret, `${webhook.id}_${id}`, body),
    },
    agent: false,
    signal,
    // The very addresses that were checked: a second look-up could give others.
    lookup: (_host, { all }, done) => {
      const [{ address, family }] = addresses as [LookupAddress];
      process.nextTick(() => (all ? done(null, addresses) : done(null, address, family)));
    },
  });
  const late = setTimeout(() => request.destroy(new Error(`no answer in ${timeoutMs / SECOND} s`)), timeoutMs);
  try {
    const [answer] = (await once(request.end(body), "response")) as [IncomingMessage];
    if (Math.floor((answer.statusCode ?? 0) / 100) !== 2) throw new Rejection(answer);
  } catch (error) {
    if (error instanceof Rejection) throw error;
    // When every address refuses, Node's error has a code and no message.
    throw new Error(messageOf(error) || (error as NodeJS.ErrnoException).code);
  } finally {
    clearTimeout(late);
    request.on("error", () => {}).destroy();
  }
}
