import { nameSchema, parse } from "@bayline/core";
import { z } from "zod";
import { tokenIdFor } from "../access/links.ts";
import { type Call, type Route, route } from "../http/route.ts";
import { CODE_LIFETIME_MS, closeMechanicSessions, issueCode, issueMechanicCode } from "../state/sessions.ts";
import { createToken, readTokens, revokeToken, tokenInfoSchema, tokenSchema } from "../state/tokens.ts";
import { SESSION_ROUTES } from "./session.ts";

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
  ...SESSION_ROUTES,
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
    summary: "Revoke a token, with its sessions, links and streams, and the mechanics' phones that it linked.",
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
