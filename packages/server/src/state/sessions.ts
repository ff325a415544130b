import { DAY, MINUTE } from "@bayline/core";
import { type Named, named, type Store } from "@bayline/store";
import accessScript from "./access.lua";
import identifyScript from "./identify.lua";
import { decodeToken, digestOf, newSecret, type TokenInfo } from "./tokens.ts";

export const CODE_LIFETIME_MS: number = 10 * MINUTE;
/** Counted from the last use, so that a wall screen stays signed in. */
export const SESSION_LIFETIME_MS: number = 30 * DAY;

type Kind = "session" | "code";

/** What Redis knows of a secret. */
export interface Identity {
  /** The token that the secret is, or is a session of, if there is such a token. */
  tokenId: string;
  token: TokenInfo | undefined;
  /** How long the session has left; undefined unless the secret is a live one. */
  leftMs?: number;
  /** The digest of the code that was traded for the session, if one was. */
  codeId?: string;
  /** The person as whom it acts, if it is a mechanic's. They have a site while they are on the roster. */
  mechanic?: { name: string; site?: string };
}

/** It fails at once, without waiting for Redis to come back, when nothing answers. */
export async function identify(store: Store, secret: string, kind: Kind = "session"): Promise<Identity> {
  type Result = Omit<Identity, "token"> & { token?: string };
  const { result } = await store.read<Result>(identifyScript, { id: digestOf(secret), kind }, { impatient: true });
  return { ...result, token: result.token ? decodeToken(result.token) : undefined };
}

async function open(store: Store, kind: Kind, tokenId: string, lifetimeMs: number, mechanic?: Named): Promise<string> {
  const secret = newSecret(`bl_${kind}_`);
  await store.write(accessScript, { verb: "open", id: digestOf(secret), kind, tokenId, lifetimeMs, mechanic });
  return secret;
}

export function openSession(store: Store, tokenId: string, lifetimeMs: number = SESSION_LIFETIME_MS): Promise<string> {
  return open(store, "session", tokenId, lifetimeMs);
}

/** A secret that is good for nothing but being traded, once, for a session. */
export function issueCode(store: Store, tokenId: string, lifetimeMs: number = CODE_LIFETIME_MS): Promise<string> {
  return open(store, "code", tokenId, lifetimeMs);
}

/** A code whose session acts only as one mechanic of the roster, and ends with the token that issued it. */
export function issueMechanicCode(store: Store, tokenId: string, mechanic: string): Promise<string> {
  return open(store, "code", tokenId, CODE_LIFETIME_MS, named(mechanic));
}

export async function closeMechanicSessions(store: Store, mechanic: string): Promise<void> {
  await store.write(accessScript, { verb: "closeMechanic", mechanic: named(mechanic) });
}

/** The new session, or undefined if the code is unknown, used or too old. */
export async function redeemCode(store: Store, code: string): Promise<string | undefined> {
  const session = newSecret("bl_session_");
  const input = { verb: "redeem", codeId: digestOf(code), id: digestOf(session), lifetimeMs: SESSION_LIFETIME_MS };
  return (await store.write<boolean>(accessScript, input)).result ? session : undefined;
}

export async function extendSession(store: Store, session: string): Promise<void> {
  await store.write(accessScript, { verb: "extend", id: digestOf(session), lifetimeMs: SESSION_LIFETIME_MS });
}

export async function closeSession(store: Store, session: string): Promise<void> {
  await store.write(accessScript, { verb: "close", id: digestOf(session) });
}
