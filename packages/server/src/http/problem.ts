import { STATUS_CODES } from "node:http";
import { BaylineError, type ErrorCode, LIMITS, type Refusal, refusalSchema } from "@bayline/core";
import type { FastifyError, FastifyReply } from "fastify";
import { z } from "zod";

export const PROBLEM_TYPE = "application/problem+json";

const STATUS_BY_CODE = {
  VALIDATION: 400,
  UNAUTHORIZED: 401,
  FORBIDDEN: 403,
  NOT_FOUND: 404,
  CONFLICT: 409,
  STALE_TOKEN: 409,
  INVALID_STATE: 409,
  CHANGED: 412,
  LIMIT: 413,
  BUSY: 429,
  INTERNAL: 500,
  CONNECTION: 503,
  DURABILITY: 503,
  OUTCOME_UNKNOWN: 503,
} as const satisfies Record<ErrorCode, number> & Record<string, number>;
type ProblemCode = keyof typeof STATUS_BY_CODE;

export const codeSchema = z.enum(Object.keys(STATUS_BY_CODE) as ProblemCode[]);

export const problemSchema = z.object({
  status: z.int(),
  title: z.string(),
  detail: z.string().describe("The cause and the cure."),
  code: codeSchema,
  field: z.string().nullable().describe("The input at fault, where there is one."),
  refusal: refusalSchema.optional(),
});

export function statusOf({ code, refusal }: { code: ProblemCode; refusal?: Refusal | undefined }): number {
  // A full Redis is no fault of the request, and 413 would tell a producer to drop the order rather than resend it.
  return refusal?.name === "redisFull" ? 503 : STATUS_BY_CODE[code];
}

/** A refusal that the service makes itself, rather than the library. */
export class Problem extends Error {
  constructor(
    readonly code: ProblemCode,
    message: string,
    readonly field?: string | undefined,
    /** Further members of the answer. */
    readonly extraMembers: { refusal?: Refusal | undefined; [member: string]: unknown } = {},
  ) {
    super(message);
  }

  get status(): number {
    return statusOf({ ...this.extraMembers, code: this.code });
  }
}

/** The library names a whole input in words, and over HTTP that input is the body. */
export function fieldOf({ field }: { field?: string | undefined }): string | undefined {
  return field === "the body" || field === "an order" ? "body" : field;
}

export function problemOf(error: unknown, bodyLimit: number = LIMITS.httpBodyBytes): Problem {
  if (error instanceof Problem) return error;
  if (error instanceof BaylineError)
    return new Problem(error.code, error.message, fieldOf(error), { refusal: error.refusal });
  const { code, statusCode = 500, message } = error as FastifyError;
  if (code === "FST_ERR_CTP_BODY_TOO_LARGE") {
    const limit = bodyLimit < 2 ** 20 ? `${bodyLimit / 2 ** 10} KiB` : `${bodyLimit / 2 ** 20} MiB`;
    return new Problem("LIMIT", `the body is too large, and the limit is ${limit}: send less at once`, "body");
  }
  // Fastify's own words for these two would repeat the URL.
  if (code === "FST_ERR_BAD_URL")
    return new Problem("VALIDATION", "the path is not percent-encoded UTF-8: write % as %25", "path");
  if (code === "FST_ERR_MAX_PARAM_LENGTH") return new Problem("VALIDATION", "a name in the path is too long", "path");
  if (statusCode < 500) return new Problem("VALIDATION", message);
  return new Problem("INTERNAL", "the service failed: its log has the cause");
}

/** A status, and its body as JSON, which is empty for a 204. */
export interface Answer {
  status: number;
  json: string;
}

export function answerTo({ status, message, code, field, extraMembers }: Problem): Answer {
  const body = { status, title: STATUS_CODES[status], detail: message, code, field: field ?? null, ...extraMembers };
  return { status, json: JSON.stringify(body) };
}

export function sendAnswer(reply: FastifyReply, { status, json }: Answer): FastifyReply {
  if (status === 401) reply.header("www-authenticate", "Bearer");
  if (status === 503) reply.header("retry-after", "1");
  if (status === 429) reply.header("retry-after", "5");
  if (status === 204) return reply.code(status).send();
  return reply
    .code(status)
    .type(status < 400 ? "application/json" : PROBLEM_TYPE)
    .send(json);
}
