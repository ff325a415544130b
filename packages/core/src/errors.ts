export type ErrorCode =
  | "VALIDATION"
  | "CONFLICT"
  | "CHANGED"
  | "FORBIDDEN"
  | "NOT_FOUND"
  | "STALE_TOKEN"
  | "INVALID_STATE"
  | "LIMIT"
  | "DURABILITY"
  | "CONNECTION"
  | "OUTCOME_UNKNOWN";

/** The name of a refusal and the facts of this case, from which each medium words it; see refusals/index.ts. */
export interface Refusal {
  name: string;
  facts: Record<string, unknown>;
}

/** An error as plain data. */
export interface Fault {
  code: ErrorCode;
  message: string;
  field: string | undefined;
  refusal?: Refusal | undefined;
}

interface About {
  field?: string | undefined;
  refusal?: Refusal | undefined;
  cause?: unknown;
}

/** Every error that Bayline throws on purpose. Its message names the cause and the cure. */
export abstract class BaylineError extends Error {
  abstract readonly code: ErrorCode;
  /** The input field at fault, where there is one. */
  readonly field: string | undefined;
  /** What it was worded from, if it is a declared refusal. */
  readonly refusal: Refusal | undefined;

  constructor(message: string, options: About = {}) {
    super(message, options);
    this.name = new.target.name;
    this.field = options.field;
    this.refusal = options.refusal;
  }

  toJSON(): Fault {
    return { code: this.code, message: this.message, field: this.field, refusal: this.refusal };
  }
}

/** The input is malformed. Nothing was written. */
export class ValidationError extends BaylineError {
  readonly code = "VALIDATION";
}

/** The input contradicts what is stored. */
export class ConflictError extends BaylineError {
  readonly code = "CONFLICT";
}

/** Only over HTTP: the order is no longer in the version that the caller saw. */
export class ChangedError extends BaylineError {
  readonly code = "CHANGED";
}

/** Only over HTTP: the caller's role or sites don't allow this. */
export class ForbiddenError extends BaylineError {
  readonly code = "FORBIDDEN";
}

/** No such order or mechanic. */
export class NotFoundError extends BaylineError {
  readonly code = "NOT_FOUND";
}

/** The claim has ended: its order was put back, closed or given to another holder. */
export class StaleTokenError extends BaylineError {
  readonly code = "STALE_TOKEN";
}

/** The order, mechanic or queue is not in a state that allows this. */
export class InvalidStateError extends BaylineError {
  readonly code = "INVALID_STATE";
}

/** A stated limit was passed, or Redis is full. */
export class LimitError extends BaylineError {
  readonly code = "LIMIT";
}

/** The server could lose an acknowledged order. */
export class DurabilityError extends BaylineError {
  readonly code = "DURABILITY";
}

/** Redis could not be reached, or refused this user. Nothing was written. */
export class ConnectionError extends BaylineError {
  readonly code = "CONNECTION";
}

/** A write was sent and may or may not have been applied. It is safe to repeat. */
export class OutcomeUnknownError extends BaylineError {
  readonly code = "OUTCOME_UNKNOWN";
}

const classes = {
  VALIDATION: ValidationError,
  CONFLICT: ConflictError,
  CHANGED: ChangedError,
  FORBIDDEN: ForbiddenError,
  NOT_FOUND: NotFoundError,
  STALE_TOKEN: StaleTokenError,
  INVALID_STATE: InvalidStateError,
  LIMIT: LimitError,
  DURABILITY: DurabilityError,
  CONNECTION: ConnectionError,
  OUTCOME_UNKNOWN: OutcomeUnknownError,
} as const;

export function errorOf({ code, message, field, refusal }: Fault): BaylineError {
  return new classes[code](message, { field, refusal });
}

/** Anything can be thrown. An object's other fields are left out, since they may hold a request's credentials. */
export function messageOf(error: unknown): string {
  if (typeof error !== "object" || error === null) return String(error);
  return "message" in error && typeof error.message === "string"
    ? error.message
    : "an object with no message was thrown";
}
