import { ConflictError, invalid, NotFoundError, nameKey } from "@bayline/core";
import { type Queue, storeOf } from "@bayline/store";
import accessScript from "../state/access.lua";
import { issueCode } from "../state/sessions.ts";
import { createToken, ENVIRONMENT_TOKEN_NAME, readTokens, type TokenInfo } from "../state/tokens.ts";
import { environmentTokenId } from "./authenticator.ts";

const FIRST_TOKEN_NAME = "owner";

export interface LinkOptions {
  /** Where a browser finds the service. Default: where it was last started. */
  url?: string | undefined;
  /** The token to sign in as. Default: BAYLINE_TOKEN if given, else the oldest admin token. */
  name?: string | undefined;
  /** The value of BAYLINE_TOKEN. */
  adminToken?: string | undefined;
}

/** Makes an admin token if the queue has none. Nobody sees it: it is used through sign-in links. */
async function ensureAdmin(queue: Queue): Promise<Map<string, TokenInfo>> {
  const tokens = await readTokens(queue);
  if ([...tokens.values()].some(({ role }) => role === "admin")) return tokens;
  await createToken(queue, { name: FIRST_TOKEN_NAME, role: "admin" }).catch((error: unknown) => {
    // Another instance started at the same moment, or a lesser token has the name.
    if (!(error instanceof ConflictError)) throw error;
  });
  return readTokens(queue);
}

/** Whether a link is the only way in: no token exists that anyone has seen. */
export async function needsLink(queue: Queue): Promise<boolean> {
  const tokens = [...(await readTokens(queue)).values()];
  return tokens.every(({ name, role }) => name === FIRST_TOKEN_NAME && role === "admin");
}

export async function tokenIdFor(queue: Queue, { name, adminToken }: Omit<LinkOptions, "url">): Promise<string> {
  if (adminToken !== undefined && (name ?? ENVIRONMENT_TOKEN_NAME) === ENVIRONMENT_TOKEN_NAME) {
    return environmentTokenId(adminToken, queue.name);
  }
  const tokens = await (name === undefined ? ensureAdmin(queue) : readTokens(queue));
  for (const [id, token] of tokens) {
    if (name === undefined ? token.role === "admin" : nameKey(token.name) === nameKey(name)) return id;
  }
  const missing = name === undefined ? "admin token" : `token named ${name}`;
  throw new NotFoundError(
    `there is no ${missing}: make one with \`bayline token create NAME --role ${name ? "ROLE" : "admin"}\``,
    { field: "name" },
  );
}

export function checkedUrl(url: string): string {
  if (/^https?:\/\/[^\s#?@]+$/i.test(url) && URL.canParse(url)) return url.replace(/\/+$/, "");
  throw invalid("url", "must be like https://bayline.example.com");
}

/** Later links lead there, whichever process makes them. */
export async function noteServiceUrl(queue: Queue, url: string): Promise<void> {
  await storeOf(queue).write(accessScript, { verb: "noteUrl", url: checkedUrl(url) });
}

/** A queue that nobody has served is most likely the wrong one, and its link would only be refused. */
async function lastServiceUrl(queue: Queue): Promise<string> {
  const store = storeOf(queue);
  const url = await store.command((client) => client.hget(store.key("meta"), "serviceUrl"));
  if (url !== null) return url;
  throw new NotFoundError(
    `queue ${queue.name} at ${queue.address} has never been served: give the same --data, --redis and --queue as the service has, or else --url`,
    { field: "url" },
  );
}

/** A link that signs one browser in, once, within minutes. Its code is in the fragment, which no server or proxy sees. */
export async function signInLink(queue: Queue, options: LinkOptions): Promise<string> {
  const url = checkedUrl(options.url ?? (await lastServiceUrl(queue)));
  return `${url}/#code=${await issueCode(storeOf(queue), await tokenIdFor(queue, options))}`;
}
