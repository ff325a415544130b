import { capital, type Refusal } from "@bayline/core";
import { refusalOnBoard } from "./refusals.ts";

interface About {
  /** The API's code, or NO_ANSWER. */
  code?: string;
  /** The input at fault. */
  field?: string | undefined;
  /** From which a form words it again, with its own labels. */
  refusal?: Refusal | undefined;
  /** An order that the person should look at. */
  orderId?: string;
}

/** The server's refusal or its silence, or the page's own finding that something can't be done. */
export class Problem extends Error {
  constructor(
    message: string,
    readonly about: About = {},
  ) {
    super(message);
  }
}

export function hasCode(error: unknown, ...codes: string[]): error is Problem {
  return error instanceof Problem && codes.includes(error.about.code ?? "");
}

/** Whether the write that failed in this way may have been done all the same. */
export function isInDoubt(error: unknown): boolean {
  return hasCode(error, "NO_ANSWER", "OUTCOME_UNKNOWN", "INTERNAL");
}

export type Query = Record<string, string | string[] | number | boolean | null | undefined>;

export interface Sending {
  body?: unknown;
  headers?: Record<string, string>;
  /** Default: it gives up after 8 seconds. */
  signal?: AbortSignal;
}

const TIMEOUT_MS = 8000;
const LONG_TIMEOUT_MS = 120_000;

/** For a call that reads or writes a whole file. */
export function patiently(): Sending {
  return { signal: AbortSignal.timeout(LONG_TIMEOUT_MS) };
}

/** Calls the HTTP API. Paths are relative, so that the board also works behind a proxy's prefix. */
export class Api {
  constructor(
    readonly secret?: string,
    readonly onSignedOut?: () => void,
  ) {}

  get<Result>(path: string, query: Query = {}, sending?: Sending): Promise<Result> {
    return this.call("GET", withQuery(path, query), sending);
  }

  post<Result>(path: string, body: object = {}): Promise<Result> {
    return this.call("POST", path, { body });
  }

  /** An answer with no content gives null. */
  async call<Result>(method: string, path: string, sending?: Sending): Promise<Result> {
    const response = await this.open(method, path, sending);
    return response.status === 204 ? (null as Result) : response.json().catch(noAnswer);
  }

  async open(method: string, path: string, { body, headers, signal }: Sending = {}): Promise<Response> {
    const response = await fetch(`v1/${path}`, {
      method,
      headers: {
        ...(body !== undefined && { "content-type": "application/json" }),
        ...(this.secret && { authorization: `Bearer ${this.secret}` }),
        ...headers,
      },
      signal: signal ?? AbortSignal.timeout(TIMEOUT_MS),
      cache: "no-store",
      body: JSON.stringify(body),
    }).catch(noAnswer);
    if (response.ok) return response;
    // A gateway answers too, in JSON or not, and what it says tells nothing of what the service did.
    const { detail, code, field, refusal } = Object(await response.json().catch(noAnswer));
    if (typeof detail !== "string" || typeof code !== "string") return noAnswer();
    if (code === "UNAUTHORIZED") this.onSignedOut?.();
    throw new Problem(refusalOnBoard(refusal) ?? `${capital(detail)}.`, { code, field: field ?? undefined, refusal });
  }
}

export function noAnswer(): never {
  throw new Problem("The server did not answer.", { code: "NO_ANSWER" });
}

/** Blank values are left out, and a list repeats its name. */
export function withQuery(path: string, query: Query): string {
  const given = Object.entries(query)
    .flatMap(([name, values]) => [values ?? []].flat().map((value) => [name, String(value)]))
    .filter(([, value]) => value !== "");
  if (given.length === 0) return path;
  return `${path}${path.includes("?") ? "&" : "?"}${new URLSearchParams(given)}`;
}

const PARAMETERS = {
  orders: "id",
  vehicles: "id",
  mechanics: "name",
  tokens: "name",
  webhooks: "name",
  sources: "name",
} as const;

/** The name goes in the query: in the path, a browser would resolve "." and "..", however they were escaped. */
export function pathTo(kind: keyof typeof PARAMETERS, name: string, verb?: string): string {
  return `${kind}/-${verb ? `/${verb}` : ""}?${new URLSearchParams({ [PARAMETERS[kind]]: name })}`;
}
