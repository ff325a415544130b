import type { OutgoingHttpHeaders } from "node:http";
import { eventSchema, parse } from "@bayline/core";
import { eventIdSchema, eventsOptionsSchema, sitesFor } from "@bayline/store";
import { z } from "zod";
import { eventsFor } from "../access/events.ts";
import { type Route, route } from "../http/route.ts";
import { relay } from "../http/stream.ts";
import { siteQuerySchema } from "../schemas/inputs.ts";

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
    handle: async (call) => {
      const { caller, query, queue, request, reply } = call;
      const sites = sitesFor(caller, query.site, "site");
      const resumed = parse(eventIdSchema.optional(), request.headers["last-event-id"] || undefined, "Last-Event-ID");
      const after = resumed ?? query.after ?? (await queue.info()).lastEventId;
      reply.headers({ "content-type": "text/event-stream", "x-accel-buffering": "no", connection: "close" });
      reply.hijack().raw.writeHead(200, reply.getHeaders() as OutgoingHttpHeaders);
      // The status has gone out, so all that is left is to end. The reader's next request is told why.
      if (request.method === "GET") await relay(call, after, sites).catch(() => {});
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
    handle: async (call) => {
      const { site, ...options } = call.query;
      const sites = sitesFor(call.caller, site, "site");
      const events = await call.queue.events(options);
      return { events: await eventsFor(call.queue, events, sites), next: events[options.limit - 1]?.id ?? null };
    },
  }),
];
