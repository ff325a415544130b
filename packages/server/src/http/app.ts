import { boardAssets } from "@bayline/board";
import { LIMITS } from "@bayline/core";
import { type FastifyInstance, type FastifyReply, type FastifyRequest, fastify } from "fastify";
import { parseBody } from "./body.ts";
import { BodyRoom } from "./body-room.ts";
import { answerTo, Problem, problemOf, sendAnswer } from "./problem.ts";
import type { Instance, Route } from "./route.ts";
import { serveRoute } from "./serve-route.ts";

const HEADERS = {
  "cache-control": "no-store",
  "content-security-policy":
    "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; object-src 'none'",
  "cross-origin-resource-policy": "same-origin",
  "referrer-policy": "no-referrer",
  "x-content-type-options": "nosniff",
} as const;

const MOST_DISCARDED_BYTES = 4 * LIMITS.httpBodyBytes;

/** Fastify would hang up on a refused body that is still coming, and the client would get a broken pipe for an answer. */
function discardBody({ raw }: FastifyRequest, reply: FastifyReply): void {
  let left = MOST_DISCARDED_BYTES;
  reply.removeHeader("connection");
  raw.unpipe().on("data", (chunk: Buffer) => {
    left -= chunk.length;
    if (left < 0) raw.destroy();
  });
  raw.resume();
}

export function createApp(instance: Instance, routes: readonly Route[]): FastifyInstance {
  const { logger, stopping } = instance;

  function refuse(error: unknown, request: FastifyRequest, reply: FastifyReply): FastifyReply {
    const problem = problemOf(error, request.routeOptions.bodyLimit);
    if (problem.code === "INTERNAL") logger?.error({ err: error, route: request.routeOptions.url }, "a request failed");
    discardBody(request, reply);
    return sendAnswer(reply.headers(HEADERS), answerTo(problem));
  }

  // Fastify gets no logger: it would log URLs, and someone may paste a token into one.
  const app = fastify({
    routerOptions: { maxParamLength: 4096 },
    requestTimeout: 120_000,
    return503OnClosing: false,
    frameworkErrors: refuse,
  });
  app.setErrorHandler(refuse);
  app.removeAllContentTypeParsers();
  app.addContentTypeParser("*", { parseAs: "buffer" }, async (request: FastifyRequest, bytes: Buffer) =>
    parseBody(request, bytes),
  );
  app.addHook("onRequest", async (request, reply) => {
    reply.headers(HEADERS);
    // Every body is read as JSON, and Fastify would refuse a malformed type before asking the parser.
    delete request.raw.headers["content-type"];
    if (stopping.aborted) throw new Problem("CONNECTION", "this instance is shutting down: send the request again");
    if (request.is404)
      throw new Problem("NOT_FOUND", `there is no such ${request.method} route: /openapi.json lists them`);
  });
  app.addHook("onSend", async (_, reply) => {
    // A connection that was busy when the shutdown began would otherwise idle on, and delay it.
    if (stopping.aborted) reply.header("connection", "close");
  });
  app.addHook("onResponse", async ({ method, routeOptions }, reply) => {
    logger?.debug({ method, route: routeOptions.url, status: reply.statusCode, ms: reply.elapsedTime }, "answered");
  });
  const room = new BodyRoom();
  for (const route of routes) serveRoute(app, instance, route, room);
  for (const [path, { type, body }] of Object.entries(boardAssets())) {
    app.get(path, (_, reply) => reply.type(type).send(body));
  }
  return app;
}
