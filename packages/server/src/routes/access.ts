import { nameSchema, parse, textSchema } from "@bayline/core";
import { z } from "zod";
import type { Caller } from "../access/caller.ts";
import { tokenIdFor } from "../access/links.ts";
import { Problem } from "../http/problem.ts";
import { keyIdOf, refuseRepeats } from "../http/repeats.ts";
import { type Call, type Route, route } from "../http/route.ts";
import {
  CODE_LIFETIME_MS,
  closeMechanicSessions,
  closeSession,
  issueCode,
  issueMechanicCode,
  openSession,
  redeemCode,
} from "../state/sessions.ts";
import { createToken, grantSchema, readTokens, revokeToken, tokenInfoSchema, tokenSchema } from "../state/tokens.ts";

const whoSchema = grantSchema.extend({ queue: z.string() });

const signInSchema = z
  .strictObject({ code: textSchema.trim().describe("From a sign-in link."), token: textSchema.trim() })
  .partial()
  .refine(({ code, token }) => (code === undefined) !== (token === undefined), "must have a code or a token");

function describe({ queue }: Call, { name, role, mechanic, sites }: Caller): z.output<typeof whoSchema> {
  return { name, role, mechanic, sites: sites ?? null, queue: queue.name };
}

async function sessionFor({
  authenticator,
  store,
  request,
  body: { code, token },
}: Call<z.output<typeof signInSchema>>): Promise<string> {
  if (code === undefined) {
    const { tokenId, isSession } = await authenticator.admit(token);
    // Otherwise a stolen session could outlive its owner's signing out.
    if (isSession) throw new Problem("UNAUTHORIZED", "token must be a token, not a session", "token");
    return refuseRepeats(store, keyIdOf(request, tokenId), () => openSession(store, tokenId));
  }
  await authenticator.requireRedis();
  return refuseRepeats(store, keyIdOf(request, code), async () => {
    const session = await redeemCode(store, code);
    if (session !== undefined) return session;
    const message = "this link has been used or is too old: ask for another, or make one with `bayline token link`";
    throw new Problem("UNAUTHORIZED", message, "code");
  });
}

function linkRoute(
  facts: Pick<Route, "at" | "name" | "summary" | "role">,
  issue: (call: Call) => Promise<string>,
): Route {
  return route({
    ...facts,
    secret: true,
    answers: { 201: z.object({ code: z.string().describe("The link is ORIGIN/#code=CODE."), expiresInMs: z.int() }) },
    handle: async (call) => ({ code: await issue(call), expiresInMs: CODE_LIFETIME_MS }),
  });
}

export const ACCESS_ROUTES: Route[] = [
  route({
    at: "POST /v1/session",
    name: "signIn",
    summary: "Trade a link's code, or a token, for a session, which is then sent as a bearer token.",
    role: "public",
    secret: true,
    body: signInSchema,
    answers: { 200: whoSchema.extend({ session: z.string() }) },
    handle: async (call) => {
      const session = await sessionFor(call);
      return { session, ...describe(call, await call.authenticator.admit(session)) };
    },
  }),
  route({
    at: "GET /v1/session",
    name: "whoAmI",
    summary: "The name, role and sites of the token in use.",
    role: "viewer",
    answers: { 200: whoSchema },
    handle: async (call) => describe(call, call.caller),
  }),
  route({
    at: "DELETE /v1/session",
    name: "signOut",
    summary: "End the session in use. Its token goes on working.",
    role: "viewer",
    answers: { 204: null },
    handle: async ({ store, caller }) =>
      caller.isSession ? closeSession(store, caller.secret).then(() => null) : null,
  }),
  route({
    at: "GET /v1/tokens",
    name: "listTokens",
    summary: "The stored tokens, oldest first.",
    role: "admin",
    answers: { 200: z.object({ tokens: z.array(tokenInfoSchema) }) },
    handle: async ({ queue }) => ({ tokens: [...(await readTokens(queue)).values()] }),
  }),
  route({
    at: "POST /v1/tokens",
    name: "createToken",
    summary: "Make a named token. It is stored hashed, so this answer is the only sight of it.",
    role: "admin",
    secret: true,
    body: tokenSchema,
    answers: { 201: tokenInfoSchema.extend({ token: z.string() }) },
    handle: ({ queue, body }) => createToken(queue, body),
  }),
  route({
    at: "DELETE /v1/tokens/{name}",
    name: "revokeToken",
    summary: "Revoke a token, with its sessions, links and streams.",
    role: "admin",
    answers: { 204: null },
    handle: ({ queue, subject }) => revokeToken(queue, subject).then(() => null),
  }),
  linkRoute(
    {
      at: "POST /v1/tokens/{name}/link",
      name: "linkToken",
      summary: "Make a code that signs one browser in as this token.",
      role: "admin",
    },
    async ({ queue, store, subject }) => issueCode(store, await tokenIdFor(queue, { name: subject })),
  ),
  linkRoute(
    {
      at: "POST /v1/mechanics/{name}/link",
      name: "linkMechanic",
      summary: "Make a code that signs one phone in as this mechanic. Its session ends with the token in use.",
      role: "shop",
    },
    ({ store, caller, subject }) => issueMechanicCode(store, caller.tokenId, parse(nameSchema, subject, "name")),
  ),
  route({
    at: "DELETE /v1/mechanics/{name}/sessions",
    name: "signMechanicOut",
    summary:
      "Sign out every phone that was linked as this mechanic, by any token. A mechanic's own token goes on working.",
    role: "shop",
    answers: { 204: null },
    handle: ({ store, subject }) => closeMechanicSessions(store, parse(nameSchema, subject, "name")).then(() => null),
  }),
];
