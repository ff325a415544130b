// How a browser signs in, stays signed in, and signs out.
import { textSchema } from "@bayline/core";
import { z } from "zod";
import type { Caller } from "../access/caller.ts";
import { cookieFor, sessionInCookie } from "../access/cookie.ts";
import { Problem } from "../http/problem.ts";
import { keyIdOf, refuseRepeats } from "../http/repeats.ts";
import { type Call, type Route, route } from "../http/route.ts";
import { closeSession, identify, openSession, redeemCode } from "../state/sessions.ts";
import { digestOf, ENVIRONMENT_TOKEN_NAME, grantSchema } from "../state/tokens.ts";

const whoSchema = grantSchema.extend({ queue: z.string() });
const sessionSchema = whoSchema.extend({ session: z.string() });
const codeSchema = textSchema.trim().describe("From a sign-in link.");

const signInSchema = z
  .strictObject({ code: codeSchema, token: textSchema.trim().describe("A token, or a whole sign-in link.") })
  .partial()
  .refine(({ code, token }) => (code === undefined) !== (token === undefined), "must have a code or a token");

const peekSchema = z.strictObject({
  code: codeSchema,
  session: textSchema.optional().describe("The session that the browser has already."),
});

function describe({ queue }: Call, { name, role, mechanic, sites }: Caller): z.output<typeof whoSchema> {
  return { name, role, mechanic, sites: sites ?? null, queue: queue.name };
}

async function describeSession(call: Call, session: string): Promise<z.output<typeof sessionSchema>> {
  return { session, ...describe(call, await call.authenticator.admit(session)) };
}

function spentLink(): Problem {
  return new Problem("UNAUTHORIZED", "this link has been used or is too old: ask for another", "code");
}

async function sessionFor({
  authenticator,
  store,
  request,
  body,
}: Call<z.output<typeof signInSchema>>): Promise<string> {
  const code = body.code ?? /bl_code_[\w-]+/.exec(body.token as string)?.[0];
  if (code === undefined) {
    const { tokenId, isSession } = await authenticator.admit(body.token);
    // Otherwise a stolen session could outlive its owner's signing out.
    if (isSession) throw new Problem("UNAUTHORIZED", "token must be a token, not a session", "token");
    return refuseRepeats(store, keyIdOf(request, tokenId), () => openSession(store, tokenId));
  }
  await authenticator.requireRedis();
  return refuseRepeats(store, keyIdOf(request, code), async () => {
    const session = await redeemCode(store, code);
    if (session === undefined) throw spentLink();
    return session;
  });
}

async function peek({
  authenticator,
  store,
  body,
}: Call<z.output<typeof peekSchema>>): Promise<{ name: string } | null> {
  await authenticator.requireRedis();
  const { leftMs, mechanic, token } = await identify(store, body.code, "code");
  if (leftMs !== undefined) return { name: mechanic?.name ?? token?.name ?? ENVIRONMENT_TOKEN_NAME };
  if (body.session && (await identify(store, body.session)).codeId === digestOf(body.code)) return null;
  throw spentLink();
}

async function recall(call: Call): Promise<z.output<typeof sessionSchema> | null> {
  const session = sessionInCookie(call.request);
  if (session === undefined) return null;
  return describeSession(call, session).catch((error: unknown) => {
    if (error instanceof Problem && error.code === "UNAUTHORIZED") return null;
    throw error;
  });
}

export const SESSION_ROUTES: Route[] = [
  route({
    at: "POST /v1/session",
    name: "signIn",
    summary: "Trade a link's code, or a token, for a session, which is then sent as a bearer token.",
    role: "public",
    secret: true,
    body: signInSchema,
    answers: { 200: sessionSchema },
    handle: async (call) => describeSession(call, await sessionFor(call)),
  }),
  route({
    at: "POST /v1/session/peek",
    name: "peekAtLink",
    summary: "Whom a link would sign in, without spending it. 204 if it was spent on the session that is given.",
    role: "public",
    body: peekSchema,
    answers: { 200: z.object({ name: z.string() }), 204: null },
    handle: peek,
  }),
  route({
    at: "POST /v1/session/keep",
    name: "keepSession",
    summary: "Put a spare copy of the session in use into a cookie, which admits no request.",
    role: "viewer",
    body: z.strictObject({ https: z.boolean().default(true).describe("Whether the browser came by HTTPS.") }),
    answers: { 204: null },
    handle: async ({ caller, request, reply, body }) => {
      if (caller.isSession) reply.header("set-cookie", cookieFor(request, caller.secret, body.https));
      return null;
    },
  }),
  route({
    at: "POST /v1/session/recall",
    name: "recallSession",
    summary: "Give the service's own page the session that its cookie holds. 204 if there is none, or it has ended.",
    role: "public",
    answers: { 200: sessionSchema, 204: null },
    handle: recall,
  }),
  route({
    at: "POST /v1/session/help",
    name: "helpSignIn",
    summary: "What to tell an owner who has no link and no token.",
    role: "public",
    answers: {
      200: z.object({
        command: z
          .string()
          .nullable()
          .describe("It prints a link. Null where that would tell strangers of the machine."),
      }),
    },
    handle: async ({ linkCommand }) => ({ command: linkCommand ?? null }),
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
];
