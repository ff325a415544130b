// One request's way from its route's definition to its answer.
import type { Readable } from "node:stream";
import { LIMITS, parse } from "@bayline/core";
import { type CallContext, storeOf, withContext } from "@bayline/store";
import type { FastifyInstance, FastifyReply, FastifyRequest } from "fastify";
import { z } from "zod";
import { type Caller, NOBODY, requireAccess } from "../access/caller.ts";
import { digestOf } from "../state/tokens.ts";
import { bytesOf } from "./body.ts";
import type { BodyRoom } from "./body-room.ts";
import { readIfMatch } from "./preconditions.ts";
import { answerTo, Problem, problemOf, sendAnswer } from "./problem.ts";
import { queryReader } from "./query.ts";
import { answerOnce, keyIdOf, refuseRepeats } from "./repeats.ts";
import { type Instance, partsOf, type Route } from "./route.ts";
import { sendJson } from "./send-json.ts";

/** Anyone may send to a public route, so it reads little. */
const PUBLIC_BODY_BYTES = 8192;
const noBodySchema = z.strictObject({}, "must be empty");

export function serveRoute(app: FastifyInstance, instance: Instance, route: Route, room: BodyRoom): void {
  const { method, path, parameter } = partsOf(route);
  const readQuery = queryReader(route.query);
  const callers = new WeakMap<FastifyRequest, Caller>();
  const handling = new WeakMap<FastifyRequest, Promise<unknown>>();

  /** Clients drop "." and ".." from a path, even percent-encoded, so "-" with `?id=` stands for any name. */
  function inputOf(request: FastifyRequest): { subject: string; query: unknown; body: unknown } {
    const given = request.body === undefined ? {} : request.body;
    const body = route.passes ? given : parse(route.body ?? noBodySchema, given, "the body");
    const { subject = "" } = request.params as { subject?: string };
    const { [parameter ?? ""]: named, ...rest } = request.query as Record<string, unknown>;
    if (subject === "-" && typeof named === "string") return { subject: named, query: readQuery(rest), body };
    return { subject, query: readQuery(request.query as object), body };
  }

  async function handler(request: FastifyRequest, reply: FastifyReply): Promise<FastifyReply> {
    const caller = callers.get(request);
    if (201 in route.answers && !(200 in route.answers)) reply.code(201);
    const input = inputOf(request);
    const seen = readIfMatch(route, request.headers["if-match"], input.subject);
    const id = caller && keyIdOf(request, `${caller.tokenId} ${caller.mechanic ?? ""}`);

    function run(idempotency?: CallContext["idempotency"]): Promise<unknown> {
      // A request with no limits, If-Match or key of its own uses the queue itself, and so can share a script call with others.
      const hasTerms = caller && (caller.sites ?? seen ?? idempotency);
      const queue = hasTerms ? withContext(instance.queue, { ...caller, seen, idempotency }) : instance.queue;
      const store = storeOf(queue);
      return route.handle({
        ...instance,
        ...input,
        queue,
        store,
        wholeQueue: instance.queue,
        caller: caller ?? NOBODY,
        request,
        reply,
      });
    }

    if (id === undefined || route.secret) {
      const result = await refuseRepeats(instance.store, id, run);
      if (reply.sent) return reply;
      if (result === null) return reply.code(204).send();
      // A route that answers with something other than JSON has said what.
      return reply.hasHeader("content-type") ? reply.send(result) : sendJson(reply, result);
    }
    // A body that has not been checked may be too large or too deep to write out again.
    const body = route.passes ? digestOf(bytesOf(request)) : input.body;
    const fingerprint = digestOf(JSON.stringify([route.at, { ...input, body }]));
    const answer = await answerOnce(instance.store, { id, fingerprint }, async (idempotency) => {
      try {
        const result = await run(route.plansAfresh ? undefined : idempotency);
        if (result === null) return { status: 204, json: "", foundNothing: 200 in route.answers };
        return { status: reply.statusCode, json: JSON.stringify(result) };
      } catch (error) {
        const problem = problemOf(error);
        if (problem.code === "INTERNAL") throw error;
        return answerTo(problem);
      }
    });
    return sendAnswer(reply, answer);
  }

  app.route({
    method,
    url: path.replace(/\{\w+\}/, ":subject"),
    bodyLimit: route.role === "public" ? PUBLIC_BODY_BYTES : LIMITS.httpBodyBytes,
    // Before the body is read, so that a stranger's 16 MiB is never kept in memory.
    async onRequest(request: FastifyRequest): Promise<void> {
      if (route.role === "public") return;
      const caller = await instance.authenticator.admit(
        /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? "")?.[1],
      );
      callers.set(request, caller);
      requireAccess(caller, route.role, route);
    },
    async preParsing(request: FastifyRequest, reply: FastifyReply, body: Readable): Promise<Readable> {
      if (route.role === "public") return body;
      if (reply.raw.destroyed) throw new Problem("CONNECTION", "the client has hung up");
      // A client that hangs up leaves its body in memory until the work on it ends.
      reply.raw.once("close", () => Promise.allSettled([handling.get(request)]).then(() => room.release(request)));
      return room.admit(request, body);
    },
    handler(request: FastifyRequest, reply: FastifyReply): Promise<FastifyReply> {
      const answered = handler(request, reply);
      handling.set(request, answered);
      return answered;
    },
  });
}
