import { ConflictError, invalid, NotFoundError, nameKey } from "@bayline/core";
import { type Queue, storeOf } from "@bayline/store";
import { issueCode } from "../state/sessions.ts";
import { createToken, ENVIRONMENT_TOKEN_NAME, readTokens, type TokenInfo } from "../state/tokens.ts";
import { environmentTokenId } from "./authenticator.ts";

const FIRST_TOKEN_NAME = "owner";

export interface LinkOptions {
  /** Where a browser finds the service. */
  url: string;
  /** The token to sign in as. Default: BAYLINE_TOKEN if given, else the oldest admin token. */
  name?: string | undefined;
  /** The value of BAYLINE_TOKEN. */
  adminToken?: string | undefined;
}

/** Makes an admin token if the queue has no token at all. Nobody sees it: it is used through sign-in links. */
async function ensureFirstToken(queue: Queue): Promise<Map<string, TokenInfo>> {
  const tokens = await readTokens(queue);
  if (tokens.size > 0) return tokens;
  await createToken(queue, { name: FIRST_TOKEN_NAME, role: "admin" }).catch((error: unknown) => {
    // Another instance started at the same moment.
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
  const tokens = await (name === undefined ? ensureFirstToken(queue) : readTokens(queue));
  for (const [id, token] of tokens) {
    if (name === undefined ? token.role === "admin" : nameKey(token.name) === nameKey(name)) return id;
  }
  const missing = name === undefined ? "admin token" : `token named ${name}`;
  throw new NotFoundError(`there is no ${missing}: make one with \`bayline token create\``, { field: "name" });
}

/** A link that signs one browser in, once, within minutes. Its code is in the fragment, which no server or proxy sees. */
export async function signInLink(queue: Queue, options: LinkOptions): Promise<string> {
  if (!/^https?:\/\/[^\s#?@]+$/i.test(options.url) || !URL.canParse(options.url)) {
    throw invalid("url", "must be like https://bayline.example.com");
  }
  const code = await issueCode(storeOf(queue), await tokenIdFor(queue, options));
  return `${options.url.replace(/\/+$/, "")}/#code=${code}`;
}
