import type { Log, Queue, Store } from "@bayline/store";
import type { FastifyReply, FastifyRequest } from "fastify";
import type { z } from "zod";
import type { Authenticator } from "../access/authenticator.ts";
import type { Caller } from "../access/caller.ts";
import type { Feed } from "../feed.ts";
import type { Figures } from "../figures.ts";
import type { Role } from "../state/tokens.ts";
import type { Webhooks } from "../webhooks/webhooks.ts";
import { Problem } from "./problem.ts";

/** What one running instance shares among its requests. */
export interface Instance {
  queue: Queue;
  store: Store;
  authenticator: Authenticator;
  feed: Feed;
  figures: Figures;
  webhooks: Webhooks;
  logger: Log | undefined;
  /** Where the daily backups are, if any are taken. */
  backupsFolder: string | undefined;
  /** Whether one failed disk would take both them and the data. */
  isOnDataDisk: boolean | undefined;
  /** Where browsers find the board. */
  url: string;
  /** The command that prints a sign-in link, if anyone may be told it. */
  linkCommand: string | undefined;
  /** How long a stream waits for its reader. */
  stallMs: number;
  /** Aborts when the instance begins to shut down. */
  stopping: AbortSignal;
}

/**
 * One request, with its input checked. Its `queue` and `store` are its own: each script that they run checks the caller's
 * sites and If-Match, and each write is made once for its Idempotency-Key.
 */
export interface Call<Body = unknown, Query = unknown> extends Instance {
  /** Nobody in particular on a public route. */
  caller: Caller;
  /** The queue without the caller's limits, for figures that rest on orders which they are not shown. */
  wholeQueue: Queue;
  /** The one `{name}` in the path. */
  subject: string;
  body: Body;
  query: Query;
  request: FastifyRequest;
  reply: FastifyReply;
}

/** One definition gives a route its access rule, its validation and its part of the OpenAPI document. */
export interface Route<Body = unknown, Query = unknown, Result = unknown> {
  /** The method and path, such as "GET /v1/orders/{id}". */
  at: `${"GET" | "POST" | "PUT" | "PATCH" | "DELETE"} /${string}`;
  /** Its OpenAPI `operationId`. */
  name: string;
  summary: string;
  /** The least role that may call it. */
  role: Role | "public";
  /** A mechanic may call it too. */
  mechanics?: true;
  /** Its answer holds a secret, and so is not kept for a repeat. */
  secret?: true;
  /** It works out its writes from how the queue stands, so a repeat that runs again must not be given those of the first. */
  plansAfresh?: true;
  body?: z.ZodType<Body>;
  /** Describes a body that goes to the library unchecked, since the library's answer depends on more than its form. */
  passes?: z.ZodType;
  query?: z.ZodType<Query> & z.ZodObject;
  /** Request headers, each with its meaning. */
  headers?: Record<string, string>;
  /** Each status of success: the schema of its JSON, another media type, or null for no body. */
  answers: Record<number, z.ZodType<Result> | string | null>;
  /** The members of a 400, where there are more than the usual. */
  problem?: z.ZodType;
  /** Null gives a 204. Anything else gives a 200, or a 201 if that is its only status. */
  handle(call: Call<Body, Query>): Promise<NoInfer<Result> | null>;
}

export function route<Body, Query, Result>(definition: Route<Body, Query, Result>): Route {
  return definition as Route;
}

export function partsOf({ at }: Route): { method: string; path: string; parameter: string | undefined } {
  const [method, path] = at.split(" ") as [string, string];
  return { method, path, parameter: /\{(\w+)\}/.exec(path)?.[1] };
}

/** For a long read, which a shutdown lets finish. Its reason is a refusal, so that a hang-up is not logged as a failure. */
export function untilHungUp({ reply }: Call): AbortSignal {
  const gone = new AbortController();
  const end = (): void => gone.abort(new Problem("CONNECTION", "the client has hung up"));
  reply.raw.once("close", end);
  if (reply.raw.destroyed) end();
  return gone.signal;
}

/** Aborts when the client hangs up, or the instance begins to shut down. */
export function untilGone({ reply, stopping }: Call): AbortSignal {
  const gone = new AbortController();
  function end(): void {
    stopping.removeEventListener("abort", end);
    gone.abort();
  }
  stopping.addEventListener("abort", end);
  reply.raw.once("close", end);
  if (stopping.aborted || reply.raw.destroyed) end();
  return gone.signal;
}
