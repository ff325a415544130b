import { once } from "node:events";
import type { OutgoingHttpHeaders, ServerResponse } from "node:http";
import { parse, type QueueEvent, SECOND } from "@bayline/core";
import { eventIdSchema, eventsOptionsSchema } from "@bayline/store";
import { z } from "zod";
import { sitesFor } from "../access/bounds.ts";
import { eventsFor } from "../access/events.ts";
import { type Call, type Route, route, untilGone } from "../http/route.ts";
import { type SiteQuery, siteQuerySchema } from "../schemas/inputs.ts";
import { eventSchema } from "../schemas/results.ts";

const PING_EVERY_MS = 5 * SECOND;
/** How often a stream's token is checked again, which also proves that Redis answers. */
const RECHECK_EVERY_MS = SECOND;
/** A reader that takes nothing for this long is cut off. It can resume from its last id. */
const STALL_MS = 30 * SECOND;

async function send(response: ServerResponse, text: string, gone: AbortSignal): Promise<void> {
  if (text === "" || response.write(text)) return;
  const stalled = setTimeout((): unknown => response.destroy(), STALL_MS);
  await once(response, "drain", { signal: gone }).finally((): void => clearTimeout(stalled));
}

function frameOf(event: QueueEvent): string {
  return `id: ${event.id}\ndata: ${JSON.stringify(event)}\n\n`;
}

/** It has an id, so that a reader that has been sent no event yet still resumes from the right place. */
function pingOf(cursor: string): string {
  return `event: ping\nid: ${cursor}\ndata: {}\n\n`;
}

/** Runs until the reader or the instance goes. It throws when the token is revoked or Redis is away. */
async function relay(call: Call, after: string, sites: string[] | undefined): Promise<void> {
  const { feed, gate, caller, reply } = call;
  const gone = untilGone(call);
  let checkedAt = performance.now();
  let pingedAt = -Infinity;
  for (let cursor = after; !gone.aborted; ) {
    if (performance.now() - pingedAt >= PING_EVERY_MS) {
      pingedAt = performance.now();
      await send(reply.raw, pingOf(cursor), gone);
    }
    const events = await feed.after(cursor, RECHECK_EVERY_MS, gone);
    if (events.length === 0 || performance.now() - checkedAt >= RECHECK_EVERY_MS) {
      await gate.admit(caller.secret);
      checkedAt = performance.now();
    }
    await send(reply.raw, (await eventsFor(call, events, sites)).map(frameOf).join(""), gone);
    cursor = events.at(-1)?.id ?? cursor;
  }
}

export const EVENT_ROUTES: Route[] = [
  route({
    at: "GET /v1/events",
    name: "followEvents",
    summary:
      "Events as they happen, as server-sent events whose data is an Event, with a named `ping` every 5 seconds.",
    role: "viewer",
    query: siteQuerySchema.extend({
      after: eventIdSchema.optional().describe("The id of the last event read; 0 for all. Default: from now."),
    }),
    headers: { "Last-Event-ID": "The same as `after`, which it overrides." },
    answers: { 200: "text/event-stream" },
    async handle(call: Call<unknown, SiteQuery & { after?: string }>): Promise<null> {
      const { caller, query, queue, request, reply } = call;
      const sites = sitesFor(caller, query.site, "site");
      const resumed = parse(eventIdSchema.optional(), request.headers["last-event-id"] || undefined, "Last-Event-ID");
      const after = resumed ?? query.after ?? (await queue.info()).lastEventId;
      reply.headers({ "content-type": "text/event-stream", "x-accel-buffering": "no", connection: "close" });
      reply.hijack().raw.writeHead(200, reply.getHeaders() as OutgoingHttpHeaders);
      // The status has gone out, so all that is left is to end. The reader's next request is told why.
      if (request.method === "GET") await relay(call, after, sites).catch((): void => {});
      if (reply.raw.writableNeedDrain) reply.raw.destroy();
      else reply.raw.end();
      return null;
    },
  }),
  route({
    at: "GET /v1/history",
    name: "listEvents",
    summary: "A page of the whole queue's events, oldest first.",
    role: "viewer",
    query: eventsOptionsSchema.extend(siteQuerySchema.shape),
    answers: {
      200: z.object({
        events: z.array(eventSchema),
        next: z.string().nullable().describe("Pass it as `after`. Only null ends the list: a page may be empty."),
      }),
    },
    async handle(
      call: Call<unknown, SiteQuery & { after: string; limit: number }>,
    ): Promise<{ events: QueueEvent[]; next: string | null }> {
      const { site, ...options } = call.query;
      const sites = sitesFor(call.caller, site, "site");
      const events = await call.queue.events(options);
      return { events: await eventsFor(call, events, sites), next: events[options.limit - 1]?.id ?? null };
    },
  }),
];
